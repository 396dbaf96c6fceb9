"""Checks on a table's taxa: each read counted once, no host, and enough known to sum by rank."""

import re

import numpy as np
import pandas as pd

from twoway import headings
from twoway.counts import Counts
from twoway.errors import TwowayError
from twoway.headings import RANKS
from twoway.importing import stacked
from twoway.importing.numbers import Mask
from twoway.importing.options import chosen
from twoway.importing.selection import Selection
from twoway.importing.table import Table
from twoway.importing.taxonomy import paths_in, taxonomy_in
from twoway.settings.inputs import Input
from twoway.taxonomy.hosts import host_features
from twoway.taxonomy.naming import is_feature_id
from twoway.taxonomy.ranks import complete, unclassified_share

_UNMATCHED = re.compile("unclassified|unknown|unmapped", re.I)


def one_rank(table: Table, found: Selection, options: Input) -> str:
    """Count each read once in a table that stacks ranks, and say what was done."""
    if options.rank == "all" or options.taxa:
        return "as in the table"
    counts, about = found.counts, found.about_features
    if unstacked := stacked.unstack(counts, about, table.is_stacked):
        found.counts, kept = unstacked
        found.about_features = about[kept].set_axis(found.counts.features)
        if table.name_column in about and headings.means(str(table.name_column), headings.LINEAGE):
            found.about_features[table.name_column] = found.counts.features
        # The reads that match no microbe are mostly the host's.
        names = pd.Series(found.counts.features)
        _drop(found, names.str.fullmatch(_UNMATCHED).to_numpy(), "matches no microbe", options)
        table.notes.append("The table stacks several ranks; each read is counted once.")
        return "the lowest of the stacked ranks, and what each clade has beyond its members"
    if table.is_free_form and not is_feature_id(counts.features[0]):
        lineages = complete(taxonomy_in(about), counts.features)
        rows = stacked.rows_of_rank(table.path, counts, about, lineages, options.rank)
        if rows is not None:
            _drop(found, ~rows, "of another rank", options)
            if not paths_in(about):
                found.about_features = pd.DataFrame(
                    {options.rank: found.counts.features.to_series()}
                )
    return "as in the table"


def without_host(table: Table, found: Selection, lineages: pd.DataFrame, options: Input) -> Mask:
    are_ncbi_ids = headings.means(table.name_column or "", headings.TAXON_ID)
    text = pd.concat([lineages, found.about_features], axis=1)
    is_host, totals = host_features(text, are_ncbi_ids), found.counts.matrix.sum(axis=0)
    share = totals[is_host].sum() / (totals.sum() or 1)
    return _drop(found, is_host, f"the host's, {share:.0%} of the table", options)


def _drop(found: Selection, features: Mask, reason: str, options: Input) -> Mask:
    """Set features aside, unless the user keeps them. Returns a mask of those that stay."""
    counts, stays = found.counts, ~features
    if features.any():
        stays[list(chosen(options.keep, list(counts.features)))] = True
        found.set_aside |= {name.rpartition("|")[2]: reason for name in counts.features[~stays]}
        found.counts = Counts(counts.matrix[:, stays], counts.samples, counts.features[stays])
        found.about_features = found.about_features[stays]
    return np.asarray(stays)


def check_rank(table: Table, counts: Counts, lineages: pd.DataFrame, options: Input) -> float:
    """The share with no name at the rank. Refuses if most has none at the rank above, either."""
    rank = str(options.rank)
    if (lineages[rank] == "").all():
        raise TwowayError(
            f"{table.path}: no feature's {rank} is known; give a --taxonomy that has it"
        )
    level = RANKS.index(rank)
    lost = unclassified_share(counts, lineages, RANKS[max(level - 1, 0) : level + 1])
    if lost > 0.5 and "unclassified" not in options.keep:
        unnamed = counts.matrix.sum(axis=0) * (lineages[rank] == "").to_numpy()
        raise TwowayError(
            f"{table.path}: at --rank {rank}, {lost:.0%} of the table would be unclassified, "
            f"led by {counts.features[unnamed.argmax()][:60]!r}; give a fuller --taxonomy, "
            "a higher --rank or none, or --keep unclassified to go on"
        )
    return unclassified_share(counts, lineages, (rank,))
