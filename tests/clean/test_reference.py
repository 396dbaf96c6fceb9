import gzip

import pytest

from twoway.clean.reference import prepare_alignment, prepare_lookup
from twoway.clean.sequences import read_fasta
from twoway.errors import TwowayError


def test_an_alignment_is_read_as_people_save_it(tmp_path):
    text = "\ufeff>a b\r\n--ac.\r\ngu--\r\n\r\n>c\r\n.ACGT-A..\r\n"
    (tmp_path / "mine").write_bytes(gzip.compress(text.encode()))
    prepare_alignment(tmp_path / "mine", tmp_path / "out.gz")
    assert [s for _, s in read_fasta(tmp_path / "out.gz")] == ["..AC-GT..", ".ACGT-A.."]


@pytest.mark.parametrize(
    ("prepare", "name", "message"),
    [
        (prepare_alignment, "train.fasta", "not an alignment"),
        (prepare_alignment, "train.tax", "no sequences"),
        (prepare_alignment, "lookup.zip", "no alignment file"),
        (prepare_lookup, "train.tax", "not a lookup table"),
    ],
)
def test_the_wrong_file_is_named(archives, tmp_path, prepare, name, message):
    with pytest.raises(TwowayError, match=f"{name}: .*{message}"):
        prepare(archives / name, tmp_path / "out")
    assert not list(tmp_path.iterdir())


def test_a_truncated_archive_is_refused(archives, tmp_path):
    (tmp_path / "cut.tgz").write_bytes((archives / "seed.tgz").read_bytes()[:50_000])
    with pytest.raises(TwowayError, match=r"cut\.tgz: .*damaged"):
        prepare_alignment(tmp_path / "cut.tgz", tmp_path / "out")
