"""The data from which the page draws its overview, ordination, timelines and table of samples."""

from typing import Any

import numpy as np
import pandas as pd

from twoway.figures.catalogue import centres_and_paths
from twoway.figures.labels import latin_runs
from twoway.metadata.variables import natural_order
from twoway.report.losses import Losses
from twoway.report.models import ModelView
from twoway.report.results import Results
from twoway.report.samples import as_list, sample_columns
from twoway.statistics.timecourse import times_of

MOST_AXES = 6


def explorer_data(results: Results, losses: Losses) -> dict[str, Any]:
    samples, lead = results.run.samples.index, results.lead
    pair_codes = pd.Series(range(len(lead.pairs)), lead.pairs.index)
    return {
        "types": [
            {"id": cluster, "label": label, "runs": latin_runs(label), "colour": colour}
            for cluster, label, colour in lead.types[["label", "colour"]].itertuples()
        ],
        "shares": _shares(lead, samples),
        "share_label": "Share of reads" if lead.name == "composition" else "Share",
        "pair": as_list(lead.pair_of.map(pair_codes), samples),
        "columns": sample_columns(results, losses),
        **_ordination(results, samples),
        **_series(results, samples),
    }


def _shares(model: ModelView, samples: pd.Index) -> list[list[int]]:
    """For each sample: the position and percentage of its largest share, then of the next."""
    order = np.argsort(-model.fit.shares.loc[model.calls.index].to_numpy(), axis=1, kind="stable")
    percentages = np.take_along_axis(model.percentages.to_numpy(), order, axis=1)
    rows = {
        sample: [number for part in zip(places, shares, strict=True) if part[1] for number in part]
        for sample, places, shares in zip(
            model.calls.index, order.tolist(), percentages.tolist(), strict=True
        )
    }
    return [rows.get(sample, []) for sample in samples]


def _ordination(results: Results, samples: pd.Index) -> dict[str, Any]:
    ordination, lead = results.run.ordination, results.lead
    axes = ordination.coordinates.columns[:MOST_AXES]
    pairs = lead.pairs[lead.pairs["well_mixed"] > 0]
    centres, paths = centres_and_paths(results.run, lead.fit, pairs)
    explained = ordination.eigenvalues["share_uncorrected"]
    return {
        "axes": [
            {
                "name": axis,
                "title": f"{axis} ({explained[axis]:.1%})",
                "values": as_list(ordination.coordinates[axis].round(4), samples),
                "centres": centres[axis].round(4).tolist(),
            }
            for axis in axes
        ],
        "paths": [
            {"pair": pair, "values": path[axes].round(4).T.to_numpy().tolist(), "weight": weight}
            for (pair, weight), path in zip(
                (pairs["well_mixed"] / pairs["well_mixed"].max()).items(), paths, strict=True
            )
        ],
    }


def _series(results: Results, samples: pd.Index) -> dict[str, Any]:
    """Each subject's samples in order of time, those without a call or a time too."""
    subjects, time = results.subjects, results.column("time")
    if subjects.is_unique:
        return {"series": []}
    if (paths := results.run.statistics.paths) is not None:
        # Where several body sites were sampled at a time, each is a series of its own.
        subjects = paths["series"].combine_first(subjects)
    times = times_of(time) if time else None
    table = pd.DataFrame(
        {"place": range(len(samples)), "subject": subjects, "time": times}, samples
    )
    members = table.sort_values("time", kind="stable").groupby("subject")["place"].agg(list)
    data: dict[str, Any] = {
        "series": [{"name": name, "samples": members[name]} for name in natural_order(subjects)]
    }
    if time and times is not None:
        data["times"] = as_list(times, samples)
        data["time_label"] = results.run.statistics.summary["time_label"]
        data["times_are_labels"] = time.kind != "numbers"
    return data
