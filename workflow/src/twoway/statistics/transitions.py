"""Moves between types, and the time spent in each, from steps of uneven length.

A longer gap leaves more time to move, so the odds of leaving a type are regressed on the log of the
gap, and stated for the median gap. No Markov chain is assumed: real series flicker and return.
"""

import numpy as np
import pandas as pd
from scipy.special import expit, stdtrit

from twoway.arrays import Floats
from twoway.statistics.clusters import Clusters
from twoway.statistics.cohort import FEWEST, FEWEST_SUBJECTS
from twoway.statistics.effects import CONFOUNDED, FEW_SUBJECTS, RARE_TYPE, Row, estimate_fields
from twoway.statistics.logistic import fit_logistic, robust
from twoway.statistics.regression import Regression, basis, residualise

MOVES = ["group", "from", "to", "gap", "probability", "low", "high", "steps", "subjects"]
TIMES = ["group", "cluster", "time", "low", "high", "subjects", "stay", "stay_low", "stay_high"]
DIFFERENCES = ["reference", "difference", "difference_low", "difference_high", "p", "note"]


def count_steps(steps: pd.DataFrame, types: list[str]) -> pd.DataFrame:
    """How often the largest type (row) was followed, at the next time, by each (column)."""
    counts = pd.crosstab(steps["from"], steps["to"]).reindex(index=types, columns=types)
    return counts.fillna(0).astype(int).rename_axis(index="from", columns=None)


def move_probabilities(steps: pd.DataFrame, types: list[str]) -> pd.DataFrame:
    """The probability of each type one median gap after each, in all steps and in each group."""
    offsets = _log_gaps(steps) * _gap_slope(steps)
    rows = []
    for group, among in _groups(steps):
        for at, start in enumerate(types):
            own = steps[among & (steps["from"] == start)]
            if own.empty:
                continue
            arrived = (own["to"].to_numpy()[:, None] == np.array(types)).astype(float)
            left = 1 - arrived[:, at]
            chance = left.mean()
            if 0 < chance < 1:
                fit = fit_logistic(np.ones((len(own), 1)), left, offset=offsets[own.index])
                chance = expit(fit.coefficients[0])
            chances = chance * arrived.sum(axis=0) / max(left.sum(), 1)
            chances[at] = 1 - chance
            subjects = Clusters(own["subject"].to_numpy())
            ends = _wilson(chances, arrived, subjects)
            found = zip(types, chances, *ends, arrived.sum(axis=0).astype(int), strict=True)
            rows += [(group, start, to, 0.0, *rest, len(subjects)) for to, *rest in found]
    return pd.DataFrame(rows, columns=MOVES).assign(gap=steps["gap"].median())


def time_in_types(
    steps: pd.DataFrame, types: list[str], moves: pd.DataFrame, reference: str | None
) -> pd.DataFrame:
    """The share of a subject's follow-up that each type leads, and the mean length of a stay.

    Each end of a step stands for half of its gap. Groups also get their difference from the
    reference group.
    """
    ends = (steps[["from", "to"]].to_numpy()[:, :, None] == np.array(types)).sum(axis=1)
    spent = pd.DataFrame(ends * steps[["gap"]].to_numpy(), columns=types)
    shares = {}
    for group, among in _groups(steps):
        totals = spent[among].groupby(steps["subject"]).sum()
        shares[group] = totals.div(totals.sum(axis=1), axis=0)
    tables = []
    for group, own in shares.items():
        means = own.mean().to_numpy()
        low, high = _wilson(means, own.to_numpy(), Clusters(np.arange(len(own))))
        table = pd.DataFrame({"group": group, "cluster": types, "time": means})
        table = table.assign(low=low, high=high, subjects=len(own))
        if group not in ("", reference) and reference in shares:
            table = table.join(_differences(own, shares[reference]).assign(reference=reference))
        tables.append(table)
    staying = moves[moves["from"] == moves["to"]].rename(columns={"from": "cluster"})
    chances = staying[["probability", "low", "high"]].set_axis(TIMES[-3:], axis=1)
    stays = -steps["gap"].median() / np.log(chances.where((chances > 0) & (chances < 1)))
    table = pd.concat(tables).merge(staying[["group", "cluster"]].join(stays), how="left")
    return table.reindex(columns=TIMES + DIFFERENCES)


