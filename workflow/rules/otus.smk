# Pooling the cleaned batches into the table of ASVs or OTUs.

from twoway.launch.cleaning import clustering_mb


rule make_otus:
    input:
        OUT.reads.sheet,
        OUT.clean.plan,
        cleaned_batches,
        OUT.reference.naming,
        reference("mock"),
    output:
        OUT.otus.counts,
        OUT.otus.counts_text,
        OUT.otus.counts_json,
        OUT.otus.shared,
        OUT.otus.taxonomy,
        OUT.otus.species,
        OUT.otus.samples,
        OUT.otus.cleaning,
        OUT.otus.controls,
        OUT.otus.representatives,
        OUT.otus.summary,
    log:
        "logs/make_otus.log",
    conda:
        env("mothur")
    threads: 4
    resources:
        mem_mb=clustering_mb,
        disk_mb=scaled(5000),
        runtime=scaled(30, 20),
    params:
        **step(
            "make_otus",
            *("clean.unwanted", "clean.min_kept", "clean.confidence"),
            *("otus.cutoff", "reference.mock", "seed"),
        ),
    shell:
        STEP
