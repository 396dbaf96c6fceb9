"""UPGMA trees."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.cluster import hierarchy

from twoway.files import atomic, read_json, write_json
from twoway.formats.distances import Labelled


@dataclass(frozen=True)
class Tree:
    """An ultrametric tree. Two tips that join at age D/2 are D apart."""

    names: list[str]
    linkage: NDArray[np.float64]  # in SciPy's format
    cophenetic: float | None  # correlation of tree and matrix; None if either is constant

    def newick(self) -> str:
        texts, ages = dict(enumerate(map(_quoted, self.names))), [0.0] * len(self.names)
        for *children, distance, _ in self.linkage.tolist():
            branches = (f"{texts.pop(int(c))}:{distance / 2 - ages[int(c)]!r}" for c in children)
            texts[len(ages)] = f"({','.join(branches)})"
            ages.append(distance / 2)
        return texts[len(ages) - 1] + ";\n"

    def write(self, path: Path, *, joins: bool = True) -> None:
        """Write Newick; with `joins`, also the JSON beside it that `read` needs."""
        with atomic(path) as draft:
            draft.write_text(self.newick(), encoding="utf-8")
        if joins:
            summary = {
                "cophenetic": self.cophenetic,
                "samples": len(self.names),
                "names": self.names,
            }
            write_json(summary | {"linkage": self.linkage.tolist()}, path.with_suffix(".json"))

    @classmethod
    def read(cls, path: Path) -> Self:
        summary = read_json(path.with_suffix(".json"))
        return cls(summary["names"], np.reshape(summary["linkage"], (-1, 4)), summary["cophenetic"])


def upgma(distances: Labelled, names: Iterable[str] | None = None) -> Tree:
    """Join the closest clusters in turn, with means weighted by cluster size.

    `names` picks some of the samples, without a copy of the square.
    """
    names = list(distances.ids if names is None else names)
    n = len(names)
    if n < 2:
        return Tree(names, np.empty((0, 4)), None)
    place_of = {name: place for place, name in enumerate(distances.ids)}
    places = np.array([place_of[name] for name in names])
    condensed = np.empty(n * (n - 1) // 2)
    rows = np.split(condensed, np.cumsum(range(n - 1, 1, -1), dtype=int))
    for done, row in enumerate(rows):
        row[:] = distances.data[places[done]].take(places[done + 1 :])
    linkage = hierarchy.average(condensed)
    return Tree(names, linkage, _cophenetic(linkage, rows))


def _quoted(name: str) -> str:
    return name if re.fullmatch(r"[A-Za-z0-9.-]+", name) else "'" + name.replace("'", "''") + "'"


def _cophenetic(linkage: NDArray[np.float64], rows: list[NDArray[np.float64]]) -> float | None:
    # A join's height is the mean distance over the pairs that it joins. So the correlation is the
    # root of the share of variance that lies between joins, and needs no second matrix.
    sizes = np.concatenate([np.ones(len(rows) + 1), linkage[:, 3]])
    pairs = sizes[linkage[:, :2].astype(int)].prod(axis=1)
    mean = np.average(linkage[:, 2], weights=pairs)
    total = sum(np.square(row - mean).sum() for row in rows)
    if total <= 1e-20 * pairs.sum() * mean**2:
        return None
    return min(1.0, float(np.sqrt(pairs @ np.square(linkage[:, 2] - mean) / total)))
