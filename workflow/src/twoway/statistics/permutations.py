"""Permutation tests that respect who each sample came from."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from skbio import DistanceMatrix
from skbio.stats.distance import permanova

Level = Literal["samples", "between subjects", "within subjects"]


@dataclass(frozen=True)
class Units:
    """What a test shuffles: samples, whole subjects, or each subject's samples among themselves."""

    level: Level
    values: pd.Series  # the variable, by unit
    subjects: pd.Series  # by sample; within subjects, each one's samples stand side by side
    in_time_order: bool = False

    @property
    def blocks(self) -> NDArray[np.intp]:
        """By unit: a number that it shares with the units whose place it may take."""
        within = self.level == "within subjects"
        return pd.factorize(self.subjects)[0] if within else np.zeros(len(self.values), np.intp)

    def squares(self, of_samples: NDArray[np.float64]) -> NDArray[np.float64]:
        """Squared distances between the units, from those between the samples."""
        if self.level == "samples":
            return of_samples
        products = -of_samples / 2
        for _ in range(2):
            centroids = self._by_subject(products)
            # Within subjects, all centroids are moved to one point.
            between = self.level == "between subjects"
            products = (centroids if between else products - centroids[self.blocks]).T
        lengths = np.diag(products)
        # Dissimilarities that are not Euclidean can leave a square a little below zero.
        return np.maximum(lengths[:, None] + lengths - (products + products.T), 0)

    def means(self, of_samples: NDArray[np.float64]) -> NDArray[np.float64]:
        """A row for each unit, from a row for each sample."""
        return self._by_subject(of_samples) if self.level == "between subjects" else of_samples

    def _by_subject(self, rows: NDArray[np.float64]) -> NDArray[np.float64]:
        return pd.DataFrame(rows).groupby(self.subjects.to_numpy(), sort=False).mean().to_numpy()

    def shuffles(self, count: int, rng: np.random.Generator) -> NDArray[np.intp]:
        """Rows of positions; the first leaves every unit in its place."""
        blocks = self.blocks
        places, lengths = np.arange(len(blocks)), np.bincount(blocks)
        if self.in_time_order:
            # Neighbours in time are alike, so a free shuffle would reject far too often.
            # Turning each series like a wheel keeps its neighbours together.
            moved = places + np.repeat(
                rng.integers(lengths, size=(count, len(lengths))), lengths, 1
            )
            moved -= lengths[blocks] * (moved >= np.cumsum(lengths)[blocks])
        else:
            moved = np.argsort(blocks + rng.random((count, len(blocks))), axis=1)
        return np.vstack([places, moved])


def _p_values(matched: Callable[[int], Any], family: int) -> tuple[Any, int]:
    """p, and the permutations made. `matched(n)` says how many of n more match the real data.

    It stops after 99 if many match, and goes past 999 only where a smaller p is possible and could
    be needed to stand out in a family of that many tests.
    """
    matches, made = matched(99), 99
    for count, enough in [(900, 30), *[(1000, 5)] * min((family - 1) // 50, 9)]:
        if np.min(matches) >= enough:
            break
        matches, made = matches + matched(count), made + count
    return (matches + 1) / (made + 1), made


def compare_groups(
    units: Units,
    groups: pd.Series,
    squares: NDArray[np.float64],
    family: int,
    rng: np.random.Generator,
) -> dict[str, float]:
    """PERMANOVA (Anderson 2001) of the units, with R² as the share of variation explained."""
    codes, names = pd.factorize(groups)
    test = partial(permanova, DistanceMatrix(np.sqrt(squares), validate=False), codes, seed=rng)

    def freely(count: int) -> int:
        return round(test(permutations=count)["p-value"] * (count + 1)) - 1

    def within_subjects(count: int) -> int:
        """scikit-bio cannot restrict its shuffles. F falls as the squares within groups rise."""
        labellings, within = codes[units.shuffles(count, rng)], np.zeros(count + 1)
        for group, size in enumerate(np.bincount(codes)):
            members = (labellings == group).astype(float)
            within += np.einsum("pi,pi->p", members @ squares, members) / size
        return np.sum(within[1:] <= within[0] * (1 + 1e-9))

    with np.errstate(divide="ignore"):  # F is infinite where groups have no spread
        f = test(permutations=0)["test statistic"]
        p, made = _p_values(within_subjects if units.level == "within subjects" else freely, family)
    r2 = 1 - 1 / (1 + f * (len(names) - 1) / (len(codes) - len(names)))
    return {"groups": len(names), "pseudo_f": f, "r2": r2, "permutations": made, "p": p}


def correlate(
    units: Units, shares: pd.DataFrame, family: int, rng: np.random.Generator
) -> pd.DataFrame:
    """Spearman's correlation of the variable with each type's share, and its two-sided p."""
    columns = [units.values.to_numpy(), units.means(shares.loc[units.subjects.index].to_numpy())]
    ranks = pd.DataFrame(np.column_stack(columns)).rank()
    centred = (ranks - ranks.groupby(units.blocks).transform("mean")).to_numpy()
    lengths = np.linalg.norm(centred, axis=0)
    scaled = centred / np.where(lengths > 0, lengths, 1)
    variable, types = scaled[:, 0], scaled[:, 1:]

    def matched(count: int) -> NDArray[np.intp]:
        sizes = np.abs(variable[units.shuffles(count, rng)] @ types)
        return np.sum(sizes[1:] >= sizes[0] - 1e-9, axis=0)

    p, made = _p_values(matched, family)
    table = {"cluster": shares.columns, "rho": variable @ types, "permutations": made, "p": p}
    return pd.DataFrame(table)[lengths[1:] > 0]
