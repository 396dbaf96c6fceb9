"""Join the metadata, the leading model's results and any known types into a row for each sample."""

import pandas as pd

from twoway.metadata.sample_data import sample_data
from twoway.models.result import OTHER
from twoway.run import Run
from twoway.settings import Settings


def step(run: Run, settings: Settings) -> None:
    model = run.model(settings.models[0])
    fit, names = model.fit, {**model.types["name"].to_dict(), OTHER: OTHER}
    calls = fit.assignments.reindex(run.samples.index)
    parts = [
        run.samples.filter(["reads"]).astype("Int64").dropna(axis=1, how="all"),
        calls[["cluster"]].assign(cluster_name=calls["cluster"].map(names)),
        calls[["partner"]].assign(partner_name=calls["partner"].map(names)),
        calls.filter(["mixed", "main_taxa"]),
        fit.shares.loc[fit.called],
    ]
    if fit.intervals is not None:
        parts.append(fit.intervals.loc[fit.called])
    if settings.known.centres and (known := run.known.calls) is not None:
        parts.append(known.filter(["cst", "nearest", "similarity"]))
    results = pd.concat(parts, axis=1)
    if "mixed" in results:
        results["mixed"] = results["mixed"].astype("boolean")
    # A sample that is too shallow for the distances may still have shares.
    reasons = (
        calls.reindex(columns=["reason"])["reason"].astype("str").fillna(run.samples["reason"])
    )
    results["reason"] = reasons.where(results["cluster"].isna())
    run.sample_data = sample_data(run.metadata.table, results)
