"""The samples in multiplexed SFF files, from a mothur oligos file or a QIIME 1 mapping file."""

import re
from dataclasses import replace
from pathlib import Path

from twoway import headings
from twoway.errors import TwowayError
from twoway.importing.grid import read_records, tidy
from twoway.metadata.controls import roles_in
from twoway.reads.sheets_entry import Entry
from twoway.text import read_text

BARCODE = re.compile("barcode(seq|sequence)?|mid")
PRIMER = re.compile("(linker|forward|fwd)?primer(seq|sequence)?")

_OLIGOS = ("forward", "reverse", "primer", "barcode", "linker", "spacer")


def with_barcodes(files: list[Entry], path: Path) -> list[Entry]:
    """Give each SFF file the barcode of its sample, or else all the barcodes in `path`."""
    coded = _read_oligos(path) or _read_mapping(path)
    if not coded:
        raise TwowayError(f"{path}: there are no barcodes in it")
    if not all(file.is_sff for file in files):
        raise TwowayError(
            f"{path}: barcodes are for SFF files; split FASTQ files by sample first, "
            "and leave input.barcodes out"
        )
    named = {code.sample for code in coded}
    are_split = any(file.sample in named for file in files)
    entries = []
    for file in files:
        if are_split:
            own = [code for code in coded if code.sample == file.sample]
        elif len(coded) == 1 and len(files) > 1:  # one barcode tells no samples apart
            own = [replace(coded[0], sample=file.sample)]
        else:
            own = [
                c for c in coded if file.file1.name.startswith(c.attributes.get("run_prefix", ""))
            ]
        entries += [
            replace(
                code,
                file1=file.file1,
                role=file.role or code.role,
                attributes=code.attributes | file.attributes,
            )
            for code in own
        ] or [file]
    return entries


def _read_oligos(path: Path) -> list[Entry]:
    lines = [
        (number, words)
        for number, line in enumerate(read_text(path).split("\n"), 1)
        if (words := line.split()) and not words[0].startswith("#")
    ]
    if (
        not lines
        or lines[0][1][0].lower() not in _OLIGOS
        or headings.find(lines[0][1], headings.SAMPLE)
    ):
        return []
    primer = ",".join(w[1] for _, w in lines if w[0].lower() in ("forward", "primer") and w[1:])
    entries = []
    for number, (kind, *words) in lines:
        place = f"{path}, line {number}"
        if kind.lower() not in _OLIGOS:
            raise TwowayError(f"{place}: {kind!r} is not one of {', '.join(_OLIGOS)}")
        if kind.lower() != "barcode":
            continue
        if len(words) != 2:
            raise TwowayError(f"{place}: expected one barcode and a sample name without spaces")
        if words[1] != "ignore":
            entries.append(Entry(place, tidy(words[1]), path, barcode=words[0], primer=primer))
    return entries


def _read_mapping(path: Path) -> list[Entry]:
    header, rows = read_records(path, sheet="map|barcode|sample")
    barcode, primer = (headings.find(header, pattern) for pattern in (BARCODE, PRIMER))
    if not barcode:
        raise TwowayError(
            f"{path}: neither an oligos file with barcode lines nor a mapping file with a "
            "BarcodeSequence column"
        )
    sample = headings.find(header, headings.SAMPLE) or header[0]
    roles = roles_in(header, {cells[header.index(sample)]: cells for _, cells in rows})
    entries = []
    for line, cells in rows:
        attributes = dict(zip(header, cells, strict=True))
        name, bases, mix = (
            attributes.pop(sample),
            attributes.pop(barcode),
            attributes.pop(primer or "", ""),
        )
        place = f"{path}, line {line}"
        entries.append(
            Entry(place, name, path, None, bases, mix, roles.get(name, ""), "", attributes)
        )
    return entries
