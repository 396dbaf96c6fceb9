"""Types, pairs and the paper's tables, on fits small enough to work out on paper."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import pdist, squareform

from twoway.counts import Counts
from twoway.formats.distances import Distances
from twoway.models.result import Fit, cluster_names
from twoway.pairs.dominance import NOT_SUBSAMPLED, SMALLER, dominance_tables
from twoway.pairs.members import centres_tree, find_pairs
from twoway.pairs.types import compositions, describe_types, name_types


def fit_of(weights, model="pcoa", centres=None):
    weights = pd.DataFrame(weights).T.astype(float)
    weights.columns = cluster_names(weights.shape[1])
    centres = pd.DataFrame(
        np.eye(weights.shape[1]) if centres is None else centres, weights.columns
    )
    return Fit(model, centres, weights, weights[[]], pd.DataFrame(), {})


def names_of(counts):
    return pd.Series(counts.features, counts.features)


FIT = fit_of(
    {
        "pure": [1, 0, 0],
        "near2": [0.2, 0.8, 0],
        "near1": [0.7, 0.3, 0],
        "three": [0.5, 0.3, 0.2],
        "shallow": [0.6, 0, 0.4],
    }
)
COUNTS = Counts.of(
    [[10, 0, 0, 0], [2, 8, 0, 0], [7, 3, 0, 0], [4, 4, 2, 0], [1, 0, 0, 1]],
    FIT.weights.index,
    ["A", "B", "C", "D"],
)


def test_tables_count_by_most_abundant_otu_and_ordered_pair():
    table1, table2 = dominance_tables(FIT, COUNTS.take(np.arange(4)), names_of(COUNTS))
    assert list(table1.index) == ["A", "B", "C", NOT_SUBSAMPLED]
    assert table1.to_numpy().tolist() == [[3, 0, 0], [0, 1, 0], [0, 0, 0], [1, 0, 0]]
    assert table2.shape == (4, 9)
    assert table2.stack().loc[lambda n: n > 0].to_dict() == {
        ("A", "c1-c1"): 1,
        ("A", "c1-c2"): 2,
        ("B", "c2-c1"): 1,
        (NOT_SUBSAMPLED, "c1-c3"): 1,
    }


def test_a_sample_led_by_a_small_otu_is_not_credited_to_a_large_one():
    reads = np.zeros((2, 21), int)
    reads[0, :20], reads[1, [0, 20]] = 100, (1, 9)
    counts = Counts.of(reads, ["even", "odd"], [f"Otu{n}" for n in range(21)])
    table1, _ = dominance_tables(fit_of({"even": [1], "odd": [1]}), counts, names_of(counts))
    assert len(table1) == 21
    assert table1["c1"].loc[lambda n: n > 0].to_dict() == {"Otu0": 1, SMALLER: 1}


@given(st.integers(0, 10_000), st.integers(1, 12), st.integers(1, 40))
def test_every_sample_counts_once_in_each_table(seed, k, features):
    random = np.random.default_rng(seed)
    weights = random.random((30, k)) * (random.random((30, k)) < 2 / k) + np.eye(k)[0] * 0.01
    fit = fit_of({f"s{n}": row / row.sum() for n, row in enumerate(weights)})
    reads = random.multinomial(50, random.dirichlet([0.1] * features, 25))
    counts = Counts.of(reads, fit.weights.index[:25], range(features))
    table1, table2 = dominance_tables(fit, counts, names_of(counts))
    types = describe_types(fit, None, None)
    assert table1.sum().to_dict() == types["samples"].to_dict()
    assert table2.sum(axis=1).equals(table1.sum(axis=1))
    assert [table2[f"{c}-{c}"].sum() for c in types.index] == list(types["pure"])
    assert types["pure"].sum() + sum(len(pair.u) for pair in find_pairs(fit)) == 30


def test_pairs_run_from_the_first_type_to_the_second():
    first, second, empty = find_pairs(FIT)
    assert first.u.to_dict() == pytest.approx({"near1": 0.7, "three": 0.625, "near2": 0.2})
    assert list(first.u.index) == ["near1", "three", "near2"]
    assert (second.name, empty.name, len(empty.u)) == ("c1-c3", "c2-c3", 0)
    table = first.counts(COUNTS)
    assert list(table.features) == ["B", "A", "C"]
    assert table.matrix.toarray().tolist() == [[3, 7, 0], [4, 4, 2], [8, 2, 0]]


def test_other_has_its_own_column_and_a_sample_with_no_call_is_counted_nowhere():
    rows = [(0.7, 0.2, 0.1), (0.75, 0.15, 0.1), (0.3, 0.1, 0.6), (0, 0.9, 0.1), (0, 0, 1)]
    shares = pd.DataFrame(rows, COUNTS.samples, ["c1", "c2", "other"])
    reasons = pd.DataFrame({"reason": [None] * 4 + ["too few reads"]}, COUNTS.samples)
    fit = Fit("composition", pd.DataFrame(index=["c1", "c2"]), shares, reasons, pd.DataFrame(), {})
    table1, table2 = dominance_tables(fit, COUNTS, names_of(COUNTS))
    assert table1.sum().to_dict() == {"c1": 2, "c2": 1, "other": 1}
    assert table2.sum().loc[lambda n: n > 0].to_dict() == {"c1-c2": 2, "c2-c2": 1, "other": 1}
    (pair,) = find_pairs(fit)
    assert (set(pair.u.index), pair.well_mixed) == (set(COUNTS.samples[:2]), 1)


def test_a_sample_that_only_lies_between_two_centres_is_not_well_mixed():
    places = {"a": [1, 0], "b": [0, 1], "mixed": [0.6, 0.4], "between": [0.6, 0.4]}
    taxa = {"a": [1, 0, 0], "b": [0, 1, 0], "mixed": [0.6, 0.4, 0], "between": [0, 0, 1]}
    (alone,), (checked,) = find_pairs(fit_of(places)), find_pairs(fit_of(places), fit_of(taxa))
    assert (alone.well_mixed, checked.well_mixed, len(checked.u)) == (2, 1, 2)


def test_a_pairs_tree_holds_its_samples_that_have_distances():
    distances = Distances(squareform(pdist([[0], [10], [1], [3]])), list(FIT.weights.index[:4]))
    first, second, _ = find_pairs(FIT)
    tree = first.tree(distances)
    assert tree.names == ["near1", "three", "near2"]
    assert list(tree.linkage[:, 2]) == [2, 8]
    assert second.tree(distances) is None


def test_centres_are_joined_by_their_own_models_measure():
    weights, centres = {"s": [1, 0]}, [[0.5, 0.5], [1, 0]]
    assert centres_tree(fit_of(weights, "pcoa", centres)).linkage[0, 2] == pytest.approx(0.5**0.5)
    assert centres_tree(fit_of(weights, "composition", centres)).linkage[0, 2] == pytest.approx(0.5)
    assert centres_tree(fit_of({"s": [1]})).names == ["c1"]


def test_a_centre_on_the_axes_is_described_by_the_samples_nearest_to_it():
    shares = compositions(FIT, COUNTS)
    assert list(shares.loc["c2"]) == pytest.approx([0.2, 0.8, 0, 0])
    assert list(shares.sum(axis=1)) == pytest.approx([1, 1, 1])  # c3 is nearest to none


def test_types_are_named_after_their_main_taxa_and_told_apart():
    taxa = ["Bacteroides_ovatus", "Prevotella1", "Blautia1", "Dorea1"]
    shares = [
        [0.8, 0.2, 0, 0],
        [0.55, 0.1, 0.2, 0.15],
        [0.1, 0.5, 0.4, 0],
        [0.22, 0.22, 0.26, 0.3],
        [0, 0, 0, 1],
        [0, 0, 0, 1],
        [0, 0, 0, 0],
    ]
    assert list(name_types(pd.DataFrame(shares, cluster_names(7), taxa))) == [
        "Bacteroides ovatus with Prevotella1",
        "Bacteroides ovatus with Blautia1",
        "Prevotella1 + Blautia1",
        "Diverse: Dorea1, Blautia1",
        "Dorea1 (c5)",
        "Dorea1 (c6)",
        "Empty",
    ]
