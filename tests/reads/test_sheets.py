"""Sample sheets, folders and barcodes, and the checks before cleaning."""

import gzip
import shutil

import pytest

from twoway.errors import TwowayError
from twoway.files import read_json, read_tsv
from twoway.reads.sheets import list_reads
from twoway.reads.sheets_check import write_sheet
from twoway.run.counts import Metadata
from twoway.run.storage import Store

SHEETS = {
    "ours": "sample\tfile1\tfile2\n001\ta_R1.fq\ta_R2.fq\n1\tb_R1.fq.gz\tb_R2.fq.gz\n",
    "ampliseq": "sampleID,forwardReads,reverseReads\n001,a_R1.fq,a_R2.fq\n1,b_R1.fq,b_R2.fq\n",
    "nf-core": "sample,fastq_1,fastq_2\n001,a_R1.fq,a_R2.fq\n1,b_R1.fq.gz,b_R2.fq.gz\n",
    "QIIME 2": "sample-id\tforward-absolute-filepath\treverse-absolute-filepath\n"
    "001\t$PWD/a_R1.fq\t$PWD/a_R2.fq\n1\t$PWD/b_R1.fq.gz\t$PWD/b_R2.fq.gz\n",
    "older QIIME 2": "# a remark\nsample-id,absolute-filepath,direction\n001,a_R1.fq,forward\n"
    "1,b_R2.fq.gz,reverse\n1,b_R1.fq.gz,forward\n001,a_R2.fq,reverse\n",
    "mothur, compressed since": "001 a_R1.fq a_R2.fq\n1 b_R1.fq b_R2.fq\n",
}
FAULTY_SHEETS = {
    "line 2: no file c.fq": "sample,file1\nA,c.fq\n",
    "needs the columns sample and file1": "sample,index\nA,ACGT\n",
    "column 'fastg2' has read files": "sample,file1,fastg2\nA,a_R1.fq,a_R2.fq\n",
    "line 3: 'B' has the same reads as 'A'": "sample,file1\nA,a_R1.fq\nB,a_R1.fq\n",
    "line 3: the mate of 'B'": "sample,file1,file2\nA,a_R1.fq,a_R2.fq\nB,b_R1.fq.gz,\n",
    "are not mates": "sample,file1,file2\nA,a_R1.fq,b_R2.fq.gz\n",
    "line 2: role must be sample, mock, negative": "sample,file1,role\nA,a_R1.fq,mok\n",
    "every sample is marked as a control": "sample,file1,role\nA,a_R1.fq,mock\n",
}


def fastq(name="r", reads=3, quality="II5I"):
    return "".join(f"@{name}:{n}\nACGT\n+\n{quality}\n" for n in range(reads)).encode()


@pytest.fixture
def folder(tmp_path):
    """Two samples' pairs, one of them compressed."""
    place = tmp_path / "my reads-1"
    place.mkdir()
    for mate in (1, 2):
        (place / f"a_R{mate}.fq").write_bytes(fastq("a"))
        (place / f"b_R{mate}.fq.gz").write_bytes(gzip.compress(fastq("b")))
    return place


@pytest.fixture
def check(tmp_path):
    def run(source, barcodes=None, metadata=None):
        found = write_sheet(source, barcodes, metadata, 2, tmp_path / "out.tsv")
        Metadata(Store(tmp_path)).save_found(*found)
        texts = ("platform", "file2", "barcode", "primer", "reason")
        return read_tsv(tmp_path / "out.tsv", text=texts).fillna("")

    return run


@pytest.mark.parametrize("form", SHEETS)
def test_other_programs_sheets_are_read(folder, check, form):
    (folder / "sheet.txt").write_text(SHEETS[form])
    sheet = check(folder / "sheet.txt")
    assert sheet["reads"].to_dict() == {"001": 3, "1": 3}
    assert list(sheet["file2"]) == [str(folder / "a_R2.fq"), str(folder / "b_R2.fq.gz")]


@pytest.mark.parametrize("message", FAULTY_SHEETS)
def test_a_faulty_sheet_is_refused_with_the_place(folder, check, message):
    (folder / "sheet.csv").write_text(FAULTY_SHEETS[message])
    with pytest.raises(TwowayError, match=message):
        check(folder / "sheet.csv")


