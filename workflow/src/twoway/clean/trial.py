"""A trial on a few reads of a few files, which settles every `auto` before long work starts."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from twoway.clean import steps
from twoway.clean.align import distinct, screened, templates
from twoway.clean.amplicons import CARRYING, choose_primers, cut_primers, spread
from twoway.clean.flowgrams import undenoised
from twoway.clean.loading import Flowgrams, load
from twoway.clean.losses import check_losses
from twoway.clean.recipe import Aligning, Reads, Run, Trimming
from twoway.clean.sequences import ungapped
from twoway.clean.trim import by_file, trim
from twoway.clean.window import choose_window, span, surroundings
from twoway.errors import TwowayError
from twoway.reads.primers import (
    chosen_primers,
    reverse_complement,
)
from twoway.settings.clean import Clean

_FILES, _READS, _TEMPLATES = 24, 720, 400
_WORD = 12
#: The 454 SOP's values.
_SOP_FLOWS, _SOP_LENGTH, _SOP_QUALITY = 450, 200, 35
_ILLUMINA_QUALITY = 30
#: Bases of the reference kept beyond where the reads end.
_FLANK = 20
_AS_GIVEN = (
    "primer_diffs",
    "max_ambiguous",
    "max_homopolymer",
    "chimeras",
    "confidence",
    "max_bias",
)


def choose_trimming(runs: Sequence[Run], route: str, settings: Clean) -> Trimming:
    how = Trimming(route, settings.barcode_diffs)
    if route != "flowgrams":
        usual = _ILLUMINA_QUALITY if route == "illumina" else _SOP_QUALITY
        quality = _given(settings.quality_average, usual)
        return replace(how, quality_window=settings.quality_window, quality_average=quality)
    least = _given(settings.min_flows, None)
    most = _given(settings.max_flows, max(_SOP_FLOWS, least or 0))
    lengths, flows = [], []
    for run, limit in _chosen(runs):
        with load(run, how, limit) as raw:
            assert isinstance(raw, Flowgrams)
            lengths += undenoised(raw.info, raw.reads, replace(how, min_flows=1, max_flows=most))[1]
            flows.append(raw.info.flows)
    most = min(most, max(flows))
    if least is None:
        # Few reads are good up to a machine's very last flow, and a short amplicon ends sooner.
        least = min(most, round(0.9 * min(flows)))
        if lengths and np.mean(np.array(lengths) >= least) < 2 / 3:
            least = min(least, max(round(0.8 * np.median(lengths)), 1))
    return replace(
        how,
        min_flows=least,
        max_flows=most,
        denoise_iterations=settings.denoise_iterations,
        named_primers=list(map(list, chosen_primers(settings.region, settings.primers))),
        primer_diffs=settings.primer_diffs,
    )


def choose_aligning(
    runs: Sequence[Run], trimming: Trimming, settings: Clean, alignment: Path
) -> tuple[Aligning, float]:
    """The second stage's settings, and the share of reads that start with a primer."""
    tried = [(run, _preview(run, trimming, limit)) for run, limit in _chosen(runs)]

    def check(samples: Sequence[Reads]) -> Reads:
        # Half the limit, since a few hundred reads only estimate the loss.
        pooled = sum(samples, Reads({}))
        check_losses(pooled.steps, settings.min_kept / 2, "the reads in a trial")
        return pooled

    sequences = spread(check([reads for _, reads in tried]).counts)
    reference = _few_templates(alignment)
    words = {t[i : i + _WORD] for t in map(ungapped, reference) for i in range(len(t))}
    direction, sequences = _direction(sequences, words)
    diffs = settings.primer_diffs
    primers, share = choose_primers(sequences, [run for run, _ in tried], direction, settings)
    samples = [cut_primers(run, reads, primers, diffs, direction) for run, reads in tried]
    amplicons = spread(check(samples).counts)
    if share < CARRYING:
        _check_start(amplicons, direction, words)

    lengths = np.array([len(sequence) for sequence in amplicons])
    median = float(np.median(lengths))
    by_sop = trimming.route != "illumina" and np.quantile(lengths, 0.2) >= 1.05 * _SOP_LENGTH
    shortest = _SOP_LENGTH if by_sop else round(0.6 * median)
    longest = round(1.3 * median) if all(reads.paired for reads in samples) else None
    how = Aligning(
        primers=list(map(list, primers)),
        direction=direction,
        min_length=_given(settings.min_length, shortest),
        max_length=_given(settings.max_length, longest),
        **{name: getattr(settings, name) for name in _AS_GIVEN},
    )
    samples = screened(samples, how)
    check(samples)
    aligned = steps.align(distinct(samples), reference)
    samples = [reads.mapped("aligned", aligned) for reads in samples]
    start, end = _window(samples, direction, settings.window, len(reference[0]))
    spanning = {s: s for s in aligned.values() if span(s)[0] <= start and span(s)[1] >= end}
    kept = spread(check([reads.mapped("aligned", spanning) for reads in samples]).counts)

    bases = np.median([len(ungapped(sequence[start - 1 : end])) for sequence in kept])
    overhangs = [(len(ungapped(s[: start - 1])), len(ungapped(s[end:]))) for s in kept]
    flanks = np.quantile(overhangs, 0.99, axis=0) + _FLANK
    return replace(
        how,
        window=[start, end],
        reference_columns=(
            surroundings((start, end), reference, list(flanks)) if settings.trim_reference else None
        ),
        precluster_diffs=_given(settings.precluster_diffs, max(int(bases // 100), 1)),
    ), share


def _given(setting: Any, otherwise: Any) -> Any:
    return otherwise if setting == "auto" else setting


def _chosen(runs: Sequence[Run]) -> list[tuple[Run, int]]:
    """Files from all over the study, pairs and single ones alike, and how many reads of each."""
    files = sorted((group[0] for group in by_file(runs)), key=lambda run: run.digest)
    files = [run for run in files if run.reads] or files
    kinds = [[run for run in files if bool(run.file2) == paired] for paired in (True, False)]
    chosen = [run for kind in kinds for run in kind[: max(_FILES * len(kind) // len(files), 2)]]
    return [(run, _READS // len(chosen)) for run in chosen]


def _preview(run: Run, how: Trimming, limit: int) -> Reads:
    with load(run, how, limit) as raw:
        return trim(run, raw, how, lambda _, raw: undenoised(raw.info, raw.reads, how)[0])


def _few_templates(alignment: Path) -> list[str]:
    """The longest of every few reference sequences: enough to find where reads lie."""
    chosen: list[str] = []
    stride = 1
    for number, template in enumerate(templates(alignment)):
        if len(chosen) == 2 * _TEMPLATES and number % stride == 0:
            chosen = [
                min(pair, key=_missing) for pair in zip(chosen[::2], chosen[1::2], strict=True)
            ]
            stride *= 2
        if number % stride == 0:
            chosen.append(template)
        else:
            chosen[-1] = min(chosen[-1], template, key=_missing)
    return chosen


def _missing(template: str) -> int:
    return template.count(".")


def _direction(sequences: Sequence[str], words: set[str]) -> tuple[str, list[str]]:
    """Which way most reads run along the gene, and those reads."""

    def likeness(sequence: str) -> float:
        starts = range(0, len(sequence), _WORD)
        return sum(sequence[i : i + _WORD] in words for i in starts) / len(starts)

    ways: dict[str, list[str]] = {"forward": [], "reverse": []}
    for sequence in filter(None, sequences):
        forward, reverse = likeness(sequence), likeness(reverse_complement(sequence))
        if max(forward, reverse) >= 0.2:
            ways["forward" if forward >= reverse else "reverse"].append(sequence)
    direction = max(ways, key=lambda way: len(ways[way]))
    if len(ways[direction]) < 0.05 * len(sequences):
        raise TwowayError(
            "the reads do not resemble reference.alignment: they are not amplicons of its gene"
        )
    return direction, ways[direction]


def _check_start(amplicons: Sequence[str], direction: str, words: set[str]) -> None:
    """Reads without a primer must start in the gene: barcodes would split OTUs by sample."""
    starts = (s[:_WORD] if direction == "forward" else s[-_WORD:] for s in amplicons)
    if np.mean([start in words for start in starts]) < 0.15:
        raise TwowayError(
            "the reads start with neither the gene nor a known primer: give their primers "
            "(--primers or clean.primers)"
        )


def _window(samples: Sequence[Reads], direction: str, given: Any, width: int) -> tuple[int, int]:
    if given != "auto":
        if not given[0] < given[1] <= width:
            raise TwowayError(
                f"clean.window must be two rising columns, of the reference's {width}"
            )
        return given[0], given[1]
    windows = []
    for paired in {reads.paired for reads in samples if reads.counts}:
        counts = sum((reads.counts for reads in samples if reads.paired == paired), Counter())
        open_end = None if paired else "end" if direction == "forward" else "start"
        windows.append(choose_window(counts, open_end))
    return max(start for start, _ in windows), min(end for _, end in windows)
