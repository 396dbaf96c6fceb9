"""The data behind the page's ordination, sample table and OTU tables.

Shares go as thousandths and repeated text as positions in a list, to keep large studies mailable.
"""

import csv
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from twoway.counts import Counts
from twoway.figures.palette import PALETTE
from twoway.metadata.variables import Variable, as_text, natural_order
from twoway.report.results import Model, Results
from twoway.report.wording import latin

MOST_AXES = 6
#: A pair's OTU table in the page: its main taxa, and samples spread evenly from end to end.
TABLE_TAXA, TABLE_SAMPLES = 8, 300
#: Metadata values in the page. Past this, later columns are left out of it.
_MOST_VALUES = 700_000


def explorer_data(results: Results, status: pd.Series) -> dict[str, Any]:
    samples = status.index
    coordinates = results.table("ordination/coordinates.tsv").iloc[:, :MOST_AXES]
    explained = results.table("ordination/eigenvalues.tsv")["share_uncorrected"]
    codes, statuses = pd.factorize(status)
    data = {
        "samples": list(samples),
        "status": codes.tolist(),
        "statuses": list(statuses),
        "axes": [
            {"title": f"{axis} ({share:.1%})", "values": _listed(values.reindex(samples).round(4))}
            for (axis, values), share in zip(coordinates.items(), explained, strict=False)
        ],
        "models": [
            _model(results, model, samples, coordinates.columns) for model in results.models
        ],
        "metadata": _metadata(results, samples),
        "series": _series(results, samples),
        "palette": PALETTE[:8],
        "main_taxa": [[]] * len(samples),
    }
    if results.are_reads:
        data["reads"] = _listed(results.samples["reads"].astype("Int64"))
    return data | (_taxa(results, samples) if results.has_counts else {})


def _listed(values: pd.Series) -> list[Any]:
    return values.astype(object).where(values.notna(), None).tolist()


def _thousandths(shares: pd.Series) -> list[int | None]:
    return _listed((1000 * shares).round().astype("Int64"))


def _largest(shares: sparse.csr_array, most: int) -> list[list[int]]:
    """For each row: the column and the thousandths of its largest share, then of the next."""
    rows = []
    for start, end in zip(shares.indptr[:-1], shares.indptr[1:], strict=True):
        best = start + np.argsort(-shares.data[start:end], kind="stable")[:most]
        pairs = zip(shares.indices[best].tolist(), shares.data[best].tolist(), strict=True)
        rows.append([part for column, share in pairs for part in (column, round(1000 * share))])
    return rows


def _model(results: Results, model: Model, samples: pd.Index, axes: pd.Index) -> dict[str, Any]:
    weights = sparse.csr_array(model.fit.weights.reindex(samples, fill_value=0.0).to_numpy())
    pairs = model.pairs[model.pairs["samples"] > 0]
    if model.name == "composition":
        centres = results.table("ordination/centres.tsv")
        arcs = results.table("ordination/paths.tsv")
        paths = [arcs.loc[[pair]] for pair in pairs.index]
    else:
        centres = model.fit.centres
        paths = [centres.loc[ends] for ends in pairs[["first", "second"]].to_numpy()]
    data = {
        "types": [
            {"id": cluster, "name": name, "html": latin(name), "colour": colour}
            for cluster, name, colour in model.types[["name", "colour"]].itertuples()
        ],
        "shares": _largest(weights, 3),
        "centres": centres[axes].round(4).T.to_numpy().tolist(),
        "paths": [
            {"values": path[axes].round(4).T.to_numpy().tolist(), "weight": weight}
            for path, weight in zip(paths, pairs["samples"] / pairs["samples"].max(), strict=True)
        ],
    }
    if "u_low" in model.assignments:
        bounds = model.assignments.reindex(samples)
        data |= {"low": _thousandths(bounds["u_low"]), "high": _thousandths(bounds["u_high"])}
    return data


