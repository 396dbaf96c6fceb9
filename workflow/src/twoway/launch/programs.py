"""The outside programs of a run."""

import re
import shutil
import subprocess
import tempfile

from twoway.reads import sra
from twoway.settings import Settings

_SRA = ("sff-dump", "fastq-dump")


def needed(settings: Settings) -> list[str]:
    """The programs that a run is sure to need, whatever its reads turn out to be."""
    entry = settings.route
    if entry == "table" and settings.distances.engine == "mothur":
        return ["mothur"]
    if entry not in ("archive", "reads"):
        return []
    programs = ["mothur", "vsearch"] if settings.clean.chimeras == "vsearch" else ["mothur"]
    if entry == "archive" and settings.fetch.source == "ncbi":
        programs += _SRA
    return programs


def versions(settings: Settings) -> dict[str, str]:
    found = {name: _version(name) for name in needed(settings) if name not in _SRA}
    if settings.route == "archive" and shutil.which("fastq-dump"):
        found["sra-tools"] = sra.toolkit_version()
    return found


def _version(program: str) -> str:
    with tempfile.TemporaryDirectory() as scratch:  # mothur leaves a log wherever it starts
        done = subprocess.run([program, "--version"], cwd=scratch, capture_output=True, text=True)
    number = re.search(r"(?:version=| v)(\d[.\d]+)", done.stdout + done.stderr)
    return number[1] if number else "unknown"
