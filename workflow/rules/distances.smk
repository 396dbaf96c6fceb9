# From counts to distances, and from distances to axes and a tree.

from twoway.distances.chunks import split_draws

DRAWS = config["distances"]
ITERATIONS = 1 if DRAWS["depth"] == "none" else DRAWS["iterations"]


if HAS_COUNTS:

    rule select_samples:
        input:
            "otus/counts.biom",
            "otus/samples.tsv",
        output:
            "samples.tsv",
            "distances/summary.json",
            "otus/subsampled.biom",
        log:
            "logs/select_samples.log",
        localrule: True
        conda:
            env("workflow")
        resources:
            mem_mb=scaled(2000, 30),
            runtime=scaled(10, 0.5),
        params:
            options=options(depth=DRAWS["depth"], iterations=ITERATIONS, seed=config["seed"]),
            # Only checked here. Snakemake reruns nothing for a param that takes `resources`.
            k=lambda wildcards, resources: config["model"]["k"],
            code=code("distances/depth.py", "distances/stage.py"),
        shell:
            "twoway select {input:q} {params.options} -k {params.k} -o . &> {log:q}"

else:

    rule list_samples:
        input:
            "ordination/coordinates.tsv",
        output:
            "samples.tsv",
        log:
            "logs/list_samples.log",
        localrule: True
        conda:
            env("workflow")
        resources:
            mem_mb=scaled(500),
            runtime=scaled(5),
        shell:
            "twoway list-samples {input:q} -o {output:q} &> {log:q}"


if HAS_COUNTS and DRAWS["engine"] == "native":

    rule distances:
        input:
            counts="otus/counts.biom",
            checked="distances/summary.json",
        output:
            "distances/thetayc.npz",
        log:
            "logs/distances.log",
        conda:
            env("workflow")
        threads: 8
        resources:
            mem_mb=by_pairs(2000, 10),
            runtime=by_pairs(20, 0.2),
        params:
            options=options(depth=DRAWS["depth"], iterations=ITERATIONS, seed=config["seed"]),
            code=code("distances"),
        shell:
            "twoway distance {input.counts:q} {params.options} --threads {threads}"
            " -o {output:q} --text-copy distances/thetayc.tsv &> {log:q}"

elif HAS_COUNTS:

    rule mothur_distances:
        input:
            counts="otus/counts.biom",
            checked="distances/summary.json",
        output:
            temp("distances/chunks/{chunk}.npz"),
        log:
            "logs/mothur_distances/{chunk}.log",
        conda:
            env("mothur")
        resources:
            mem_mb=by_pairs(2000, 16 * DRAWS["chunk"] + 100),
            runtime=by_pairs(20, DRAWS["chunk"]),
        params:
            options=options(
                depth=DRAWS["depth"],
                iterations=ITERATIONS,
                chunk=DRAWS["chunk"],
                seed=config["seed"],
            ),
            code=code("distances/mothur_engine.py"),
        shell:
            "twoway distance {input.counts:q} --engine mothur {params.options}"
            " --only-chunk {wildcards.chunk} -o {output:q} &> {log:q}"

    rule average_distances:
        input:
            expand("distances/chunks/{n}.npz", n=list(split_draws(ITERATIONS, DRAWS["chunk"]))),
        output:
            "distances/thetayc.npz",
        log:
            "logs/average_distances.log",
        localrule: True
        conda:
            env("workflow")
        resources:
            mem_mb=by_pairs(1000, 32),
            runtime=scaled(10, 0.01),
        params:
            options=options(iterations=ITERATIONS, chunk=DRAWS["chunk"]),
            # The chunks are temporary, so their settings must stand here to have an effect.
            settings=[DRAWS["depth"], config["seed"]],
            code=code("distances/mothur_engine.py"),
        shell:
            "twoway average {input:q} {params.options}"
            " -o {output:q} --text-copy distances/thetayc.tsv &> {log:q}"


rule pcoa:
    input:
        "distances/thetayc.npz",
    output:
        coordinates="ordination/coordinates.tsv",
        eigenvalues="ordination/eigenvalues.tsv",
        summary="ordination/summary.json",
    log:
        "logs/pcoa.log",
    conda:
        env("workflow")
    resources:
        mem_mb=scaled(1000, 6),
        runtime=scaled(10, 0.02),
    params:
        options=options(**config["ordination"]),
        code=code("ordination/pcoa.py"),
    shell:
        "twoway pcoa {input:q} {params.options} -o {output.coordinates:q}"
        " --eigenvalues {output.eigenvalues:q} --summary {output.summary:q} &> {log:q}"


rule sample_tree:
    input:
        "distances/thetayc.npz",
    output:
        newick="trees/samples.nwk",
        joins="trees/samples.json",
    log:
        "logs/sample_tree.log",
    conda:
        env("workflow")
    resources:
        mem_mb=scaled(1000, 6),
        runtime=scaled(10, 0.01),
    params:
        code=code("trees"),
    shell:
        "twoway tree {input:q} --joins -o {output.newick:q} &> {log:q}"
