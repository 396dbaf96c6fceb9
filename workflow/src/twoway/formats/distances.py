"""Distance matrices as NumPy archives and as labelled text."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from twoway.errors import TwowayError
from twoway.files import atomic
from twoway.formats.counts import quoted

Square = NDArray[np.float64]


_FORMAT = 1  # of our .npz files
_UNITS = np.array([b"\t%d." % n for n in range(10)])
_DIGITS = np.array([b"%04d" % n for n in range(10**4)])


class Labelled(Protocol):
    """What `Distances` and scikit-bio's DistanceMatrix have in common."""

    @property
    def data(self) -> Square: ...
    @property
    def ids(self) -> Sequence[str]: ...


@dataclass(frozen=True, eq=False)
class Distances:
    """A labelled square matrix. Unlike scikit-bio's, it costs a job no half second of importing."""

    data: Square
    ids: list[str]

    @cached_property
    def _places(self) -> dict[str, int]:
        return {name: place for place, name in enumerate(self.ids)}

    def __contains__(self, name: object) -> bool:
        return name in self._places

    def __getitem__(self, pair: tuple[str, str]) -> float:
        return float(self.data[self._places[pair[0]], self._places[pair[1]]])

    def filter(self, names: Iterable[str]) -> "Distances":
        """The matrix of the named samples, in that order."""
        names = list(names)
        places = [self._places[name] for name in names]
        return Distances(self.data[np.ix_(places, places)], names)


def write_distances(distances: Labelled, path: Path) -> None:
    """Write NumPy's binary form if the name ends in .npz, and a labelled square otherwise."""
    with atomic(path) as draft, draft.open("wb") as file:
        if path.suffix == ".npz":
            np.savez(file, format=_FORMAT, samples=list(distances.ids), distances=distances.data)
        else:
            names = [quoted(name).encode() for name in distances.ids]
            file.write(b"\t".join([b"sample", *names]) + b"\n")
            for name, row in zip(names, distances.data, strict=True):
                file.write(name + _cells(row) + b"\n")


def _cells(row: Square) -> bytes:
    """A tab and eight decimals for each value. Looking digits up is 20 times faster than `%`."""
    if not 0 <= row.min() <= row.max() < 9:
        return b"\t%.8f" * len(row) % tuple(row)
    units, decimals = np.divmod(np.rint(row.astype(float) * 1e8).astype(np.uint32), 10**8)
    cells = np.empty(len(row), "S3,S4,S4")
    cells["f0"] = _UNITS[units]
    cells["f1"], cells["f2"] = (_DIGITS[part] for part in np.divmod(decimals, 10**4))
    return cells.tobytes()


def read_npz(path: Path) -> Distances:
    with np.load(path) as stored:
        if stored["format"] > _FORMAT:
            raise TwowayError(f"{path}: written by a later release of twoway; upgrade to read it")
        return Distances(stored["distances"], stored["samples"].tolist())
