"""R's .rds and .RData files: phyloseq and SummarizedExperiment objects, matrices and data frames.

The rdata package parses the file. Only the objects and slots that are needed are converted, so
a model or a plot in the same workspace does no harm.
"""

import struct
import warnings
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from rdata.parser import DEFAULT_ALTREP_MAP, CharFlags, RObject, RObjectType
from rdata.parser._parser import BYTECODE_SPECIAL_SET, parse_r_object_info
from rdata.parser._xdr import ParserXDR
from scipy import sparse

from twoway.errors import TwowayError
from twoway.text import read_bytes

_WITHOUT_CONTENT = (250, 252)  # the base namespace, and an unbound value
_IN_BYTECODE = {kind.value for kind in BYTECODE_SPECIAL_SET}
_info = lru_cache(parse_r_object_info)
_BASES = b"NACMGRSVTWYHKDBN".ljust(256, b"-")  # Biostrings has a bit for each of A, C, G and T
_RANGE = ("group", "start", "width", "NAMES")
_NULL = "\x01NULL\x01"  # what an empty slot holds


@dataclass(frozen=True)
class Parts:
    """What one object holds. A plain matrix or data frame could be any part, and so is all."""

    kind: str
    counts: pd.DataFrame | None  # with samples in rows, unless the object is plain
    taxonomy: pd.DataFrame | None
    metadata: pd.DataFrame | None
    sequences: pd.Series | None = None  # by feature

    @property
    def is_plain(self) -> bool:
        return self.counts is self.taxonomy


def read_objects(path: Path, wanted: Collection[str] = ()) -> dict[str, Parts]:
    """The objects in a file that are tables or hold them, by name: those `wanted`, if any are."""
    content = memoryview(read_bytes(path))
    is_workspace = content[:3] == b"RDX"
    parser = _Parser(
        content[7 if is_workspace else 2 :],
        expand_altrep=True,
        altrep_constructor_dict=DEFAULT_ALTREP_MAP,
    )
    try:
        with warnings.catch_warnings(action="ignore"):
            top = parser.parse_all().object
        objects = dict(_members(_pairs(top) if is_workspace else {"": top}))
        asked = {name: value for name, value in objects.items() if name in wanted}
        found = {name: _parts(value) for name, value in (asked or objects).items()}
    except (
        NotImplementedError,
        LookupError,
        ValueError,
        AssertionError,
        RecursionError,
        struct.error,
    ) as error:
        raise TwowayError(
            f"{path}: damaged, or it holds a kind of R object that cannot be read ({error}); "
            "save the table on its own with saveRDS"
        ) from None
    return {name: parts for name, parts in found.items() if parts}


class _Parser(ParserXDR):
    """Adds what rdata 1.1 stops at in Bioconductor's objects and in saved workspaces."""

    encoding = "utf-8"  # of strings that state none

    def parse_int(self) -> int:  # called for every string, and slow through NumPy
        return int(struct.unpack(">i", self.file.read(4))[0])

    def parse_extra_info(self, versions: Any) -> Any:
        extra = super().parse_extra_info(versions)
        self.encoding = extra.encoding or self.encoding
        return extra

    def parse_R_object(
        self, reference_list: Any = None, bytecode_rep_list: Any = None, info_int: Any = None
    ) -> RObject:
        if info_int in _IN_BYTECODE:
            return super().parse_R_object(reference_list, bytecode_rep_list, info_int)
        kind = self.file.getbuffer()[self.file.tell() + 3]
        if kind == RObjectType.CHAR.value:
            return self._string()
        if kind not in (RObjectType.RAW.value, *_WITHOUT_CONTENT):
            return super().parse_R_object(reference_list)
        flags = self.parse_int()
        if kind in _WITHOUT_CONTENT:
            return RObject(parse_r_object_info(RObjectType.BASEENV.value), None, None)
        info, value = parse_r_object_info(flags), self.parse_string(self.parse_int())
        return RObject(
            info, value, self.parse_R_object(reference_list) if info.attributes else None
        )

    def _string(self) -> RObject:
        """A string as UTF-8, or None for NA."""
        info, length = _info(self.parse_int()), self.parse_int()
        value = None if length < 0 else self.parse_string(length)
        if value and not value.isascii() and not info.gp & CharFlags.UTF8:
            encoding = "cp1252" if info.gp & CharFlags.LATIN1 else self.encoding
            is_known = not encoding.startswith("ANSI")  # the C locale passes bytes through
            value = value.decode(encoding, "replace").encode() if is_known else value
        return RObject(info, value, None)


