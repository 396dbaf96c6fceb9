"""One small table, written in the ways that people and programs write it."""

import bz2
import gzip
import lzma
import zipfile

import openpyxl
import pandas as pd
import pytest

from twoway import text
from twoway.errors import TwowayError
from twoway.importing import grid, limits
from twoway.importing.read import read_counts, read_table

CLEAN = "sample,Otu1,Otu2,Otu3\nA,1200,0,3\nB,4,5,6\n"
COUNTS = {"A": {"Otu1": 1200, "Otu2": 0, "Otu3": 3}, "B": {"Otu1": 4, "Otu2": 5, "Otu3": 6}}

SAME = {
    "semicolons": CLEAN.replace(",", ";"),
    "spaces after commas": CLEAN.replace(",", ", "),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "empty rows and columns": CLEAN.replace("\n", ",\n,,,,\n"),
    "title and footnote": f"Table 1. Reads, by sample\n\n{CLEAN}* Three runs were pooled\n",
    "export details": f"Exported,2020-01-01\nBy,someone\n{CLEAN}",
    "Excel's separator line": "sep=;\n" + CLEAN.replace(",", ";"),
    "two header rows": f",Firmicutes,Firmicutes,Others\n{CLEAN}",
    "total row": f"{CLEAN}Total,1204,5,9\n",
    "thousands comma": CLEAN.replace("1200", '"1,200"'),
    "thousands space": CLEAN.replace("1200", "1\xa0200"),
    "exponent": CLEAN.replace("1200", "1.2e+03"),
    "R's write.table": '"Otu1" "Otu2" "Otu3"\n"A" 1200 0 3\n"B" 4 5 6\n',
    "row numbers": ",sample,Otu1,Otu2,Otu3\n0,A,1200,0,3\n1,B,4,5,6\n",
    "names last": "Otu1,Otu2,Otu3,Sample ID\n1200,0,3,A\n4,5,6,B\n",
    "VALENCIA's input": "sampleID,read_count,Otu1,Otu2,Otu3\nA,1300,1200,0,3\nB,20,4,5,6\n",
    "facts among taxa": "sample,pH,Otu1,Otu2,Otu3,Nugent score\nA,4.5,1200,0,3,NA\nB,5,4,5,6,7\n",
    "unknown facts in a block": "id,Race,Total,Otu1,Otu2,Otu3\nA,1,1203,1200,0,3\nB,2,15,4,5,6\n",
    "features in rows": ",A,B\nOtu1,1200,4\nOtu2,0,5\nOtu3,3,6\n",
    "taxa last": "A,B,Taxon\n1200,4,Otu1\n0,5,Otu2\n3,6,Otu3\n",
    "Sample above the samples": "Sample,A,B\nOtu1,1200,4\nOtu2,0,5\nOtu3,3,6\n",
    "facts above taxa": "#NAME,A,B\n#CLASS,x,y\npH,4.5,5\nOtu1,1200,4\nOtu2,0,5\nOtu3,3,6\n",
    "ranks and total": "OTU,Genus,A,B,Sum\nOtu1,g,1200,4,1204\nOtu2,,0,5,5\nOtu3,,3,6,9\n",
    "stale total": "OTU,A,B,Total\nOtu1,1200,4,5000\nOtu2,0,5,5\nOtu3,3,6,90\n",
    "mean and SD": "OTU,A,B,Mean,SD\nOtu1,1200,4,602,846\nOtu2,0,5,2.5,4\nOtu3,3,6,4.5,2\n",
    "subtotal": "OTU,A,B\nOtu1,1200,4\nOtu2,0,5\nTotal Firmicutes,1200,9\nOtu3,3,6\n",
    "unnamed total": f"{CLEAN},1204,5,9\n",
    "subheading and notes": "OTU,A,B\nFirmicutes,,\nOtu1,1200,4\nOtu2,0,5\nOtu3,3,6\nNotes:,,\n",
    "groups above the samples": "Group,x,x\nSample,A,B\nOtu1,1200,4\nOtu2,0,5\nOtu3,3,6\n",
    "sorted row numbers": ",OTU,A,B\n12,Otu1,1200,4\n7,Otu2,0,5\n9,Otu3,3,6\n",
    "empty column among taxa": "sample,Otu1,Otu2,,Otu3\nA,1200,0,,3\nB,4,5,,6\n",
    "Bracken": "name,taxonomy_id,A_num,A_frac,B_num,B_frac\n"
    "Otu1,1,1200,0.99,4,0.27\nOtu2,2,0,0,5,0.33\nOtu3,3,3,0.01,6,0.4\n",
    "EzBioCloud": "Rank,Taxon name,A,B\nGenus,Otu1,1200,4\nGenus,Otu2,0,5\nGenus,Otu3,3,6\n",
    "lineage with semicolons": "#OTU ID,A,B,taxonomy\nOtu1,1200,4,a;b\nOtu2,0,5,a;b\nOtu3,3,6,a;\n",
    "long": "OTU,Sample,Abundance\nOtu1,A,1200\nOtu1,B,4\nOtu2,B,5\nOtu3,A,3\nOtu3,B,6\n",
    "pivot table": "sample,Otu1,Otu2,Otu3\nA,1200,,3\nB,4,5,6\n",
    "R's, last column empty": "Otu1\tOtu2\tOtu3\tnote\nA\t1200\t0\t3\t\nB\t4\t5\t6\t\n",
    "a separator too many": CLEAN.replace("3\nB", "3,\nB").replace("6\n", "6,\n"),
    "marked total": "id,Total Read Countsᵈ,Otu1,Otu2,Otu3\nA,1300,1200,0,3\nB,15,4,5,6\n",
    "mothur's size": "OTU,Size,A,B\nOtu1,1204,1200,4\nOtu2,5,0,5\nOtu3,9,3,6\n",
    "confidence": "OTU,A,B,Confidence\nOtu1,1200,4,0.9\nOtu2,0,5,1\nOtu3,3,6,0.7\n",
    "short footnote": f"{CLEAN}b pooled\n",
    "commented out": CLEAN.replace("sample", "sample-id").replace("B", "#C,1,1,1\nB"),
    "taxpasta": "taxonomy_id,rank,A,B\nOtu1,genus,1200,4\nOtu2,species,0,5\nOtu3,species,3,6\n",
    "mothur": "label\tGroup\tnumOtus\tOtu1\tOtu2\tOtu3\n1\tA\t3\t1200\t0\t3\t\n1\tB\t3\t4\t5\t6\n",
}

