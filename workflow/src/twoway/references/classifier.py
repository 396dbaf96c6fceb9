"""Lineages down to genus, by the naive Bayesian classifier of Wang et al. 2007.

A genus G with M sequences, m of which hold the word w, gives w the probability (m + p) / (M + 1),
where p is the share of all sequences that hold w. Up to a term that is the same for all genera,
its logarithm is log(1 + m / p) - log(M + 1). The first part is zero for most pairs of a genus and
a word, so only the others are stored.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from twoway.compiled import njit
from twoway.reads.primers import reverse_complement
from twoway.references.kmers import kmers

WORD = 8
BOOTSTRAPS = 100
#: The genera that fit the whole sequence best. Only they compete in its bootstraps.
RIVALS = 64
#: The share of a sequence's words that its best genus must hold. Other DNA, such as the host's,
#: would often pass for a bacterium, since nearly all its rivals are bacteria too.
LEAST_SHARED = 0.12
#: Logarithms are kept as whole multiples of one over this, so that equal fits tie exactly.
_SCALE = 2048


@dataclass(frozen=True)
class Classifier:
    lineages: NDArray[np.str_]  # a row for each genus, a column for each rank
    sizes: NDArray[np.int32]  # log(M + 1) of each genus
    starts: NDArray[np.int32]  # where each word's entries start in the two below
    genera: NDArray[np.unsignedinteger[Any]]
    weights: NDArray[np.uint16]  # log(1 + m / p)

    @classmethod
    def train(cls, records: Iterable[tuple[str, tuple[str, ...]]]) -> Self:
        """From sequences, each with its lineage down to genus."""
        members = defaultdict(list)
        for sequence, lineage in records:
            members[lineage].append(sequence)
        lineages = sorted(members)
        words, holders = zip(*(_word_counts(members[taxa]) for taxa in lineages), strict=True)
        ends = np.cumsum([0, *map(len, words)], dtype=np.int32)
        shape = (len(lineages), 4**WORD)
        table = sparse.csr_array((np.concatenate(holders), np.concatenate(words), ends), shape)
        table = table.tocsc()
        sizes = np.array([len(members[taxa]) for taxa in lineages])
        priors = ((table.sum(axis=0) + 0.5) / (sizes.sum() + 1)).astype(np.float32)
        weights = np.log1p(table.data / np.repeat(priors, np.diff(table.indptr)))
        return cls(
            np.array(lineages),
            np.rint(_SCALE * np.log1p(sizes)).astype(np.int32),
            table.indptr.astype(np.int32),
            table.indices.astype(np.uint16 if len(lineages) <= 2**16 else np.uint32),
            np.rint(_SCALE * weights).astype(np.uint16),
        )

    def classify(self, sequences: Sequence[str], confidence: int) -> list[tuple[str, ...]]:
        """Each lineage, down to the last rank that `confidence` percent of bootstraps agree on."""
        # The same draws for every sequence, so that its name does not depend on the others.
        longest = max(map(len, sequences), default=0)
        draws = np.random.default_rng(0).random((longest // WORD + 1, BOOTSTRAPS))
        spread = np.diff(self.starts)
        found = []
        for sequence in sequences:
            # The strand whose words are commoner in the reference is the reference's strand.
            strands = _words(sequence), _words(reverse_complement(sequence))
            words = max(strands, key=lambda strand: spread[strand].sum())
            index = self.sizes, self.starts, self.genera, self.weights
            rivals, votes, shared = _bootstrap(words, draws, *index)
            best = self.lineages[rivals[0]]
            agrees = np.logical_and.accumulate(self.lineages[rivals] == best, axis=1)
            is_gene = len(words) >= WORD and shared >= LEAST_SHARED * len(words)
            sure = is_gene & (100 * (votes @ agrees) / BOOTSTRAPS + 1e-6 >= confidence)
            found.append(tuple(np.where(sure, best, "").tolist()))
        return found


def _words(sequence: str) -> NDArray[np.int64]:
    words = np.sort(kmers(sequence, WORD))
    return words[np.diff(words, prepend=-1) > 0]


def _word_counts(sequences: Iterable[str]) -> tuple[NDArray[np.int32], NDArray[np.float32]]:
    words = np.concatenate([_words(sequence) for sequence in sequences])
    distinct, holders = np.unique(words, return_counts=True)
    return distinct.astype(np.int32), holders.astype(np.float32)


@njit
def _bootstrap(
    words: NDArray[Any],
    draws: NDArray[Any],
    sizes: NDArray[Any],
    starts: NDArray[Any],
    genera: NDArray[Any],
    weights: NDArray[Any],
) -> tuple[NDArray[Any], NDArray[Any], int]:
    """The genera that fit best, the bootstraps that each wins, and the words that the best holds.

    Genera that tie share a bootstrap, so that the order of the reference decides nothing.
    """
    misfit = sizes.astype(np.int64) * len(words)
    for word in words:
        for entry in range(np.uint32(starts[word]), np.uint32(starts[word + 1])):
            misfit[genera[entry]] -= weights[entry]

    rivals = np.zeros(min(RIVALS, len(sizes)), np.int64)
    slots = np.full(len(sizes), len(rivals), np.uint8)  # the last column takes all other genera
    for slot in range(len(rivals)):
        rivals[slot] = best = misfit.argmin()
        slots[best], misfit[best] = slot, 2**62
    fits = np.zeros((len(words) + 1, len(rivals) + 1), np.int32)
    for row, word in enumerate(words):
        for entry in range(np.uint32(starts[word]), np.uint32(starts[word + 1])):
            fits[row, slots[genera[entry]]] = weights[entry]

    votes, score = np.zeros(len(rivals)), np.zeros(len(rivals), np.int32)
    drawn = len(words) // WORD
    for bootstrap in range(BOOTSTRAPS):
        for slot in range(len(rivals)):
            score[slot] = -drawn * sizes[rivals[slot]]
        for draw in range(drawn):
            fit = fits[int(draws[draw, bootstrap] * len(words))]
            for slot in range(len(rivals)):
                score[slot] += fit[slot]
        winners = score == score.max()
        votes += winners / winners.sum()
    return rivals, votes, (fits[:, 0] > 0).sum()
