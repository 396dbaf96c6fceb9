"""From a sequence's matches in the reference to one species, or to none."""

from collections.abc import Collection
from dataclasses import dataclass, field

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
    "Gardnerella_greenwoodii": "Gardnerella_vaginalis",
    "Gardnerella_leopoldii": "Gardnerella_vaginalis",
    "Gardnerella_pickettii": "Gardnerella_vaginalis",
    "Gardnerella_piotii": "Gardnerella_vaginalis",
    "Gardnerella_swidsinskii": "Gardnerella_vaginalis",
    "Lachnocurva_vaginae": "BVAB1",
    "Lactobacillus_mulieris": "Lactobacillus_jensenii",
    "Lactobacillus_paragasseri": "Lactobacillus_gasseri",
    "Sneathia_vaginalis": "Sneathia_amnii",
}


@dataclass(frozen=True)
class Match:
    """What the reference says of one sequence. Empty if nothing in it is close."""

    identity: float | None = None
    listed: tuple[str, ...] = ()  # the tied species as the reference names them, nearest first
    tied: frozenset[str] = frozenset()  # the same, with INCLUDED_IN applied
    behind: dict[str, int] = field(default_factory=dict)  # edits beyond the best match's

    def choose(self, habitat: Habitat | None) -> str:
        """The only tied species, or the only one known in the habitat if it is usual there."""
        if habitat is None:
            return min(self.tied) if len(self.tied) == 1 else ""
        if known := self.tied & habitat.known:
            name = min(known)
            is_usual = name in habitat.usual and self.behind[name] <= 0
            return name if len(self.tied) == 1 or (len(known) == 1 and is_usual) else ""
        # A strain of a usual species, one base off its reference, is as likely as a stranger.
        return self.choose(None) if habitat.usual.isdisjoint(self.behind) else ""


def match(sequence: str, index: SpeciesIndex, without: Collection[str] = ()) -> Match:
    """The species that tie for a sequence. Those in `without` count as absent from the index."""
    radius = len(sequence) // BASES_PER_EDIT + 1
    hits = [hit for hit in index.search(sequence, radius) if hit.species not in without]
    close = [hit for hit in hits if hit.edits <= hit.covered // BASES_PER_EDIT]
    if not close:
        return Match()
    best = max(close, key=lambda hit: (hit.covered - _EDIT_COST * hit.edits, hit.covered))
    reach = TIE_FACTOR * best.edits
    if reach > radius:
        hits = [hit for hit in index.search(sequence, reach) if hit.species not in without]

    listed: dict[str, str] = {}
    behind: dict[str, int] = {}
    for hit in sorted(hits, key=lambda hit: (hit.edits, hit.species)):
        wider = INCLUDED_IN.get(hit.species, "")
        name = wider if wider in index.names else hit.species
        if hit.edits <= reach:
            listed[hit.species] = name
        if hit.edits <= max(reach, 1):
            behind.setdefault(name, hit.edits - best.edits)
    return Match(1 - best.edits / best.covered, tuple(listed), frozenset(listed.values()), behind)
