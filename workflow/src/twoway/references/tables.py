"""Naming the features of a user's table that are sequences, or come with them."""

import logging
from dataclasses import dataclass, field

import pandas as pd

from twoway.counts import Counts
from twoway.settings import Settings

log = logging.getLogger(__name__)

_SEQUENCE = r"[ACGTURYKMSWBDHVN.-]{50,}"


@dataclass
class TableNamer:
    """Completes a table's lineages when called, and keeps the account of what it did."""

    settings: Settings
    matches: pd.DataFrame | None = None
    notes: list[str] = field(default_factory=list)
    unreachable: list[str] = field(default_factory=list)

    def __call__(
        self, counts: Counts, lineages: pd.DataFrame, sequences: pd.Series | None
    ) -> pd.DataFrame:
        """Ranks that the table has stay as they are. If it has none, all come from references."""
        texts = counts.features.to_series() if sequences is None else sequences[counts.features]
        found = texts[texts.str.strip().str.fullmatch(_SEQUENCE, case=False, na=False)]
        if found.empty or not self.settings.reference.species:
            return lineages
        # Most tables have no sequences, and should not pay for these imports.
        from twoway.fetch.web import Web
        from twoway.references.naming import Namer
        from twoway.references.preparing import prepare_naming

        known = lineages.loc[found.index]
        has_lineages = (known != "").any(axis=None)
        web = Web.of(self.settings.fetch)
        files = prepare_naming(self.settings.reference, web, "none" if has_lineages else "optional")
        namer, self.unreachable = Namer(files), list(files.unreachable)
        naming = namer.add_species(known if has_lineages else namer.classify(found), found, counts)
        self.matches, self.notes = naming.matches if namer.files.species else None, naming.notes
        for note in self.notes:
            log.info("%s", note)
        completed = lineages.copy()
        completed.loc[found.index] = naming.taxonomy
        return completed
