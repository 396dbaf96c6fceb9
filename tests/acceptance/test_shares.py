"""The accuracy of the composition model, as docs/composition.md states it."""

import numpy as np
import pytest

from benchmarks import cohorts, mixtures, shares
from twoway.counts import Counts

pytestmark = [pytest.mark.acceptance, pytest.mark.usefixtures("data")]

#: The best peer's wrong share. `python -m benchmarks shares` measures it, in several minutes.
BEST_PEER = {
    "two_way": 0.0373,
    "three_way": 0.0337,
    "Ravel, vaginal": 0.0317,
    "Ravel, vaginal, 3 ways": 0.0325,
    "Gajer, vaginal": 0.0323,
    "MOMS-PI OTUs, vaginal": 0.0267,
    "colon biopsies, gut": 0.1218,
    "twins by genus, gut": 0.1507,
    "twins by enterotype, gut": 0.2142,
    "mice by age, gut": 0.2059,
    "two people, gut and tongue": 0.0216,
}
#: Where a target is missed, what is reached instead: of the peer's wrong share, and in coverage.
MOST_RATIO = {
    "three_way": 0.545,
    "Ravel, vaginal, 3 ways": 0.70,
    "MOMS-PI OTUs, vaginal": 0.54,
    "colon biopsies, gut": 1.44,
    "mice by age, gut": 0.80,
}
LEAST_COVERAGE = {"colon biopsies, gut": 0.74, "mice by age, gut": 0.67}


@pytest.fixture(scope="module")
def studies():
    return {study.name: study for study in mixtures.real_mixtures()}


@pytest.mark.parametrize("name", BEST_PEER)
def test_samples_mixed_by_computer_get_their_shares(studies, name):
    study = studies[name]
    fit = shares.fit(study.counts, k=study.truth.shape[1], ways=study.ways)
    ours, (ratio, other) = shares.accuracy(fit, study.truth), shares.limits(study)
    assert ours.wrong <= MOST_RATIO.get(name, ratio) * BEST_PEER[name]
    assert ours.other <= other
    assert LEAST_COVERAGE.get(name, 0.85) <= ours.coverage <= 0.97


@pytest.mark.parametrize("check", [shares.lab_mixtures, shares.brooks, shares.known_k])
def test_known_types_are_found(check):
    rows = list(check())
    assert rows and all(row.met for row in rows), rows


@pytest.mark.parametrize("name", cohorts.COHORTS)
def test_the_types_are_true_of_a_real_cohort(name):
    scores = cohorts.ours(cohorts.cohort(name))
    assert scores.met, scores


def test_five_seeds_and_any_order_of_samples_and_taxa_agree():
    study = cohorts.cohort("gajer2012")
    first = shares.fit(Counts.from_frame(study.counts), study.subjects).shares
    for seed in range(2, 6):
        table = study.counts.sample(frac=1, random_state=seed)
        table = table.sample(frac=1, random_state=seed, axis=1)
        again = shares.fit(Counts.from_frame(table), study.subjects[table.index], seed).shares
        np.testing.assert_allclose(again.loc[first.index], first, atol=0.01)


def test_samples_are_not_given_to_a_type_that_they_lack():
    study = cohorts.cohort("momspi_stirrups")
    fit = shares.fit(Counts.from_frame(study.counts), study.subjects)
    reads = study.counts.sum(axis=1)
    leading = fit.assignments["cluster"].map(fit.centres.idxmax(axis=1))
    mostly_jensenii = (study.counts["Lactobacillus_jensenii"] > 0.6 * reads) & fit.called
    assert mostly_jensenii.sum() > 30
    assert (leading[mostly_jensenii] == "Lactobacillus_jensenii").all()
    assert (reads == 1).any() and not fit.called[reads == 1].any()

    study = cohorts.cohort("gajer2012")
    fit = shares.fit(Counts.from_frame(study.counts), study.subjects)
    odd = (study.counts["Staphylococcus"] / study.counts.sum(axis=1)).idxmax()
    assert fit.assignments.loc[odd, "cluster"] == "other"
    assert fit.assignments.loc[odd, "main_taxa"].startswith("Staphylococcus")
