"""Simulated Illumina libraries, whose errors follow their base qualities."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import dnaio
import numpy as np
from Bio.Data.IUPACData import ambiguous_dna_values
from numpy.typing import NDArray
from xopen import xopen

from twoway.reads.primers import reverse_complement

Scores = NDArray[np.uint8]

V4 = ("GTGYCAGCMGCCGCGGTAA", "GGACTACNVGGGTWTCTAAT")
V3_V4 = ("CCTACGGGNGGCWGCAG", "GACTACHVGGGTATCTAATCC")
_ADAPTER = "CTGTCTCTTATACACATCTCCGAGCCCACGAGAC" + "A" * 10 + "G" * 300
_BASES = np.frombuffer(b"ACGT", np.uint8)


def real_scores(folder: Path, most: int = 3000) -> Scores:
    """The qualities of real pairs, as pairs by mates by cycles."""
    pairs = []
    for file in sorted(folder.glob("*_R1_*.gz")):
        with dnaio.open(file, str(file).replace("_R1_", "_R2_"), open_threads=0) as reads:
            pairs += [[mate.qualities_as_bytes() for mate in pair] for pair in islice(reads, most)]
    cycles = int(np.quantile([min(map(len, pair)) for pair in pairs], 0.1))
    text = b"".join(m[:cycles] for pair in pairs if min(map(len, pair)) >= cycles for m in pair)
    return np.frombuffer(text, np.uint8).reshape(-1, 2, cycles) - 33


def falling_scores(cycles: int, last: Sequence[int] = (28, 22)) -> Scores:
    """Made-up qualities that fall from 38 to about `last` in each mate."""
    fall = np.linspace(0, 1, cycles) ** 3 * (38 - np.array(last))[:, None]
    noise = np.random.default_rng(0).gamma(2, 0.5, (2000, 2, cycles))
    return np.clip(38 - fall * noise, 2, 40).astype(np.uint8)


def binned(scores: Scores) -> Scores:
    """The four qualities of a NovaSeq."""
    return np.array([2, 12, 23, 37], np.uint8)[np.digitize(scores, [3, 15, 31])]


@dataclass(frozen=True)
class Protocol:
    scores: Scores
    primers: Sequence[str] = ("", "")
    spacer: int = 0  # the most bases before a primer
    flipped: float = 0  # the share of molecules that are read from the other end first
    chimeras: float = 0
    pcr_errors: float = 1e-4  # of a base, in both reads alike
    paired: bool = True

    def write(
        self, prefix: Path, inserts: Sequence[str], reads: Sequence[int], seed: int = 1
    ) -> list[Path]:
        """Sequence so many `reads` of each insert, into files that start with `prefix`."""
        rng = np.random.default_rng(seed)
        chosen = rng.permutation(np.repeat(np.arange(len(inserts)), reads))
        files = [Path(f"{prefix}_R{mate}.fastq.gz") for mate in (1, 2)[: 1 + self.paired]]
        for file in files:
            file.write_bytes(b"")
        for start in range(0, len(chosen), 20_000):
            molecules = self._molecules([inserts[n] for n in chosen[start : start + 20_000]], rng)
            scores = self.scores[rng.integers(len(self.scores), size=len(molecules))]
            for mate, file in enumerate(files):
                strands = map(reverse_complement, molecules) if mate else molecules
                cycles = scores.shape[2]
                text = "".join((strand + _ADAPTER)[:cycles] for strand in strands)
                bases = np.frombuffer(text.encode(), np.uint8).reshape(-1, cycles).copy()
                chances = (10 ** (-np.arange(64) / 10)).astype(np.float32)[scores[:, mate]]
                _misread(bases, rng.random(bases.shape, np.float32) < chances, rng)
                records = (
                    b"@r%d\n%s\n+\n%s\n" % (number, read.tobytes(), quality.tobytes())
                    for number, read, quality in zip(
                        range(start, len(chosen)), bases, scores[:, mate] + 33, strict=False
                    )
                )
                with xopen(file, "ab", threads=0, compresslevel=2) as stream:
                    stream.write(b"".join(records))
        return files

    def _molecules(self, inserts: list[str], rng: np.random.Generator) -> list[str]:
        count, parents = len(inserts), list(inserts)
        for number in np.flatnonzero(rng.random(count) < self.chimeras):
            rest = rng.integers(30, len(inserts[number]) - 30)
            inserts[number] = inserts[number][:-rest] + parents[rng.integers(count)][-rest:]
        for number in rng.integers(
            count, size=rng.poisson(self.pcr_errors * len("".join(inserts)))
        ):
            insert, place = inserts[number], rng.integers(len(inserts[number]))
            inserts[number] = insert[:place] + "ACGT"[rng.integers(4)] + insert[place + 1 :]
        starts, ends = ([self._oligo(primer, rng) for _ in range(96)] for primer in self.primers)
        ends = list(map(reverse_complement, ends))
        picks, flips = rng.integers(96, size=(count, 2)).tolist(), rng.random(count) < self.flipped
        whole = (
            starts[a] + insert + ends[b] for insert, (a, b) in zip(inserts, picks, strict=True)
        )
        return [reverse_complement(m) if flip else m for m, flip in zip(whole, flips, strict=True)]

    def _oligo(self, primer: str, rng: np.random.Generator) -> str:
        codes = "N" * rng.integers(self.spacer + 1) + primer
        return "".join(rng.choice(list(ambiguous_dna_values[code])) for code in codes)


def _misread(bases: Scores, wrong: NDArray[np.bool_], rng: np.random.Generator) -> None:
    true = np.searchsorted(_BASES, bases[wrong])
    bases[wrong] = _BASES[(true + rng.integers(1, 4, len(true))) % 4]
