"""What is fetched from the archives, and the references."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from twoway.references.packaged import packaged_file
from twoway.run.storage import (
    JSON,
    Folder,
    OptionalResult,
    Place,
    Result,
    lazy_format,
    table,
)
from twoway.settings.fields import is_url

if TYPE_CHECKING:
    import pandas as pd


_LISTING = lazy_format("twoway.fetch.runs:read_listing", "twoway.files:write_tsv")


class Fetch(Folder):
    #: Every run of the study, as text, with "" for what is not known.
    listing: "Result[pd.DataFrame]" = Result("listing.tsv", _LISTING)
    probe: "Result[pd.DataFrame]" = Result("probe.tsv", table())
    #: The runs of each download job, by its first.
    batches: Result[dict[str, list[str]]] = Result("batches.json", JSON)
    #: The runs that made the workflow stop, if it did.
    stopped = Place("stopped.tsv")
    runs: "OptionalResult[pd.DataFrame]" = OptionalResult("runs.tsv", table())
    #: The attributes of the samples in the archive.
    metadata: "Result[pd.DataFrame]" = Result("metadata.tsv", table(all_text=True))
    summary: OptionalResult[dict[str, Any]] = OptionalResult("summary.json", JSON)

    def batch_done(self, first_run: str) -> Path:
        """An empty file that marks a download job as finished."""
        return self.place(f"batches/{first_run}.done")


class Reference(Folder):
    alignment = Place("alignment.fasta.gz")
    #: mothur's classifier, trained.
    classifier = Place("classifier")
    #: What `Namer.open` reads.
    naming = Place("naming")

    def lookup(self, name: str) -> Path:
        """The table of flowgram noise for the setting lookup_flx or lookup_titanium."""
        return self.place(f"{name}.pat")

    def download(self, name: str) -> Path:
        """The run's copy of the file behind a setting that is a URL."""
        return self.place(f"downloads/{name}")

    def source(self, name: str, location: str) -> Path:
        """The file that `location` stands for as the setting reference.`name`."""
        if is_url(location):
            return self.download(name)
        return Path(packaged_file(name, location) or location)
