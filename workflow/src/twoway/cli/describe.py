"""Describe a fit that has no run around it, and so no subsample and no distance matrix."""

from pathlib import Path

from twoway.figures.catalogue import pair_figures
from twoway.figures.export import save_figures
from twoway.figures.taxa import Taxa
from twoway.models.result import Fit
from twoway.pairs.features import features_of
from twoway.run.models import Model
from twoway.run.storage import Store
from twoway.steps.describe import describe_pairs, describe_taxa
from twoway.study import Study


def describe_fit(fit: Fit, study: Study | None, folder: Path) -> None:
    model = Model(Store(folder, {"": fit}))
    if study is None:
        describe_pairs(model, lambda pair: None)
    else:
        counts, taxonomy = features_of(fit, study)
        describe_pairs(model, lambda pair: pair.own_tree(counts))
        describe_taxa(model, counts, counts.select(fit.weights.index), taxonomy)
        save_figures(pair_figures(model, model, Taxa(counts, taxonomy["name"], [model])), folder)
