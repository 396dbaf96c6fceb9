"""The tables of each model's types and pairs, and the pairs' trees. Nothing is drawn."""

from collections.abc import Callable

import pandas as pd

from twoway.counts import Counts
from twoway.models.result import Fit
from twoway.pairs.dominance import dominance_tables
from twoway.pairs.members import Pair, centres_tree, find_pairs, list_pairs, pair_taxonomy
from twoway.pairs.types import compositions
from twoway.run import Run
from twoway.run.models import Model
from twoway.settings import Settings
from twoway.trees.upgma import Tree


def step(run: Run, settings: Settings) -> None:
    for name in settings.models:
        model = run.model(name)
        check = run.model("composition").fit if settings.has_counts and name == "pcoa" else None
        describe_pairs(model, lambda pair: pair.tree(run.distances.matrix), check)
        setattr(run.centre_trees, name, centres_tree(model.fit))
        if settings.has_counts:
            describe_taxa(model, run.otus.counts, run.otus.subsampled, run.otus.taxonomy)


def describe_pairs(
    model: Model, tree_of: Callable[[Pair], Tree | None], composition: Fit | None = None
) -> None:
    pairs = find_pairs(model.fit, composition)
    trees = {pair.name: tree_of(pair) for pair in pairs}
    for name, tree in trees.items():
        model.pair(name).tree = tree
    model.pairs = list_pairs(pairs, trees)


def describe_taxa(model: Model, counts: Counts, subsampled: Counts, taxonomy: pd.DataFrame) -> None:
    model.compositions = compositions(model.fit, counts).rename_axis("cluster")
    model.table1, model.table2 = dominance_tables(model.fit, subsampled, taxonomy["name"])
    for pair in find_pairs(model.fit):
        if len(pair.u):
            folder, members = model.pair(pair.name), pair.counts(counts)
            folder.otus = members, pair.u
            folder.taxonomy = pair_taxonomy(members, taxonomy)
