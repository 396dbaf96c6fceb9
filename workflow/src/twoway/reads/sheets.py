"""Which files hold which samples' reads. Planning the workflow asks this, so it is light."""

import os
import re
from dataclasses import replace
from itertools import chain
from pathlib import Path

from twoway import headings
from twoway.checksums import short_digest
from twoway.errors import TwowayError
from twoway.importing.grid import read_records, read_rows, tidy
from twoway.metadata.controls import ROLE, role_of
from twoway.reads.barcodes import BARCODE, PRIMER, with_barcodes
from twoway.reads.sheets_entry import READ_FILE, Entry
from twoway.reads.sheets_folder import entries_of, files_in, stem

_FILE = "(absolute)?(reads?|fastq|fq|sff|file|filename|path|filepath){0,2}"
_COLUMNS = {
    "sample": (headings.SAMPLE, re.compile("id|name|group")),
    "file1": (
        re.compile(rf"(forward|fwd|r1){_FILE}|{_FILE}(1|r1|forward)"),
        re.compile(f"(?=.){_FILE}"),
    ),
    "file2": (re.compile(rf"(reverse|rev|r2){_FILE}|{_FILE}(2|r2|reverse)"),),
    "direction": (re.compile("direction"),),
    "barcode": (BARCODE,),
    "primer": (PRIMER,),
    "role": (ROLE,),
    "platform": (re.compile("(instrument)?platform"),),
}
# In a sheet's `control` column, nf-core/ampliseq's word "control" marks a negative control.
_CONTROL = dict.fromkeys(("control", "yes", "true"), "negative") | {"no": "", "false": ""}


def list_reads(source: Path, barcodes: Path | None = None) -> tuple[list[Entry], list[str]]:
    """The entries of a sample sheet, a folder or one file of reads, and notes on them."""
    source = source.absolute()
    notes = []
    if source.is_dir():
        files, passed_over = files_in(source)
        entries = _exported(source, files) or entries_of(files)
        if passed_over:
            notes.append(
                f"Read files in subfolders were not used: {len(passed_over)}, such as "
                f"{passed_over[0].relative_to(source)}. A sample sheet can list them."
            )
    else:
        entries = entries_of([source]) if READ_FILE.fullmatch(source.name) else _read_sheet(source)
    if not entries:
        raise TwowayError(f"{source}: there are no samples in it")
    return with_barcodes(entries, barcodes) if barcodes else entries, notes


def reads_stamp(source: str, barcodes: str | None) -> str:
    """A digest that changes when a file of reads is added, removed or changed."""
    try:
        entries, _ = list_reads(Path(source), Path(barcodes) if barcodes else None)
        states = [(file, file.stat()) for entry in entries for file in entry.files]
    except (TwowayError, OSError):
        return "unreadable"  # the job that reads the files reports why
    listing = [(str(file), state.st_size, state.st_mtime_ns) for file, state in states]
    return short_digest(repr(listing))


def _exported(folder: Path, files: list[Path]) -> list[Entry]:
    """The entries of QIIME 2's MANIFEST, if it lists just these files.

    QIIME 2 adds a number to each file's name, which need not be the same for mates.
    """
    try:
        entries = _read_sheet(folder / "MANIFEST") if (folder / "MANIFEST").is_file() else []
    except TwowayError:
        return []
    return entries if {file for entry in entries for file in entry.files} == set(files) else []


