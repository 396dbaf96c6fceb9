"""Telling measurements, such as a birth weight, from the abundances that they stand beside.

The evidence is a column's name, its place and its values. Where two kinds of it agree the column
is set aside; where one stands alone, the user is asked.
"""

import re
import shlex
from collections import Counter
from collections.abc import Sequence
from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from twoway import headings
from twoway.errors import TwowayError
from twoway.importing.companions import Companions
from twoway.importing.numbers import Block, Mask
from twoway.importing.table import Table
from twoway.taxonomy import lineages, naming

Values = NDArray[np.float64]

_STEADY = 0.4  # a coefficient of variation that counts of a taxon seldom fall below
_TAGGED = re.compile("#[A-Z]{2}")  # as MicrobiomeAnalyst's #CLASS is
_LONG_NUMBER = re.compile(r"X?\d{4,}")  # as the OTUs of Greengenes are named
_FEW = 5  # with fewer values, their spread tells nothing
_OF_FEATURES = (headings.FEATURE_FACT, headings.LINEAGE, headings.RANK, headings.SEQUENCE)


def among_taxa(
    table: Table, samples: Mask, counted: Mask, kept: Mask, known: Companions
) -> dict[int, str]:
    """The columns that describe samples, of those `counted` so far and not `kept` by the user."""
    block = table.block.take(samples, np.ones(len(counted), bool))
    names = lineages.in_usual_case(block.columns)
    is_sure = counted & (kept | _named_as_features(names, table, known))
    if (is_sure == counted).all() or np.any(block.values.data[is_sure[block.values.indices]] < 0):
        return {}  # nothing is in doubt, or the table is refused as log-transformed
    found = _stated(block.columns, counted, is_sure, known)
    counted = counted & ~_among(found, counted)
    doubtful = np.flatnonzero(counted & ~is_sure).tolist()
    values, unread = block.values.tocsc(), np.diff(block.unread.tocsc().indptr)
    # Among names like a, b and c, only the values can tell.
    names_tell = is_sure.sum() >= max(2, counted.sum() / 10)
    taxa = _Abundances(values, unread, is_sure if names_tell else _of_usual_kind(values, counted))
    span = np.flatnonzero(is_sure) if names_tell else np.flatnonzero(counted)[1:-1]
    first, last = (span[0], span[-1]) if len(span) else (len(names), -1)
    questions, unsure = {}, {}
    # A rare feature between others shows none of the signs, and there may be millions.
    is_rare = np.diff(values.indptr) + unread <= values.shape[0] / 10
    is_rare &= values.sum(axis=0) <= 0.01 * taxa.depths.sum()
    for at in (at for at in doubtful if not (is_rare[at] and first < at < last)):
        column, is_outside = values[:, [at]].toarray()[:, 0], not first < at < last
        impossible = taxa.rules_out(column, unread[at], add_up=not taxa.members[at])
        unlikely = taxa.speaks_against(column, is_outside) if names_tell or taxa.vary else ""
        likeness = naming.likeness(names[at]) if names_tell else None
        if (impossible and names_tell and is_outside) or (
            likeness == "none" and (impossible or unlikely)
        ):
            found[at] = f"no taxon's name, and {impossible or unlikely}"
        elif impossible or unlikely:
            questions[at] = f"has {impossible or unlikely}"
        elif likeness and _stands_out(column, taxa.depths, likeness, is_outside, table):
            questions[at] = "is not named like the taxa"
        elif likeness and (likeness != "Latin" or is_outside) and column.any():
            unsure[at] = column.sum()
    if names_tell:
        found = _beyond(doubtful, [*found], table.text_before, first, last) | found
    asked = sorted(questions.keys() - found.keys())
    if (
        asked
        and table.may_ask
        and not _add_up(values[:, counted & ~_among(found, counted)].sum(axis=1))
    ):
        _ask(table, [block.columns[at] for at in asked], questions[asked[0]], "a taxon")
    ranked = sorted(unsure.keys() - found.keys(), key=lambda at: -unsure[at])
    table.unsure = [block.columns[at] for at in ranked]
    return found


