"""Published tables, and the awkward files, against what their sources state."""

import numpy as np
import pandas as pd
import pytest

from twoway.errors import TwowayError
from twoway.importing.matrices import read_distances
from twoway.importing.metadata import read_metadata
from twoway.importing.read import read_counts, read_table
from twoway.metadata.design import Design, find_design
from twoway.taxonomy.naming import readable_names

# Samples, features and the median of the samples' totals.
TABLES = {
    "brooks2015_mock/brooks2015-actual.csv": (80, 7, 1),
    "brooks2015_mock/brooks2015-observed.csv": (80, 8, 14950),
    "brooks2015_mock/counts.tsv.gz": (240, 8, 14480),
    "brooks2015_mock/design_proportions.tsv.gz": (240, 7, 1),
    "format_biom/Aggregated_humanization2.biom": (27, 151, 16745),
    "format_biom/GP_otu_table_rand_short.txt.gz": (28, 500, 24894.5),
    "format_biom/fruits_veggies_taxa_table_wTax.biom": (33, 4095, 1599),
    "format_biom/rich_sparse_otu_table_hdf5.biom": (6, 5, 4),
    "format_biom/study_1457_closed_reference_otu_table.biom": (190, 2505, 4521.5),
    "format_biom/study_816_closed_reference_otu_table.biom": (15, 50, 86),
    "format_dada2/seqtab_nochim.csv": (30, 4598, 126065),
    "format_metaphlan/merged_abundance_table.txt": (6, 16, 100),
    "format_mothur/amazon.full.count_table": (2, 98, 49),
    "format_mothur/esophagus.fn.shared.gz": (3, 87, 219),
    "format_mothur/test.count_table": (20, 1000, 42.5),
    "gajer2012/counts.tsv.gz": (937, 330, 2403),
    "kozich_mice/mice.shared": (360, 2425, 6239),
    "momspi_greengenes/counts.tsv.gz": (2042, 3434, 43812),
    "momspi_mixtures/three_way_counts.tsv.gz": (1000, 323, 10000),
    "momspi_mixtures/two_way_counts.tsv.gz": (1000, 320, 10000),
    "momspi_stirrups/counts.tsv.gz": (2055, 360, 57771),
    "mothur_miseq_sop/final.count_table.gz": (19, 2425, 4656),
    "mothur_miseq_sop/final.opti_mcc.shared": (19, 531, 4656),
    "qiime2_moving_pictures/feature-table.biom": (34, 759, 4139),
    "qiime2_moving_pictures/table-rownamesInSeq.qza": (34, 770, 4010.5),
    "qiime2_moving_pictures/table.qza": (34, 770, 4010.5),
    "ravel2011/gg_otutable.txt": (394, 1093, 2102.5),
    "ravel2011/gg_taxatable.txt": (394, 305, 2102.5),
    "ravel2011/refseq_otutable.txt": (394, 586, 1969),
    "ravel2011/refseq_taxatable.txt": (394, 660, 1969),
    "twins_gut/Twins.csv": (278, 130, 1597.5),
    "valencia_centroids/VALENCIA2_CST_centroids_19Aug2024.csv": (13, 356, 1),
    "valencia_cohort/counts.tsv.gz": (13231, 199, 47192),
    "valencia_centroids/CST_centroids_012920.csv": (13, 199, 1),
}


@pytest.mark.parametrize("name", TABLES)
def test_every_table_is_read_with_no_option(data, name):
    counts = read_table(data / "tables" / name).counts
    assert (*counts.matrix.shape, counts.totals.median()) == pytest.approx(TABLES[name], rel=1e-4)


@pytest.mark.parametrize(
    ("folder", "one", "other"),
    [
        (
            "format_biom",
            "fruits_veggies_taxa_table_wTax.biom",
            "fruits_veggies_taxa_table_wTax.txt",
        ),
        ("format_mothur", "amazon.full.count_table", "amazon.sparse.count_table"),
        ("format_mothur", "test.full.count_table", "test.count_table"),
        ("momspi_stirrups", "abundance-matrix.csv.bz2", "counts.tsv.gz"),
    ],
)
def test_a_table_is_the_same_in_two_formats(data, folder, one, other):
    first, second = (read_table(data / "tables" / folder / name) for name in (one, other))
    assert list(first.counts.samples) == list(second.counts.samples)
    assert list(first.counts.features) == list(second.counts.features)
    assert (first.counts.matrix != second.counts.matrix).nnz == 0
    assert first.taxonomy is second.taxonomy is None or first.taxonomy.equals(second.taxonomy)


@pytest.mark.parametrize(
    "name",
    [
        "clean.tsv",
        "ampliseq.tsv",
        "excel_semicolon.csv",
        "excel_unicode.txt",
        "features_in_rows.tsv",
        "old_mac.txt",
        "r_write_table.txt",
        "supplement.xlsx",
        "with_total_column.csv",
    ],
)
def test_awkward_files_give_the_clean_counts(data, name):
    clean = pd.read_csv(data / "awkward/clean.tsv", sep="\t", index_col=0)
    assert read_counts(data / "awkward" / name).to_dict() == clean.to_dict()


@pytest.mark.parametrize("name", ["numeric_names.tsv", "punctuated_names.tsv"])
def test_awkward_names_are_kept_and_joined_to_metadata(data, tmp_path, name):
    path = data / "awkward" / name
    names = [line.split("\t")[0] for line in path.read_text("utf-8").splitlines()[1:]]
    pd.DataFrame({"sample": names, "n": range(12)})[::-1].to_csv(tmp_path / "m.csv", index=False)
    study = read_table(path, metadata=tmp_path / "m.csv")
    assert list(study.counts.samples) == names
    assert list(study.metadata["n"]) == [str(n) for n in range(12)]


