"""Call the samples, and the fitted types, against known communities."""

import logging

import pandas as pd

from twoway.fetch.centres import centres_file
from twoway.importing.read import read_centres
from twoway.models.assign import as_shares, assign_to_centres
from twoway.models.known import describe_centres, type_profiles
from twoway.models.matching import match_features
from twoway.models.nearest import nearest_centres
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
            matching.counts(type_profiles(run.model(name).fit, study.counts)),
        )
        for name in settings.models
    }
    run.known.types = pd.concat(types, names=["model", "cluster"]).reset_index("cluster")
    run.known.summary = describe_centres(centres, path.name) | {
        "matched": placed.fit.details["matched"],
        "unmatched": largest_unmatched(matching).to_dict(),
        "notes": placed.notes,
    }
