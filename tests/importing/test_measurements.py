"""A number beside the taxa is set aside or asked about, and taxa with odd names are counted."""

import numpy as np
import pandas as pd
import pytest

from twoway.errors import TwowayError
from twoway.importing.read import read_table

N = 40
_rng = np.random.default_rng(1)
MEASUREMENTS = {
    "birthweight_g": _rng.normal(3400, 500, N).round(),
    "Gewicht": _rng.normal(70, 9, N).round(1),
    "Calcium": _rng.normal(95, 6, N).round(),
    "CD4": _rng.lognormal(6.3, 0.6, N).round(),
    "IL-6": _rng.lognormal(2, 1.5, N).round(2),
    "viral load": (_rng.lognormal(8, 2, N) * (_rng.random(N) < 0.4)).round(),
    "Triglycerides": _rng.lognormal(4.8, 0.5, N).round(),
    "Urea": _rng.lognormal(3, 0.6, N).round(),
    "Lactobacillus_qPCR": _rng.lognormal(13, 2, N).round(),
    "smoker": _rng.binomial(1, 0.3, N),
    "Diabetes": _rng.binomial(1, 0.4, N),
    "Apgar5": _rng.integers(6, 11, N),
    "z-value": _rng.normal(0, 1, N).round(2),
    "Income": np.where(_rng.random(N) < 0.3, np.nan, _rng.lognormal(10, 1, N).round()),
    "Partners, lifetime": _rng.geometric(0.2, N) - 1,
}
NAMES = {
    "taxa": ["L. iners", "Prevotella", "Sarcina", "Sneathia", "UCG-002", "Gardnerella", "Other"],
    "lower case": ["prevotella", "sarcina", "sneathia", "dialister", "gardnerella"],
    "identifiers": [f"ASV{n}" for n in range(12)],
    "numbers": [str(4000 + 37 * n) for n in range(12)],
    "letters": list("ABCDEFGH"),
    "a series": [f"t{n}" for n in range(8)],
}


def community(names, shares=False):
    rng = np.random.default_rng(2)
    mixes = rng.dirichlet(np.full(len(names), 0.3), N)
    reads = np.array([rng.multinomial(rng.integers(2000, 9000), mix) for mix in mixes])
    values = reads / reads.sum(axis=1, keepdims=True) if shares else reads
    return pd.DataFrame(values, pd.Index([f"S{n}" for n in range(N)], name="sample"), names)


@pytest.mark.parametrize("shares", [False, True])
@pytest.mark.parametrize("names", NAMES)
@pytest.mark.parametrize("place", ["first", "between", "last", "first row"])
def test_no_measurement_is_counted_as_a_taxon(names, place, shares):
    taxa = community(NAMES[names], shares)
    assert list(read_table(taxa).counts.features) == NAMES[names]
    for heading, values in MEASUREMENTS.items():
        if (place, heading) == ("between", "Urea") and names in ("taxa", "lower case"):
            continue  # a Latin name, with values like a taxon's: only the metadata can tell
        table = taxa.copy()
        table.insert({"last": taxa.shape[1], "between": 2}.get(place, 0), heading, values)
        table, options = (table.T, {"samples_in": "columns"}) if "row" in place else (table, {})
        try:
            study = read_table(table, **options)
        except TwowayError as error:
            assert heading in str(error) and "--set-aside" in str(error)
            study = read_table(table, set_aside=heading, **options)
        assert list(study.counts.features) == NAMES[names], heading
        assert study.counts.are_reads != shares
        assert np.allclose(pd.to_numeric(study.metadata[heading]), values, equal_nan=True)


@pytest.mark.parametrize("heading", MEASUREMENTS)
def test_the_metadata_settles_it_wherever_the_column_is(heading):
    table = community(NAMES["taxa"])
    table.insert(3, heading, MEASUREMENTS[heading])
    study = read_table(table, metadata=table[[heading, "Prevotella"]])
    assert study.layout.set_aside == {heading: "the metadata has it"}


def test_one_sheet_may_be_both_table_and_metadata():
    table = community(NAMES["taxa"])
    assert list(read_table(table, metadata=table).counts.features) == NAMES["taxa"]


def test_a_doubtful_taxon_is_counted_once_the_user_or_the_taxonomy_says_so():
    table = community(["mystery", *NAMES["taxa"]])
    with pytest.raises(TwowayError, match="--keep mystery"):
        read_table(table)
    taxonomy = pd.DataFrame({"Genus": ["X"]}, ["mystery"])
    for options in ({"keep": "mystery"}, {"taxonomy": taxonomy}):
        assert list(read_table(table, **options).counts.features) == list(table)


def test_an_odd_name_between_taxa_counts_if_it_is_in_their_order():
    names = ["Alistipes", "Blautia", "Dorea", "GOUTA19", "Prevotella", "Rothia", "Sneathia"]
    assert list(read_table(community(names)).counts.features) == names
    for heading in ("IL8", "Estrona"):
        with pytest.raises(TwowayError, match=f"--set-aside {heading} "):
            read_table(community([*names[:2], heading, *names[2:]]))


def test_facts_about_features_are_not_samples():
    table = community([f"ASV{n}" for n in range(30)]).T.rename_axis(index="ASV", columns=None)
    facts = {"seq_bp": 253 - np.arange(30) % 3, "NCBI": np.arange(1, 31) ** 4}
    with pytest.raises(TwowayError, match="--set-aside seq_bp,NCBI "):
        read_table(table.mask(table < 50, 0).assign(**facts))
    assert "Length" in read_table(table.rename(columns={"S3": "Length"})).counts.samples


def test_numbered_questions_are_not_numbered_taxa():
    answers = np.random.default_rng(3).integers(1, 6, (N, 30))
    taxa = community(NAMES["identifiers"], shares=True)
    table = pd.DataFrame(answers, taxa.index).add_prefix("X").join(taxa)
    assert list(read_table(table).counts.features) == list(taxa)