def _stated(names: list[str], counted: Mask, is_sure: Mask, known: Companions) -> dict[int, str]:
    """The doubtful columns that the metadata has too, or that have a well-known heading."""
    is_listed = np.array([headings.plain(name) in known.variables for name in names])
    # One sheet may be given as both table and metadata, and then its headings tell nothing.
    is_listed &= is_listed[is_sure if is_sure.any() else counted].mean() < 0.5
    facts = (headings.SAMPLE_FACT, headings.SAMPLE)
    return {
        at: "the metadata has it" if is_listed[at] else "about the samples"
        for at in np.flatnonzero(counted & ~is_sure).tolist()
        if is_listed[at] or headings.means(names[at], *facts) or _TAGGED.match(names[at])
    }


def _stands_out(
    column: Values, depths: Values, likeness: str, is_outside: bool, table: Table
) -> bool:
    """Whether values that could be counts are in doubt for their name and their place."""
    if likeness == "Latin":  # as Calcium and Urea are
        return bool(
            is_outside and len(column) >= _FEW and column.all() and column.std() < column.mean()
        )
    is_common = column.sum() > 0.01 * depths.sum() or np.mean(column > 0) > 0.5
    if is_outside:
        return bool(is_common or (likeness == "none" and column.any()))
    # People add columns anywhere, but rows only above or below the taxa.
    is_added = is_common and likeness == "none" and table.samples_in == "rows"
    return bool(is_added or column.sum() > depths.sum())


def _add_up(totals: Values) -> bool:
    """Whether all samples have one total, which they would not with a measurement among them."""
    is_telling = len(totals) >= _FEW or totals[0] in (1, 100)
    return bool(is_telling and np.ptp(totals) <= 1e-3 * totals.max())


def among_samples(
    table: Table, block: Block, counted: Mask, kept: Mask, *, by_name: bool
) -> dict[int, str]:
    """Rows that describe features: those named so, as Confidence is, or else the outermost."""
    names, values, unread = block.rows, block.values, np.diff(block.unread.indptr)
    is_named = np.array([headings.means(name, *_OF_FEATURES) for name in names]) & ~kept
    inner = np.flatnonzero(counted & ~is_named)
    doubtful = np.flatnonzero(counted & is_named) if by_name else inner[[0, -1] * (len(inner) > 2)]
    doubtful = doubtful[~(kept | (_in_a_series(names) & ~is_named))[doubtful]]
    if not len(doubtful) or not len(inner):
        return {}
    samples = _Abundances(values.T, unread, _of_usual_kind(values.T, counted & ~is_named))
    totals = values.sum(axis=1)[samples.members]
    found = {}
    for at in doubtful.tolist():
        row = values[[at]].toarray()[0]
        reason = samples.rules_out(row, unread[at] * by_name, add_up=False)
        reason = reason or (samples.speaks_against(row, False) if samples.vary else "")
        if not by_name:
            if reason:
                _ask(table, [names[at]], f"has {reason}", "a sample")
        elif reason or not totals.min() / 3 <= row.sum() <= totals.max() * 3:
            found[at] = "about the features"
        elif not inner[0] < at < inner[-1]:
            _ask(table, [names[at]], "is named like a fact about features", "a sample")
    return found


