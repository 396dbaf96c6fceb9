"""Yue-Clayton distances for Python users."""

import logging
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from skbio import DistanceMatrix

from twoway.counts import Counts
from twoway.distances.depth import Depth, Iterations, select_samples
from twoway.distances.native import mean_dissimilarities
from twoway.errors import TwowayError
from twoway.settings import DEFAULTS

log = logging.getLogger(__name__)


def yue_clayton(
    counts: Any,
    depth: Depth = DEFAULTS.distances.depth,
    iterations: Iterations = DEFAULTS.distances.iterations,
    *,
    seed: int = DEFAULTS.seed,
    threads: int = 1,
) -> DistanceMatrix:
    """Yue-Clayton dissimilarities (mothur's thetayc), averaged over subsamples.

    For proportions p and q this is ``1 - Σpq / (Σp² + Σq² - Σpq)``: Yue & Clayton (2005),
    doi:10.1080/STA-200066418.

    Parameters
    ----------
    counts : DataFrame, array or sparse array of reads or proportions, with samples in rows.
    depth : reads in a subsample. Samples below a given depth are left out, with a logged warning.
        "auto" chooses one, and leaves out only failed libraries. None compares whole samples.
    iterations : "all" for the mean over all subsamples, in closed form; or a number to draw, for
        which every sample needs the depth.
    seed : fixes the draws, whatever the threads and the order of the table's rows and columns.
    threads : threads to use.

    Examples
    --------
    >>> table = pd.DataFrame([[10, 0], [5, 5]], index=["pure", "half"])
    >>> float(yue_clayton(table, depth=None)["pure", "half"])
    0.5
    """
    selection = select_samples(_labelled(counts), depth, iterations)
    log.log(logging.WARNING if len(selection.dropped) else logging.INFO, selection)
    square = mean_dissimilarities(
        selection.kept, depth=selection.depth, iterations=iterations, seed=seed, threads=threads
    )
    return DistanceMatrix(square, list(selection.kept.samples), validate=False)


def _labelled(table: Any) -> Counts:
    if sparse.issparse(table):
        table = Counts.of(table, range(table.shape[0]), range(table.shape[1]))
    counts = table if isinstance(table, Counts) else Counts.from_frame(pd.DataFrame(table))
    if not np.all(np.isfinite(counts.matrix.data) & (counts.matrix.data >= 0)):
        raise TwowayError("counts must be numbers from 0, with none missing")
    if counts.samples.has_duplicates:
        raise TwowayError(f"sample {counts.samples[counts.samples.duplicated()][0]} appears twice")
    return counts
