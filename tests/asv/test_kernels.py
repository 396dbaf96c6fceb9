"""The compiled kernels against plain statements of what they compute."""

import edlib
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from twoway.asv.chimeras import are_chimeras
from twoway.asv.distance import BLOCK, edit_distance, empty_targets, nearest, set_target
from twoway.asv.encoding import Encoded, bit_planes, encode
from twoway.asv.merging import ABSENT, KEPT, NO_PRIMER, REQUIRED, UNMERGED, Layout, amplicons
from twoway.asv.sample import Variant
from twoway.asv.study import choose_asvs
from twoway.asv.unoise import sources
from twoway.reads.fastq import Chunk
from twoway.reads.primers import Primers, reverse_complement

SEEDS = st.integers(0, 2**32)
PRIMER = "GTGCCAGCAGCCGCGGTAA"


def dna(rng, length):
    return "".join(rng.choice(list("ACGT"), length))


def changed(sequence, *places):
    return "".join("CGTA"["ACGT".index(b)] if n in places else b for n, b in enumerate(sequence))


def chunk(bases, qualities=None):
    text = (bases + (qualities or "I" * len(bases))).encode()
    return Chunk(np.frombuffer(bytearray(text), np.uint8), np.array([[0, len(bases), len(bases)]]))


def take(*chunks, carried=ABSENT):
    layout = Layout((carried, ABSENT), False, len(chunks) == 2, False, 0, 0, 2**31, 2)
    return amplicons(chunks, Primers(("GTGYCAGCMGCCGCGGTAA",)), layout)


@given(SEEDS, st.integers(0, 8))
def test_edit_distance_agrees_with_edlib(seed, edits):
    rng = np.random.default_rng(seed)
    first = second = dna(rng, 100)
    for place in rng.integers(60, size=edits):
        second = second[:place] + dna(rng, rng.integers(2)) + second[place + rng.integers(2) :]
    found = edit_distance(encode([first]).codes, encode([second]).codes, 5, np.empty(13, np.int64))
    assert found == min(edlib.align(first, second)["editDistance"], 6)


@given(SEEDS, st.sampled_from([63, 64, 65, 253]))
def test_the_nearest_target_is_the_first_with_fewest_substitutions(seed, length):
    rng = np.random.default_rng(seed)
    query = dna(rng, length)
    others = [changed(query, *rng.integers(length, size=rng.integers(1, 200))) for _ in range(70)]
    encoded = encode([query + "A", *others, query])
    planes = bit_planes(*encoded)
    targets = empty_targets(71, planes)
    for number in range(71):
        set_target(targets, number, planes[number], encoded.lengths[number])
    distances = [sum(map(str.__ne__, query, other)) for other in others]
    expected = 1 + np.argmin(distances) if min(distances) <= 4 else -1
    assert nearest(planes[-1], length, targets, 71, 4, np.empty(BLOCK, np.uint64)) == expected


@given(SEEDS, st.integers(20, 288))
def test_pairs_merge_to_their_molecule_at_any_overlap(seed, length):
    rng = np.random.default_rng(seed)
    molecule = dna(rng, length)
    reads = ((strand + dna(rng, 150))[:150] for strand in (molecule, reverse_complement(molecule)))
    assert take(*map(chunk, reads)).sequences.texts() == [molecule]


@given(SEEDS)
def test_pairs_that_do_not_overlap_are_not_merged(seed):
    rng = np.random.default_rng(seed)
    assert take(chunk(dna(rng, 250)), chunk(dna(rng, 250))).fates.tolist() == [UNMERGED]


def test_where_mates_disagree_the_better_base_wins_with_less_certainty():
    molecule = dna(np.random.default_rng(1), 60)
    first = chunk(changed(molecule, 5)[:40] + "N" + molecule[41:], "+" * 60)
    merged = take(first, chunk(reverse_complement(molecule), "?" * 60))
    assert merged.sequences.texts() == [molecule]
    assert (merged.sequences.codes[[4, 5, 40]] >> 2).tolist() == [44, 20, 30]
    assert merged.errors[0] == pytest.approx(0.01 + 0.001 + 58 * 10**-4.4)


@pytest.mark.parametrize(
    ("start", "fate"),
    [
        ("TTCA" + PRIMER, KEPT),
        (PRIMER.lower(), KEPT),
        (PRIMER[2:], KEPT),
        (changed(PRIMER, 0, 18), KEPT),
        (PRIMER[:9] + PRIMER[10:], KEPT),
        (changed(PRIMER, 1, 6, 12), NO_PRIMER),
    ],
)
def test_a_primer_is_cut_at_its_end_despite_two_errors(start, fate):
    insert = "TACGGAGGGTGCAAGCG"
    made = take(chunk(start + insert), carried=REQUIRED)
    assert made.fates.tolist() == [fate] and made.sequences.texts() == [insert] * (fate == KEPT)


@pytest.mark.parametrize(
    ("reads", "quality", "is_error"),
    [(100, 38, False), (100, 20, True), (30, 38, True), (400, 20, False)],
)
def test_qualities_decide_whether_a_tenth_as_many_reads_are_errors(reads, quality, is_error):
    source = dna(np.random.default_rng(1), 100)
    codes, bounds = encode([source, changed(source, 50)])
    codes = codes & 3 | 38 << 2
    codes[150] = codes[150] & 3 | quality << 2
    found = sources(*Encoded(codes, bounds), np.array([1000, reads]), np.zeros(2, np.int64))
    assert found.tolist() == [0, 0 if is_error else 1]


def test_a_chimera_needs_two_more_abundant_parents():
    rng = np.random.default_rng(1)
    a, b = dna(rng, 200), dna(rng, 190)
    sequences = encode([a, b, b[:50] + a[50:], a[:-1] + b[-1], a[:90] + b[80:], changed(a, 70)])
    flags = are_chimeras(*sequences, np.array([100, 80, 60, 30, 20, 2]), 0)
    assert flags.tolist() == [False, False, False, False, True, False]


def test_variants_too_rare_for_asvs_count_for_a_neighbour_or_for_none():
    rng = np.random.default_rng(1)
    common, distinct, stray = (dna(rng, 200) for _ in range(3))
    near = changed(common, 9, 99, 190)
    reads = {common: 50, common + "GG": 20, near: 5, distinct: 5, stray: 3}
    asvs = choose_asvs((Variant(s, n, n, 0) for s, n in reads.items()), 8)
    assert asvs.of == {common: common, common + "GG": common, near: common, distinct: distinct}
