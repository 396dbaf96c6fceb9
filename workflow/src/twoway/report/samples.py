"""The columns of the table of samples, which the screen, the downloads and the cards all read."""

from typing import Any

import numpy as np
import pandas as pd

from twoway.figures.labels import latin_runs
from twoway.metadata.variables import Variable, natural_order
from twoway.models.result import OTHER
from twoway.names import distinct
from twoway.report.losses import Losses
from twoway.report.results import Results

Column = dict[str, Any]
#: Metadata values in the page. Past this, later columns are left out of it.
MOST_VALUES = 700_000


def sample_columns(results: Results, losses: Losses) -> list[Column]:
    """Each has a `name`, `values` and, where those are codes, `labels`.

    Scripts know some by their `key`. A `part` can be hidden, and `colours` can colour a plot.
    """
    samples = results.run.samples.index
    columns = [
        _text("Sample", samples.to_series(), samples, list(samples), key="sample"),
        _text("Status", _statuses(results, losses), samples, key="status"),
        *_calls(results, samples),
        _text("Note", _notes(results, losses), samples, key="note"),
        *_known(results, samples),
        *_contents(results, samples),
    ]
    columns += [
        _numbers(f"{label} %", results.lead.percentages[str(cluster)], samples, part="shares")
        for cluster, label in results.lead.types["label"].items()
        if cluster != OTHER
    ]
    roles = {column: role for role, column in results.design.items()}
    columns += [
        _metadata(results, variable, samples)
        | {"part": "metadata", "role": roles.get(name), "colours": True}
        for name, variable in page_variables(results).items()
    ]
    names = distinct(column["name"] for column in columns)
    return [column | {"name": name} for column, name in zip(columns, names, strict=True)]


def page_variables(results: Results) -> dict[str, Variable]:
    """The columns of the metadata for which the page has room, those that were named first."""
    named = {*results.design.values(), results.settings.statistics.outcome}
    named |= {*results.settings.statistics.adjust, *results.settings.report.columns}
    stated = [variable for variable in results.variables.values() if len(variable.values)]
    stated.sort(key=lambda variable: variable.name not in named)
    return {v.name: v for v in stated[: MOST_VALUES // len(results.run.samples)]}


def as_list(values: pd.Series, samples: pd.Index) -> list[Any]:
    """For JSON: a value or None for each sample, and whole numbers without a decimal point."""
    numbers = values.reindex(samples).to_numpy(float, na_value=np.nan).tolist()
    return [None if x != x else int(x) if x.is_integer() else x for x in numbers]


def _calls(results: Results, samples: pd.Index) -> list[Column]:
    lead = results.lead
    calls, labels = lead.calls, lead.types["label"]

    def share_of(clusters: pd.Series) -> pd.Series:
        places = lead.percentages.columns.get_indexer(pd.Index(clusters))
        shares = lead.percentages.to_numpy()[np.arange(len(places)), places]
        return pd.Series(shares, clusters.index).where(clusters.notna())

    share = share_of(calls["cluster"])
    columns = [
        _text("Type", calls["cluster"].map(labels), samples, list(labels), key="type"),
        _numbers("Share %", share, samples, key="share"),
    ]
    if "u_low" in calls:
        # An interval holds its share, also when both are rounded.
        low = (100 * calls["u_low"]).round().clip(upper=share)
        high = (100 * calls["u_high"]).round().clip(lower=share)
        columns += [_numbers("Low %", low, samples, key="low")]
        columns += [_numbers("High %", high, samples, key="high")]
    if lead.k > 1:
        partners = calls["partner"].map(labels)
        columns += [_text("Partner", partners, samples, list(labels), key="partner")]
        columns += [_numbers("Partner %", share_of(calls["partner"]), samples)]
    if OTHER in lead.percentages:
        columns += [_numbers("Other %", lead.percentages[OTHER], samples)]
    return columns


def _known(results: Results, samples: pd.Index) -> list[Column]:
    calls = results.run.known.calls if results.settings.known.centres else None
    if calls is None:
        return []
    return [
        _text("Known type", calls["nearest"], samples, key="known", colours=True),
        _numbers("Similarity", calls["similarity"].round(2), samples),
        *([_text("Known CST", calls["cst"], samples, colours=True)] if "cst" in calls else []),
    ]


def _contents(results: Results, samples: pd.Index) -> list[Column]:
    if not results.settings.has_counts:
        return []
    main = results.main_taxa
    taxa = _text("Main taxon", main["taxon"].str.replace("_", " "), samples, key="taxon")
    columns = [
        taxa | {"runs": [latin_runs(name) for name in taxa["labels"]]},
        _numbers("Taxon %", (100 * main["share"]).round(), samples, key="taxon_share"),
    ]
    if results.are_reads:
        columns += [_numbers("Reads", results.run.samples["reads"], samples, key="reads")]
    return columns


def _statuses(results: Results, losses: Losses) -> pd.Series:
    lead = results.lead
    status = pd.Series("left out", results.run.samples.index)
    status[losses.controls] = "control"
    status[lead.fit.shares.index] = "no call"
    status[lead.calls.index] = "one type"
    status[lead.pair_of.index] = "mixed"
    status[lead.calls.index[lead.calls["cluster"] == OTHER]] = "led by other"
    return status


def _notes(results: Results, losses: Losses) -> pd.Series:
    """Each sample's warnings, which go wherever its shares do."""
    lead, dropped = results.lead, losses.dropped
    calls = lead.calls.reindex(columns=["cluster", "main_taxa"])
    main_taxa = calls["main_taxa"][calls["cluster"] == OTHER].dropna().astype(str)
    weak = calls["cluster"][calls["cluster"].isin(lead.types.index[lead.types["weak"]])]
    reasons = dropped["reason"].astype(str)
    notes = [
        results.run.samples["reason"][losses.controls],
        reasons.mask(dropped["has_shares"], "not in the ordination: " + reasons),
        "its largest share is of no type; it holds " + main_taxa.str.replace("_", " "),
        "the evidence for " + weak.astype(str) + " is weak",
    ]
    return pd.concat(notes).dropna().groupby(level=0).agg("; ".join)


def _metadata(results: Results, variable: Variable, samples: pd.Index) -> Column:
    if variable.kind == "numbers":
        return _numbers(variable.name, variable.values, samples)
    return _text(variable.name, results.shared.table[variable.name][variable.values.index], samples)


def _numbers(name: str, values: pd.Series, samples: pd.Index, **more: Any) -> Column:
    return {"name": name, "values": as_list(values, samples), **more}


def _text(
    name: str, values: pd.Series, samples: pd.Index, labels: list[str] | None = None, **more: Any
) -> Column:
    stated = values.dropna().astype(str)
    labels = labels or natural_order(stated)
    codes = pd.Series(pd.Index(labels).get_indexer(pd.Index(stated)), stated.index)
    return _numbers(name, codes, samples, **more) | {"labels": labels}
