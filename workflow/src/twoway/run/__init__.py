"""A run's results. This package alone knows their paths, and it loads and saves them strictly."""

import re
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from twoway.run.counts import Metadata, Otus
from twoway.run.descriptions import CentreTrees, Figures, Scorecard
from twoway.run.distances import DistanceFolder, Ordination, Trees
from twoway.run.fetch import Fetch, Reference
from twoway.run.known import Known
from twoway.run.models import Model
from twoway.run.reads import Clean, Reads
from twoway.run.statistics import Statistics
from twoway.run.storage import JSON, TEXT, Folder, OptionalResult, Place, Result, Store, table
from twoway.settings.fields import is_url

if TYPE_CHECKING:
    import pandas as pd


class Provenance(Folder):
    #: `settings`, `seed`, `date`, `packages`, `tools` and `checksums`.
    record: Result[dict[str, Any]] = Result("provenance.json", JSON)
    config: Result[str] = Result("config.yaml", TEXT)
    #: The closing words of `twoway run`.
    summary: Result[str] = Result("summary.txt", TEXT)
    #: The settings whose default references could not be downloaded, for a later run to try.
    unreachable: OptionalResult[list[str]] = OptionalResult("unreachable.json", JSON)


class Run(Folder):
    """The results in an output folder: `run.otus.counts` loads a file, and assigning saves it."""

    #: Every sample that came in, with the reason if it has no distances.
    samples: "Result[pd.DataFrame]" = Result("samples.tsv", table("reason", "role"))
    #: By sample: the metadata, the leading model's results, and any known type.
    sample_data: "Result[pd.DataFrame]" = Result("sample_data.tsv", table(all_text=True))
    report: Result[str] = Result("report.html", TEXT)
    #: `notes` on which columns of the metadata are in the report.
    report_summary: Result[dict[str, Any]] = Result("report.json", JSON)
    downloads = Place("downloads")
    #: An empty file, by which a deleted folder of downloads is noticed.
    downloads_complete = Place("downloads/complete")

    def __init__(self, store: Store | None, threads: int = 1) -> None:
        super().__init__(store)
        self.threads = threads
        self.fetch = Fetch(store, "fetch")
        self.reference = Reference(store, "reference")
        self.reads = Reads(store, "reads")
        self.clean = Clean(store, "clean")
        self.otus = Otus(store, "otus")
        self.metadata = Metadata(store, "metadata")
        self.distances = DistanceFolder(store, "distances")
        self.ordination = Ordination(store, "ordination")
        self.trees = Trees(store, "trees")
        self.centre_trees = CentreTrees(store, "trees")
        self.known = Known(store, "models/known")
        self.statistics = Statistics(store, "statistics")
        self.figures = Figures(store, "figures")
        self.scorecard = Scorecard(store, "scorecard")
        self.provenance = Provenance(store, "provenance")

    @classmethod
    def at(cls, folder: Path, threads: int = 1) -> "Run":
        return cls(Store(folder), threads)

    @classmethod
    def in_memory(cls, threads: int = 1) -> "Run":
        return cls(Store(None), threads)

    def model(self, name: str) -> Model:
        return Model(self.store, f"models/{name}")

    def result_files(self) -> list[str]:
        folders = [member for member in vars(self).values() if isinstance(member, Folder)]
        folders += map(self.model, ("composition", "pcoa"))
        return super().result_files() + [file for f in folders for file in f.result_files()]

    def input(self, name: str, location: str | None) -> Path | None:
        """The file for the setting `name`, such as table. For a URL, that is its download."""
        if location and is_url(location):
            return self.path(download_path(name, location))
        return Path(location) if location else None

    def fetched_files(self) -> list[Path]:
        """The downloaded inputs, the prepared references and the sheet of checked reads."""
        if self.store is None or self.store.folder is None:
            return []
        return [
            *self.path("inputs").glob("*/*"),
            *self.reference.path().glob("*"),
            self.reads.sheet,
        ]


def download_path(name: str, url: str) -> str:
    file = re.sub(r"[^\w.-]", "_", PurePosixPath(urlsplit(url).path).name)
    return f"inputs/{name}/{file or 'download'}"


#: For rules: each result gives its relative path, so that `OUT.otus.counts` is otus/counts.biom.
OUT: Any = Run(None)
