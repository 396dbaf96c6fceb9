"""Results as sentences that can be quoted."""

from collections.abc import Mapping, Sequence
from typing import Any

from twoway.statistics.cohort import SAMPLES, WITHIN
from twoway.statistics.effects import POINTS, TENTH
from twoway.statistics.outcomes import ODDS_RATIO
from twoway.wording import counted, joined

Record = Mapping[Any, Any]


def rounded(value: float, like: float | None = None) -> str:
    """A number with two significant digits, or with the decimals that `like` would get."""
    size = abs(value if like is None else like)
    decimals = next((d for d in range(6) if size >= 10 ** (1 - d)), 6 if size else 1)
    return f"{value:z,.{decimals}f}".replace("-", "−")


def ratio(value: float) -> str:
    return "<0.01" if value < 0.005 else ">100" if value > 100 else f"{value:.{2 - (value >= 10)}f}"


def estimate(row: Record) -> tuple[str, str, str]:
    """An effect and the ends of its interval, rounded alike."""
    values = row["effect"], row["low"], row["high"]
    half = (row["high"] - row["low"]) / 2
    like = min(max(abs(row["effect"]), half), 10 * half)
    effect, low, high = (
        ratio(v) if row["scale"] == ODDS_RATIO else rounded(v, like) for v in values
    )
    return effect, low, high


def probability(name: str, value: float) -> str:
    if value < 0.001:
        return f"{name} < 0.001"
    # Three decimals near 0.05, so that rounding never crosses it.
    return f"{name} = {value:.{3 if value < 0.1 else 2}f}"


def sizes(row: Record) -> str:
    samples = counted(row["samples"], "sample")
    return (
        samples if row["level"] == SAMPLES else f"{counted(row['subjects'], 'subject')}, {samples}"
    )


def effect_sentence(row: Record, label: str, adjusted: Sequence[str], time: str | None) -> str:
    """Column, type, direction, size, interval, and the numbers of subjects and samples."""
    name, (effect, low, high) = row["variable"], estimate(row)
    if row["scale"] != ODDS_RATIO and row["effect"] < 0:
        turned = {"effect": -row["effect"], "low": -row["high"], "high": -row["low"]}
        effect, low, high = estimate({**row, **turned})
    direction = "lower" if row["effect"] < (row["scale"] == ODDS_RATIO) else "higher"
    interval = f"95% CI {low} to {high}"
    if row["scale"] == POINTS:
        claim = f"the share of {label} was {effect} percentage points {direction}"
        if row["per"] == TENTH:
            claim += f" for each 10% more of a subject's samples in which {name} was "
            claim += f"{row['group']} rather than {row['reference']}"
        elif row["reference"]:
            link = "when" if row["level"] == WITHIN else "where"
            claim += f" {link} {name} was {row['group']} than {link} it was {row['reference']}"
        elif row["per"] == "doubling":
            claim += f" for each doubling of {name}"
        else:
            claim += f" for each rise of {row['per']} in {name}"
    else:
        claim = f"each 10 percentage points more of {label} went with "
        if row["scale"] == ODDS_RATIO:
            claim += (
                f"{direction} odds of {name} being {row['group']} rather than {row['reference']}"
            )
            interval = f"odds ratio {effect}, {interval}"
        else:
            claim += f"{name} {direction} by {effect}"
    allowed = [*adjusted, *([f"the trend over {time}"] if row["trend"] else [])]
    claim += f", adjusted for {joined(allowed)}" if allowed else ""
    claim = claim if row["level"] == SAMPLES else f"{row['level']}, {claim}"
    tests = f"{probability('p', row['p'])}, {probability('q', row['q'])}"
    return f"{claim[0].upper()}{claim[1:]} ({interval}; {tests}; {sizes(row)})."


def overall_sentence(row: Record, adjusted: Sequence[str], alpha: float) -> str:
    start = f"Adjusted for {joined(adjusted)}, communities" if adjusted else "Communities"
    if row["note"]:
        return f"{row['variable']} cannot be told apart from {joined(adjusted) or 'the design'}."
    verb = "differed" if row["q"] <= alpha else "did not differ clearly"
    tests = f"{probability('p', row['p'])}, {probability('q', row['q'])}"
    return (
        f"{start} as a whole {verb} with {row['variable']}, which accounts for "
        f"{100 * row['r2']:.1f}% of their variation ({tests}; {sizes(row)})."
    )
