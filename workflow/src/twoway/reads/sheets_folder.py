"""Samples from the names of FASTQ and SFF files."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from twoway.errors import TwowayError
from twoway.importing.grid import tidy
from twoway.reads.sheets_entry import READ_FILE, Entry

_ILLUMINA = re.compile(
    r"(?P<sample>.+?)(?P<number>_S\d+|_[ACGT-]{6,}(?=_L\d{3}))?(?P<lane>_L\d{3})?"
    r"[._-](?P<mate>[Rr][12]|I[12])(?!.*[._-][RI][12](?:_|\b))"
    r"(?P<part>_\d{3})?(?P<rest>[._-][A-Za-z][\w.-]*)?"
)
# These may also number samples, so they mark mates only if the folder has just the two of them.
_MARKED = re.compile(
    r"(?P<sample>.+)[._](?P<mate>\d+|F|R|fwd|rev|forward|reverse)(?P<rest>[._][A-Za-z][A-Za-z._]*)?"
)
_MARKS = ({"1", "2"}, {"F", "R"}, {"fwd", "rev"}, {"forward", "reverse"})


class _Name(NamedTuple):
    sample: str
    number: str = ""  # the sample's place in the sequencer's sheet
    part: str = ""  # lane, chunk and the like


def files_in(folder: Path) -> tuple[list[Path], list[Path]]:
    """The read files to use, and those passed over: subfolders count only if the top has none."""
    found = list(_walk(folder))
    if not found:
        raise TwowayError(f"{folder}: no .fastq, .fq or .sff files, here or in its subfolders")
    top = [file for file in found if file.parent == folder]
    # bcl2fastq leaves Undetermined reads above the projects' folders.
    if len(top) < len(found) and not entries_of(top):
        return found, []
    return top, [file for file in found if file.parent != folder]


def entries_of(files: Sequence[Path]) -> list[Entry]:
    """Pair mates and merge lanes. Index reads and Undetermined reads are left out."""
    # A file that is there both packed and unpacked counts once.
    unique = {(file.parent, stem(file)): file for file in files}
    marks = {m["mate"] for _, name in unique if (m := _MARKED.fullmatch(name))}
    groups: defaultdict[_Name, dict[str, Path]] = defaultdict(dict)
    for (_, label), file in unique.items():
        is_sff = ".sff" in file.name.lower()
        name, mate = (_Name(label), "") if is_sff else _parse(label, marks)
        if name.sample == "Undetermined":
            continue
        if mate in groups[name]:
            raise TwowayError(
                f"{file} and {groups[name][mate]} name the same sample; list them in a sample "
                "sheet, under one name to merge them or two to keep them apart"
            )
        groups[name][mate] = file
    namesakes = defaultdict(set)
    for name in groups:
        namesakes[name.sample].add(name.number)
    entries = []
    for name, mates in groups.items():
        if "2" in mates and "1" not in mates:
            raise TwowayError(f"{mates['2']}: its mate, the file of first reads, is missing")
        sample = name.sample + (name.number if len(namesakes[name.sample]) > 1 else "")
        first = mates.get("1") or mates.get("")  # beside a pair, a third file has leftover reads
        if not first:
            raise TwowayError(
                f"{next(iter(mates.values()))}: named like index reads, with no reads beside it; "
                "if it is a sample, list it in a sample sheet"
            )
        entries.append(Entry(str(first), tidy(sample), first, mates.get("2")))
    return entries


def stem(file: Path) -> str:
    name = READ_FILE.fullmatch(file.name)
    return name["stem"] if name else file.stem


def _parse(label: str, marks: set[str]) -> tuple[_Name, str]:
    if found := _ILLUMINA.fullmatch(label):
        sample, number, lane, mate, part, rest = found.groups("")
        # What follows the mate may tell samples apart, or a cleaned copy from the raw file.
        return _Name(sample, number + rest, lane + part), mate.lstrip("Rr")
    if marks in _MARKS and (found := _MARKED.fullmatch(label)):
        mate = "1" if found["mate"] == min(marks) else "2"
        return _Name(found["sample"], found["rest"] or ""), mate
    return _Name(label), ""


def _walk(folder: Path) -> Iterator[Path]:
    for place, folders, names in os.walk(folder, followlinks=True):
        # A folder with .snakemake in it has results, perhaps this very run's.
        folders[:] = sorted(
            name
            for name in folders
            if not name.startswith((".", "__MACOSX"))
            and not Path(place, name, ".snakemake").exists()
        )
        for name in sorted(names):
            if READ_FILE.fullmatch(name) and not name.startswith("."):
                yield Path(place, name)