def _members(objects: dict[str, RObject]) -> Iterator[tuple[str, RObject]]:
    """The objects, with the members of plain lists in place of those, named as in `runs$gut`."""
    for name, value in objects.items():
        if value.info.type is RObjectType.VEC and "class" not in _slots(value):
            inner = _list(value).items()
            yield from _members({f"{name}${key}".lstrip("$"): item for key, item in inner})
        elif experiments := _slots(value).get("ExperimentList"):  # a MultiAssayExperiment
            yield from _members({name: _slots(experiments)["listData"]})
        else:
            yield name, value


def _parts(value: RObject) -> Parts | None:
    slots = _slots(value)
    if "otu_table" in slots:
        if not (counts := _parts(slots["otu_table"])):
            return None
        taxonomy, metadata = (
            _frame(slots[n]) if n in slots else None for n in ("tax_table", "sam_data")
        )
        return Parts("a phyloseq object", counts.counts, taxonomy, metadata, _dna(slots, "refseq"))
    if "assays" in slots and "colData" in slots:
        return _experiment(slots)
    if (frame := _frame(value)) is None:
        return None
    if "taxa_are_rows" in slots:
        frame = frame.T if slots["taxa_are_rows"].value[0] else frame
        return Parts("phyloseq's OTU table", frame, None, None)
    return Parts("an R table", frame, frame, frame)


def _experiment(slots: dict[str, RObject]) -> Parts | None:
    """A SummarizedExperiment, or one of its descendants. Features are rows."""
    assays = _list(_slots(_slots(slots["assays"])["data"])["listData"])
    if (
        not assays
        or (counts := _frame(assays.get("counts") or next(iter(assays.values())))) is None
    ):
        return None
    # With ranges, as a TreeSummarizedExperiment has, the features' names and rowData are theirs.
    owner = _slots(slots["rowRanges"]) if "rowRanges" in slots else slots
    names = _slots(owner.get("partitioning") or owner["ranges"]) if "rowRanges" in slots else slots
    taxonomy, metadata = _frame(owner["elementMetadata"]), _frame(slots["colData"])
    if "NAMES" in names:
        counts.index = pd.Index(_vector(names["NAMES"]))
    if metadata is not None and not isinstance(metadata.index, pd.RangeIndex):
        counts.columns = metadata.index
    taxonomy = None if taxonomy is None else taxonomy.set_axis(counts.index)
    metadata = None if metadata is None else metadata.set_axis(counts.columns)
    if (sequences := _dna(slots, "referenceSeq")) is not None:
        sequences.index = counts.index
    return Parts("a SummarizedExperiment", counts.T, taxonomy, metadata, sequences)


def _dna(slots: dict[str, RObject], name: str) -> pd.Series | None:
    """A DNAStringSet: ranges in a few pools of bytes, each of which is a pointer's tag."""
    parts = _slots(slots[name]) if name in slots else {}
    if "pool" not in parts or _vector(parts["elementType"])[0] not in ("DNAString", "RNAString"):
        return None
    pointers = _list(_slots(parts["pool"])["xp_list"]).values()
    pools = [bytes(pointer.value[1].value).translate(_BASES).decode() for pointer in pointers]
    ranges = {
        key: _vector(value) for key, value in _slots(parts["ranges"]).items() if key in _RANGE
    }
    spans = zip(ranges["group"] - 1, ranges["start"] - 1, ranges["width"], strict=True)
    return pd.Series([pools[n][at : at + size] for n, at, size in spans], ranges.get("NAMES"))


