"""Placing new samples with a saved model, or against reference centres."""

from dataclasses import dataclass, field, replace

import pandas as pd

from twoway.counts import Counts
from twoway.distances.depth import select_samples
from twoway.errors import TwowayError
from twoway.models.composition.result import known_types, place, saved_types
from twoway.models.kmeans import place_coordinates
from twoway.models.matching import Matching, match_features
from twoway.models.nearest import are_state_types, nearest_centres
from twoway.models.result import OTHER, Fit, cluster_names, with_uncalled
from twoway.models.screening import describe_matching, screen_samples
from twoway.models.sinks import Sources
from twoway.ordination.space import Space
from twoway.study import Study
from twoway.taxonomy.naming import readable_names
from twoway.taxonomy.ranks import complete


@dataclass(frozen=True)
class Placed:
    fit: Fit
    samples: pd.DataFrame  # every sample: reads, kept, matched, and the reason if it has no call
    matches: pd.DataFrame  # by feature, largest first: taxon, matched, how, share
    notes: list[str] = field(default_factory=list)


def assign(saved: Fit, study: Study, *, space: Space | None = None, threads: int = 1) -> Placed:
    """Place a study's samples with a fit, matching features by name. PCoA's needs its `space`."""
    if saved.model == "pcoa":
        if space is None or not space.loadings.index.equals(saved.weights.index):
            raise TwowayError("this pcoa model lacks the counts that made its axes: run it again")
        return _assign_in_space(saved, space, study, threads)
    matching = match_features(saved.centres, study.counts, study.taxonomy)
    samples = screen_samples(matching, study.counts)
    counts = matching.counts(study.counts).take(samples["reason"].isna().to_numpy())
    pooled = replace(saved, centres=matching.pool(saved.centres))
    types = saved_types(pooled)
    types = Sources.of(types) if saved.details.get("sources") else types
    fit = place(types, counts, _readable(matching, study))
    return _finish(replace(fit, details=saved.details | fit.details), samples, matching)


def assign_to_centres(centres: Counts, study: Study, ways: int) -> Placed:
    """Place counts against any table of compositions, whose rows become c1, c2 and so on."""
    if not centres.totals.all():
        raise TwowayError(f"centre {centres.totals.idxmin()} is empty: remove its row")
    matching = match_features(as_shares(centres), study.counts, study.taxonomy)
    samples = screen_samples(matching, study.counts)
    counts = matching.counts(study.counts).take(samples["reason"].isna().to_numpy())
    centres = matching.pool_counts(centres)
    numbered = replace(centres, samples=pd.Index(cluster_names(len(centres.samples))))
    # VALENCIA's centres and a fit's are known to be means of many samples. Others may be sources.
    are_types = are_state_types(centres.samples) or centres.samples.equals(numbered.samples)
    types = known_types(numbered, ways=ways)
    types = types if are_types else Sources.of(types)
    fit = place(types, counts, _readable(matching, study))
    calls = nearest_centres(centres, counts).where(fit.called, axis=0)
    names = dict(zip(numbered.samples, centres.samples, strict=True))
    details = fit.details | {"names": names, "sources": not are_types}
    fit = replace(fit, diagnostics=fit.diagnostics.join(calls), details=details)
    return _finish(fit, samples, matching)


def assign_coordinates(saved: Fit, coordinates: pd.DataFrame) -> Fit:
    """Place points that are already on the model's axes."""
    if not saved.centres.columns.isin(coordinates.columns).all():
        raise TwowayError(
            f"this model knows only the axes {', '.join(saved.centres.columns)}: give coordinates "
            "on them, or take models/pcoa from `twoway run`, which can place counts"
        )
    weights, diagnostics = place_coordinates(saved.centres, coordinates)
    residual = diagnostics["residual"]
    sums = {"distance_sum": [residual.sum()], "squared_sum": [residual @ residual]}
    return replace(saved, shares=weights, diagnostics=diagnostics, rounds=pd.DataFrame(sums))


def as_shares(centres: Counts) -> pd.DataFrame:
    return pd.DataFrame(centres.proportions().toarray(), centres.samples, centres.features)


def _readable(matching: Matching, study: Study) -> pd.Series:
    """What to call the matched table's features: by their taxon, where they have only a code."""
    own = readable_names(study.counts, complete(study.taxonomy, study.counts.features))
    features = matching.renamed
    return own.reindex(features).fillna(features.to_series())


def _assign_in_space(saved: Fit, space: Space, study: Study, threads: int) -> Placed:
    """The paper's model places counts by their distances to the samples that made its axes."""
    weights = saved.weights.loc[:, saved.weights.any()]
    means = (weights / weights.sum()).to_numpy().T @ space.anchors.proportions()
    centres = pd.DataFrame(means, weights.columns, space.anchors.features)
    matching = match_features(centres, study.counts, study.taxonomy)
    samples = screen_samples(matching, study.counts)
    counts = matching.counts(study.counts)
    too_few = select_samples(counts, (counts.are_reads and space.fewest_reads) or None).dropped
    samples["reason"] = samples["reason"].fillna(too_few)
    samples.loc[samples["matched"] == 0, "reason"] = "no reads match the model"
    space = replace(space, anchors=matching.pool_counts(space.anchors))
    points = space.place(counts.take(samples["reason"].isna().to_numpy()), threads)
    return _finish(assign_coordinates(saved, points), samples, matching)


def _finish(fit: Fit, samples: pd.DataFrame, matching: Matching) -> Placed:
    """Add what the matching tells, and a row without a call for each sample that was set aside."""
    if OTHER in fit.shares:
        shares = with_uncalled(fit.shares, samples.index)
        flags = dict.fromkeys(fit.diagnostics.select_dtypes(bool), False)
        diagnostics = fit.diagnostics.reindex(samples.index).fillna(flags).infer_objects()
        reasons = samples["reason"].fillna(diagnostics.get("reason", samples["reason"]))
        intervals = None if fit.intervals is None else fit.intervals.reindex(samples.index)
        diagnostics["reason"] = samples["reason"] = reasons
        fit = replace(fit, shares=shares, diagnostics=diagnostics, intervals=intervals)
    samples.insert(1, "kept", samples["reason"].isna())
    diagnostics = fit.diagnostics.join(samples["matched"])
    if names := fit.details.get("names"):
        for role in ("cluster", "partner"):
            diagnostics[f"{role}_name"] = fit.assignments[role].map(names | {OTHER: OTHER})
    notes = describe_matching(matching, samples)
    details = {"matched": float(samples["matched"].mean()), "k_chosen": False, "notes": notes}
    matches = matching.features.drop(columns="undecided").rename_axis("feature")
    return Placed(
        replace(fit, diagnostics=diagnostics, details=fit.details | details),
        samples,
        matches.sort_values("share", ascending=False, kind="stable"),
        notes,
    )