def _read_sheet(path: Path) -> list[Entry]:
    rows = read_rows(path, sheet="sample|read|manifest")
    first = next(rows, (0, []))
    if any(READ_FILE.fullmatch(cell.strip()) for cell in first[1]):
        return [entry for row in chain([first], rows) for entry in _read_mothur_row(path, *row)]
    header, records = read_records(path, sheet="sample|read|manifest")
    with_files = [
        h for at, h in enumerate(header) if any(READ_FILE.fullmatch(c[at]) for _, c in records)
    ]
    columns = {
        key: headings.find(with_files or header if "file" in key else header, *patterns)
        for key, patterns in _COLUMNS.items()
    }
    if not columns["sample"] or not columns["file1"]:
        raise TwowayError(
            f"{path}: a sample sheet needs the columns sample and file1 (and file2 for pairs), "
            f"and this has {', '.join(header[:8])}; or give the folder of reads itself"
        )
    for heading in set(with_files) - set(columns.values()):
        raise TwowayError(f"{path}: column {heading!r} has read files; name it file1 or file2")
    entries: list[Entry] = []
    reverse: list[Entry] = []
    for line, cells in records:
        place = f"{path}, line {line}"
        attributes = dict(zip(header, cells, strict=True))
        attributes.pop("", None)
        cell = {key: attributes.pop(heading) if heading else "" for key, heading in columns.items()}
        entry = Entry(
            place,
            cell["sample"],
            _locate(cell["file1"], path, place),
            None if cell["file2"] in ("", "NA") else _locate(cell["file2"], path, place),
            cell["barcode"],
            cell["primer"],
            _role(columns["role"], cell["role"]),
            cell["platform"],
            attributes,
        )
        is_reverse = cell["direction"].lower() == "reverse" and not entry.is_sff
        (reverse if is_reverse else entries).append(entry)
    return _with_mates(entries, reverse)


def _read_mothur_row(path: Path, line: int, cells: list[str]) -> list[Entry]:
    """A line of a .files file: two mates, a name and its files, or an SFF file and its oligos."""
    place = f"{path}, line {line}"
    words = [tidy(cell) for cell in cells if cell.strip()]
    if words[0].startswith("#"):
        return []
    name = "" if READ_FILE.fullmatch(words[0]) else words.pop(0)
    if len(words) not in (1, 2):
        raise TwowayError(
            f"{place}: expected a sample and one or two files; reads with index files must be "
            "split by sample first"
        )
    file1, *others = (_locate(word, path, place) for word in words)
    by_name = entries_of([file1])
    entry = Entry(place, name or (by_name[0].sample if by_name else stem(file1)), file1)
    if others and entry.is_sff:
        return with_barcodes([entry], others[0])
    return [replace(entry, file2=others[0]) if others else entry]


def _with_mates(entries: list[Entry], reverse: list[Entry]) -> list[Entry]:
    """Join the rows of QIIME 2's older manifest, which has one for each direction."""
    unpaired: dict[str, list[int]] = {}
    for at, entry in enumerate(entries):
        unpaired.setdefault(entry.sample, []).append(at)
    for mate in reverse:
        if not unpaired.get(mate.sample):
            raise TwowayError(f"{mate.place}: the forward mate of {mate.sample!r} is missing")
        at = unpaired[mate.sample].pop(0)
        entries[at] = replace(entries[at], file2=mate.file1)
    return entries


def _role(heading: str | None, word: str) -> str:
    if headings.plain(heading or "") == "control" and word.lower() in _CONTROL:
        return _CONTROL[word.lower()]
    return role_of(word) or word


def _locate(name: str, sheet: Path, place: str) -> Path:
    """A sheet's file, which may have been compressed since the sheet was written."""
    if not name or "://" in name:
        raise TwowayError(f"{place}: give the path of a file of reads on this computer")
    # QIIME 2's manifests start from $PWD, which was the sheet's folder or the one above it.
    expanded = os.path.expandvars(re.sub(r"^\$\{?PWD\}?/", "", name.replace("\\", "/")))
    for spelling in (name, os.path.expanduser(expanded)):  # noqa: PTH111
        for folder in (sheet.parent, sheet.parent.parent):
            for suffix in ("", ".gz"):
                if (file := folder / f"{spelling}{suffix}").is_file():
                    return file
    raise TwowayError(f"{place}: no file {name}; a relative path starts at the sheet's folder")
