"""The closing words of a run: what was kept, what was found, and where the report is."""

import csv
from collections.abc import Iterator
from pathlib import Path

from twoway.files import read_json
from twoway.settings import Settings

#: The stages whose notes close a run on each route; the folder may also hold an earlier run's.
#: The ordination's notes ask nothing of the user, and are left to the report.
_STAGES = {"distances": ["metadata"]}
_STAGES["table"] = ["distances", *_STAGES["distances"]]
_STAGES["reads"] = ["otus", *_STAGES["table"]]
_STAGES["archive"] = ["fetch", *_STAGES["reads"]]


def summarise(settings: Settings) -> Iterator[str]:
    """Lines about a finished run."""
    folder, entry = Path(settings.output), settings.route
    if not entry:
        yield f"Figures: {folder / 'figures/simulations'}"
        return
    model = folder / "models" / ("pcoa" if entry == "distances" else settings.model.lead)
    facts = {stage: read_json(folder / stage / "summary.json") for stage in _STAGES[entry]}
    facts["model"] = read_json(model / "model.json")
    yield _kept(folder, facts.get("distances", {}).get("depth"))
    yield from _found(model)
    notes = [note for stage in facts.values() for note in stage.get("notes", [])]
    yield from (f"Note: {note}" for note in dict.fromkeys(notes))
    yield f"Report: {folder / 'report.html'}"


def _kept(folder: Path, depth: int | None) -> str:
    samples = _rows(folder / "samples.tsv")
    kept = sum(sample["kept"] == "true" for sample in samples)
    line = f"Kept {kept:,} of {len(samples):,} samples for the distances"
    line += f", at {depth:,} reads each" if depth else ""
    return line + ("." if kept == len(samples) else "; samples.tsv says why the others are out.")


def _found(model: Path) -> Iterator[str]:
    types = _rows(model / "types.tsv")
    samples, mixed = (sum(int(row[column]) for row in types) for column in ("samples", "mixed"))
    yield (
        f"The {model.name} model sorts {samples:,} samples into {len(types)} community "
        f"type{'s' * (len(types) > 1)}, {mixed:,} of the samples as mixtures."
    )
    for row in types:
        yield f"  {row['cluster']:<3} {int(row['samples']):>6,}  {row['name'].replace('_', ' ')}"


def _rows(path: Path) -> list[dict[str, str]]:
    # Not pandas, whose import would be most of the cost of a run with nothing to do.
    with path.open(encoding="utf-8", newline="") as stream:
        return list(csv.DictReader(stream, delimiter="\t"))
