import pytest
from Bio import SeqIO

from tests.clean.studies import GARDNERELLA, INERS, row, sff
from twoway.clean import trial, trim
from twoway.clean.recipe import Batch, Trimming, read_job
from twoway.errors import TwowayError

FIRST, SECOND = "ACGAGTGCGT", "TCTCTATGCG"


@pytest.fixture
def plate(tmp_path):
    return sff(tmp_path / "plate.sff", (FIRST, INERS, 30), (SECOND, GARDNERELLA, 20))


def test_files_are_split_by_barcode_and_single_samples_need_none(study, plate, tmp_path):
    rows = [
        row("first", plate, barcode=FIRST),
        row("second", plate, barcode=SECOND),
        row("absent", plate, barcode="CGTGTCTCTA"),
        row("alone", sff(tmp_path / "alone.sff", ("AGCACTGTAG", INERS, 25))),
    ]
    counts = study.clean(rows)
    assert counts.idxmax(axis=1).to_dict() == {
        "first": INERS,
        "second": GARDNERELLA,
        "alone": INERS,
    }
    assert counts.shape[1] == 2 and (counts.sum(axis=1) >= [25, 16, 21]).all()
    assert study.table("samples").loc["absent", "reason"] == "no read has its barcode"
    plan = study.plan(rows)
    assert (plan["route"], plan["min_flows"], plan["max_flows"]) == ("flowgrams", 450, 450)
    assert "start with primer 27F and run forward" in plan["notes"][0]


def test_a_multiplexed_file_is_never_taken_for_one_sample(study, plate):
    with pytest.raises(TwowayError, match=r"plate\.sff: .* several barcodes"):
        study.plan([row("a", plate)])


def test_the_trial_finds_a_sample_at_the_end_of_a_plate(study, plate, monkeypatch):
    monkeypatch.setattr(trial, "_READS", 10)
    assert study.plan([row("a", plate, barcode=SECOND, reads=10)])["direction"] == "forward"


def test_wrong_barcodes_and_flow_limits_stop_the_trial(study, plate):
    with pytest.raises(TwowayError, match="no read starts with their barcodes"):
        study.plan([row("a", plate, barcode="CGTGTCTCTA")])
    with pytest.raises(TwowayError, match=r"trimming lost 100%.*clean\.min_flows"):
        study.plan([row("a", plate, barcode=FIRST)], min_flows=900)


def test_runs_without_flowgrams_are_never_mixed_in_silently(study, plate, tmp_path):
    SeqIO.convert(
        sff(tmp_path / "b.sff", (SECOND, INERS, 30)), "sff", tmp_path / "b.fastq", "fastq"
    )
    rows = [row("a", plate, barcode=FIRST), row("b", tmp_path / "b.fastq", platform="454")]
    with pytest.raises(TwowayError, match=r"no flowgrams to denoise \('b'\)"):
        study.plan(rows)
    study.plan(rows[:1])
    with pytest.raises(TwowayError, match=r"no flowgrams to denoise \('b'\)"):
        study.plan(rows)
    assert study.plan(rows[1:])["route"] == "quality"
    assert (study.clean(rows, denoise="quality", quality_average=25)[INERS] >= 20).all()
    with pytest.raises(TwowayError, match=r"Illumina reads \('b'\) and 454 reads \('a'\)"):
        study.plan([rows[0], rows[1] | {"platform": "illumina"}], denoise="flowgrams")


def test_an_archive_shows_its_barcode_primer_direction_and_flows(study, data, need):
    need("sff-dump")
    plan = study.plan([row("a", data / "archive/SRR053990.sra", reads=2690)])
    assert (plan["route"], plan["min_flows"], plan["max_flows"]) == ("flowgrams", 360, 400)
    assert "338R and run reverse" in plan["notes"][0]
    assert plan["window"][1] == pytest.approx(1868, abs=3)


def test_a_killed_job_keeps_the_runs_it_finished(study, plate, references, tmp_path, monkeypatch):
    plan = study.plan([row("a", plate, barcode=FIRST), row("b", plate, barcode=SECOND)])
    samples, how = read_job(tmp_path / "clean/jobs" / f"{next(iter(plan['batches']))}.json")
    job = [runs[0] for runs in samples.values()], Trimming(**how), list(references.glob("*.pat"))
    trim.trim_batch(*job, tmp_path / "whole.gz", 1)
    denoise, calls = trim.denoise, []

    def dying(*arguments):
        calls.append(arguments)
        if len(calls) == 2:
            raise KeyboardInterrupt
        return denoise(*arguments)

    monkeypatch.setattr(trim, "denoise", dying)
    with pytest.raises(KeyboardInterrupt):
        trim.trim_batch(*job, tmp_path / "resumed.gz", 1)
    trim.trim_batch(*job, tmp_path / "resumed.gz", 1)
    assert len(calls) == 3
    assert Batch.read(tmp_path / "resumed.gz") == Batch.read(tmp_path / "whole.gz")


@pytest.mark.parametrize("trim_reference", [True, False])
def test_a_taxon_whose_template_stops_short_is_kept(study, tmp_path, trim_reference):
    taxa = (INERS, "Lactobacillus_jensenii")  # gold lacks the first bases of the second
    rows = [row(t, sff(tmp_path / f"{t}.sff", (FIRST, t, 20))) for t in taxa]
    counts = study.clean(rows, window=[141, 1600], trim_reference=trim_reference)
    assert (counts.sum(axis=1) >= 16).all() and len(counts) == 2