@pytest.mark.parametrize(
    ("files", "samples"),
    [
        ("A-1_S1_L001_R1_001 A-1_S1_L001_R2_001 A-1_S1_L002_R1_001 A-1_S1_L002_R2_001", "A-1 A-1"),
        ("A_S1_R1_001 A_S1_I1_001 Undetermined_S0_R1_001 ._A_S1_R1_001", "A"),
        ("soil_S1_L001_R1_001 soil_S2_L001_R1_001", "soil_S1 soil_S2"),
        ("x/A_S1_L001_R1_001 y/A_S1_L002_R1_001", "A A"),
        ("A_R1 filtered/A_R1", "A"),
        ("SRR1 SRR1_1 SRR1_2", "SRR1"),
        ("A_F A_R B_F B_R", "A B"),
        ("A_1.clean A_2.clean", "A"),
        ("Undetermined_S0_R1_001 project/A_S1_R1_001", "A"),
        ("mouse_1 mouse_2 mouse_3", "mouse_1 mouse_2 mouse_3"),
        ("A_R1_S1_L001_R1_001 A_R2_S2_L001_R1_001", "A_R1 A_R2"),
    ],
)
def test_samples_are_named_from_files(tmp_path, check, files, samples):
    for name in files.split():
        file = tmp_path / "reads" / f"{name}.fastq"
        file.parent.mkdir(exist_ok=True, parents=True)
        file.write_bytes(fastq())
    assert list(check(tmp_path / "reads").index) == samples.split()


@pytest.mark.parametrize(
    ("file", "content", "message"),
    [
        ("c_R1.fq", fastq(), "the mate of 'c'"),
        ("c_R2.fq", fastq(), "its mate, the file of first reads, is missing"),
        ("a_R2.fq", fastq("a", 2), "has 3 reads and its mate a_R2.fq has 2"),
        ("a_R2.fq", fastq("a")[:-4], r"a_R2.fq, line \d+: not a whole FASTQ file"),
        ("b_R2.fq.gz", gzip.compress(fastq("b"))[:-9], "b_R2.fq.gz: the file is cut short"),
        ("a_R1.fq", b">a\nACGT\n", "not a whole FASTQ file"),
        ("a_R1.fq", fastq("a", quality="hhBh"), r"Phred\+64"),
    ],
    ids=["no R2", "no R1", "unequal", "cut", "cut gzip", "FASTA", "old qualities"],
)
def test_faulty_files_are_refused(folder, check, file, content, message):
    (folder / file).write_bytes(content)
    with pytest.raises(TwowayError, match=message):
        check(folder)


def test_interleaved_pairs_are_not_taken_for_single_reads(tmp_path, check):
    (tmp_path / "a.fastq").write_text("@r/1\nA\n+\nI\n@r/2\nC\n+\nI\n")
    with pytest.raises(TwowayError, match="both mates"):
        check(tmp_path / "a.fastq")


def test_mates_with_other_names_are_not_taken_for_two_samples(tmp_path, check):
    for name, quality in (("left", "II5I"), ("right", "I555")):
        (tmp_path / f"a_{name}.fq").write_bytes(fastq("M1:7:FLOW:1:1101:15", quality=quality))
    with pytest.raises(TwowayError, match="if they are mates"):
        check(tmp_path)


def test_a_linked_subfolder_is_read(folder, tmp_path, check):
    (tmp_path / "all").mkdir()
    (tmp_path / "all/run1").symlink_to(folder)
    assert list(check(tmp_path / "all").index) == ["a", "b"]


def test_an_empty_sample_is_listed_with_the_reason(folder, check):
    for mate in (1, 2):
        (folder / f"c_R{mate}.fq.gz").write_bytes(gzip.compress(b""))
    assert check(folder)["reason"].to_dict() == {"a": "", "b": "", "c": "its files hold no reads"}


