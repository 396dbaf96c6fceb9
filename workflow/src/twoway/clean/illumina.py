"""A trial on the head of every Illumina library, which settles how the study's reads are taken."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from twoway.asv.encoding import ERROR
from twoway.asv.merging import KEPT, REQUIRED
from twoway.clean.amplicons import choose_primers
from twoway.clean.bias import selective_loss
from twoway.clean.denoise import LOST_IN, left_after
from twoway.clean.libraries import Head, Library, heads
from twoway.clean.losses import check_losses
from twoway.clean.recipe import Denoising, Run
from twoway.errors import TwowayError
from twoway.names import listed
from twoway.reads.gene import strands
from twoway.reads.primers import COMMON, Primers, chosen_primers, reverse_complement
from twoway.settings.clean import Clean

#: Libraries whose reads settle what need not be asked of every library.
_LIBRARIES = 24
_READS = 150
#: Fewer reads than this say little of their library, or of their taxon.
_TELLING = 20
#: Stricter than clean.max_bias, so that a loss near that limit does not stop the run later.
_MERGING_BIAS = 1.5
_LEAST_MERGED = 0.5
#: Denoising needs enough reads without an error.
_LEAST_GOOD_MERGED, _LEAST_GOOD_CUT = 0.05, 0.5
_SHORTEST = 0.6  # of the median length
_ROUNDED_TO = 10  # so that like studies are cut alike, and share their ASVs


class Trial:
    """All libraries, and the heads of a few of each kind."""

    def __init__(self, runs: Sequence[Run], settings: Clean) -> None:
        self.runs = sorted(runs, key=lambda run: run.digest)
        named = chosen_primers(settings.region, settings.primers)
        known = [*COMMON.values(), *named.forward, *named.reverse]
        kinds: dict[tuple[bool, bool], list[Head]] = {}
        for head in heads(self.runs):
            carrying = REQUIRED in head.carries(known, settings.primer_diffs)
            if len(kind := kinds.setdefault((carrying, head.is_paired), [])) < _LIBRARIES:
                kind.append(head)
        self.few = [head for kind in kinds.values() for head in kind]
        self.carrying = [*kinds.get((True, True), []), *kinds.get((True, False), [])]
        if not self.few:
            raise TwowayError("the samples have no reads: their files are empty")

    def all(self) -> Iterable[Head]:
        return self.few if len(self.few) == len(self.runs) else heads(self.runs)


def choose_merging(trial: Trial, settings: Clean) -> tuple[Denoising, list[str]]:
    """The primers, and whether pairs are merged, which all methods need; and notes on that."""
    primers, direction = _primers(trial, settings)
    how = Denoising(
        primers=list(map(list, primers)),
        primer_diffs=settings.primer_diffs,
        direction=direction,
        merge=settings.pairs != "first" and any(head.is_paired for head in trial.few),
        max_errors=settings.max_errors,
        min_reads=settings.min_reads,
        max_bias=settings.max_bias,
    )
    if how.merge and (single := [h.run.file1 for h in trial.few if not h.is_paired]):
        why = f"{Path(single[0]).name!r} has no second reads"
    elif how.merge and settings.pairs == "auto" and (why := _why_unmerged(trial, how)):
        why += ". clean.pairs: merge overrides this"
    else:
        return how, []
    note = f"Only the first read of each pair was used, in every sample, because {why}."
    return replace(how, merge=False), [note]


def choose_lengths(trial: Trial, how: Denoising, settings: Clean) -> Denoising:
    """With the lengths that the ASV route needs. Refuses reads that it could not take."""
    few = trial.few
    if not how.merge:
        cut_to = _cut_to(trial, how) if settings.cut_to == "auto" else settings.cut_to
        how = replace(how, cut_to=cut_to)
    lengths = np.concatenate([_of_gene(head, how)[1] for head in few])
    shortest = round(_SHORTEST * np.median(lengths)) if len(lengths) else 0
    how = replace(
        how,
        min_length=shortest if settings.min_length == "auto" else settings.min_length,
        max_length=None if settings.max_length == "auto" else settings.max_length,
    )
    libraries = [Library(head, how) for head in few]
    made = [library.amplicons(head.chunks) for library, head in zip(libraries, few, strict=True)]
    fates = np.bincount(np.concatenate([some.fates for some in made]), minlength=KEPT + 1)
    # Half the limit, since the first reads only estimate the loss.
    check_losses(left_after(fates, how), settings.min_kept / 2, "the reads in a trial")
    for end in range(1 + how.merge):
        bare = [
            text
            for library, some in zip(libraries, made, strict=True)
            if library.layout.carried[end != (how.merge and library.layout.backward)] != REQUIRED
            for text in some.sequences.texts()[:_READS]
        ]
        _check_start(list(map(reverse_complement, bare)) if end else bare)
    return how


def _primers(trial: Trial, settings: Clean) -> tuple[Primers, str]:
    """The study's primers, and the way that most first reads run."""
    carrying = trial.carrying or trial.few
    molecules = []
    for head in carrying:
        firsts = head.reads(most := _READS // len(carrying) + 1)
        mates = head.reads(most, 1) if head.is_paired else [""] * len(firsts)
        molecules += [a + reverse_complement(b) for a, b in zip(firsts, mates, strict=True)]
    ways = strands(molecules)
    direction = "reverse" if ways.sum() < 0 else "forward"
    along = [m for m, way in zip(molecules, ways, strict=True) if way == np.sign(ways.sum())]
    runs = [head.run for head in carrying]
    return choose_primers(along or molecules, runs, direction, settings)[0], direction


def _why_unmerged(trial: Trial, how: Denoising) -> str:
    """Why merging would misrepresent these libraries, if it would."""
    biased = []
    amplified = merged = good = 0
    for head in trial.all():
        made = Library(head, how).amplicons(head.chunks)
        starts = head.chunks[0].bases(range(len(head)))
        lost_in = [LOST_IN[fate] for fate in made.fates]
        loss = selective_loss(starts, lost_in, _MERGING_BIAS)
        if loss and loss.step == "merged":
            biased.append(Path(head.run.file1).name)
        some = slice(None, None, 5)
        of_gene = strands(starts[some]) != 0
        is_good = np.zeros(len(head), bool)
        is_good[made.fates == KEPT] = made.errors <= how.max_errors
        amplified += of_gene.sum()
        merged += (made.fates[some] == KEPT)[of_gene].sum()
        good += is_good[some][of_gene].sum()
    if biased:
        return f"the pairs of an abundant taxon do not overlap in {listed(biased)}"
    if merged < _LEAST_MERGED * amplified:
        return f"only {merged / amplified:.0%} of the pairs have their primers and overlap"
    if good < _LEAST_GOOD_MERGED * amplified:
        return f"only {good / amplified:.0%} of the pairs merge to a read of good quality"
    return ""


def _of_gene(head: Head, how: Denoising) -> tuple[list[np.ndarray], np.ndarray]:
    """The codes and lengths of some of a head's amplicons: the 16S ones, if it has any."""
    codes, bounds = sequences = Library(head, how).amplicons(head.chunks).sequences
    some = np.arange(len(bounds) - 1)[:: len(bounds) // _READS + 1]
    texts = sequences.texts()
    of_gene = some[strands([texts[n] for n in some]) != 0]
    chosen = of_gene if len(of_gene) else some
    return [codes[bounds[n] : bounds[n + 1]] for n in chosen], sequences.lengths[chosen]


def _cut_to(trial: Trial, how: Denoising) -> int:
    """The length that nearly all reads of every library reach, and half of them in good quality.

    It is 0, for no cut, if they all reach the far primer so.
    """
    reached, good = [np.inf], []
    most = max(len(_of_gene(head, how)[1]) for head in trial.few)
    for head in trial.all():
        reads, lengths = _of_gene(head, how)
        # No read is this long, so only those that end at the far primer are kept.
        complete, taken = (
            len(Library(head, replace(how, cut_to=cut_to)).amplicons(head.chunks).errors)
            for cut_to in (2**31, 0)
        )
        if complete < 0.8 * taken and len(lengths) >= min(_TELLING, most):
            reached.append(np.quantile(lengths[lengths >= _SHORTEST * np.median(lengths)], 0.02))
        for codes in reads:
            within = ERROR[codes >> 2].cumsum().searchsorted(how.max_errors, "right")
            good.append(within if within < len(codes) else np.inf)
    length = min(*reached, np.quantile(good or [np.inf], 1 - _LEAST_GOOD_CUT, method="lower"))
    return 0 if length == np.inf else max(int(length) // _ROUNDED_TO, 1) * _ROUNDED_TO


def _check_start(amplicons: Sequence[str]) -> None:
    """Reads that are alike further on must start alike, or they would be split into false ASVs.

    An unknown primer with mixed bases, a spacer or a barcode makes them differ. So do relatives in
    a rich community, unless the reads are alike over a whole variable region.
    """
    middles = Counter(text[:-20][40:240] for text in amplicons if len(text) >= 120)
    alike = []
    for middle, _ in middles.most_common(5):
        before = Counter(text.partition(middle)[0] for text in amplicons if middle in text)
        usual = before.most_common(1)[0][0]
        same = sum(
            count
            for start, count in before.items()
            if abs(len(start) - len(usual)) <= 3 and start[-37:] == usual[-37:]
        )
        if before.total() >= _TELLING / 2:
            alike.append(same / before.total())
    if alike and np.median(alike) < 0.6:
        raise TwowayError(
            "the reads start with neither the gene nor a known primer: give their primers "
            "(--primers or clean.primers)"
        )
