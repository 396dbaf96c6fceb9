"""Describing and drawing a run, beside saving the same figures through matplotlib's Axes."""

import io
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import DATA, Row, call
from twoway import analyse
from twoway.figures.catalogue import analysis_figures
from twoway.run import Run
from twoway.steps import describe, figures

MOMSPI = "tables/momspi_stirrups/counts.tsv.gz"
#: The table, k, and the CPU seconds that both steps may take for both models.
CASES = {
    "12 samples": ("awkward/clean.tsv", "auto", 2.5),
    "MOMS-PI": (MOMSPI, "auto", 8),
    "Ravel": ("tables/ravel2011/refseq_otutable.txt", 30, 40),
}
PEER_FIGURES = 20  # spread evenly over the catalogue


def rows() -> Iterator[Row]:
    for name, case in CASES.items():
        with tempfile.TemporaryDirectory() as folder:
            yield _row(name, *case, Path(folder) / "run")


def _row(name: str, table: str, k: int | str, most: float, folder: Path) -> Row:
    result = analyse(DATA / table, k=k)
    run, settings = Run.at(result.save(folder, figures=False)), result.settings
    tables = call(lambda: describe.step(run, settings)).cpu
    drawn = call(lambda: figures.step(run, settings)).cpu
    catalogue = list(analysis_figures(run, settings).values())
    some = catalogue[:: max(1, len(catalogue) // PEER_FIGURES)]

    def through_axes() -> None:
        for draw in some:
            figure = draw().figure()
            for kind in ("png", "pdf"):
                figure.savefig(io.BytesIO(), format=kind)

    ours, theirs = 1000 * drawn / len(catalogue), 1000 * call(through_axes).cpu / len(some)
    return Row(
        f"pair tables and {len(catalogue)} figures: {name}, {result.k} types",
        f"{tables:.2g} + {drawn:.2g} CPU s, {ours:.0f} ms a figure",
        f"Axes and savefig: {theirs:.0f} ms a figure",
        f"{theirs / ours:.1f} times as fast",
        f"{most} CPU s",
        tables + drawn <= most,
    )
