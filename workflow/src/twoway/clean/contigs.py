"""Paired reads: joining each pair into one sequence."""

from collections.abc import Iterable
from sys import intern

import dnaio

from twoway.clean.sequences import read_numbered, read_rows, workspace
from twoway.mothur import DEFAULT_SEED, result_file, run_mothur
from twoway.reads.primers import reverse_complement

Pair = tuple[dnaio.SequenceRecord, dnaio.SequenceRecord]

#: Matches less mismatches in an overlap.
_LEAST_SCORE = 10
_SURE_OVERLAP = 40


def assemble(pairs: Iterable[Pair]) -> list[str]:
    """The contig of each pair, or "" if it has none."""
    contigs: list[str] = []
    with workspace() as folder:
        with dnaio.open(folder / "in.fastq", folder / "mates.fastq", mode="w") as writer:
            for number, (first, second) in enumerate(pairs):
                contigs.append(
                    intern(exact_contig(first.sequence.upper(), second.sequence.upper()))
                )
                if not contigs[-1] and first.sequence and second.sequence:
                    first.name = second.name = str(number)
                    writer.write(first, second)
        if (folder / "in.fastq").stat().st_size:
            run_mothur(
                "make.contigs", folder, seed=DEFAULT_SEED, ffastq="in.fastq", rfastq="mates.fastq"
            )
            header, *rows = read_rows(result_file(folder, "*contigs?report"))
            columns = list(map(header.index, ("Overlap_Length", "MisMatches", "Num_Ns")))
            joined = {int(row[0]) for row in rows if _is_overlap(*(int(row[c]) for c in columns))}
            made = read_numbered(result_file(folder, "*.trim.contigs.fasta"))
            for number in joined & made.keys():
                contigs[number] = made[number]
    return contigs


def _is_overlap(length: int, mismatches: int, undecided: int) -> bool:
    """make.contigs joins any two reads. With gaps, unrelated ones agree in two bases of three,
    but their qualities cannot decide the third."""
    return length - 2 * (mismatches + undecided) >= _LEAST_SCORE


def exact_contig(first: str, second: str) -> str:
    """The contig of a pair that agrees over a long overlap: make.contigs' answer, but sooner."""
    second = reverse_complement(second)
    start = first.find(second[:_SURE_OVERLAP])
    if start >= 0 and len(second) >= _SURE_OVERLAP and second.startswith(first[start:]):
        return first[:start] + second
    return ""
