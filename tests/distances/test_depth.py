import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from skbio.stats import subsample_counts

from twoway.counts import Counts
from twoway.distances.depth import choose_depth, select_samples, subsample_table
from twoway.errors import TwowayError
from twoway.feasibility import check_distance_limit


def sized(*totals):
    reads = [[total - total // 3, total // 3] for total in totals]
    return Counts.of(np.array(reads), [f"s{i}" for i in range(len(totals))], ["a", "b"])


@given(st.lists(st.integers(250, 9000), min_size=1, max_size=40))
def test_the_chosen_depth_is_the_largest_that_keeps_nine_tenths(totals):
    depth = choose_depth(pd.Series(totals))
    assert depth <= 5000 and np.mean(np.array(totals) >= depth) >= 0.9
    assert depth == 5000 or np.mean(np.array(totals) > depth) < 0.9


def test_many_failed_libraries_do_not_drag_the_depth_to_nothing():
    assert choose_depth(pd.Series([0, 0, 3, 7, *range(3000, 3010)])) == 3001


def test_each_dropped_sample_has_its_reason():
    selection = select_samples(sized(0, 4999, 5000, 3 * 10**9), 5000)
    assert list(selection.kept.samples) == ["s2", "s3"]
    assert selection.dropped.to_dict() == {
        "s0": "no reads",
        "s1": "4999 reads, fewer than the depth of 5000",
    }
    assert subsample_table(selection, seed=1).totals.tolist() == [5000, 5000]


def test_proportions_are_never_subsampled():
    shares = Counts.of(np.array([[20.5, 79.5], [50.0, 50.0]]), "xy", "ab")
    assert select_samples(shares, "auto").depth is None
    with pytest.raises(TwowayError, match="holds proportions"):
        select_samples(shares, 50)


def test_a_depth_above_every_sample_names_the_largest():
    with pytest.raises(TwowayError, match="largest has 90 reads"):
        select_samples(sized(30, 90), 100)


def test_too_many_samples_point_to_the_linear_model():
    with pytest.raises(TwowayError, match="--model composition"):
        check_distance_limit(100_000)


def test_with_no_depth_given_only_failed_libraries_are_left_out():
    selection = select_samples(sized(0, 40, 300, *[6000] * 30), "auto")
    assert (selection.depth, selection.shallow) == (5000, 1)
    assert selection.dropped.to_dict() == {
        "s0": "no reads",
        "s1": "40 reads, a failed library: under 250",
    }
    assert subsample_table(selection, seed=1).totals.tolist() == [300, *[5000] * 30]


def test_samples_of_nearly_equal_size_are_all_kept_at_a_round_depth():
    selection = select_samples(sized(*range(4800, 4820)), "auto")
    assert (selection.depth, len(selection.dropped), selection.shallow) == (4800, 0, 0)


def test_a_number_of_draws_needs_the_depth_of_every_sample():
    selection = select_samples(sized(*range(4800, 4820)), "auto", 500)
    assert (selection.depth, list(selection.dropped.index)) == (4802, ["s0", "s1"])


def test_the_subsampled_table_is_scikit_bios():
    counts = Counts.of(np.random.default_rng(0).integers(0, 90, (6, 9)), range(6), range(9))
    rng = np.random.default_rng(4)
    theirs = [subsample_counts(row, 100, seed=rng) for row in counts.matrix.toarray()]
    assert np.array_equal(subsample_table(select_samples(counts, 100), 4).matrix.toarray(), theirs)
