"""Naming OTUs: the consensus of their sequences' lineages, and a species where one is clear."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

import edlib

from twoway.clean.sequences import read_fasta, read_rows, ungapped, workspace, write_counted
from twoway.mothur import DEFAULT_SEED, result_file, run_mothur
from twoway.reads.primers import IUPAC
from twoway.taxonomy.lineages import parse_lineage

#: The usual limit of a species in 16S (Stackebrandt and Ebers 2006).
_SPECIES_IDENTITY = 0.987


def name_otus(
    otus: Sequence[Sequence[str]],
    counts: Mapping[str, int],
    lineages: Mapping[str, str],
    species: Path,
) -> list[tuple[str, ...]]:
    """The seven ranks of each OTU, whose first sequence is its representative."""
    named = defaultdict(list)
    for header, sequence in read_fasta(species):
        genus, name = header.split()
        named[genus].append((name, sequence))
    found = (parse_lineage(lineage)[:6] for lineage in _consensus(otus, counts, lineages))
    return [
        (*taxa, closest_species(ungapped(otu[0]), named[taxa[-1]]))
        for otu, taxa in zip(otus, found, strict=True)
    ]


def closest_species(sequence: str, references: Sequence[tuple[str, str]]) -> str:
    """The species of the best matches, if they are close enough and all of one species."""
    fewest, names = int((1 - _SPECIES_IDENTITY) * len(sequence)), set()
    for name, reference in references:
        edits = edlib.align(sequence, reference, "HW", "distance", fewest, IUPAC)["editDistance"]
        if 0 <= edits < fewest:
            fewest, names = edits, {name}
        elif edits == fewest:
            names.add(name)
    return names.pop() if len(names) == 1 else ""


def _consensus(
    otus: Sequence[Sequence[str]], counts: Mapping[str, int], lineages: Mapping[str, str]
) -> list[str]:
    with workspace() as folder:
        number = {sequence: str(n) for n, sequence in enumerate(write_counted(counts, folder))}
        lines = (f"{name}\t{lineages[sequence]}\n" for sequence, name in number.items())
        (folder / "in.taxonomy").write_text("".join(lines))
        header = ["label", "numOtus", *(f"Otu{n}" for n in range(len(otus)))]
        members = [
            "otus",
            str(len(otus)),
            *(",".join(map(number.__getitem__, otu)) for otu in otus),
        ]
        (folder / "in.list").write_text("".join("\t".join(row) + "\n" for row in (header, members)))
        run_mothur(
            "classify.otu",
            folder,
            seed=DEFAULT_SEED,
            list="in.list",
            count="in.count_table",
            taxonomy="in.taxonomy",
            probs=False,
        )
        found = {row[0]: row[2] for row in read_rows(result_file(folder, "*.cons.taxonomy"))}
    return [found[label] for label in header[2:]]
