"""The tables of each model's types and pairs, and the pairs' trees. Nothing is drawn."""

from collections.abc import Callable

import pandas as pd

from twoway.counts import Counts
from twoway.pairs.dominance import dominance_tables
from twoway.pairs.members import Pair, centres_tree, find_pairs, list_pairs, pair_taxonomy
from twoway.pairs.types import compositions, count_types, name_types
from twoway.run import Run
from twoway.run.models import Model
from twoway.settings import Settings
from twoway.trees.upgma import Tree


def step(run: Run, settings: Settings) -> None:
    for name in settings.models:
        model = run.model(name)
        describe_pairs(model, lambda pair: pair.tree(run.distances.matrix))
        setattr(run.centre_trees, name, centres_tree(model.fit))
        if settings.has_counts:
            describe_taxa(model, run.otus.counts, run.otus.subsampled, run.otus.taxonomy)
        write_types(model, run.otus.taxonomy if settings.has_counts else None)


def describe_pairs(model: Model, tree_of: Callable[[Pair], Tree | None]) -> None:
    pairs = find_pairs(model.fit)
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


def write_types(model: Model, taxonomy: pd.DataFrame | None) -> None:
    from twoway.figures.palette import type_colours

    types = count_types(model.fit).assign(colour=type_colours(len(model.fit.centres)))
    names = types.index.to_series().str.replace("c", "Type ")
    if taxonomy is not None and model.compositions is not None:
        names = name_types(model.compositions.rename(columns=taxonomy["name"].to_dict()))
    # Reference centres come with names of their own, unless they are a fit's c1, c2 and so on.
    if (given := model.fit.details.get("names")) and list(given.values()) != list(given):
        names = pd.Series(given)
    types.insert(0, "name", names)
    model.types = types
