"""Where mixtures of compositions fall on the principal coordinates."""

from itertools import combinations

import numpy as np
import pandas as pd
from scipy import sparse
from threadpoolctl import threadpool_limits

from twoway.counts import Counts
from twoway.distances.expected import along_mixtures
from twoway.ordination.space import Space

STEPS = 21


def project_centres(space: Space, centres: pd.DataFrame) -> pd.DataFrame:
    shares = sparse.csr_array(centres.to_numpy(np.float64))
    return space.place(Counts(shares, centres.index, centres.columns))


def mixing_paths(space: Space, centres: pd.DataFrame) -> pd.DataFrame:
    """For each pair of centres, points along the straight mixture, which the PCoA bends."""
    names, shares = (
        [f"{a}-{b}" for a, b in combinations(centres.index, 2)],
        np.linspace(0, 1, STEPS),
    )
    index = pd.MultiIndex.from_product([names, shares], names=["pair", "u"])
    if not names:
        return pd.DataFrame(index=index, columns=space.loadings.columns)
    anchors = space.anchors.on_features(centres.columns.union(space.anchors.features, sort=False))
    values = centres.reindex(columns=anchors.features, fill_value=0.0).to_numpy(np.float64)
    with threadpool_limits(1, "blas"):  # the products are small, so more threads would only spin
        points = [space.locate(d) for d in along_mixtures(values, shares, anchors, space.depth)]
    return pd.DataFrame(np.vstack(points), index, space.loadings.columns)
