"""The aligned sequences of all batches, in the same columns."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path

from twoway.clean.recipe import Batch, Reads
from twoway.clean.sequences import ungapped, widened


@dataclass(frozen=True)
class Pool:
    reads: dict[str, Reads]  # by the key of a sample
    lineages: dict[str, str]  # by aligned sequence


def pool_batches(batches: Mapping[Path, Collection[str]], unwanted: Collection[str]) -> Pool:
    """Join the named samples of each batch, less the sequences of unwanted taxa."""
    names = {name.casefold() for name in unwanted}
    columns = sorted({column for path in batches for column in Batch.read(path).columns})
    reads: dict[str, Reads] = {}
    lineages = {}
    shared: dict[str, str] = {}  # one copy of each sequence, however many batches hold it
    for path, keys in batches.items():
        batch = Batch.read(path)
        found = {sequence for key in keys for sequence in batch.reads[key].counts}
        named = {sequence: batch.lineages[ungapped(sequence)] for sequence in found}
        wanted = [s for s in named if names.isdisjoint(named[s].casefold().split(";"))]
        moved = {}
        for sequence, wide in zip(wanted, widened(wanted, batch.columns, columns), strict=True):
            moved[sequence] = wide = shared.setdefault(wide, wide)
            lineages[wide] = named[sequence]
        reads |= {key: batch.reads[key].mapped("lineages", moved) for key in keys}
    return Pool(reads, lineages)


def totals(samples: Collection[Reads]) -> Counter[str]:
    pooled: Counter[str] = Counter()
    for reads in samples:
        pooled.update(reads.counts)
    return pooled
