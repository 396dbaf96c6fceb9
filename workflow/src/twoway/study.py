"""A table with what is known of its features and samples."""

from dataclasses import dataclass, field

import pandas as pd

from twoway.counts import Counts


@dataclass
class Study:
    """Counts, what is known of their features and samples, and notes on how they were read."""

    counts: Counts
    taxonomy: pd.DataFrame | None = None
    metadata: pd.DataFrame | None = None
    notes: list[str] = field(default_factory=list)
    has_percent_signs: bool = False