REFUSED = {
    "is empty": "",
    "no table of numbers": "sample,Otu1\n",
    "give --samples-in": ",x,y\na,1,2\nb,3,4\nc,5,6\n",
    "line 3: 'B' under 'Otu3' is empty": CLEAN.removesuffix(",6\n"),
    "line 3: 'B' under 'Otu2' is 'NA'": CLEAN.replace("5", "NA"),
    "'inf', which is not a number": CLEAN.replace("5", "inf"),
    "line 3: 5 cells under 4 headings": CLEAN.replace("6", "6,7"),
    "line 2: a quote": CLEAN.replace("A", '"A'),
    "feature 'Otu1' appears twice": CLEAN.replace("Otu2", "Otu1"),
    "sample number 2 has no name": CLEAN.replace("B", ""),
    "the rows have no names": "Otu1,Otu2\n1,2\n3,4\n",
    "if the point marks thousands": CLEAN.replace("1200", "1.201"),
    "1.200 stands among whole counts": CLEAN.replace("1200", "1.200"),
    "'x' has decimals among whole counts": "sample,x,one,two,six\nA,1.5,7,8,9\nB,2.5,4,5,6\n",
    "tax.summary": "taxlevel\trankID\ttaxon\tdaughterlevels\ttotal\tA\n0\t0\tRoot\t1\t5\t5\n",
    "'B' has no row for label 0.03": "label,Group,numOtus,Otu1\n0.03,A,1,5\n0.04,B,1,6\n",
    "do not add up": "#Compressed Format:\nRepresentative_Sequence\ttotal\tA\nx\t5\t1,4\n",
    "not a whole BIOM table": '{"rows": [{"id": ',
    "the numbers have no header": "A,0.5,0.5\nB,0.1,0.9\n",
    "'Sum' is neither the total": "OTU,Sum,Win,Spr\nOtu1,9,70,3\nOtu2,90,5,1\n",
    "give --set-aside x if it is not a sample": "OTU,a,b,c,x\nOtu1,1,2,3,1.5\nOtu2,4,5,6,2.5\n",
    "take the shares past": "sample,Partners,a,b\nA,2,0.5,0.5\nB,1,0.1,0.9\n",
    "'Titre' is not named like": f"sample,{','.join(f'ASV{n}' for n in range(10))},Titre\n"
    f"A{',5' * 11}\n",
    "stacks several ranks": "Rank,Taxon,A\nGenus,Prevotella,4\nSpecies,Prevotella bivia,3\n",
    "Bracken's report on one sample": "name,added_reads,new_est_reads\nPrevotella,1,2\n",
    "if 'tube' heads the names": "tube,Otu1,Otu2\nA,1,2,\nB,3,4,\n",
    "sum to 300%": "taxon,A,B\nx1,99.5,100\nx2,100,99.5\nx3,100.0,60.5\nx4,0.5,40\n",
    "those of 'B' to 140%": "sample,Otu1,Other,Otu2\nA,1,0,0\nB,0.6,0.4,0.4\n",
    "--keep to count both": "sample,Prevotella,Sneathia,Prevotella\nA,1,2,3\n",
    "line 3: 'Sneathia_amnii' under 'B'": "Genus,Species,A,B\nX,,1,2\nSneathia,amnii,3,4o\n",
    "a web page": "<!DOCTYPE html>\n<html>",
}


