"""How many reads a subsample has, and which samples are left out."""

from dataclasses import dataclass
from math import ceil
from numbers import Integral
from typing import Literal

import numpy as np
import pandas as pd

from twoway.counts import Counts
from twoway.errors import TwowayError
from twoway.feasibility import check_distance_limit, check_feasible

Depth = int | Literal["auto", "none"] | None
Iterations = int | Literal["all"]

DEEPEST_CHOICE = 5000
SHARE_KEPT = 0.9
FAILED_BELOW = 0.05  # of the median sample, or of the deepest choice


@dataclass(frozen=True)
class Selection:
    depth: int | None  # None: whole samples, as proportions
    iterations: Iterations | None  # None with no depth
    kept: Counts
    dropped: pd.Series  # the reason, by sample
    note: str  # how the depth came about
    failed_below: int | None  # reads, where only failed libraries are left out

    @property
    def shallow(self) -> int:
        """The number of samples that are kept with fewer reads than the depth."""
        return int((self.kept.totals < (self.depth or 0)).sum())

    def __str__(self) -> str:
        kept = len(self.kept.samples)
        return f"{self.note} The distances keep {kept} of {kept + len(self.dropped)} samples."


def fewest_reads(typical: float) -> int:
    """The reads under which a library has failed, where others have about `typical`."""
    return max(ceil(FAILED_BELOW * min(typical, DEEPEST_CHOICE)), 1)


def choose_depth(totals: pd.Series) -> int:
    """The largest depth up to 5000 that 90% of the samples reach.

    Where more than a tenth of the libraries failed, that would be a handful of reads and the
    distances mere noise. The 90% is then of the libraries that worked.
    """
    worked = totals[totals >= fewest_reads(totals[totals > 0].median())]
    wanted = ceil(SHARE_KEPT * len(totals))
    if wanted > len(worked):
        wanted = ceil(SHARE_KEPT * len(worked))
    return int(min(worked.nlargest(wanted).iloc[-1], DEEPEST_CHOICE))


def select_samples(counts: Counts, depth: Depth, iterations: Iterations = "all") -> Selection:
    """Settle the depth, and split the samples by it.

    A depth that is given, or that is really drawn, leaves out every shallower sample. Otherwise
    only failed libraries are left out.
    """
    if iterations != "all" and (not isinstance(iterations, Integral) or iterations < 1):
        raise TwowayError(f"iterations must be all or a whole number from 1, not {iterations!r}")
    totals = counts.totals
    if not totals.any():
        raise TwowayError("no sample has any reads")
    reads: int | None = None
    failed_below = None
    if depth in (None, "none", "auto") and not counts.are_reads:
        note = "The table holds proportions, so it is analysed as proportions, with no subsampling."
    elif depth in (None, "none"):
        note = "Whole samples are compared, with no subsampling."
    elif depth == "auto" and iterations == "all":
        reads = choose_depth(totals)
        reads -= reads % 10 ** max(len(str(reads)) - 2, 0)  # two significant digits
        failed_below = fewest_reads(totals[totals > 0].median())
        note = f"No depth was given, so samples are compared at {reads} reads."
    elif depth == "auto":
        reads = choose_depth(totals)
        note = f"No depth was given, so a depth of {reads} reads was chosen for the draws."
    elif not isinstance(depth, Integral) or int(depth) < 1:
        raise TwowayError(f"depth must be a whole number from 1, auto or none, not {depth!r}")
    elif not counts.are_reads:
        raise TwowayError(
            f"depth {depth} needs read counts, but the table holds proportions or percentages: "
            "leave the depth out, or give the counts"
        )
    else:
        reads = int(depth)
        check_feasible(totals, k="auto", depth=reads)
        note = f"Samples are subsampled to {reads} reads."

    least = failed_below or reads or 0
    problem = (
        f"a failed library: under {least}" if failed_below else f"fewer than the depth of {least}"
    )
    keep = ((totals >= least) & (totals > 0)).to_numpy()
    check_distance_limit(int(keep.sum()))
    reasons = [f"{total} reads, {problem}" if total else "no reads" for total in totals[~keep]]
    dropped = pd.Series(reasons, counts.samples[~keep], dtype=str, name="reason")
    return Selection(
        reads, iterations if reads else None, counts.take(keep), dropped, note, failed_below
    )


def subsample_table(selection: Selection, seed: int) -> Counts:
    """One draw of each kept sample, the same as scikit-bio's. Shallow samples stay whole."""
    from biom import subsample

    kept, depth = selection.kept, selection.depth
    if depth is None:
        return kept
    rng, totals = np.random.default_rng(seed), kept.totals.to_numpy()
    table = kept.matrix.astype(np.float64)
    # Among a hundred million reads, drawing with replacement is the same, and needs no list.
    huge = totals > 10**8
    for rows, replace in (((totals >= depth) & ~huge, False), (huge, True)):
        drawn = table[rows]
        drawn.indptr = drawn.indptr.astype(np.int32)  # the only kind that biom takes
        subsample(drawn, depth, replace, rng)
        table.data[np.repeat(rows, np.diff(table.indptr))] = drawn.data
    return Counts.of(table, kept.samples, kept.features)
