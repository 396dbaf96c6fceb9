import json

import numpy as np
import pandas as pd
import pytest

from twoway.counts import Counts
from twoway.errors import TwowayError
from twoway.importing.read import read_table
from twoway.models.assign import assign
from twoway.models.fitting import fit_composition
from twoway.models.result import Fit
from twoway.settings.model import Model
from twoway.study import Study


def fitted(counts):
    return fit_composition(counts, Model(k=3), 1)[0]


@pytest.fixture(scope="module")
def counts(data):
    return read_table(data / "awkward/clean.tsv").counts


@pytest.fixture(scope="module")
def fit(counts):
    return fitted(counts)


def renamed(counts, features):
    return Study(Counts(counts.matrix, counts.samples, pd.Index(features)))


def test_a_saved_model_gives_its_samples_the_same_weights(fit, counts, tmp_path):
    fit.write(tmp_path)
    found = assign(Fit.read(tmp_path), Study(counts))
    placed, samples = found.fit, found.samples
    np.testing.assert_allclose(placed.shares, fit.shares, atol=1e-6)
    np.testing.assert_allclose(placed.diagnostics["u_low"], fit.diagnostics["u_low"], atol=1e-6)
    assert (samples["matched"] == 1).all()


def test_a_table_that_mostly_matches_nothing_is_refused(fit, counts):
    with pytest.raises(TwowayError, match=r"only \d% of the reads match"):
        assign(fit, renamed(counts, [*"abcde", counts.features[-1]]))


@pytest.mark.parametrize("prefix", ["Otu", "ESV_"])
def test_serial_names_from_another_study_are_refused(counts, prefix):
    ours, theirs = ([f"{prefix}{n}" for n in numbers] for numbers in (range(6), (0, 1, 2, 3, 4, 7)))
    model = fitted(renamed(counts, ours).counts)
    assert len(assign(model, renamed(counts, ours)).fit.weights) == 12
    with pytest.raises(TwowayError, match="other organisms in each study"):
        assign(model, renamed(counts, theirs))


def test_a_sample_that_cannot_be_placed_is_listed(fit, data):
    samples = assign(fit, read_table(data / "awkward/depths.tsv")).samples
    assert samples.loc[~samples["kept"], "reason"].to_dict() == {"S01": "no reads"}


def test_a_model_of_a_later_format_is_refused(fit, tmp_path):
    fit.write(tmp_path)
    (tmp_path / "model.json").write_text(json.dumps({"format_version": 99}))
    with pytest.raises(TwowayError, match="format 99"):
        Fit.read(tmp_path)
