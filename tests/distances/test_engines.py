import numpy as np
import pytest

from twoway.distances import mothur_engine, native
from twoway.distances.chunks import split_draws
from twoway.files import read_tsv
from twoway.importing.matrices import read_distances
from twoway.importing.read import read_table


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
    chunks = split_draws(201, 50)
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
