# The two models. The one that leads chooses k; the other takes its k and its numbering.

MODEL = config["model"]
FIT_FILES = ["centres.tsv", "weights.tsv", "assignments.tsv", "rounds.tsv", "model.json"]
FITTED = {"composition": "otus/counts.biom", "pcoa": "ordination/coordinates.tsv"}
OWN_SETTING = {"composition": "ways", "pcoa": "rounds"}


for name in MODELS:
    chooses = MODEL["k"] == "auto" and name == LEAD
    fit_inputs = {"metadata": "metadata/metadata.tsv"} if chooses else {}
    fit_options = {key: MODEL[key] for key in ("restarts", OWN_SETTING[name])}
    if name != LEAD:
        fit_inputs["lead"] = f"models/{LEAD}/weights.tsv"
        fit_options["match"] = f"models/{LEAD}"
    elif chooses:
        fit_options |= {key: MODEL[key] for key in ("k", "max_k", "resamples")}
        fit_options |= fit_inputs | {"subject": config["design"]["subject"] or ""}
    else:
        fit_options["k"] = MODEL["k"]

    rule:
        name:
            f"fit_{name}"
        input:
            **fit_inputs,
            data=FITTED[name],
            # Waits for the quick checks, without being redone when only the depth changes.
            checked=[ancient("distances/summary.json")] if HAS_COUNTS else [],
        output:
            [f"models/{name}/{file}" for file in FIT_FILES + ["stability.tsv"] * chooses],
        log:
            f"logs/fit_{name}.log",
        conda:
            env("workflow")
        resources:
            mem_mb=scaled(2000, 40),
            runtime=scaled(30, 2),
        params:
            options=options(model=name, seed=config["seed"], output=f"models/{name}", **fit_options),
            code=code("models"),
        shell:
            "twoway fit {input.data:q} {params.options} --no-describe &> {log:q}"
