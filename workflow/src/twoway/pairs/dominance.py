"""The paper's tables 1 and 2: samples by their most abundant OTU, and by cluster or pair."""

import numpy as np
import pandas as pd

from twoway.counts import Counts
from twoway.models.result import OTHER, Fit

LARGEST = 20
SMALLER, NOT_SUBSAMPLED = "(other OTUs)", "(not subsampled)"


def dominance_tables(
    fit: Fit, subsampled: Counts, names: pd.Series
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Tables 1 and 2, in each of which every sample with a call counts once.

    Table 1 has a column for each nearest cluster. In table 2, column c3-c1 holds the samples
    between c3 and c1 that are nearer c3, and c3-c3 those with no partner. Samples that are
    mostly `other` have a last column of that name in both.
    """
    assignments = fit.assignments[fit.called]
    clusters = list(fit.weights.columns)
    otu, rows = _most_abundant(subsampled, names)
    otu = otu.reindex(assignments.index, fill_value=NOT_SUBSAMPLED)
    rows += [rest for rest in (SMALLER, NOT_SUBSAMPLED) if (otu == rest).any()]

    def count(column: pd.Series, columns: list[str]) -> pd.DataFrame:
        columns = [*columns, OTHER] if OTHER in fit.shares else columns
        table = np.zeros((len(rows), len(columns)), int)
        np.add.at(
            table, (pd.Categorical(otu, rows).codes, pd.Categorical(column, columns).codes), 1
        )
        return pd.DataFrame(table, pd.Index(rows, name="otu"), columns)

    nearest = assignments["cluster"]
    pair = (nearest + "-" + assignments["partner"].fillna(nearest)).mask(nearest == OTHER, OTHER)
    return count(nearest, clusters), count(pair, [f"{j}-{i}" for j in clusters for i in clusters])


def _most_abundant(counts: Counts, names: pd.Series) -> tuple[pd.Series, list[str]]:
    """Each sample's most abundant OTU, and the largest OTUs. A tie goes to the larger OTU."""
    totals = counts.matrix.sum(axis=0)
    order = np.argsort(-totals, kind="stable")[: np.count_nonzero(totals)]
    largest = list(names.loc[counts.features[order[:LARGEST]]])
    rank = counts.matrix[:, order].sorted_indices().argmax(axis=1)
    otu = np.array([*largest, SMALLER], object)[np.minimum(rank, LARGEST)]
    return pd.Series(otu, counts.samples), largest
