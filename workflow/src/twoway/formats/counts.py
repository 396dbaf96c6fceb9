"""Writing counts as TSV, BIOM and mothur's .shared."""

import json
import re
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from xopen import xopen

from twoway.counts import Counts
from twoway.files import atomic
from twoway.headings import RANKS
from twoway.names import distinct
from twoway.taxonomy.naming import readable_names
from twoway.taxonomy.ranks import complete

_DATE = datetime.fromtimestamp(0, UTC)  # fixed, so that the same counts give the same bytes


def named_lineages(counts: Counts, taxonomy: pd.DataFrame | None) -> pd.DataFrame:
    """Each feature's readable `name`, and its lineage."""
    taxonomy = complete(taxonomy, counts.features)
    return pd.concat([readable_names(counts, taxonomy), taxonomy], axis=1).rename_axis("feature")


def read_biom(path: Path) -> Counts:
    """The counts in a file that `write_biom` wrote, exactly as they are."""
    import h5py
    from scipy import sparse

    with h5py.File(path) as file:
        samples, features = (file[f"{axis}/ids"].asstr()[:] for axis in ("sample", "observation"))
        parts = tuple(file[f"sample/matrix/{part}"][:] for part in ("data", "indices", "indptr"))
    return Counts.of(sparse.csr_array(parts, (len(samples), len(features))), samples, features)


def write_counts_tsv(counts: Counts, path: Path, *, leading: pd.Series | None = None) -> None:
    """Write samples in rows. `leading` is a named number for each, to go before the counts."""
    corner, starts = "sample", [quoted(name) for name in counts.samples]
    if leading is not None:
        corner += f"\t{leading.name}"
        starts = [f"{start}\t{value:.10g}" for start, value in zip(starts, leading, strict=True)]
    _write_rows(counts, path, corner, starts)


def write_shared(counts: Counts, path: Path, label: str = "userLabel") -> None:
    """Write what mothur can read: names without spaces, and shares as parts per million."""
    samples, features = (_without_spaces(axis) for axis in (counts.samples, counts.features))
    totals = counts.totals.to_numpy()
    matrix = counts.matrix
    if not counts.are_reads or totals.max() >= 2**31:  # mothur holds 32-bit whole numbers
        wanted = (
            np.where(totals < 2**31, totals, 1e9) if counts.are_reads else np.full(len(totals), 1e6)
        )
        matrix = counts.proportions().multiply(wanted[:, None]).tocsr().rint()
    starts = (f"{label}\t{name}\t{len(features)}" for name in samples)
    _write_rows(Counts.of(matrix, samples, features), path, "label\tGroup\tnumOtus", starts)


def _without_spaces(names: pd.Index) -> list[str]:
    """Distinct names, of which those that needed no change are as they were."""
    safe = [re.sub(r'[\s"]+', "_", name) for name in names]
    order = sorted(range(len(safe)), key=lambda at: safe[at] != names[at])
    return [name for _, name in sorted(zip(order, distinct(safe[at] for at in order), strict=True))]


def write_biom_json(counts: Counts, path: Path, taxonomy: pd.DataFrame | None = None) -> None:
    """Write BIOM 1.0, which phyloseq reads without rhdf5."""
    lineages = _lineages(taxonomy) or [None] * len(counts.features)
    head = {
        "id": None,
        "format": "Biological Observation Matrix 1.0.0",
        "format_url": "http://biom-format.org",
        "type": "OTU table",
        "generated_by": "twoway",
        "date": _DATE.strftime("%Y-%m-%dT%H:%M:%S"),
        "matrix_type": "sparse",
        "matrix_element_type": "int" if counts.are_reads else "float",
        "shape": counts.matrix.shape[::-1],
        "rows": [{"id": n, "metadata": m} for n, m in zip(counts.features, lineages, strict=True)],
        "columns": [{"id": name, "metadata": None} for name in counts.samples],
    }
    matrix, separator = counts.matrix, ""
    with atomic(path) as draft, draft.open("w") as file:
        file.write(json.dumps(head).removesuffix("}") + ', "data": [')
        for sample, (start, end) in enumerate(pairwise(matrix.indptr)):  # never all in memory
            cells = zip(
                matrix.indices[start:end].tolist(), matrix.data[start:end].tolist(), strict=True
            )
            if text := ",".join([f"[{feature},{sample},{value}]" for feature, value in cells]):
                file.write(separator + text)
                separator = ","
        file.write("]}\n")


def write_biom(counts: Counts, path: Path, taxonomy: pd.DataFrame | None = None) -> None:
    import biom
    import h5py
    from scipy import sparse

    table = biom.Table(
        sparse.csr_matrix(counts.matrix.T),
        list(counts.features),
        list(counts.samples),
        _lineages(taxonomy),
        type="OTU table",
    )
    with atomic(path) as draft, h5py.File(draft, "w") as file:
        table.to_hdf5(file, "twoway", creation_date=_DATE)


def _lineages(taxonomy: pd.DataFrame | None) -> list[Any] | None:
    if taxonomy is None or (taxonomy == "").all(axis=None):
        return None
    return [
        {"taxonomy": [f"{rank[0]}__{name}" for rank, name in zip(RANKS, names, strict=True)]}
        for names in taxonomy.itertuples(index=False, name=None)
    ]


def _write_rows(counts: Counts, path: Path, corner: str, starts: Iterable[str]) -> None:
    with atomic(path) as draft, xopen(draft, "wt", threads=0, newline="\n") as file:
        file.write("\t".join([corner, *map(quoted, counts.features)]) + "\n")
        file.writelines(f"{start}{row}\n" for start, row in zip(starts, _rows(counts), strict=True))


def _rows(counts: Counts) -> Iterator[str]:
    """Each sample's cells, made from runs of zeros so that the table is never dense in memory."""
    matrix = counts.matrix if counts.matrix.has_sorted_indices else counts.matrix.sorted_indices()
    for start, end in pairwise(matrix.indptr):
        *gaps, last = (
            np.diff(matrix.indices[start:end], prepend=-1, append=matrix.shape[1]) - 1
        ).tolist()
        values = matrix.data[start:end].tolist()
        runs = ["\t0" * gap + f"\t{value}" for gap, value in zip(gaps, values, strict=True)]
        yield "".join(runs) + "\t0" * last


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"' if any(mark in name for mark in '"\t\n') else name
