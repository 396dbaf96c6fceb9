"""Real R writes objects that twoway reads, and reads what twoway writes."""

import os
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from skbio.metadata import SampleMetadata

from twoway.counts import Counts
from twoway.errors import TwowayError
from twoway.files import write_tsv
from twoway.formats.counts import write_biom_json
from twoway.importing.read import read_table
from twoway.metadata.sample_data import sample_data

COUNTS = {"001": [9, 0, 1], "NA": [2, 3, 5], "Søren": [0, 4, 6]}
FACTS = {
    "site": ["gut", "", "skin"],
    "day": ["1", "", "3"],
    "pH": ["4.5", "5", "7"],
    "taken": ["2020-01-31", "2020-02-01", "2020-02-02"],
    "ill": ["TRUE", "FALSE", ""],
}
READ_BACK = """
suppressMessages(library(phyloseq))
ps <- import_biom("counts.json", parseFunction = parse_taxonomy_greengenes)
sample_data(ps) <- read.delim("sample_data.tsv", row.names = 1, na.strings = "",
                              colClasses = c(sample.id = "character"))
cat(sample_names(ps), sample_sums(ps), tax_table(ps)[1, "Species"], sample_data(ps)$c1 * 2,
    sample_data(ps)$note[1], sep = "|")
"""


def rscript(folder, *arguments):
    environment = os.environ | {"LC_ALL": "C.UTF-8"}
    done = subprocess.run(
        ["Rscript", *arguments], cwd=folder, env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def objects(need, tmp_path_factory):
    need("Rscript")
    folder = tmp_path_factory.mktemp("r")
    rscript(folder, Path(__file__).with_name("objects.R"))
    return folder


@pytest.mark.parametrize(
    "files",
    [
        "samples_in_rows.rds",
        "taxa_in_rows.rds",
        "experiment.rds",
        "ranged_sparse.rds",
        "melted.rds",
        "seqtab.rds taxa.rds facts.rds",
        "frame.rds samples_in_rows.rds experiment.rds",
        "otu_table.rds experiment.rds taxa_in_rows.rds",
        "parts.RData parts.RData parts.RData",
    ],
)
def test_each_kind_of_object_gives_the_same_study(objects, files):
    paths = [objects / name for name in files.split()]
    study = read_table(paths[0], **dict(zip(("taxonomy", "metadata"), paths[1:], strict=False)))
    counts = study.counts.to_frame().sort_index(axis=1)
    assert counts.T.to_dict("list") == COUNTS
    assert list(study.taxonomy.sort_index()["species"]) == ["Lactobacillus_iners", "", ""]
    assert study.metadata.loc[list(COUNTS)].to_dict("list") == FACTS


def test_refseq_gives_the_sequences(objects):
    sequences = read_table(objects / "refseq.rds").sequences
    assert sequences.to_dict() == {"ASV1": "GGCA", "ASV2": "ACGTNRY"}


def test_of_several_objects_the_user_chooses(objects):
    with pytest.raises(TwowayError, match=r"'two\$all', 'two\$first', 'seqtab'\); give --object"):
        read_table(objects / "several.RData")
    assert list(read_table(objects / "several.RData", objects="two$first").counts.samples) == [
        "001"
    ]
    with pytest.raises(TwowayError, match="no counts here"):
        read_table(objects / "model.rds")


def test_a_file_that_is_cut_short_is_refused(objects, saved):
    whole = (objects / "ranged_sparse.rds").read_bytes()
    for size in range(20, len(whole), 97):
        with pytest.raises(TwowayError, match="damaged"):
            read_table(saved(whole[:size], "cut.rds"))


@pytest.mark.parametrize(
    ("name", "options", "shape", "reads"),
    [
        ("dada2_phyloseq.rds", {}, (1, 86), 20_753),
        ("dada2_TreeSummarizedExperiment.rds", {}, (1, 86), 20_753),
        ("DADA2_table.rds", {}, (1, 86), 20_753),
        ("ASV_table.tsv", {}, (1, 86), 20_753),
        ("mockDilutions.RData", {"objects": "ps"}, (10, 1414), 1_675_028),
    ],
)
def test_published_objects_have_their_stated_reads(data, name, options, shape, reads):
    counts = read_table(data / "tables/format_r" / name, **options).counts
    assert (counts.matrix.shape, counts.totals.sum()) == (shape, reads)


def test_phyloseq_and_qiime_load_what_is_written(need, tmp_path):
    need("Rscript")
    counts = Counts.of(np.array(list(COUNTS.values())), COUNTS, ["Otu1", "Otu2", "Otu3"])
    taxonomy = read_table(counts.to_frame().set_axis(["L. iners", "x1", "x2"], axis=1)).taxonomy
    write_biom_json(counts, tmp_path / "counts.json", taxonomy)
    metadata = pd.DataFrame({"id": "7", "C1": "x", "note": 'it\'s "so" #1'}, counts.samples)
    shares = pd.DataFrame({"c1": [0.25, 1]}, ["001", "NA"])
    write_tsv(sample_data(metadata, shares), tmp_path / "sample_data.tsv")
    read_back = rscript(tmp_path, "-e", READ_BACK)
    assert read_back == '001|NA|Søren|10|10|10|Lactobacillus_iners|0.5|2|NA|it\'s "so" #1'
    qiime = SampleMetadata.load(str(tmp_path / "sample_data.tsv"))  # QIIME 2's reader, ported
    assert list(qiime.ids) == list(COUNTS)
    assert {name: column.type for name, column in qiime.columns.items()} == {
        "id_metadata": "numeric",
        "C1_metadata": "categorical",
        "note": "categorical",
        "c1": "numeric",
    }
