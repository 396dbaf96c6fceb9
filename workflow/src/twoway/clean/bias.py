"""Noticing when cleaning drops one abundant taxon more than the rest of a sample.

Such a loss changes what the sample appears to be, however few reads it costs the study.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import edlib
import numpy as np
from numpy.typing import NDArray

from twoway.reads.gene import strands, words

#: Reads of each run whose fate is followed, and the bases at their start that are kept for it.
FOLLOWED, START = 600, 230
#: The bases that tell a read's taxon: after any spacer and primer, and before quality falls.
_TELLING = slice(45, 170)
_WORD = 24
_SAME_TAXON = 0.03
_LEAST_SHARE, _LEAST_READS = 0.05, 20
#: Thousands of words are tested in each of thousands of samples.
_STANDARD_ERRORS = 5
#: A sample of one taxon has no others to compare with. It must keep this share of its reads in the
#: steps that go by length.
_LEAST_KEPT, _BY_LENGTH = 0.1, ("merged", "length")


class Loss(NamedTuple):
    step: str  # that dropped most of the taxon
    sequence: str  # the start of one of its reads
    share: float  # of the sample's 16S reads
    kept: float  # of its reads
    others_kept: float


def followed(count: int) -> range:
    """Which of so many reads to follow."""
    return range(0, count, -(-count // FOLLOWED) or 1)


def selective_loss(starts: Sequence[str], lost_in: Sequence[str], fold: float) -> Loss | None:
    """An abundant taxon that keeps under 1 / `fold` of the share of reads that the others keep.

    `starts` are raw reads, and `lost_in` the step that dropped each, or "" if none did.
    """
    if not fold or sum(map(bool, lost_in)) < _LEAST_READS / 2:
        return None
    of_gene = np.flatnonzero(strands([start[:START] for start in starts])).tolist()
    starts, steps = [starts[n][_TELLING].upper() for n in of_gene], np.array(lost_in)[of_gene]
    kept = steps == ""
    if len(kept) < _LEAST_READS:
        return None

    # Words find the suspects whatever spacers come first. A word may also mark the reads that
    # share an error, so the verdict is on all reads near a suspect.
    codes = words(starts, _WORD)
    marked = np.sort((codes << 1 | kept[:, None])[codes >= 0])
    firsts = np.flatnonzero(np.diff(marked >> 1, prepend=-1))
    reads, survivors = np.diff(firsts, append=len(marked)), np.add.reduceat(marked & 1, firsts)
    all_lost = kept.mean() < _LEAST_KEPT and np.isin(steps, _BY_LENGTH).mean() > 0.5
    suspect = _is_abundant(reads, kept) & (all_lost | _is_lost(reads, survivors, kept, fold))
    seen = np.zeros(len(kept), bool)
    for word in marked[firsts[suspect][np.argsort((survivors - reads)[suspect])]] >> 1:
        holders = np.flatnonzero((codes == word).any(axis=1) & ~kept)
        if seen[holders].mean() > 0.5:
            continue
        example = Counter(starts[n] for n in holders).most_common(1)[0][0]
        taxon = _near(example, starts)
        seen[holders] = True
        size, left = taxon.sum(), (taxon & kept).sum()
        if _is_abundant(size, kept) and (all_lost or _is_lost(size, left, kept, fold)):
            step = Counter(steps[taxon & ~kept].tolist()).most_common(1)[0][0]
            others = (kept.sum() - left) / max(len(kept) - size, 1)
            return Loss(step, example, float(taxon.mean()), float(left / size), float(others))
    return None


def _is_abundant(reads: NDArray[np.int64], kept: NDArray[np.bool_]) -> NDArray[np.bool_]:
    return reads >= max(_LEAST_READS, _LEAST_SHARE * len(kept))


def _is_lost(
    reads: NDArray[np.int64], survivors: NDArray[np.int64], kept: NDArray[np.bool_], fold: float
) -> NDArray[np.bool_]:
    """A test of two proportions: a taxon's reads against the others."""
    others = np.maximum(len(kept) - reads, 1)
    own, rest = survivors / reads, (kept.sum() - survivors) / others
    error = np.sqrt(kept.var() * (1 / reads + 1 / others))
    return (fold * own < rest) & (rest - own > _STANDARD_ERRORS * error) & (reads < len(kept))


def _near(example: str, starts: Sequence[str]) -> NDArray[np.bool_]:
    core = example[10:-10]  # spacers shift the reads
    most = round(_SAME_TAXON * len(core))
    return np.array([edlib.align(core, s, "HW", k=most)["editDistance"] >= 0 for s in starts])
