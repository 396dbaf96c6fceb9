"""How many subsamples are drawn, and how the mothur engine shares them among jobs."""

from typing import Literal

from twoway.settings.distances import Distances

MOTHUR_DRAWS = 500  # as in the paper


def settle_iterations(settings: Distances) -> int | Literal["all"]:
    """mothur has no closed form, so for all subsamples it draws as many as the paper did."""
    drawn = settings.engine == "mothur" and settings.iterations == "all"
    return MOTHUR_DRAWS if drawn else settings.iterations


def split_draws(settings: Distances) -> dict[int, int]:
    """The number of draws in each of mothur's chunks, by the chunk's number."""
    draws = 1 if settings.depth == "none" else int(settle_iterations(settings))
    starts = range(0, draws, settings.chunk)
    return {number: min(settings.chunk, draws - start) for number, start in enumerate(starts)}