@pytest.mark.parametrize("form", SAME)
def test_the_form_does_not_change_the_counts(saved, form):
    assert read_counts(saved(SAME[form])).to_dict("index") == COUNTS


@pytest.mark.parametrize("message", REFUSED)
def test_a_doubtful_table_is_refused_with_the_cause(saved, message):
    with pytest.raises(TwowayError, match=message):
        read_table(saved(REFUSED[message]))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["Søren", "37°C", "Meë Gébö-Soçfâfö"])
def test_the_encoding_does_not_change_a_name(saved, encoding, name):
    assert read_counts(saved(CLEAN.replace("B", name).encode(encoding))).index[1] == name


def test_an_accent_deep_in_a_large_file_is_decoded(saved):
    content = "a" * 3_000_000 + "é"
    assert text.read_text(saved(content.encode("cp1252"))) == content


@pytest.mark.parametrize(("suffix", "module"), [("gz", gzip), ("bz2", bz2), ("xz", lzma)])
def test_compressed_files_are_read_whole_or_refused(saved, suffix, module):
    packed = module.compress(CLEAN.encode())
    assert read_counts(saved(packed, f"t.csv.{suffix}")).to_dict("index") == COUNTS
    assert read_counts(saved(packed, "unnamed")).to_dict("index") == COUNTS
    assert read_counts(saved(CLEAN, f"unpacked.{suffix}")).to_dict("index") == COUNTS
    with pytest.raises(TwowayError, match="cut short"):
        read_table(saved(packed[:-6], f"t.csv.{suffix}"))


def test_a_zip_is_read_if_it_has_one_file(tmp_path):
    with zipfile.ZipFile(tmp_path / "t.zip", "w") as archive:
        archive.writestr("t.csv", CLEAN)
    assert read_counts(tmp_path / "t.zip").to_dict("index") == COUNTS
    with zipfile.ZipFile(tmp_path / "t.zip", "a") as archive:
        archive.writestr("other.csv", CLEAN)
    with pytest.raises(TwowayError, match="archive of 2 files"):
        read_table(tmp_path / "t.zip")


def test_worksheets_are_chosen_by_title_and_never_guessed(tmp_path):
    book, path = openpyxl.Workbook(), tmp_path / "study.xlsx"
    sheets = {"Metadata": [["sample", "day"], [7, 1]], "Counts": [["sample", "Otu1"], [7, 30]]}
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(path)
    study = read_table(path, metadata=path)
    assert (study.counts.totals["7"], study.metadata.loc["7", "day"]) == (30, "1")
    book["Counts"].title = "S2"
    book.save(path)
    with pytest.raises(TwowayError, match="several sheets"):
        read_table(path)


@pytest.mark.parametrize("shares", ["0,25;0,75", "25,5%;76,5%", "0.25;7.5E-01"])
def test_proportions_are_read_however_they_are_spelt(saved, shares):
    counts = read_table(saved(f"sample;a;b\nA;{shares}\n")).counts
    assert not counts.are_reads
    assert counts.proportions().toarray().tolist() == [[0.25, 0.75]]


def test_orientation_comes_from_the_option_the_metadata_or_the_taxonomy(saved):
    table = saved(",x,y\na,1,2\nb,3,4\nc,5,6\n")
    metadata = saved("id,site\nx,gut\ny,skin\n", "metadata.csv")
    taxonomy = saved("x\tBacteria;Firmicutes;\ny\tBacteria;Bacteroidetes;\n", "x.taxonomy")
    assert list(read_counts(table, samples_in="columns").index) == ["x", "y"]
    assert list(read_counts(table, metadata=metadata).index) == ["x", "y"]
    assert list(read_counts(table, taxonomy=taxonomy).index) == ["a", "b", "c"]


