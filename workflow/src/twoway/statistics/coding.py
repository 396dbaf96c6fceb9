"""A column of the metadata as the columns of a regression."""

import re
from dataclasses import dataclass
from typing import cast

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from twoway.arrays import Floats
from twoway.metadata.variables import Variable, natural_order

_REFERENCE = re.compile(
    r"no?|false|0(\.0)?|none|never|neg(ative)?|absent|(healthy|control|ctrl|normal|placebo)s?"
    r"|(full.?)?term(.birth)?|tb|low|baseline|before|pre|untreated|(non?|not)[-_ ].*",
    re.IGNORECASE,
)
_SKEWED = 2


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    #: By sample: the number in steps, or an indicator for each group but the reference.
    matrix: Floats
    groups: tuple[str, ...] = ("",)
    reference: str = ""  # empty for numbers
    step: float | None = None  # the difference that an effect stands for; None for a doubling

    @property
    def known(self) -> NDArray[np.bool_]:
        return ~np.isnan(self.matrix[:, 0])

    @property
    def is_numeric(self) -> bool:
        return not self.reference

    def against(self, reference: str) -> "Column":
        """The same groups with another reference."""
        others = {name: rows for name, rows in self.members() if name != reference}
        matrix = np.where(self.known[:, None], np.column_stack(list(others.values())), np.nan)
        return Column(self.name, matrix, tuple(others), reference)

    def members(self) -> list[tuple[str, NDArray[np.bool_]]]:
        """Each group, the reference first, and which samples are in it."""
        inside = [self.matrix.sum(axis=1) == 0, *(self.matrix == 1).T]
        return list(zip((self.reference, *self.groups), inside, strict=True))


def code(variable: Variable, subjects: pd.Series, *, may_log: bool = False) -> Column:
    """`subjects` is by sample, and gives the rows. With `may_log`, skewed amounts become log2."""
    values = variable.values.reindex(subjects.index)
    if variable.is_numeric:
        numbers = values.to_numpy(float)[:, None]
        if may_log and values.min() > 0 and cast(float, values.skew()) > _SKEWED:
            return Column(variable.name, np.log2(numbers))
        step = 10.0 ** np.floor(np.log10(2 * values.std()))
        return Column(variable.name, numbers / step, step=step)
    sizes = subjects.groupby(values).nunique()[natural_order(values.dropna())]
    usual = sizes[[bool(_REFERENCE.fullmatch(str(group))) for group in sizes.index]]
    # Every effect is only as sure as the reference, so among many groups it must be a large one.
    is_fit = usual.max() >= (sizes.max() / 4 if len(sizes) > 2 else 0)
    reference = str((usual if is_fit else sizes).idxmax())
    groups = sizes.index.drop(reference)
    indicators = (groups.get_indexer(pd.Index(values))[:, None] == np.arange(len(groups))) * 1.0
    indicators[values.isna()] = np.nan
    return Column(variable.name, indicators, tuple(groups), reference)


def is_cut_from(groups: NDArray, numbers: Floats) -> bool:
    """Whether the groups are ranges of the numbers, as trimesters are of weeks."""
    ranges = pd.Series(numbers).groupby(groups).agg(["min", "max"]).sort_values("min")
    return bool((ranges["min"].to_numpy()[1:] > ranges["max"].to_numpy()[:-1]).all())
