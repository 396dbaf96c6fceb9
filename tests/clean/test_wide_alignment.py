"""A reference with SILVA's 50,000 columns."""

import shutil

from benchmarks.wide_alignment import COLUMNS, padded
from tests.clean.studies import Study, amplicons, paired
from twoway.clean import align, steps
from twoway.clean.reference import prepare_alignment
from twoway.clean.sequences import read_fasta, write_numbered


def test_a_wide_alignment_is_taken_in_parts_and_gives_the_same_table(
    study, references, tmp_path, monkeypatch
):
    def with_insertion(insert, number):
        return insert[:100] + "ACGT"[number % 4] + insert[100:] if number % 5 == 0 else insert

    def counted(sequences, *rest):
        sizes.append(len(sequences))
        return real(sequences, *rest)

    rows = [paired(tmp_path, "a", amplicons([30, 20, 10], with_insertion))]
    narrow = study.sequences(rows, trim_reference=False)

    wide = shutil.copytree(references, tmp_path / "references")
    write_numbered(
        (padded(s) for _, s in read_fasta(wide / "alignment.fasta.gz")), tmp_path / "a.fasta"
    )
    prepare_alignment(tmp_path / "a.fasta", wide / "alignment.fasta.gz")
    sizes, real = [], steps.align
    monkeypatch.setattr(steps, "align", counted)
    monkeypatch.setattr(align, "_ALIGNED_BYTES", 6 * COLUMNS)
    (tmp_path / "wide").mkdir()
    assert Study(tmp_path / "wide", wide).sequences(rows, trim_reference=False).equals(narrow)
    _trial, *parts = sizes
    assert len(parts) > 1 and max(parts) == 6
