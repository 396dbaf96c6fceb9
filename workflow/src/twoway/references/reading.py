"""Reading reference sequences and their lineages, as people publish and save them."""

import logging
import re
from collections.abc import Iterator
from pathlib import Path

from Bio.SeqIO.FastaIO import SimpleFastaParser

from twoway.errors import TwowayError
from twoway.importing.taxonomy import read_taxonomy
from twoway.references.archives import unpacked
from twoway.references.headers import species_in
from twoway.taxonomy.lineages import Lineage, parse_lineage
from twoway.text import first_bytes, open_text

log = logging.getLogger(__name__)

#: The longest reference sequence. A whole genome is a mistake, and would not fit the index.
MOST_BASES = 100_000

_AS_DNA = str.maketrans("U.~", "T--", " \t\xa0")


def read_reference(source: Path, kind: str = "sequences") -> Iterator[tuple[str, str]]:
    """The headers and sequences of a user's file, in capitals, as DNA, with dashes for gaps."""
    count = 0
    with unpacked(source, kind) as path, open_text(path) as text:
        for count, (name, sequence) in enumerate(SimpleFastaParser(text), 1):
            yield (
                name.replace("\xa0", " ").strip() or str(count),
                sequence.upper().translate(_AS_DNA),
            )
    if not count:
        raise TwowayError(f"{source}: no sequences in it; a FASTA file was expected")


def read_species(source: Path) -> list[tuple[str, str]]:
    """The species and the bases of each sequence whose header names a species."""
    records = list(_genes(source))
    named = [(name, bases) for header, bases in records if (name := species_in(header))]
    if not named:
        raise TwowayError(
            f"{source}: no header names a species (the first is {records[0][0][:60]!r}); "
            "reference.species needs headers such as '>NR_036982.1 Lactobacillus iners'"
        )
    log.info("%s: %d of %d headers name a species", source, len(named), len(records))
    return named


def read_training(sequences: Path, taxonomy: Path) -> list[tuple[str, Lineage]]:
    """The bases and the lineage of each sequence that has one."""
    records = [(header.split()[0], bases) for header, bases in _genes(sequences)]
    with unpacked(taxonomy, "taxonomy") as path:
        lineages = _lineages(path, [name for name, _ in records])
    known = [(bases, lineages[name]) for name, bases in records if any(lineages.get(name, ()))]
    if len(known) < len(records) / 2:
        raise TwowayError(
            f"{taxonomy}: it has lineages for only {len(known)} of the {len(records)} sequences "
            f"in {sequences}; give the pair of files that belong together"
        )
    return known


def _genes(source: Path) -> Iterator[tuple[str, str]]:
    for header, sequence in read_reference(source):
        if len(bases := sequence.replace("-", "")) > MOST_BASES:
            raise TwowayError(
                f"{source}: {header.split()[0]} has {len(bases):,} bases; a reference holds "
                "marker genes such as 16S, not genomes"
            )
        if odd := re.search("[^A-Z]", bases):
            raise TwowayError(f"{source}: {header.split()[0]} holds {odd[0]!r}, which is no base")
        yield header, bases


def _lineages(path: Path, names: list[str]) -> dict[str, Lineage]:
    """Seven ranks for each sequence, from a table or from the headers of the gold set."""
    if first_bytes(path, 1) != b">":
        return {row[0]: row[1:] for row in read_taxonomy(path, names).itertuples(name=None)}
    lineages = {}
    for header, _ in read_reference(path):
        *above, genus, _ = parse_lineage(header.rsplit("\t", 1)[-1])
        species = species_in(header)
        agrees = genus and re.match(rf"{re.escape(genus)}_", species)
        lineages[header.split()[0]] = (*above, genus, species if agrees else "")
    return lineages
