# The closing words, once every result is there.

RESULTS = [*rules.report.input, *rules.report.output, OUT.sample_data]


rule summary:
    input:
        RESULTS,
    output:
        OUT.provenance.summary,
    log:
        "logs/summary.log",
    localrule: True
    conda:
        env("workflow")
    resources:
        mem_mb=scaled(1000),
        runtime=scaled(5),
    params:
        **step("summary", "model.lead"),
    shell:
        STEP