def _frame(value: RObject) -> pd.DataFrame | None:
    """A matrix, a sparse matrix, a data frame or Bioconductor's DataFrame."""
    slots = _slots(value)
    if "listData" in slots and "nrows" in slots:
        return _columns(slots["listData"], slots.get("rownames"), slots["nrows"].value[0])
    if "row.names" in slots:
        numbers = slots["row.names"].value
        if np.ma.is_masked(numbers):  # R stores 1:n as NA and -n
            return _columns(value, None, abs(numbers[1]))
        return _columns(value, slots["row.names"], len(numbers))
    if {"i", "p", "x", "Dim"} <= slots.keys():
        parts = tuple(slots[name].value for name in "xip")
        cells: Any = sparse.csc_array(parts, tuple(slots["Dim"].value)).toarray()
    elif "dim" in slots and len(slots["dim"].value) == 2 and value.info.type != RObjectType.VEC:
        cells = np.asarray(_vector(value)).reshape(slots["dim"].value, order="F")
    else:
        return None
    names = slots.get("dimnames") or slots.get("Dimnames")
    axes = [None if axis.value is None else _vector(axis) for axis in names.value] if names else []
    return pd.DataFrame(cells, *axes)


def _columns(value: RObject, rows: RObject | None, height: int) -> pd.DataFrame:
    names = _vector(_slots(value)["names"]) if value.value else []
    flat = (RObjectType.STR, RObjectType.INT, RObjectType.REAL, RObjectType.LGL)
    kept = [
        at
        for at, column in enumerate(value.value)
        if column.info.type in flat and len(column.value) == height
    ]
    index = pd.RangeIndex(height) if rows is None else pd.Index(_vector(rows))
    frame = pd.DataFrame({at: _vector(value.value[at]) for at in kept}, index)
    return frame.set_axis([names[at] for at in kept], axis=1)


def _vector(value: RObject) -> Any:
    """An array with None or NaN for NA. Factors give their labels, and dates become datetimes."""
    kind, slots = value.info.type, _slots(value)
    if kind is RObjectType.STR:
        return np.array([_text(item) for item in value.value], object)
    missing, data = np.ma.getmaskarray(value.value), np.ma.getdata(value.value)
    if "levels" in slots:
        return np.array([None, *_vector(slots["levels"])], object)[np.where(missing, 0, data)]
    if kind is RObjectType.LGL:
        return np.where(missing, None, data.astype(object))  # type: ignore[call-overload]
    numbers = np.where(missing, np.nan, data) if missing.any() else data
    classes = set(_vector(slots["class"])) if "class" in slots else set()
    if "POSIXct" in classes:  # without a zone of its own, R too shows the computer's
        zone = _vector(slots["tzone"])[0] if "tzone" in slots else ""
        times = pd.to_datetime(numbers, unit="s", utc=True)
        return times.tz_convert(zone or "tzlocal()").tz_localize(None)
    return pd.to_datetime(numbers, unit="D") if "Date" in classes else numbers


def _text(value: RObject) -> str | None:
    return None if value.value is None else value.value.decode(errors="replace")


def _list(value: RObject) -> dict[str, RObject]:
    slots = _slots(value)
    names = _vector(slots["names"]) if "names" in slots else [""] * len(value.value)
    items = enumerate(zip(names, value.value, strict=True), 1)
    return {name or str(n): item.referenced_object or item for n, (name, item) in items}


def _slots(value: RObject) -> dict[str, RObject]:
    """An object's attributes, which are also an S4 object's slots, without the empty ones."""
    return _pairs(value.attributes)


def _pairs(pair: RObject | None) -> dict[str, RObject]:
    found = {}
    while pair is not None and pair.info.type is RObjectType.LIST and pair.tag:
        tag, (item, pair) = pair.tag.referenced_object or pair.tag, pair.value
        item = item.referenced_object or item
        if not (item.info.type is RObjectType.SYM and _text(item.value) == _NULL):
            found[_text(tag.value) or ""] = item
    return found
