"""The labelled sparse table that the analysis works on."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

from twoway.errors import TwowayError


@dataclass(frozen=True)
class Counts:
    """Samples in rows and features in columns. Integers are reads, and floats are shares."""

    matrix: sparse.csr_array
    samples: pd.Index
    features: pd.Index

    @classmethod
    def of(cls, values: Any, samples: Iterable[Any], features: Iterable[Any]) -> Self:
        """Label a dense or sparse array, as reads if all its values are whole numbers."""
        matrix = sparse.csr_array(values, copy=True)
        matrix.sum_duplicates()
        matrix.eliminate_zeros()
        matrix.indices, matrix.indptr = sparse.safely_cast_index_arrays(matrix)  # as biom needs
        whole = bool(np.all((np.round(matrix.data) == matrix.data) & np.isfinite(matrix.data)))
        return cls(
            matrix.astype(np.int64 if whole else np.float64),
            pd.Index(list(samples), name="sample").astype(str),
            pd.Index(list(features), name="feature").astype(str),
        )

    @classmethod
    def from_frame(cls, frame: pd.DataFrame) -> Self:
        kinds = set(frame.dtypes)
        for name, kind in frame.dtypes.items():
            if not pd.api.types.is_numeric_dtype(kind):
                raise TwowayError(f"column {name!r} is not numbers: drop it, or make it the index")
        if all(isinstance(kind, pd.SparseDtype) and kind.fill_value == 0 for kind in kinds):
            values = frame.sparse.to_coo()  # type: ignore[attr-defined]
        else:
            values = frame.to_numpy(np.float64, na_value=np.nan)
        return cls.of(values, frame.index, frame.columns)

    def to_frame(self) -> pd.DataFrame:
        """A DataFrame with sparse columns."""
        accessor: Any = pd.DataFrame.sparse
        frame = accessor.from_spmatrix(self.matrix, self.samples, self.features)
        return frame if self.are_reads else frame.fillna(0.0)

    @property
    def are_reads(self) -> bool:
        return self.matrix.dtype.kind == "i"

    @property
    def totals(self) -> pd.Series:
        return pd.Series(self.matrix.sum(axis=1), index=self.samples, name="reads")

    def proportions(self) -> sparse.csr_array:
        """Each row divided by its total. Empty rows stay empty."""
        shares = self.matrix.astype(np.float64)
        shares.data /= np.repeat(self.matrix.sum(axis=1), np.diff(shares.indptr))
        return shares

    def take(self, rows: NDArray[Any] | slice) -> Self:
        """The samples at these positions, or under this mask."""
        return type(self)(self.matrix[rows], self.samples[rows], self.features)

    def select(self, names: Sequence[str] | pd.Index) -> Self:
        """The named samples, in that order."""
        return self.take(
            pd.Series(range(len(self.samples)), self.samples).loc[list(names)].to_numpy()
        )

    def on_features(self, features: pd.Index, via: pd.Series | None = None) -> Self:
        """The table with exactly these columns.

        `via` maps our features to them, and several may add up in one; by default, by name.
        """
        names = self.features if via is None else pd.Index(via.reindex(self.features))
        targets = features.get_indexer(names)
        ours = np.flatnonzero(targets >= 0)
        ones = np.ones(len(ours), self.matrix.dtype)
        move = sparse.csr_array((ones, (ours, targets[ours])), (len(self.features), len(features)))
        return type(self)((self.matrix @ move).sorted_indices(), self.samples, features)
