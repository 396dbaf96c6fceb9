"""Reference files in the form that mothur needs."""

import re
import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path

from twoway.clean.sequences import workspace, write_numbered
from twoway.clean.steps import run_classifier
from twoway.errors import TwowayError
from twoway.files import atomic
from twoway.references.archives import unpacked
from twoway.references.reading import read_reference, read_training
from twoway.text import read_bytes

_LOOKUP_VALUES = 10 * 1001


def prepare_alignment(source: Path, output: Path) -> None:
    """In capitals, as DNA, with dots for the gaps at the ends and dashes for those inside."""

    def rows() -> Iterator[str]:
        width = None
        for name, sequence in read_reference(source, "alignment"):
            if len(sequence) != (width := width or len(sequence)):
                raise TwowayError(
                    f"{source}: {name.split()[0]} is not as long as the sequences before it, "
                    "so this is not an alignment (reference.alignment)"
                )
            trimmed = sequence.rstrip("-")
            yield trimmed.lstrip("-").rjust(len(trimmed), ".").ljust(width, ".")

    with atomic(output) as draft:
        write_numbered(rows(), draft)


def prepare_lookup(source: Path, output: Path) -> None:
    with unpacked(source, "lookup") as path:
        table = read_bytes(path)
    values = table.split()
    if len(values) != _LOOKUP_VALUES or not all(re.fullmatch(rb"[\d.eE+-]+", v) for v in values):
        raise TwowayError(
            f"{source}: not a lookup table for shhh.flows, such as LookUp_Titanium.pat"
        )
    with atomic(output) as draft:
        draft.write_bytes(table)


def prepare_classifier(sequences: Path, taxonomy: Path, output: Path) -> None:
    """Train mothur's classifier down to genus."""
    known = read_training(sequences, taxonomy)
    with workspace() as folder:
        write_numbered((bases for bases, _ in known), folder / "train.fasta")
        lines = (f"{number}\t{_notation(taxa[:-1])}\n" for number, (_, taxa) in enumerate(known))
        (folder / "train.tax").write_text("".join(lines))
        write_numbered([known[0][0]], folder / "in.fasta")
        run_classifier(folder)
        with atomic(output) as draft:
            draft.mkdir()
            for file in folder.glob("train.*"):
                shutil.copy2(file, draft)  # with its time, by which mothur trusts a cache


def _notation(taxa: Iterable[str]) -> str:
    """A lineage as mothur writes it, with the unknown ranks named for their parent."""
    names, parent = [], "unknown"
    for taxon in (re.sub(r"[^A-Za-z0-9_.-]+", "_", taxon) for taxon in taxa):
        parent = taxon or parent
        names.append(taxon or f"{parent}_unclassified")
    return ";".join(names) + ";"
