"""Files that were once misread, against their right results."""

import numpy as np
import pandas as pd
import pytest

from twoway.importing.metadata import read_metadata
from twoway.importing.read import read_counts, read_table
from twoway.metadata.spellings import with_iso_dates


@pytest.fixture
def cases(data):
    return data / "faults/tables"


@pytest.mark.parametrize(
    ("name", "is_taxonomy", "rank"),
    [
        ("01_metaphlan_short_parent.tsv", False, None),
        ("02_stacked_rank_columns.tsv", False, None),
        ("03_eight_ranks.tsv", False, "genus"),
        ("04_cutoff.sintax", True, "genus"),
        ("06_two_species_columns.tsv", True, "species"),
        ("07_numeric_class.txt", False, None),
        ("08_blca.txt", True, "genus"),
        ("09_barplot_renamed.csv", False, None),
        ("10_barplot_repeats.csv", False, None),
        ("11_emu_blanks.tsv", False, None),
        ("12_rank1_columns.tsv", True, "genus"),
    ],
)
def test_each_table_gives_its_expected_counts(cases, name, is_taxonomy, rank):
    table, taxonomy = (cases / "counts.tsv", cases / name) if is_taxonomy else (cases / name, None)
    counts = read_counts(table, taxonomy=taxonomy, rank=rank)
    expected = pd.read_table((cases / name).with_suffix(".expected.tsv"), index_col=0)
    assert (list(counts.index), list(counts)) == (list(expected.index), list(expected))
    assert np.allclose(counts, expected)


def test_timestamps_are_dates(cases):
    metadata, _ = with_iso_dates(read_metadata(cases / "13_timestamps.tsv"), "host_subject_id")
    expected = pd.read_table(cases / "13_timestamps.expected.tsv")
    assert list(metadata["collection_timestamp"]) == list(expected["collection_timestamp"])


@pytest.mark.parametrize("metadata", [None, "14_birthweight.metadata.tsv"])
def test_a_birth_weight_is_metadata(cases, metadata):
    study = read_table(cases / "14_birthweight.tsv", metadata=metadata and cases / metadata)
    assert list(study.layout.set_aside) == ["birthweight_g"]
    assert study.metadata["birthweight_g"].iloc[0] == "3202"


def test_abbreviated_species_join_their_genus(cases, data):
    genera = read_counts(cases / "15_short_genus.tsv", rank="genus")
    assert genera.loc["A"].to_dict() == {"Lactobacillus": 910, "Atopobium": 50, "Prevotella": 40}
    totals = read_counts(data / "tables/gajer2012/counts.tsv.gz", rank="genus").sum()
    assert totals["Lactobacillus"] > 0.6 * totals.sum()
    assert "unclassified" not in totals


def test_human_reads_are_set_aside(cases):
    study = read_table(cases / "18_kraken_host.tsv")
    assert list(study.counts.totals) == [1000] * 3
    assert study.layout.set_aside == {"s__Homo_sapiens": "the host's, 92% of the table"}


def test_a_sample_may_be_named_size(cases):
    assert list(read_counts(cases / "21_sample_named_size.tsv").index) == ["A", "Size", "B"]
