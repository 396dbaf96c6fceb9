"""Matching a new table's features to those of a model or of reference centres, by name."""

import re

import pandas as pd

from twoway.headings import RANKS
from twoway.taxonomy.naming import NUMBERED

_RANK_PREFIX = re.compile(r"^[dkpcofgs]_+(?=[A-Z\[\"])")


def match_features(known: pd.Index, features: pd.Index, taxonomy: pd.DataFrame | None) -> pd.Series:
    """The known name of each feature that has one. Several features may share it.

    In turn: the same name; the same but for case, punctuation and a rank prefix; the feature's
    species; and its genus or a higher rank, as VALENCIA pools what it does not list by species.
    """
    keys = pd.Series(known, known.map(_key))
    lookup = keys[~keys.index.duplicated(keep=False) & (keys.index != "")]
    names = pd.Series(features, features)
    candidates = [names]
    if taxonomy is not None:
        lineage = taxonomy.reindex(features, columns=list(RANKS)).astype(str).fillna("")
        species = lineage["species"]
        candidates += [species, (lineage["genus"] + " " + species).where(species != "", "")]
        candidates += [lineage[rank] for rank in reversed(RANKS[:-1])]
    # The first word of a binomial is its genus.
    candidates.append(names.str.extract(r"^([A-Z][a-z]+)[ _]", expand=False).fillna(""))
    matched = names.where(features.isin(known))
    for candidate in candidates:
        matched = matched.fillna(candidate.map(_key).map(lookup))
    return matched.dropna()


def are_serial_numbers(features: pd.Index) -> bool:
    """Whether the names are like Otu0001, which every study gives to another organism."""
    return all(NUMBERED.fullmatch(name) for name in features)


def _key(name: str) -> str:
    return re.sub(r"[\W_]+", " ", _RANK_PREFIX.sub("", name)).strip().casefold()
