"""Cutting barcodes and primers off a run's reads, and turning them all the same way."""

from collections import Counter
from collections.abc import Sequence

from twoway.clean.recipe import Reads, Run
from twoway.errors import TwowayError
from twoway.reads.primers import (
    Primers,
    amplicon,
    chosen_primers,
    describe,
    recognise,
    reverse_complement,
    survey,
    with_sheet_primer,
    without_tail,
)
from twoway.settings.clean import Clean

#: With fewer reads than this starting at a primer, a file has had its primers removed.
CARRYING = 0.25


def spread(counts: Counter[str], size: int = 500) -> list[str]:
    """Up to about `size` reads, taken evenly."""
    reads = sorted(counts.elements())
    return reads[:: max(len(reads) // size, 1)]


def cut_primers(
    run: Run, reads: Reads, mixes: Sequence[Sequence[str]], diffs: int, direction: str
) -> Reads:
    """The reads between their primers, forwards. Where a file has primers, a read needs its own."""
    primers = with_sheet_primer(Primers(*map(tuple, mixes)), run.primer, direction)
    found = survey(spread(reads.counts), primers, diffs)
    unsplit = run.platform == "454" and not run.barcode and reads.counts.total() >= 20
    if unsplit and found.share >= CARRYING and found.barcode_share < 0.7:
        raise TwowayError(
            f"{run.file1}: its reads start with several barcodes, so it holds several samples. "
            "Give it as an SFF file, with a mapping file (input.barcodes) or a sheet of barcodes"
        )
    backward = direction == "reverse"
    cut = {}
    for sequence in reads.counts:
        result = amplicon(sequence, primers, diffs)
        if not result and found.share < CARRYING:
            far = primers.forward if backward else primers.reverse
            barcode = next(filter(sequence.startswith, run.barcodes), "")
            result = without_tail(sequence.removeprefix(barcode), far, diffs), backward
        if result and result[0]:
            cut[sequence] = reverse_complement(result[0]) if result[1] else result[0]
    return reads.mapped("primers", cut)


def choose_primers(
    sequences: Sequence[str], runs: Sequence[Run], direction: str, settings: Clean
) -> tuple[Primers, float]:
    """The primers that the settings or the sheet name, or else those that the reads show."""
    diffs = settings.primer_diffs
    named = chosen_primers(settings.region, settings.primers)
    shown = recognise(sequences, diffs)
    if len(settings.primers) == 1 and direction == "reverse":
        named = Primers(reverse=named.forward)
    named = with_sheet_primer(named, ",".join(run.primer for run in runs), direction)
    # Primers are often given in the order of the reads, not of the gene.
    found = survey(sequences, named, diffs)
    if found.share >= CARRYING and found.direction != direction:
        named = Primers(named.reverse, named.forward)
    primers = Primers(named.forward or shown.forward, named.reverse or shown.reverse)
    share = survey(sequences, primers, diffs).share
    if share < CARRYING <= survey(sequences, shown, diffs).share:
        raise TwowayError(
            f"the reads carry primer {describe(shown)}, not {describe(named)}: correct the region "
            "or the primers, or leave both out"
        )
    return primers, share
