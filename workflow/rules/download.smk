# Inputs given as URLs, and what all downloading rules share.


RETRIES = ["fetch.retries", "fetch.backoff", "fetch.timeout"]

if "downloads" not in workflow.global_resources:
    workflow.register_resource("downloads", SETTINGS.fetch.parallel)


# A rule for each, so that changing one address redoes nothing that depends on another.
for NAME in ("table", "taxonomy", "metadata", "run_table"):
    if is_url(getattr(SETTINGS.input, NAME) or ""):

        rule:
            name:
                f"download_input_{NAME}"
            output:
                source(f"input.{NAME}").replace(NAME, f"{{name,{NAME}}}", 1),
            log:
                "logs/download/{name}.log",
            localrule: SETTINGS.fetch.on_login_node
            conda:
                env("workflow")
            resources:
                downloads=1,
                mem_mb=scaled(500),
                runtime=scaled(60),
            params:
                **step(
                    "download_input",
                    f"input.{NAME}",
                    *([] if NAME == "run_table" else [f"input.checksums.{NAME}"]),
                    untracked=RETRIES,
                    digest=False,
                ),
            shell:
                STEP
