import pytest

from tests.loopback import runinfo
from twoway.errors import TwowayError
from twoway.fetch import ncbi
from twoway.fetch.listing import read_saved, search
from twoway.settings.fetch import Fetch

pytestmark = pytest.mark.usefixtures("unhurried")


@pytest.fixture
def settings(archive):
    return Fetch(**archive.addresses)


@pytest.mark.parametrize("source", ["auto", "ena", "ncbi"])
@pytest.mark.parametrize(
    ("accessions", "expected"),
    [
        ("SRP1", "SRR8 SRR9 SRR10"),
        ("prjna2", "SRR11"),
        ("SAMN8", "SRR8 SRR9"),
        ("SRX8", "SRR8 SRR9"),
        ("SRR9 SRP2 SRR11", "SRR9 SRR11"),
    ],
)
def test_an_accession_gives_just_its_runs(archive, settings, web, source, accessions, expected):
    archive.add_run("SRR8")
    archive.add_run("SRR9", sample="SAMN8", experiment="SRX8")
    archive.add_run("SRR10")
    archive.add_run("SRR11", study="SRP2", project="PRJNA2")
    runs = search(accessions.split(), settings.model_copy(update={"source": source}), web)
    assert list(runs.index) == expected.split()


@pytest.mark.parametrize(("explained", "kept"), [(True, {"ph"}), (False, set())])
def test_ena_is_asked_again_without_retired_fields(archive, illumina, web, explained, kept):
    for run in ("SRR1", "SRR2"):
        illumina(run, attributes={"ph": "4.5", "host_sex": "female"})
    archive.retired, archive.names_retired = {"host_sex", "target_gene"}, explained
    runs = search(["SRR1", "SRR2"], Fetch(source="ena", **archive.addresses), web)
    assert runs["fastq_md5"].str.len().eq(65).all() and len(runs) == 2
    assert {"ph", "host_sex"} & set(runs.columns) == kept
    assert len(archive.requests) == 3


def test_a_refusal_of_the_core_fields_is_reported(archive, web):
    archive.retired = {"fastq_ftp"}
    with pytest.raises(TwowayError, match=r"HTTP 400 Invalid field.*fastq_ftp"):
        search(["SRP1"], Fetch(source="ena", **archive.addresses), web)


def test_pages_are_joined_and_controlled_runs_listed(archive, settings, web, monkeypatch):
    monkeypatch.setattr(ncbi, "PAGE", 2)
    for number in range(5):
        archive.add_run(f"SRR{number}", controlled=number > 2, attributes={"pH": f"4.{number}"})
    runs = search(["SRP1"], settings, web)
    assert list(runs["consent"].eq("public")) == [True, True, True, False, False]
    assert list(runs["pH"]) == ["4.0", "4.1", "4.2", "4.3", "4.4"]


@pytest.mark.parametrize("source", ["auto", "ena", "ncbi"])
@pytest.mark.parametrize("accessions", [["SRP404"], ["SRP1", "SRP404"], ["SRR1", "PRJNA404"]])
def test_an_empty_list_names_the_accession(archive, settings, web, source, accessions):
    archive.add_run("SRR1")
    with pytest.raises(TwowayError, match=f"no runs found .* for {accessions[-1]}:"):
        search(accessions, settings.model_copy(update={"source": source}), web)


def test_an_accession_of_another_kind_is_refused_unasked(archive, settings, web):
    with pytest.raises(TwowayError, match="GSE1 is not the accession of a study"):
        search(["GSE1"], settings, web)
    assert not archive.requests


@pytest.mark.parametrize("service", ["filereport", "esearch", "efetch"])
def test_listing_outlasts_faults(archive, settings, web, illumina, service):
    illumina("SRR1")
    undisturbed = search(["SRP1"], settings, web)
    broken = b"run_accession\tfastq_ftp\nSRR1\tx\nERROR occurred"
    archive.fail(service, 429, "cut", broken, b"<eSearchResult><ERROR>x</ERROR></eSearchResult>")
    assert search(["SRP1"], settings, web).equals(undisturbed)


@pytest.mark.parametrize(("key", "interval"), [("", 1 / 3), ("5ecret", 1 / 10)])
def test_ncbi_is_asked_no_faster_than_it_allows(
    archive, settings, web, unhurried, monkeypatch, key, interval
):
    monkeypatch.setenv("NCBI_API_KEY", key)
    monkeypatch.setattr("time.monotonic", lambda: 1000.0)
    archive.add_run("SRR1")
    search(["SRP1"], settings.model_copy(update={"source": "ncbi"}), web)
    assert unhurried == pytest.approx([0, interval, interval])


def test_the_api_key_goes_only_to_ncbi(archive, settings, web, monkeypatch, caplog):
    monkeypatch.setenv("NCBI_API_KEY", "5ecret")
    caplog.set_level("DEBUG")
    archive.add_run("SRR1")
    search(["SRP1"], settings, web)
    assert {r.path[:4] for r in archive.requests if "5ecret" in str(r)} == {"/eut"}
    archive.fail("esearch", 429, 400)  # whose bodies repeat the key, as NCBI's do
    with pytest.raises(TwowayError, match="could not list SRP1 at NCBI") as error:
        search(["SRP1"], settings, web)
    assert "[NCBI_API_KEY]" in str(error.value)
    assert "5ecret" not in str(error.value) + caplog.text


def test_real_tables_are_read_without_asking(archive, settings, web, data):
    ena = read_saved(data / "archive/ena_derived_fullfields.tsv", settings, web)
    assert len(ena) == 15
    assert ena.loc["ERR1190989", "fastq_md5"] == "9d44144fc8af59f5e1329bb3948df3d3"
    settings = settings.model_copy(update={"source": "ncbi"})
    runs = read_saved(data / "archive/ncbi_runinfo_SRP042231.csv", settings, web)
    assert len(runs) == 5
    values = runs.loc[
        "SRR1393722", ["sample_accession", "submission_accession", "read_count", "Sex"]
    ]
    assert list(values) == ["SAMN02584905", "SRA166894", "64528175", "male"]
    assert "download_path" not in runs
    assert not archive.requests


@pytest.mark.parametrize(
    "text",
    [
        "SRR1\nSRR2\n",
        "Run,Assay Type,Platform,SRA Study,run\nSRR2,AMPLICON,ILLUMINA,SRP1,a\nsrr1,,ILLUMINA,,b\n",
        "run_accession\tfastq_ftp\nSRR1\tstale\nrun_accession\tfastq_ftp\nSRR2\t\nSRR1\tstale\n",
    ],
    ids=["accession list", "Run Selector", "joined ENA reports"],
)
def test_a_sparse_table_is_completed_but_not_extended(illumina, settings, web, tmp_path, text):
    for run in ("SRR1", "SRR2", "SRR3"):
        illumina(run)
    (tmp_path / "runs").write_text(text)
    runs = read_saved(tmp_path / "runs", settings, web)
    assert list(runs.index) == ["SRR1", "SRR2"]
    assert runs["fastq_ftp"].str.endswith("_2.fastq.gz").all()
    assert runs["instrument_platform"].eq("ILLUMINA").all()


def test_a_bad_table_gets_its_line_named(archive, settings, web, tmp_path):
    table = tmp_path / "runs.csv"
    table.write_text(runinfo([archive.add_run("SRR1"), archive.add_run("SRR2x")]))
    with pytest.raises(TwowayError, match="line 3: 'SRR2X' is not a run accession"):
        read_saved(table, settings, web)
    table.write_text("sample,pH\na,4\n")
    with pytest.raises(TwowayError, match="no column named Run"):
        read_saved(table, settings, web)
