"""Writing counts as TSV, BIOM and mothur's .shared."""

from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from itertools import pairwise
from pathlib import Path

import numpy as np
import pandas as pd
from xopen import xopen

from twoway.counts import Counts
from twoway.files import atomic, write_tsv
from twoway.headings import RANKS
from twoway.taxonomy.naming import readable_names
from twoway.taxonomy.ranks import complete


def write_study(
    counts: Counts, taxonomy: pd.DataFrame | None, folder: Path, label: str = "userLabel"
) -> None:
    """Write counts.tsv, counts.biom, counts.shared (under `label`) and taxonomy.tsv."""
    named = named_lineages(counts, taxonomy)
    write_tsv(named, folder / "taxonomy.tsv")
    write_counts_tsv(counts, folder / "counts.tsv")
    write_shared(counts, folder / "counts.shared", label)
    write_biom(counts, folder / "counts.biom", named.drop(columns="name"))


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
    starts = (f"{label}\t{quoted(name)}\t{len(counts.features)}" for name in counts.samples)
    _write_rows(counts, path, "label\tGroup\tnumOtus", starts)


def write_biom(counts: Counts, path: Path, taxonomy: pd.DataFrame | None = None) -> None:
    import biom
    import h5py
    from scipy import sparse

    lineages = None
    if taxonomy is not None and (taxonomy != "").any(axis=None):
        lineages = [
            {"taxonomy": [f"{rank[0]}__{name}" for rank, name in zip(RANKS, names, strict=True)]}
            for names in taxonomy.itertuples(index=False, name=None)
        ]
    table = biom.Table(
        sparse.csr_matrix(counts.matrix.T),
        list(counts.features),
        list(counts.samples),
        lineages,
        type="OTU table",
    )
    with atomic(path) as draft, h5py.File(draft, "w") as file:
        # A fixed date, so that the same counts give the same bytes.
        table.to_hdf5(file, "twoway", creation_date=datetime.fromtimestamp(0, UTC))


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
