"""Which columns of the metadata go with the communities, each tested at the level that fits it."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.stats import false_discovery_control
from skbio import DistanceMatrix

from twoway.metadata.variables import Variable
from twoway.statistics.permutations import Units, compare_groups, correlate

#: PERMANOVA's cost grows with the square of its samples, so larger studies give a random part.
MOST_SAMPLES = 2500
#: A variable is tested between subjects, and within, where that holds this much of its variance.
_LEAST_VARIANCE = 0.1
_FEWEST_UNITS = 4

_HEADING = ["variable", "level", "cyclic", "n", "samples"]
_PERMANOVA = [*_HEADING, "subset", "groups", "pseudo_f", "r2", "permutations", "p"]
_CORRELATION = [*_HEADING, "cluster", "rho", "permutations", "p"]


@dataclass(frozen=True)
class Cohort:
    distances: DistanceMatrix
    shares: pd.DataFrame  # samples by types; holds every sample of the distances
    subject: Variable | None = None
    times: pd.Series | None = None

    def squares(self, samples: pd.Index) -> NDArray[np.float64]:
        rows = pd.Index(self.distances.ids).get_indexer(samples)
        return np.square(self.distances.data[np.ix_(rows, rows)], dtype=float)

    def subjects(self, samples: pd.Index) -> pd.Series:
        """A number for each sample's subject. A sample of no known subject is one of its own."""
        known = self.subject.values if self.subject else pd.Series()
        codes = pd.factorize(known.reindex(samples))[0]
        return pd.Series(np.where(codes < 0, -1 - np.arange(len(codes)), codes), samples)


def associate(
    variables: Collection[Variable], cohort: Cohort, seed: int
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The PERMANOVAs, and numbers' correlations with type shares; q corrects each table's p."""
    tests, correlations = [], []
    family = len(variables) * (2 if cohort.subject else 1)
    for variable in variables:
        # A generator each, so that adding a column leaves the others' shuffles as they were.
        rng = np.random.default_rng([seed, *variable.name.encode()])
        # In random order, so that the order of the table breaks no tie.
        subjects = cohort.subjects(variable.values.index).sample(frac=1, random_state=rng)
        deep = subjects[subjects.index.isin(cohort.distances.ids)]
        part = _random_part(deep, rng)
        for units in _levels(variable, part, cohort):
            groups = _thirds(units.values) if variable.is_numeric else units.values
            squares = units.squares(cohort.squares(units.subjects.index))
            if 1 < groups.nunique() < len(groups) and squares.max() > 1e-12:
                row = _heading(variable, units) | {"subset": len(part) < len(deep)}
                tests.append(row | compare_groups(units, groups, squares, family, rng))
        # Shares need no distances, so shallow samples take part here.
        for units in _levels(variable, subjects, cohort) if variable.is_numeric else []:
            found = correlate(units, cohort.shares, family * cohort.shares.shape[1], rng)
            correlations += found.assign(**_heading(variable, units)).to_dict("records")
    return _corrected(tests, _PERMANOVA), _corrected(correlations, _CORRELATION)


def _heading(variable: Variable, units: Units) -> dict[str, Any]:
    sizes = {"n": len(units.values), "samples": len(units.subjects)}
    return {"variable": variable.name, "level": units.level, "cyclic": units.in_time_order, **sizes}


def _random_part(subjects: pd.Series, rng: np.random.Generator) -> pd.Series:
    """At most MOST_SAMPLES, of whole subjects unless they are very large."""
    if len(subjects) <= MOST_SAMPLES:
        return subjects
    each = max(MOST_SAMPLES // subjects.nunique(), 25)
    subjects = subjects.groupby(subjects).head(each)
    turn = pd.Series(rng.random(subjects.nunique()), subjects.unique())
    return subjects.iloc[np.argsort(turn[subjects].to_numpy(), kind="stable")[:MOST_SAMPLES]]


def _levels(variable: Variable, subjects: pd.Series, cohort: Cohort) -> list[Units]:
    """The units of each test that suits the variable in these samples."""
    values = variable.values[subjects.index]
    if values.nunique() < 2:
        return []
    if subjects.is_unique or variable is cohort.subject:
        levels = [Units("samples", values, subjects)]
    else:
        levels = list(_repeated(values, variable.is_numeric, subjects, cohort.times))
    return [u for u in levels if len(u.values) >= _FEWEST_UNITS and u.values.nunique() > 1]


def _repeated(
    values: pd.Series, is_numeric: bool, subjects: pd.Series, times: pd.Series | None
) -> Iterator[Units]:
    spread = values.rank().to_frame() if is_numeric else pd.get_dummies(values, dtype=float)
    within = (spread - spread.groupby(subjects).transform("mean")).var().sum() / spread.var().sum()
    by_subject = values.groupby(subjects, sort=False)
    if 1 - within >= _LEAST_VARIANCE:
        typical = by_subject.mean() if is_numeric else by_subject.agg(_commonest)
        yield Units("between subjects", typical, subjects)
    if within >= _LEAST_VARIANCE:
        changing = values.index[by_subject.transform("nunique") > 1]
        places = pd.DataFrame({"subject": subjects, "time": times}, changing)
        order = places.sort_values(["subject", "time"]).index
        # What differs between samples of one time, as body site does, is no series in time.
        at_once = values[order].groupby([places["subject"], places["time"]]).nunique()
        yield Units("within subjects", values[order], subjects[order], bool(at_once.median() == 1))


def _commonest(values: pd.Series) -> str:
    listed = list(values)
    return max(dict.fromkeys(listed), key=listed.count)


def _thirds(numbers: pd.Series) -> pd.Series:
    """Low, middle and high, as PERMANOVA in scikit-bio compares groups. Ties stay together."""
    thirds = (numbers.rank() - 0.5) * 3 // len(numbers)
    return thirds if thirds.nunique() > 1 else (numbers - numbers.median()).map(np.sign)


def _corrected(rows: list[dict], columns: list[str]) -> pd.DataFrame:
    table = pd.DataFrame(rows, columns=columns)
    return table.assign(q=false_discovery_control(table["p"].astype(float)))
