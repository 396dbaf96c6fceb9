# Reading what the user brings: a table, a distance matrix or local reads, and the metadata.

from twoway.reads.sheets import reads_stamp
from twoway.importing.metadata import stated_roles

METADATA = source("metadata")
FETCHED_METADATA = [METADATA] if METADATA != config["input"]["metadata"] else []
FOUND = "fetch/metadata.tsv" if ROUTE == "archive" else "metadata/found.json"

# An edit to the metadata must not redo the analysis, unless it names a control. So the imports
# get its path as a param that takes `resources`, a kind that Snakemake does not compare.
untracked_metadata = lambda wildcards, resources: options(metadata=METADATA)(wildcards)
controls = lambda wildcards: [] if FETCHED_METADATA else stated_roles(METADATA)


if ROUTE == "table":

    rule import_table:
        input:
            table=source("table"),
            taxonomy=source("taxonomy") or [],
            metadata=FETCHED_METADATA,
        output:
            multiext("otus/counts", ".tsv", ".biom", ".shared"),
            "otus/taxonomy.tsv",
            "otus/samples.tsv",
            found=FOUND,
        log:
            "logs/import_table.log",
        conda:
            env("workflow")
        resources:
            mem_mb=scaled(1500, 40),
            runtime=scaled(10, 0.2),
        params:
            options=options(
                samples_in=config["input"]["samples_in"],
                label=config["input"]["label"],
                rank=config["input"]["rank"],
                taxonomy=source("taxonomy"),
            ),
            metadata=untracked_metadata,
            controls=controls,
            files=stamp("table", "taxonomy"),
            code=code("importing"),
        shell:
            "twoway import-study {input.table:q} {params.options} {params.metadata}"
            " --found {output.found:q} -o otus &> {log:q}"


if ROUTE == "distances":

    rule import_distances:
        input:
            config["input"]["distances"],
        output:
            distances="distances/thetayc.npz",
            found=FOUND,
        log:
            "logs/import_distances.log",
        conda:
            env("workflow")
        resources:
            mem_mb=scaled(1500, 8),
            runtime=scaled(10, 0.05),
        params:
            files=stamp("distances"),
            code=code("importing/matrices.py"),
        shell:
            "twoway import-distances {input:q} --found {output.found:q} -o {output.distances:q}"
            " --text-copy distances/thetayc.tsv &> {log:q}"


if ROUTE == "reads":
    READS = config["input"]["reads"]
    BARCODES = config["input"]["barcodes"]

    # The files of reads are a param: as inputs, a missing one would stop Snakemake before the
    # job could say which row names it.
    rule check_reads:
        input:
            [] if os.path.isdir(READS) else READS,
            BARCODES or [],
            FETCHED_METADATA,
        output:
            sheet="reads/sheet.tsv",
            found=FOUND,
        log:
            "logs/check_reads.log",
        # A bad file is then found at once, and planning runs while the classifier trains.
        priority: 1
        conda:
            env("workflow")
        threads: 4
        resources:
            mem_mb=scaled(1000),
            runtime=scaled(120),
        params:
            reads=lambda wildcards: READS,
            options=options(barcodes=BARCODES),
            sheet=stamp("reads", "barcodes"),
            files=lambda wildcards: reads_stamp(READS, BARCODES),
            metadata=untracked_metadata,
            controls=controls,
        shell:
            "twoway check-reads {params.reads:q} {params.options} {params.metadata}"
            " --threads {threads} --found {output.found:q} -o {output.sheet:q} &> {log:q}"


rule metadata:
    input:
        found=FOUND,
        given=METADATA or [],
    output:
        "metadata/metadata.tsv",
        "metadata/summary.json",
    log:
        "logs/metadata.log",
    localrule: True
    conda:
        env("workflow")
    resources:
        mem_mb=scaled(500, 30),
        runtime=scaled(5),
    params:
        options=options(metadata=METADATA, **config["design"]),
        files=stamp("metadata"),
        code=code("importing"),
    shell:
        "twoway join-metadata {input.found:q} {params.options} -o metadata &> {log:q}"
