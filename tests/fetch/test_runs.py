"""The stage from accessions to the sheet, against the loopback archive."""

from pathlib import Path

import pytest

from twoway.errors import TwowayError
from twoway.files import read_json, read_tsv
from twoway.reads.sra import dump_sff

PRIMER_515F = "GTGCCAGCAGCCGCGGTAA"


@pytest.fixture(scope="module")
def sra(data, need):
    """Real 454 archives with and without flowgrams."""
    need("sff-dump", "fastq-dump")
    return data / "archive/SRR053990.sra", data / "archive/SRR139146.sra"


@pytest.fixture(scope="module")
def sff(sra, tmp_path_factory):
    path = tmp_path_factory.mktemp("sff") / "reads.sff"
    dump_sff(sra[0], path, spots=40)
    return path


def kept(folder):
    return sorted(p.name for p in (folder / "downloads").rglob("*.*") if p.suffix != ".json")


@pytest.mark.parametrize(
    ("endings", "taken"),
    [
        ([""], [""]),
        (["_1"], ["_1"]),
        (["_2", "_1"], ["_1", "_2"]),
        (["", "_1", "_2"], ["_1", "_2"]),
    ],
)
def test_files_are_told_apart_by_name(illumina, fetch, endings, taken):
    run = illumina("SRR1", endings)
    files = filter(None, fetch().loc["SAMN1", ["file1", "file2"]])
    expected = [run.fastq[f"SRR1{ending}.fastq.gz"] for ending in taken]
    assert [Path(file).read_bytes() for file in files] == expected


def test_ion_torrent_runs_are_not_taken_for_illumina(illumina, fetch):
    illumina("SRR1", [""]).platform = "ION_TORRENT"
    assert list(fetch()["platform"]) == ["iontorrent"]


def test_runs_of_a_sample_merge_and_keep_its_attributes(illumina, fetch, tmp_path):
    for run, sample in (("SRR1", "SAMN1"), ("SRR2", "SAMN1"), ("SRR3", "SAMN3")):
        illumina(run, sample=sample, attributes={"subject": f"00{sample[-1]}", "sample": "<&>"})
    assert list(fetch().index) == ["SAMN1", "SAMN1", "SAMN3"]
    values = read_tsv(tmp_path / "fetch/metadata.tsv", text=("subject",))
    assert list(values["subject"]) == ["001", "003"]
    assert list(values["run_accession"]) == ["SRR1;SRR2", "SRR3"]
    assert list(fetch(merge_runs=False).index) == ["SRR1", "SRR2", "SRR3"]


def test_controls_are_known_by_alias_or_from_the_metadata(illumina, fetch, tmp_path):
    illumina("SRR1")
    illumina("SRR2", attributes={"sample_alias": "Extraction blank 2"})
    illumina("SRR3")
    (tmp_path / "given.csv").write_text("sample,role\nSRR1,sample\nSRR3,mock\n")
    assert list(fetch(metadata=tmp_path / "given.csv")["role"]) == ["sample", "negative", "mock"]


def test_other_libraries_are_flagged_before_any_download(archive, illumina, fetch, tmp_path):
    illumina("SRR1")
    illumina("SRR2", strategy="WGS", sample="SAMN1")
    illumina("SRR3", attributes={"target_gene": "ITS1"})
    with pytest.raises(
        TwowayError, match=r"SRR2 \(library strategy WGS\); SRR3 \(target gene ITS1"
    ):
        fetch()
    assert not archive.asked("/files")
    assert list(fetch(non_amplicon="skip")["reason"]) == ["", "not 16S amplicons: target gene ITS1"]
    assert list(fetch(non_amplicon="keep")["reason"]) == ["", "", ""]


def test_controlled_runs_are_named_then_skipped_or_supplied(archive, fetch, sff, tmp_path):
    archive.add_run("SRR1", sra=sff)
    archive.add_run("SRR2", submission="SRA2", controlled=True)
    archive.add_run("SRR3", submission="SRA2", controlled=True)
    archive.add_run("SRR4", submission="SRA3", controlled=True)
    chosen = {"submissions": ["SRA1", "SRA2"]}
    with pytest.raises(TwowayError, match=r"2 .* SRR2, SRR3 \(controlled .*fetch.local_runs"):
        fetch(**chosen)
    assert not archive.asked("/files")
    (tmp_path / "own/SRR2").mkdir(parents=True)
    (tmp_path / "own/SRR2/SRR2.sff").symlink_to(sff)
    sheet = fetch(**chosen, unavailable="skip", local_runs=tmp_path / "own")
    assert list(sheet["reads"]) == [40, 40, 0]
    assert sheet.loc["SAMN3", "reason"].startswith("refused by the archive: controlled")
    statuses = read_tsv(tmp_path / "fetch/runs.tsv")["status"]
    assert list(statuses) == ["fetched", "local", "unavailable", "excluded"]
    with pytest.raises(TwowayError, match=r"no run belongs to SRA9; .* are SRA1, SRA2, SRA3"):
        fetch(submissions=["SRA9"])


