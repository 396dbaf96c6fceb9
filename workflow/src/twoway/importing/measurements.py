"""Telling measurements, such as a birth weight, from the abundances in a spreadsheet.

The evidence is a column's name, its place and its values. Where two kinds of it agree, the
column is set aside. Where one stands alone, the user is asked.
"""

import re
import shlex
from collections import Counter
from collections.abc import Sequence
from itertools import compress
from typing import NoReturn

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from twoway import headings
from twoway.arrays import Floats
from twoway.errors import TwowayError
from twoway.importing.companions import Companions
from twoway.importing.numbers import Block, Mask, mask_of
from twoway.importing.table import Table
from twoway.taxonomy import lineages, naming

_STEADY = 0.4  # a coefficient of variation that counts of a taxon seldom fall below
_FEW = 5  # with fewer values, their spread tells nothing
_CODED = "values like the codes of categories"
_NOT_NUMBERS = "cells that are not numbers"


def among_taxa(
    table: Table, block: Block, counted: Mask, kept: Mask, known: Companions
) -> dict[int, str]:
    """The columns that describe samples, of those `counted` so far and not `kept` by the user."""
    names = lineages.in_usual_case(block.columns)
    sure = counted & (kept | _surely_features(names, table, known))
    if (sure == counted).all() or np.any(block.values.data[sure[block.values.indices]] < 0):
        return {}  # nothing is in doubt, or the table will be refused as log-transformed
    found = _stated(block.columns, counted, sure, known)
    counted = counted & ~mask_of(found, counted)
    doubtful = counted & ~sure
    # Among names like alpha and beta, only the values can tell.
    names_tell = sure.sum() >= max(2, counted.sum() / 10)
    columns = _Columns(block, sure if names_tell else counted, by_name=names_tell)
    questions = {at: f"has {sign}" for at, sign in columns.signs.items() if doubtful[at]}
    if names_tell:
        first, last = np.flatnonzero(sure)[[0, -1]]
        outside = ~mask_of(range(first, last + 1), counted)
        style = _styles(names, sure, doubtful)
        could_be_rare = (style == "Latin") & ~outside & ~columns.is_flag
        for at in list(questions):
            if style[at] == "other" or (outside[at] and columns.impossible[at]):
                found[at] = f"no taxon's name, and {columns.signs[at]}"
            elif could_be_rare[at] and columns.signs[at] == _CODED:
                del questions[at]
        for at in np.flatnonzero(_out_of_place(names, style, sure, outside, columns)).tolist():
            questions.setdefault(at, "is not named like the taxa")
        # Variables come in blocks: one of them marks all that lie further from the taxa.
        variables = [*found, *(at - 0.5 for at in table.text_before)]
        start = max((at for at in variables if at < first), default=-1)
        end = min((at for at in variables if at > last), default=np.inf)
        beyond = [at for at in np.flatnonzero(doubtful).tolist() if not start < at < end]
        found = dict.fromkeys(beyond, "among other facts about the samples") | found
    asked = sorted(questions.keys() - found.keys())
    if asked and table.may_ask and not _are_equal(block.values @ (counted & ~mask_of(found, sure))):
        _ask(table, [block.columns[at] for at in asked], questions[asked[0]], "a taxon")
    return found


def among_samples(table: Table, block: Block, counted: Mask, kept: Mask) -> dict[int, str]:
    """The columns beside the samples that are named as features' annotations, as Confidence is."""
    patterns = (headings.FEATURE_ANNOTATION, *headings.OF_TAXON)
    named = counted & ~kept & [headings.means(name, *patterns) for name in block.columns]
    if not named.any() or not (samples := counted & ~named).any():
        return {}
    columns = _Columns(block, samples, by_name=True)
    first, last = np.flatnonzero(samples)[[0, -1]]
    low, high = columns.totals[samples].min() / 3, columns.totals[samples].max() * 3
    found = {}
    for at in np.flatnonzero(named).tolist():
        if at in columns.signs or not (first < at < last or low <= columns.totals[at] <= high):
            found[at] = "about the features"
        elif not first < at < last:
            _ask(table, [block.columns[at]], "is named like a fact about features", "a sample")
    return found


