"""A table with what is known of its features and samples, and how its file was laid out."""

from dataclasses import dataclass, field
from typing import Literal

import pandas as pd

from twoway.counts import Counts
from twoway.names import listed


@dataclass(frozen=True)
class Layout:
    """How a file was read. An option overrides each part."""

    format: str
    samples_in: Literal["rows", "columns"] | None  # None where the format has no such choice
    name_column: str | None  # the heading over the names of the rows
    samples: int
    taxa: tuple[str, ...]
    set_aside: dict[str, str]  # the reason for each name
    units: Literal["reads", "proportions"]
    rank: str

    def lines(self) -> list[str]:
        """A few lines for the user, each with the options that change it."""
        samples = f"{self.samples:,}" + (f", in {self.samples_in}" if self.samples_in else "")
        if self.name_column is not None:
            column = repr(self.name_column) if self.name_column else "the column with no heading"
            samples += f"; the rows are named by {column}"
        taxa = f"{len(self.taxa):,}, from {_short(self.taxa[0])} to {_short(self.taxa[-1])}"
        parts = [
            ("samples", samples, "--samples-in, --name-column" if self.samples_in else ""),
            ("taxa", taxa, "--taxa"),
            ("set aside", self.left_out() or "nothing", "--set-aside, --keep"),
            ("units", self.units, "--units"),
            ("rank", self.rank, "--rank"),
        ]
        return [
            f"Read as {self.format}:",
            *(f"  {part:<10}{text}" + (by and f"  [{by}]") for part, text, by in parts),
        ]

    def left_out(self) -> str:
        """What was set aside, grouped by reason."""
        names: dict[str, list[str]] = {}
        for name, reason in self.set_aside.items():
            names.setdefault(reason, []).append(name)
        return "; ".join(f"{listed(group, 8)} ({reason})" for reason, group in names.items())


@dataclass
class Study:
    """Counts, what is known of their features and samples, and notes on how they were read."""

    counts: Counts
    taxonomy: pd.DataFrame | None = None
    metadata: pd.DataFrame | None = None
    notes: list[str] = field(default_factory=list)
    sequences: pd.Series | None = None  # by feature, if the table has them beside its names
    layout: Layout | None = None


def _short(name: str) -> str:
    return repr(name if len(name) <= 32 else f"...{name[-29:]}")
