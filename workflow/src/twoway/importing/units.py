"""Whether a table holds reads or shares, and the stray numbers that would blur the two."""

import re
from pathlib import Path

import numpy as np

from twoway.counts import Counts
from twoway.errors import TwowayError
from twoway.study import Study
from twoway.taxonomy.naming import is_feature

_THOUSANDS = "if the point marks thousands, save the table without it"


def check_points(path: Path, cells: list[str]) -> None:
    """Refuse 1.200 beside 35, which only the spelling tells from 1.2."""
    dotted = [cell for cell in cells if "." in cell]
    padded = [cell for cell in dotted if cell.endswith("0")]
    if (
        padded
        and all(re.fullmatch(r"[1-9]\d{0,2}(\.\d{3})+", cell) for cell in dotted)
        and any(re.fullmatch(r"[1-9]\d{0,2}", cell) for cell in cells)
    ):
        raise TwowayError(f"{path}: {padded[0]} stands among whole counts; {_THOUSANDS}")


def settle_units(path: Path, study: Study) -> None:
    counts = study.counts
    if not counts.are_reads:
        if not _add_up(counts.totals.to_numpy()):
            _check_no_facts(path, counts)
            _check_decimals(path, counts)
    elif study.has_percent_signs or _are_rounded_percentages(counts):
        study.counts = Counts.of(counts.matrix / 100, counts.samples, counts.features)
        study.notes.append("The whole numbers are percentages, and are read as proportions.")


def _add_up(totals: np.ndarray) -> bool:
    return any(np.allclose(totals[totals > 0], whole, rtol=0.02) for whole in (1, 100))


def _are_rounded_percentages(counts: Counts) -> bool:
    """As reads, those that round to 99 would be too shallow. With all at 100, none is lost."""
    totals = counts.totals[counts.totals > 0]
    slack = min(len(counts.features) / 2, 10)
    return len(totals) > 2 and totals.nunique() > 1 and bool((abs(totals - 100) <= slack).all())


def _check_no_facts(path: Path, counts: Counts) -> None:
    """Refuse shares that add up only without some whole numbers, which have no taxon's name."""
    matrix = counts.matrix
    doubtful = np.array([not is_feature(name) for name in counts.features])
    doubtful[matrix.indices[matrix.data % 1 != 0]] = False
    doubtful &= matrix.sum(axis=0) > 0
    if doubtful.any() and _add_up(matrix[:, ~doubtful].sum(axis=1)):
        raise TwowayError(
            f"{path}: the shares add up only without {counts.features[doubtful][0]!r}; "
            "move it to the metadata"
        )


def _check_decimals(path: Path, counts: Counts) -> None:
    """Refuse counts that a few decimals would turn into proportions."""
    cells = counts.matrix.tocoo()
    broken = cells.data % 1 != 0
    decimals = cells.data[broken]
    rows, columns = (axis[broken] for axis in cells.coords)
    sample, feature = counts.samples[rows[0]], counts.features[columns[0]]
    place = f"{path}: sample {sample!r} has {decimals[0]} of {feature!r}"
    in_few = any(
        len(np.unique(places)) <= min(3, size / 4)
        for places, size in zip((rows, columns), cells.shape, strict=True)
    )
    if in_few and broken.mean() < 0.5:
        raise TwowayError(
            f"{place}, among whole counts; correct it, or remove it if it is not an abundance"
        )
    three_places = np.all(decimals.round(3) == decimals) and np.any(decimals.round(2) != decimals)
    if three_places and decimals.min() > 1 and cells.data.max() < 1000:
        raise TwowayError(f"{place}; {_THOUSANDS}")