def check_samples(table: Table, block: Block, counted: Mask, kept: Mask) -> None:
    """Ask about columns beside the samples whose values are unlike theirs, as lengths are."""
    series = counted & _in_a_series(block.columns)
    inner = np.flatnonzero(series) if series.any() else np.flatnonzero(counted)[1:-1]
    if not len(inner):
        return
    doubtful = counted & ~kept & ~mask_of(range(inner[0], inner[-1] + 1), counted)
    if not doubtful.any():
        return
    columns = _Columns(block, series if series.any() else counted, by_name=bool(series.any()))
    signs = columns.signs
    if series.any() and len(block.rows) >= 2 * _FEW and columns.prevalence[series].max() < 0.9:
        signs = dict.fromkeys(np.flatnonzero(columns.prevalence == 1).tolist(), "no zeros") | signs
    # Cells that are no numbers are reported later, with their line.
    if asked := [at for at in sorted(signs) if doubtful[at] and signs[at] != _NOT_NUMBERS]:
        _ask(table, [block.columns[at] for at in asked], f"has {signs[asked[0]]}", "a sample")


class _Columns:
    """Statistics of each column, and the signs that its values are not abundances.

    A sign counts only if the `reference` columns seldom show it. `by_name` says that their names
    vouch for them; otherwise the measurements may be among them.
    """

    def __init__(self, block: Block, reference: Mask, *, by_name: bool) -> None:
        cells, (height, width) = sparse.coo_array(block.values), block.values.shape
        values = cells.data

        def summed(weights: NDArray[np.generic] | None) -> Floats:
            return np.bincount(cells.col, weights, width).astype(float)

        def variation(weights: Floats) -> Floats:
            """The coefficient of variation of each column's values that are not zero."""
            squares = present * summed(weights**2) / (summed(weights) ** 2).clip(1e-300)
            return np.sqrt((squares - 1).clip(0))

        present, decimals = summed(None), summed(values % 1 != 0)
        unread = np.bincount(block.unread.indices, minlength=width)
        filled = reference & (present + unread > 0)
        are_whole = np.count_nonzero(decimals[filled]) < filled.sum() / 2
        summands = reference & (by_name | ((decimals == 0) == are_whole))
        depths = block.values @ summands
        self.totals, self.prevalence = summed(abs(values)), present / height
        self.share = self.totals / (self.totals[reference].sum() or 1)
        wholes = (n for n in (1, 100) if n / 2 < np.median(depths) and depths.max() < 1.02 * n)
        whole = np.inf if are_whole else next(wholes, np.inf)
        excess = summed(depths[cells.row] + values > 1.025 * whole) * ~summands
        impossible = {
            _NOT_NUMBERS: unread > max(1, height / 10),
            "negative values": summed(values < 0) > height / 10,
            "decimals among whole counts": decimals > present / 10,
            "values that take the shares past their total": excess > height / 10,
        }
        # Counts vary widely and rise with a sample's depth; small ones are often zero.
        shares = abs(values) / (abs(depths)[cells.row] + abs(values))
        limit = _STEADY if depths.std() < 0.2 * depths.mean() else 2 * variation(shares)
        steady = (self.prevalence > 0.9) & (variation(values) < np.minimum(limit, _STEADY))
        mean = self.totals / height
        is_narrow = summed(values**2) / height - mean**2 < 0.9 * mean
        coded = (decimals == 0) & (summed(values > 10) == 0) & (self.prevalence > 0.2) & is_narrow
        self.is_flag = (summed(values != 1) == 0) & (self.prevalence > 0.1)
        self.is_even = (self.prevalence == 1) & (variation(values) < 1) & (height >= _FEW)
        is_wide = 1 + variation(values) ** 2 > 2 * self.prevalence
        vary = is_wide[reference].sum() > reference.sum() / 2
        telling = (present >= _FEW) & (by_name or (vary and height >= 2 * _FEW))
        unlikely = {"values too steady for counts": steady & telling, _CODED: coded & telling}
        # The more columns are in doubt, the more of them show a sign by chance.
        seldom = 1 / max(4, width - reference.sum()) if by_name else 0.5
        self.signs: dict[int, str] = {}
        for sign, shown in (impossible | unlikely).items():
            if shown[filled].sum() < filled.sum() * seldom:
                self.signs = dict.fromkeys(np.flatnonzero(shown).tolist(), sign) | self.signs
        self.impossible = mask_of([at for at in self.signs if self.signs[at] in impossible], filled)


def _styles(names: Sequence[str], sure: Mask, doubtful: Mask) -> NDArray[np.str_]:
    """The `naming.style` of each doubtful name. Among OTU1 and OTU2, a Latin one stands out too."""
    style = np.full(len(names), "", "U5")
    style[doubtful] = list(map(naming.style, compress(names, doubtful)))
    taxa = sum(map(lineages.is_taxon, compress(names, sure))) + sum(style == "Latin")
    if taxa < max(min(3, sure.sum() / 2), sure.sum() / 20):
        style[doubtful] = "other"
    return style


