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
    if not is_stacked and not _includes(counts, inner, parents):
        return None
    lineage = lineages.from_paths(paths)
    named = zip(paths, lineage, strict=True)
    is_species = np.array([bool(p and (names[-1] or _SPECIES.match(p[-1]))) for p, names in named])
    is_split = (members.sum(axis=0) > 0) & ~is_species
    kept = ~((parents >= 0) & is_species[parents])  # strains are in their species
    is_lowest = kept & (is_species if is_species.any() else ~is_split)
    own = (whole - inner.multiply(is_split)).multiply(kept).tocoo()
    own = _within_total(own, is_lowest, counts.matrix[:, parents < 0].sum(axis=1))
    kept &= is_lowest | (own.sum(axis=0) > 0)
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
    present = np.unique(levels[~np.isnan(levels) & (counts.matrix.sum(axis=0) > 0)])
    totals = counts.matrix @ (levels[:, None] == present)  # of each sample at each rank
    steps = totals.sum(axis=0)[1:] / totals.sum(axis=0)[:-1]
    # A column that states ranks needs less proof than names do.
    least, fewest = (0.3, 1) if column else (0.9, 2)
    if len(steps) < fewest or np.any(steps > 1.02) or np.any(steps[:fewest] < least):
        # Bare names do not all show their rank, but two ranks still agree in every sample.
        agree = np.isclose(totals[:, 1:], totals[:, :-1], rtol=0.05).all(axis=0)
        is_large = totals.sum(axis=0)[1:] > counts.matrix.sum() / 20
        if len(totals) > 2 and np.any(agree & is_large):
            raise TwowayError(
                f"{path}: the table stacks several ranks, which would count each read again; give "
                "--taxa and the rows of one rank, or --rank all if no read is in two rows"
            )
        return None
    ranks = [RANKS[int(level)] for level in present]
    if rank not in ranks:
        raise TwowayError(
            f"{path}: the table stacks several ranks, which would count each read again; give "
            f"--rank and one of {', '.join(ranks)}, or --rank all if no read is in two rows"
        )
    return np.asarray(levels == RANKS.index(rank))


def _within_total(own: sparse.coo_array, is_lowest: Mask, totals: np.ndarray) -> sparse.coo_array:
    """Remainders share what the lowest rank leaves of a sample's total, and no more.

    MetaPhlAn lists some genera under one phylum and their species under another.
    """
    is_rest, are_reads = ~is_lowest[own.col], own.dtype.kind == "i"
    if not are_reads:
        own.data[is_rest & (own.data <= _ROUNDING * totals[own.row])] = 0
    lowest, rest = (
        np.bincount(own.row, own.data * part, len(totals)) for part in (~is_rest, is_rest)
    )
    left = (totals - lowest) * (totals - lowest > _ROUNDING * totals * (not are_reads))
    own.data[is_rest] = (own.data * (left / np.where(rest, rest, 1)).clip(max=1)[own.row])[is_rest]
    return own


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


def _includes(counts: Counts, inner: sparse.csr_array, parents: np.ndarray) -> bool:
    """Whether parents mostly equal what their members hold, or nearly always cover it."""
    cells = inner.tocoo()
    if not cells.nnz:
        return False
    ratios = counts.matrix[cells.row, cells.col] / cells.data
    # The reads that stop at a genus often outnumber its species', but not so at every rank.
    is_deep = np.mean(parents[parents[parents >= 0]] >= 0) > 0.5
    cover = np.mean(ratios > 0.99) > 0.9 and (is_deep or any("|" in n for n in counts.features))
    return bool(cover or np.mean(abs(ratios - 1) < 0.01) > 0.5)
