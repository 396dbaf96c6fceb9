"""Whether a table's names tell enough to place its samples against some centres."""

import numpy as np
import pandas as pd

from twoway.counts import Counts
from twoway.errors import TwowayError
from twoway.models.matching import Matching
from twoway.names import listed
from twoway.taxonomy.naming import NUMBERED

LEAST_MATCHED = 0.5  # of the table's reads, or else of the centres'
MOST_UNDECIDED = 0.25  # of the samples


def screen_samples(matching: Matching, counts: Counts) -> pd.DataFrame:
    """Each sample's `reads`, `matched` share and `reason` for no call. Refuses a hopeless table."""
    totals, features = counts.totals, matching.features
    if not totals.any():
        raise TwowayError("no sample has any reads")
    _check_names(matching, counts.features)
    matched = counts.on_features(features.index[features["matched"].notna()]).totals / totals
    samples = pd.DataFrame({"reads": totals, "matched": matched})
    genus = _undecided(matching, counts)
    if genus.count() > MOST_UNDECIDED * np.count_nonzero(totals):
        name = genus.mode()[0]
        raise TwowayError(
            f"the centres turn on which species {name} is, but the table has it without one as "
            f"the main taxon of {genus.count()} of {len(totals)} samples: give a table or a "
            "--taxonomy that names its species"
        )
    samples["reason"] = ("its main taxon is " + genus + " without a species").astype("str")
    samples.loc[totals == 0, "reason"] = "no reads"
    return samples


def largest_unmatched(matching: Matching, most: int = 5) -> pd.Series:
    """The mean shares of the largest taxa that match nothing."""
    features = matching.features
    shares = features[features["matched"].isna()].groupby("taxon")["share"].sum()
    return shares[shares > 0].nlargest(most)


def describe_matching(matching: Matching, samples: pd.DataFrame) -> list[str]:
    notes = [f"{samples['matched'].mean():.1%} of a sample's reads match the centres, on average."]
    if len(unmatched := largest_unmatched(matching)):
        shares = ", ".join(f"{taxon} ({share:.1%})" for taxon, share in unmatched.items())
        notes.append(f"The largest taxa that match nothing: {shares}.")
    if pooled := list(matching.columns[matching.columns != matching.columns.index].unique()):
        notes.append(f"Pooled in the centres, as the table does not split them: {listed(pooled)}.")
    centres = matching.pool(matching.centres)
    main = centres.idxmax(axis=1)
    if len(missing := main[~main.isin(matching.features["matched"])]):
        lacking = [f"{taxon} ({centre})" for centre, taxon in missing.items()]
        notes.append(f"Nothing in the table matches the main taxon of a centre: {listed(lacking)}.")
    if without := int(samples["reason"].count()):
        notes.append(f"Samples without a call: {without} of {len(samples)}, each with its reason.")
    return notes


def _check_names(matching: Matching, features: pd.Index) -> None:
    known, table = matching.centres.columns, matching.features
    if all(map(NUMBERED.fullmatch, known)) and set(known) != set(features):
        raise TwowayError(
            f"names such as {known[0]} mean other organisms in each study, and this table's differ "
            "from the model's: cluster both sets of reads together, or collapse both with --rank"
        )
    # Samples may be unlike every centre. It is the names that fail if neither side finds the other.
    matched = table["share"][table["matched"].notna()].sum()
    mass = matching.pool(matching.centres).mean()
    if max(matched, mass[mass.index.isin(table["matched"])].sum()) < LEAST_MATCHED:
        theirs = largest_unmatched(matching, 2).index
        raise TwowayError(
            f"only {matched:.0%} of the reads match the centres by name (they have "
            f"{', '.join(mass.nlargest(2).index)}; the table has {', '.join(theirs)}): name the "
            "features alike, or give --taxonomy"
        )


def _undecided(matching: Matching, counts: Counts) -> pd.Series:
    """For each sample whose largest taxon could be any of several that matter, that genus."""
    genera = matching.features["undecided"]
    names = ("\t" + genera).fillna(matching.names)  # no feature's name starts with a tab
    taxa = counts.on_features(pd.Index(names.unique()), names)
    largest = pd.Series(taxa.features[taxa.matrix.argmax(axis=1)], counts.samples)
    return largest.str[1:].where(largest.str.startswith("\t") & (counts.totals > 0))
