"""Call the samples, and the fitted types, against known communities."""

import logging
from typing import Any

import pandas as pd

from twoway.counts import Counts
from twoway.fetch.centres import centres_file
from twoway.importing.read import read_centres
from twoway.models.assign import as_shares, assign_to_centres
from twoway.models.matching import match_features
from twoway.models.nearest import are_state_types, nearest_centres
from twoway.models.result import Fit
from twoway.models.screening import largest_unmatched
from twoway.run import Run
from twoway.settings import Settings
from twoway.study import Study

log = logging.getLogger(__name__)


def step(run: Run, settings: Settings) -> None:
    path = centres_file(str(settings.known.centres), settings)
    centres = read_centres(path).counts
    study = Study(run.otus.counts, run.otus.taxonomy.drop(columns="name").fillna(""))
    placed = assign_to_centres(centres, study, settings.model.ways)
    for note in placed.notes:
        log.info("%s", note)
    run.known.fit = placed.fit
    run.known.calls = placed.fit.diagnostics.filter(["nearest", "similarity", "cst", "reason"])
    run.known.matches = placed.matches

    matching = match_features(as_shares(centres), study.counts, study.taxonomy)
    types = {
        name: nearest_centres(
            matching.pool_counts(centres),
            matching.counts(_compositions(run.model(name).fit, study.counts)),
        )
        for name in settings.models
    }
    run.known.types = pd.concat(types, names=["model", "cluster"]).reset_index("cluster")
    run.known.summary = _summary(centres, path.name) | {
        "matched": placed.fit.details["matched"],
        "unmatched": largest_unmatched(matching).to_dict(),
        "notes": placed.notes,
    }


def _compositions(fit: Fit, counts: Counts) -> Counts:
    """What each type is made of: its centre, or for the PCoA model the mean of its samples."""
    if fit.model == "composition":
        return Counts.from_frame(fit.centres).on_features(counts.features)
    leading = pd.get_dummies(fit.assignments["cluster"]).reindex(columns=fit.centres.index)
    sums = leading.fillna(0).to_numpy(float).T @ counts.select(leading.index).proportions()
    return Counts.of(sums, fit.centres.index, counts.features)


def _summary(centres: Counts, file: str) -> dict[str, Any]:
    valencia, size = are_state_types(centres.samples), len(centres.samples)
    which = f"VALENCIA's {size} centroids" if valencia else f"{size} given centres"
    return {
        "name": "VALENCIA" if valencia else file,
        "is_valencia": valencia,
        "centres": size,
        "methods": f"Each sample was assigned to the nearest of {which} ({file}) by the "
        "Yue-Clayton similarity of relative abundances, after taxon names were reconciled.",
        "citation": "France et al. 2020" if valencia else None,
    }