def compare_leaving(steps: pd.DataFrame, reference: str) -> list[Row]:
    """Each group's odds of leaving a type against the reference's, for the same type and gap."""
    rows = []
    for group, among in _groups(steps)[1:]:
        if group == reference:
            continue
        own = steps[among | (steps["group"] == reference)]
        inside = np.array(own["group"] == group, float)
        subjects = Clusters(own["subject"].to_numpy())
        others = basis(np.column_stack([pd.get_dummies(own["from"]), _log_gaps(own)]))
        design, left = np.column_stack([inside, others]), _left(own)
        fit = fit_logistic(design, left)
        movers = (subjects.sums(np.column_stack([inside, 1 - inside]) * left[:, None]) > 0).sum(0)
        note = FEW_SUBJECTS if movers.min() < FEWEST else ""
        if not note and (fit.diverges[0] or np.abs(residualise(inside, others)).max() < 1e-8):
            note = CONFOUNDED
        found = None if note else robust(design, left, 1.0, fit, subjects, np.arange(1))
        row = estimate_fields(found, 0, 0, note)
        row |= {end: np.exp(row[end]) for end in ("effect", "low", "high") if end in row}
        sizes = {"subjects": len(subjects), "steps": len(own)}
        rows.append({"group": group, "reference": reference} | sizes | row)
    return rows


def _groups(steps: pd.DataFrame) -> list[tuple[str, pd.Series]]:
    """All steps, under an empty name, and then each group's."""
    groups = sorted(steps["group"].dropna().unique())
    return [("", steps["gap"] > 0), *((group, steps["group"] == group) for group in groups)]


def _left(steps: pd.DataFrame) -> Floats:
    return np.array(steps["from"] != steps["to"], float)


def _log_gaps(steps: pd.DataFrame) -> Floats:
    return np.log(steps["gap"] / steps["gap"].median()).to_numpy()


def _gap_slope(steps: pd.DataFrame) -> float:
    """How the log odds of leaving rise with the log gap: from not at all to as at a steady rate."""
    starts = pd.get_dummies(steps[["from", "group"]].astype(str))
    design = np.column_stack([_log_gaps(steps), basis(starts.to_numpy(float))])
    fit = fit_logistic(design, _left(steps))
    return 0.0 if fit.diverges[0] else float(np.clip(fit.coefficients[0], 0, 1.5))


def _wilson(estimates: Floats, values: Floats, subjects: Clusters) -> Floats:
    """Wilson's 95% interval on the effective number of rows (Korn and Graubard 1998)."""
    rows, count, means = len(values), len(subjects), values.mean(axis=0)
    if count < FEWEST_SUBJECTS:
        return np.full((2, len(estimates)), np.nan)
    leverage = subjects.sizes / rows
    variance = (1 / (1 - leverage)) @ np.square(subjects.sums(values - means) / rows)
    # With no variation to go by, each subject counts once.
    size = np.where(variance > 1e-12, means * (1 - means) / np.maximum(variance, 1e-12), count)
    if subjects.repeated:
        size = np.minimum(size, rows)
    reach = stdtrit(max(1 / np.square(leverage).sum() - 1, 1), 0.975) ** 2 / size
    centre = estimates + reach / 2
    half = np.sqrt(reach * (estimates * (1 - estimates) + reach / 4))
    return np.clip(np.array([centre - half, centre + half]) / (1 + reach), 0, 1)


def _differences(own: pd.DataFrame, reference: pd.DataFrame) -> pd.DataFrame:
    both = pd.concat([own, reference])
    design = np.column_stack([np.arange(len(both)) < len(own), np.ones(len(both))])
    regression = Regression(design, Clusters(both.index.to_numpy()))
    found = regression.estimates(both.to_numpy(), np.arange(1))
    few = FEW_SUBJECTS if min(len(own), len(reference)) < FEWEST else ""
    rows = [
        estimate_fields(found, 0, at, few or (RARE_TYPE if carriers < FEWEST else ""))
        for at, carriers in enumerate((both > 0).sum())
    ]
    names = {"effect": "difference", "low": "difference_low", "high": "difference_high"}
    return pd.DataFrame(rows).rename(columns=names)
