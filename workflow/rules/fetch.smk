# From accessions to reads/sheet.tsv. The runs in downloads/ are no rule's output, so that
# Snakemake never deletes one, and no rule here reruns because the code has changed.
# Cleaning asks for downloads/complete, so that a deleted folder is fetched again when needed.

from twoway.fetch.names import fingerprint

FETCHING = {key: FETCH[key] for key in ("source", "local_runs", "locator_url", "ena_file_scheme")}
CHOOSING = FETCHING | {
    key: FETCH[key] for key in ("submissions", "non_amplicon", "unavailable", "merge_runs")
}
K_AND_DEPTH = {"k": config["model"]["k"], "depth": config["distances"]["depth"]}


rule list_runs:
    input:
        lambda wildcards: source("input.run_table"),
    output:
        "fetch/listing.tsv",
    log:
        "logs/fetch/list.log",
    localrule: FETCH["on_login_node"]
    conda:
        env("workflow")
    resources:
        downloads=1,
        mem_mb=scaled(1000, 30),
        runtime=scaled(120),
    params:
        options=options(
            accessions=config["input"]["accessions"],
            table=source("input.run_table") or None,
            settings={key: FETCH[key] for key in ("source", "ena_url", "eutils_url")},
        ),
        files=stamp("input.run_table"),
        patience=patience,
    shell:
        "twoway list-runs {params.options} {params.patience} -o {output:q} &> {log:q}"


checkpoint probe_runs:
    input:
        "fetch/listing.tsv",
    output:
        "fetch/probe.tsv",
        batches="fetch/batches.json",
    log:
        "logs/fetch/probe.log",
    localrule: FETCH["on_login_node"]
    conda:
        env("sra")
    resources:
        downloads=1,
        mem_mb=scaled(500, 30),
        runtime=scaled(120),
    params:
        options=options(
            settings=CHOOSING,
            clean={
                k: config["clean"][k] for k in ("region", "primers", "primer_diffs", "denoise")
            },
        ),
        local_files=fingerprint(FETCH["local_runs"]),
        limits=lambda wildcards, resources: options(limits=K_AND_DEPTH)(wildcards),
        patience=patience,
    shell:
        "twoway probe-runs {input:q} downloads {params.options} {params.limits} {params.patience}"
        " -o fetch &> {log:q}"


rule download_runs:
    input:
        "fetch/listing.tsv",
        "fetch/batches.json",
    output:
        touch("fetch/batches/{first_run}.done"),
    log:
        "logs/fetch/{first_run}.log",
    localrule: FETCH["on_login_node"]
    conda:
        env("sra")
    resources:
        downloads=1,
        mem_mb=scaled(500, 30),
        runtime=scaled(30 + 3 * FETCH["batch_size"]),
    params:
        options=options(settings=FETCHING),
        patience=patience,
    shell:
        "twoway download-runs {input:q} {wildcards.first_run} {params.options} {params.patience}"
        " -o downloads &> {log:q}"


rule collect_runs:
    input:
        "fetch/probe.tsv",
        lambda wildcards: expand(
            "fetch/batches/{first_run}.done",
            first_run=list(read_json(Path(checkpoints.probe_runs.get().output.batches))),
        ),
        FETCHED_METADATA,
        listing="fetch/listing.tsv",
    output:
        "fetch/runs.tsv",
        "fetch/metadata.tsv",
        "fetch/summary.json",
        touch("downloads/complete"),
        sheet="reads/sheet.tsv",
    log:
        "logs/fetch/collect.log",
    localrule: FETCH["on_login_node"]
    conda:
        env("sra")
    resources:
        downloads=1,
        mem_mb=scaled(500, 30),
        runtime=scaled(120),
    params:
        options=options(settings=CHOOSING),
        metadata=lambda wildcards, resources: options(metadata=source("input.metadata") or None)(
            wildcards
        ),
        controls=controls,
        patience=patience,
    shell:
        "twoway collect-runs {input.listing:q} downloads {output.sheet:q} {params.options}"
        " {params.patience} {params.metadata} -o fetch &> {log:q}"
