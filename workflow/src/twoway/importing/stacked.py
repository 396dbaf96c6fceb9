"""Tables that list clades beside the clades that contain them, as MetaPhlAn's and Kraken's do."""

import re
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import sparse

from twoway import headings
from twoway.counts import Counts
from twoway.errors import TwowayError
from twoway.headings import RANKS
from twoway.importing.numbers import Mask
from twoway.importing.taxonomy import Paths, paths_in
from twoway.taxonomy import lineages

_ROUNDING = 1e-3  # of a sample's shares
_SPECIES = re.compile(r"s__|s:|species:")


def unstack(counts: Counts, about: pd.DataFrame, is_stacked: bool) -> tuple[Counts, Mask] | None:
    """Each species, and what each higher clade has beyond its members; and which rows those are.

    None if no clade includes its members, as in MGnify's tables, which list each read once.
    """
    by_name = any(map(lineages.is_lineage, counts.features[:20]))
    paths = [tuple(lineages.split_lineage(name)) for name in counts.features] if by_name else []
    if max(map(len, paths), default=0) < 2:
        paths, by_name = paths_in(about) or [], False
    paths = [tuple(filter(None, path)) for path in paths]
    parents = _parents(paths)
    if parents is None:
        return None
    children = np.flatnonzero(parents >= 0)
    links = (np.ones(len(children), counts.matrix.dtype), (children, parents[children]))
    members = sparse.csr_array(links, (len(paths),) * 2)
    # A clade holds at least its members, even where a profiler's rounding or filter says less.
    whole = counts.matrix
    for _ in range(max(map(len, paths))):
        whole = counts.matrix.maximum(whole @ members)
    inner = whole @ members
    if not is_stacked and not _includes(counts.matrix, inner):
        return None
    is_parent = members.sum(axis=0) > 0
    lineage = lineages.from_paths(paths)
    is_species = np.array(
        [
            bool(p and (name[-1] or _SPECIES.match(p[-1])))
            for p, name in zip(paths, lineage, strict=True)
        ]
    )
    is_strain = (parents >= 0) & is_species[parents]
    is_split = is_parent & ~is_species
    own = (whole - inner.multiply(is_split)).tocoo()
    if not counts.are_reads:
        totals = whole[:, parents < 0].sum(axis=1)
        own.data[is_split[own.col] & (own.data <= _ROUNDING * totals[own.row])] = 0
    kept = ~is_strain & (~is_split | (own.sum(axis=0) > 0))
    # Named apart from its clade, a remainder is not taken for a parent when it is read again.
    mark = "_" if not by_name else "|" if any("|" in name for name in counts.features) else ";"
    names = [
        f"{name}{mark}unclassified" if split else name
        for name, split in zip(counts.features[kept], is_split[kept], strict=True)
    ]
    return Counts.of(own.tocsr()[:, kept], counts.samples, names), kept


def rows_of_rank(
    path: Path | str, counts: Counts, about: pd.DataFrame, taxonomy: pd.DataFrame, rank: str | None
) -> Mask | None:
    """The rows to keep if several ranks each account for the whole, and no lineages link them."""
    if column := headings.find(about.columns, headings.LEVEL):
        words = {word: at for at, name in enumerate(RANKS) for word in (name, name[0])}
        levels = about[column].str.lower().map(words).to_numpy(float)
    else:
        named = (taxonomy != "").to_numpy()
        levels = np.where(named.any(axis=1), len(RANKS) - 1 - named[:, ::-1].argmax(axis=1), np.nan)
    totals = pd.Series(counts.matrix.sum(axis=0)).groupby(levels).sum()
    totals = totals[totals > 0]
    steps = totals.to_numpy()[1:] / totals.to_numpy()[:-1]
    # A column that states ranks needs less proof than names do.
    least, fewest = (0.3, 1) if column else (0.9, 2)
    if len(steps) < fewest or np.any(steps > 1.02) or np.any(steps[:fewest] < least):
        return None
    ranks = [RANKS[int(level)] for level in totals.index]
    if rank not in ranks:
        raise TwowayError(
            f"{path}: the table stacks several ranks, which would count each read again; give "
            f"--rank and one of {', '.join(ranks)}, or --rank all if no read is in two rows"
        )
    return np.asarray(levels == RANKS.index(rank))


def _parents(paths: Paths) -> np.ndarray | None:
    """The nearest clade above each, or -1; None unless each is listed once and most have one."""
    place = {path: at for at, path in enumerate(paths) if path}
    if not place or len(place) < 0.9 * sum(map(bool, paths)):
        return None
    above = (
        next((place[path[:n]] for n in range(len(path) - 1, 0, -1) if path[:n] in place), -1)
        for path in paths
    )
    parents, top = np.fromiter(above, int), min(map(len, place))
    linked = np.count_nonzero(parents >= 0)
    return parents if linked and linked >= sum(len(path) > top for path in paths) / 2 else None


def _includes(stated: sparse.csr_array, inner: sparse.csr_array) -> bool:
    """Whether parents cover nearly all that their members hold, or mostly equal it."""
    cells = inner.tocoo()
    if not cells.nnz:
        return False
    ratios = stated[cells.row, cells.col] / cells.data
    covered = np.average(ratios.clip(max=1), weights=cells.data)
    return bool(covered > 0.9 or np.mean(abs(ratios - 1) < 0.01) > 0.5)
