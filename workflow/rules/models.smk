# The two models. Each has its own k, and the second follows the numbering of the one that leads.

OWN_SETTINGS = {"composition": ["model.ways", "model.resamples"], "pcoa": ["model.rounds"]}


for name in MODELS:

    rule:
        name:
            f"fit_{name}"
        input:
            [OUT.ordination.coordinates] * (name == "pcoa"),
            [OUT.otus.counts, OUT.otus.taxonomy] * HAS_COUNTS,
            [OUT.model(LEAD).weights_file] * (name != LEAD),
            OUT.metadata.table,
            OUT.metadata.summary,
            # Waits for the quick checks, without being redone when only the depth changes.
            [ancient(OUT.distances.summary)] * HAS_COUNTS,
        output:
            OUT.model(name).fit_files,
        log:
            f"logs/fit_{name}.log",
        conda:
            env("workflow")
        resources:
            mem_mb=scaled(2000, 40),
            runtime=scaled(30, 2),
        params:
            **step(
                f"fit_{name}",
                "seed",
                "model.lead",
                "model.k",
                "model.max_k",
                "model.restarts",
                *OWN_SETTINGS[name],
            ),
        shell:
            STEP
