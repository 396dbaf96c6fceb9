"""Set the leading model's shares against the metadata."""

import logging
import re
from typing import Any

import numpy as np
import pandas as pd

from twoway.errors import TwowayError
from twoway.metadata.design import Design, check_question, find_sites, possible_subject
from twoway.metadata.privacy import shareable
from twoway.metadata.variables import Variable, describe, stated_values
from twoway.models.result import OTHER
from twoway.run import Run
from twoway.settings import Settings
from twoway.statistics import timecourse
from twoway.statistics.axes import principal_axes
from twoway.statistics.coding import code
from twoway.statistics.cohort import Cohort
from twoway.statistics.course import Course
from twoway.statistics.findings import Findings
from twoway.statistics.groups import mean_shares
from twoway.statistics.methods import WORKS, methods
from twoway.statistics.ranking import ALPHA
from twoway.statistics.sentences import counted, overall_sentence
from twoway.statistics.transitions import count_steps

log = logging.getLogger(__name__)

#: Findings that get a figure.
MOST_FIGURES = 6


def step(run: Run, settings: Settings) -> None:
    outcome, adjust = settings.statistics.outcome, list(dict.fromkeys(settings.statistics.adjust))
    metadata, model = run.metadata.table, run.model(settings.models[0])
    check_question(metadata, outcome, adjust)
    design = Design(*(run.metadata.summary[role] for role in Design._fields))
    if outcome and outcome == design.subject:
        raise TwowayError(f"statistics.outcome: {outcome!r} is the subject; name another column")
    # Every model allows for the subject already.
    adjust = [name for name in adjust if name != design.subject]
    named = [outcome, *adjust, *settings.report.columns]
    shared = shareable(metadata, **design._asdict(), named=named)
    shares = model.fit.shares[model.fit.called]
    shares = shares.loc[:, (shares != 0).any()]
    names = {cluster: f"{cluster} ({name})" for cluster, name in model.types["name"].items()}
    labels = {c: names.get(c, f"“{OTHER}” (reads of no type)") for c in shares.columns}

    # Until the user answers, a likely subject is taken as one: that costs power, and no truth.
    doubtful = possible_subject(metadata, design) if settings.design.subject == "auto" else None
    doubtful = None if doubtful in (outcome, *adjust) else doubtful
    unit = design.subject or doubtful
    subjects = _subject_numbers(metadata[unit] if unit else pd.Series(), shares.index)
    variables = describe(shared.table.reindex(shares.index), (unit, design.batch), adjust)
    for name in filter(None, [outcome, *adjust]):
        if variables[name].limit:
            raise TwowayError(
                f"the column {name!r} cannot be compared in the samples that have a call "
                f"({variables[name].limit}); name another for statistics.outcome or adjust"
            )
    usable = {n: v for n, v in variables.items() if not v.limit and n != unit}
    time = describe(shared.table[[design.time]])[design.time] if design.time else None
    times = timecourse.times_of(time) if time else None
    cohort = Cohort(
        shares.to_numpy(),
        list(shares.columns) if len(shares.columns) > 1 else [],
        subjects.to_numpy(),
        None if times is None else times.reindex(shares.index).to_numpy(float),
        principal_axes(run.distances.matrix, shares.index) if usable else None,
    )
    columns = {
        n: code(v, subjects, may_log=n not in (outcome, design.time)) for n, v in usable.items()
    }
    sites = [name for name in find_sites(columns) if not columns[name].is_numeric]
    places = [name for name in (design.batch, *sites) if name in columns]
    findings = Findings(cohort, columns, labels, outcome, adjust, design.time, places)

    out, course = run.statistics, None
    out.paths = out.transitions = out.moves = out.time_in_type = None
    if design.subject and design.time and times is not None and cohort.types:
        people = stated_values(shared.table[design.subject])
        paths = timecourse.paths(
            shares.reindex(model.fit.shares.index), people, times, usable.values()
        )
        reference = columns[outcome].reference or None if outcome else None
        groups = variables[outcome].values if outcome and reference else None
        steps = timecourse.steps(paths, subjects, groups)
        if len(steps):
            course = Course(steps, labels, design.time, outcome, reference)
            out.paths, out.transitions = paths, count_steps(steps, list(shares.columns))
            out.moves, out.time_in_type = course.moves, course.time_in_type
    out.effects, out.permanova = findings.effects, findings.overall
    out.strata = findings.strata if len(findings.strata) else None
    means = {name: mean_shares(variable, shares, subjects) for name, variable in usable.items()}
    out.shares = pd.concat(means, names=["variable"]).reset_index() if means else None
    paragraph = methods(findings, course, unit)
    summary: dict[str, Any] = {
        "design": _taken(design, cohort, has_metadata=len(metadata.columns) > 0),
        "question": doubtful and _question(doubtful, cohort),
        "outcome": outcome,
        "adjust": adjust,
        "headline": findings.headline,
        "batch": _batch(findings, design.batch),
        "findings": findings.ranked,
        "drawn": _drawn(findings) if cohort.types else {},
        "untested": _untested(variables, findings, unit),
        "over_time": course and course.headline(),
        "comparisons": course.comparisons() if course else [],
        "time_label": "Days since the first sample" if shared.time_unit else design.time,
        "methods": paragraph,
        "citations": [work for work in WORKS if work in paragraph],
    }
    out.summary = summary
    for line in filter(None, [*summary["design"], summary["question"], summary["headline"]]):
        log.info("%s", line)


