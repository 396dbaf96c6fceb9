"""The samples' metadata: QIIME's files, mothur's design files, CSV and workbooks."""

import re
from collections.abc import Collection
from pathlib import Path
from typing import TYPE_CHECKING

from twoway import headings
from twoway.errors import TwowayError
from twoway.importing.grid import BIOM_SIGNATURES, check_names, read_grid
from twoway.importing.limits import MAX_SAMPLES, check_limit
from twoway.importing.mangling import respellings
from twoway.importing.sources import SHEETS, Source, open_grid
from twoway.metadata.controls import role_by_name, roles_in
from twoway.names import distinct
from twoway.settings.inputs import Input
from twoway.text import first_bytes

if TYPE_CHECKING:
    import pandas as pd

_OTHER_KEYS = re.compile(r"id|name|group|run|runaccession")


def read_metadata_rows(
    source: Source, samples: Collection[str] = (), objects: Collection[str] = ()
) -> tuple[list[str], dict[str, list[str]]]:
    """The headings, and each sample's cells under them. `samples` help to find the names."""
    known = set(samples)
    grid = open_grid(
        source,
        "metadata",
        objects,
        lambda frame: any(kind.kind not in "iuf" for kind in frame.dtypes),
        lambda frame: known <= {*frame.index.astype(str), *frame.astype(str).to_numpy().ravel()},
    )
    path, (header, rows) = grid.path, grid.records(known)
    named = headings.find(header, headings.SAMPLE)
    has_header = named or headings.means(header[0], _OTHER_KEYS, headings.ID)
    if (header[0] in known and not named) or (
        not has_header and str(path).lower().endswith(".design")
    ):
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


def read_metadata(
    source: Source, samples: "Collection[str] | pd.Index" = (), objects: Collection[str] = ()
) -> "pd.DataFrame":
    """A file or DataFrame as text, indexed by sample. Empty cells are empty strings."""
    import pandas as pd

    columns, by_sample = read_metadata_rows(source, samples, objects)
    index = pd.Index(list(by_sample), name="sample", dtype=str)
    return pd.DataFrame(list(by_sample.values()), index, columns, dtype=str)


def read_metadata_for(source: Source, found: "pd.DataFrame", objects: list[str]) -> "pd.DataFrame":
    """The user's metadata, which may name samples as a column of `found` does: by run, say."""
    try:
        return read_metadata(source, found.index, objects)
    except TwowayError:
        table = read_metadata(source, objects=objects)
        for _, column in found.items():
            aliases = column.str.split(";").explode()  # a merged sample has several runs
            aliases = aliases[aliases.isin(table.index)]
            if aliases.is_unique and len(aliases) > min(len(found), len(table)) / 2:
                named = table.rename(index=dict(zip(aliases, aliases.index, strict=True)))
                return named[~named.index.duplicated()]
        raise


def read_roles(
    metadata: "Source | None", samples: Collection[str] = (), objects: Collection[str] = ()
) -> dict[str, str]:
    return {} if metadata is None else roles_in(*read_metadata_rows(metadata, samples, objects))


def stated_roles(given: Input) -> list[str]:
    """All that the import of a table or a sheet takes from the metadata, as a rule's param."""
    try:
        roles = read_roles(given.metadata, objects=given.objects)
    except TwowayError:
        return []  # the job that reads the file reports it
    return sorted(
        f"{name}: {role}"
        for name, role in roles.items()
        if {role, role_by_name(name)} != {"sample"}
    )


def shared_names(given: Input) -> list[str]:
    """What the metadata can change in the reading of a table, as a rule's param.

    That is which of its variables the table has too, and which column names the samples.
    """
    if not given.metadata:
        return []
    variables: set[str] = set()
    try:
        columns, by_sample = read_metadata_rows(given.metadata, objects=given.objects)
        variables = set(map(headings.plain, columns))
        path = Path(given.table or "")
        if first_bytes(path).startswith(BIOM_SIGNATURES):
            return []
        grid = read_grid(path, SHEETS["counts"], given.objects, given.name_column)
        most = min(len(by_sample), len(grid.head)) / 2
        matches = (len(by_sample.keys() & grid.column(at)) for at in range(len(grid.header[:100])))
        keys = [grid.header[at] for at, found in enumerate(matches) if found > most]
        names = grid.header if keys else [name for _, cells in grid.rows() for name in cells[:3]]
    except TwowayError:  # an R object or a URL, whose names are not known before its job
        return sorted(variables)
    later_keys = [heading for heading in keys if heading != grid.header[0]]
    shared = {name for name in names if headings.plain(name) in variables}
    return sorted(n for n in shared if not headings.means(n, headings.SAMPLE_VARIABLE)) + later_keys
