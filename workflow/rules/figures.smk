# Types and pairs as tables, trees and figures. Only files that every such run has are declared:
# which pairs have a folder depends on the fit.

FITS = [file for name in MODELS for file in OUT.model(name).fit_files]
COUNT_FILES = [OUT.otus.counts, OUT.otus.subsampled, OUT.otus.taxonomy] * HAS_COUNTS
FIGURE_NAMES = ["figure7", "figure8", "eigenvalues"] + ["depths"] * HAS_COUNTS
FIGURE_NAMES += ["cleaning"] * SETTINGS.has_reads
FIGURE_NAMES += expand(
    "{model}/{name}",
    model=MODELS,
    name=["shares", "clusters", "tree", "convergence"] + ["types", "table1", "table2"] * HAS_COUNTS,
)


rule describe:
    input:
        FITS,
        COUNT_FILES,
        OUT.distances.matrix,
    output:
        [OUT.model(name).pairs for name in MODELS],
        [OUT.model(name).compositions for name in MODELS if HAS_COUNTS],
        [OUT.model(name).table1 for name in MODELS if HAS_COUNTS],
        [OUT.model(name).table2 for name in MODELS if HAS_COUNTS],
        [getattr(OUT.centre_trees, name) for name in MODELS],
    log:
        "logs/describe.log",
    conda:
        env("workflow")
    resources:
        mem_mb=scaled(1500, 2),
        runtime=scaled(10, 0.01),
    params:
        **step("describe", "model.lead"),
    shell:
        STEP


rule figures:
    input:
        rules.describe.output,
        FITS,
        COUNT_FILES,
        [OUT.distances.summary, OUT.ordination.paths, OUT.ordination.centres] * HAS_COUNTS,
        OUT.ordination.coordinates,
        OUT.ordination.eigenvalues,
        OUT.ordination.summary,
        OUT.trees.samples,
        OUT.samples,
        [OUT.otus.cleaning] * SETTINGS.has_reads,
    output:
        expand(OUT.figures.relative("{name}.{kind}"), name=FIGURE_NAMES, kind=["png", "pdf"]),
    log:
        "logs/figures.log",
    conda:
        env("workflow")
    resources:
        mem_mb=scaled(1000, 10),
        runtime=scaled(10, 0.05),
    params:
        **step("figures", "model.lead"),
    shell:
        STEP


FIGURES = [*rules.describe.output, *rules.figures.output]
