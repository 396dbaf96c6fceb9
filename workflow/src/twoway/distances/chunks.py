"""How many draws the mothur engine makes, and how they are shared among jobs."""

from typing import Literal

MOTHUR_DRAWS = 500  # as in the paper


def settle_iterations(engine: str, iterations: int | Literal["all"]) -> int | Literal["all"]:
    """mothur has no closed form, so for all subsamples it draws as many as the paper did."""
    return MOTHUR_DRAWS if engine == "mothur" and iterations == "all" else iterations


def split_draws(iterations: int | Literal["all"] | None, size: int) -> dict[int, int]:
    """The number of draws in each chunk, by the chunk's number. None is for whole samples."""
    draws = MOTHUR_DRAWS if iterations == "all" else iterations or 1
    starts = range(0, draws, size)
    return {number: min(size, draws - start) for number, start in enumerate(starts)}
