import random

import edlib
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.references.genes import gene
from twoway.reads.primers import IUPAC
from twoway.references.habitats import habitats
from twoway.references.headers import species_in
from twoway.references.search import SpeciesIndex
from twoway.settings.reference import Reference


def edited(sequence, edits, rng, letters="ACGT"):
    for _ in range(edits):
        place, new = rng.randrange(len(sequence)), rng.choice(letters)
        sequence = sequence[:place] + rng.choice([new, new, "", new * 2]) + sequence[place + 1 :]
    return sequence


@given(st.integers(0, 10**6), st.integers(100, 500), st.integers(0, 4))
def test_the_index_finds_what_aligning_to_everything_finds(seed, length, most):
    rng = random.Random(seed)
    records = {str(n): edited(gene(1), n % 12, rng, "ACGTNR") for n in range(60)}
    query = edited(gene(1)[200 : 200 + length], rng.randint(0, 2), rng)
    edits = {
        n: edlib.align(query, r, "HW", "distance", most, IUPAC)["editDistance"]
        for n, r in records.items()
    }
    found = {
        hit.species: hit.edits for hit in SpeciesIndex.build(records.items()).search(query, most)
    }
    assert found == {name: number for name, number in edits.items() if number >= 0}


@pytest.mark.parametrize(
    ("header", "species"),
    [
        (
            "NR_036982.1 Lactobacillus iners strain DSM 13335 16S ribosomal RNA",
            "Lactobacillus_iners",
        ),
        ("NR_029248.1 [Clostridium] nexile DSM 1787", "Clostridium_nexile"),
        ("NR_074224.1 Candidatus Pelagibacter ubique HTCC1062", "Pelagibacter_ubique"),
        ("Lactobacillus_iners_1", "Lactobacillus_iners"),
        (
            "X1.1.1500 Bacteria;Bacillota;Bacilli;Lactobacillales;Lactobacillaceae;Lactobacillus;"
            "Lactobacillus iners AB-1",
            "Lactobacillus_iners",
        ),
        (
            "Bacteria;Bacillota;Bacilli;Lactobacillales;Lactobacillaceae;Lactobacillus;iners;",
            "Lactobacillus_iners",
        ),
        (
            "RS_GCF_1 d__Bacteria;p__P;c__C;o__O;f__F;g__Blautia_A;s__Blautia_A obeum [l=9]",
            "Blautia_obeum",
        ),
        ("X1;tax=d:Bacteria,g:Sneathia,s:Sneathia_amnii;", "Sneathia_amnii"),
        ("001A28SC | Bartonella schoenbuchensis | HMT-001", "Bartonella_schoenbuchensis"),
        ("AY724739.1 Uncultured bacterium clone 123f 57 16S ribosomal RNA gene", "BVAB1"),
        ("mine BVAB2", "BVAB2"),
        ("mine Megasphaera type 1", "Megasphaera_type_1"),
        ("KF1.1 Uncultured organism clone ELU0001", ""),
        ("KF1.1 Bacillus sp. X12 16S ribosomal RNA", ""),
        ("KF1.1 Lachnospiraceae bacterium 3-1", ""),
        ("KF1.1 Marine gamma proteobacterium HTCC2080", ""),
        (
            "X1 Bacteria;P;C;O;F;Lactobacillus;uncultured bacterium",
            "",
        ),
        (
            "X1 Bacteria;P;C;O;Eubacterium coprostanoligenes group;G;gut metagenome",
            "",
        ),
        ("X1 Bacteria;Cyanobacteriota;Cyanobacteriia;Chloroplast;Zea mays", ""),
        ("X1 Bacteria;P;C;O;F;Wolbachia;Drosophila simulans", ""),
        ("S1 Zobellella taiwanensis (T); ZT1\tBacteria; P; C; O; F; G", "Zobellella_taiwanensis"),
        ("Otu0001", ""),
    ],
)
def test_species_are_read_from_the_headers_of_common_references(header, species):
    assert species_in(header) == species


def test_every_habitat_can_be_set():
    choices = Reference.model_fields["habitat"].annotation.__args__
    assert set(choices) == {"auto", "none", *habitats()}
