"""Names from RefSeq's 16S set, held against the truth and against mothur."""

import json
import re

import pandas as pd
import pytest

from benchmarks.species import SPECIES, air_sequences, errors
from twoway.clean.reference import prepare_classifier
from twoway.clean.steps import classify
from twoway.fetch.web import Web
from twoway.files import read_tsv
from twoway.references.naming import Namer
from twoway.references.preparing import prepare_naming
from twoway.settings.reference import Reference
from twoway.taxonomy.lineages import parse_lineage

pytestmark = pytest.mark.acceptance


@pytest.mark.parametrize(
    ("region", "habitat", "right", "wrong", "absent"),
    [
        ("V4", None, 0.33, 0.021, 0.18),
        ("V3-V4", None, 0.49, 0.031, 0.19),
        ("V4", "gut", 0.57, 0.016, 0.24),
    ],
)
def test_few_names_are_wrong_when_records_or_species_are_left_out(
    data, region, habitat, right, wrong, absent
):
    found = errors(region, habitat)
    assert found["right"] >= right and found["wrong"] <= wrong and found["absent"] <= absent


def test_the_vaginal_mocks_are_named(twoway, data, tmp_path):
    gold = data / "reads/gold_reference"
    reference = {"sequences": gold / "gold.fasta.gz", "taxonomy": gold / "gold.tax.gz"}
    config = tmp_path / "config.yaml"
    config.write_text(json.dumps({"reference": reference | {"species": SPECIES}}, default=str))
    reads = ("--reads", data / "reads/vaginal_mocks", "--config", config)
    twoway("run", *reads, "--out", tmp_path / "run", "--", "otus/taxonomy.tsv")
    lactobacilli = {f"Lactobacillus_{n}" for n in ("crispatus", "iners", "gasseri", "jensenii")}
    others = {"Fannyhessea_vaginae", "Prevotella_bivia", "Sneathia_amnii", "BVAB1"}
    names = set(read_tsv(tmp_path / "run/otus/taxonomy.tsv")["name"])
    assert {name for name in names if re.fullmatch("Lactobacillus_[a-z]+", name)} == lactobacilli
    assert others <= names
    ties = read_tsv(tmp_path / "run/otus/species.tsv").groupby("species").first()
    assert ties.at["Lactobacillus_crispatus", "basis"] == "usual in the vagina"
    assert "Lactobacillus_gallinarum" in ties.at["Lactobacillus_crispatus", "candidates"]


def test_lineages_agree_with_mothurs(data, need, tmp_path):
    need("mothur")
    training = (
        data / "reads/gold_reference/gold.fasta.gz",
        data / "reads/gold_reference/gold.tax.gz",
    )
    sequences = pd.Series(air_sequences()[:500])
    files = prepare_naming(
        Reference(sequences=training[0], taxonomy=training[1], species=[]), Web()
    )
    ours = Namer(files).classify(sequences)
    prepare_classifier(*training, tmp_path / "classifier")
    found = classify(set(sequences), tmp_path / "classifier", confidence=80)
    theirs = pd.DataFrame([parse_lineage(found[s])[:-1] for s in sequences], columns=ours.columns)
    assert not ((ours != theirs) & (ours != "") & (theirs != "")).any(axis=None)
    assert (ours == theirs).mean().min() > 0.93
