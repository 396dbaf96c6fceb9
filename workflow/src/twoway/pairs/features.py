"""A study's counts and taxonomy in the terms of a fit that may have been made elsewhere."""

import pandas as pd

from twoway.counts import Counts
from twoway.models.matching import match_features
from twoway.models.result import Fit
from twoway.study import Study
from twoway.taxonomy.naming import readable_names
from twoway.taxonomy.ranks import complete


def features_of(fit: Fit, study: Study) -> tuple[Counts, pd.DataFrame]:
    """Features take the names of the centres' that they match. The others keep their own."""
    counts, taxonomy = study.counts, study.taxonomy
    known = fit.centres.columns
    if fit.model == "composition" and not known.equals(counts.features):
        matching = match_features(fit.centres, counts, taxonomy)
        counts, names = matching.counts(counts), matching.names
        if taxonomy is not None:
            taxonomy = taxonomy.groupby(names).first()
    taxonomy = complete(taxonomy, counts.features)
    return counts, pd.concat([readable_names(counts, taxonomy), taxonomy], axis=1)