def _out_of_place(
    names: Sequence[str], style: NDArray[np.str_], sure: Mask, outside: Mask, columns: _Columns
) -> Mask:
    """Columns whose values could be counts, but whose name and place leave a doubt."""
    odd = (style == "code") | (style == "other")
    common = (columns.share > 0.01) | (columns.prevalence > 0.5)
    between = odd & (common | columns.is_flag)
    beside = odd & (common | (columns.prevalence > 0.1))
    # Programs sort taxa by name or by abundance, and a column added by hand breaks that order.
    for keys in map(np.array, (names, [name.lower() for name in names], -columns.totals)):
        if sure.sum() > _FEW and np.all(keys[sure][1:] >= keys[sure][:-1]):
            slots = (np.searchsorted(keys[sure], keys, side) for side in ("left", "right"))
            fits = (next(slots) <= sure.cumsum()) & (sure.cumsum() <= next(slots))
            between = ~fits & (between | ((style == "Latin") & common))
            break
    # Some databases are full of odd names, which are then scattered among the others.
    if np.count_nonzero(np.diff((odd & ~outside).astype(int)) == 1) > 2:
        everywhere = columns.prevalence > 0.9
        large = everywhere & ((columns.share > 0.01) | (everywhere[sure].mean() < 0.25))
        between, beside = between & large, beside & (large | (style == "other"))
    if sure.sum() > _FEW:  # in every sample, and more than all the sure taxa together
        between |= (style != "") & (columns.prevalence == 1) & (columns.share > 1)
    if columns.is_even[sure].mean() < 0.25:
        beside |= (style == "Latin") & columns.is_even
    return np.asarray((between | (outside & beside)) & (columns.totals > 0))


def _surely_features(names: Sequence[str], table: Table, known: Companions) -> Mask:
    """Named as a taxon or an identifier, one of a series, or given a lineage here or elsewhere."""
    found = np.array([naming.is_feature(name) and not naming.is_assay(name) for name in names])
    if found.all():
        return found
    # X1 to X60 beside many taxa are a questionnaire's items.
    if found.sum() < max(3, len(names) / 10):
        found |= _in_a_series(names)
    found |= [bool(re.fullmatch(r"X?\d{4,}", name)) for name in names]  # Greengenes' OTUs
    found |= [name in known.features for name in table.block.columns]
    about = table.about_features
    placing = [
        column
        for column, cells in about.items()
        if headings.means(str(column), *headings.OF_TAXON)
        or any(map(lineages.is_lineage, cells[:9]))
    ]
    if placing not in ([], [table.name_column]):
        found |= (about[placing] != "").any(axis=1).to_numpy()
    return found


def _stated(names: list[str], counted: Mask, sure: Mask, known: Companions) -> dict[int, str]:
    """The doubtful columns that the metadata has too, or that have a well-known heading."""
    variables = set(map(headings.plain, known.metadata_rows[0]))
    is_listed = np.array([headings.plain(name) in variables for name in names])
    # One sheet may be given as both table and metadata, and then its headings tell nothing.
    is_listed &= is_listed[sure if sure.any() else counted].mean() < 0.5
    return {
        at: "the metadata has it" if is_listed[at] else "about the samples"
        for at in np.flatnonzero(counted & ~sure).tolist()
        if is_listed[at]
        or headings.means(names[at], headings.SAMPLE_VARIABLE, headings.SAMPLE)
        or re.match("#[A-Z]{2}", names[at])  # MicrobiomeAnalyst's #CLASS
    }


def _in_a_series(names: Sequence[str]) -> Mask:
    """Whether a name starts as most others do, like sp1 and sp2, or is one of A, B, C and so on."""
    letters = {ord(name) for name in names if len(name) == 1 and name.isalpha()}
    following = {chr(code) for code in letters if {code - 1, code + 1} & letters}
    stems = ["A" if n in following else re.sub(r"(?<=\w)[\W\d_].*|^\d.*", "", n) for n in names]
    sizes = Counter(stems)
    return np.array([sizes[stem] >= max(3, len(names) / 2) for stem in stems])


def _are_equal(totals: Floats) -> bool:
    """Whether all samples have one total, which they would not with a measurement among them."""
    is_telling = len(totals) >= _FEW or totals[0] in (1, 100)
    rounding = 1e-3 * totals.max() * np.any(totals % 1)
    return bool(is_telling and np.ptp(totals) <= rounding)


def _ask(table: Table, names: list[str], why: str, what: str) -> NoReturn:
    given = shlex.quote(",".join(names[:30]))
    others = f" ({len(names) - 1} more are in doubt)" if names[1:] else ""
    raise TwowayError(
        f"{table.path}: {names[0]!r} {why}{others}; give --set-aside {given} if it is "
        f"not {what}, or --keep {given} if it is"
    )
