"""Distances between samples, and their ordination."""

from typing import Annotated, Literal

from twoway.settings.fields import AS_TYPED, Count, Option, Section, must_be

Depth = Annotated[
    Count | Literal["auto", "none"], AS_TYPED, must_be("a whole number from 1, auto or none")
]
Iterations = Annotated[Count | Literal["all"], AS_TYPED, must_be("a whole number from 1, or all")]


class Distances(Section):
    """Yue-Clayton distances, averaged over subsamples."""

    engine: Annotated[Literal["native", "mothur"], Option("native|mothur")] = "native"
    """native, or mothur for its dist.shared."""
    depth: Annotated[Depth, Option("N|auto|none")] = "auto"
    """Reads in a subsample, or none. A number leaves out shallower samples; auto chooses one."""
    iterations: Annotated[Iterations, Option("N|all")] = "all"
    """Subsamples to average. all is their mean in closed form, or 500 draws with mothur."""
    chunk: Count = 25
    """Draws in one mothur job; mothur's memory grows with each."""


class Ordination(Section):
    """Principal coordinates."""

    axes: Count = 3
    """Axes to keep."""
    correction: Literal["lingoes", "none"] = "lingoes"
    """For negative eigenvalues: lingoes, as in mothur's pcoa, or none."""
