"""From a sequence's matches in the reference to one species, or to none."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from twoway.references.habitats import Habitat
from twoway.references.search import SpeciesIndex

#: A match may differ in one base of so many.
BASES_PER_EDIT = 100
#: Species up to this many times as far as the best match are tied with it. A sequence that
#: matches nothing exactly is often a species that the reference lacks, lying between its relatives.
TIE_FACTOR = 3
#: An edit counts against a match as much as so many bases that its reference does not cover.
_EDIT_COST = 5

#: Other names of a species, and species split from it that parts of 16S do not tell from it.
INCLUDED_IN = {
    "Atopobium_vaginae": "Fannyhessea_vaginae",
    "BVAB2": "Amygdalobacter_indicium",
    "BVAB3": "Mageeibacillus_indolicus",
    "Eggerthella_type_1": "Umbribacter_vaginalis",
    "Gardnerella_greenwoodii": "Gardnerella_vaginalis",
    "Gardnerella_leopoldii": "Gardnerella_vaginalis",
    "Gardnerella_pickettii": "Gardnerella_vaginalis",
    "Gardnerella_piotii": "Gardnerella_vaginalis",
    "Gardnerella_swidsinskii": "Gardnerella_vaginalis",
    "Lachnocurva_vaginae": "BVAB1",
    "Lactobacillus_mulieris": "Lactobacillus_jensenii",
    "Lactobacillus_paragasseri": "Lactobacillus_gasseri",
    "Leptotrichia_amnionii": "Sneathia_amnii",
    "Sneathia_vaginalis": "Sneathia_amnii",
}


class Candidate(NamedTuple):
    species: str  # with INCLUDED_IN applied
    listed_as: str  # in the reference
    edits: int


@dataclass(frozen=True)
class Match:
    """What the reference holds near one sequence. Empty if nothing in it is close."""

    edits: int = 0  # of the best match
    identity: float | None = None
    candidates: tuple[Candidate, ...] = ()  # nearest first, to one edit from an exact match

    def tied(self, habitat: Habitat | None = None) -> list[Candidate]:
        """The species that the sequence may be.

        A strain of a usual species, one base off its reference, is as likely as an exact match
        to a species that is not known in the habitat.
        """
        tied = [c for c in self.candidates if c.edits <= TIE_FACTOR * self.edits]
        if habitat and habitat.known.isdisjoint(c.species for c in tied):
            tied += [c for c in self.candidates if c.species in habitat.usual]
        return tied

    def species(self, habitat: Habitat | None = None) -> set[str]:
        return {candidate.species for candidate in self.tied(habitat)}

    def choose(self, habitat: Habitat | None) -> str:
        """The only tied species, or else the only one known in the habitat, or "".

        That one must be usual there, and no other may be nearer.
        """
        names = self.species(habitat)
        if habitat and len(names) > 1 and len(known := names & habitat.known) == 1:
            nearest = {c.species for c in self.candidates if c.edits <= self.edits}
            names = known & habitat.usual & nearest
        return names.pop() if len(names) == 1 else ""


def match(sequence: str, index: SpeciesIndex, without: Collection[str] = ()) -> Match:
    """The species near a sequence. Those in `without` count as absent from the index."""
    # Most sequences that match at all do so exactly or nearly, and a narrow search is faster.
    radius = max(len(sequence) // BASES_PER_EDIT, 1)
    hits = [hit for hit in index.search(sequence, radius) if hit.species not in without]
    close = [hit for hit in hits if hit.edits <= hit.covered // BASES_PER_EDIT]
    if not close:
        return Match()
    best = max(close, key=lambda hit: (hit.covered - _EDIT_COST * hit.edits, hit.covered))
    reach = max(TIE_FACTOR * best.edits, 1)
    if reach > radius:
        hits = [hit for hit in index.search(sequence, reach) if hit.species not in without]

    found: dict[str, Candidate] = {}
    for edits, name in sorted((hit.edits, hit.species) for hit in hits if hit.edits <= reach):
        wider = INCLUDED_IN.get(name, "")
        found.setdefault(name, Candidate(wider if wider in index.names else name, name, edits))
    return Match(best.edits, 1 - best.edits / best.covered, tuple(found.values()))
