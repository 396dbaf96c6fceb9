"""Stacked ranks, classifiers' output, the host, and summing by rank."""

import pytest

from twoway.errors import TwowayError
from twoway.formats.counts import write_counts_tsv
from twoway.importing.read import read_counts, read_table
from twoway.importing.taxonomy import read_taxonomy
from twoway.taxonomy.lineages import from_names

TREE = {
    "k__B": 100,
    "k__B|p__F": 70,
    "k__B|p__F|g__X": 70,
    "k__B|p__F|g__X|s__X_a": 30,
    "k__B|p__F|g__X|s__X_b": 40,
    "k__B|p__P": 30,
    "k__B|p__P|g__Y": 30,
    "k__B|p__P|g__Y|s__Y_c": 30,
    "k__B|p__P|g__Y|s__Y_c|t__1": 30,
}


def rows(clades, corner="taxon"):
    return f"{corner},A\n" + "".join(f"{clade},{reads}\n" for clade, reads in clades.items())


@pytest.mark.parametrize("corner", ["clade_name", "taxon"])
@pytest.mark.parametrize("wrong", list(TREE)[:3] + list(TREE)[5:7])
@pytest.mark.parametrize("factor", [0, 0.5])
def test_one_short_parent_changes_nothing(saved, corner, wrong, factor):
    table = saved(rows(TREE | {wrong: int(TREE[wrong] * factor)}, corner))
    assert list(read_counts(table).loc["A"]) == [30, 40, 30]
    assert read_counts(table, rank="phylum").loc["A"].to_dict() == {"F": 70, "P": 30}


def test_a_genus_under_another_phylum_than_its_species_is_counted_once(saved):
    clades = {name: reads for name, reads in TREE.items() if name != "k__B|p__P|g__Y"}
    assert list(read_counts(saved(rows(clades | {"k__B|p__F|g__Y": 30}))).loc["A"]) == [30, 40, 30]


def test_ranks_in_columns_are_unstacked_too(saved):
    cells = {",".join([*c.split("|"), *["NA"] * (4 - c.count("|"))]): n for c, n in TREE.items()}
    table = saved(rows(cells, "Kingdom,Phylum,Genus,Species,Strain"))
    assert read_counts(table).loc["A"].to_dict() == {"X_a": 30, "X_b": 40, "Y_c": 30}
    assert read_counts(table, rank="all").loc["A"].sum() == sum(TREE.values())


def test_reads_that_are_listed_once_all_stay(saved):
    own = dict(zip(TREE, [9, 4, 50, 30, 40, 35, 2, 30, 1], strict=True))
    table = saved(rows({name.replace("|", ";"): n for name, n in own.items()}, "#SampleID"))
    assert list(read_counts(table).loc["A"]) == list(own.values())


def test_reads_that_stop_at_the_genus_are_no_parent(saved):
    table = saved("Genus,Species,A\nSneathia,NA,900\nSneathia,amnii,50\nDorea,NA,9\nDorea,x,2\n")
    assert list(read_counts(table).loc["A"]) == [900, 50, 9, 2]


def test_an_unstacked_table_is_not_cut_again(saved, tmp_path):
    once = read_table(saved(rows({"g__X": 1000, "g__X|s__X_a": 200}, "clade_name"))).counts
    write_counts_tsv(once, tmp_path / "once.tsv")
    assert list(read_counts(tmp_path / "once.tsv").loc["A"]) == [800, 200]


@pytest.mark.parametrize(
    ("corner", "names"),
    [
        ("rank,taxon", ["phylum,F", "family,E", "genus,X", "genus,Y"]),
        ("taxon", ["p__F", "f__E", "g__X", "g__Y"]),
    ],
)
def test_ranks_that_no_lineage_links_need_a_choice(saved, corner, names):
    table = saved(rows(dict(zip(names, [100, 100, 60, 38], strict=True)), corner))
    with pytest.raises(TwowayError, match="give --rank and one of phylum, family, genus"):
        read_table(table)
    assert read_counts(table, rank="genus").loc["A"].to_dict() == {"X": 60, "Y": 38}


@pytest.mark.parametrize(
    "lineage",
    [
        "Bacteria;Bacillati;P;C;Oales;Faceae;G;G s",
        "Eukaryota;Fungi;P;C;Oales;Faceae;G;G s",
        "Bacteria;Anything;P;C;Oales;Faceae;G;G s",
        "Bacteria;P;C;Oales;Faceae;G;G s;strain 7",
        "Bacteria;P;C;Actinobacteridae;Oales;Corynebacterineae;Faceae;G;s",
        "cellular organisms;Bacteria;Terrabacteria group;P;C;Oales;Faceae;G;G s",
        "P;C;Oales;Faceae;G;G s",
    ],
)
def test_ranks_are_placed_whatever_the_lineages_length(lineage):
    assert from_names([lineage])[0][1:] == ("P", "C", "Oales", "Faceae", "G", "G_s")


def test_a_kingdom_is_known_from_the_other_lineages():
    assert from_names(["Bacteria;K;P;C;Oales", "Bacteria;K;Q"])[1][:3] == ("Bacteria", "Q", "")


