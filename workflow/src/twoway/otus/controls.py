"""What mock communities and negative controls show."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path

from twoway.clean.sequences import ungapped, workspace, write_counted, write_numbered
from twoway.errors import TwowayError
from twoway.mothur import DEFAULT_SEED, run_mothur


def error_rate(counts: Counter[str], truth: Path) -> float:
    """Wrong bases per base, against the true sequences, with chimeras of those left out."""
    from twoway.references.reading import read_reference  # Biopython's readers are slow to import

    bases: Counter[str] = Counter()
    for sequence, count in counts.items():
        bases[ungapped(sequence)] += count
    with workspace() as folder:
        write_counted(bases, folder)
        write_numbered((ungapped(s) for _, s in read_reference(truth)), folder / "truth.fasta")
        printed = run_mothur(
            "seq.error",
            folder,
            seed=DEFAULT_SEED,
            fasta="in.fasta",
            count="in.count_table",
            reference="truth.fasta",
            aligned=False,
        )
    if not (rate := re.search(r"Overall error rate:\s*(\S+)", printed)):
        raise TwowayError(f"{truth}: mothur's seq.error gave no error rate against these sequences")
    return float(rate[1])


def main_taxa(counts: Counter[str], lineage: Callable[[str], Sequence[str]]) -> str:
    """The three most abundant taxa, with their shares."""
    taxa: Counter[str] = Counter()
    for sequence, count in counts.items():
        taxa[finest_taxon(lineage(sequence))] += count
    top = sorted(taxa, key=lambda taxon: (-taxa[taxon], taxon))[:3]
    return ", ".join(f"{taxon} {taxa[taxon] / counts.total():.0%}" for taxon in top)


def finest_taxon(lineage: Sequence[str]) -> str:
    return next(filter(None, reversed(lineage)), "unknown").replace("_", " ")
