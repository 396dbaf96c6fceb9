"""Tables that list clades beside the clades that contain them, as MetaPhlAn's and Kraken's do."""

import re
from pathlib import Path

import numpy as np
from scipy import sparse

from twoway.counts import Counts
from twoway.errors import TwowayError
from twoway.headings import RANKS
from twoway.names import listed
from twoway.study import Study
from twoway.taxonomy import lineages

_ROUNDING = 1e-3  # of a sample's shares


def take_one_rank(path: Path, study: Study, rank: str | None) -> None:
    """Keep `rank` or the lowest, and of each higher clade what its members leave over."""
    counts = study.counts
    if not any(map(lineages.is_lineage, counts.features[:20])):
        return
    clades = [tuple(filter(None, lineages.split_lineage(name))) for name in counts.features]
    members = _members(clades, counts.matrix.sum(axis=0))
    if members is None:
        return
    levels = np.array([_level(clade) for clade in clades])
    level = RANKS.index(rank) if rank else min(levels.max(), len(RANKS) - 1)
    if level not in levels:
        raise TwowayError(f"{path}: the table has no rows at the rank of {RANKS[level]}")
    within = np.flatnonzero(levels <= level)
    own = (counts.matrix - counts.matrix[:, within] @ members[within]).tocoo()
    totals = counts.matrix[:, levels == levels.min()].sum(axis=1)
    least = 0 if counts.are_reads else _ROUNDING * totals[own.row]
    own.data[(levels[own.col] < level) & (own.data <= least)] = 0
    # UNCLASSIFIED counts the reads that match no microbe, which are mostly the host's.
    is_clade = counts.features.map(lineages.is_taxon).to_numpy(bool) | (levels > 0)
    is_clade |= members.sum(axis=0) > 0
    kept = is_clade & ((levels == level) | ((levels < level) & (own.sum(axis=0) > 0)))
    study.counts = Counts.of(own.tocsr()[:, kept], counts.samples, counts.features[kept])
    study.notes.append(f"The table stacks several ranks; took its rows for {RANKS[level]}.")
    if not is_clade.all():
        study.notes.append(f"Not read as taxa: {listed(list(counts.features[~is_clade]))}.")


def _members(clades: list[tuple[str, ...]], totals: np.ndarray) -> sparse.csr_array | None:
    """Each clade's parent, if most have one and the parents' totals include them."""
    place = {clade: at for at, clade in enumerate(clades)}
    pairs = [(at, place[clade[:-1]]) for at, clade in enumerate(clades) if clade[:-1] in place]
    top = min(map(len, clades))
    if not pairs or len(pairs) < sum(len(clade) > top for clade in clades) / 2:
        return None
    members = sparse.csr_array((np.ones(len(pairs)), np.array(pairs).T), (len(clades),) * 2)
    return None if np.any(totals @ members > 1.01 * totals + 0.01) else members


def _level(clade: tuple[str, ...]) -> int:
    letters = "kpcofgst"
    prefix = re.match(rf"([{letters}])__", clade[-1])
    return letters.index(prefix[1]) if prefix else len(clade) - 1
