"""The whole analysis from Python: the workflow's steps, on a run that is held in memory."""

import os
from collections.abc import Iterator
from difflib import get_close_matches
from importlib import import_module
from typing import Any

import pandas as pd
from threadpoolctl import threadpool_limits

from twoway.analysis.result import Analysis, Source
from twoway.errors import TwowayError
from twoway.fetch.download import cached_download
from twoway.run import Run
from twoway.settings import Settings, by_keyword
from twoway.settings.fields import is_url
from twoway.settings.parsing import parse_settings, with_absolute_paths


def analyse(
    table: Source,
    metadata: Source | None = None,
    taxonomy: Source | None = None,
    *,
    threads: int = 1,
    **settings: Any,
) -> Analysis:
    """Find the community types in a table, as `twoway run` does, without writing anything.

    Parameters
    ----------
    table
        Counts or proportions: a DataFrame, or the path or URL of any file that twoway reads.
    metadata, taxonomy
        The samples' metadata and the features' lineages, likewise.
    threads
        For the distances and the fits.
    **settings
        Any setting by its own name, as in ``k=5, outcome="preterm", adjust=["site"]``, or whole
        sections of the config, as in ``model={"lead": "pcoa"}``.

    Examples
    --------
    >>> counts = pd.DataFrame(
    ...     [[980, 20], [990, 10], [970, 30], [10, 990], [30, 970], [20, 980], [700, 300]],
    ...     index=list("ABCDEFG"),
    ...     columns=["Lactobacillus_iners", "Gardnerella_vaginalis"],
    ... )
    >>> result = analyse(counts, k=2)
    >>> result.types["name"].tolist()
    ['Lactobacillus iners', 'Gardnerella vaginalis']
    >>> result.shares.loc["G"].round(1).to_dict()
    {'c1': 0.7, 'c2': 0.3, 'other': 0.0}
    """
    given = {"table": table, "metadata": metadata, "taxonomy": taxonomy}
    sources = {name: source for name, source in given.items() if source is not None}
    chosen = _settings(sources, settings)
    # The steps find local files through the settings.
    loaded: dict[str, Source] = {}
    for name, source in sources.items():
        if isinstance(source, pd.DataFrame):
            loaded[name] = source
        elif isinstance(source, str) and is_url(source):
            loaded[name] = cached_download(source, getattr(chosen.input.checksums, name))

    run = Run.in_memory(threads)
    with threadpool_limits(threads):
        for name in _steps(chosen):
            arguments = loaded if name in ("import_table", "metadata") else {}
            import_module(f"twoway.steps.{name}").step(run, chosen, **arguments)
    return Analysis(run, chosen)


def _steps(settings: Settings) -> Iterator[str]:
    """The table route's steps, in order. Figures and the report are made on demand."""
    yield from ("import_table", "metadata", "select_samples", "distances", "ordination")
    yield from (f"fit_{model}" for model in settings.models)
    yield from ("mixing_paths", "describe")
    if settings.known.centres:
        yield "known"
    yield from ("statistics", "sample_data")
    scored = settings.paper.scorecard != "none"
    if settings.paper.simulations or scored:
        yield "simulations"
    if scored:
        yield "scorecard"
    yield "provenance"


def _settings(sources: dict[str, Source], keywords: dict[str, Any]) -> Settings:
    is_section = {key: isinstance(value, dict) for key, value in keywords.items()}
    names = by_keyword()
    for key in keywords:
        if not is_section[key] and key not in names:
            near = get_close_matches(key, names, n=1)
            advice = f"did you mean {near[0]}?" if near else "config/config.yaml lists them"
            raise TwowayError(f"analyse: unknown setting {key}; {advice}")
    options = {names[key]: value for key, value in keywords.items() if not is_section[key]}
    files = {f"input.{n}": s for n, s in sources.items() if isinstance(s, str | os.PathLike)}
    settings = parse_settings(
        {key: value for key, value in keywords.items() if is_section[key]},
        options=options | files,
        labels={name: key for key, name in names.items()},
        origin="analyse",
    )
    frames = {}
    for name, source in sources.items():
        if isinstance(source, pd.DataFrame):
            frames[f"input.{name}"] = "a DataFrame"
        elif f"input.{name}" not in files:
            raise TwowayError(f"{name} must be a DataFrame or a path, not {type(source).__name__}")
    return parse_settings(with_absolute_paths(settings).model_dump(), options=frames)
