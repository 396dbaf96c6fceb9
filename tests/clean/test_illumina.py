import random
from itertools import islice

import dnaio
import pytest

from tests.clean.studies import (
    FORWARD,
    GARDNERELLA,
    INERS,
    REVERSE,
    THREE,
    amplicons,
    paired,
    row,
    v4,
    with_primers,
    write_fastq,
)
from twoway.clean import contigs
from twoway.clean.sequences import read_fasta
from twoway.errors import TwowayError
from twoway.reads.primers import reverse_complement

MIX = (30, 20, 10)


def either_way(insert, number):
    molecule = with_primers(insert, number)
    return reverse_complement(molecule) if number % 2 else molecule


def test_every_way_of_preparing_reads_gives_the_same_counts_and_sequences(study, tmp_path):
    rows = [
        paired(tmp_path, "primers", amplicons(MIX, with_primers)),
        paired(tmp_path, "removed", amplicons(MIX)),
        paired(tmp_path, "either way", amplicons(MIX, either_way)),
        paired(tmp_path, "two runs", amplicons((30, 0, 0), with_primers)),
        paired(tmp_path, "two runs", amplicons((0, 20, 9), with_primers)),
        paired(tmp_path, "two runs", amplicons((0, 0, 1), with_primers)),
    ]
    unpacked = rows[0]["file1"]  # by a browser, which kept its name
    rows[0]["file1"] = unpacked.rename(unpacked.with_suffix(".fastq.gz"))
    counts = study.clean(rows)
    assert list(counts.columns) == list(THREE)
    assert counts.to_numpy().tolist() == [list(MIX)] * 4
    representatives = [s for _, s in read_fasta(tmp_path / "otus/representatives.fasta")]
    assert representatives == [v4(species) for species in THREE]


def test_single_reads_from_the_reverse_primer_are_cut_where_quality_falls(study, tmp_path):
    reads = [reverse_complement(m)[:250] for m in amplicons(MIX, with_primers)]
    fastq = write_fastq(tmp_path / "a.fastq", reads, "IH" * 100 + "#" * 50)
    counts = study.clean([row("a", fastq)], region="v4")
    assert counts.loc["a"].tolist() == list(MIX)
    [(_, commonest), *_] = read_fasta(tmp_path / "otus/representatives.fasta")
    assert v4(INERS).endswith(commonest) and 160 < len(commonest) < 195


def test_controls_and_lost_samples_are_accounted_for_and_left_out(study, tmp_path):
    wrong = v4(INERS)[:100] + "TTT" + v4(INERS)[103:]
    differences = sum(a != b for a, b in zip(wrong, v4(INERS), strict=True))
    junk = "".join(random.Random(1).choices("ACGT", k=253))
    (tmp_path / "truth.fasta").write_text("".join(f">{s}\n{v4(s)}\n" for s in THREE))
    rows = [
        paired(tmp_path, "001", amplicons(MIX)),
        paired(tmp_path, "NA", amplicons((1, 0, 0))),
        paired(tmp_path, "mock", [*amplicons((20, 20, 0)), wrong], role="mock"),
        paired(tmp_path, "blank", amplicons((0, 3, 0)), role="negative"),
        paired(tmp_path, "junk", [junk] * 5),
        paired(tmp_path, "empty", [], reads=0),
    ]
    rows.append(rows[0] | {"sample": "refused", "reason": "controlled access", "file1": ""})
    counts = study.clean(rows, mock=tmp_path / "truth.fasta", precluster_diffs=0)
    assert list(counts.index) == ["001", "NA"]
    assert study.table("samples")["reason"].dropna().to_dict() == {
        "mock": "mock community control",
        "blank": "negative control",
        "junk": "all reads lost in alignment",
        "empty": "no reads in its file",
        "refused": "controlled access",
    }
    controls = study.table("controls")
    assert controls.loc["mock", "error_rate"] == pytest.approx(differences / (41 * 253), rel=0.02)
    assert controls.loc["blank", ["reads", "main_taxa"]].tolist() == [3, "Gardnerella 100%"]


def test_chimeras_and_unwanted_lineages_are_removed(study, tmp_path):
    chimera = v4(INERS)[:130] + v4(GARDNERELLA)[130:]
    rows = [paired(tmp_path, "a", [*amplicons(MIX), chimera, chimera])]
    counts = study.clean(rows, unwanted=["FUSOBACTERIA"])
    assert counts.loc["a"].to_dict() == {INERS: 30, GARDNERELLA: 20}
    left = study.table("samples").loc["a", ["reads_aligned", "reads_chimeras", "reads_lineages"]]
    assert left.tolist() == [62, 60, 50]


def test_losing_most_reads_late_names_the_step(study, tmp_path):
    with pytest.raises(TwowayError, match=r"kept 17% .* lineage removal lost 83%.*clean\.unwanted"):
        study.clean([paired(tmp_path, "a", amplicons(MIX))], unwanted=["Bacilli", "Gardnerella"])
    assert not (tmp_path / "otus/counts.tsv").exists()


@pytest.mark.parametrize(
    ("dress", "length", "settings", "message"),
    [
        (with_primers, 120, {"pairs": "merge"}, "overlap.*clean.pairs: first"),
        (with_primers, 200, {"region": "V1-V3"}, "carry primer 515F and 806R, not 27F and 534R"),
        (with_primers, 200, {"region": "V12"}, "carry primer 515F"),
        (with_primers, 200, {"region": "ITS"}, "unknown region ITS"),
        (with_primers, 200, {"window": [200, 1800]}, "alignment lost 100%.*clean.window"),
        (with_primers, 200, {"min_length": 400}, "screening lost 100%"),
        (lambda insert, n: "CATCATGGACTTAGCA" + insert, 200, {}, "neither the gene nor a known"),
        (lambda insert, n: insert[::-1], 200, {}, "do not resemble reference.alignment"),
    ],
)
def test_a_trial_stops_hopeless_work(study, tmp_path, dress, length, settings, message):
    with pytest.raises(TwowayError, match=message):
        study.plan([paired(tmp_path, "a", amplicons(MIX, dress), length)], **settings)
    assert not (tmp_path / "clean/saved.json").exists()


def test_primers_may_be_given_in_either_order(study, tmp_path):
    rows = [paired(tmp_path, "a", amplicons(MIX, with_primers))]
    assert study.plan(rows, primers=[REVERSE, FORWARD])["primers"] == [[FORWARD], [REVERSE]]


def test_constant_qualities_are_refused_for_quality_trimming(study, tmp_path):
    rows = [row("a", write_fastq(tmp_path / "a.fastq", amplicons(MIX), "?"))]
    with pytest.raises(TwowayError, match=r"a\.fastq: every read has one quality"):
        study.plan(rows)
    assert study.clean(rows, quality_average=0).loc["a"].tolist() == list(MIX)


def test_joining_exact_overlaps_ourselves_changes_no_contig(data, need, monkeypatch):
    need("mothur")

    def joined() -> list[str]:
        files = sorted((data / "reads/miseq_sop").glob("F3D142_*"))
        with dnaio.open(*files) as pairs:
            return contigs.assemble(islice(pairs, 600))

    quick = joined()
    monkeypatch.setattr(contigs, "exact_contig", lambda first, second: "")
    assert quick == joined() and sum(map(bool, quick)) > 590
