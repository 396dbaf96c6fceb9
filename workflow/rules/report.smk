# The report. It draws its own figures, and waits for the others' files so that it comes last.


rule report:
    input:
        FIGURES,
        PAPER,
        KNOWN,
        rules.statistics.output,
        rules.metadata_figures.output,
        rules.provenance.output,
        OUT.metadata.table,
        OUT.metadata.summary,
    output:
        OUT.report,
        OUT.report_summary,
    log:
        "logs/report.log",
    conda:
        env("workflow")
    resources:
        mem_mb=scaled(2000, 10),
        runtime=scaled(10, 0.05),
    params:
        **step("report", *SETTINGS.model_dump()),
    shell:
        STEP
