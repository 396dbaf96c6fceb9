"""What the steps and commands that fit a model have in common."""

import pandas as pd

from twoway.counts import Counts
from twoway.metadata.variables import stated_values
from twoway.models.fitting import Evidence
from twoway.models.result import Fit
from twoway.pairs.types import describe_types, trace_splits
from twoway.run import Run
from twoway.run.models import Model
from twoway.settings import Settings


def subjects_of(run: Run) -> pd.Series | None:
    column = run.metadata.summary["subject"]
    return stated_values(run.metadata.table[column]) if column else None


def lead_fit(run: Run, settings: Settings, name: str) -> Fit | None:
    """The fit whose numbering the named model follows."""
    lead = settings.models[0]
    return None if name == lead else run.model(lead).fit


def save_fit(
    model: Model,
    fit: Fit,
    evidence: Evidence,
    counts: Counts | None,
    names: pd.Series | None,
    subjects: pd.Series | None = None,
) -> None:
    """Save a fit, its named types and the evidence for them. `names` is by feature."""
    model.fit, model.choice = fit, evidence.choice
    types = describe_types(fit, counts, names, subjects)
    model.types = types if evidence.types is None else types.assign(**evidence.types)
    if evidence.levels and names is not None:
        model.splits, model.flows = trace_splits(evidence.levels, len(types), names, subjects)
