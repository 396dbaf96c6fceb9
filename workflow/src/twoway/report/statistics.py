"""The job that sets type shares against the metadata, and writes the tables and figures."""

import re
from pathlib import Path

import pandas as pd
from matplotlib.figure import Figure

from twoway.figures import metadata as plots
from twoway.figures.style import save
from twoway.files import write_json, write_tsv
from twoway.importing.matrices import read_distances
from twoway.metadata.variables import Variable
from twoway.report.results import Model, Results
from twoway.statistics import timecourse
from twoway.statistics.associations import Cohort, associate
from twoway.statistics.groups import mean_shares

MOST_FIGURES = 16


def write_statistics(results: Results, tables: Path, figures: Path, seed: int) -> None:
    time = results.column("time")
    cohort = Cohort(
        read_distances(results.folder / "distances/thetayc.npz"),
        results.lead.fit.weights,
        results.column("subject"),
        timecourse.times_of(time) if time else None,
    )
    tests, correlations = associate(results.comparable, cohort, seed)
    write_tsv(tests, tables / "permanova.tsv", index=False)
    write_tsv(correlations, tables / "correlations.tsv", index=False)
    if len(results.lead.types) == 1:
        return
    if time:
        _write_paths(results, cohort, time, tables, figures)
    subjects = cohort.subjects(cohort.shares.index)
    variables = {v.name: v for v in results.comparable if v is not cohort.subject}
    means = {name: mean_shares(v, cohort.shares, subjects) for name, v in variables.items()}
    if means:
        write_tsv(pd.concat(means, names=["variable"]), tables / "shares.tsv")
    # The sequencing run is always drawn, and then the variables with the strongest evidence.
    strongest = tests.sort_values(["q", "r2"], ascending=[True, False])["variable"]
    ranked = [
        name
        for name in dict.fromkeys([results.design["batch"], *strongest, *means])
        if name in means
    ]
    stems = {}
    for number, name in enumerate(ranked[:MOST_FIGURES], 1):
        stems[name] = f"{number:02}_{re.sub('[^A-Za-z0-9]+', '_', name)[:40]}"
        own = correlations[correlations["variable"] == name]
        save(_figure(results.lead, variables[name], means[name], own), figures / stems[name])
    write_json(stems, tables / "figures.json")


def _figure(model: Model, variable: Variable, means: pd.DataFrame, rhos: pd.DataFrame) -> Figure:
    if variable.kind != "numbers":
        return plots.shares_by_group(variable.name, means, model.types)
    # The type that rises most clearly with the variable, and the one that falls most clearly.
    ranked = rhos.sort_values(["q", "rho"], key=lambda by: by if by.name == "q" else -by.abs())
    clearest = ranked.groupby(ranked["rho"] < 0)["cluster"].first().unique()
    shares = model.fit.weights[clearest]
    return plots.shares_by_number(variable.name, variable.values, means, shares, model.types)


def _write_paths(
    results: Results, cohort: Cohort, time: Variable, tables: Path, figures: Path
) -> None:
    if cohort.subject is None or cohort.times is None:
        return
    paths = timecourse.paths(cohort.shares, cohort.subject.values, cohort.times, results.comparable)
    if paths.empty:
        return
    label = time.name
    if time.kind == "dates":
        paths["time"] -= paths.groupby("series")["time"].transform("min")
        label = "Days since the first sample"
    write_tsv(paths, tables / "paths.tsv")
    write_tsv(timecourse.transitions(paths), tables / "transitions.tsv")
    figure = plots.paths_over_time(timecourse.visits(paths), label, results.lead.types)
    save(figure, figures / "paths")
