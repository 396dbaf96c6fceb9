"""Every figure of a run, by name. The workflow, the report and `analyse` all draw from here."""

from functools import partial

import pandas as pd

from twoway.figures import evidence, heatmaps, metadata, quality
from twoway.figures.compositions import pair_figure, shares_figure, types_figure
from twoway.figures.drawing import Catalogue, Drawing
from twoway.figures.legends import coloured_types
from twoway.figures.oblique import clearest_azimuth
from twoway.figures.ordination import MOST_LINES, Overlay, ordination_figure
from twoway.figures.simulations import simulation_figures
from twoway.figures.splits import splits_figure
from twoway.figures.taxa import Taxa
from twoway.figures.trees import centres_tree_figure, samples_tree_figure
from twoway.models.result import OTHER, Fit
from twoway.pairs.members import Pair, find_pairs
from twoway.run import Run
from twoway.run.models import Model
from twoway.settings import Settings

_YUE_CLAYTON = "Yue-Clayton dissimilarity"


def catalogue(run: Run, settings: Settings) -> Catalogue:
    """A finished run's figures. A name is the figure's path in the results, without the ending."""
    return (
        analysis_figures(run, settings)
        | metadata.catalogue(run, settings)
        | simulation_figures(run)
    )


def analysis_figures(run: Run, settings: Settings) -> Catalogue:
    """Those that need no metadata."""
    models = [run.model(name) for name in settings.models]
    taxa = Taxa(run.otus.counts, run.otus.taxonomy["name"], models) if settings.has_counts else None
    figures = _run_figures(run, settings)
    for model in models:
        figures |= _model_figures(run, model, models[0], taxa)
    for model in models:
        figures |= pair_figures(model, models[0], taxa)
    return figures


def pair_figures(model: Model, lead: Model, taxa: Taxa | None) -> Catalogue:
    fit = model.fit
    types = coloured_types(model.types, fit, lead.fit)
    clusters, centres = types.index.tolist(), taxa.centres(model) if taxa else pd.DataFrame()

    def shares_of(pair: Pair) -> tuple[pd.DataFrame, pd.DataFrame]:
        """The pair's two types, then whatever else its samples hold."""
        values = fit.shares.to_numpy()[fit.shares.index.get_indexer(pair.u.index)]
        ends = [clusters.index(pair.first), clusters.index(pair.second)]
        held = list(dict.fromkeys([*ends, *(values.max(axis=0) >= 0.005).nonzero()[0]]))
        return pd.DataFrame(values[:, held], pair.u.index, types.index[held]), types.iloc[held]

    def composition(pair: Pair) -> Drawing:
        assert taxa is not None
        ends, samples = centres.loc[[pair.first, pair.second]], taxa.samples.loc[pair.u.index]
        return pair_figure(*shares_of(pair), ends, samples, taxa.colours)

    def tree(pair: Pair) -> Drawing:
        found = model.pair(pair.name).tree
        assert found is not None
        return samples_tree_figure(found, *shares_of(pair), _measure(taxa))

    figures: Catalogue = {}
    in_tree = model.pairs["in_tree"].to_dict()
    for pair in find_pairs(fit):
        folder = model.pair(pair.name)
        if taxa and len(pair.u):
            figures[folder.relative("composition")] = partial(composition, pair)
        if in_tree[pair.name]:
            figures[folder.relative("tree")] = partial(tree, pair)
    return figures


def _run_figures(run: Run, settings: Settings) -> Catalogue:
    axes, model = run.ordination, run.model("pcoa")

    def paper_view(*, fitted: bool) -> Drawing:
        centres = model.fit.centres
        overlay = _overlay(run, model, run.model(settings.models[0])) if fitted else None
        azimuth = clearest_azimuth(axes.coordinates, centres)
        drawing = ordination_figure(axes.coordinates, axes.eigenvalues, overlay, azimuth, centres)
        return _with_caveat(drawing, model, settings.has_counts) if fitted else drawing

    figures: Catalogue = {
        "figure7": partial(paper_view, fitted=False),
        "figure8": partial(paper_view, fitted=True),
        "eigenvalues": lambda: quality.eigenvalues_figure(
            axes.eigenvalues, axes.coordinates.shape[1], corrected=axes.summary["lingoes"] > 0
        ),
    }
    if settings.has_counts and (summary := run.distances.summary):
        figures["depths"] = lambda: quality.depths_figure(
            _without_controls(run.samples), summary["depth"], proportions=summary["proportions"]
        )
    if settings.has_reads:
        figures["cleaning"] = lambda: quality.cleaning_figure(_reads_by_step(run))
    return {run.figures.relative(name): figure for name, figure in figures.items()}


