"""The parts of summary.json that follow from the findings."""

import re

from twoway.statistics.findings import Findings
from twoway.statistics.ranking import ALPHA
from twoway.statistics.sentences import overall_sentence
from twoway.statistics.sheet import Sheet


def batch_sentence(findings: Findings, batch: str | None) -> str | None:
    test = findings.tests.get(batch or "")
    if not batch or not test:
        return None
    sentence = overall_sentence(test, findings.covariates(batch), ALPHA)
    advice = " Unless the batches hold different kinds of sample, this is a batch effect."
    return sentence + advice * findings.is_found(batch)


def figure_names(findings: Findings, most: int) -> dict[str, str]:
    """The names of figures, by column: for the findings or, if there are none, the strongest."""
    ranked = sorted(findings.ranked, key=lambda finding: finding["derived"])
    names = [finding["variable"] for finding in ranked] or list(findings.tests)[:3]
    return {
        name: f"{number:02}_{re.sub('[^A-Za-z0-9]+', '_', name)[:40]}"
        for number, name in enumerate(names[:most], 1)
    }


def untested_columns(sheet: Sheet, findings: Findings) -> dict[str, list[str]]:
    """By reason: the columns that have no test."""
    tested = {sheet.unit, *findings.tests, *findings.effects.dropna(subset="p")["variable"]}
    reasons: dict[str, list[str]] = {}
    for name, variable in sheet.variables.items():
        if name not in tested:
            reasons.setdefault(variable.limit or "too few subjects to compare", []).append(name)
    return reasons
