"""Check the files of a sample sheet or a folder, and list them for cleaning."""

from pathlib import Path

from twoway.reads.sheets_check import write_sheet
from twoway.run import Run
from twoway.settings import Settings


def step(run: Run, settings: Settings) -> None:
    given = settings.input
    barcodes, metadata = (
        run.input("barcodes", given.barcodes),
        run.input("metadata", given.metadata),
    )
    # Unpacking is half the ASV route's work, so there the files are read through only once.
    whole = settings.otus.method not in ("auto", "asv")
    source, sheet = Path(str(given.reads)), run.reads.sheet
    found = write_sheet(source, barcodes, metadata, run.threads, sheet, whole=whole)
    run.metadata.save_found(*found)
