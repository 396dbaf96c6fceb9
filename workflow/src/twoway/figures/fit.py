"""Fill a fit's folder with its types, its pairs and the paper's tables."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import pandas as pd

from twoway.counts import Counts
from twoway.figures.compositions import pair_figure
from twoway.figures.key import taxon_colours
from twoway.figures.style import counted, save, type_colours
from twoway.figures.trees import samples_tree_figure
from twoway.files import atomic, write_tsv
from twoway.formats.counts import write_counts_tsv
from twoway.models.result import Fit
from twoway.pairs.dominance import dominance_tables
from twoway.pairs.features import features_of
from twoway.pairs.folder import clear_description
from twoway.pairs.members import Pair, find_pairs
from twoway.pairs.types import compositions, count_types, name_types
from twoway.study import Study
from twoway.trees.upgma import Tree

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Taxa:
    """What counts add to a fit. The last three tables know taxa by name, not by feature."""

    counts: Counts
    taxonomy: pd.DataFrame
    centres: pd.DataFrame  # types by all taxa
    samples: pd.DataFrame  # samples by the taxa that have a colour
    colours: pd.Series

    @classmethod
    def of(cls, fit: Fit, counts: Counts, taxonomy: pd.DataFrame, fits: Sequence[Fit]) -> Self:
        """All `fits` have a say in the colours, so that a taxon has the same one in each."""
        names = pd.Index(taxonomy["name"].loc[counts.features])
        own, *every = (compositions(one, counts).set_axis(names, axis=1) for one in (fit, *fits))
        colours = taxon_colours(every)
        shares = counts.proportions()[:, names.get_indexer(colours.index)].toarray()
        samples = pd.DataFrame(shares, counts.samples, colours.index)
        return cls(counts, taxonomy, own, samples, colours)


def describe_fit(fit: Fit, study: Study | None, folder: Path) -> None:
    """Describe a fit that has no run around it, and so no subsample and no distance matrix."""
    clear_description(folder)
    taxa = Taxa.of(fit, *features_of(fit, study), [fit]) if study else None
    types = write_types(fit, taxa, folder)
    write_pairs(fit, types, taxa, folder, lambda p: p.own_tree(taxa.counts) if taxa else None)
    if taxa:
        write_tables(fit, taxa.counts.select(fit.weights.index), taxa.taxonomy["name"], folder)
    mixed = types["mixed"].sum()
    log.info("%s, %d of them mixed, in %s:", counted(len(fit.weights), "sample"), mixed, folder)
    for cluster, size, name in types[["samples", "name"]].itertuples():
        log.info("  %-3s %6d  %s", cluster, size, name)


def write_types(fit: Fit, taxa: Taxa | None, folder: Path) -> pd.DataFrame:
    types = count_types(fit).assign(colour=type_colours(len(fit.centres)))
    names = name_types(taxa.centres) if taxa else types.index.str.replace("c", "Type ")
    types.insert(0, "name", names)
    # Reference centres come with names of their own, unless they are a fit's c1, c2 and so on.
    if (given := fit.details.get("names")) and list(given.values()) != list(given):
        types["name"] = pd.Series(given)
    write_tsv(types, folder / "types.tsv")
    if taxa:
        by_feature = taxa.centres.set_axis(taxa.counts.features, axis=1)
        write_tsv(by_feature.rename_axis("cluster"), folder / "compositions.tsv")
    return types


def write_tables(
    fit: Fit, counts: Counts, names: pd.Series, folder: Path
) -> tuple[pd.DataFrame, pd.DataFrame]:
    tables = dominance_tables(fit, counts, names)
    for number, table in enumerate(tables, 1):
        write_tsv(table, folder / "tables" / f"table{number}.tsv")
    return tables


def write_pairs(
    fit: Fit,
    types: pd.DataFrame,
    taxa: Taxa | None,
    folder: Path,
    tree_of: Callable[[Pair], Tree | None],
) -> pd.DataFrame:
    """List every pair, and give each that has samples a folder."""
    rows = []
    (folder / "pairs").mkdir(exist_ok=True)
    for pair in find_pairs(fit):
        ends, tree = types.loc[[pair.first, pair.second]], tree_of(pair)
        if tree or (taxa and len(pair.u)):
            with atomic(folder / "pairs" / pair.name) as draft:
                if tree:
                    tree.write(draft / "tree.nwk", joins=False)
                    save(samples_tree_figure(tree, pair.weights, ends), draft / "tree")
                if taxa:
                    _write_otus(pair, ends, taxa, draft)
        in_tree, cophenetic = (len(tree.names), tree.cophenetic) if tree else (0, None)
        rows.append((pair.name, pair.first, pair.second, len(pair.u), in_tree, cophenetic))
    columns = ["pair", "first", "second", "samples", "in_tree", "cophenetic"]
    pairs = pd.DataFrame(rows, columns=columns).set_index("pair")
    write_tsv(pairs, folder / "pairs.tsv")
    return pairs


def _write_otus(pair: Pair, ends: pd.DataFrame, taxa: Taxa, folder: Path) -> None:
    counts = pair.counts(taxa.counts)
    write_counts_tsv(counts, folder / "otus.tsv", leading=pair.u)
    taxonomy = taxa.taxonomy.loc[counts.features]
    taxonomy.insert(1, "total", counts.matrix.sum(axis=0))
    taxonomy.insert(2, "mean_share", counts.proportions().mean(axis=0))
    write_tsv(taxonomy, folder / "taxonomy.tsv")
    shares = taxa.centres.loc[ends.index, taxa.colours.index], taxa.samples.loc[pair.u.index]
    save(pair_figure(pair.weights, ends, *shares, taxa.colours), folder / "composition")
