"""Placing new samples with a saved model, or against reference centres."""

import logging
from dataclasses import replace
from pathlib import Path

import pandas as pd

from twoway.counts import Counts
from twoway.distances.depth import select_samples
from twoway.errors import TwowayError
from twoway.models.composition.result import place, reference_fit
from twoway.models.kmeans import place_coordinates
from twoway.models.matching import are_serial_numbers, match_features
from twoway.models.result import Fit, cluster_names
from twoway.ordination.space import Space
from twoway.study import Study

log = logging.getLogger(__name__)

LEAST_MATCHED = 0.5  # of a sample's reads, on average; below it the weights describe a minority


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


def assign_in_space(
    saved: Fit, folder: Path, study: Study, threads: int
) -> tuple[Fit, pd.DataFrame]:
    """Place counts with the paper's model, by their distances to the samples that made its axes."""
    space = Space.read(folder)
    if not space.loadings.index.equals(saved.weights.index):
        raise TwowayError(f"{folder}: left by another run in the same folder; delete it")
    names, samples = _match(space.anchors.features, study)
    # Reads that match nothing still make a sample unlike the anchors, so they stay.
    unmatched = study.counts.features.difference(names.index)
    names = pd.concat([names, pd.Series(unmatched, unmatched)])
    counts = study.counts.on_features(pd.Index(names.unique()), names)
    selection = select_samples(counts, (counts.are_reads and space.fewest_reads) or None)
    samples["reason"] = samples["reason"].fillna(selection.dropped)
    placeable = counts.take(samples["reason"].isna().to_numpy())
    return _finish(assign_coordinates(saved, space.place(placeable, threads)), samples)


def assign_composition(saved: Fit, study: Study) -> tuple[Fit, pd.DataFrame]:
    counts, samples = _on_known_features(saved.centres.columns, study)
    return _finish(place(saved, counts), samples)


def assign_to_centres(centres: Counts, study: Study, ways: int) -> tuple[Fit, pd.DataFrame]:
    """Place counts against any table of compositions, whose rows become c1, c2 and so on."""
    counts, samples = _on_known_features(centres.features, study)
    if not centres.totals.all():
        raise TwowayError(f"centre {centres.totals.idxmin()} is empty: remove its row")
    numbers = cluster_names(len(centres.samples))
    shares = pd.DataFrame(centres.proportions().toarray(), numbers, centres.features)
    fit = reference_fit(shares, counts, ways=ways)
    names = dict(zip(numbers, centres.samples, strict=True))
    return _finish(replace(fit, details=fit.details | {"names": names}), samples)


def _on_known_features(known: pd.Index, study: Study) -> tuple[Counts, pd.DataFrame]:
    names, samples = _match(known, study)
    return study.counts.on_features(known, names).take(samples["reason"].isna().to_numpy()), samples


def _match(known: pd.Index, study: Study) -> tuple[pd.Series, pd.DataFrame]:
    """Each matched feature's known name, and each sample's share of reads in them."""
    counts = study.counts
    names = match_features(known, counts.features, study.taxonomy)
    totals = counts.totals
    matched = counts.on_features(names.index).totals / totals
    if not matched.mean() >= LEAST_MATCHED:
        theirs = counts.features.difference(names.index, sort=False)
        raise TwowayError(
            f"only {matched.fillna(0).mean():.0%} of the reads match the centres by name (they "
            f"have {', '.join(known[:2])}; the table has {', '.join(theirs[:2])}): name the "
            "features alike, or give --taxonomy"
        )
    log.info("%.1f%% of a sample's reads match the centres, on average.", 100 * matched.mean())
    if are_serial_numbers(known) and set(known) != set(counts.features):
        raise TwowayError(
            f"names such as {known[0]} mean other organisms in each study, and this table's differ "
            "from the model's: cluster both sets of reads together, or collapse both with --rank"
        )
    samples = pd.DataFrame({"reads": totals, "matched": matched, "reason": None})
    samples.loc[matched == 0, "reason"] = "no reads match the centres"
    samples.loc[totals == 0, "reason"] = "no reads"
    return names, samples


def _finish(fit: Fit, samples: pd.DataFrame) -> tuple[Fit, pd.DataFrame]:
    samples.insert(1, "kept", samples["reason"].isna())
    if not samples["kept"].all():
        log.info("Samples not placed: %d; samples.tsv says why.", (~samples["kept"]).sum())
    diagnostics = fit.diagnostics.join(samples["matched"])
    if names := fit.details.get("names"):
        for role in ("cluster", "partner"):
            diagnostics[f"{role}_name"] = fit.assignments[role].map(names)
    if "unexplained" in diagnostics:
        diagnostics["unexplained"] |= diagnostics["matched"] < LEAST_MATCHED
    details = fit.details | {
        "matched": float(samples["matched"].mean()),
        "k_chosen": False,
        "notes": [],
    }
    return replace(fit, diagnostics=diagnostics, details=details), samples