def test_a_sum_is_left_out_under_any_name(saved):
    rows = "".join(f"S{n},{n},2,3,{n + 5}\n" for n in range(4))
    assert list(read_counts(saved(f"sample,a,b,c,Gesamt\n{rows}"))) == ["a", "b", "c"]


def test_samples_may_be_named_like_facts(saved):
    table = saved("Species,Day,Mouse,Sample\nPrevotella bivia,1,2,3\n")
    assert list(read_counts(table).index) == ["Day", "Mouse", "Sample"]


@pytest.mark.parametrize("name", ["SD", "SV", "Max", "Total DNA", "Sum_2019", "0.5h"])
def test_samples_may_be_named_like_statistics(saved, name):
    table = saved(f"OTU,0.1h,{name}\nOtu1,998,990\nOtu2,2,10\n")
    assert list(read_counts(table).index) == ["0.1h", name]


def test_a_row_named_like_a_heading_is_not_the_header(saved):
    assert list(read_counts(saved(",Otu1,Otu2\nA,1,2\nB,5,6\nSample,3,4\n")).index) == [
        "A",
        "B",
        "Sample",
    ]


def test_import_never_writes_over_its_input_or_under_a_misleading_name(twoway, saved, tmp_path):
    table = saved(CLEAN, "t.tsv")
    for output, message in ((table, "overwrite"), (tmp_path / "x.rds", "ends in .tsv")):
        assert message in twoway("import", table, "-o", output, status=2).stderr


def test_a_taxon_is_kept_though_it_equals_the_rest_or_follows_a_total(saved):
    rows = "".join(f"S{n},{n + 5},{n},2,3,{2 * n + 10},0\n" for n in range(4))
    table = saved(f"sample,Prevotella,a,b,c,Total,Unassigned\n{rows}")
    assert list(read_counts(table)) == ["Prevotella", "a", "b", "c", "Unassigned"]


@pytest.mark.parametrize("rows", ["A,90,5,5\nB,33,33,33\nC,50,26,25\n", "A,45%,2%,3%\n"])
def test_whole_percentages_are_not_reads(saved, rows):
    counts = read_table(saved(f"sample,a,b,c\n{rows}")).counts
    assert not counts.are_reads
    assert counts.proportions()[0, 0] == pytest.approx(0.9)


@pytest.mark.parametrize(
    "table", ["sample,a,b\nA,0.5,0.5\nB,NA,NA\n", "OTU,A,B\na,0.5,NaN\nb,0.5,NaN\n"]
)
def test_shares_of_no_reads_are_an_empty_sample(saved, table):
    assert read_table(saved(table)).counts.totals.to_dict() == {"A": 1, "B": 0}


def test_a_stacked_table_keeps_reads_that_stop_above_the_rank(saved):
    clades = {"UNKNOWN": 7, "d__B": 100, "d__B|g__X": 90, "d__B|g__X|s__X_a": 8, "d__B|g__Y": 10}
    table = saved("#Classification,A\n" + "".join(f"{c},{n}\n" for c, n in clades.items()))
    kept = {"d__B|g__X|unclassified": 82, "d__B|g__X|s__X_a": 8, "d__B|g__Y": 10}
    assert read_counts(table).loc["A"].to_dict() == kept
    assert read_counts(table, rank="genus").loc["A"].to_dict() == {"X": 90, "Y": 10}


def test_a_taxonomy_matches_hashes_that_r_has_rewritten(saved):
    one, other = "4" * 32, "a" * 32
    taxonomy = saved(f"Feature ID,Taxon\n{one},k__B;g__X\n{other},k__B;g__Y\n", "taxonomy.csv")
    study = read_table(saved(f",X{one},{other}\nA,1,2\n"), taxonomy=taxonomy)
    assert list(study.taxonomy["genus"]) == ["X", "Y"]


def test_metadata_after_a_bar_plots_lineages_is_not_counted(saved):
    study = read_table(saved("index,k__B;p__F,k__B;p__P,Unassigned;__,elevation\nA,1,2,3,900\n"))
    assert (study.counts.totals["A"], study.metadata.loc["A", "elevation"]) == (6, "900")


def test_rows_with_ranks_and_no_identifier_are_named_by_taxon(saved):
    table = "Family,Genus,Species,A\nF,Prevotella,bivia,1\nF,Prevotella,NA,2\nF,NA,NA,3\nF,,,4\n"
    assert list(read_counts(saved(table))) == ["Prevotella_bivia", "Prevotella", "F", "F_2"]


