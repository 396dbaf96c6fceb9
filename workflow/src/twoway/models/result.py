"""What a fit gives, whichever the model, and its files."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from twoway.errors import TwowayError
from twoway.files import read_json, read_tsv, write_json, write_tsv

FORMAT_VERSION = 2
OTHER = "other"  # the share of a sample that no type accounts for


def cluster_names(k: int) -> list[str]:
    return [f"c{number}" for number in range(1, k + 1)]


def tolerance_of(dispersion: NDArray[np.float64]) -> NDArray[np.float64]:
    """The excess of a rare taxon that a type can claim, as a multiple of its expected share.

    That is 5 standard deviations, for a taxon that is 1% of the type.
    """
    return 50 * np.sqrt(dispersion)


def with_uncalled(shares: pd.DataFrame, samples: pd.Index) -> pd.DataFrame:
    """The shares of all these samples. Those that had none are wholly `other`."""
    return shares.reindex(samples).fillna({OTHER: 1.0}).fillna(0.0)


@dataclass(frozen=True)
class Fit:
    """Centres, and each sample's shares of them.

    All tables by sample have the same rows. A sample without a call is wholly `other` in `shares`,
    and is left out of weights.tsv.
    """

    model: str  # pcoa or composition
    centres: pd.DataFrame  # clusters by axes or features
    shares: pd.DataFrame  # samples by clusters and, for composition, other; rows sum to 1
    diagnostics: pd.DataFrame  # by sample: residual, and whatever else the model can say
    rounds: pd.DataFrame  # by round: the objective
    details: dict[str, Any]  # settings and fitted values beyond the centres, as plain JSON
    intervals: pd.DataFrame | None = None  # by sample: c1_low, c1_high and so on to other_high

    @cached_property
    def weights(self) -> pd.DataFrame:
        """The shares of the types alone."""
        return self.shares.drop(columns=OTHER, errors="ignore")

    @cached_property
    def called(self) -> pd.Series:
        """Whether each sample has a call. Those without stay out of counts and tests."""
        reasons = self.diagnostics.reindex(self.shares.index, columns=["reason"])["reason"]
        return reasons.isna().rename("called")

    @cached_property
    def assignments(self) -> pd.DataFrame:
        """Each sample's largest share `u`, whose `cluster` it is, and the next type if any."""
        shares = self.shares.to_numpy()
        names = np.array([*self.shares.columns, None])
        rows, first = np.arange(len(shares)), shares.argmax(axis=1)
        rest = np.where(names[:-1] == OTHER, 0.0, shares)
        rest[rows, first] = 0
        second = np.where(rest.any(axis=1), rest.argmax(axis=1), -1)
        table = pd.DataFrame(
            {"cluster": names[first], "partner": names[second], "u": shares[rows, first]},
            index=self.shares.index,
        )
        if OTHER in self.shares:
            table[OTHER] = self.shares[OTHER]
        return table.where(self.called, axis=0).join(self.diagnostics)

    def write(self, folder: Path) -> None:
        write_tsv(self.centres.rename_axis("cluster"), folder / "centres.tsv")
        write_tsv(self.shares.loc[self.called].rename_axis("sample"), folder / "weights.tsv")
        write_tsv(self.assignments.rename_axis("sample"), folder / "assignments.tsv")
        write_tsv(self.rounds.rename_axis("round"), folder / "rounds.tsv")
        if self.intervals is not None:
            write_tsv(self.intervals.rename_axis("sample"), folder / "intervals.tsv")
        header = {"format_version": FORMAT_VERSION, "model": self.model}
        write_json(header | self.details, folder / "model.json")

    @classmethod
    def read(cls, folder: Path) -> Self:
        if not (folder / "model.json").is_file():
            raise TwowayError(
                f"{folder}: no model.json here; give a folder such as a run's models/composition"
            )
        details = read_json(folder / "model.json")
        if (version := details.pop("format_version", None)) not in (1, FORMAT_VERSION):
            raise TwowayError(f"{folder}: model format {version} is unknown here; upgrade twoway")
        assignments = read_tsv(folder / "assignments.tsv", text=("reason", "main_taxa"))
        rounds, intervals = read_tsv(folder / "rounds.tsv"), folder / "intervals.tsv"
        fit = cls(
            model=details.pop("model"),
            centres=read_tsv(folder / "centres.tsv").astype(float),
            shares=with_uncalled(read_tsv(folder / "weights.tsv").astype(float), assignments.index),
            diagnostics=assignments.drop(
                columns=["cluster", "partner", "u", OTHER], errors="ignore"
            ),
            rounds=rounds.set_axis(rounds.index.astype(int)),
            details=details,
            intervals=read_tsv(intervals).astype(float) if intervals.is_file() else None,
        )
        if version == 1 and fit.model == "composition":
            return replace(fit, **_from_format_1(fit))
        return fit


def _from_format_1(fit: Fit) -> dict[str, Any]:
    """Format 1 had no `other`, and gave each type's usual divergence, not its overdispersion.

    A Dirichlet law links the two: E KL = sum of mu (psi(mu/phi + 1) - psi(1/phi + 1) - log mu).
    """
    from scipy.special import digamma

    grid, types = np.logspace(-6, 0, 61), {}
    for name, centre in zip(fit.centres.index, fit.centres.to_numpy(), strict=True):
        mu = centre[centre > 0]
        expected = (digamma(mu / grid[:, None] + 1) - np.log(mu)) @ mu - digamma(1 / grid + 1)
        dispersion = np.interp([fit.details["spread"][name]["residual"]], expected, grid)
        types[name] = {"dispersion": dispersion[0], "tolerance": tolerance_of(dispersion)[0]}
    no_text = pd.Series(index=fit.shares.index, dtype="str")
    return {
        "shares": fit.shares.assign(other=0.0),
        "diagnostics": fit.diagnostics.assign(reason=no_text, main_taxa=no_text),
        "details": fit.details | {"types": types},
    }
