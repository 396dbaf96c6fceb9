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
    found = write_sheet(Path(str(given.reads)), barcodes, metadata, run.threads, run.reads.sheet)
    run.metadata.save_found(*found)
