"""What the report holds."""

from typing import Annotated

from twoway.settings.fields import Option, Section, Texts


class Report(Section):
    """The report, which is meant to be safe to mail."""

    columns: Annotated[Texts, Option("A,B", ("--report-columns",))] = []
    """Columns of the metadata to include although they could identify someone."""
