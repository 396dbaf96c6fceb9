"""How the metadata is to be read and tested."""

from typing import Annotated

from twoway.settings.fields import Option, Section, Text


class Design(Section):
    """Columns of the metadata that describe the study's design; null or none for no column."""

    subject: Annotated[Text | None, Option("COLUMN")] = "auto"
    """Whose sample it is; auto looks for a column such as subject or host_subject_id."""
    time: Annotated[Text | None, Option("COLUMN")] = "auto"
    """When it was taken; auto looks for a column such as day or visit."""
    batch: Annotated[Text | None, Option("COLUMN")] = "auto"
    """The sequencing run; auto looks for a column such as run or plate."""
