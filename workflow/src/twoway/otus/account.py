"""The account of cleaning: what each step left of each sample, and what the controls show."""

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

import pandas as pd

from twoway.clean.losses import STEPS
from twoway.clean.recipe import Reads
from twoway.clean.sequences import by_abundance
from twoway.clean.sheet import Sample
from twoway.errors import TwowayError
from twoway.metadata.controls import REASONS
from twoway.names import listed
from twoway.otus.controls import error_rate, finest_taxon, main_taxa
from twoway.otus.features import Features
from twoway.reads.gene import strands
from twoway.references.naming import Namer

#: Between taxa, the length of a region differs by less.
_LENGTH_RATIO = 1.4


def reads_left(samples: Collection[Reads]) -> dict[str, int]:
    return sum((Reads(reads.steps) for reads in samples), Reads({})).steps


def check_bias(samples: Mapping[str, Reads], namer: Namer, unwanted: Collection[str]) -> None:
    """Refuse a table in which cleaning has changed a sample's composition."""
    losses = {name: reads.loss for name, reads in samples.items() if reads.loss}
    if not losses:
        return
    lineages = namer.classify(pd.Series({name: loss.sequence for name, loss in losses.items()}))
    ignored = {name.casefold() for name in unwanted}
    biased = [name for name in losses if ignored.isdisjoint(lineages.loc[name].str.casefold())]
    if not biased:
        return
    name = max(biased, key=lambda name: losses[name].share * (1 - losses[name].kept))
    loss, taxon = losses[name], finest_taxon(lineages.loc[name].to_numpy().tolist())
    step = STEPS[loss.step]
    raise TwowayError(
        f"{step.name.lower()} removes an abundant taxon from {listed(biased)}, which would change "
        f"their composition: in {name!r}, one with {loss.share:.0%} of the reads ({taxon}) keeps "
        f"{loss.kept:.0%} of them, and the others {loss.others_kept:.0%}. Most likely "
        f"{step.advice}. clean.max_bias: 0 accepts the loss"
    )


def check_one_region(samples: Mapping[str, Reads]) -> None:
    """Refuse libraries of several regions, which share no ASV and so would pass for types."""
    commonest = {name: by_abundance(r.counts)[0] for name, r in samples.items() if r.counts}
    of_gene = strands(list(commonest.values())) > 0
    lengths = pd.Series(commonest).str.len()[of_gene]
    if lengths.max() > _LENGTH_RATIO * lengths.min():
        raise TwowayError(
            f"the main sequence has {lengths.min()} bases in {lengths.idxmin()!r} and "
            f"{lengths.max()} in {lengths.idxmax()!r}, so they are of different regions of 16S: "
            "analyse each region by itself"
        )


def sample_table(samples: Sequence[Sample], reads: Mapping[str, Reads]) -> pd.DataFrame:
    steps = list(reads_left(reads.values()))
    rows = []
    for sample in samples:
        left = reads[sample.key].steps if sample.runs else dict.fromkeys(steps, 0)
        lost = next((step for step in steps if not left[step]), None)
        reason = sample.reason or REASONS.get(sample.role, "")
        if lost == "raw" and not reason:
            reason = "no read has its barcode" if sample.runs[0].barcode else "no reads in its file"
        elif lost and not reason:
            reason = f"all reads lost in {STEPS[lost].name.lower()}"
        rows.append([sample.name, left[steps[-1]], sample.role, reason, *map(left.get, steps)])
    columns = ["sample", "reads", "role", "reason", *(f"reads_{step}" for step in steps)]
    return pd.DataFrame(rows, columns=columns).set_index("sample")


def step_table(samples: pd.DataFrame) -> pd.DataFrame:
    """A row for each step, from the sample table. Controls do not count."""
    left = samples[samples["role"] == "sample"].filter(regex="^reads_")
    steps = pd.Index(left.columns.str.removeprefix("reads_"), name="step")
    rows = [
        [STEPS[step].name, STEPS[step].reason, reads.sum(), (reads > 0).sum()]
        for step, (_, reads) in zip(steps, left.items(), strict=True)
    ]
    return pd.DataFrame(rows, steps, ["name", "reason", "reads", "samples"])


def control_table(samples: Sequence[Sample], features: Features, mock: Path | None) -> pd.DataFrame:
    rows = []
    for sample in samples:
        if sample.runs and sample.role in REASONS:
            counts = features.reads[sample.key].counts
            rate = error_rate(counts, mock) if counts and mock and sample.role == "mock" else None
            found = [counts.total(), features.count_in(counts), main_taxa(counts, features.lineage)]
            rows.append([sample.name, sample.role, *found, rate])
    columns = ["sample", "role", "reads", "otus", "main_taxa", "error_rate"]
    return pd.DataFrame(rows, columns=columns).set_index("sample")


def notes(samples: pd.DataFrame, controls: pd.DataFrame, found: str, min_kept: float) -> list[str]:
    studied = samples[samples["role"] == "sample"]
    kept, raw = studied["reads"].sum(), studied["reads_raw"].sum()
    lines = [f"Cleaning kept {kept:,} of {raw:,} reads, in {found}."]
    least = max(min_kept, kept / raw / 2)
    if poor := list(studied.index[studied["reads"] < least * studied["reads_raw"]]):
        lines.append(
            f"Samples that kept under {least:.0%} of their reads: {listed(poor)}. "
            "samples.tsv shows in which step."
        )
    for name, control in controls.iterrows():
        line = f"The {REASONS[control['role']]} {name} has {control['reads']:,} reads"
        if pd.notna(control["error_rate"]):
            line += f" and an error rate of {control['error_rate']:.2g}"
        elif control["role"] == "mock":
            line += "; for its error rate, give its true sequences as reference.mock"
        lines.append(f"{line}.")
    return lines
