"""From a sheet or a folder to reads/sheet.tsv, with every check that can come before cleaning."""

import hashlib
import logging
import re
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd
import yaml
from jsonschema import Draft202012Validator

from twoway import headings
from twoway.bundle import WORKFLOW_ROOT
from twoway.errors import TwowayError
from twoway.files import write_tsv
from twoway.importing.limits import MAX_SAMPLES, check_limit
from twoway.importing.metadata import read_roles
from twoway.metadata.controls import role_by_name
from twoway.metadata.joining import merge_rows
from twoway.names import listed
from twoway.reads.fastq import LONG_READS, inspect_fastq
from twoway.reads.sff import inspect_sff
from twoway.reads.sheets import list_reads
from twoway.reads.sheets_entry import SHEET_COLUMNS, Entry

log = logging.getLogger(__name__)

_LONG_READS = re.compile(".*(pacbio|smrt|sequel|revio|nanopore|minion|gridion|promethion).*|ont")
_PLATFORMS = {
    "454": re.compile(".*454.*"),
    "iontorrent": re.compile("ion(torrent|pgm|proton|s5|genestudio).*"),
    "illumina": re.compile("illumina.*|.*seq.*"),
}


def write_sheet(
    source: Path,
    barcodes: Path | None,
    metadata: Path | None,
    threads: int,
    sheet: Path,
    *,
    whole: bool = True,
) -> tuple[pd.DataFrame, list[str]]:
    """Write the checked sheet. Gives what its other columns say of the samples, and notes.

    `whole` is as for `inspect_fastq`.
    """
    entries, notes = list_reads(source, barcodes)
    check_limit(source, len(entries), MAX_SAMPLES, "rows")
    rows = _rows(entries)
    _check_files_differ(entries, rows)
    _check_mates(entries)
    notes += _assign_roles(rows, read_roles(metadata, list(rows["sample"])))

    by_files = {entry.files: entry for entry in entries}
    with ThreadPoolExecutor(threads) as pool:
        contents = dict(
            zip(by_files, pool.map(partial(_inspect, whole=whole), by_files.values()), strict=True)
        )
    inspected = pd.DataFrame([contents[entry.files] for entry in entries])
    inspected["platform"] = rows.pop("platform").replace("", None).fillna(inspected["platform"])
    rows = rows.join(inspected)
    rows["reason"] = rows["reads"].eq(0).map({True: "its files hold no reads", False: ""})
    if not rows["reads"].any():
        raise TwowayError(f"{source}: the files hold no reads")
    _check_unpaired(rows)
    copies = rows[rows.duplicated(["digest", "barcode"], keep=False) & (rows["reads"] > 0)]
    if len(copies):
        notes.append(
            f"Samples whose files are copies of another's: {listed(list(copies['sample']))}."
        )

    described = pd.DataFrame(
        [entry.attributes for entry in entries], rows["sample"], dtype=str
    ).fillna("")
    merged = merge_rows(described)
    write_tsv(rows[SHEET_COLUMNS.split()], sheet, index=False)
    log.info("Checked %d samples in %d files or pairs.", len(merged), len(by_files))
    return merged, notes


def _rows(entries: Sequence[Entry]) -> pd.DataFrame:
    schema = yaml.safe_load((WORKFLOW_ROOT / "workflow/schemas/sheet.schema.yaml").read_bytes())
    validator = Draft202012Validator(schema)
    rows = []
    for entry in entries:
        if headings.means(entry.platform, _LONG_READS):
            raise TwowayError(f"{entry.place}: the platform is {entry.platform}. {LONG_READS}")
        platform = (p for p, words in _PLATFORMS.items() if headings.means(entry.platform, words))
        row = {
            "sample": entry.sample,
            "file1": str(entry.file1),
            "file2": str(entry.file2 or ""),
            # A FASTQ file has been split by its barcode already.
            "barcode": entry.barcode.upper() if entry.is_sff else "",
            "primer": entry.primer.upper(),
            "role": entry.role,
            "platform": next(platform, entry.platform),
        }
        for error in validator.iter_errors(row):
            column = error.path[0]
            wanted = schema["properties"][column]["description"]
            raise TwowayError(f"{entry.place}: {column} must be {wanted}, not {error.instance!r}")
        rows.append(row)
    return pd.DataFrame(rows)


def _check_files_differ(entries: Sequence[Entry], rows: pd.DataFrame) -> None:
    """No reads may count twice: a file serves several rows only if each has its own barcode."""
    owners: dict[Path, dict[str, str]] = {}
    for entry, barcode in zip(entries, rows["barcode"], strict=True):
        for file in entry.files:
            taken = owners.setdefault(file.absolute(), {})
            if taken and (not barcode or "" in taken or barcode in taken):
                other = taken.get(barcode) or next(iter(taken.values()))
                advice = "its own barcode" if entry.is_sff else "its own files, split by sample"
                raise TwowayError(
                    f"{entry.place}: {entry.sample!r} has the same reads as {other!r} "
                    f"({f'{file.name} {barcode}'.strip()}); give each row {advice}"
                )
            taken[barcode] = entry.sample


def _check_mates(entries: Sequence[Entry]) -> None:
    paired = [entry for entry in entries if entry.file2]
    for entry in entries:
        if entry.is_sff and entry.file2:
            raise TwowayError(f"{entry.place}: SFF files have no mates; give each its own row")
        if paired and not entry.file2 and not entry.is_sff:
            raise TwowayError(
                f"{entry.place}: the mate of {entry.sample!r} (its second reads) is missing, "
                f"though {paired[0].sample!r} has one; add it, or leave the sample out"
            )


def _assign_roles(rows: pd.DataFrame, stated: dict[str, str]) -> list[str]:
    """Roles come from the sheet, else from the metadata, else from names such as Mock and NTC."""
    given = rows[rows["role"] != ""].groupby("sample")["role"]
    for sample in given.nunique().loc[lambda roles: roles > 1].index[:1]:
        raise TwowayError(f"sample {sample!r} has two roles in the sheet; give it one")
    known = stated | given.first().to_dict()
    rows["role"] = [known.get(sample) or role_by_name(sample) for sample in rows["sample"]]
    controls = rows.loc[rows["role"] != "sample", "sample"]
    if len(controls) == len(rows):
        raise TwowayError("every sample is marked as a control; check the role column")
    named = [sample for sample in controls.unique() if sample not in known]
    note = (
        f"Taken as controls because of their names: {listed(named)}. A role column overrides this."
    )
    return [note] if named else []


def _check_unpaired(rows: pd.DataFrame) -> None:
    """Mates with names that do not show it would count as two samples."""
    files = rows[rows["first_name"] != ""].drop_duplicates("digest")
    for _, alike in files.groupby("first_name")["file1"]:
        # The sheet's counts may be estimates.
        if len(alike) > 1 and len({inspect_fastq(Path(file)).reads for file in alike}) < len(alike):
            raise TwowayError(
                f"{alike.iloc[0]} and {alike.iloc[1]} name the same reads; if they are mates, "
                "list them as file1 and file2 in a sample sheet"
            )


def _inspect(entry: Entry, whole: bool) -> dict[str, Any]:
    if entry.is_sff:
        found = {"reads": inspect_sff(entry.file1).reads, "platform": "454", "first_name": ""}
    else:
        found = inspect_fastq(*entry.files, whole=whole)._asdict()
    digest = hashlib.sha256()
    for file in entry.files:
        with file.open("rb") as stream:
            digest.update(hashlib.file_digest(stream, "sha256").digest())
    return found | {"format": "sff" if entry.is_sff else "fastq", "digest": digest.hexdigest()}
