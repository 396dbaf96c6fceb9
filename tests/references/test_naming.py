"""Which species a sequence gets, and when it gets none."""

import pytest

from tests.references.genes import GENES, changed, fasta, gene, region
from twoway.reads.primers import reverse_complement

CRISPATUS, INERS, GASSERI = (f"Lactobacillus {name}" for name in ("crispatus", "iners", "gasseri"))
VAGINA = {CRISPATUS: 500, INERS: 300, GASSERI: 200}


def test_a_vaginal_study_settles_its_ties_and_says_so(name):
    naming = name(VAGINA)
    assert list(naming.taxonomy["species"]) == [n.replace(" ", "_") for n in VAGINA]
    assert list(naming.matches["basis"]) == [
        "usual in the vagina",
        "only match",
        "usual in the vagina",
    ]
    tied = naming.matches.at[GASSERI, "candidates"].split(";")
    assert tied == [f"Lactobacillus_{n}" for n in ("gasseri", "johnsonii", "paragasseri")]
    assert "vagina was chosen: Lactobacillus crispatus, Lactobacillus gasseri." in naming.notes[1]


@pytest.mark.parametrize("other", [{}, {"Lactococcus lactis": 100}, {"Duncaniella muris": 100}])
def test_ties_alone_do_not_make_cheese_or_mice_vaginal(name, other):
    naming = name({CRISPATUS: 500, GASSERI: 400} | other)
    assert list(naming.taxonomy.loc[[CRISPATUS, GASSERI], "species"]) == ["", ""]
    assert list(naming.taxonomy.loc[[CRISPATUS, GASSERI], "genus"]) == ["Lactobacillus"] * 2
    assert list(naming.matches["basis"])[:2] == ["tie", "tie"]


def test_each_sample_of_a_mixed_study_has_its_own_habitat(name):
    stool = {"Bacteroides fragilis": 700, "Escherichia coli": 200, "Enterococcus faecalis": 100}
    found = name(VAGINA, stool, stool, stool).matches
    assert found.at[CRISPATUS, "basis"] == "usual in the vagina"
    assert found.at["Escherichia coli", "basis"] == "usual in the gut"
    assert found.at["Enterococcus faecalis", "basis"] == "tie"  # E. faecium lives there too


@pytest.mark.parametrize(
    ("habitat", "sample", "species"),
    [("none", VAGINA, ""), ("vagina", {CRISPATUS: 1}, "Lactobacillus_crispatus")],
)
def test_the_habitat_can_be_set(name, habitat, sample, species):
    assert name(sample, habitat=habitat).taxonomy.at[CRISPATUS, "species"] == species


def test_an_exact_stranger_is_tied_with_a_usual_species_one_base_away(name):
    stranger = "Lactobacillus helveticus"
    assert name({stranger: 1}).taxonomy.at[stranger, "species"] == "Lactobacillus_helveticus"
    found = name(VAGINA | {stranger: 1}).matches.loc[stranger]
    assert found["species"] == ""
    assert found["candidates"] == "Lactobacillus_helveticus;Lactobacillus_crispatus"


@pytest.mark.parametrize(
    ("species", "places", "basis"),
    [
        (INERS, (310, 320), "only match"),
        (INERS, (310, 320, 330), "no match"),
        ("Bacteroides fragilis", (310,), "only match"),
        ("Bacteroides fragilis", (350,), "tie"),
        ("Bacteroides fragilis", (310, 320), "tie"),
    ],
)
def test_the_further_the_match_the_further_must_its_rivals_be(name, species, places, basis):
    naming = name({region(changed(GENES[species], *places)): 1}, habitat="none")
    assert list(naming.matches["basis"]) == [basis]
    assert list(naming.taxonomy["genus"]) == [species.split()[0]]


def test_the_order_of_the_reference_decides_nothing(name, tmp_path):
    sample = dict.fromkeys(GENES, 1)
    backwards = fasta(tmp_path / "backwards.fasta", reversed(GENES.items()))
    assert name(sample).matches.equals(name(sample, species=[str(backwards)]).matches)
    # Genera with the same words share the bootstraps.
    assert name(sample, species=[]).taxonomy.loc["Escherichia coli"].tolist()[-3:] == ["F", "", ""]


def test_a_sequence_is_named_however_it_is_written(name):
    plain = region(GENES[INERS])
    forms = [
        reverse_complement(plain),
        plain.lower().replace("t", "u"),
        f"..{plain[:50]}--{plain[50:]}",
        plain[:100] + "N" * 10 + plain[150:],
        plain[:100] + "N" + plain[101:],
    ]
    taxonomy = name(dict.fromkeys(forms, 1)).taxonomy
    assert set(taxonomy["species"]) == {"Lactobacillus_iners"} and set(taxonomy["order"]) == {"O"}


def test_a_short_reference_matches_but_beats_no_whole_one(name, tmp_path):
    variant = changed(GENES[INERS], 310)
    short = [
        ("BVAB1", gene(9)[380:]),
        ("Sneathia amnii", gene(10)[450:]),
        ("Mimus brevis", variant[380:]),
    ]
    species = [str(fasta(tmp_path / "more.fasta", [*short, *GENES.items()]))]
    found = name(dict.fromkeys(map(region, [gene(9), gene(10), variant]), 1), species=species)
    assert list(found.matches["species"])[:2] == ["BVAB1", ""]
    assert found.matches["candidates"].iloc[2] == "Mimus_brevis;Lactobacillus_iners"


def test_other_dna_is_unknown_and_can_be_left_out(name):
    naming = name({INERS: 5, "Escherichia coli": 1, region(gene(99)): 1, "ACGT": 1})
    assert list(naming.taxonomy["kingdom"]) == ["Bacteria", "Bacteria", "", ""]
    assert list(naming.without(["Unknown"]).matches.index) == [INERS, "Escherichia coli"]
    assert len(naming.without(["lactobacillus"]).taxonomy) == 3
