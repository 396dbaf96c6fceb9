"""A run in a few lines: what was read and kept, what was found, and any notes."""

from collections.abc import Iterator

from twoway.models.result import OTHER
from twoway.run import Run
from twoway.settings import Settings
from twoway.wording import counted


def lines(run: Run, settings: Settings) -> Iterator[str]:
    if settings.route == "table":
        yield from run.metadata.found["layout"]
    yield _kept(run)
    yield from _types(run, settings.models[0])
    statistics = run.statistics.summary or {}
    yield from filter(None, [*statistics.get("design", []), statistics.get("headline")])
    yield from (f"Note: {note}" for note in notes(run, settings))
    if statistics.get("question"):
        yield f"Question: {statistics['question']}"


def notes(run: Run, settings: Settings) -> list[str]:
    """What the steps decided or noticed. The ordination's notes are left to the report."""
    summaries = [run.fetch.summary, run.otus.summary, run.distances.summary, run.metadata.summary]
    summaries += [run.model(settings.models[0]).fit.details, run.known.summary]
    return list(dict.fromkeys(note for s in summaries for note in (s or {}).get("notes", [])))


def _kept(run: Run) -> str:
    kept, depth = run.samples["kept"], (run.distances.summary or {}).get("depth")
    line = f"Kept {kept.sum():,} of {len(kept):,} samples for the distances"
    line += f", compared at {depth:,} reads" if depth else ""
    return line + ("." if kept.all() else "; samples.tsv says why the others are out.")


def _types(run: Run, name: str) -> Iterator[str]:
    fit, types = run.model(name).fit, run.model(name).types
    yield (
        f"The {name} model sorts {types['samples'].sum():,} samples into "
        f"{counted(len(types), 'community type')}, "
        f"{types['mixed'].sum():,} of the samples as mixtures."
    )
    rows = list(
        zip(types.index, types["samples"], types["name"].str.replace("_", " "), strict=True)
    )
    rows.append(("", (fit.assignments["cluster"] == OTHER).sum(), "more are mostly of no type"))
    rows.append(("", (~fit.called).sum(), "more have no call; assignments.tsv says why"))
    yield from (
        f"  {cluster:<3} {size:>6,}  {text}" for cluster, size, text in rows if cluster or size
    )
