"""Names from RefSeq's 16S set, held against the truth and against mothur."""

import pandas as pd
import pytest

from benchmarks.species import air_sequences, errors
from twoway.clean.reference import prepare_classifier
from twoway.clean.steps import classify
from twoway.fetch.web import Web
from twoway.references.naming import Namer
from twoway.references.preparing import prepare_naming
from twoway.settings.reference import Reference
from twoway.taxonomy.lineages import parse_lineage

pytestmark = pytest.mark.acceptance


@pytest.mark.parametrize(
    ("region", "habitat", "right", "wrong", "absent"),
    [("V4", None, 0.0, 1, 1), ("V3-V4", None, 0, 1, 1), ("V4", "gut", 0, 1, 1)],
)
def test_few_names_are_wrong_when_records_or_species_are_left_out(
    data, region, habitat, right, wrong, absent
):
    found = errors(region, habitat)
    assert found["right"] >= right and found["wrong"] <= wrong and found["absent"] <= absent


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
    print((ours == theirs).mean(), (ours != "").mean(), (theirs != "").mean())
    assert not ((ours != theirs) & (ours != "") & (theirs != "")).any(axis=None)
    assert (ours == theirs).mean().min() > 0.93
