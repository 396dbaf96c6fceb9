import pandas as pd
import pytest

from twoway.errors import TwowayError
from twoway.importing.metadata import read_metadata, read_roles
from twoway.metadata.design import find_design
from twoway.metadata.spellings import with_iso_dates, with_one_spelling
from twoway.run import Run
from twoway.settings import DEFAULTS
from twoway.steps import metadata as metadata_step

SAME = {
    "QIIME 2": "sample-id\ttreatment\n#q2:types\tcategorical\n01\tx\n# a remark\n1\ty\n",
    "QIIME 1": "#SampleID\ttreatment\n#A remark, here\n01\tx\n1\ty\n",
    "design": "group treatment\n01 x\n1 y\n",
    "design without a header": "01\tx\n1\ty\n",
    "R's row names too": "SampleID\ttreatment\n01\t01\tx\n1\t1\ty\n",
    "names last": "treatment,Sample ID\n x ,01\ny,1\n",
    "names under any heading": "treatment,tube\nx,01\ny,1\n",
    "a row pasted twice": "sample;treatment\n01;x\n1;y\n1;y\n",
}


@pytest.fixture
def joined(tmp_path):
    def join(content, found):
        (tmp_path / "given.csv").write_text(content, encoding="utf-8")
        run = Run.in_memory()
        run.metadata.save_found(found, [])
        metadata_step.step(run, DEFAULTS, metadata=tmp_path / "given.csv")
        return run.metadata.table, run.metadata.summary

    return join


@pytest.mark.parametrize("form", SAME)
def test_the_form_does_not_change_the_metadata(tmp_path, form):
    (tmp_path / "m.txt").write_text(SAME[form])
    metadata = read_metadata(tmp_path / "m.txt", ["01", "1"])
    assert metadata.to_dict() == {"treatment": {"01": "x", "1": "y"}}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("sample,x\nA,1\nA,2\n", "'A' appears twice"),
        ("sample,x\nA,1\n,2\n", "line 3: the row has no sample name"),
        ("sample,x\nB,1\n", "no name matches a sample"),
    ],
)
def test_doubtful_metadata_is_refused(tmp_path, content, message):
    (tmp_path / "m.csv").write_text(content)
    with pytest.raises(TwowayError, match=message):
        read_metadata(tmp_path / "m.csv", ["A"])


def test_names_that_match_nothing_are_reported_on_both_sides(joined):
    table, summary = joined("sample,site\ne\u0301,gut\nC,skin\n", pd.DataFrame(index=["é", "B"]))
    assert table["site"].fillna("").to_dict() == {"é": "gut", "B": ""}
    assert (summary["unmatched_samples"], summary["unmatched_metadata"]) == (["B"], ["C"])


@pytest.mark.parametrize(
    ("samples", "names", "matched"),
    [
        ("X1.A B.2 C", "1-A B_2 C", "X1.A B.2 C"),
        ("001 002 010", "1 2 10", "001 002 010"),
        ("A_S1_L001_R1_001.fastq.gz B_profile", "A B", "A_S1_L001_R1_001.fastq.gz B_profile"),
        ("01 001 A-1 A_1 B- C", "1 A.1 B+ C", "1 A.1 B+ C"),
        ("Wren1 b B", "WREN1 b", "Wren1 b"),
    ],
    ids=["R", "Excel", "files", "ambiguous", "case"],
)
def test_rewritten_names_match_if_they_can_be_no_other(tmp_path, samples, names, matched):
    (tmp_path / "m.csv").write_text("sample,x\n" + "".join(f"{n},1\n" for n in names.split()))
    assert list(read_metadata(tmp_path / "m.csv", samples.split()).index) == matched.split()


