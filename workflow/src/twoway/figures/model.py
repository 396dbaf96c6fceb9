"""Describe one model of a run: its folder of tables, its trees and its figures."""

from pathlib import Path

import pandas as pd

from twoway.figures import evidence, heatmaps
from twoway.figures.compositions import types_figure
from twoway.figures.fit import Taxa, write_pairs, write_tables, write_types
from twoway.figures.ordination import ordination_figure
from twoway.figures.run import read_ordination, read_overlay
from twoway.figures.style import save
from twoway.figures.trees import centres_tree_figure, samples_tree_figure
from twoway.files import atomic, read_tsv
from twoway.importing.matrices import read_distances
from twoway.importing.read import read_table
from twoway.models.result import Fit
from twoway.pairs.folder import clear_description
from twoway.pairs.members import centres_tree
from twoway.trees.upgma import Tree


def describe_model(run: Path, model: str, *, lead: str, has_counts: bool) -> None:
    folder = run / "models" / model
    clear_description(folder)
    fit = Fit.read(folder)
    taxa = _read_taxa(run, fit, lead) if has_counts else None
    types = write_types(fit, taxa, folder)
    distances = read_distances(run / "distances" / "thetayc.npz")
    pairs = write_pairs(fit, types, taxa, folder, lambda pair: pair.tree(distances))

    with atomic(run / "figures" / model) as figures:
        save(ordination_figure(*read_ordination(run), read_overlay(run, fit)), figures / "clusters")
        if len(pairs):
            save(heatmaps.pair_map_figure(pairs, types), figures / "pair_map")
        _draw_trees(run, fit, types, taxa, figures)
        _draw_evidence(folder, fit, figures)
        if taxa:
            save(types_figure(types, taxa.centres, taxa.colours), figures / "types")
            subsampled = read_table(run / "otus" / "subsampled.biom").counts
            table1, table2 = write_tables(fit, subsampled, taxa.taxonomy["name"], folder)
            save(heatmaps.table1_figure(table1, types), figures / "table1")
            save(heatmaps.table2_figure(table2, types), figures / "table2")


def _read_taxa(run: Path, fit: Fit, lead: str) -> Taxa:
    counts = read_table(run / "otus" / "counts.biom").counts
    taxonomy = read_tsv(run / "otus" / "taxonomy.tsv", text=("name",))
    other = Fit.read(run / "models" / ("composition" if fit.model == "pcoa" else "pcoa"))
    return Taxa.of(fit, counts, taxonomy, [fit, other] if fit.model == lead else [other, fit])


def _draw_trees(run: Path, fit: Fit, types: pd.DataFrame, taxa: Taxa | None, figures: Path) -> None:
    samples = Tree.read(run / "trees" / "samples.nwk")
    strip = (taxa.samples, taxa.colours) if taxa else None
    save(samples_tree_figure(samples, fit.weights, types, strip), figures / "tree")
    centres = centres_tree(fit)
    centres.write(run / "trees" / f"{fit.model}_centres.nwk", joins=False)
    if len(types) > 1:
        measure = "Distance on the axes" if fit.model == "pcoa" else "Yue-Clayton dissimilarity"
        save(centres_tree_figure(centres, types, measure), figures / "centres_tree")


def _draw_evidence(folder: Path, fit: Fit, figures: Path) -> None:
    save(evidence.convergence_figure(fit.rounds), figures / "convergence")
    if fit.details.get("k_chosen"):
        stability = read_tsv(folder / "stability.tsv").reset_index().astype({"k": int})
        save(evidence.stability_figure(stability), figures / "stability")
    comparison = pd.DataFrame(fit.details.get("ways_comparison", []))
    if len(comparison) > 1:
        save(evidence.ways_figure(comparison, fit.details["ways"]), figures / "ways")
