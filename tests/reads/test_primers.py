import random
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from twoway.clean.sequences import read_fasta
from twoway.reads.primers import (
    COMMON,
    REGIONS,
    Primers,
    amplicon,
    chosen_primers,
    describe,
    find,
    recognise,
    reverse_complement,
    survey,
)
from twoway.references.packaged import packaged_file

FORWARD, REVERSE = "GTGCCAGCAGCCGCGGTAA", "GGACTACCAGGGTATCTAAT"
V4 = chosen_primers("V4", [])
INSERT = "".join(random.Random(1).choices("ACGT", k=250))


def test_each_common_primer_lies_where_its_name_says_in_e_coli():
    records = read_fasta(Path(packaged_file("sequences", "gold")))
    gene = max((s.upper() for name, s in records if "Escherichia coli" in name), key=len)
    for name, primer in COMMON.items():
        match = find([primer if name.endswith("F") else reverse_complement(primer)], gene, 2)
        assert abs(match.start - int(name[:-1])) < 35, name


@pytest.mark.parametrize("name", ["V3-V4", "v3v4", "V34", "V3_V4", "16S V3-V4"])
def test_regions_are_understood_as_people_write_them(name):
    assert chosen_primers(name, []) == Primers(*zip(REGIONS["V3-V4"]))


@given(st.text("ACGT", max_size=30), st.integers(0, 18), st.booleans(), st.booleans())
def test_primers_come_off_whatever_is_around_them(before, error, backward, reaches_end):
    near, far = (REVERSE, FORWARD) if backward else (FORWARD, REVERSE)
    near = near[:error] + "N" + near[error + 1 :]
    read = before + near + INSERT + (reverse_complement(far) + "ACGTAC") * reaches_end
    assert amplicon(read, V4, 2) == (INSERT, backward)


def test_a_survey_finds_the_share_the_direction_and_the_barcode():
    reads = ["CTGACTGA" + REVERSE + INSERT] * 6 + ["TTTTCCCC" + REVERSE + INSERT] * 2 + [INSERT] * 2
    found = survey(reads, V4)
    assert vars(found) == {
        "share": 0.8,
        "direction": "reverse",
        "barcode": "CTGACTGA",
        "barcode_share": 0.75,
    }
    assert describe(recognise(reads)) == "806R"
    assert recognise([INSERT]) == Primers() and survey([], V4).share == 0
