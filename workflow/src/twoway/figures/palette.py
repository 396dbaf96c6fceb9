"""The colours of types and taxa. Each has one meaning in all of a run's figures."""

import itertools
from collections.abc import Sequence

import numpy as np
import pandas as pd

from twoway.models.result import OTHER, Fit

INK, NOTE, MUTED, FAINT = "#222222", "#555555", "#777777", "#E6E6E6"
OTHER_GREY = "#BBBBBB"  # the share that no type accounts for

# Six of Okabe and Ito's colours, then others picked to lie as far apart as possible in CIELAB,
# with normal vision and with each of the three dichromacies.
PALETTE = (
    *("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#660066", "#DDBB77"),
    *("#443311", "#8899FF", "#77AA44", "#AA5533", "#004444", "#AACCAA", "#665577", "#990055"),
    *("#334499", "#998855", "#FF7788", "#445500", "#CCCC55", "#885544", "#6666CC", "#774488"),
    *("#7788BB", "#996699", "#AAEEAA", "#FFCCFF", "#CCEE88", "#AAAACC"),
)
# For taxa that are no type: each is the farthest from the types' colours and from those before it.
TAXON_PALETTE = (
    *("#CC2255", "#EEDD55", "#5544AA", "#FFAA99", "#336622", "#66E5E5", "#772244", "#FF99FF"),
    *("#887711", "#AA99CC", "#990011", "#BBEE99", "#BB3388", "#0099AA", "#AA55BB", "#00BB66"),
    *("#EE9955", "#885555", "#227766", "#66F0BB", "#FF6699", "#334488", "#AAEEEE", "#885500"),
)
DOMINANT = 0.5  # a taxon with this share of a type is what the type stands for, and has its colour


def type_colours(k: int) -> list[str]:
    """The colours of c1 to ck in the lead model. A type's colour does not depend on k."""
    return list(itertools.islice(itertools.cycle(PALETTE), k))


def share_colours(fit: Fit, lead: Fit | None = None) -> pd.Series:
    """A colour for each column of a fit's shares, `other` included.

    A second model's type takes the colour of the lead's type that it mostly coincides with: the
    Jaccard index of their shares is over a half. Else it takes one that the lead does not use.
    """
    lead = lead or fit
    k, types = len(lead.centres), fit.weights.columns
    colours = pd.Series(type_colours(k), lead.weights.columns)
    if fit is not lead:
        both = fit.weights.index.intersection(lead.weights.index)
        ours, theirs = (one.weights.loc[both].to_numpy() for one in (fit, lead))
        common = np.array([np.minimum(own[:, None], theirs).sum(axis=0) for own in ours.T])
        either = np.add.outer(ours.sum(axis=0), theirs.sum(axis=0)) - common
        jaccard = common / np.maximum(either, 1e-12)
        spare = iter(type_colours(k + len(types))[k:])
        matches = [
            colours.iloc[best]
            if jaccard[own, best] > 0.5 and jaccard[:, best].argmax() == own
            else next(spare)
            for own, best in enumerate(jaccard.argmax(axis=1))
        ]
        colours = pd.Series(matches, types)
    return colours.reindex(fit.shares.columns).fillna({OTHER: OTHER_GREY})


def taxon_colours(
    compositions: Sequence[pd.DataFrame], means: pd.Series | None = None
) -> pd.Series:
    """Colours for the main taxa of the models' types, the lead's first, and of all samples."""
    lead = compositions[0]
    leaders = pd.DataFrame({"taxon": lead.idxmax(axis=1), "share": lead.max(axis=1)})
    leaders["colour"] = type_colours(len(lead))
    leaders = leaders[leaders["share"] >= DOMINANT].sort_values("share", ascending=False)
    colours = leaders.drop_duplicates("taxon").set_index("taxon")["colour"].to_dict()
    peak = pd.concat(compositions).max().add(0 if means is None else means)
    others = peak.drop(list(colours)).nlargest(len(TAXON_PALETTE)).index
    return pd.Series(colours | dict(zip(others, TAXON_PALETTE, strict=False)))


def rgb(colour: str) -> tuple[float, float, float]:
    red, green, blue = (part / 255 for part in bytes.fromhex(colour[1:]))
    return red, green, blue


def tint(colour: str, strength: float) -> str:
    """The colour mixed with white: a strength of 1 leaves it as it is."""
    return "#" + bytes(round(255 * (1 - strength * (1 - c))) for c in rgb(colour)).hex().upper()


def ink_on(colour: str) -> str:
    """A colour for text that can be read on this one."""
    red, green, blue = rgb(colour)
    return INK if 0.3 * red + 0.59 * green + 0.11 * blue > 0.5 else "#FFFFFF"
