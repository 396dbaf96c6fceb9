"""One line of a sample sheet, wherever it came from."""

import re
from dataclasses import dataclass, field
from pathlib import Path

READ_FILE = re.compile(r"(?P<stem>.+?)\.(?P<format>fastq|fq|sff)(\.(gz|bz2|xz|zst|zip))?", re.I)
#: Of reads/sheet.tsv, which local files and the archives both lead to.
SHEET_COLUMNS = "sample format platform file1 file2 barcode primer role reads digest reason"


@dataclass(frozen=True)
class Entry:
    """A sample's file, pair of files, or barcode in a file. `place` is where it was listed."""

    place: str
    sample: str
    file1: Path
    file2: Path | None = None
    barcode: str = ""
    primer: str = ""
    role: str = ""
    platform: str = ""
    attributes: dict[str, str] = field(default_factory=dict)

    @property
    def files(self) -> tuple[Path, ...]:
        return (self.file1, self.file2) if self.file2 else (self.file1,)

    @property
    def is_sff(self) -> bool:
        name = READ_FILE.fullmatch(self.file1.name)
        return name is not None and name["format"].lower() == "sff"
