import csv
from importlib.resources import files

import numpy as np
import pandas as pd
import pytest

from twoway.counts import Counts
from twoway.models.matching import match_features
from twoway.taxonomy.taxa import parse_taxon

OLD = {
    "Lactobacillus_iners": ["lactobacillus iners", "L. iners", "Lactobacillus iners AB-1"],
    "Lactobacillus_crispatus": [
        "Lactobacillus_crispatus_cluster",
        "Lactobacillus acidophilus/casei/crispatus/gallinarum",
        "Lactobacillus.acidophilus.casei.crispatus.gallinarum",
        "d__Bacteria;g__Lactobacillus crispatus group;s__",
        "NR_041800.1_Lactobacillus_crispatus_strain_ATCC_33820_16S_ribosomal_RNA",
    ],
    "Lactobacillus_gasseri": [
        "Lactobacillus paragasseri",
        "Lactobacillus gasseri_329735",
        "Lactobacillus_gasseri(johnsonii)",
    ],
    "Lactobacillus_reuteri": ["Limosilactobacillus reuteri_E"],
    "g_Lactobacillus": ["Lactobacillus sakei", "Ligilactobacillus", "Lactobacillus sp."],
    "Gardnerella_vaginalis": [
        "Gardnerella",
        "Gardnerella piotii",
        "Bifidobacterium swidsinskii",
        "d__Bacteria;g__Bifidobacterium_388775;s__Bifidobacterium_388775 vaginale_D",
        "d__Bacteria;g__Gardnerella;s__uncultured_bacterium",
    ],
    "g_Bifidobacterium": ["Bifidobacterium_388775 breve"],
    "Atopobium_vaginae": ["Fannyhessea vaginae", "Fannyhessea", "Atopobium"],
    "Atopobium_parvulum": ["Lancefieldella parvula"],
    "Prevotella_timonensis": ["Hoylesella timonensis"],
    "BVAB1": [
        '"Lachnospiraceae"_BVAB1',
        "Ca_Lachnocurva_vaginae",
        "Candidatus Lachnocurva vaginae",
        "UBA629_sp005465875",
        "d__Bacteria;f__Lachnospiraceae;g__Shuttleworthia;s__",
        "d__Bacteria;g__Lachnospiraceae_BVAB1",
    ],
    "BVAB2/BVAB3": ["Clostridiales_BVAB2", "Mageeibacillus indolicus", "Fastidiosipila"],
    "g_Escherichia.Shigella": ["Escherichia-Shigella", "Escherichia coli", "Shigella"],
    "g_Corynebacterium_1": ["Corynebacterium", "Corynebacterium_1 amycolatum/lactis"],
    "g_Lachnospiraceae_NK4A136_group": ["Lachnospiraceae NK4A136 group"],
    "f_Lachnospiraceae": [
        "Lachnospiraceae_unclassified",
        "d__Bacteria;f__Lachnospiraceae;g__Dorea",
    ],
    None: ["Pseudomonas", "Shuttleworthia satelles", "Otu7", "d__Bacteria;p__Firmicutes"],
}
NEW = {
    "Fannyhessea_vaginae": ["Atopobium_vaginae"],
    "Ca_Lachnocurva_vaginae": ["BVAB1", "Shuttleworthia"],
    "Sneathia_vaginalis": ["Sneathia amnii", "Leptotrichia(Sneathia)_amnionii"],
    "Hoylesella_timonensis": ["Prevotella timonensis"],
    "Finegoldia_magna_H": ["g_Finegoldia"],
    "Lactobacillus_mulieris": ["Lactobacillus mulieris"],
    "Lactobacillus_jensenii": ["Lactobacillus fornicalis/jensenii"],
}


def match(centres, features, taxonomy=None):
    counts = Counts.of(np.ones((1, len(features))), ["s"], features)
    return match_features(centres.div(centres.sum(axis=1), axis=0), counts, taxonomy)


@pytest.mark.parametrize("names", [OLD, NEW])
def test_each_databases_names_find_the_centres(names):
    known = [name for name in names if name]
    centres = pd.DataFrame([[0.01 if "parvulum" in name else 1 for name in known]], columns=known)
    wanted = {feature: name for name, features in names.items() for feature in features}
    found = match(centres, list(wanted)).features["matched"]
    assert found.astype(object).where(found.notna(), None).to_dict() == wanted


def test_sequences_match_by_their_lineage_and_add_up_by_taxon():
    centres = pd.DataFrame([[1, 1]], columns=["Lactobacillus_iners", "g_Dialister"])
    taxonomy = pd.DataFrame(
        {
            "genus": ["Lactobacillus", "Dialister", "Vibrio", "Vibrio"],
            "species": ["Lactobacillus_iners", "", "", ""],
        },
        [f"ASV{n}" for n in range(4)],
    )
    names = match(centres, taxonomy.index, taxonomy).names
    assert names.tolist() == ["Lactobacillus_iners", "g_Dialister", "Vibrio", "Vibrio"]


def test_labels_that_are_no_taxa_match_only_by_their_spelling():
    centres = pd.DataFrame([[1, 1, 1]], columns=["Taxon_A", "OTU_5", "group 1"])
    found = match(centres, ["Taxon_B", "OTU_7", "otu-5", "Group_2"]).features["matched"]
    assert found.dropna().to_dict() == {"otu-5": "OTU_5"}


def test_a_genus_without_species_is_pooled_unless_the_centres_turn_on_them():
    columns = [
        "Lactobacillus_iners",
        "Lactobacillus_crispatus",
        "Sneathia_amnii",
        "Sneathia_sanguinegens",
    ]
    centres = pd.DataFrame([[9, 0, 1, 1], [0, 9, 1, 1]], columns=columns)
    matching = match(centres, ["Lactobacillus", "Sneathia"])
    assert matching.pool(centres)["Sneathia spp."].tolist() == [2, 2]
    assert matching.features["undecided"].dropna().to_dict() == {"Lactobacillus": "Lactobacillus"}


def test_bifidobacterium_alone_is_undecided_only_under_gtdbs_names():
    centres = pd.DataFrame(np.eye(2), columns=["Gardnerella_vaginalis", "g_Bifidobacterium"])
    assert match(centres, ["Bifidobacterium_388775"]).features["undecided"].notna().all()
    assert match(centres, ["Bifidobacterium", "Veillonella_A"]).features["undecided"].count() == 1
    assert match(centres, ["Bifidobacterium", "Veillonella"]).features["undecided"].count() == 0


def test_every_synonym_has_a_source_and_one_meaning():
    lines = files("twoway.taxonomy").joinpath("synonyms.tsv").read_text().splitlines()
    rows = list(csv.DictReader(lines, delimiter="\t"))
    assert all(len(row["source"]) > 10 for row in rows)
    assert {row["relation"] for row in rows} == {"same", "within", "usually", "hides"}
    same = [parse_taxon(row["name"]) for row in rows if row["relation"] == "same"]
    assert len(same) == len(set(same))


def test_a_species_that_was_split_is_pooled_for_a_table_from_before():
    centres = pd.DataFrame([[3, 1]], columns=["Lactobacillus_mulieris", "Lactobacillus_jensenii"])
    assert match(centres, ["Lactobacillus jensenii"]).pool(centres).to_numpy().tolist() == [[4]]
    for features in (["Lactobacillus_jensenii"], ["Lactobacillus jensenii", "L. mulieris"]):
        assert match(centres, features).pool(centres).equals(centres)
