"""A methods paragraph that says what the statistics did in this run, and nothing else."""

import numpy as np

from twoway.statistics import axes
from twoway.statistics.cohort import FEWEST_SUBJECTS, STRETCHES, WITHIN
from twoway.statistics.course import Course
from twoway.statistics.effects import POINTS
from twoway.statistics.findings import Findings
from twoway.statistics.outcomes import ODDS_RATIO
from twoway.statistics.regression import FEWEST_TO_FLIP, FLIPS
from twoway.statistics.sentences import rounded
from twoway.wording import joined

#: The works that the paragraph may cite, by their keys in the report's references.
WORKS = (
    "Bell and McCaffrey 2002",
    "Benjamini and Hochberg 1995",
    "Box 1954",
    "Kline and Santos 2012",
    "Korn and Graubard 1998",
    "McArdle and Anderson 2001",
    "Mundlak 1978",
    "Simes 1986",
)


def methods(findings: Findings, course: Course | None, unit: str | None) -> str:
    """`unit` is the column whose values were taken as subjects."""
    parts = [*_effects(findings, unit), *_outcome(findings), *_overall(findings)]
    if parts:
        apart = ["for crude and adjusted models"] * bool(findings.adjust)
        apart += ["for the outcome and the other columns"] * bool(findings.outcome)
        parts.append(
            "False discovery rates (q; Benjamini and Hochberg 1995) were computed separately "
            f"{joined(['for effects and overall tests', *apart])}."
        )
    if course:
        parts.append(
            "A move was a change of the largest share between successive samples with a call. "
            "Probabilities of moving are for the median gap in "
            f"{course.time} ({rounded(course.steps['gap'].median())}), from a logistic regression "
            "on the log of the gap. Time in a type gave each sample half of each adjoining gap. "
            "Both have Wilson intervals on the effective sample size (Korn and Graubard 1998)."
        )
    return " ".join(parts)


def _effects(findings: Findings, unit: str | None) -> list[str]:
    done = findings.effects.dropna(subset="p")
    if done.empty:
        return []
    cohort, parts = findings.cohort, []
    if (done["scale"] == POINTS).any():
        parts.append("Each type's share was regressed linearly on each column of the metadata.")
    if (done["per"] == "doubling").any():
        parts.append("Positive columns with a skewness above 2 were taken as logarithms.")
    if not cohort.repeated:
        parts.append("Samples were treated as independent.")
    elif len(np.unique(cohort.subjects)) < FEWEST_SUBJECTS:
        units = "samples" if cohort.times is None else f"up to {STRETCHES} stretches of each series"
        parts.append(f"The few subjects ({unit}) were fixed effects, and {units} were the units.")
    else:
        parts.append(
            f"Subjects ({unit}) were the units, with an intraclass correlation of "
            f"{cohort.correlation:.2f} estimated from all shares, and columns were split into "
            "their parts between and within subjects (Mundlak 1978)."
        )
    if done["trend"].any():
        shape = "quadratic" if cohort.trend.shape[1] > 1 else "linear"
        parts.append(
            f"Models held a {shape} trend over {findings.time}, unless the column marked time."
        )
    if findings.adjust:
        parts.append(
            f"Adjusted models also held {joined(findings.adjust)}, in the samples that had them."
        )
    if ((done["level"] != WITHIN) & (done["scale"] != ODDS_RATIO)).any():
        parts.append(
            f"Intervals{' between subjects' * cohort.repeated} used the CR2 sandwich variance with "
            "Satterthwaite's degrees of freedom (Bell and McCaffrey 2002), shrunk toward the "
            "model-based variance where few observations informed it."
        )
    if (done["level"] == WITHIN).any():
        parts.append(
            f"Intervals within subjects inverted a wild bootstrap of the units' scores with "
            f"{FLIPS:,} sign flips (Kline and Santos 2012); a t test on the CR2 variance "
            f"(Bell and McCaffrey 2002) was used with fewer than {FEWEST_TO_FLIP} informative "
            "units, and for p values too small for the flips to resolve."
        )
    return parts


def _outcome(findings: Findings) -> list[str]:
    done = findings.effects.dropna(subset="p")
    done = done[done["variable"] == findings.outcome]
    if done.empty:
        return []
    changes = (done["level"] == WITHIN).any()
    shares = "subjects' mean shares" if findings.cohort.repeated and not changes else "the shares"
    shares += " (standardised for the trend)" * bool(done["trend"].any() and not changes)
    start = f"The outcome, {findings.outcome}, was regressed on {shares}, one type at a time, by"
    if not (done["scale"] == ODDS_RATIO).any():
        return [f"{start} linear regression."]
    errors = "errors clustered by subject" if changes else "profile-likelihood intervals"
    if findings.cohort.repeated and not changes:
        errors += ", widened by any design effect of unequal follow-up"
    return [f"{start} logistic regression of each group against the reference, with {errors}."]


def _overall(findings: Findings) -> list[str]:
    done, space = findings.overall.dropna(subset="p"), findings.cohort.axes
    if done.empty or space is None:
        return []
    placed = int(np.isfinite(space.remainder).sum())
    source = f" of {axes.LANDMARKS} random samples, on which the rest were placed"
    text = (
        f"The overall test was a regression of the distances ({len(space.signs)} principal "
        f"coordinates{source * (placed > axes.LANDMARKS)}) on the same terms, with the pseudo-F of "
        "McArdle and Anderson 2001 referred to an F distribution with corrected degrees of freedom "
        "(Box 1954) rather than to permutations"
    )
    if done["level"].str.contains("within").any():
        text += "; within subjects, it used the sign flips where it could"
    both = done["level"].str.contains(" and ").any()
    return [
        text + ("; tests between and within subjects were joined (Simes 1986)." if both else ".")
    ]
