import pytest

from twoway.counts import Counts
from twoway.importing.taxonomy import read_taxonomy
from twoway.taxonomy.lineages import from_names, parse_lineage
from twoway.taxonomy.naming import readable_names
from twoway.taxonomy.ranks import complete


@pytest.mark.parametrize(
    ("text", "lineage"),
    [
        (
            "k__B; p__F; c__; o__; f__; g__Lactobacillus; s__iners",
            "B,F,,,,Lactobacillus,Lactobacillus_iners",
        ),
        (
            "d__B;g__Prevotella;s__Prevotella bivia;t__DSM 20514",
            "B,,,,,Prevotella,Prevotella_bivia",
        ),
        ("D_0__B;D_1__F;D_5__G;D_6__uncultured bacterium", "B,F,,,,G,"),
        ('Bacteria(100);"F"(99);"F"_unclassified(99);', "Bacteria,F,,,,,"),
        ("Root;Bacteria;F", "Bacteria,F,,,,,"),
        ("k__B|p__F|c__C", "B,F,C,,,,"),
        ("d:B,p:F,g:G", "B,F,,,,G,"),
        ("Unassigned;__", ",,,,,,"),
    ],
)
def test_lineage_strings_are_split_into_ranks(text, lineage):
    assert ",".join(parse_lineage(text)) == lineage


def test_names_give_only_the_ranks_that_they_show():
    labels = ["Sneathia amnii", "g_Megasphaera", "Lachnospiraceae.10", "Proteobacteria.3", "Other"]
    assert [",".join(lineage[-3:]) for lineage in from_names(labels)] == [
        ",Sneathia,Sneathia_amnii",
        ",Megasphaera,",
        "Lachnospiraceae,,",
        ",,",
        ",,",
    ]


def test_otus_of_a_genus_are_numbered_by_abundance(tmp_path):
    (tmp_path / "t.csv").write_text(
        "id,Genus,Species\n7,Sneathia,\n8,Sneathia,\n9,Sneathia,amnii\n"
    )
    counts = Counts.of([[1, 5, 2, 9]], ["A"], ["7", "8", "9", "a" * 31 + "0"])
    names = readable_names(counts, complete(read_taxonomy(tmp_path / "t.csv"), counts.features))
    assert list(names) == ["Sneathia2", "Sneathia1", "Sneathia_amnii", "ASV_aaaaaaaa"]


def test_a_taxonomy_is_matched_by_sequence_if_its_identifiers_do_not(tmp_path):
    (tmp_path / "t.tsv").write_text("ASV_ID\tGenus\tsequence\nabc\tSneathia\tACGT\n")
    assert read_taxonomy(tmp_path / "t.tsv", ["ACGT"]).loc["ACGT", "genus"] == "Sneathia"
