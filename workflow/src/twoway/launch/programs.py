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
    programs = ["mothur"] * (settings.has_counts and settings.distances.engine == "mothur")
    if settings.has_reads and settings.otus.method in ("opti", "average"):
        programs = _for_cleaning(settings)
    if settings.route == "archive" and settings.fetch.source == "ncbi":
        programs += _SRA
    return programs if settings.route else []


def versions(settings: Settings, *, cleaned_by_mothur: bool) -> dict[str, str]:
    used = [*needed(settings), *(_for_cleaning(settings) if cleaned_by_mothur else ())]
    found = {name: _version(name) for name in dict.fromkeys(used) if name not in _SRA}
    if settings.route == "archive" and shutil.which("fastq-dump"):
        found["sra-tools"] = sra.toolkit_version()
    return found


def _for_cleaning(settings: Settings) -> list[str]:
    return ["mothur", "vsearch"] if settings.clean.chimeras == "vsearch" else ["mothur"]


def _version(program: str) -> str:
    with tempfile.TemporaryDirectory() as scratch:  # mothur leaves a log wherever it starts
        done = subprocess.run([program, "--version"], cwd=scratch, capture_output=True, text=True)
    number = re.search(r"(?:version=| v)(\d[.\d]+)", done.stdout + done.stderr)
    return number[1] if number else "unknown"
