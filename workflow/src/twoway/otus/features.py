"""A study's features, by either route: ASVs, or OTUs from mothur."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import pandas as pd
from scipy import sparse

from twoway.asv.sample import Variant
from twoway.asv.study import choose_asvs, identifier
from twoway.clean.recipe import Batch, Reads
from twoway.clean.sequences import by_abundance, ungapped
from twoway.counts import Counts
from twoway.otus.cluster import cluster
from twoway.otus.pool import Pool, totals
from twoway.otus.taxonomy import name_otus
from twoway.references.naming import Namer, Naming
from twoway.settings.clean import Clean
from twoway.taxonomy.lineages import parse_lineage


@dataclass(frozen=True)
class Features:
    table: Counts
    naming: Naming
    representatives: list[str]
    reads: dict[str, Reads]  # of samples and controls, by key
    lineage: Callable[[str], Sequence[str]]  # of one of their sequences
    count_in: Callable[[Counter[str]], int]  # the number of features among a control's sequences


def pool_variants(batches: Mapping[Path, Collection[str]], min_reads: int) -> dict[str, Reads]:
    """The named samples of each batch, with their reads counted to the study's ASVs."""
    reads: dict[str, Reads] = {}
    for path, keys in batches.items():
        batch = Batch.read(path)
        reads |= {key: batch.reads[key] for key in keys}
    asvs = choose_asvs(
        (
            Variant(sequence, count, own.exact[sequence], own.chimeric[sequence])
            for own in reads.values()
            for sequence, count in own.counts.items()
        ),
        min_reads,
    )
    true = {asv: asv for asv in asvs.of.values() if asv not in asvs.chimeras}
    return {k: own.mapped("denoised", asvs.of).mapped("chimeras", true) for k, own in reads.items()}


def asv_features(
    reads: Mapping[str, Reads], studied: Mapping[str, str], namer: Namer, settings: Clean
) -> Features:
    """`studied` gives the key of each sample that is no control."""
    sequences = by_abundance(totals(reads.values()))
    names = list(map(identifier, sequences))
    everything = _table(reads, [[sequence] for sequence in sequences], names)
    naming = namer.name(pd.Series(sequences, names, str), everything, settings.confidence)
    # Without a reference of lineages, being unknown says nothing against a sequence.
    unwanted = [name for name in settings.unwanted if namer.files.lineages or name != "unknown"]
    wanted = naming.without(unwanted).taxonomy
    sequence_of = dict(zip(names, sequences, strict=True))
    lineages = {sequence_of[name]: row for name, *row in wanted.itertuples(name=None)}
    kept = {sequence: sequence for sequence in lineages}
    reads = {key: own.mapped("lineages", kept) for key, own in reads.items()}

    samples = {name: reads[key] for name, key in studied.items()}
    sequences = by_abundance(totals(samples.values()))
    names = list(map(identifier, sequences))
    parts = {p: getattr(naming, p).loc[names] for p in ("taxonomy", "matches", "abundance")}
    table = _table(samples, [[sequence] for sequence in sequences], names)
    return Features(table, replace(naming, **parts), sequences, reads, lineages.__getitem__, len)


def otu_features(
    pool: Pool,
    studied: Mapping[str, str],
    namer: Namer,
    *,
    method: str,
    cutoff: float,
    seed: int,
    threads: int,
) -> Features:
    clustered = partial(cluster, method=method, cutoff=cutoff, seed=seed, threads=threads)
    samples = {name: pool.reads[key] for name, key in studied.items()}
    counts = totals(samples.values())
    otus = clustered(counts)
    names = [f"Otu{number:0{len(str(len(otus)))}d}" for number in range(1, len(otus) + 1)]
    table = _table(samples, otus, names)
    return Features(
        table,
        name_otus(otus, table, counts, pool.lineages, namer),
        [ungapped(otu[0]) for otu in otus],
        pool.reads,
        lambda sequence: parse_lineage(pool.lineages[sequence]),
        lambda sequences: len(clustered(sequences)),
    )


def _table(samples: Mapping[str, Reads], otus: Sequence[Sequence[str]], names: list[str]) -> Counts:
    otu_of = {sequence: number for number, otu in enumerate(otus) for sequence in otu}
    kept = {name: reads.counts for name, reads in samples.items() if reads.counts}
    rows = [row for row, counts in enumerate(kept.values()) for _ in counts]
    columns = [otu_of[sequence] for counts in kept.values() for sequence in counts]
    values = [count for counts in kept.values() for count in counts.values()]
    matrix = sparse.coo_array((values, (rows, columns)), (len(kept), len(otus)))
    return Counts.of(matrix, list(kept), names)
