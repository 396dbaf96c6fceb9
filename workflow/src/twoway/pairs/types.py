"""What each community type is made of, what to call it, and how many samples it holds."""

import numpy as np
import pandas as pd

from twoway.counts import Counts
from twoway.models.result import Fit

# A type is named after a taxon that holds most of its reads with no rival, else after its largest
# two. It is diverse if even these two hold little.
MOST, RIVAL, LITTLE = 0.5, 0.25, 0.6


def compositions(fit: Fit, counts: Counts) -> pd.DataFrame:
    """Each type's proportions, by feature.

    A centre in an ordination is no composition, so the mean of the samples nearest to it, weighted
    by their share of it, stands in. A centre that is nearest to none takes all that have a share.
    """
    if fit.model == "composition":
        return fit.centres.reindex(columns=counts.features, fill_value=0.0)
    weights = fit.weights.to_numpy()
    nearest = weights.argmax(axis=1)[:, None] == np.arange(weights.shape[1])
    weights = np.where(nearest.any(axis=0), weights * nearest, weights)
    sums = pd.DataFrame(
        weights.T @ counts.select(fit.weights.index).proportions(),
        fit.weights.columns,
        counts.features,
    )
    return sums.div(sums.sum(axis=1), axis=0).fillna(0.0)


def name_types(shares: pd.DataFrame) -> pd.Series:
    """A distinct name for each row of a table of proportions whose columns are taxon names."""
    main = {cluster: _main_taxa(row) for cluster, row in shares.iterrows()}
    names = pd.Series({cluster: _name(taxa) for cluster, taxa in main.items()}, name="name")
    for _, alike in shares.groupby(names):
        for cluster in alike.index if len(alike) > 1 else []:
            excess = alike.loc[cluster] - alike.drop(cluster).max()
            excess = excess.drop(main[cluster].index)
            if excess.max() >= 0.01:
                names[cluster] += f" with {excess.idxmax()}"
    names = names.str.replace("_", " ")
    return names.mask(names.duplicated(keep=False), names + " (" + names.index + ")")


def _main_taxa(shares: pd.Series) -> pd.Series:
    largest = shares[shares > 0].nlargest(2)
    return largest.head(1) if largest.max() >= MOST and largest.iloc[1:].sum() < RIVAL else largest


def _name(taxa: pd.Series) -> str:
    if taxa.empty:
        return "Empty"
    if len(taxa) == 1 or taxa.sum() >= LITTLE:
        return " + ".join(taxa.index)
    return "Diverse: " + ", ".join(taxa.index)


def describe_types(
    fit: Fit, counts: Counts | None, names: pd.Series | None, subjects: pd.Series | None = None
) -> pd.DataFrame:
    """Each type's name, the samples that it leads, how many of those are mixed, and their subjects.

    `names` says what to call each feature. Support and gain are left for the fit to fill in.
    """
    index = fit.centres.index.rename("cluster")
    calls = fit.assignments[fit.called]
    types = _count(calls["cluster"], index, subjects)
    mixed = calls.groupby("cluster")["partner"].count().reindex(index, fill_value=0)
    called = index.to_series().str.replace("c", "Type ")
    # Reference centres come with names of their own, unless they are a fit's c1, c2 and so on.
    if (given := fit.details.get("names")) and list(given.values()) != list(given):
        called = pd.Series(given)
    elif counts is not None and names is not None:
        called = name_types(compositions(fit, counts).rename(columns=names.to_dict()))
    types = types.assign(name=called, pure=types["samples"] - mixed, mixed=mixed)
    return types.reindex(
        columns=["name", "samples", "pure", "mixed", "subjects", "support", "gain"]
    )


def trace_splits(
    levels: list[tuple[pd.DataFrame, pd.Series]],
    chosen: int,
    names: pd.Series,
    subjects: pd.Series | None,
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The types at each k, and the samples that pass from each type at k - 1 to each at k.

    A level has its centres and each sample's cluster. A type's parent gave it most samples.
    """
    splits, flows, before = [], [], None
    for centres, clusters in levels:
        k = len(centres)
        types = _count(clusters, centres.index, subjects).assign(parent=None)
        types.insert(0, "name", name_types(centres.rename(columns=names.to_dict())))
        if before is not None:
            moves = pd.DataFrame({"k": k, "source": before, "cluster": clusters}).value_counts()
            flows.append(moves.sort_index().reset_index(name="samples"))
            largest = flows[-1].sort_values("samples", kind="stable").groupby("cluster").last()
            types["parent"] = largest["source"]
        splits.append(types.assign(chosen=k == chosen))
        before = clusters
    numbered = pd.concat(splits, keys=range(1, len(splits) + 1), names=["k", "cluster"])
    no_flows = pd.DataFrame(columns=["k", "source", "cluster", "samples"])
    return numbered.reset_index(), pd.concat(flows or [no_flows], ignore_index=True)


def _count(clusters: pd.Series, index: pd.Index, subjects: pd.Series | None) -> pd.DataFrame:
    """The samples that each type leads, and their subjects if those are known."""
    sizes = pd.DataFrame({"samples": clusters.value_counts().reindex(index, fill_value=0)})
    if subjects is None:
        return sizes.assign(subjects=np.nan)
    distinct = subjects.reindex(clusters.index).groupby(clusters).nunique()
    return sizes.assign(subjects=distinct.reindex(index, fill_value=0))
