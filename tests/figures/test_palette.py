"""Colours, italics and rounding."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import pdist

from twoway.figures.labels import latin_runs
from twoway.figures.palette import (
    FAINT,
    OTHER_GREY,
    PALETTE,
    TAXON_PALETTE,
    rgb,
    share_colours,
    taxon_colours,
    type_colours,
)
from twoway.models.result import Fit, cluster_names
from twoway.percentages import whole_percentages

# Machado, Oliveira and Fernandes 2009, at full severity, on linear RGB.
VISION = {
    "normal": np.eye(3),
    "protan": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deutan": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritan": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
TO_XYZ = [[0.434, 0.376, 0.190], [0.213, 0.715, 0.072], [0.018, 0.109, 0.873]]


@pytest.mark.parametrize("vision", VISION)
def test_fifteen_types_stay_apart_with_colour_blindness(vision):
    linear = ((np.array([rgb(colour) for colour in type_colours(15)]) + 0.055) / 1.055) ** 2.4
    x, y, z = np.cbrt(TO_XYZ @ np.clip(VISION[vision] @ linear.T, 0, 1))
    assert pdist(np.column_stack([116 * y, 500 * (x - y), 200 * (y - z)])).min() > 12


def test_no_colour_is_given_twice():
    colours = [*type_colours(30), *TAXON_PALETTE, OTHER_GREY, FAINT]
    assert len(set(colours)) == len(colours)


def test_only_a_taxon_that_is_most_of_a_type_shares_its_colour():
    lead = pd.DataFrame([[0.7, 0.3, 0], [0.9, 0.1, 0], [0.3, 0.3, 0.4]], columns=list("abc"))
    colours = taxon_colours([lead, lead])
    assert colours["a"] == PALETTE[1]
    assert set(colours[["b", "c"]]) == set(TAXON_PALETTE[:2])


def test_a_second_models_types_take_the_colours_of_the_types_that_they_match():
    def fit(leading, **other):
        clusters = cluster_names(max(leading) + 1)
        shares = pd.DataFrame(np.eye(len(clusters))[leading], columns=clusters).assign(**other)
        return Fit("", pd.DataFrame(index=clusters), shares, shares[[]], pd.DataFrame(), {})

    lead = fit([0, 0, 0, 1, 1], other=0.0)
    assert list(share_colours(lead)) == [*PALETTE[:2], OTHER_GREY]
    assert list(share_colours(fit([1, 1, 2, 0, 0]), lead)) == [PALETTE[n] for n in (1, 0, 2)]
    assert list(share_colours(fit([0] * 5), fit([0, 0, 1, 1, 2]))) == [PALETTE[3]]


@given(st.lists(st.floats(0, 1), min_size=1, max_size=31).filter(lambda parts: sum(parts) > 1e-6))
def test_rounded_shares_add_to_100_and_each_is_within_one(parts):
    shares = np.array(parts) / sum(parts)
    whole = whole_percentages(shares)
    assert whole.sum() == 100 and np.abs(whole - 100 * shares).max() < 1


def test_rounding_keeps_labels_and_gives_the_spare_point_to_the_largest_remainder():
    shares = pd.DataFrame([[0.333, 0.334, 0.333], [0, 0, 0]], ["a", "b"], ["c1", "c2", "other"])
    assert whole_percentages(shares).loc["a"].to_dict() == {"c1": 33, "c2": 34, "other": 33}
    assert whole_percentages(shares.loc["b"]).sum() == 0


@pytest.mark.parametrize(
    ("name", "italic"),
    [
        ("Lactobacillus_crispatus_cluster", ["Lactobacillus crispatus"]),
        ("Diverse: Sneathia1, Prevotella sp 2 with Dorea1", ["Sneathia", "Prevotella", "Dorea"]),
        ('"Lachnospiraceae"_BVAB1', ["Lachnospiraceae"]),
        ("Muribaculaceae_unclassified3", ["Muribaculaceae"]),
        ("Otu0001 + Zotu7", []),
        ("L. iners + L.reuteri", ["L. iners", "L.reuteri"]),
        ("Type 1", []),
    ],
)
def test_only_latin_names_are_in_italics(name, italic):
    assert [run for run, slanted in latin_runs(name) if slanted] == italic
