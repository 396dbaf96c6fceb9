"""The distance stage's files: who is kept, and the matrix from either engine."""

import logging
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from twoway.counts import Counts
from twoway.distances.depth import Depth, Selection, select_samples, subsample_table
from twoway.feasibility import check_feasible, check_variation
from twoway.files import read_tsv, write_json, write_tsv
from twoway.formats.counts import write_biom
from twoway.formats.distances import write_distances

log = logging.getLogger(__name__)

MOST_SAMPLES_AS_TEXT = 5000


class Square(NamedTuple):
    """A labelled matrix that, unlike scikit-bio's, costs no second of importing."""

    data: NDArray[np.float64]
    ids: list[str]


def write_selection(
    counts: Counts, listed: Path, folder: Path, *, depth: Depth, k: int | str, seed: int
) -> None:
    """Check that the analysis can work, then account for every sample that `listed` names."""
    check_variation(counts)
    selection = select_samples(counts, depth)
    check_feasible(counts.totals, k=k, depth=selection.depth)
    check_variation(selection.kept)
    log.info(selection)

    samples = read_tsv(listed, text=("reason",)).convert_dtypes()
    reason = samples.pop("reason").fillna(selection.dropped)
    samples.insert(1, "kept", samples.index.isin(selection.kept.samples))
    samples.insert(2, "reason", reason)
    write_biom(subsample_table(selection, seed), folder / "otus" / "subsampled.biom")
    write_tsv(samples, folder / "samples.tsv")
    summary = {
        "depth": selection.depth,
        "depth_chosen": depth == "auto" and counts.are_reads,
        "proportions": not counts.are_reads,
        "kept": len(selection.kept.samples),
        "dropped": len(selection.dropped),
        "notes": [selection.note],
    }
    write_json(summary, folder / "distances" / "summary.json")


def report_dropped(selection: Selection, output: Path) -> None:
    """Say who is left out of a matrix, and list them beside it."""
    log.info("%s Wrote them to %s", selection, output)
    listing = output.with_suffix(".dropped.tsv")
    listing.unlink(missing_ok=True)
    if len(selection.dropped):
        write_tsv(pd.DataFrame(selection.dropped), listing)
        some = "; ".join(f"{name} ({why})" for name, why in selection.dropped.head(3).items())
        log.info("Dropped: %s. %s lists all %d.", some, listing, len(selection.dropped))


def write_matrix(square: Square, output: Path, text_copy: Path | None = None) -> None:
    write_distances(square, output)
    if text_copy and len(square.ids) <= MOST_SAMPLES_AS_TEXT:
        write_distances(square, text_copy)
    elif text_copy:
        text_copy.unlink(missing_ok=True)
