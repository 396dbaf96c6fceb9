import gzip
import random

import pytest

from tests.loopback import Archive
from twoway.fetch.web import Web
from twoway.files import read_tsv
from twoway.run import Run
from twoway.settings.parsing import parse_settings
from twoway.steps import collect_runs, list_runs, probe_runs


@pytest.fixture
def archive():
    with Archive() as archive:
        yield archive


@pytest.fixture
def web():
    return Web(retries=4, backoff=0.001, timeout=20)


@pytest.fixture
def unhurried(monkeypatch):
    """The pauses that requests would have made, in place of making them."""
    pauses = []
    monkeypatch.setattr("time.sleep", pauses.append)
    return pauses


@pytest.fixture(scope="session")
def fastq():
    def make(seed=0, start="", quality="I"):
        rng = random.Random(seed)
        reads = [start + "".join(rng.choices("ACGT", k=100)) for _ in range(5)]
        text = "".join(f"@r{i}\n{r}\n+\n{quality * len(r)}\n" for i, r in enumerate(reads))
        return gzip.compress(text.encode(), mtime=0)

    return make


@pytest.fixture
def illumina(archive, fastq):
    """Add a run of which ENA has files with these endings."""

    def add(run, endings=("_1", "_2"), start="", quality="I", **fields):
        files = {f"{run}{end}.fastq.gz": fastq(run + end, start, quality) for end in endings}
        return archive.add_run(run, platform="ILLUMINA", fastq=files, **fields)

    return add


@pytest.fixture
def fetch(archive, tmp_path, unhurried):
    """The whole stage in this process, into tmp_path. Returns the sheet."""

    def run(*accessions, clean=None, metadata=None, k="auto", depth="auto", **changes):
        settings = parse_settings(
            {
                "input": {"accessions": list(accessions or ["SRP1"]), "metadata": metadata},
                "fetch": archive.settings | {"retries": 4} | changes,
                "clean": clean,
                "model": {"k": k},
                "distances": {"depth": depth},
            }
        )
        for module in (list_runs, probe_runs, collect_runs):
            module.step(Run.at(tmp_path), settings)
        return read_tsv(tmp_path / "reads/sheet.tsv", text=("platform",)).astype(object).fillna("")

    return run
