"""Grouping aligned sequences into OTUs, in bounded memory and disk."""

import logging
import math
from collections import defaultdict
from collections.abc import Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from twoway.clean.sequences import by_abundance, read_rows, workspace, write_counted
from twoway.errors import TwowayError
from twoway.mothur import result_file, run_mothur
from twoway.otus.close_pairs import nearest, read_pairs, write_close_pairs

log = logging.getLogger(__name__)

#: Average neighbour holds every pair of a component in about 40 bytes, and takes cubic time.
LARGEST_COMPONENT = 10_000
#: mothur rounds distances up to this many parts of one for its labels.
_PRECISION = 1000

Otus = list[list[str]]


def cluster(
    counts: Mapping[str, int], method: str, cutoff: float, *, seed: int, threads: int = 1
) -> Otus:
    """The sequences of each OTU. OTUs, and the sequences in each, come by falling abundance.

    If too many sequences are close together, the most abundant are clustered. Each of the rest
    joins the OTU with the nearest representative within the cutoff, or is clustered afterwards.
    """

    def subset(sequences: Iterable[str]) -> dict[str, int]:
        return {sequence: counts[sequence] for sequence in sequences}

    def average(part: list[str]) -> Otus:
        return average_neighbour(subset(part[:LARGEST_COMPONENT]), cutoff, seed)

    if len(counts) < 2:
        return [[sequence] for sequence in counts]
    sequences = by_abundance(counts)
    with workspace() as folder:
        size = write_close_pairs(sequences, cutoff, folder / "in.dist", threads)
        first, waiting = sequences[:size], sequences[size:]
        whole, parts = _components(first, folder / "in.dist")
        if method != "opti":
            # Groups whose mean distance is within the cutoff have a pair within it, so average
            # neighbour never joins two components, and each can be clustered by itself.
            with ThreadPoolExecutor(threads) as pool:
                otus = whole + [otu for some in pool.map(average, parts) for otu in some]
            waiting += [sequence for part in parts for sequence in part[LARGEST_COMPONENT:]]
        elif parts:
            otus = _opticlust(subset(first), folder, cutoff, seed)
        else:
            # Nothing is left to optimise. mothur would set lone sequences aside and, if no far
            # pair remained, find its score undefined and join nothing.
            otus = whole
    if waiting:
        log.info("%d rare sequences join the OTUs of the others", len(waiting))
        otus = _sorted(otus, counts)
        homes = nearest(waiting, [otu[0] for otu in otus], cutoff, threads)
        for number, home in homes.items():
            otus[home].append(waiting[number])
        rest = subset(s for number, s in enumerate(waiting) if number not in homes)
        otus += cluster(rest, method, cutoff, seed=seed, threads=threads)
    return _sorted(otus, counts)


def average_neighbour(counts: Mapping[str, int], cutoff: float, seed: int) -> Otus:
    """From all distances: given only the close ones, mothur lowers the cutoff to what is safe."""
    if len(counts) == 1:
        return [list(counts)]
    with workspace() as folder:
        sequences = write_counted(counts, folder)
        run_mothur("dist.seqs", folder, seed=seed, fasta="in.fasta", output="lt")
        output = run_mothur(
            "cluster",
            folder,
            seed=seed,
            phylip="in.phylip.dist",
            count="in.count_table",
            method="average",
            cutoff=1,
            precision=_PRECISION,
        )
        if "changed cutoff" in output:
            raise TwowayError("mothur's cluster lowered its cutoff, so its OTUs would be too many")
        return _read_otus(folder, sequences, cutoff)


def _opticlust(counts: Mapping[str, int], folder: Path, cutoff: float, seed: int) -> Otus:
    sequences = write_counted(counts, folder)
    files: dict[str, Any] = {"column": "in.dist", "count": "in.count_table"}
    run_mothur("cluster", folder, seed=seed, method="opti", cutoff=cutoff, **files)
    return _read_otus(folder, sequences, cutoff)


def _components(sequences: list[str], close: Path) -> tuple[Otus, Otus]:
    """The connected components in which all pairs are close, and the others, largest first."""
    size = len(sequences)
    labels, neighbours = np.arange(size), np.zeros(size, np.intp)
    for pairs in read_pairs(close):
        links = (np.ones(len(pairs), bool), (labels[pairs["later"]], labels[pairs["earlier"]]))
        labels = connected_components(sparse.coo_array(links, (size, size)), False)[1][labels]
        neighbours += np.bincount(pairs["later"], minlength=size)
    members = defaultdict(list)
    for label, sequence in zip(labels.tolist(), sequences, strict=True):
        members[label].append(sequence)
    within = np.bincount(labels, neighbours)
    whole: Otus = []
    others: Otus = []
    for label, part in members.items():
        (whole if within[label] == math.comb(len(part), 2) else others).append(part)
    return whole, sorted(others, key=len, reverse=True)


def _sorted(otus: Otus, counts: Mapping[str, int]) -> Otus:
    otus = [by_abundance({sequence: counts[sequence] for sequence in otu}) for otu in otus]
    return sorted(otus, key=lambda otu: (-sum(counts[sequence] for sequence in otu), otu[0]))


def _read_otus(folder: Path, sequences: list[str], cutoff: float) -> Otus:
    """mothur lists the OTUs at each distance where they change, so take the last within reach."""
    rows = [row for row in read_rows(result_file(folder, "*.list")) if row[0] != "label"]
    within = [row for row in rows if row[0] == "unique" or float(row[0]) <= cutoff + 1e-9]
    otus = [
        [sequences[int(name)] for name in otu.split(",")] for row in within[-1:] for otu in row[2:]
    ]
    if sum(map(len, otus)) != len(sequences):
        labels = ", ".join(row[0] for row in rows)
        raise TwowayError(f"mothur's cluster gave no OTUs for all sequences at {cutoff} ({labels})")
    return otus
