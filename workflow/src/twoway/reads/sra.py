"""Turning .sra archives into SFF or FASTQ, with the SRA tools kept off the network."""

import os
import re
import shutil
import subprocess
import tempfile
from functools import cache
from pathlib import Path

from twoway.errors import TwowayError
from twoway.files import atomic
from twoway.tools import require

# The tools call NCBI and cloud metadata addresses even when given a local file.
_OFFLINE_SETTINGS = """\
/LIBS/GUID = "00000000-0000-4000-8000-000000000000"
/repository/remote/disabled = "true"
/repository/remote/main/CGI/disabled = "true"
/repository/remote/main/SDL.2/disabled = "true"
/repository/remote/protected/SDL.2/disabled = "true"
/repository/site/disabled = "true"
/repository/user/cache-disabled = "true"
/libs/cloud/report_instance_identity = "false"
"""


class NoFlowgrams(TwowayError):
    """The archive holds only bases and qualities."""


def has_flowgrams(sra: Path) -> bool:
    with tempfile.TemporaryDirectory() as scratch:
        try:
            dump_sff(sra, Path(scratch) / "first.sff", spots=1)
        except NoFlowgrams:
            return False
    return True


def dump_sff(sra: Path, sff: Path, *, spots: int | None = None) -> None:
    """Write the run, or its first `spots` reads, as an SFF file."""
    with atomic(sff) as draft:
        [made] = _dump("sff-dump", sra, draft.parent / "dump", spots)
        made.replace(draft)


def dump_fastq(sra: Path, folder: Path, *, spots: int | None = None) -> list[Path]:
    """Write the run's biological reads into `folder`: one file, or two for pairs.

    As in ENA's FASTQ, the parts marked as technical (key, barcode, often the primer) are left out.
    """
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder, prefix=".partial-") as scratch:
        options = ("--split-3", "--skip-technical", "--clip")
        made = _dump("fastq-dump", sra, Path(scratch) / "dump", spots, *options)
        mates = [file for file in made if file.stem.endswith(("_1", "_2"))]
        return [
            file.replace(folder / (sra.stem + file.name.removeprefix("run")))
            for file in mates or made
        ]


def count_spots(sra: Path) -> int:
    """The number of reads, or of pairs."""
    with tempfile.TemporaryDirectory() as scratch:
        printed = _read("vdb-dump", sra, Path(scratch), "--id_range")
    return int(re.sub(r"\D", "", printed.rpartition("row-count")[2]))


def toolkit_version() -> str:
    with tempfile.TemporaryDirectory() as scratch:
        printed = _run_offline("fastq-dump", Path(scratch), "--version").stdout
    return next(iter(re.findall(r": (\d+\.\d+\.\d+)", printed)), "unknown")


def _dump(program: str, sra: Path, folder: Path, spots: int | None, *options: str) -> list[Path]:
    """Run a dump program in the new `folder`, and return the files that it wrote."""
    folder.mkdir()
    limit = ("--maxSpotId", str(spots)) if spots else ()
    _read(program, sra, folder, *options, *limit, "--outdir", "out")
    if made := sorted((folder / "out").glob("*")):
        return made
    raise TwowayError(f"{sra}: the archive holds no reads")


def _read(program: str, sra: Path, folder: Path, *options: str) -> str:
    """What a program prints when it has read the archive."""
    # The tools name their output after the input, and take some names for accessions to look up.
    (folder / "run.sra").symlink_to(sra.resolve(strict=True))
    done = _run_offline(program, folder, *options, "--ncbi_error_report", "never", "./run.sra")
    printed = " ".join(done.stdout.split())
    if "cannot be transformed into SFF" in printed:
        raise NoFlowgrams(f"{sra}: the archive kept no flowgrams; set clean.denoise: quality")
    if done.returncode < 0:
        raise ChildProcessError(f"{sra}: {program} was ended by signal {-done.returncode}")
    if done.returncode:
        raise TwowayError(f"{sra}: {program} cannot read it ({printed[:200]})")
    return printed


def _run_offline(program: str, folder: Path, *arguments: str) -> subprocess.CompletedProcess[str]:
    require("fastq-dump")  # the others come with it
    settings = folder.absolute() / "offline.mkfg"
    settings.write_text(_OFFLINE_SETTINGS)
    return subprocess.run(
        [*_without_network(), program, *arguments],
        cwd=folder,
        env=os.environ | {"HOME": str(settings.parent), "NCBI_SETTINGS": str(settings)},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
    )


@cache
def _without_network() -> tuple[str, ...]:
    """The words that put a command in a private network namespace, where the system allows one."""
    if shutil.which("unshare"):
        for words in (("unshare", "--net"), ("unshare", "--map-root-user", "--net")):
            if subprocess.run([*words, "true"], capture_output=True).returncode == 0:
                return words
    return ()