def test_metadata_may_name_an_archives_samples_by_run(joined):
    found = pd.DataFrame({"run_accession": ["SRR1;SRR2", "SRR3"]}, ["SAMN1", "SAMN2"])
    table, summary = joined("run,site\nSRR1,gut\nSRR2,gut\nSRR3,skin\n", found)
    assert table["site"].to_dict() == {"SAMN1": "gut", "SAMN2": "skin"}
    assert (summary["batch"], summary["unmatched_metadata"]) == (None, [])


@pytest.mark.parametrize(
    "dates", ["15/01/2020,03/02/2020", "1/15/20,2/3/20", "15 Jan 2020,3 Feb 2020"]
)
def test_dates_with_one_reading_are_rewritten(joined, dates):
    table, _ = joined(
        "sample,date\nA,{}\nB,{}\n".format(*dates.split(",")), pd.DataFrame(index=["A", "B"])
    )
    assert list(table["date"]) == ["2020-01-15", "2020-02-03"]


def test_doubtful_values_are_noted(joined):
    content = "sample,date,site\nA,01/02/2020,Gut\nB,03/02/2020,gut\n"
    table, summary = joined(content, pd.DataFrame(index=["A", "B"]))
    assert table.loc["A", "date"] == "01/02/2020"
    assert "the day or the month first" in summary["notes"][0]
    assert list(table["site"]) == ["Gut", "Gut"]
    assert "count as one in 'site'" in summary["notes"][1]


def test_spellings_of_one_value_are_merged_and_genotypes_are_not():
    typed = {"ill": ["Yes", "yes", "yes.", "yes"], "who": ["p1", "P1", "P1", "P 1"]}
    apart = {
        "gene": ["AA", "Aa", "aa", "A/a"],
        "loci": ["AABB", "AaBb", "A", "a"],
        "n": ["1.", "1"] * 2,
    }
    merged, _ = with_one_spelling(pd.DataFrame(typed | apart))
    assert merged.to_dict("list") == {"ill": ["yes"] * 4, "who": ["P1"] * 4, **apart}


def test_a_studys_control_group_is_not_a_negative_control(tmp_path):
    (tmp_path / "m.csv").write_text("sample,role,control\nA,control,yes\nB,Mock,\nC,,PCR blank\n")
    assert read_roles(tmp_path / "m.csv") == {"B": "mock", "C": "negative"}


def test_the_design_can_be_named_or_turned_off():
    metadata = pd.DataFrame({"Subject": ["a", "b"], "Cage no": ["1", "2"], "day": ["1", "2"]})
    assert find_design(metadata, subject="cage_no", time=None) == ("Cage no", None, None)
    with pytest.raises(TwowayError, match="no column 'lane'; it has Subject"):
        find_design(metadata, batch="lane")


@pytest.mark.parametrize(
    "heading",
    ["id", "SampleID", "Sample ID", "sample-id", "#SampleID", "#Sample ID", "sample_name"],
)
def test_comments_are_skipped_under_each_of_qiimes_headings(saved, heading):
    content = f"#made\tby\thand\n{heading}\tx\n#units\tkg\nA\t1\n#B\t2\n#3\t3\n"
    assert list(read_metadata(saved(content)).index) == ["A"]
    assert list(read_metadata(saved(content), ["A", "#3"]).index) == ["A", "#3"]


@pytest.mark.parametrize(
    ("stamps", "expected"),
    [
        (["3/14/22 9:10 AM", "4/2/22 2:05 PM"], ["2022-03-14", "2022-04-02"]),
        (["14.03.2022 09:10:01", "02.04.2022"], ["2022-03-14", "2022-04-02"]),
        (["March 14, 2022", "April 2, 2022"], ["2022-03-14", "2022-04-02"]),
        (["3/14/2022 9:10", "3/14/2022 2:05 PM"], ["2022-03-14 09:10:00", "2022-03-14 14:05:00"]),
    ],
)
def test_times_of_day_stay_only_if_they_order_a_subjects_samples(stamps, expected):
    metadata, _ = with_iso_dates(pd.DataFrame({"who": "a", "taken": stamps}), "who")
    assert list(metadata["taken"]) == expected
