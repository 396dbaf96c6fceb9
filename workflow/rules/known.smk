# Calls against known communities, such as VALENCIA's state types.


CENTRES = SETTINGS.known.centres
DOWNLOADS_CENTRES = CENTRES == "valencia" or is_url(CENTRES or "")
KNOWN = [OUT.known.summary] if CENTRES else []

if CENTRES:

    rule known:
        input:
            [] if DOWNLOADS_CENTRES else source("known.centres"),
            OUT.otus.counts,
            OUT.otus.taxonomy,
            [OUT.model(name).weights_file for name in MODELS],
        output:
            OUT.known.calls,
            OUT.known.types,
            OUT.known.matches,
            OUT.known.summary,
        log:
            "logs/known.log",
        localrule: DOWNLOADS_CENTRES and SETTINGS.fetch.on_login_node
        conda:
            env("workflow")
        resources:
            mem_mb=scaled(1500, 30),
            runtime=scaled(10, 0.5),
        params:
            **step("known", "known", "model.ways", "model.lead", untracked=RETRIES),
            files="" if DOWNLOADS_CENTRES else stamp("known.centres"),
        shell:
            STEP
