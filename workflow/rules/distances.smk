# From counts to distances, and from distances to axes and a tree.

from twoway.distances.chunks import split_draws

if HAS_COUNTS:

    # A job of its own, so that the fits need not wait for the distances, whose memory it tells.
    rule select_samples:
        input:
            OUT.otus.counts,
            OUT.otus.samples,
        output:
            OUT.samples,
            OUT.distances.summary,
            OUT.otus.subsampled,
        log:
            "logs/select_samples.log",
        localrule: True
        conda:
            env("workflow")
        resources:
            mem_mb=scaled(2000, 30),
            runtime=scaled(10, 0.5),
        params:
            **step("select_samples", "distances", "seed", untracked=["model.k"]),
        shell:
            STEP

    rule mixing_paths:
        input:
            OUT.otus.counts,
            OUT.distances.matrix,
            OUT.distances.summary,
            OUT.ordination.coordinates,
            OUT.ordination.summary,
            OUT.model("composition").centres_file,
        output:
            OUT.ordination.paths,
            OUT.ordination.centres,
            directory(OUT.model("pcoa").space),
        log:
            "logs/mixing_paths.log",
        conda:
            env("workflow")
        resources:
            mem_mb=scaled(1500, 3),
            runtime=scaled(10, 0.01),
        params:
            **step("mixing_paths", "seed"),
        shell:
            STEP


if HAS_COUNTS and SETTINGS.distances.engine == "native":

    rule distances:
        input:
            OUT.otus.counts,
            OUT.distances.summary,
        output:
            OUT.distances.matrix,
        log:
            "logs/distances.log",
        conda:
            env("workflow")
        threads: 8
        resources:
            mem_mb=by_pairs(2000, 10),
            runtime=by_pairs(20, 0.2),
        params:
            **step("distances", "distances", "seed"),
        shell:
            STEP

elif HAS_COUNTS:

    rule mothur_distances:
        input:
            OUT.otus.counts,
            OUT.distances.summary,
        output:
            temp(OUT.distances.chunk("{chunk}").matrix),
        log:
            "logs/mothur_distances/{chunk}.log",
        conda:
            env("mothur")
        resources:
            mem_mb=by_pairs(2000, 16 * SETTINGS.distances.chunk + 100),
            runtime=by_pairs(20, SETTINGS.distances.chunk),
        params:
            **step("mothur_distances", "distances", "seed"),
        shell:
            STEP

    rule average_distances:
        input:
            [OUT.distances.chunk(number).matrix for number in split_draws(SETTINGS.distances)],
        output:
            OUT.distances.matrix,
        log:
            "logs/average_distances.log",
        localrule: True
        conda:
            env("workflow")
        resources:
            mem_mb=by_pairs(1000, 32),
            runtime=scaled(10, 0.01),
        params:
            # The chunks are temporary, so their seed must stand here to have an effect.
            **step("average_distances", "distances", "seed"),
        shell:
            STEP


rule ordination:
    input:
        OUT.distances.matrix,
    output:
        OUT.ordination.coordinates,
        OUT.ordination.eigenvalues,
        OUT.ordination.summary,
        OUT.trees.samples,
        OUT.trees.joins,
        [] if HAS_COUNTS else OUT.samples,
    log:
        "logs/ordination.log",
    conda:
        env("workflow")
    resources:
        mem_mb=scaled(1000, 6),
        runtime=scaled(10, 0.03),
    params:
        **step("ordination", "ordination"),
    shell:
        STEP