def test_a_parent_with_reads_of_its_own_is_not_a_stacked_rank(saved):
    table = saved("taxon,A\nk__Bacteria,1\nk__Bacteria;p__Firmicutes,50\n")
    assert read_table(table).counts.totals["A"] == 51


def test_tables_past_a_limit_are_refused(saved, monkeypatch):
    with (
        pytest.raises(TwowayError, match="unpacked"),
        text.open_text(saved(gzip.compress(bytes(3_000_000)), "zeros.gz"), limit=2_000_000),
    ):
        pass
    monkeypatch.setattr(limits, "MAX_SAMPLES", 1)
    with pytest.raises(TwowayError, match="more than 1 samples"):
        read_table(saved(CLEAN))
    monkeypatch.setattr(grid, "MAX_LINE_CHARACTERS", 10)
    with pytest.raises(TwowayError, match="characters in a line"):
        read_table(saved(CLEAN))


@pytest.mark.parametrize(
    ("content", "samples"),
    [
        ("OTU,Sample,N\nOtu1,1,2\nOtu2,0,4\nOtu3,0,4\n", ["Sample", "N"]),
        ("Genus,Count,Sample,B\nSneathia,1,2,3\nDialister,0,4,5\n", ["Count", "Sample", "B"]),
        (",Otu1,Otu2\nSample,1,2\nB,5,6\n", ["Sample", "B"]),
        (",Otu1,Otu2\nOTU,1,2\nB,5,6\nC,5,6\n", ["OTU", "B", "C"]),
        ("OTU,A,Length,B\nOtu1,5,6,7\nOtu2,1,9,3\n", ["A", "Length", "B"]),
        ("OTU,A,B,Size\nOtu1,5,6,7\nOtu2,1,9,3\n", ["A", "B", "Size"]),
        ("OTU,Sample,N\nOtu1,1,2\nOtu2,1,4\nOtu1,2,5\n", ["1", "2"]),
    ],
)
def test_samples_may_be_named_like_headings(saved, content, samples):
    assert list(read_counts(saved(content)).index) == samples


def test_each_part_of_the_layout_can_be_overridden(saved):
    table = saved("tube,code,Gewicht,x,y,z\nt1,A,3,1.2,2,0\nt2,B,4,4.9,5,1\n")
    study = read_table(table, samples_in="rows", name_column="code", taxa="x..y", units="reads")
    assert study.counts.to_frame().to_dict("index") == {
        "A": {"x": 1, "y": 2},
        "B": {"x": 5, "y": 5},
    }
    assert study.metadata.loc["B"].to_dict() == {"tube": "t2", "Gewicht": "4", "z": "1"}
    assert "'Gewicht', 'z' (not among --taxa)" in "".join(study.layout.lines())
    table = saved("sample,pH,Otu1,Otu2\nA,1,1,2\nB,3,0,1\nC,?,0,1\n")
    shares = read_counts(table, keep="pH", set_aside="C,Otu1", units="proportions")
    assert shares.loc["B"].to_dict() == {"pH": 0.75, "Otu2": 0.25}
    with pytest.raises(TwowayError, match="--set-aside 'Otu9' is not among"):
        read_table(table, set_aside="Otu9")


def test_a_data_frame_is_checked_as_a_file_is():
    frame = pd.DataFrame({"birthweight_g": [3100, 3500, 2900, 4000, 3300]}, [1, 2, 3, 4, 5])
    frame = frame.assign(Prevotella=[0, 900, 5, 0, 70], Sneathia=[800, 0, 0, 9, 3], site="gut")
    taxonomy = pd.DataFrame({"Family": "F", "Genus": ["P", "S"]}, ["Prevotella", "Sneathia"])
    metadata = pd.DataFrame({"sample": [5, 1], "day": pd.to_datetime(["2020-01-31", None])})
    study = read_table(frame, taxonomy=taxonomy, metadata=metadata)
    assert study.counts.totals.to_dict() == {"1": 800, "2": 900, "3": 5, "4": 9, "5": 73}
    assert list(study.taxonomy["genus"]) == ["P", "S"]
    assert list(study.metadata.loc["5"]) == ["2020-01-31", "gut", "3300"]
    assert read_counts(read_counts(frame).T).equals(read_counts(frame))
    with pytest.raises(TwowayError, match="'2' under 'Sneathia' is empty"):
        read_table(frame.assign(Sneathia=[1, None, 0, 3, 4]))
