"""Finding every reference sequence within a few edits of a query.

References are cut into tiles of 16 bases. An edit spoils at most one tile, so the tiles that a
query lacks bound its distance from below (the q-gram lemma), and few references need aligning.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, Self

import edlib
import numpy as np
from numpy.typing import NDArray

from twoway.compiled import njit
from twoway.reads.primers import IUPAC, reverse_complement
from twoway.references.kmers import kmers

TILE = 16
#: Many references lack the ends of the gene. One must cover this share of a query.
LEAST_COVERED = 0.6

_AMBIGUOUS = re.compile("[^ACGT]")
_SPACER = re.compile("N{5,}")  # between mates that do not overlap


class Hit(NamedTuple):
    species: str
    edits: int
    covered: int  # bases of the query


@dataclass(frozen=True)
class SpeciesIndex:
    species: NDArray[np.str_]  # of each reference
    bases: NDArray[np.uint8]  # all references, end to end
    bounds: NDArray[np.int64]  # where each starts in `bases`, and where the last ends
    words: NDArray[np.uint32]  # the distinct tiles, sorted
    starts: NDArray[np.int64]  # where each word's entries start in the two below
    references: NDArray[np.uint32]
    tiles: NDArray[np.uint16]  # the tile's number in its reference
    blurred: NDArray[np.int64]  # how many tiles of each reference have an ambiguous base

    @classmethod
    def build(cls, records: Iterable[tuple[str, str]]) -> Self:
        """From pairs of a species and a sequence."""
        species, sequences = zip(*sorted(set(records)), strict=True)
        bounds = np.cumsum([0, *map(len, sequences)])
        cut = [kmers(sequence, TILE, TILE) for sequence in sequences]
        words = np.concatenate(cut)
        references = np.repeat(np.arange(len(cut), dtype=np.uint32), list(map(len, cut)))
        tiles = np.concatenate([np.arange(len(row), dtype=np.uint16) for row in cut])
        order = np.argsort(words, kind="stable")
        unclear, order = np.split(order, [(words < 0).sum()])
        distinct, starts = np.unique(words[order], return_index=True)
        return cls(
            np.array(species),
            np.frombuffer("".join(sequences).encode("ascii", "replace"), np.uint8),
            bounds,
            distinct.astype(np.uint32),
            np.append(starts, len(order)),
            references[order],
            tiles[order],
            np.bincount(references[unclear], minlength=len(cut)),
        )

    @cached_property
    def names(self) -> frozenset[str]:
        return frozenset(self.species.tolist())

    def search(self, sequence: str, most: int) -> Iterator[Hit]:
        """The references within `most` edits of either strand, over the part that they cover."""
        for strand in (sequence, reverse_complement(sequence)):
            parts = _SPACER.split(strand.strip("N"))
            found = [self._align(part, most) for part in parts if len(part) >= TILE] or [{}]
            for reference in set(found[0]).intersection(*found[1:]):
                edits, covered = map(sum, zip(*(part[reference] for part in found), strict=True))
                if edits <= most:
                    yield Hit(str(self.species[reference]), edits, covered)

    def _align(self, query: str, most: int) -> dict[int, tuple[int, int]]:
        """The edits and the covered bases, by the number of each reference that is close."""
        index = (
            self.bases,
            self.bounds,
            self.words,
            self.starts,
            self.references,
            self.tiles,
            self.blurred,
        )
        unclear = len(_AMBIGUOUS.findall(query))
        close = {}
        aligned: dict[tuple[int, int, bytes], int] = {}  # relatives often share a whole region
        for reference, first, last, start, end in _candidates(
            kmers(query, TILE), most, unclear, *index
        ).tolist():
            key = first, last, self.bases[start:end].tobytes()
            if key not in aligned:
                window = key[2].decode()
                equal = IUPAC if unclear or _AMBIGUOUS.search(window) else None
                result = edlib.align(query[first:last], window, "HW", "distance", most, equal)
                aligned[key] = result["editDistance"]
            if aligned[key] >= 0:
                close[reference] = aligned[key], last - first
        return close


@njit
def _is_ambiguous(bases: NDArray[Any]) -> bool:
    for base in bases:  # noqa: SIM110
        if base not in (65, 67, 71, 84):  # A, C, G and T
            return True
    return False


@njit
def _candidates(
    query: NDArray[Any],
    most: int,
    unclear: int,
    bases: NDArray[Any],
    bounds: NDArray[Any],
    words: NDArray[Any],
    starts: NDArray[Any],
    references: NDArray[Any],
    tiles: NDArray[Any],
    blurred: NDArray[Any],
) -> NDArray[Any]:
    """A row for each reference that may be close: its number, and the two ranges to align."""
    length = len(query) + TILE - 1
    # Tiles shared, and where the query starts in the reference by the first and the last of them.
    shared = np.zeros((len(bounds) - 1, 3), np.int32)
    for position, word in enumerate(query):
        at = np.searchsorted(words, np.uint32(word))
        if word >= 0 and at < len(words) and words[at] == word:
            for entry in range(np.uint64(starts[at]), np.uint64(starts[at + 1])):
                row = references[entry]
                shared[row, 2] = TILE * np.int32(tiles[entry]) - position
                shared[row, 1] = shared[row, 1] if shared[row, 0] else shared[row, 2]
                shared[row, 0] += 1

    fewest = (int(LEAST_COVERED * length) - most) // TILE - 1  # tiles in the shortest overlap
    found, count = np.empty((len(shared), 5), np.int64), 0
    for row in range(len(shared)):
        excused = shared[row, 0] + blurred[row] + unclear + most
        if not shared[row, 0] or excused < fewest:
            continue
        origin, size = bounds[row], bounds[row + 1] - bounds[row]
        start, end = shared[row, 1], shared[row, 2] + length
        first, last = max(-start, 0), length - max(end - size, 0)
        start, end = max(start, 0), min(end, size)
        spanned = range((start + TILE - 1) // TILE * TILE, end - TILE + 1, TILE)
        if last - first < LEAST_COVERED * length or excused < len(spanned):
            continue
        if blurred[row]:  # only those of its ambiguous tiles that lie here excuse it
            excused -= blurred[row]
            for tile in spanned:
                excused += _is_ambiguous(bases[origin + tile : origin + tile + TILE])
        if excused >= len(spanned):
            found[count, 0], found[count, 1], found[count, 2] = row, first, last
            found[count, 3] = origin + max(start - most, 0)
            found[count, 4] = origin + min(end + most, size)
            count += 1
    return found[:count]