class _Abundances:
    """The columns that surely hold abundances, to which a doubtful one is compared."""

    def __init__(self, values: sparse.sparray, unread: NDArray[np.int32], members: Mask) -> None:
        own = sparse.csc_array(values)[:, members]
        self.members = members
        self.depths = own.sum(axis=1)
        self.are_whole = not np.any(own.data % 1)
        self.have_gaps = np.mean(unread[members] > 0) > 0.1 if members.any() else False
        means, squares = own.mean(axis=0), own.power(2).mean(axis=0)
        self.vary = len(self.depths) >= 2 * _FEW and np.mean(squares > 2 * means**2) > 0.5
        fitting = (
            n for n in (1, 100) if n / 2 < np.median(self.depths) and self.depths.max() < 1.02 * n
        )
        self.whole = None if self.are_whole else next(fitting, None)

    def rules_out(self, column: Values, unread: int, add_up: bool = True) -> str:
        """What abundances in this table cannot have. A few such cells would be typing errors."""
        signs = {
            "negative values": column < 0,
            "decimals among whole counts": self.are_whole & (column % 1 != 0),
            "values that take the shares past their total": bool(add_up and self.whole)
            & (self.depths + column > 1.025 * (self.whole or 0)),
        }
        if unread > max(1, len(column) / 10) and not self.have_gaps:
            return "cells that are not numbers"
        return next((sign for sign, cells in signs.items() if cells.mean() > 0.1), "")

    def speaks_against(self, column: Values, is_outside: bool) -> str:
        """What abundances seldom have: they vary widely, and rise with a sample's depth."""
        present = column[column > 0]
        if len(present) < _FEW:
            return ""
        if len(present) > 0.9 * len(column):
            shares = present / (self.depths[column > 0] + present)
            spread, spread_of_shares = (part.std() / part.mean() for part in (present, shares))
            is_even = self.depths.std() < 0.2 * self.depths.mean()
            if spread < (_STEADY if is_even else min(_STEADY, 2 * spread_of_shares)):
                return "values too steady for counts"
        is_coded = not np.any(present % 1) and len(present) > len(column) / 5
        if is_outside and is_coded and present.max() <= 10 and column.var() < 0.9 * column.mean():
            return "values like the codes of categories"
        return ""


def _named_as_features(names: Sequence[str], table: Table, known: Companions) -> Mask:
    """Surely a taxon or an identifier, one of a series, or given a lineage here or elsewhere."""
    found = np.array([naming.is_feature(name) and not naming.is_assay(name) for name in names])
    if not found.all():
        if found.sum() < max(2, len(names) / 10):
            found |= _in_a_series(names)
        found |= np.array([bool(_LONG_NUMBER.fullmatch(name)) for name in names])
    if not found.all():
        found |= np.array([name in known.features for name in table.block.columns])
        about = table.about_features
        placing = [c for c in about.columns if headings.means(c, *_OF_FEATURES[1:])]
        if placing not in ([], [table.name_column]):
            found |= (about[placing] != "").any(axis=1).to_numpy()
    return found


def _in_a_series(names: Sequence[str]) -> Mask:
    """Whether a name starts as most others do, like sp1, sp2 and so on."""
    stems = [
        re.split(r"[\W\d_]", name, maxsplit=1)[0] if name[:1].isalnum() else name for name in names
    ]
    sizes = Counter(stems)
    return np.array([sizes[stem] >= max(3, len(names) / 2) for stem in stems])


def _of_usual_kind(values: sparse.sparray, among: Mask) -> Mask:
    """Those columns that have decimals, if most do, or else those that have none."""
    cells = sparse.coo_array(values)
    has_decimals = _among(cells.col[cells.data % 1 != 0], among)
    filled = among & _among(cells.col, among)
    return among & (has_decimals == (2 * has_decimals[filled].sum() >= max(filled.sum(), 1)))


def _among(places: Any, like: Mask) -> Mask:
    mask = np.zeros_like(like)
    mask[list(places) if isinstance(places, dict) else places] = True
    return mask


def _beyond(
    doubtful: list[int], facts: list[int], text_before: Sequence[int], first: int, last: int
) -> dict[int, str]:
    """Facts come in blocks: one of them marks all that lie further out from the taxa."""
    marks = [*facts, *(at - 0.5 for at in text_before)]
    start = max((at for at in marks if at < first), default=-1)
    end = min((at for at in marks if at > last), default=np.inf)
    return {at: "among other facts about the samples" for at in doubtful if not start < at < end}


def _ask(table: Table, names: list[str], why: str, what: str) -> NoReturn:
    given = shlex.quote(",".join(names[:30]))
    others = f" ({len(names) - 1} more are in doubt)" if names[1:] else ""
    raise TwowayError(
        f"{table.path}: {names[0]!r} {why}{others}; give --set-aside {given} if it is "
        f"not {what}, or --keep {given} if it is"
    )
