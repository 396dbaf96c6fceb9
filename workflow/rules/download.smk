# Inputs given as URLs, and what all downloading rules share.

FETCH = config["fetch"]

if "downloads" not in workflow.global_resources:
    workflow.register_resource("downloads", FETCH["parallel"])

RETRIES = ["fetch.retries", "fetch.backoff", "fetch.timeout"]

# Snakemake reruns nothing for a param that takes `resources`. These settings change no result.
PATIENCE = {key: FETCH[key] for key in ("retries", "backoff", "timeout", "probe", "batch_size")}
patience = lambda wildcards, resources: options(patience=PATIENCE)(wildcards)


rule download_input:
    output:
        "inputs/{name,table|taxonomy|metadata|run_table}/{file,[^/]+}",
    log:
        "logs/download/{name}/{file}.log",
    localrule: FETCH["on_login_node"]
    conda:
        env("workflow")
    resources:
        downloads=1,
        mem_mb=scaled(500),
        runtime=scaled(60),
    params:
        url=lambda wildcards: config["input"][wildcards.name],
        options=lambda w: options(checksum=config["input"]["checksums"].get(w.name))(w),
        patience=patience,
    shell:
        "twoway download {params.url:q} {params.options} {params.patience} -o {output:q} &> {log:q}"
