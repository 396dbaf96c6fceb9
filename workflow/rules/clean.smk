# Cleaning reads in batches of samples. Files are named by their samples and settings.

from twoway.launch.cleaning import batch_need, planned
from twoway.reads.sheets import reads_stamp

# Deleted downloads are fetched again, but only when cleaning needs them.
DOWNLOADS = ancient(OUT.downloads_complete) if ROUTE == "archive" else []


wildcard_constraints:
    batch=r"\d+_[0-9a-f_]+",
    recipe="[0-9a-f]+",


if ROUTE == "reads":

    # The files of reads are a param: as inputs, a missing one would stop Snakemake before the
    # job could say which row names it.
    checkpoint check_reads:
        input:
            [] if os.path.isdir(SETTINGS.input.reads) else source("input.reads"),
            source("input.barcodes"),
            FETCHED_METADATA,
        output:
            OUT.reads.sheet,
            OUT.metadata.found,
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
            **step(
                "check_reads", "input", untracked=["input.metadata", "otus.method"], digest=False
            ),
            sheet=stamp("input.reads", "input.barcodes"),
            files=lambda wildcards: reads_stamp(SETTINGS.input.reads, SETTINGS.input.barcodes),
            controls=controls,
        shell:
            STEP


checkpoint plan_cleaning:
    input:
        OUT.reads.sheet,
        alignment_if_needed,
        DOWNLOADS,
    output:
        OUT.clean.plan,
    log:
        "logs/plan_cleaning.log",
    conda:
        env("mothur")
    resources:
        mem_mb=scaled(1500, 5),
        runtime=scaled(30, 10),
    params:
        **step("plan_cleaning", "clean", "otus.method", untracked=["model.k", "distances.depth"]),
    shell:
        STEP


rule denoise_reads:
    input:
        ancient(OUT.clean.job("{batch}")),
        DOWNLOADS,
    output:
        OUT.clean.denoised("{batch}"),
    log:
        "logs/denoise_reads/{batch}.log",
    conda:
        env("sra" if ROUTE == "archive" else "workflow")
    threads: lambda wildcards: batch_need(wildcards, "threads")
    resources:
        mem_mb=planned(1000, "trim_mb"),
        runtime=planned(20, "trim_minutes"),
    params:
        **step("denoise_reads"),
    shell:
        STEP


rule trim_reads:
    input:
        ancient(OUT.clean.job("{batch}")),
        DOWNLOADS,
        lambda wildcards: list(map(OUT.reference.lookup, batch_need(wildcards, "lookups"))),
    output:
        OUT.clean.trimmed("{batch}"),
    log:
        "logs/trim_reads/{batch}.log",
    conda:
        env("mothur")
    threads: lambda wildcards: batch_need(wildcards, "threads")
    resources:
        mem_mb=planned(1000, "trim_mb"),
        runtime=planned(20, "trim_minutes"),
    params:
        **step("trim_reads"),
    shell:
        STEP


rule align_reads:
    input:
        ancient(OUT.clean.job("{batch}")),
        ancient(OUT.clean.job("{recipe}")),
        OUT.clean.trimmed("{batch}"),
        OUT.reference.alignment,
        OUT.reference.classifier,
    output:
        OUT.clean.aligned("{batch}", "{recipe}"),
    log:
        "logs/align_reads/{batch}.{recipe}.log",
    conda:
        env("mothur")
    threads: lambda wildcards: batch_need(wildcards, "threads")
    resources:
        mem_mb=scaled(3000, 150),
        disk_mb=scaled(2000, 30),
        runtime=scaled(20, 5),
    params:
        **step("align_reads"),
    shell:
        STEP
