"""Getting runs onto the disk, each only once.

A receipt beside a run's files says that they are whole. It, and not Snakemake's record of jobs,
decides whether to download, so no change of code, settings or batches fetches a run again.
"""

import logging
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from twoway.checksums import digest
from twoway.errors import TwowayError
from twoway.fetch import ncbi
from twoway.fetch.contents import examine
from twoway.fetch.download import WrongChecksum, download
from twoway.fetch.names import Unusable, local_files, pick_fastq, stamp
from twoway.fetch.web import Refused, TransientError, Web
from twoway.files import move_into_place, read_json, write_json
from twoway.settings.fetch import Fetch

log = logging.getLogger(__name__)

OUTAGE = 3  # runs in a row that fail every retry

Run = Any  # a row of a run table, from itertuples


@dataclass(frozen=True)
class Receipt:
    source: str  # local, ncbi, ena or submitted (the submitter's own SFF file at ENA)
    format: str
    files: list[str]
    stamps: list[list[int]]
    checksums: list[str]
    reads: int
    version: int = 1


def sources(run: Run, source: str) -> list[str]:
    """Where to look for a run, best first."""
    fastq = ["ena"] if run.fastq_ftp else []
    sff = ["submitted"] if run.submitted_ftp.lower().endswith((".sff", ".sff.gz")) else []
    sff = [] if ";" in run.submitted_ftp else sff
    if source != "auto":
        return ["ncbi"] if source == "ncbi" else fastq + sff
    # ENA's FASTQ is no stand-in for flowgrams: it would put one run on another cleaning route.
    return ["ncbi", *sff] if run.instrument_platform == "LS454" else [*fastq, "ncbi"]


class Store:
    """The folder of downloads, the user's own files, and the archives behind them."""

    def __init__(self, folder: Path, settings: Fetch) -> None:
        self.folder, self.settings, self.web = folder, settings, Web.of(settings)
        self.local = local_files(Path(settings.local_runs)) if settings.local_runs else {}

    def sources(self, run: Run) -> list[str]:
        return ["local"] if run.Index in self.local else sources(run, self.settings.source)

    def held(self, run: Run) -> Receipt | None:
        """The run's receipt, if its files are still as they were."""
        for source in self.sources(run):
            if (path := self.folder / run.Index / f"{source}.json").exists():
                receipt = Receipt(**read_json(path))
                files = self.local[run.Index] if source == "local" else receipt.files
                if receipt.files == list(map(str, files)) and receipt.stamps == [
                    _stamp(Path(file), source) for file in files
                ]:
                    return receipt
        return None

    def obtain(self, run: Run) -> Receipt:
        """The run from the first source that has it. Refused only if every source refuses."""
        if receipt := self.held(run):
            return receipt
        problems: list[TwowayError] = []
        for source in self.sources(run):
            try:
                receipt = self._take(run, source)
            except (Refused, TransientError) as problem:
                problems.append(problem)
                continue
            write_json(asdict(receipt), self.folder / run.Index / f"{source}.json")
            log.info("%s: %s from %s", run.Index, receipt.format, source)
            return receipt
        # A checksum that is wrong on every try means that the archive's copy is damaged.
        final = all(isinstance(problem, Refused | WrongChecksum) for problem in problems)
        raise (Refused if final else TransientError)("; ".join(map(str, problems)))

    def obtain_all(self, runs: pd.DataFrame) -> dict[str, Receipt | Refused | TransientError]:
        """Each run's receipt, or why there is none."""
        outcomes: dict[str, Receipt | Refused | TransientError] = {}
        failures = 0
        for run in runs.itertuples():
            name = str(run.Index)
            try:
                outcomes[name] = self.obtain(run)
            except (Refused, TransientError) as problem:
                log.info("%s: %s", name, problem)
                outcomes[name] = problem
            failures = failures + 1 if isinstance(outcomes[name], TransientError) else 0
            if failures == OUTAGE:
                raise TwowayError(
                    f"the archive seems to be down ({name}: {outcomes[name]}); "
                    "run the same command later to go on from here"
                )
        return outcomes

    def _take(self, run: Run, source: str) -> Receipt:
        files = self.local[run.Index] if source == "local" else self._download(run, source)
        try:
            form, reads = examine(files)
            if source == "submitted" and reads > 1.5 * int(run.read_count or reads):
                raise Unusable("the submitted SFF file holds the reads of other runs too")
        except Unusable as problem:
            if source == "local":
                raise TwowayError(f"{problem}; replace it in fetch.local_runs") from None
            for file in files:
                file.unlink()
            raise Refused(str(problem)) from None
        if source == "ncbi" and form != "sra":
            move_into_place(files[0], renamed := files[0].with_suffix(f".{form}"))
            files = [renamed]
        return Receipt(
            source=source,
            format=form,
            files=list(map(str, files)),
            stamps=[_stamp(file, source) for file in files],
            checksums=[digest(file) for file in files],
            reads=reads,
        )

    def _download(self, run: Run, source: str) -> list[Path]:
        scheme = self.settings.ena_file_scheme
        if source == "ncbi":
            *mirrors, last = ncbi.locate(run.Index, self.settings.locator_url, self.web)
            for copy in mirrors:
                try:
                    return [self._save(run, ".sra", *copy)]
                except (Refused, TransientError) as problem:
                    log.info("%s; trying another copy", problem)
            return [self._save(run, ".sra", *last)]
        if source == "submitted":
            ending = ".sff.gz" if run.submitted_ftp.lower().endswith(".gz") else ".sff"
            return [self._save(run, ending, _url(run.submitted_ftp, scheme), run.submitted_md5)]
        listed = run.fastq_ftp.split(";")
        md5s = dict(zip(listed, run.fastq_md5.split(";"), strict=False))
        try:
            chosen = pick_fastq(listed)
        except Unusable as problem:
            raise Refused(str(problem)) from None
        mates = ["_1", "_2"] if len(chosen) == 2 else [""]
        return [
            self._save(run, f"{mate}.fastq.gz", _url(place, scheme), md5s.get(place, ""))
            for mate, place in zip(mates, chosen, strict=True)
        ]

    def _save(self, run: Run, ending: str, url: str, md5: str) -> Path:
        if len(md5) != 32:
            raise Refused("the archive gives no checksum for its file")
        path = self.folder / run.Index / f"{run.Index}{ending}"
        if not (path.exists() and digest(path, "md5") == f"md5:{md5.lower()}"):
            download(url, path, checksum=f"md5:{md5}", web=self.web)
        return path


def _url(place: str, scheme: str) -> str:
    # Submitted files keep their names, in which # is common.
    return f"{scheme}://{place.rpartition('://')[2].replace('#', '%23')}"


def _stamp(file: Path, source: str) -> list[int]:
    """What shows cheaply that a file has changed. Downloads may be copied, so not their time."""
    return stamp(file) if source == "local" else stamp(file)[:1]
