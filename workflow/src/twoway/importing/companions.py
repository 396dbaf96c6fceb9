"""What the metadata and the taxonomy say of a table's names. Each is read only if it is asked."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from twoway import headings
from twoway.errors import TwowayError
from twoway.importing.metadata import read_facts
from twoway.importing.sources import Source
from twoway.importing.taxonomy import read_taxonomy


@dataclass
class Companions:
    """A fault in either file is reported when it is read in earnest, with the table's names."""

    taxonomy: "Source | None"
    metadata: "Source | None"
    objects: Collection[str] = ()

    @cached_property
    def features(self) -> set[str]:
        try:
            if self.taxonomy is not None:
                return set(read_taxonomy(self.taxonomy, objects=self.objects).index)
        except TwowayError:
            pass
        return set()

    @cached_property
    def samples(self) -> set[str]:
        return set(self._facts[1])

    @cached_property
    def variables(self) -> set[str]:
        """The metadata's headings, as `headings.plain` gives them."""
        return set(map(headings.plain, self._facts[0]))

    @cached_property
    def _facts(self) -> tuple[list[str], dict[str, list[str]]]:
        try:
            if self.metadata is not None:
                return read_facts(self.metadata, objects=self.objects)
        except TwowayError:
            pass
        return [], {}