def test_every_refusal_is_in_one_list_and_is_asked_again(archive, illumina, fetch, tmp_path):
    for run in ("SRR1", "SRR2", "SRR3"):
        illumina(run, [""])
    archive.fail("SRR2.fastq", 403, forever=True)
    archive.fail("SRR3.fastq", "corrupt", forever=True)
    with pytest.raises(TwowayError, match=r"2 unavailable runs: SRR2 .*403.*SRR3 .*wrong checksum"):
        fetch()
    assert kept(tmp_path) == ["SRR1.fastq.gz"]
    assert not (tmp_path / "reads/sheet.tsv").exists()
    archive.mend()
    assert not fetch()["reason"].any()
    assert len(archive.asked("SRR1.fastq")) == 1


@pytest.mark.parametrize(("part", "message"), [("SRR2", "failed on every"), ("/files", "be down")])
def test_an_outage_is_never_skipped(archive, illumina, fetch, part, message):
    for run in ("SRR1", "SRR2", "SRR3"):
        illumina(run)
    archive.fail(part, 500, forever=True)
    with pytest.raises(TwowayError, match=f"{message}.*HTTP 500"):
        fetch(unavailable="skip", probe=0)


def test_a_run_that_ena_lacks_comes_from_ncbi(archive, fetch, data, sra):
    archive.add_run("ERR1", platform="ILLUMINA", sra=data / "archive/ERR3487613.sra")
    with pytest.raises(TwowayError, match="ENA has no FASTQ"):
        fetch(source="ena")
    assert list(fetch().loc["SAMN1", ["format", "platform", "reads"]]) == ["sra", "illumina", 10]


def test_sra_lite_is_never_taken(archive, fastq, fetch, sra, tmp_path):
    archive.add_run("SRR1", sra=sra[0], lite=b"lite")
    archive.add_run("SRR2", lite=b"lite")
    archive.add_run("SRR3", platform="ION_TORRENT", fastq={"SRR3.fastq.gz": fastq(quality="?")})
    assert list(fetch(unavailable="skip")["reason"].str.contains("SRA Lite")) == [False, True, True]
    assert not archive.asked(".lite")
    assert kept(tmp_path) == ["SRR1.sra"]


def test_a_pair_of_unequal_files_is_not_kept(archive, fetch, fastq, tmp_path):
    files = {"SRR1_1.fastq.gz": fastq(), "SRR1_2.fastq.gz": fastq() + fastq()}
    archive.add_run("SRR1", platform="ILLUMINA", fastq=files)
    with pytest.raises(TwowayError, match=r"has \d+ reads and its mate"):
        fetch()
    assert not kept(tmp_path)


def test_a_submitted_sff_serves_unless_it_holds_other_runs(archive, fetch, fastq, sff):
    archive.add_run("ERR1", submitted={"a#1.sff": sff}, fastq={"ERR1.fastq.gz": fastq()}, reads=40)
    archive.add_run("ERR2", submitted={"plate.sff": sff}, reads=10)
    sheet = fetch(unavailable="skip")
    assert list(sheet["format"]) == ["sff", ""]
    assert "other runs too" in sheet.loc["SAMN2", "reason"]


def test_a_local_file_is_checked_again_when_it_changes(archive, fetch, sff, tmp_path):
    archive.add_run("SRR1")
    (tmp_path / "own").mkdir()
    with pytest.raises(TwowayError, match="no file there is named after a run"):
        fetch(local_runs=tmp_path / "own")
    (tmp_path / "own/SRR1.sff").write_bytes(sff.read_bytes())
    fetch(local_runs=tmp_path / "own")
    (tmp_path / "own/SRR1.sff").write_bytes(sff.read_bytes()[:5000])
    with pytest.raises(TwowayError, match=r"SRR1\.sff: the SFF file is truncated"):
        fetch(local_runs=tmp_path / "own", unavailable="skip")
    assert (tmp_path / "own/SRR1.sff").exists()


