"""Shares as whole percentages that add to 100."""

from typing import TypeVar

import numpy as np
import pandas as pd

Shares = TypeVar("Shares", np.ndarray, pd.Series, pd.DataFrame)


def whole_percentages(shares: Shares) -> Shares:
    """Round each row, or a lone vector, by the method of largest remainders.

    Give every part of the whole, `other` included. A row of zeros stays zeros.
    """
    values = np.nan_to_num(np.asarray(shares, float))
    totals = values.sum(axis=-1, keepdims=True)
    exact = np.round(100 * values / np.where(totals > 0, totals, 1), 9)
    whole = np.floor(exact).astype(int)
    missing = 100 * (totals > 0) - whole.sum(axis=-1, keepdims=True)
    whole += np.argsort(whole - exact, kind="stable").argsort() < missing
    if isinstance(shares, pd.DataFrame):
        return pd.DataFrame(whole, shares.index, shares.columns)
    return pd.Series(whole, shares.index) if isinstance(shares, pd.Series) else whole


def percent(share: float) -> str:
    """A lone share as a whole percentage that never rounds a few to none, or most to all."""
    if 0 < share < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= share < 1 - 1e-9 else f"{share:.0%}"
