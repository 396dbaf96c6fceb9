"""Fitting either model to labelled data, with k given or chosen, and the evidence for it."""

import logging
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from twoway.counts import Counts
from twoway.errors import TwowayError
from twoway.feasibility import check_feasible, check_variation
from twoway.models.numbering import by_overlap, by_size, renumber
from twoway.models.result import OTHER, Fit, cluster_names
from twoway.names import listed
from twoway.settings.model import Model

if TYPE_CHECKING:
    from twoway.models.composition.learning import Learnt

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Evidence:
    """Why a fit has the types that it has."""

    choice: pd.DataFrame | None = None  # a row for each k that auto tried
    types: pd.DataFrame | None = None  # by cluster: support and gain
    #: For k = 1, 2, ...: the centres, and the cluster of each sample that has a call.
    levels: list[tuple[pd.DataFrame, pd.Series]] = field(default_factory=list)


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


def fit_pcoa(
    coordinates: pd.DataFrame, settings: Model, seed: int, *, like: Fit | None = None
) -> tuple[Fit, Evidence]:
    """The paper's model. `like` lends its numbering."""
    from twoway.models.kmeans import fit_coordinates, silhouettes

    k, choice, notes = settings.k, None, []
    check_feasible([1] * len(coordinates), k=k, depth=None)
    if k == "auto":
        scores = silhouettes(coordinates.to_numpy(), settings.max_k)
        k = int(scores.index.to_numpy()[scores.argmax()]) if len(scores) else min(2, settings.max_k)
        choice = scores.to_frame("score").assign(chosen=scores.index == k).reset_index()
        notes.append(f"k = {k} was chosen for the paper's model by the silhouette of k-means.")
    fit = fit_coordinates(
        coordinates, k=k, rounds=settings.rounds, restarts=settings.restarts, seed=seed
    )
    if like:
        fit = renumber(fit, by_overlap(fit.weights, like.weights))
    return _noted(fit, settings, notes), Evidence(choice)


def fit_composition(
    counts: Counts,
    settings: Model,
    seed: int,
    *,
    rounds: int | None = None,
    subjects: pd.Series | None = None,
    names: pd.Series | None = None,
    like: Fit | None = None,
) -> tuple[Fit, Evidence]:
    """The composition model. `names` says what to call each feature; `like` lends its numbering."""
    from twoway.models.composition.learning import MOST_ROUNDS, learn, support
    from twoway.models.composition.result import place
    from twoway.models.composition.samples import FEWEST_READS, Samples, by_subject
    from twoway.models.composition.search import loss_without

    check_variation(counts)
    subjects = None if subjects is None else subjects.reindex(counts.samples)
    samples = Samples.of(counts.matrix, subjects)
    called = samples.reads >= FEWEST_READS
    if called.sum() < (needed := 2 if settings.k == "auto" else settings.k):
        raise TwowayError(
            f"this fit needs {needed} samples with {FEWEST_READS} reads or more, and there are "
            f"{called.sum()}: " + ("lower -k" if called.sum() > 1 else "check the table")
        )
    learnt = learn(
        samples.take(called),
        None if settings.k == "auto" else settings.k,
        max_k=settings.max_k,
        ways=settings.ways,
        starts=settings.restarts,
        rounds=MOST_ROUNDS if rounds is None else rounds,
    )
    centres = learnt.types.centres.set_axis(counts.features, axis=1)
    fit = place(replace(learnt.types, centres=centres), counts, names)
    order = by_overlap(fit.weights, like.weights) if like else by_size(fit.weights.to_numpy())
    fit = renumber(fit, order)
    unit = "subjects" if by_subject(subjects) else "samples"
    details = fit.details | {"restarts": settings.restarts, "seed": seed, "counted": unit}
    fit = replace(fit, rounds=pd.DataFrame({"divergence": learnt.objective}), details=details)

    k, notes, levels = len(order), [], _levels(learnt, fit)
    choice = _choice(learnt) if settings.k == "auto" else None
    if choice is not None:
        notes.append(
            f"k = {k} was chosen: types were added while a community recurred in "
            f"{choice['needed'].iloc[0]} or more {unit}, or left 1% of the samples without a type."
        )
        if choice["recurs"].iloc[k:].any():
            notes.append(f"More communities recur than model.max_k = {settings.max_k} allows.")
    if not called.all():
        shallow = list(counts.samples[~called])
        notes.append(f"No call for samples under {FEWEST_READS} reads: {listed(shallow)}.")
    found = learnt.found
    types = {
        "support": support(found, settings.resamples, seed)[order],
        "gain": [loss_without(found, c)[1] if k > 1 else np.nan for c in order],
    }
    evidence = Evidence(choice, pd.DataFrame(types, fit.centres.index), levels)
    return _noted(fit, settings, notes), evidence


def _levels(learnt: "Learnt", fit: Fit) -> list[tuple[pd.DataFrame, pd.Series]]:
    """The fit itself at its own k, and the search's fits at the others."""
    levels, called = [], fit.called.index[fit.called]
    for k, level in enumerate(learnt.levels, 1):
        if k == len(fit.centres):
            levels.append((fit.centres, fit.assignments.loc[called, "cluster"]))
            continue
        placed = level.mixtures.extended_to(learnt.pooled)
        order, names = by_size(placed.weights), cluster_names(k)
        labels = np.array([*np.array(names)[order.argsort()], OTHER])[placed.leaders]
        centres = placed.centres[order, : len(learnt.features)]
        features = fit.centres.columns[learnt.features]
        levels.append((pd.DataFrame(centres, names, features), pd.Series(labels, called)))
    return levels


def _choice(learnt: "Learnt") -> pd.DataFrame:
    return pd.DataFrame(
        {
            "k": k,
            "other": level.mixtures.other.mean(),
            "accounted": level.mixtures.accounted.mean(),
            "subjects": level.subjects,
            "needed": level.mixtures.samples.subjects_needed,
            "recurs": level.recurs,
            "chosen": k == len(learnt.types.centres),
        }
        for k, level in enumerate(learnt.levels, 1)
    )


def _noted(fit: Fit, settings: Model, notes: list[str]) -> Fit:
    k = len(fit.centres)
    if (used := fit.centres.index.isin(fit.assignments["cluster"]).sum()) < k:
        notes.append(f"Only {used} of the {k} types are any sample's largest: k may be too high.")
    for note in notes:
        log.info(note)
    return replace(fit, details=fit.details | {"k_chosen": settings.k == "auto", "notes": notes})
