"""The scorecard of a finished run."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from twoway.paper.scorecard import findings, simulated
from twoway.paper.scorecard.claim import Claim
from twoway.run import Run
from twoway.run.descriptions import Simulations

PAPER = "Jackson, Agarwal & Pe'er 2017"


def score(run: Run, *, same_study: bool) -> tuple[pd.DataFrame, dict[str, Any]]:
    """The claims with their verdicts, and a summary: for the paper's own study or for another."""
    claims = [*_study_claims(run, same_study), *_simulated_claims(run.figures.simulations)]
    card = pd.DataFrame(claims).set_index("claim")[["paper", "ours", "rule", "verdict"]]
    title = f"Reproduction of {PAPER}" if same_study else f"Replication of {PAPER} on other data"
    tally = ", ".join(f"{n} {verdict}" for verdict, n in card["verdict"].value_counts().items())
    return card, {"title": title, "notes": [f"{title}: {tally}."]}


def _study_claims(run: Run, same_study: bool) -> Iterator[Claim]:
    model, distances = run.model("pcoa"), run.distances.summary
    fit, table1, table2 = model.fit, model.table1, model.table2
    assert table1 is not None and table2 is not None and distances is not None
    runs = run.fetch.runs if same_study else None
    obtained = None if runs is None else int(runs["status"].isin(["fetched", "local"]).sum())
    # A run that cleaning empties is as much too shallow as one that it leaves a few reads.
    dropped = distances["dropped"] if obtained is None else obtained - len(fit.weights)
    yield findings.runs(obtained)
    yield findings.dropped(dropped, distances["depth"], same_study)
    yield findings.objective(fit, same_study)
    yield findings.objective_falls(fit)
    yield findings.dominated_clusters(table1)
    yield findings.diverse_splits(table1, table2)
    yield findings.six_groups(table1, table2)
    yield findings.empty_pairs(fit)
    yield findings.centres_outside(fit, run.ordination.coordinates)


def _simulated_claims(tables: Simulations) -> Iterator[Claim]:
    assert tables.errors is not None
    yield simulated.pulled_to_middle(tables.figure2)
    yield simulated.errors_fall(tables.errors)
    yield simulated.steady_with_size(tables.figure4)
    yield simulated.needs_separation(tables.figure5)
    yield simulated.centre_error_grows(tables.figure5)
    yield simulated.variance_hurts(tables.figure6)