def test_roles_come_from_the_sheet_then_the_metadata_then_the_name(tmp_path, check):
    rows = {"A": "control", "B": "", "Mock": "", "Mock2": "", "NTC": "sample"}
    for name in rows:
        (tmp_path / f"{name}.fq").write_bytes(fastq(name))
    lines = "".join(f"{name},{name}.fq,{word},7\n" for name, word in rows.items())
    (tmp_path / "s.csv").write_text(f"sample,file1,control,run\n{lines}")
    (tmp_path / "m.csv").write_text("sample,role\nA,mock\nB,mock\n")
    sheet = check(tmp_path / "s.csv", metadata=tmp_path / "m.csv")
    assert list(sheet["role"]) == ["negative", "mock", "mock", "sample", "sample"]
    assert read_json(tmp_path / "found.json")["columns"] == {"run": ["7"] * 5}


def test_the_miseq_folder_and_its_files_file_agree(data, check):
    folder = data / "reads/miseq_sop"
    sheet = check(folder)
    assert sheet.sort_index().equals(check(folder / "stability.files").sort_index())
    assert list(sheet.loc["Mock", ["role", "reads", "platform"]]) == ["mock", 4779, "illumina"]


def test_oligos_mapping_file_and_barcode_column_agree(data, tmp_path, check):
    folder = data / "reads/fasting_454"
    sheet = check(folder / "Fasting_Example.sff.gz", folder / "fasting.oligos")
    assert (len(sheet), sheet.loc["PC.354", "barcode"]) == (9, "AGCACGAGCCTA")
    assert sheet.equals(check(folder, folder / "Fasting_Map.txt"))
    sheet[["file1", "barcode", "primer"]].to_csv(tmp_path / "s.csv")
    assert sheet.equals(check(tmp_path / "s.csv"))
    (tmp_path / "x.oligos").write_text("barcode ACGT A\nbarcode acgt B\n")
    with pytest.raises(TwowayError, match="line 2: 'B' has the same reads as 'A'"):
        check(folder, tmp_path / "x.oligos")


def test_a_cut_sff_file_is_refused(data, tmp_path, check):
    with gzip.open(data / "reads/fasting_454/Fasting_Example.sff.gz") as whole:
        (tmp_path / "a.sff").write_bytes(whole.read(100_000))
    with pytest.raises(TwowayError, match="truncated"):
        check(tmp_path / "a.sff")


def test_the_workflow_notices_added_and_changed_files(folder, snakemake, tmp_path):
    (tmp_path / "c.yaml").write_text(f"output: out\ninput:\n  reads: {folder.name}\n")

    def reads():
        snakemake("reads/sheet.tsv", "--configfile", "c.yaml", cwd=tmp_path)
        return read_tsv(tmp_path / "out/reads/sheet.tsv")["reads"].to_dict()

    assert reads() == {"a": 3, "b": 3}
    for mate in (1, 2):
        shutil.copy(folder / f"a_R{mate}.fq", folder / f"c_R{mate}.fq")
    assert reads() == {"a": 3, "b": 3, "c": 3}
    for mate in (1, 2):
        (folder / f"a_R{mate}.fq").write_bytes(fastq("a", 5))
    assert reads() == {"a": 5, "b": 3, "c": 3}


@pytest.mark.parametrize(
    "platform", ["PacBio Sequel", "PACBIO_SMRT", "Sequel II", "Oxford Nanopore"]
)
def test_platforms_of_long_reads_are_refused(tmp_path, check, platform):
    (tmp_path / "a.fastq").write_text("@r\nACGT\n+\nIIII\n")
    (tmp_path / "sheet.csv").write_text(f"sample,file,platform\na,a.fastq,{platform}\n")
    with pytest.raises(TwowayError, match=f"line 2: the platform is {platform}.*long reads"):
        check(tmp_path / "sheet.csv")


def test_a_folder_exported_from_qiime_2_is_named_by_its_manifest(tmp_path):
    names = {"forward": "soil.1_0_L001_R1_001.fastq", "reverse": "soil.1_1_L001_R2_001.fastq"}
    rows = "".join(f"soil.1,{name},{direction}\n" for direction, name in names.items())
    (tmp_path / "MANIFEST").write_text(f"sample-id,filename,direction\n{rows}")
    for name in names.values():
        (tmp_path / name).write_bytes(fastq())
    (entry,), _ = list_reads(tmp_path)
    assert (entry.sample, entry.file2.name) == ("soil.1", names["reverse"])

    (tmp_path / "added.fastq").write_bytes(fastq())
    with pytest.raises(TwowayError, match="mate"):
        list_reads(tmp_path)
