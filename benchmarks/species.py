"""Naming sequences: how often a species is wrong, and the cost beside mothur and vsearch."""

import csv
import random
import sys
import tempfile
from collections import Counter
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from benchmarks.harness import DATA, Row, command
from twoway.clean.reference import prepare_classifier
from twoway.clean.sequences import write_numbered
from twoway.fetch.web import Web
from twoway.reads.primers import chosen_primers, find, reverse_complement
from twoway.references.habitats import habitats
from twoway.references.preparing import prepare_naming
from twoway.references.reading import read_species
from twoway.references.search import SpeciesIndex
from twoway.references.species import INCLUDED_IN, match
from twoway.settings.reference import Reference

REFSEQ = DATA / "reads/species_reference/bacteria.16SrRNA.fna.xz"
SPECIES = [REFSEQ, REFSEQ.with_name("vaginal_additions.fasta")]
QUERIES = 500

_NAME = """
import sys, numpy, pandas, pathlib
from twoway.counts import Counts
from twoway.references.naming import Namer
sequences = pandas.Series(pathlib.Path("in.fasta").read_text().split()[1::2]).rename(str)
counts = Counts.of(numpy.ones((1, len(sequences))), ["sample"], sequences.index)
Namer.open(pathlib.Path("naming")).name(sequences, counts)
"""


def rows() -> Iterable[Row]:
    for region in ("V4", "V3-V4", "V1-V3"):
        for habitat in (None, "gut"):
            ours, peer = (errors(region, habitat, rule) for rule in (ours_named, best_hit))
            work = f"species of {region}" + (f", of the {habitat}" if habitat else "")
            yield Row(work, _shown(ours), f"best hit at 97%: {_shown(peer)}", "")
    yield from _costs()


@cache
def held_out() -> tuple[SpeciesIndex, list[tuple[str, str]]]:
    """RefSeq less one record of each species that has several, and those records."""
    records = sorted(set(read_species(REFSEQ)))
    random.Random(1).shuffle(records)
    sizes = Counter(name for name, _ in records)
    out = {name: bases for name, bases in records if sizes[name] > 1}
    kept = ((name, bases) for name, bases in records if out.get(name) != bases)
    return SpeciesIndex.build(kept), list(out.items())


def amplicon(gene: str, region: str) -> str | None:
    forward, reverse = chosen_primers(region, [])
    first, last = find(forward, gene, 2), find(map(reverse_complement, reverse), gene, 2)
    return gene[first.end : last.start] if first and last else None


def ours_named(sequence: str, habitat: str | None, without: set[str]) -> str:
    return match(sequence, held_out()[0], without).choose(habitats().get(habitat or ""))


def best_hit(sequence: str, habitat: str | None, without: set[str]) -> str:
    hits = held_out()[0].search(sequence, len(sequence) * 3 // 100)
    ranked = sorted((h.edits - h.covered, h.species) for h in hits if h.species not in without)
    return INCLUDED_IN.get(ranked[0][1], ranked[0][1]) if ranked else ""


def errors(region: str, habitat: str | None, rule=ours_named) -> dict[str, float]:
    """The shares named rightly and wrongly with their species present, and named with it absent."""
    queries = [
        (INCLUDED_IN.get(name, name), sequence)
        for name, gene in held_out()[1]
        if (not habitat or name in habitats()[habitat].known)
        and len(sequence := amplicon(gene, region) or "") > 200
    ][:QUERIES]
    found: Counter[str] = Counter()
    for name, sequence in queries:
        if named := rule(sequence, habitat, set()):
            found["right" if named == name else "wrong"] += 1
        absent = {name, *(part for part, whole in INCLUDED_IN.items() if whole == name)}
        found["absent"] += bool(rule(sequence, habitat, absent))
    shares = {outcome: found[outcome] / len(queries) for outcome in ("right", "wrong", "absent")}
    return shares | {"queries": len(queries)}


def air_sequences() -> list[str]:
    """The 4,598 exact V4 sequences of a study of air, most abundant first."""
    with (DATA / "tables/format_dada2/seqtab_nochim.csv").open() as table:
        return next(csv.reader(table))[1:]


def _shown(shares: dict[str, float]) -> str:
    text = "{right:.0%} right, {wrong:.1%} wrong, {absent:.0%} wrong if absent, of {queries}"
    return text.format(**shares)


def _costs() -> Iterable[Row]:
    """RefSeq's genera stand in for the default training set, which is about as large."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        records = read_species(REFSEQ)
        training = folder / "refseq.fasta", folder / "refseq.tax"
        write_numbered((bases for _, bases in records), training[0])
        lineages = (f"Bacteria;P;C;O;F;{name.partition('_')[0]};" for name, _ in records)
        training[1].write_text("".join(f"{n}\t{taxa}\n" for n, taxa in enumerate(lineages)))
        reference = Reference(sequences=training[0], taxonomy=training[1], species=SPECIES)
        prepare_naming(reference, Web()).write(folder / "naming")
        prepare_classifier(*training, work := folder / "mothur")
        command("vsearch", "--makeudb_usearch", training[0], "--output", folder / "refseq.udb")
        classify = "#classify.seqs(fasta=in.fasta, reference=train.fasta, taxonomy=train.tax"
        search = "--usearch_global in.fasta --db refseq.udb --id 0.99 --maxaccepts 32 --threads 1"
        for size in (500, 4598):
            for place in (folder, work):
                write_numbered(air_sequences()[:size], place / "in.fasta")
            # The first call may compile.
            ours = [command(sys.executable, "-c", _NAME, cwd=folder) for _ in range(2)][-1]
            mothur = command("mothur", f"{classify}, processors=1)", cwd=work)
            vsearch = command("vsearch", *search.split(), "--blast6out", "hits", cwd=folder)
            peer = f"classify.seqs: {mothur}; vsearch: {vsearch}"
            ratio = (mothur.cpu + vsearch.cpu) / ours.cpu
            name = f"naming {size:,} sequences, with Python's start"
            yield Row(name, str(ours), peer, f"{ratio:.0f} times as fast", "2", ratio >= 2)
