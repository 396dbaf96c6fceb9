# From accessions to reads/sheet.tsv. The runs in downloads/ are no rule's output, so that
# Snakemake never deletes one, and no rule here reruns because the code has changed.
# Cleaning asks for downloads/complete, so that a deleted folder is fetched again when needed.

from twoway.fetch.names import runs_stamp

FETCHING = [f"fetch.{key}" for key in ("source", "local_runs", "locator_url", "ena_file_scheme")]
CHOOSING = FETCHING + [
    f"fetch.{key}" for key in ("submissions", "non_amplicon", "unavailable", "merge_runs")
]


rule list_runs:
    input:
        lambda wildcards: source("input.run_table"),
    output:
        OUT.fetch.listing,
    log:
        "logs/fetch/list.log",
    localrule: SETTINGS.fetch.on_login_node
    conda:
        env("workflow")
    resources:
        downloads=1,
        mem_mb=scaled(1000, 30),
        runtime=scaled(120),
    params:
        **step(
            "list_runs",
            "input.accessions",
            "input.run_table",
            "fetch.source",
            "fetch.ena_url",
            "fetch.eutils_url",
            untracked=RETRIES,
            digest=False,
        ),
        files=stamp("input.run_table"),
    shell:
        STEP


checkpoint probe_runs:
    input:
        OUT.fetch.listing,
    output:
        OUT.fetch.probe,
        batches=OUT.fetch.batches,
    log:
        "logs/fetch/probe.log",
    localrule: SETTINGS.fetch.on_login_node
    conda:
        env("sra")
    resources:
        downloads=1,
        mem_mb=scaled(500, 30),
        runtime=scaled(120),
    params:
        **step(
            "probe_runs",
            *CHOOSING,
            *(f"clean.{key}" for key in ("region", "primers", "primer_diffs", "denoise")),
            untracked=[*RETRIES, "fetch.probe", "fetch.batch_size", "model.k", "distances.depth"],
            digest=False,
        ),
        local_files=runs_stamp(SETTINGS.fetch.local_runs),
    shell:
        STEP


rule download_runs:
    input:
        OUT.fetch.listing,
        OUT.fetch.batches,
    output:
        touch(OUT.fetch.batch_done("{first_run}")),
    log:
        "logs/fetch/{first_run}.log",
    localrule: SETTINGS.fetch.on_login_node
    conda:
        env("sra")
    resources:
        downloads=1,
        mem_mb=scaled(500, 30),
        runtime=scaled(30 + 3 * SETTINGS.fetch.batch_size),
    params:
        **step("download_runs", *FETCHING, untracked=RETRIES, digest=False),
    shell:
        STEP


checkpoint collect_runs:
    input:
        OUT.fetch.probe,
        lambda wildcards: expand(
            OUT.fetch.batch_done("{first_run}"),
            first_run=list(read_json(Path(checkpoints.probe_runs.get().output.batches))),
        ),
        FETCHED_METADATA,
        OUT.fetch.listing,
    output:
        OUT.fetch.runs,
        OUT.fetch.metadata,
        OUT.fetch.summary,
        touch(OUT.downloads_complete),
        OUT.reads.sheet,
    log:
        "logs/fetch/collect.log",
    localrule: SETTINGS.fetch.on_login_node
    conda:
        env("sra")
    resources:
        downloads=1,
        mem_mb=scaled(500, 30),
        runtime=scaled(120),
    params:
        **step(
            "collect_runs",
            *CHOOSING,
            untracked=[*RETRIES, "input.metadata", "input.objects"],
            digest=False,
        ),
        controls=controls,
    shell:
        STEP
