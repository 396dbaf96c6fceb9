"""Whether a table holds reads or shares, and whether its totals can be right."""

import re
import shlex
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from twoway.counts import Counts
from twoway.errors import TwowayError
from twoway.importing.table import Table

_THOUSANDS = "if the point marks thousands, save it without; else give --units proportions"


def _check_points(path: Path | str, cells: Sequence[str]) -> None:
    """Refuse a table with 1.200 beside 35, in which the point may mark thousands."""
    dotted = [cell for cell in cells if "." in cell]
    padded = [cell for cell in dotted if cell.endswith("0")]
    if (
        padded
        and all(re.fullmatch(r"[1-9]\d{0,2}(\.\d{3})+", cell) for cell in dotted)
        and any(re.fullmatch(r"[1-9]\d{0,2}", cell) for cell in cells)
    ):
        raise TwowayError(f"{path}: {padded[0]} stands among whole counts; {_THOUSANDS}")


def in_units(table: Table, counts: Counts, units: str) -> Counts:
    """The counts in the units asked for, or under `auto` in those that they show."""
    samples, features = counts.samples, counts.features
    if units == "reads":
        if not counts.are_reads and _add_up(counts.totals.to_numpy()):
            raise TwowayError(f"{table.path}: these are shares, not reads; leave out --units")
        return Counts.of(counts.matrix.astype(float).rint(), samples, features)
    if units == "proportions":
        return Counts(counts.proportions(), samples, features) if counts.are_reads else counts
    if not counts.are_reads:
        if not _add_up(counts.totals.to_numpy()):
            _check_points(table.path, table.block.first_cells)
            if table.is_free_form:
                _check_decimals(table.path, counts)
            _check_total(table.path, counts)
    elif table.block.has_percent_signs or (table.is_free_form and _are_percentages(counts)):
        return Counts(counts.matrix / 100, samples, features)
    return counts


def _add_up(totals: np.ndarray) -> bool:
    return any(np.allclose(totals[totals > 0], whole, rtol=0.02) for whole in (1, 100))


def _are_percentages(counts: Counts) -> bool:
    """Whether whole numbers are rounded percentages: all sums near 100, and not all equal."""
    totals = counts.totals[counts.totals > 0]
    slack = min(len(counts.features) / 2, 10)
    return len(totals) > 2 and totals.nunique() > 1 and bool((abs(totals - 100) <= slack).all())


def _check_total(path: Path | str, counts: Counts) -> None:
    """Refuse shares that come to more than the whole."""
    totals, largest = counts.totals[counts.totals > 0], counts.matrix.max()
    for whole in (1, 100):
        if (abs(totals / whole - 1) < 0.005).mean() > 0.1 and totals.max() > 1.1 * whole:
            raise TwowayError(
                f"{path}: some samples' shares sum to 100%, but those of {totals.idxmax()!r} to "
                f"{totals.max() / whole:.0%}; give any subtotal or measurement to --set-aside, or "
                "--units proportions to take the table as it is"
            )
    total = totals.median()
    whole = 1 if largest <= 1.001 else 100
    if largest <= 100.1 and total > 1.5 * whole:
        raise TwowayError(
            f"{path}: the shares of a sample sum to {100 * total / whole:.0f}%, so the table "
            "stacks several ranks, has subtotals, or is log-transformed; give --taxa FIRST..LAST "
            "for the rows of one rank, or --units proportions to take it as it is"
        )


def _check_decimals(path: Path | str, counts: Counts) -> None:
    """Refuse counts that a few decimals would turn into proportions."""
    cells = counts.matrix.tocoo()
    broken = cells.data % 1 != 0
    decimals = cells.data[broken]
    rows, columns = (axis[broken] for axis in cells.coords)
    sample, feature = counts.samples[rows[0]], counts.features[columns[0]]
    place = f"{path}: sample {sample!r} has {decimals[0]} of {feature!r}"
    for places, size, name in zip(
        (columns, rows), cells.shape[::-1], (feature, sample), strict=True
    ):
        if len(np.unique(places)) <= min(3, size / 4) and broken.mean() < 0.5:
            raise TwowayError(
                f"{place}, among whole counts; correct it, or give --set-aside "
                f"{shlex.quote(name)} or --units reads"
            )
    three_places = np.all(decimals.round(3) == decimals) and np.any(decimals.round(2) != decimals)
    if three_places and decimals.min() > 1 and cells.data.max() < 1000:
        raise TwowayError(f"{place}; {_THOUSANDS}")
