"""Reads with neither mates nor flowgrams: cutting each where its quality falls."""

from collections.abc import Iterable

from twoway.clean.recipe import Trimming
from twoway.clean.sequences import read_numbered, workspace
from twoway.errors import TwowayError
from twoway.mothur import DEFAULT_SEED, run_mothur

_NUMERALS = [str(score) for score in range(256)]
#: A few real reads can have one quality throughout; this many cannot.
_TELLING = 20


def trim_by_quality(reads: Iterable[tuple[str, bytes]], how: Trimming, origin: str) -> list[str]:
    """What the sliding window leaves of each read, which comes as bases and Phred scores."""
    total, varied = 0, False
    with workspace() as folder:
        with (folder / "in.fasta").open("w") as fasta, (folder / "in.qual").open("w") as qual:
            for total, (bases, scores) in enumerate(reads, 1):
                varied = varied or len(set(scores)) > 1
                if bases:
                    fasta.write(f">{total}\n{bases}\n")
                    # Without a comment after the name, mothur takes the scores for one.
                    qual.write(f">{total} q\n{' '.join(map(_NUMERALS.__getitem__, scores))}\n")
        # Pairs pass whatever their qualities, so their first reads do too.
        if how.quality_average and total >= _TELLING and not varied and not how.first_only:
            raise TwowayError(
                f"{origin}: every read has one quality throughout, as in SRA Lite files, so it "
                "cannot be trimmed by quality. Get the original file, or if the reads are "
                "already trimmed set clean.quality_average: 0"
            )
        if not (folder / "in.fasta").stat().st_size:
            return [""] * total
        run_mothur(
            "trim.seqs",
            folder,
            seed=DEFAULT_SEED,
            fasta="in.fasta",
            qfile="in.qual",
            qwindowsize=how.quality_window,
            qwindowaverage=how.quality_average,
        )
        left = read_numbered(folder / "in.trim.fasta")
    return [left.get(number, "") for number in range(1, total + 1)]
