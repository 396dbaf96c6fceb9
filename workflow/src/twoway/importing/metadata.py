"""Facts about samples: QIIME's files, mothur's design files, CSV and workbooks."""

import re
from collections.abc import Collection
from pathlib import Path
from typing import TYPE_CHECKING

from twoway import headings
from twoway.errors import TwowayError
from twoway.importing.grid import check_names, read_records
from twoway.importing.limits import MAX_SAMPLES, check_limit
from twoway.importing.mangling import respellings
from twoway.metadata.controls import role_by_name, roles_in
from twoway.names import distinct

if TYPE_CHECKING:
    import pandas as pd

_OTHER_KEYS = re.compile(r"id|name|group|run|runaccession")


def read_facts(path: Path, samples: Collection[str] = ()) -> tuple[list[str], dict[str, list[str]]]:
    """The headings, and each sample's cells under them. `samples` help to find the names."""
    header, rows = read_records(path, sheet="meta|sample|map|design")
    known = set(samples)
    named = headings.find(header, headings.SAMPLE)
    has_header = named or headings.means(header[0], _OTHER_KEYS, headings.ID)
    if (header[0] in known and not named) or (not has_header and path.suffix.lower() == ".design"):
        rows = [(0, header), *rows]
        names = ["sample", "treatment", *(f"column{n}" for n in range(3, len(header) + 1))]
        header = names[: len(header)]
    check_limit(path, len(rows), MAX_SAMPLES, "samples")
    if not rows:
        raise TwowayError(f"{path}: there is a header and no sample")
    key = header.index(named) if named else 0
    if known:
        matches = respellings((cells[key] for _, cells in rows), known)
        for at in range(len(header)) if not matches else ():
            other = respellings((cells[at] for _, cells in rows), known)
            # Another column is the key only if it names most samples, as a chance match would not.
            if len(other) > max(len(matches), min(len(known), len(rows)) / 2):
                key, matches = at, other
        if not matches:
            raise TwowayError(
                f"{path}: no name matches a sample ({rows[0][1][key]!r} here, "
                f"{next(iter(samples))!r} in the data); spell the names as the data does"
            )
        for _, cells in rows:
            cells[key] = matches.get(cells[key], cells[key])
    for line, cells in rows:
        if not cells[key]:
            raise TwowayError(f"{path}, line {line}: the row has no sample name; name or remove it")
    records = dict.fromkeys(tuple(cells) for _, cells in rows)  # a row pasted twice is harmless
    check_names(path, (cells[key] for cells in records), "sample")
    kept = [at for at, heading in enumerate(header) if at != key and heading]
    columns = distinct(["sample", *(header[at] for at in kept)])[1:]
    return columns, {cells[key]: [cells[at] for at in kept] for cells in records}


def read_metadata(path: Path, samples: "Collection[str] | pd.Index" = ()) -> "pd.DataFrame":
    """The file as text, indexed by sample. Empty cells are empty strings."""
    import pandas as pd

    columns, facts = read_facts(Path(path), samples)
    index = pd.Index(list(facts), name="sample", dtype=str)
    return pd.DataFrame(list(facts.values()), index, columns, dtype=str)


def read_roles(metadata: Path | None, samples: Collection[str] = ()) -> dict[str, str]:
    return roles_in(*read_facts(metadata, samples)) if metadata else {}


def stated_roles(metadata: str | None) -> list[str]:
    """All that the import of a table or a sheet takes from the metadata, as a rule's param."""
    try:
        roles = read_roles(Path(metadata) if metadata else None)
    except TwowayError:
        return []  # the job that reads the file reports it
    return sorted(
        f"{name}: {role}"
        for name, role in roles.items()
        if {role, role_by_name(name)} != {"sample"}
    )