def _model_figures(run: Run, model: Model, lead: Model, taxa: Taxa | None) -> Catalogue:
    fit, axes = model.fit, run.ordination
    types = coloured_types(model.types, fit, lead.fit)
    figures: Catalogue = {
        "shares": lambda: shares_figure(fit, types),
        "clusters": lambda: _with_caveat(
            ordination_figure(axes.coordinates, axes.eigenvalues, _overlay(run, model, lead)),
            model,
            bool(taxa),
        ),
        "tree": lambda: samples_tree_figure(
            run.trees.samples,
            fit.shares[fit.called],
            types,
            _measure(taxa),
            (taxa.samples, taxa.colours) if taxa else None,
        ),
        "convergence": lambda: evidence.convergence_figure(fit.rounds),
    }
    if len(fit.centres) > 1:
        measure = "Distance on the axes" if fit.model == "pcoa" else _YUE_CLAYTON
        figures["pair_map"] = lambda: _with_caveat(
            heatmaps.pair_map_figure(model.pairs, types), model, bool(taxa)
        )
        figures["centres_tree"] = lambda: centres_tree_figure(
            getattr(run.centre_trees, model.name), types.drop(OTHER, errors="ignore"), measure
        )
    if model.choice is not None and len(model.choice):
        figures["k"] = partial(evidence.choice_figure, model.choice)
    if model.splits is not None and model.splits["k"].max() > 1:
        figures["splits"] = partial(splits_figure, model.splits, types)
    table1, table2 = model.table1, model.table2
    if taxa and table1 is not None and table2 is not None:
        mostly_other = fit.shares.index[fit.assignments["cluster"] == OTHER]
        figures["types"] = lambda: types_figure(
            types, taxa.centres(model), taxa.colours, taxa.leaders(mostly_other)
        )
        figures["table1"] = partial(heatmaps.table1_figure, table1, types)
        figures["table2"] = partial(heatmaps.table2_figure, table2, types)
    return {run.figures.relative(f"{model.name}/{name}"): f for name, f in figures.items()}


def centres_and_paths(
    run: Run, fit: Fit, pairs: pd.DataFrame
) -> tuple[pd.DataFrame, list[pd.DataFrame]]:
    """On the axes. The paper's model mixes along straight lines; compositions mix along arcs."""
    if fit.model == "pcoa":
        ends = pairs[["first", "second"]].to_numpy()
        return fit.centres, [fit.centres.loc[two] for two in ends]
    return run.ordination.centres, [run.ordination.paths.loc[[pair]] for pair in pairs.index]


def _overlay(run: Run, model: Model, lead: Model) -> Overlay:
    fit, pairs = model.fit, model.pairs[model.pairs["well_mixed"] > 0]
    pairs = pairs.sort_values("well_mixed", ascending=False, kind="stable").head(MOST_LINES)
    centres, paths = centres_and_paths(run, fit, pairs)
    types = coloured_types(model.types, fit, lead.fit)
    weighed = list(zip(paths, pairs["well_mixed"], strict=True))
    return Overlay(types, fit.assignments["cluster"], centres, weighed)


def _with_caveat(drawing: Drawing, model: Model, has_counts: bool) -> Drawing:
    if model.name == "pcoa" and len(model.pairs):
        check = ", so it counts as well mixed only if the composition model agrees" * has_counts
        drawing.note(f"A sample can lie between two centres without holding their taxa{check}.")
    return drawing


def _without_controls(samples: pd.DataFrame) -> pd.DataFrame:
    return samples[samples["role"] == "sample"] if "role" in samples else samples


def _reads_by_step(run: Run) -> pd.DataFrame:
    """The study's samples, without the controls, by the names of the cleaning steps."""
    steps, samples = run.otus.cleaning, run.samples
    assert steps is not None
    reads = samples.loc[samples["role"] == "sample", "reads_" + steps.index]
    return reads.set_axis(steps["name"], axis=1)


def _measure(taxa: Taxa | None) -> str:
    """A run without counts was given its distances, which may be of any kind."""
    return _YUE_CLAYTON if taxa else "Supplied distance"
