"""Setting the types against the metadata."""

from typing import Annotated

from twoway.settings.fields import CountOrZero, Option, Section, Text, Texts


class Statistics(Section):
    """Effects of the types' shares."""

    outcome: Annotated[Text | None, Option("COLUMN")] = None
    """The column of the metadata that the study is about."""
    adjust: Annotated[Texts, Option("A,B")] = []
    """Columns to adjust for."""
    figures: CountOrZero = 6
    """Findings that get a figure."""