def _subject_numbers(column: pd.Series, samples: pd.Index) -> pd.Series:
    """A number for each sample's subject. A sample of no known subject is one of its own."""
    codes = pd.factorize(stated_values(column).reindex(samples))[0]
    return pd.Series(np.where(codes < 0, -1 - np.arange(len(codes)), codes), samples)


def _taken(design: Design, cohort: Cohort, *, has_metadata: bool) -> list[str]:
    """What was taken as the subject, the time and the batch."""
    known = cohort.subjects >= 0
    count = counted(len(np.unique(cohort.subjects[known])), "subject")
    if not known.all():
        count += f"; each of the {counted((~known).sum(), 'sample')} without one counts as another"
    lines = ["No column was taken as the subject, so samples count as independent."]
    if design.subject:
        lines = [f"The subject is the column {design.subject} ({count})."]
    elif cohort.repeated:
        lines = []
    if not has_metadata:
        return []
    if design.time and cohort.times is None:
        lines.append(
            f"The order of the times in {design.time} is not certain, so nothing is followed over "
            "time; give numbers, dates such as 2024-05-31, or labels such as V1 and V2."
        )
    elif design.time:
        lines.append(f"Time is the column {design.time}.")
    elif cohort.repeated:
        lines.append("No column was taken as time; name one with --time to follow subjects.")
    batch = f"The batch is the column {design.batch}."
    return [*lines, batch if design.batch else "No column was taken as the batch."]


def _question(name: str, cohort: Cohort) -> str:
    return (
        f"Is the column {name} the subject? Its {len(np.unique(cohort.subjects)):,} values repeat "
        "as subjects' do, so for now samples that share one are not counted as independent. "
        f"Answer with --subject {name!r} or --subject none."
    )


def _batch(findings: Findings, batch: str | None) -> str | None:
    test = findings.tests.get(batch or "")
    if not batch or not test:
        return None
    sentence = overall_sentence(test, findings.covariates(batch), ALPHA)
    advice = " Unless the batches hold different kinds of sample, this is a batch effect."
    return sentence + advice * findings.is_found(batch)


def _drawn(findings: Findings) -> dict[str, str]:
    """The names of figures, by column: for the findings or, if there are none, the strongest."""
    ranked = sorted(findings.ranked, key=lambda finding: finding["derived"])
    names = [finding["variable"] for finding in ranked] or list(findings.tests)[:3]
    return {
        name: f"{number:02}_{re.sub('[^A-Za-z0-9]+', '_', name)[:40]}"
        for number, name in enumerate(names[:MOST_FIGURES], 1)
    }


def _untested(
    variables: dict[str, Variable], findings: Findings, unit: str | None
) -> dict[str, Any]:
    """By reason: the columns that have no test."""
    tested = {unit, *findings.tests, *findings.effects.dropna(subset="p")["variable"]}
    reasons: dict[str, list[str]] = {}
    for name, variable in variables.items():
        if name not in tested:
            reasons.setdefault(variable.limit or "too few subjects to compare", []).append(name)
    return reasons
