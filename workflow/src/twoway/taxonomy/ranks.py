"""Completing a table's lineages, and summing the table by rank."""

import numpy as np
import pandas as pd
from scipy import sparse

from twoway.counts import Counts
from twoway.headings import RANKS
from twoway.names import distinct
from twoway.taxonomy import lineages
from twoway.taxonomy.naming import is_feature_id


def complete(taxonomy: pd.DataFrame | None, features: pd.Index) -> pd.DataFrame:
    """The lineage of each of `features`, with what their names add to `taxonomy`."""
    named = pd.DataFrame(lineages.from_names(list(features)), features, list(RANKS), dtype=str)
    if taxonomy is None:
        return named
    given = taxonomy.reindex(index=features, columns=list(RANKS)).astype("str").fillna("")
    lowest = ["genus", "species"]
    same = (given[lowest] == named[lowest]) & (given[lowest] != "")
    agrees = (given == "").all(axis=1) | same.any(axis=1)
    return given.mask((given == "").mul(agrees, axis=0), named)


def unclassified_share(counts: Counts, taxonomy: pd.DataFrame, ranks: tuple[str, ...]) -> float:
    """The share of the table that has a name at none of these ranks."""
    totals = counts.matrix.sum(axis=0)
    unnamed = (taxonomy[list(ranks)] == "").all(axis=1).to_numpy()
    return float(totals[unnamed].sum() / (totals.sum() or 1))


def collapse(counts: Counts, taxonomy: pd.DataFrame, rank: str) -> tuple[Counts, pd.DataFrame]:
    """Sum the features of each taxon. Those unknown at `rank` are summed by what is known.

    A feature with no lineage keeps its name, such as BVAB1 or S. novum, unless that is an ID.
    """
    cut = taxonomy.copy()
    cut.iloc[:, RANKS.index(rank) + 1 :] = ""
    known = cut.where(cut != "").ffill(axis=1)[rank].fillna("")
    names = cut[rank].mask(cut[rank] == "", (known + "_unclassified").str.lstrip("_"))
    unplaced = counts.features[
        (names == "unclassified") & (taxonomy.iloc[:, :-1] == "").all(axis=1)
    ]
    own = [name for name in unplaced if not (is_feature_id(name) or name.isdecimal())]
    names.loc[own] = own
    # One name can stand in two lineages, as "Incertae Sedis" does. Its case does not matter.
    cut["name"] = names
    groups, _ = pd.MultiIndex.from_frame(cut.apply(lambda cells: cells.str.lower())).factorize()
    taxa = cut.iloc[np.unique(groups, return_index=True)[1]].to_numpy()
    members = sparse.csr_array((np.ones(len(groups), int), (np.arange(len(groups)), groups)))
    features = pd.Index(distinct(taxon[-1] for taxon in taxa), name="feature")
    summed = Counts(sparse.csr_array(counts.matrix @ members), counts.samples, features)
    summed.matrix.sort_indices()
    return summed, pd.DataFrame([taxon[:-1] for taxon in taxa], features, list(RANKS), dtype=str)
