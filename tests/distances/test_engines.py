import numpy as np
import pytest

from twoway.counts import Counts
from twoway.distances import mothur_engine, native
from twoway.distances.chunks import split_draws
from twoway.distances.stage import select
from twoway.files import read_tsv
from twoway.importing.matrices import read_distances
from twoway.importing.read import read_table
from twoway.settings.distances import Distances


@pytest.fixture
def mice(data, need):
    need("mothur")
    return read_table(data / "reads/miseq_sop/expected/final.opti_mcc.shared").counts


def test_the_engines_agree_on_whole_samples(mice):
    theirs = mothur_engine.mean_dissimilarities(mice, depth=None, chunks={0: 1}, seed=1)
    np.testing.assert_allclose(native.mean_dissimilarities(mice, depth=None), theirs, atol=1e-5)


def test_the_engines_agree_within_sampling_error(mice, data):
    expected = data / "reads/miseq_sop/expected/final.opti_mcc.thetayc.0.03.lt.std.dist"
    spread = read_distances(expected).filter(mice.samples).data
    chunks = split_draws(Distances(engine="mothur", iterations=201, chunk=50))
    theirs = mothur_engine.mean_dissimilarities(mice, depth=2400, chunks=chunks, seed=1)
    ours = native.mean_dissimilarities(mice, depth=2400, iterations=5000)
    assert (np.abs(ours - theirs) <= 4 * spread / np.sqrt(201)).all()


def test_each_chunk_has_its_own_draws(mice):
    first, second = (
        mothur_engine.mean_dissimilarities(mice, depth=500, chunks={number: 2}, seed=1)
        for number in (0, 1)
    )
    assert np.abs(first - second).max() > 0.01


def test_the_command_lists_the_samples_that_it_drops(twoway, data, tmp_path):
    done = twoway(
        "distance", data / "awkward/depths.tsv", "--depth", 5000, "-o", tmp_path / "d.tsv"
    )
    square = read_tsv(tmp_path / "d.tsv")
    assert list(square.index) == list(square.columns) == [f"S{n:02d}" for n in range(3, 13)]
    assert list(read_tsv(tmp_path / "d.dropped.tsv").index) == ["S01", "S02"]
    assert "4999 reads" in done.stderr


def test_for_all_subsamples_mothur_draws_the_papers_number():
    assert sum(split_draws(Distances(engine="mothur")).values()) == 500
    selection = select(Counts.of([[9, 1], [2, 8]], "ab", "xy"), Distances(engine="mothur"))
    assert selection.iterations == 500 and "500 draws" in selection.note
    assert split_draws(Distances(engine="mothur", depth="none")) == {0: 1}


def test_a_run_averages_mothurs_chunks_as_the_command_does(twoway, data, need, tmp_path):
    need("mothur")
    table = data / "awkward/clean.tsv"
    (tmp_path / "c.yaml").write_text("distances: {engine: mothur, iterations: 3, chunk: 2}")
    twoway("run", "--table", table, "--config", tmp_path / "c.yaml", "--out", tmp_path / "run",
           "--", "distances/thetayc.npz")  # fmt: skip
    options = ("--engine", "mothur", "--iterations", 3, "--chunk", 2)
    twoway("distance", table, *options, "-o", tmp_path / "d.tsv")
    assert (tmp_path / "d.tsv").read_text() == (tmp_path / "run/distances/thetayc.tsv").read_text()
