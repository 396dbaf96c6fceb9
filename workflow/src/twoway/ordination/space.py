"""The axes of a finished PCoA, into which further samples can be placed."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from twoway.counts import Counts
from twoway.distances.depth import Iterations, fewest_reads
from twoway.distances.native import mean_dissimilarities
from twoway.files import read_json, read_tsv, write_json, write_tsv
from twoway.formats.counts import read_biom, write_biom

PLACED_AT_ONCE = 2000


@dataclass(frozen=True)
class Space:
    """Gower's (1968) formula for adding a point: `origin - squared distances @ loadings`."""

    anchors: Counts  # the samples that made the axes
    loadings: pd.DataFrame  # anchors by axes
    origin: list[float]
    depth: int | None
    iterations: Iterations
    seed: int

    @classmethod
    def spanned_by(
        cls,
        counts: Counts,
        distances: NDArray[np.float64],
        coordinates: pd.DataFrame,
        lingoes: float,
        *,
        depth: int | None,
        iterations: Iterations,
        seed: int,
    ) -> Self:
        # Dividing the corrected axes by the uncorrected eigenvalues puts an anchor on its own spot.
        eigenvalues = np.square(coordinates).sum() - lingoes
        loadings = coordinates / (2 * eigenvalues.where(eigenvalues.abs() > 1e-9, np.inf))
        mean_squares = np.einsum("ij,ij->i", distances, distances) / len(distances)
        origin = (mean_squares @ loadings.to_numpy()).tolist()
        return cls(counts.select(coordinates.index), loadings, origin, depth, iterations, seed)

    @property
    def fewest_reads(self) -> int:
        """The reads that a sample needs to be placed."""
        if self.depth is None:
            return 0
        if self.iterations == "all":
            return min(fewest_reads(self.depth), int(self.anchors.totals.min()))
        return self.depth

    def place(self, counts: Counts, threads: int = 1) -> pd.DataFrame:
        """Coordinates of samples, at the anchors' depth. Proportions count as very deep samples."""
        features = self.anchors.features.union(counts.features)
        anchors, counts = self.anchors.on_features(features), counts.on_features(features)
        iterations = self.iterations if counts.are_reads else "all"
        blocks = []
        for start in range(0, len(counts.samples), PLACED_AT_ONCE):
            block = counts.take(slice(start, start + PLACED_AT_ONCE))
            distances = mean_dissimilarities(
                block, anchors,
                depth=self.depth, iterations=iterations, seed=self.seed, threads=threads,
            )  # fmt: skip
            distances[_same_samples(block, anchors)] = 0
            blocks.append(self.locate(distances))
        return pd.DataFrame(np.vstack(blocks), counts.samples, self.loadings.columns)

    def locate(self, distances: NDArray[np.floating]) -> NDArray[np.float64]:
        """The coordinates of points with these distances to the anchors."""
        return np.asarray(self.origin - np.square(distances) @ self.loadings.to_numpy())

    def write(self, folder: Path) -> None:
        write_biom(self.anchors, folder / "anchors.biom")
        write_tsv(self.loadings, folder / "loadings.tsv")
        names = ("origin", "depth", "iterations", "seed")
        write_json({name: getattr(self, name) for name in names}, folder / "space.json")

    @classmethod
    def read(cls, folder: Path) -> Self:
        anchors = read_biom(folder / "anchors.biom")
        return cls(anchors, read_tsv(folder / "loadings.tsv"), **read_json(folder / "space.json"))


def _same_samples(ours: Counts, theirs: Counts) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Where both have a sample, by name and counts. Two subsamples of it differ; it does not."""
    columns = theirs.samples.get_indexer(ours.samples)
    rows = np.flatnonzero(columns >= 0)
    rows = rows[abs(ours.matrix[rows] - theirs.matrix[columns[rows]]).sum(axis=1) == 0]
    return rows, columns[rows]