def test_text_in_a_table_becomes_metadata(data):
    study = read_table(data / "awkward/supplement.xlsx")
    assert list(study.metadata["Group"][:2]) == ["case", "control"]


def test_percentages_are_proportions_and_billions_are_counts(data):
    assert not read_table(data / "awkward/percentages.tsv").counts.are_reads
    totals = read_table(data / "awkward/depths.tsv").counts.totals
    assert list(totals[:4]) == [0, 4999, 5000, pytest.approx(3e9, rel=0.01)]


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("awkward/duplicate_name.tsv", "'S01' appears twice"),
        ("awkward/negative.tsv", "'S05' has -3 of 'Gardnerella_vaginalis'"),
        ("awkward/typo.tsv", "line 6: 'S05' under 'Gardnerella_vaginalis' is '12o'"),
        ("awkward/not_euclidean.tsv", "distance matrix"),
        ("tables/format_mothur/test_nogroups.count_table", "no samples"),
    ],
)
def test_a_faulty_table_gets_a_message_with_the_place(data, name, message):
    with pytest.raises(TwowayError, match=message):
        read_table(data / name)


def test_each_label_of_a_shared_file_can_be_taken(data):
    path = data / "tables/format_mothur/esophagus.fn.shared.gz"
    unique, coarse = (read_table(path, label=label).counts for label in ("unique", 0.1))
    assert (len(unique.features), len(coarse.features)) == (593, 58)
    assert unique.totals.equals(coarse.totals)
    with pytest.raises(TwowayError, match=r"one of unique, 0\.00, 0\.01"):
        read_table(path, label="0.5")


@pytest.mark.parametrize("rank", ["phylum", "genus", "species"])
def test_one_rank_of_a_metaphlan_table_is_taken(data, rank):
    study = read_table(data / "tables/format_metaphlan/merged_abundance_table.txt", rank=rank)
    assert np.allclose(study.counts.totals, 100, atol=0.01)
    assert study.taxonomy.iloc[0][rank] == study.counts.features[0] != ""


@pytest.mark.parametrize(
    ("folder", "table", "taxonomy", "commonest"),
    [
        ("ravel2011", "refseq_otutable.txt", None, "Lactobacillus_iners"),
        ("ravel2011", "gg_taxatable.txt", None, "Lactobacillus_iners"),
        ("gajer2012", "counts.tsv.gz", None, "L. iners"),
        ("momspi_stirrups", "counts.tsv.gz", "taxonomy.tsv.gz", "Lactobacillus_iners"),
        ("qiime2_moving_pictures", "table.qza", "taxonomy.qza", "Bacteroides1"),
        ("qiime2_moving_pictures", "feature-table.biom", "taxonomy.tsv", "Bacteroides1"),
        ("mothur_miseq_sop", "final.opti_mcc.shared", "final.cons.taxonomy", "Porphyromonadaceae1"),
    ],
)
def test_features_get_unique_readable_names(data, folder, table, taxonomy, commonest):
    folder = data / "tables" / folder
    study = read_table(folder / table, taxonomy=taxonomy and folder / taxonomy)
    names = readable_names(study.counts, study.taxonomy)
    assert names.is_unique
    assert names.str.len().max() < 70
    assert names.iloc[study.counts.matrix.sum(axis=0).argmax()] == commonest


def test_a_taxonomy_that_matches_nothing_is_refused(data):
    folder = data / "tables/format_dada2"
    with pytest.raises(TwowayError, match=r"no identifier matches.*'ASV1'"):
        read_table(folder / "seqtab_nochim.csv", taxonomy=folder / "tax_table.csv")


def test_summing_by_rank_keeps_every_read(data):
    table, taxonomy = (
        data / f"tables/qiime2_moving_pictures/{n}.qza" for n in ("table", "taxonomy")
    )
    whole, genera = (read_table(table, taxonomy=taxonomy, rank=rank) for rank in (None, "genus"))
    assert genera.counts.totals.equals(whole.counts.totals)
    members = (whole.taxonomy["genus"] == "Bacteroides").to_numpy()
    assert genera.counts.to_frame()["Bacteroides"].sum() == whole.counts.matrix[:, members].sum()


@pytest.mark.parametrize(
    ("name", "samples", "design"),
    [
        (
            "qiime2_moving_pictures/sample-metadata.tsv",
            34,
            ("subject", "days-since-experiment-start", None),
        ),
        ("mothur_miseq_sop/mouse.dpw.metadata", 19, (None, "days_post_wean", None)),
        ("mothur_miseq_sop/mouse.time.design", 19, (None, None, None)),
        ("format_biom/fruits_veggies_metadata.txt", 32, (None, None, None)),
        ("gajer2012/metadata.tsv.gz", 937, ("subject", "day", None)),
        ("brooks2015_mock/metadata.tsv.gz", 240, (None, None, "Plate")),
    ],
)
def test_metadata_gives_the_design(data, name, samples, design):
    metadata = read_metadata(data / "tables" / name)
    assert (len(metadata), find_design(metadata)) == (samples, Design(*design))


def test_mothurs_triangle_and_square_agree(data):
    triangle, square, large = (
        read_distances(data / "tables/kozich_mice" / name)
        for name in (
            "mice_simple.braycurtis.dist",
            "mice_simple.braycurtis_sq.dist",
            "mice.braycurtis.dist",
        )
    )
    assert triangle.ids == square.ids and (triangle.data == square.data).all()
    assert large.data.shape == (348, 348)
    assert large["F3D1", "F3D0"] == triangle["F3D0", "F3D1"] == 0.392162
