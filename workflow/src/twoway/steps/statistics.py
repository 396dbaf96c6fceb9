"""Set the leading model's shares against the metadata."""

import pandas as pd

from twoway.metadata.design import Design
from twoway.metadata.variables import stated_values
from twoway.models.result import OTHER
from twoway.run import Run
from twoway.settings import Settings
from twoway.statistics import timecourse
from twoway.statistics.axes import principal_axes
from twoway.statistics.cohort import Cohort
from twoway.statistics.course import Course
from twoway.statistics.findings import Findings
from twoway.statistics.groups import mean_shares
from twoway.statistics.methods import WORKS, methods
from twoway.statistics.sheet import Sheet
from twoway.statistics.summary import batch_sentence, figure_names, untested_columns
from twoway.statistics.transitions import count_steps


def step(run: Run, settings: Settings) -> None:
    model, out = run.model(settings.models[0]), run.statistics
    shares = model.fit.shares[model.fit.called]
    shares = shares.loc[:, (shares != 0).any()]
    names = {cluster: f"{cluster} ({name})" for cluster, name in model.types["name"].items()}
    labels = {c: names.get(c, f"“{OTHER}” (reads of no type)") for c in shares.columns}
    design = Design(*(run.metadata.summary[role] for role in Design._fields))
    sheet = Sheet(run.metadata.table, design, shares.index, settings)
    cohort = Cohort(
        shares.to_numpy(),
        list(shares.columns) if len(shares.columns) > 1 else [],
        sheet.subjects.to_numpy(),
        None if sheet.times is None else sheet.times.reindex(shares.index).to_numpy(float),
        principal_axes(run.distances.matrix, shares.index) if sheet.usable else None,
    )
    findings = Findings(
        cohort,
        sheet.columns,
        labels,
        sheet.outcome,
        sheet.adjust,
        design.time,
        sheet.batch_and_site,
    )
    out.effects, out.permanova = findings.effects, findings.overall
    out.strata = findings.strata if len(findings.strata) else None
    means = {n: mean_shares(v, shares, sheet.subjects) for n, v in sheet.usable.items()}
    out.shares = pd.concat(means, names=["variable"]).reset_index() if means else None
    course = _over_time(run, sheet, shares.reindex(model.fit.shares.index), labels)
    paragraph = methods(findings, course, sheet.unit)
    out.summary = {
        "design": sheet.design_sentences(),
        "question": sheet.question(),
        "outcome": sheet.outcome,
        "adjust": sheet.adjust,
        "headline": findings.headline,
        "batch": batch_sentence(findings, design.batch),
        "findings": findings.ranked,
        "drawn": figure_names(findings, settings.statistics.figures) if cohort.types else {},
        "untested": untested_columns(sheet, findings),
        "over_time": course and course.headline(),
        "comparisons": course.comparisons() if course else [],
        "time_label": "Days since the first sample" if sheet.shared.time_unit else design.time,
        "methods": paragraph,
        "citations": [work for work in WORKS if work in paragraph],
    }


def _over_time(
    run: Run, sheet: Sheet, shares: pd.DataFrame, labels: dict[str, str]
) -> Course | None:
    """Save the tables of paths and moves, if any subject was followed."""
    out, (subject, time, _), outcome = run.statistics, sheet.design, sheet.outcome
    out.paths = out.transitions = out.moves = out.time_in_type = None
    if not subject or not time or sheet.times is None or len(labels) < 2:
        return None
    people = stated_values(sheet.shared.table[subject])
    paths = timecourse.paths(shares, people, sheet.times, sheet.usable.values())
    reference = sheet.columns[outcome].reference if outcome else ""
    groups = sheet.usable[outcome].values if outcome and reference else None
    steps = timecourse.steps(paths, sheet.subjects, groups)
    if steps.empty:
        return None
    course = Course(steps, labels, time, outcome, reference or None)
    out.paths, out.transitions = paths, count_steps(steps, list(labels))
    out.moves, out.time_in_type = course.moves, course.time_in_type
    return course
