# The leading model's shares set against the metadata.


rule statistics:
    input:
        OUT.metadata.table,
        OUT.metadata.summary,
        OUT.distances.matrix,
        OUT.model(LEAD).weights_file,
        OUT.model(LEAD).types,
    output:
        OUT.statistics.effects,
        OUT.statistics.permanova,
        OUT.statistics.summary,
    log:
        "logs/statistics.log",
    conda:
        env("workflow")
    resources:
        mem_mb=scaled(1000, 3),
        runtime=scaled(20, 0.02),
    params:
        **step("statistics", "statistics", "design.subject", "report.columns", "model.lead"),
    shell:
        STEP


# Apart from the other figures, so that a new outcome redraws only these.
rule metadata_figures:
    input:
        rules.statistics.output,
    output:
        OUT.statistics.figures,
    log:
        "logs/metadata_figures.log",
    conda:
        env("workflow")
    resources:
        mem_mb=scaled(1000),
        runtime=scaled(10),
    params:
        **step("metadata_figures", "model.lead"),
    shell:
        STEP
