"""Whatever we write reads back unchanged."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from skbio import DistanceMatrix

from twoway.counts import Counts
from twoway.files import read_tsv
from twoway.formats.counts import (
    write_biom,
    write_biom_json,
    write_counts_tsv,
    write_shared,
)
from twoway.formats.distances import write_distances
from twoway.headings import RANKS
from twoway.importing.grid import tidy
from twoway.importing.matrices import read_distances
from twoway.importing.read import read_table
from twoway.importing.taxonomy import read_taxonomy
from twoway.mothur import run_mothur
from twoway.run import Run
from twoway.taxonomy.lineages import parse_lineage

name = st.one_of(
    st.text("aB10 ,;:.\"'#=$<>/\\é样-", min_size=1, max_size=6).map(tidy).filter(bool),
    st.sampled_from(["NA", "nan", "001", "1E5", "TRUE", "1", "2", "0"]),
)
names = st.lists(name, min_size=2, max_size=6, unique=True)


@st.composite
def tables(draw):
    samples, features = draw(names), draw(names)
    reads = st.one_of(st.just(0), st.integers(0, 2**40))
    values = draw(arrays(np.int64, (len(samples), len(features)), elements=reads))
    if draw(st.booleans()):
        values = values / values.sum(axis=1, keepdims=True).clip(1)
    return Counts.of(values, samples, features)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("round trips")


@pytest.mark.parametrize(
    ("write", "file"),
    [
        (write_counts_tsv, "t.tsv"),
        (write_counts_tsv, "t.tsv.gz"),
        (write_biom_json, "t.json"),
        (write_biom, "t.biom"),
    ],
)
@given(counts=tables())
def test_counts_read_back_unchanged(folder, write, file, counts):
    write(counts, folder / file)
    back = read_table(folder / file, keep=list(counts.features)).counts
    assert (list(back.samples), list(back.features)) == (
        list(counts.samples),
        list(counts.features),
    )
    assert back.are_reads == counts.are_reads
    assert np.array_equal(back.matrix.toarray(), counts.matrix.toarray())


@pytest.mark.parametrize("file", ["d.tsv", "d.npz"])
@given(ids=names, seed=st.integers(0, 99), scale=st.sampled_from([0.5, 300]))
def test_distances_read_back_to_eight_decimals(folder, file, ids, seed, scale):
    half = np.triu(np.random.default_rng(seed).random((len(ids), len(ids))), 1) * scale
    write_distances(DistanceMatrix(half + half.T, ids), folder / file)
    back = read_distances(folder / file)
    assert list(back.ids) == ids
    assert np.allclose(back.data, half + half.T, rtol=0, atol=6e-9)


@given(counts=tables(), depths=st.lists(st.integers(1, 7), min_size=6, max_size=6))
def test_lineages_read_back_from_taxonomy_and_biom(folder, counts, depths):
    ranks = ["Bacteria", "Firmicutes", "Bacilli", "Order 1", "[Family]", "Genus", "iners"]
    lineages = [parse_lineage(";".join(ranks[:n])) for n in depths[: len(counts.features)]]
    Run.at(folder).otus.save_table(counts, pd.DataFrame(lineages, counts.features, list(RANKS)))
    folder = folder / "otus"
    assert read_tsv(folder / "taxonomy.tsv", text=("name",))["name"].is_unique
    for back in (
        read_taxonomy(folder / "taxonomy.tsv"),
        read_table(folder / "counts.biom").taxonomy,
    ):
        assert list(back.index) == list(counts.features)
        assert list(back.itertuples(index=False, name=None)) == lineages


def test_the_same_counts_give_the_same_biom_bytes(tmp_path):
    counts = Counts.of([[1, 0], [2, 3]], ["A", "B"], ["x", "y"])
    for file in ("1.biom", "2.biom"):
        write_biom(counts, tmp_path / file)
    assert (tmp_path / "1.biom").read_bytes() == (tmp_path / "2.biom").read_bytes()


@pytest.mark.parametrize("scale", [1, 0.1, 10**9])
def test_mothur_reads_a_shared_file_whatever_the_names_and_units(need, tmp_path, scale):
    need("mothur")
    values = np.array([[9, 0, 1], [2, 3, 5], [0, 4, 6], [1, 1, 8]]) * scale
    samples, features = ["a b", "a_b", '#1-"é"', "x,y;z/(w)"], ["L. iners", "k__B; g__X", '"1"']
    write_shared(Counts.of(values, samples, features), tmp_path / "t.shared")
    run_mothur("dist.shared", tmp_path, seed=1, shared="t.shared", calc="braycurtis")
    distances = read_distances(next(tmp_path.glob("*.dist")))
    others = ["a_b", "#1-_é_", "x,y;z/(w)"]
    assert [distances["a_b_2", name] for name in others] == pytest.approx([0.7, 0.9, 0.8])


def test_mothur_reads_our_shared_file_and_we_read_its_distances(need, tmp_path):
    need("mothur")
    counts = Counts.of([[9, 0, 1], [2, 3, 5], [0, 4, 6]], ["A", "B", "C"], ["Otu1", "Otu2", "Otu3"])
    write_shared(counts, tmp_path / "t.shared")
    for layout in ("lt", "square", "column"):
        run_mothur(
            "dist.shared", tmp_path, seed=1, shared="t.shared", calc="braycurtis", output=layout
        )
        (made,) = tmp_path.glob(f"*.{layout}.dist")
        distances = read_distances(made)
        assert distances.ids == ["A", "B", "C"]
        assert distances.data[np.triu_indices(3, 1)] == pytest.approx([0.7, 0.9, 0.2])
