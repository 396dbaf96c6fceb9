"""The statistics step on given shares, without a fit."""

import pandas as pd
from scipy.spatial.distance import cdist

from twoway.formats.distances import Distances
from twoway.metadata.design import find_design
from twoway.models.result import Fit
from twoway.run import Run
from twoway.settings import Settings
from twoway.steps import statistics

SETTINGS = {"input": {"table": "counts.tsv"}}


def analysed(shares, metadata, *, no_call=(), design=None, **question):
    run = Run.in_memory()
    types = shares.columns.drop("other", errors="ignore")
    reason = pd.Series("too few reads", list(no_call), dtype=str).reindex(shares.index)
    model = run.model("composition")
    fitted = shares.assign(other=shares.get("other", 0.0))
    fitted.loc[list(no_call)] = (fitted.columns == "other") * 1.0
    model.fit = Fit(
        "composition",
        pd.DataFrame(index=types),
        fitted,
        reason.to_frame("reason"),
        pd.DataFrame(),
        {},
    )
    model.types = pd.DataFrame({"name": "Taxon " + types}, types.rename("cluster"))
    run.distances.matrix = Distances(cdist(shares, shares), list(shares.index))
    run.metadata.table = metadata.astype(str)
    run.metadata.summary = find_design(run.metadata.table, **design or {})._asdict()
    chosen = SETTINGS | {"statistics": question, "design": design or {}}
    statistics.step(run, Settings.model_validate(chosen))
    return run
