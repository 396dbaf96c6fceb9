"""From an input file to a fit of either model, with k given, chosen or taken from another fit."""

import logging
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from twoway.counts import Counts
from twoway.defaults import DEFAULTS
from twoway.errors import TwowayError
from twoway.feasibility import check_feasible, check_variation
from twoway.files import write_tsv
from twoway.metadata.variables import stated_values
from twoway.models.composition.estimator import CommunityMixture
from twoway.models.composition.result import fit_composition
from twoway.models.kmeans import TwoWayKMeans, fit_coordinates
from twoway.models.numbering import renumber
from twoway.models.result import Fit
from twoway.models.stability import choose_k
from twoway.names import listed

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Choices:
    k: int | str
    max_k: int
    resamples: int
    ways: int
    rounds: int | None  # None: each model's own
    restarts: int
    seed: int


def as_coordinates(points: pd.DataFrame, path: Path) -> pd.DataFrame:
    """Refuse a count table or a distance matrix, on which the paper's model would run unawares."""
    values = points.to_numpy()
    named_as_axes = points.columns.str.fullmatch(
        r"(?i)(pc|pco|pcoa|axis|dim|n?mds|[xyzv])\W?\d*"
    ).all()
    like_a_table = (values % 1 == 0).all() or np.allclose(values.sum(axis=1), values[0].sum(), 0.01)
    if points.columns.equals(points.index) or (
        like_a_table and values.min() >= 0 and not named_as_axes
    ):
        raise TwowayError(
            f"{path}: these are not coordinates; the pcoa model takes the result of `twoway pcoa`, "
            "and a table of counts takes --model composition"
        )
    return points


def fit_model(
    data: Counts | pd.DataFrame,
    choices: Choices,
    *,
    subjects: pd.Series | None = None,
    like: Fit | None = None,
) -> tuple[Fit, pd.DataFrame | None]:
    """Fit counts in composition space, or coordinates by the paper's method.

    Also gives the evidence for k, if k was chosen here. `like` lends its k and its numbering.
    """
    k = len(like.centres) if like else choices.k
    seed, restarts, notes = choices.seed, choices.restarts, []
    estimator: Any
    if isinstance(data, Counts):
        check_variation(data)
        if len(empty := data.samples[data.totals == 0]):
            notes.append(
                f"No model can place samples with no reads: {listed(list(empty), most=100)}."
            )
        data = data.take(data.totals.to_numpy() > 0)
        estimator, points, samples = CommunityMixture(ways=choices.ways), data.matrix, data.samples
    else:
        rounds = DEFAULTS["model"]["rounds"] if choices.rounds is None else choices.rounds
        estimator, points, samples = TwoWayKMeans(rounds=rounds), data.to_numpy(), data.index
    check_feasible([1] * len(samples), k=k, depth=None)

    evidence = None
    if not isinstance(k, int):
        estimator.set_params(n_init=restarts, random_state=seed)
        groups = None if subjects is None else _groups(subjects, samples)
        k, evidence = choose_k(
            estimator, points,
            groups=groups, max_k=choices.max_k, resamples=choices.resamples, seed=seed,
        )  # fmt: skip
        units = evidence["resampled"].iloc[0]
        notes.append(f"k = {k} was chosen by stability under resampling of {units}.")

    if isinstance(data, Counts):
        fit = fit_composition(
            data, k=k, ways=choices.ways, restarts=restarts, rounds=choices.rounds, seed=seed
        )
    else:
        fit = fit_coordinates(data, k=k, rounds=estimator.rounds, restarts=restarts, seed=seed)
    if like:
        fit = renumber(fit, like.weights)
    if (used := fit.assignments["cluster"].nunique()) < k:
        notes.append(f"Only {used} of the {k} types are any sample's largest: k may be too high.")
    notes += fit.details.get("notes", [])
    for note in notes:
        log.info(note)
    return replace(
        fit, details=fit.details | {"k_chosen": evidence is not None, "notes": notes}
    ), evidence


def write_fit(fit: Fit, evidence: pd.DataFrame | None, folder: Path) -> None:
    fit.write(folder)
    if evidence is None:
        (folder / "stability.tsv").unlink(missing_ok=True)
    else:
        write_tsv(evidence, folder / "stability.tsv", index=False)


def _groups(subjects: pd.Series, samples: pd.Index) -> Any:
    """A number for each subject. A sample without one stands alone."""
    groups, _ = pd.factorize(stated_values(subjects).reindex(samples))
    unknown = groups < 0
    groups[unknown] = groups.max() + 1 + unknown[unknown].cumsum() - 1
    return groups
