"""VALENCIA's call (France et al. 2020): the centre with the highest Yue-Clayton similarity."""

import numpy as np
import pandas as pd

from twoway.counts import Counts
from twoway.distances.native import mean_dissimilarities

#: VALENCIA's sub-types, with their community state types.
STATE_TYPES = {
    **dict.fromkeys(["I-A", "I-B"], "I"),
    **dict.fromkeys(["III-A", "III-B"], "III"),
    **dict.fromkeys([f"IV-C{number}" for number in range(5)], "IV-C"),
    **{name: name for name in ("II", "IV-A", "IV-B", "V")},
}


def are_state_types(names: pd.Index) -> bool:
    return set(names) == set(STATE_TYPES)


def nearest_centres(centres: Counts, counts: Counts) -> pd.DataFrame:
    """Each sample's `nearest` centre, their `similarity` and, for VALENCIA's centres, the `cst`.

    Features that the centres lack lower the similarity. With none in common, there is no call.
    """
    features = centres.features.union(counts.features, sort=False)
    filled = counts.take((counts.totals > 0).to_numpy())
    similarities = 1 - mean_dissimilarities(
        filled.on_features(features), centres.on_features(features), depth=None
    )
    best = similarities.max(axis=1)
    nearest = pd.Series(centres.samples[np.argmax(similarities, axis=1)], filled.samples)
    calls = pd.DataFrame({"nearest": nearest.where(best > 0), "similarity": best})
    if are_state_types(centres.samples):
        calls["cst"] = calls["nearest"].map(STATE_TYPES)
    return calls.reindex(counts.samples)
