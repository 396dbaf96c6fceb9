"""Describe a fit that has no run around it, and so no subsample and no distance matrix."""

import logging
from pathlib import Path

from twoway.figures.catalogue import pair_figures
from twoway.figures.export import save_figures
from twoway.figures.labels import counted
from twoway.figures.taxa import Taxa
from twoway.models.result import Fit
from twoway.pairs.features import features_of
from twoway.pairs.folder import clear_description
from twoway.run.models import Model
from twoway.run.storage import Store
from twoway.steps.describe import describe_pairs, describe_taxa, write_types
from twoway.study import Study

log = logging.getLogger(__name__)


def describe_fit(fit: Fit, study: Study | None, folder: Path) -> None:
    clear_description(folder)
    model = Model(Store(folder, {"": fit}))
    if study is None:
        describe_pairs(model, lambda pair: None)
        write_types(model, None)
    else:
        counts, taxonomy = features_of(fit, study)
        describe_pairs(model, lambda pair: pair.own_tree(counts))
        describe_taxa(model, counts, counts.select(fit.weights.index), taxonomy)
        write_types(model, taxonomy)
        save_figures(pair_figures(model, model, Taxa(counts, taxonomy["name"], [model])), folder)
    mixed = model.types["mixed"].sum()
    log.info("%s, %d of them mixed, in %s:", counted(fit.called.sum(), "sample"), mixed, folder)
    for cluster, size, name in model.types[["samples", "name"]].itertuples():
        log.info("  %-3s %6d  %s", cluster, size, name)
