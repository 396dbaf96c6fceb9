# twoway: microbiome samples as mixtures of two community types. Settings: config/config.yaml.


include: "workflow/rules/common.smk"


workdir: SETTINGS.output


include: "workflow/rules/launch.smk"
include: "workflow/rules/paper.smk"


if ROUTE:

    include: "workflow/rules/download.smk"
    include: "workflow/rules/tables.smk"


if ROUTE == "archive":

    include: "workflow/rules/fetch.smk"


if ROUTE in ("archive", "reads"):

    include: "workflow/rules/reference.smk"
    include: "workflow/rules/clean.smk"
    include: "workflow/rules/otus.smk"


if ROUTE:

    include: "workflow/rules/distances.smk"
    include: "workflow/rules/models.smk"
    include: "workflow/rules/known.smk"
    include: "workflow/rules/figures.smk"
    include: "workflow/rules/statistics.smk"
    include: "workflow/rules/sample_data.smk"
    include: "workflow/rules/report.smk"
    include: "workflow/rules/summary.smk"


rule all:
    default_target: True
    input:
        [*RESULTS, OUT.provenance.summary] if ROUTE else rules.simulations.output,
        missing_siblings(workflow.rules),


SUPERVISOR.check()
