"""From Illumina reads to a named table of ASVs, beside DADA2, which takes 10 CPU minutes."""

import tempfile
from collections.abc import Iterable
from pathlib import Path

from benchmarks import amplicons
from benchmarks.amplicons import accuracy, dada2, own_table, peer_table
from benchmarks.harness import DATA, Row
from benchmarks.libraries import Protocol, real_scores

MISEQ = DATA / "reads/miseq_sop"


def rows() -> Iterable[Row]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        training = amplicons.peer_references(folder)[1]
        yield from amplicons.beside(dada2, 50, folder, 240, 180, training)
        yield shallow(folder)


def shallow(folder: Path) -> Row:
    """Samples like the MiSeq SOP's, whose truth is what DADA2 finds in all of them pooled."""
    dada2(MISEQ, folder / "pooled", 0, 0, 240, 160, pool=True)
    truth = peer_table(folder / "pooled").loc[["F3D1", "F3D142", "F3D144", "F3D150"]]
    truth = truth.loc[:, truth.sum() > 0]
    protocol = Protocol(real_scores(MISEQ), chimeras=0.05)
    (reads := folder / "shallow").mkdir()
    for seed, (sample, counts) in enumerate(truth.iterrows()):
        protocol.write(reads / str(sample), list(truth.columns), list(counts), seed=seed)
    amplicons.denoise(reads, folder / "shallow_ours", 1)
    dada2(reads, folder / "shallow_dada2", 0, 0, 240, 160)
    ours, theirs = own_table(folder / "shallow_ours"), peer_table(folder / "shallow_dada2")
    return Row("shallow samples", accuracy(ours, truth), f"dada2: {accuracy(theirs, truth)}", "")
