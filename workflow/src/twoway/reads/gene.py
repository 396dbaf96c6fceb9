"""Telling 16S from other DNA, and one strand from the other, without a reference."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

WORD = 10
#: Their words are those in over a quarter of the Broad "gold" set. Primer sites are left out,
#: since whatever is amplified has them.
_CONSERVED = """
    AAACCGGAGGAAGGTGGGGATGACGTCAAGTCATCATG AACACCCGAAG AACTGACGCTGAGG AAGCCTGATG ACCGGTGGCGAAG
    ACGAACGCTGGCGGCGTGC AGCAACGCCGCGTGAG AGCGTTGTCCGGAATTA AGGCCTTCGGGTTGTAAAG AGTAATCGCAG
    AGTCTGCAACTCGACT AGTTGCCAGC CACACCATGGGAGT CAGAAGAAGC CAGCCACACTG CAGCCATGCCGCGTG
    CATGAAGTCGGAATCGCTAGTAATCGCGG CCCGCCTGGGGAGTACGGCCGCAAGGCT CCCTTCGGGG CCGCAAGGTT
    CCGGCCTGAGAGGGTGA CCTGATGCAGC CGCGGTGAATACGTTCCCGGGCCTT CGGAATTATTGGGCGTAA
    CGGCCACACTGGGACTGAGACACGGCCC CGGCTAACTCC CTAATACCGCATA CTGCGGTGAAT CTGGGCTACACACGTGCTACAATGGCCG
    CTTGACATCC GAACACCAGTGGCGAAGGCGGC GAAGCACCGGCTAACTAC GACTGGGGTG GATTAGCTAGTTGGTG GCAAGCGTTA
    GCAAGTCGAGCG GCAGCTAACGCATTAAG GCCTAACACATG GCGAAAGCGTGGGGAGCA GCGGAGCATG GCTAATACCGGATA
    GCTGGCGGCA GGAATATTGG GGAGACTGCCGGTGA GGAGGAACACCG GGCCTACCAAGGCG GGCGAACGGGTGAG
    GGCGGACGGGTGAGTAACACGTG GGCTCACCAAGGCGACGATC GGGCCCGCACAAGCGGTGGAGCATGTGGTTTAATTCGATG GGGCGCAAGC
    GGGCTCAACC GGTGTAGCGGTGAAATGCGTAGATAT GGTTGTAAAC GTAGTCCACGCCGTAAACGATGA GTCTCAGTTCGGATTG
    GTGAAAGCCC GTGGAATTCC GTTGGGCACT GTTGGTGAGGTAA GTTGGTGGGGTAA TACTGACGCT TAGCCGGCCTG
    TAGCTGGTCTGAGAGGATGATCAG TCAGCTCGTGTCGTGAGATGTTGGGTTAAGTCCCGCAACGAGCGCAACCCTTGT TCATGGCCCTTACG
    TCCGCCTGGG TCGGAATTACTGGGCGTAAAGCGC TCGGAGGAAG TGAACGCTGG TGACGGTACCT
    TGACGTCAAATCATCATGCCCCTTATGTC TGCTTAACACATGCAAGTCGAACG TGGATCACCT TGGGCACTCTA
    TGGGGAATATTGCACAATGGGCGAAAGCCTGA TGTTGCCAGCA TTAATTCGAAG TTAGTTGCCA
"""
#: Other DNA has about one conserved word in 2,000 on each strand. 99% of 16S reads have this many.
TELLING_WORDS = 3


@cache
def strand_of_words() -> NDArray[np.int8]:
    """For each word, by its code: 1 if it is conserved in 16S, -1 if on the other strand, or 0."""
    strands = np.zeros(4**WORD, np.int8)
    turned = _CONSERVED[::-1].translate(str.maketrans("ACGT", "TGCA")).split()
    for strand, texts in ((1, _CONSERVED.split()), (-1, turned)):
        codes = words(texts, WORD)
        strands[codes[codes >= 0]] += strand
    return strands


def strands(sequences: Sequence[str]) -> NDArray[np.int64]:
    """For each sequence, 1 if it runs along 16S, -1 if against it, and 0 if it is other DNA."""
    codes = words(sequences, WORD)
    votes = strand_of_words()[np.maximum(codes, 0)].sum(axis=1)
    return np.sign(votes) * (np.abs(votes) >= TELLING_WORDS)


def words(sequences: Sequence[str], size: int) -> NDArray[np.int64]:
    """A row for each sequence, with the code of the word at each place, or -1 at an N or the end.

    A base is two bits of its ASCII code, which makes A, C, T and G 0 to 3.
    """
    width = max(size, max(map(len, sequences), default=0))
    text = "".join(sequence.ljust(width, "N") for sequence in sequences).upper()
    letters = np.frombuffer(text.encode("ascii", "replace"), np.uint8).reshape(-1, width)
    windows = sliding_window_view((letters >> 1 & 3).astype(np.int64), size, axis=1)
    codes = windows @ 4 ** np.arange(size - 1, -1, -1)
    unknown = np.pad(letters == ord("N"), ((0, 0), (1, 0))).cumsum(axis=1)
    return np.where(unknown[:, size:] == unknown[:, :-size], codes, -1)
