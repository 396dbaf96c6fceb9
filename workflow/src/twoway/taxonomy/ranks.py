"""Completing a table's lineages, and summing the table by rank."""

import numpy as np
import pandas as pd
from scipy import sparse

from twoway.counts import Counts
from twoway.headings import RANKS
from twoway.names import distinct
from twoway.taxonomy import lineages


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


def collapse(counts: Counts, taxonomy: pd.DataFrame, rank: str) -> tuple[Counts, pd.DataFrame]:
    """Sum the features of each taxon. Those unknown at `rank` are summed by what is known."""
    cut = taxonomy.copy()
    cut.iloc[:, RANKS.index(rank) + 1 :] = ""
    known = cut.where(cut != "").ffill(axis=1)[rank].fillna("")
    names = cut[rank].mask(cut[rank] == "", (known + "_unclassified").str.lstrip("_"))
    # One name can stand in two lineages, as "Incertae Sedis" does.
    groups, taxa = pd.MultiIndex.from_frame(cut.assign(name=names)).factorize()
    members = sparse.csr_array((np.ones(len(groups), int), (np.arange(len(groups)), groups)))
    features = pd.Index(distinct(taxon[-1] for taxon in taxa), name="feature")
    summed = Counts(sparse.csr_array(counts.matrix @ members), counts.samples, features)
    summed.matrix.sort_indices()
    return summed, pd.DataFrame([taxon[:-1] for taxon in taxa], features, list(RANKS), dtype=str)
