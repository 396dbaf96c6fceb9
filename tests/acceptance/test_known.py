"""VALENCIA's calls on real cohorts, and source tracking, as docs/known.md states them."""

import pandas as pd
import pytest

from benchmarks import sources, valencia
from twoway.errors import TwowayError
from twoway.importing.read import read_centres, read_table
from twoway.models.assign import assign_to_centres

pytestmark = [pytest.mark.acceptance, pytest.mark.usefixtures("data")]


@pytest.fixture(scope="module")
def cohort(data):
    return valencia.cohort()


def called(table, taxonomy=None):
    folder = sources.TABLES
    study = read_table(folder / table, taxonomy=taxonomy and folder / taxonomy)
    return assign_to_centres(read_centres(valencia.CENTROIDS).counts, study, 2).fit.assignments


@pytest.mark.parametrize("style", [None, *valencia.STYLES])
def test_the_published_sub_types_come_back_under_each_databases_names(cohort, style):
    counts, published = cohort
    same = valencia.calls(counts, style)["nearest"] == published["valencia_subCST"]
    assert len(same) == 13_231 and same.mean() >= (0.99 if style else 1)


def test_the_2024_centroids_give_nearly_the_same_state_types(cohort):
    counts, published = cohort
    calls = valencia.calls(counts, None, valencia.CENTROIDS_2024)
    assert (calls["cst"] == published["valencia_CST"]).mean() > 0.95


@pytest.mark.parametrize("name", valencia.PUBLISHED)
def test_cohorts_under_their_own_names_get_their_authors_state_types(name):
    # Ravel's table was remade against RefSeq, which lacks much of state type IV.
    assert valencia.agreement(name) > {"ravel2011": 0.88, "gajer2012": 0.93}[name]


def test_under_stirrups_names_a_dominant_taxon_gives_its_state_type():
    calls = called("momspi_stirrups/counts.tsv.gz", "momspi_stirrups/taxonomy.tsv.gz")
    table = sources.frame(sources.TABLES / "momspi_stirrups/counts.tsv.gz")
    table = table[table.sum(axis=1) >= 1000]
    main = table.idxmax(axis=1)[table.max(axis=1) > 0.6 * table.sum(axis=1)]
    expected = {"crispatus": "I", "gasseri": "II", "iners": "III", "BVAB1": "IV-A", "jensenii": "V"}
    for taxon, state in expected.items():
        found = calls.loc[main.index[main.str.contains(taxon)], "cst"]
        assert len(found) > 20 and (found == state).mean() > 0.93, taxon


@pytest.mark.parametrize(
    "files",
    [
        ("momspi_greengenes/counts.tsv.gz", "momspi_greengenes/taxonomy.tsv.gz"),
        ("ravel2011/gg_taxatable.txt",),
    ],
)
def test_greengenes_lacks_the_lactobacilli_and_is_refused(files):
    with pytest.raises(TwowayError, match="which species Lactobacillus is"):
        called(*files)


def test_samples_whose_lactobacillus_has_no_species_are_not_miscalled(data):
    calls = called("ravel2011/refseq_taxatable.txt")
    published = valencia.published_states("ravel2011")
    theirs = calls["cst"].reindex(published.index[published.isin(["II", "V"])])
    assert theirs.isna().mean() > 0.9 and pd.notna(calls["cst"]).mean() > 0.8


@pytest.mark.parametrize("pooled", [True, False])
@pytest.mark.parametrize("case", sources.CASES)
def test_dna_mixed_in_the_lab(case, pooled):
    assert sources.titration(case, pooled) <= sources.CASES[case][0]


#: The most that may be misplaced.
CEILINGS = {"mice": 0.62, "transplant patients": 0.17, "twins": 0.65}


@pytest.mark.parametrize("design", sources.MIXTURES)
def test_intervals_cover_mixtures_of_other_samples_of_the_same_hosts(design):
    found = sources.score(*design)
    assert 0.85 <= found["coverage"] <= 0.97 and found["error"] < CEILINGS[design[0]]


def test_each_recipient_has_clearly_more_of_its_own_donor_than_of_another():
    shares = sources.transplants()
    by_recipient = shares.groupby(shares.index.str[:2]).mean()
    assert (by_recipient["own"] > by_recipient["wrong"]).all()
    assert shares["own"].mean() > 3 * shares["wrong"].mean()
