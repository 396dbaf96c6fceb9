# The table with a row for each sample, which phyloseq and QIIME 2 load.


rule sample_data:
    input:
        OUT.samples,
        OUT.metadata.table,
        OUT.model(LEAD).weights_file,
        OUT.model(LEAD).types,
        KNOWN,
    output:
        OUT.sample_data,
    log:
        "logs/sample_data.log",
    localrule: True
    conda:
        env("workflow")
    resources:
        mem_mb=scaled(500, 30),
        runtime=scaled(5),
    params:
        **step("sample_data", "model.lead", "known.centres"),
    shell:
        STEP
