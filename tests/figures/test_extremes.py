"""Each figure stays legible at the ends of its range."""

import itertools

import numpy as np
import pandas as pd
import pytest

from twoway.figures import heatmaps, quality
from twoway.figures.compositions import pair_figure, types_figure
from twoway.figures.marks import Label, Shape
from twoway.figures.ordination import Overlay, ordination_figure
from twoway.figures.palette import INK, NOTE, taxon_colours, type_colours
from twoway.figures.splits import splits_figure
from twoway.figures.trees import centres_tree_figure, samples_tree_figure
from twoway.models.result import cluster_names
from twoway.trees.upgma import Tree

CLUSTERS = pd.Index(cluster_names(30), name="cluster")
TAXA = pd.Index([f"Peptostreptococcaceae_incertae_sedis{n}" for n in range(40)], name="otu")
CENTRES = pd.DataFrame(np.random.default_rng(0).dirichlet([0.1] * 40, 30), CLUSTERS, TAXA)
COLOURS = taxon_colours([CENTRES])
CENTRES = CENTRES[COLOURS.index]
TYPES = pd.DataFrame(
    {"name": "Diverse: " + TAXA[:30] + ", " + TAXA[10:], "samples": 13_000, "pure": 1000}, CLUSTERS
).assign(subjects=1200, support=0.999, colour=type_colours(30))


def ladder(names):
    """The deepest tree there is: each leaf joins all those before it."""
    n = len(names)
    joins = np.arange(n - 1)
    grown = np.where(joins == 0, 0, n + joins - 1)
    return Tree(list(names), np.column_stack([grown, joins + 1, joins / n, joins + 2]), 0.9)


def points_on(axes):
    names = [f"PC{n + 1}" for n in range(axes)]
    points = pd.DataFrame(np.random.default_rng(0).normal(size=(300, axes)), columns=names)
    eigenvalues = pd.DataFrame({"share": 0.05, "share_uncorrected": 0.3}, names)
    return points.rename_axis("sample"), eigenvalues


@pytest.mark.parametrize("k", [2, 15, 30])
def test_types_with_long_names(legible, k):
    types, clusters = TYPES[:k], CLUSTERS[:k]
    texts = legible(types_figure(types, CENTRES[:k], COLOURS))
    assert texts.count("1,200") == texts.count(">99%") == k
    legible(centres_tree_figure(ladder(clusters), types, "Distance"))
    pairs = pd.DataFrame(itertools.combinations(clusters, 2), columns=["first", "second"])
    pairs = pairs.assign(samples=500 + pairs.index, well_mixed=pairs.index).rename_axis("pair")
    texts = legible(heatmaps.pair_map_figure(pairs, types.assign(pure=999)))
    assert set(texts) >= set(map(str, pairs["samples"]))
    table1 = pd.DataFrame(100 * np.eye(30, k, dtype=int), TAXA[:30], clusters)
    assert legible(heatmaps.table1_figure(table1, types), 600).count("100") == k


def test_table_2_shows_all_225_pairs(legible):
    columns = ["-".join(pair) for pair in itertools.product(CLUSTERS[:15], repeat=2)]
    table = pd.DataFrame([np.arange(1000, 1225)], TAXA[:1], columns)
    texts = legible(heatmaps.table2_figure(table, TYPES[:15]))
    assert set(texts) >= {*columns, *map(str, table.iloc[0])}


@pytest.mark.parametrize("n", [1, 60, 20_000])
def test_trees_and_pairs_of_many_samples(legible, n):
    names = [f"a sample with a rather long name, number {n}" for n in range(n)]
    shares = pd.DataFrame(np.eye(15)[np.arange(n) % 15], names, CLUSTERS[:15])
    taxa = shares @ CENTRES[:15]
    tree = samples_tree_figure(ladder(names), shares, TYPES[:15], "Distance", (taxa, COLOURS))
    assert any(text.startswith(f"UPGMA of {n:,} sample") for text in legible(tree))
    assert len(tree.pdf()) < 300_000
    u = pd.DataFrame(np.linspace([1, 0], [0, 1], n), names)
    texts = legible(pair_figure(u, TYPES[:2], CENTRES[:2], taxa, COLOURS))
    assert sum(text.startswith("a sample") for text in texts) == (n if n <= 60 else 0)


@pytest.mark.parametrize(("axes", "azimuth"), [(1, None), (2, None), (3, None), (3, -60), (3, 120)])
def test_crowded_centres_keep_their_labels_apart(legible, axes, azimuth):
    points, eigenvalues = points_on(axes)
    centres = points[:15].set_axis(CLUSTERS[:15]) / 20
    overlay = Overlay(
        TYPES[:15], pd.Series(np.tile(CLUSTERS[:15], 20)), centres, [(centres[:2], 3)]
    )
    texts = legible(ordination_figure(points, eigenvalues, overlay, azimuth))
    assert set(texts) >= {*CLUSTERS[:15], "A type's centre", "3 well-mixed samples"}


def test_a_pairs_line_is_as_wide_as_the_legend_says():
    points, eigenvalues = points_on(2)
    centres = points[:3].set_axis(CLUSTERS[:3])
    overlay = Overlay(
        TYPES[:3], pd.Series("c1", points.index), centres, [(centres[:2], 30), (centres[1:], 10)]
    )
    drawing = ordination_figure(points, eigenvalues, overlay)
    lines = [m for m in drawing.panels[0].marks if isinstance(m, Shape) and m.colour == INK]
    key = {
        label.text: symbol.width
        for symbol, label in itertools.pairwise(drawing.margins)
        if isinstance(label, Label)
    }
    assert [line.width for line in lines[:2]] == [key[f"{n} well-mixed samples"] for n in (30, 10)]
    assert lines[0].width > 2 * lines[1].width


def test_depths_from_none_to_billions_and_samples_lost_in_cleaning(legible):
    samples = pd.DataFrame({"reads": [0, 4999, 5000, 3e9], "kept": [False, False, True, True]})
    drawing = quality.depths_figure(samples.rename_axis("sample"), 5000, proportions=False)
    assert {"2 samples kept", "2 dropped (1 with no reads)"} <= set(legible(drawing))
    kept, dropped, depth = drawing.panels[0].marks
    assert dropped.box[2] == pytest.approx(depth.points[0, 0]) == kept.box[0]
    reads = pd.DataFrame({"Raw reads": [0, 3e7, 1e7], "Chimera removal": [None, 1e7, None]})
    assert {"Chimera removal", "10,000,000 (25%)"} <= set(legible(quality.cleaning_figure(reads)))


def test_a_type_keeps_its_line_when_its_number_changes(legible):
    rows = [
        (1, "c1", "A", 90, None),
        *[(2, "c1", "B", 60, "c1"), (2, "c2", "A", 30, "c1")],
        *[(3, "c1", "B", 60, "c1"), (3, "c2", "C", 40, "other"), (3, "c3", "A", 30, "c2")],
    ]
    table = pd.DataFrame(rows, columns=["k", "cluster", "name", "samples", "parent"])
    drawing = splits_figure(table.assign(chosen=table["k"] == 2), TYPES)
    assert legible(drawing)[1:4] == ["c2 A", "c1 B", "C"]
    dots = [m for m in drawing.panels[0].marks if isinstance(m, Shape) and m.kind == "dots"]
    first, second = type_colours(2)
    assert [dot.colour for dot in dots] == [second] * 3 + [first] * 2 + [NOTE]
