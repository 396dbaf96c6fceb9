"""All that a fit finds for each sample, under its types' names."""

import pandas as pd

from twoway.models.result import OTHER, Fit


def sample_calls(
    fit: Fit, type_names: pd.Series, samples: pd.DataFrame, known: pd.DataFrame | None
) -> pd.DataFrame:
    """A row for each of a run's `samples`. `known` has the calls against known communities."""
    names = {**type_names.to_dict(), OTHER: OTHER}
    calls = fit.assignments.reindex(samples.index)
    parts = [
        samples.filter(["reads"]).astype("Int64").dropna(axis=1, how="all"),
        calls[["cluster"]].assign(cluster_name=calls["cluster"].map(names)),
        calls[["partner"]].assign(partner_name=calls["partner"].map(names)),
        calls.filter(["mixed", "main_taxa"]),
        fit.shares.loc[fit.called],
    ]
    if fit.intervals is not None:
        parts.append(fit.intervals.loc[fit.called])
    if known is not None:
        parts.append(known.filter(["cst", "nearest", "similarity"]))
    results = pd.concat(parts, axis=1)
    if "mixed" in results:
        results["mixed"] = results["mixed"].astype("boolean")
    # A sample that is too shallow for the distances may still have shares.
    reasons = calls.reindex(columns=["reason"])["reason"].astype("str").fillna(samples["reason"])
    results["reason"] = reasons.where(results["cluster"].isna())
    return results
