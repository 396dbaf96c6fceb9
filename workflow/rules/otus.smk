# Pooling the cleaned batches into the OTU table.

from twoway.clean.jobs import aligned_batches, clustering_mb


rule make_otus:
    input:
        sheet="reads/sheet.tsv",
        plan="clean/plan.json",
        batches=lambda wildcards: list(aligned_batches(checkpoints.plan_cleaning.get().output[0])),
        species=OUT.reference.naming,
        mock=reference("mock"),
    output:
        multiext("otus/counts", ".tsv", ".biom", ".shared"),
        "otus/taxonomy.tsv",
        "otus/samples.tsv",
        "otus/controls.tsv",
        "otus/representatives.fasta",
        "otus/summary.json",
    log:
        "logs/make_otus.log",
    conda:
        env("mothur")
    threads: 4
    resources:
        mem_mb=clustering_mb,
        runtime=scaled(30, 20),
    params:
        options=options(
            mock=reference("mock") or None,
            unwanted=config["clean"]["unwanted"],
            min_kept=config["clean"]["min_kept"],
            seed=config["seed"],
            **config["otus"],
        ),
        code=code("otus"),
    shell:
        "twoway make-otus {input.sheet:q} {input.plan:q} {params.options}"
        " --species {input.species:q} --threads {threads} -o otus &> {log:q}"
