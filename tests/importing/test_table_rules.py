import json
import re

from twoway.files import read_tsv
from twoway.importing.matrices import read_distances


def test_import_writes_a_plain_table_or_one_line(twoway, tmp_path):
    (tmp_path / "t.csv").write_text(",x,y\na,1,2\n")
    refused = twoway("import", "t.csv", "-o", "counts.tsv", cwd=tmp_path, status=2)
    assert refused.stderr.count("\n") == 1
    assert not (tmp_path / "counts.tsv").exists()
    twoway("import", "t.csv", "--samples-in", "columns", "-o", "counts.tsv", cwd=tmp_path)
    assert (tmp_path / "counts.tsv").read_text() == "sample\ta\nx\t1\ny\t2\n"


def test_new_metadata_redoes_the_import_only_if_that_would_change(snakemake, tmp_path):
    folder = tmp_path / "it's {a} $study-1"
    folder.mkdir()
    (folder / "t.csv").write_text("sample,site,Otu1,Otu2\n001,gut,1,2\n1,skin,3,4\nC,gut,5,6\n")

    def jobs(metadata):
        (folder / "m.csv").write_text(metadata)
        inputs = {"table": str(folder / "t.csv")} | (
            {"metadata": str(folder / "m.csv")} if metadata else {}
        )
        (tmp_path / "c.json").write_text(
            json.dumps({"output": str(tmp_path / "out"), "input": inputs})
        )
        done = snakemake("metadata/summary.json", "--configfile", "c.json", cwd=tmp_path)
        return re.findall(r"^(?:local)?rule (\w+):", done.stdout + done.stderr, re.M)

    assert jobs("") == ["import_table", "metadata"]
    assert jobs("sample,day\n001,1\n1,2\n") == ["metadata"]
    assert list(read_tsv(tmp_path / "out/metadata/metadata.tsv")) == ["day", "site"]
    assert jobs("sample,role\nC,blank\n") == ["import_table", "metadata"]
    assert list(read_tsv(tmp_path / "out/otus/counts.tsv").index) == ["001", "1"]
    assert read_tsv(tmp_path / "out/otus/samples.tsv").loc["C", "reason"] == "negative control"
    # Sarcina could be a taxon until the metadata says otherwise.
    (folder / "t.csv").write_text("sample,Dorea,Sarcina,Rothia\nA,1,20,3\nB,40,5,6\n")
    for metadata, features in (("", 3), ("sample,sarcina\nA,20\n", 2), ("", 3)):
        assert jobs(metadata) == ["import_table", "metadata"]
        assert read_tsv(tmp_path / "out/otus/counts.tsv").shape == (2, features)


def test_a_distance_matrix_enters_the_workflow(snakemake, tmp_path):
    (tmp_path / "d.dist").write_text("2\nA\nB\t0.5\n")
    (tmp_path / "c.yaml").write_text("output: out\ninput: {distances: d.dist}\n")
    snakemake("metadata/summary.json", "--configfile", "c.yaml", cwd=tmp_path)
    assert read_distances(tmp_path / "out/distances/thetayc.npz")["A", "B"] == 0.5
    assert list(read_tsv(tmp_path / "out/metadata/metadata.tsv").index) == ["A", "B"]
