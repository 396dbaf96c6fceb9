"""What a run needs to set its fitted types beside known communities."""

from typing import Any

import pandas as pd

from twoway.counts import Counts
from twoway.models.nearest import are_state_types
from twoway.models.result import Fit


def type_profiles(fit: Fit, counts: Counts) -> Counts:
    """What each type is made of: its centre, or for the PCoA model the mean of its samples."""
    if fit.model == "composition":
        return Counts.from_frame(fit.centres).on_features(counts.features)
    leading = pd.get_dummies(fit.assignments["cluster"]).reindex(columns=fit.centres.index)
    sums = leading.fillna(0).to_numpy(float).T @ counts.select(leading.index).proportions()
    return Counts.of(sums, fit.centres.index, counts.features)


def describe_centres(centres: Counts, file: str) -> dict[str, Any]:
    valencia, size = are_state_types(centres.samples), len(centres.samples)
    which = f"VALENCIA's {size} centroids" if valencia else f"{size} given centres"
    return {
        "name": "VALENCIA" if valencia else file,
        "is_valencia": valencia,
        "centres": size,
        "methods": f"Each sample was assigned to the nearest of {which} ({file}) by the "
        "Yue-Clayton similarity of relative abundances, after taxon names were reconciled.",
        "citation": "France et al. 2020" if valencia else None,
    }