def test_only_new_or_lost_runs_are_queued(archive, illumina, fetch, tmp_path):
    for run in ("SRR2", "SRR3", "SRR4"):
        illumina(run)
    fetch(probe=0, batch_size=2)
    assert list(read_json(tmp_path / "fetch/batches.json").values()) == [["SRR2", "SRR3"], ["SRR4"]]
    illumina("SRR1")
    (tmp_path / "downloads/SRR3/SRR3_2.fastq.gz").unlink()
    archive.requests.clear()
    fetch(probe=0, batch_size=2)
    assert list(read_json(tmp_path / "fetch/batches.json").values()) == [["SRR1", "SRR3"]]
    assert [Path(r.path).name[:6] for r in archive.asked("/files")] == [
        "SRR1_1",
        "SRR1_2",
        "SRR3_2",
    ]


def test_the_probe_describes_a_real_archive(archive, fetch, sra, tmp_path):
    archive.add_run("SRR053990", sra=sra[0])
    fetch(clean={"region": "V1-V2"})
    found = read_tsv(tmp_path / "fetch/probe.tsv").loc["SRR053990"]
    values = found[["access", "format", "flowgrams", "primer", "direction", "barcode"]]
    assert list(values) == ["public", "sra", True, "338R", "reverse", "CTGACTGACAT"]
    assert found["primer_share"] > 0.95


def test_the_probe_stops_early_for_another_primer(archive, fetch, sff):
    for number in range(30):
        archive.add_run(f"SRR{number}", sra=sff, submission=f"SRA{number // 28}")
    with pytest.raises(TwowayError, match=r"do not carry 515F and 806R.*start with 338R"):
        fetch(clean={"region": "V4"})
    tried = {archive.runs[r.query["acc"]].submission for r in archive.asked("locator")}
    assert len(archive.asked("/files")) == 3
    assert tried == {"SRA0", "SRA1"}


def test_fastq_may_lack_the_primer_but_not_have_another(illumina, fetch):
    illumina("SRR1")
    illumina("SRR2", start=PRIMER_515F)
    assert len(fetch("SRR1", clean={"region": "V1-V3"})) == 1
    with pytest.raises(TwowayError, match="start with 515F"):
        fetch("SRR2", clean={"region": "V1-V3"})


def test_a_run_of_many_samples_is_not_taken_for_one(archive, fetch, fastq):
    plate = b"".join(fastq(start=base * 10 + PRIMER_515F) for base in "ACT")
    archive.add_run("SRR1", fastq={"SRR1.fastq.gz": plate})
    with pytest.raises(TwowayError, match="several barcodes in SRR1"):
        fetch(source="ena")


def test_what_the_list_rules_out_costs_no_download(archive, illumina, fetch):
    illumina("SRR1", reads=600)
    illumina("SRR2", reads=700, sample="SAMN1")
    archive.add_run("SRR3", submission="SRA2")
    for settings, message in [
        ({}, r"two platforms.*SRR1, SRR2 \(ILLUMINA\); SRR3 \(LS454\)"),
        ({"submissions": ["SRA1"], "k": 2}, "k = 2 is more than the 1 sample"),
        ({"submissions": ["SRA1"], "depth": 1301}, "the largest has 1,?300 reads"),
    ]:
        with pytest.raises(TwowayError, match=message):
            fetch(probe=0, **settings)
    assert not archive.asked("/files")


def test_the_two_454_routes_are_not_mixed(archive, fetch, sra):
    archive.add_run("SRR1", sra=sra[0])
    archive.add_run("SRR2", sra=sra[1])
    with pytest.raises(TwowayError, match=r"no flowgrams in SRR2, unlike SRR1: set clean\.denoise"):
        fetch()
    with pytest.raises(TwowayError, match="no flowgrams in SRR2:"):
        fetch("SRR2", clean={"denoise": "flowgrams"})
    assert len(fetch("SRR2")) == 1
    assert len(fetch(clean={"denoise": "quality"})) == 2


@pytest.mark.parametrize(("runs", "message"), [(40, "none of the 30"), (2, "no run can be used")])
def test_a_study_that_is_refused_outright_stops_even_when_skipping(archive, fetch, runs, message):
    for number in range(runs):
        archive.add_run(f"SRR{number}")
    with pytest.raises(TwowayError, match=message):
        fetch(unavailable="skip")
