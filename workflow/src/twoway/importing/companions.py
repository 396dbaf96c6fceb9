"""The names in the metadata and the taxonomy, which help to read a table. Read on first use."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from twoway.errors import TwowayError
from twoway.importing.metadata import read_metadata_rows
from twoway.importing.sources import Source
from twoway.importing.taxonomy import read_taxonomy


@dataclass
class Companions:
    """Errors are ignored here: each file is read again, and checked, once the table is known."""

    taxonomy: "Source | None"
    metadata: "Source | None"
    objects: Collection[str] = ()

    @cached_property
    def features(self) -> set[str]:
        with suppress(TwowayError):
            if self.taxonomy is not None:
                return set(read_taxonomy(self.taxonomy, objects=self.objects).index)
        return set()

    @cached_property
    def metadata_rows(self) -> tuple[list[str], dict[str, list[str]]]:
        """The metadata's headings, and its rows by sample."""
        with suppress(TwowayError):
            if self.metadata is not None:
                return read_metadata_rows(self.metadata, objects=self.objects)
        return [], {}

    @property
    def samples(self) -> Collection[str]:
        return self.metadata_rows[1]
