"""From Illumina reads to a named table of ASVs, beside DADA2, which takes 7 CPU minutes."""

import tempfile
from collections.abc import Iterable
from pathlib import Path

from benchmarks.amplicons import beside, dada2, peer_references
from benchmarks.harness import Row


def rows() -> Iterable[Row]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        yield from beside(dada2, 50, folder, 240, 180, peer_references(folder)[1])