@pytest.mark.parametrize(
    "content",
    [
        "a;size=9;\td:B(1.00),g:X(0.60)\t+\td:B,g:X\nb\td:B(0.9),g:Y(0.2)\t-\td:B\nc\t\t\t\n",
        "a\td:B(1.00),g:X(0.90)\t+\nb\td:B(0.9),g:Y(0.2)\t+\n",
        "a\tsuperkingdom:B;100.0;genus:X;61.5;\nb\tUnclassified\n",
        "a\t\tB\tdomain\t1.0\tX\tgenus\t0.8\nb\t-\tB\tdomain\t1.0\tY\tgenus\t0.31\n",
        "\tta1\tta2\na\tk__B\tg__X\nb\tk__B\tNA\n",
        "Kingdom\tGenus\tSpecies\na\tB\tX\t\nb\tB\t\t\n",
    ],
    ids=["SINTAX", "SINTAX uncut", "BLCA", "RDP", "prefixes", "R, last column empty"],
)
def test_a_classifiers_genera_are_those_that_it_supports(saved, content):
    assert list(read_taxonomy(saved(content), ["a", "b"])["genus"][:2]) == ["X", ""]


@pytest.mark.parametrize(
    "content",
    [
        "name,taxonomy_id,A_num,A_frac\nHomo sapiens,9606,90,0.9\nPrevotella bivia,28125,10,0.1\n",
        "taxonomy_id,A\n9606,90\n28125,10\n",
        "#OTU ID,A,taxonomy\n7,90,k__Eukaryota; p__Chordata; g__Mus\n8,10,k__Bacteria; g__Dorea\n",
    ],
)
def test_the_host_is_set_aside_unless_it_is_wanted(saved, content):
    study = read_table(saved(content))
    assert study.counts.totals["A"] == 10
    assert "the host's, 90% of the table" in study.layout.left_out()
    assert read_table(saved(content), keep="host").counts.totals["A"] == 100


def test_summing_stops_if_most_reads_would_have_no_name(saved):
    table = saved("OTU,A,taxonomy\nOtu1,70,k__B;p__F\nOtu2,30,k__B;p__F;g__X\n")
    with pytest.raises(TwowayError, match=r"70% of the table would be unclassified, led by 'Otu1'"):
        read_table(table, rank="genus")
    genera = read_counts(table, rank="genus", keep="unclassified")
    assert genera.loc["A"].to_dict() == {"F_unclassified": 70, "X": 30}


def test_a_taxon_with_no_lineage_keeps_its_name(saved):
    table = saved("sample,G. vaginalis,L.iners,L. rara,BVAB1,L_crispatus\nA,9,8,1,2,7\n")
    genera = {"Gardnerella": 9, "Lactobacillus": 15, "L. rara": 1, "BVAB1": 2}
    assert read_counts(table, rank="genus").loc["A"].to_dict() == genera


LINES = [
    ("Bacteria", "Firmicutes", "Bacilli", "Lactobacillales", "Streptococcaceae", "Streptococcus"),
    ("Bacteria", "Firmicutes", "Bacilli", "Lactobacillales", "Lactobacillaceae", "Lactobacillus"),
    ("Bacteria", "Bacteroidetes", "Bacteroidia", "Bacteroidales", "Prevotellaceae", "Prevotella"),
]
READS = [(900, 20, 0), (5, 700, 60), (40, 0, 300)]


def clades():
    """The reads of every clade, by its names from the top down."""
    found = {}
    for line, reads in zip(LINES, READS, strict=True):
        for depth in range(1, 7):
            earlier = found.get(line[:depth], (0, 0, 0))
            found[line[:depth]] = [a + b for a, b in zip(earlier, reads, strict=True)]
    return {path: ",".join(map(str, reads)) for path, reads in found.items()}


def test_stacked_ranks_under_bare_names_are_not_summed(saved):
    rows = "".join(f"{path[-1]},{reads}\n" for path, reads in clades().items())
    with pytest.raises(TwowayError, match=r"stacks several ranks.*--taxa"):
        read_table(saved(f"taxon,A,B,C\n{rows}"))


def test_stacked_ranks_in_numbered_columns(saved):
    header = ",".join(f"Level{n}" for n in range(1, 7))
    rows = "".join(f"{','.join(p)}{',' * (7 - len(p))}{reads}\n" for p, reads in clades().items())
    counts = read_table(saved(f"{header},A,B,C\n{rows}")).counts
    assert counts.to_frame().to_dict("list") == {
        line[-1]: list(reads) for line, reads in zip(LINES, READS, strict=True)
    }


def test_silvas_numbered_prefixes_give_a_place_and_not_a_rank(saved):
    names = ("Bacteria", "Bacillati", *LINES[0][1:])
    lineage = ";".join(f"D_{n}__{name}" for n, name in enumerate(names))
    study = read_table(saved(f"taxon\tA\n{lineage}\t5\n"), rank="genus")
    assert list(study.counts.features) == ["Streptococcus"]


def test_an_unknown_abbreviation_is_a_species_of_no_known_genus(saved):
    table = saved("sample,L. iners,N. subflava,H. sapiens\nA,50,7,900\n")
    assert list(read_table(table, rank="genus").counts.features) == ["Lactobacillus", "N. subflava"]
    assert read_table(table, rank="species").taxonomy["species"].all()
