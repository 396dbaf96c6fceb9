import gzip

import numpy as np
import pytest

from twoway.errors import TwowayError
from twoway.reads import fastq
from twoway.reads.fastq import inspect_fastq, read_chunks


def records(count, length=50, first=0):
    letters = np.random.default_rng(1).choice(list(b"ACGT"), (count, length)).astype(np.uint8)
    lines = (
        b"@r%d\n%s\n+\n%s\n" % (n, r.tobytes(), b"I" * length) for n, r in enumerate(letters, first)
    )
    return b"".join(lines)


def bases(*files):
    return [
        [read for chunk in chunks for read in chunk.bases(range(len(chunk.lines)))]
        for chunks in read_chunks(files, 1000)
    ]


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace(b"\n", b"\r\n"),
        lambda text: text.rstrip(),
        lambda text: gzip.compress(text[:333]) + gzip.compress(text[333:]),
    ],
)
@pytest.mark.parametrize("mates", [1, 2])
def test_chunks_hold_the_same_reads_however_the_file_was_saved(tmp_path, saved, mates):
    (file := tmp_path / "a.fastq").write_bytes(saved(text := records(40)))
    found = [read for chunk in bases(*[file] * mates) for read in chunk]
    assert sorted(found) == sorted(text.decode().split()[1::4] * mates)
    assert inspect_fastq(*[file] * mates).reads == 40


@pytest.mark.parametrize(
    ("damaged", "message"),
    [
        (lambda text: gzip.compress(text)[:-500], "cut short or damaged"),
        (lambda text: gzip.compress(text[:-20]), "line 16000: not a whole FASTQ"),
        (
            lambda text: gzip.compress(text[: text.index(b"@r3999")]),
            "4000 reads and its mate .* 3999",
        ),
        (
            lambda text: gzip.compress(records(3000) + records(1000, first=3001)),
            "read 3001 is r3000",
        ),
    ],
)
def test_a_file_judged_by_its_start_is_refused_where_it_is_read(
    tmp_path, monkeypatch, damaged, message
):
    monkeypatch.setattr(fastq, "_SAMPLED_BYTES", 8000)
    files = tmp_path / "a_1.fastq.gz", tmp_path / "a_2.fastq.gz"
    files[0].write_bytes(gzip.compress(text := records(4000, 150)))
    files[1].write_bytes(damaged(text))
    assert inspect_fastq(*files, whole=False).reads == pytest.approx(4000, rel=0.1)
    for read in (bases, inspect_fastq):
        with pytest.raises(TwowayError, match=message):
            read(*files)


def test_long_reads_are_refused(tmp_path):
    (file := tmp_path / "a.fastq").write_bytes(records(5, 1450))
    with pytest.raises(TwowayError, match=r"about 1,450 bases long.*not PacBio or Nanopore"):
        inspect_fastq(file)