def _series(results: Results, samples: pd.Index) -> list[dict[str, Any]]:
    """Each subject's samples, in order of time."""
    course = results.table("statistics/paths.tsv", "series")
    if course.empty:
        return []
    members = pd.Series(samples.get_indexer(course.index), course["series"])
    listed = members.groupby("series").agg(list)[natural_order(course["series"])]
    return [{"name": name, "samples": own} for name, own in listed.items()]


def _metadata(results: Results, samples: pd.Index) -> list[dict[str, Any]]:
    """The columns that can colour a plot. Identifiers cannot, and are better not mailed."""
    design = {results.design[role] for role in ("subject", "time", "batch")}
    useful = [v for v in results.variables.values() if v.kind not in ("identifier", "constant")]
    useful.sort(key=lambda variable: variable.name not in design)
    return [
        {"name": variable.name, "in_design": variable.name in design, **_column(variable, samples)}
        for variable in useful[: _MOST_VALUES // len(samples)]
    ]


def _column(variable: Variable, samples: pd.Index) -> dict[str, Any]:
    values = variable.values
    if not variable.is_numeric:
        groups = natural_order(values)
        codes = values.map({group: code for code, group in enumerate(groups)})
        return {"groups": groups, "values": _listed(codes.reindex(samples).astype("Int64"))}
    ends = values.agg(["min", "max"])
    numbers = (
        values.astype("Int64") if (values % 1 == 0).all() and ends.abs().max() < 2**53 else values
    )
    column = {
        "values": _listed(numbers.reindex(samples)),
        "range": ends.tolist(),
        "ends": as_text(variable, ends).tolist(),
    }
    if variable.kind == "dates":
        column["text"] = _listed(as_text(variable, values).reindex(samples))
    return column


def _taxa(results: Results, samples: pd.Index) -> dict[str, Any]:
    """Each sample's main taxa and each pair's OTU table, with the names of the taxa in them."""
    counts = results.counts
    places: dict[str, int] = {}

    def place(feature: str) -> int:
        return places.setdefault(feature, len(places))

    features = list(counts.features)
    main = dict(zip(counts.samples, _largest(counts.proportions(), 3), strict=True))
    for row in main.values():
        row[::2] = [place(features[column]) for column in row[::2]]
    tables = {}
    for model in results.models:
        for pair in model.pairs.query("samples > 0").index:
            shown, rows = _otu_table(model.folder / "pairs" / pair / "otus.tsv", counts, samples)
            tables[f"{model.name}-{pair}"] = {"taxa": [*map(place, shown)], "rows": rows}
    return {
        "main_taxa": [main.get(sample, []) for sample in samples],
        "otus": tables,
        "taxa": [{"name": name, "html": latin(name)} for name in results.taxon_names[list(places)]],
    }


def _otu_table(path: Path, counts: Counts, samples: pd.Index) -> tuple[list[str], list[Any]]:
    """The main features, and rows of the sample's position, u, their counts and the others'."""
    with path.open(encoding="utf-8", newline="") as file:
        (_, _, *features), *lines = (
            line[: 2 + TABLE_TAXA] for line in csv.reader(file, "excel-tab")
        )
    spread = np.linspace(0, len(lines) - 1, min(len(lines), TABLE_SAMPLES)).round().astype(int)
    table = pd.DataFrame(lines).iloc[spread].set_index(0).astype(float)
    u, values, totals = table[1], table.drop(columns=1), counts.totals[table.index]
    values["others"] = (totals - values.sum(axis=1)).clip(lower=0)
    values = values.astype(int) if counts.are_reads else (100 * values.div(totals, axis=0)).round(1)
    cells = zip(
        samples.get_indexer(table.index).tolist(),
        _thousandths(u),
        values.to_numpy().tolist(),
        strict=True,
    )
    return features, [[sample, share, *row] for sample, share, row in cells]
