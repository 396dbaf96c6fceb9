"""What a cleaning job is told, and what it hands on."""

import json
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self

from xopen import xopen

from twoway.checksums import short_digest
from twoway.clean.bias import Loss
from twoway.files import atomic, read_json


@dataclass(frozen=True)
class Run:
    """One row of the sheet: a file, a pair of files, or one barcode's reads in a file."""

    format: str
    platform: str
    file1: str
    file2: str
    barcode: str
    primer: str
    digest: str
    reads: int
    barcodes: list[str]  # all those in the same file

    @property
    def key(self) -> str:
        """Stands for these reads, wherever the file lies and whatever the sample is called."""
        return fingerprint(self.digest, self.barcode, self.primer)


@dataclass(frozen=True)
class Trimming:
    """The settings of mothur's first stage, which differs by platform."""

    route: str  # flowgrams, quality (454 without them) or illumina
    barcode_diffs: int
    quality_window: int | None = None
    quality_average: int | None = None
    min_flows: int | None = None
    max_flows: int | None = None
    denoise_iterations: int | None = None
    named_primers: list[list[str]] = field(default_factory=list)  # that flowgrams must start with
    primer_diffs: int = 0
    first_only: bool = False  # whether pairs give their first read, and are not merged


@dataclass(frozen=True)
class Denoising:
    """The settings of the ASV route's only stage."""

    primers: list[list[str]]  # the forward and the reverse mix
    primer_diffs: int
    direction: str  # of the reads that are used, if pairs are not merged
    merge: bool
    max_errors: float
    min_reads: int
    max_bias: float
    cut_to: int = 0
    min_length: int = 0
    max_length: int | None = None
    route: str = "asv"


@dataclass(frozen=True)
class Aligning:
    """The settings of mothur's second stage, which all platforms share."""

    primers: list[list[str]]  # the forward and the reverse mix
    primer_diffs: int
    direction: str  # of reads that have no primer left to show it
    min_length: int
    max_length: int | None
    max_ambiguous: int
    max_homopolymer: int
    chimeras: str
    confidence: int
    window: list[int] = field(default_factory=list)  # first and last column of the reference
    reference_columns: list[int] | None = None  # likewise, the part to align to; None for all
    precluster_diffs: int = 0
    max_bias: float = 0


@dataclass
class Reads:
    """The distinct sequences of a run or a sample, and how many reads each step left."""

    steps: dict[str, int]
    counts: Counter[str] = field(default_factory=Counter)
    paired: bool = False
    #: mothur's routes follow a few reads: the start, the sequence now, the step that lost it.
    followed: list[tuple[str, str, str]] = field(default_factory=list)
    loss: Loss | None = None
    #: The ASV route's evidence, as in `Variant`.
    exact: Counter[str] = field(default_factory=Counter)
    chimeric: Counter[str] = field(default_factory=Counter)

    def after(self, step: str, counts: Counter[str]) -> Self:
        return replace(self, steps=self.steps | {step: counts.total()}, counts=counts)

    def __add__(self, other: Self) -> Self:
        steps = {step: self.steps.get(step, 0) + left for step, left in other.steps.items()}
        paired = self.paired or other.paired
        return type(self)(steps, self.counts + other.counts, paired, self.followed + other.followed)

    def mapped(self, step: str, survivors: Mapping[str, str]) -> Self:
        """With each sequence replaced by what a step made of it, and dropped if it made nothing."""
        counts: Counter[str] = Counter()
        for sequence, count in self.counts.items():
            if sequence in survivors:
                counts[survivors[sequence]] += count
        followed = [
            (start, survivors.get(now, ""), lost_in or ("" if now in survivors else step))
            for start, now, lost_in in self.followed
        ]
        return replace(self.after(step, counts), followed=followed)


@dataclass
class Batch:
    """A job's result. The second stage adds what its aligned sequences share."""

    reads: dict[str, Reads]  # by the key of a run, and after the second stage of a sample
    columns: list[int] = field(default_factory=list)  # of the reference, that the sequences keep
    lineages: dict[str, str] = field(default_factory=dict)  # by unaligned sequence

    def write(self, path: Path) -> None:
        with atomic(path) as draft, xopen(draft, "wt", threads=0) as stream:
            stream.write(json.dumps(self, default=vars))

    @classmethod
    def read(cls, path: Path) -> Self:
        with xopen(path, "rb", threads=0) as stream:
            saved = json.load(stream)
        reads = {}
        for key, run in saved.pop("reads").items():
            counters = {name: Counter(run[name]) for name in ("counts", "exact", "chimeric")}
            reads[key] = Reads(**run | counters | {"loss": run["loss"] and Loss(*run["loss"])})
        return cls(reads, **saved)


def read_job(path: Path) -> tuple[dict[str, list[Run]], dict[str, Any]]:
    """A batch's runs by the key of their sample, and the fields of its Trimming or Denoising."""
    job = read_json(path)
    return {key: [Run(**run) for run in runs] for key, runs in job["samples"].items()}, job["how"]


def fingerprint(*values: Any) -> str:
    return short_digest(json.dumps(values, sort_keys=True, default=vars), 16)
