"""Distances, axes and trees."""

from typing import TYPE_CHECKING, Any

from twoway.run.storage import (
    JSON,
    Folder,
    OptionalResult,
    Place,
    Result,
    lazy_format,
    table,
)

if TYPE_CHECKING:
    import pandas as pd

    from twoway.formats.distances import Distances
    from twoway.trees.upgma import Tree


MATRIX = lazy_format(
    "twoway.formats.distances:read_npz", "twoway.formats.distances:write_distances"
)
TREE = lazy_format("twoway.trees.upgma:Tree.read", "twoway.trees.upgma:Tree.write")
MOST_SAMPLES_AS_TEXT = 5000


class Chunk(Folder):
    """The mean of some of the mothur engine's draws."""

    matrix: "Result[Distances]" = Result("thetayc.npz", MATRIX)


class DistanceFolder(Folder):
    matrix: "Result[Distances]" = Result("thetayc.npz", MATRIX)
    #: Only written, and only for a study that is small enough.
    text_copy: "Result[Distances | None]" = Result("thetayc.tsv", MATRIX)
    summary: OptionalResult[dict[str, Any]] = OptionalResult("summary.json", JSON)

    def save(self, matrix: "Distances") -> None:
        self.matrix = matrix
        self.text_copy = matrix if len(matrix.ids) <= MOST_SAMPLES_AS_TEXT else None

    def chunk(self, number: int | str) -> Chunk:
        return Chunk(self.store, self.relative(f"chunks/{number}"))


class Ordination(Folder):
    coordinates: "Result[pd.DataFrame]" = Result("coordinates.tsv", table())
    eigenvalues: "Result[pd.DataFrame]" = Result("eigenvalues.tsv", table())
    summary: Result[dict[str, Any]] = Result("summary.json", JSON)
    #: The composition model's centres and mixing paths on the axes.
    centres: "Result[pd.DataFrame]" = Result("centres.tsv", table())
    paths: "Result[pd.DataFrame]" = Result("paths.tsv", table())


class Trees(Folder):
    samples: "Result[Tree]" = Result("samples.nwk", TREE)
    joins = Place("samples.json")
