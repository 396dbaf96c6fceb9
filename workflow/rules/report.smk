# The report.


rule report:
    input:
        FIGURES,
        PAPER,
        rules.statistics.output,
        rules.metadata_figures.output,
        rules.provenance.output,
        "trees/samples.nwk",
        "samples.tsv",
    output:
        "report.html",
    log:
        "logs/report.log",
    conda:
        env("workflow")
    resources:
        mem_mb=scaled(2000, 10),
        runtime=scaled(10, 0.05),
    params:
        options=options(lead=LEAD),
        code=code("report"),
    shell:
        "twoway report . {params.options} -o {output:q} &> {log:q}"
