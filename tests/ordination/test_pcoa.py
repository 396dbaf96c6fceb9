import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import pdist, squareform
from skbio import DistanceMatrix
from skbio.stats import ordination

from twoway import TwowayError, yue_clayton
from twoway.counts import Counts
from twoway.files import read_tsv
from twoway.importing.matrices import read_distances
from twoway.importing.read import read_table
from twoway.ordination import pcoa as module
from twoway.ordination.paths import mixing_paths, project_centres
from twoway.ordination.pcoa import pcoa
from twoway.ordination.space import Space


@pytest.mark.parametrize(
    "stem", ["fasting_454/expected/final.an", "miseq_sop/expected/final.opti_mcc"]
)
def test_axes_and_shares_match_mothur(data, stem):
    stem = f"{data}/reads/{stem}.thetayc.0.03.lt.ave"
    found = pcoa(read_distances(data / f"{stem}.dist"), axes=3, correction="lingoes")
    axes = pd.read_csv(f"{stem}.pcoa.axes", sep=r"\s+", index_col=0).iloc[:, :3]
    axes = axes.loc[found.coordinates.index].to_numpy()
    signs = np.sign((axes * found.coordinates).sum()).to_numpy()
    # mothur's own axes satisfy the eigenvalue equation only to 3e-4.
    np.testing.assert_allclose(found.coordinates * signs, axes, atol=1e-3)
    loadings = pd.read_csv(f"{stem}.pcoa.loadings", sep=r"\s+")["loading"]
    np.testing.assert_allclose(100 * found.eigenvalues["share"][:3], loadings[:3], atol=1e-3)


@pytest.mark.parametrize(("scale", "samples"), [(1, 30), (1e-6, 30), (1, 400)])
def test_flat_distances_come_back_exactly(scale, samples):
    points = np.random.default_rng(0).normal(size=(samples, 2)) * scale
    found = pcoa(DistanceMatrix(squareform(pdist(points))), axes=3, correction="lingoes")
    np.testing.assert_allclose(pdist(found.coordinates), pdist(points), atol=1e-9 * scale)
    assert found.lingoes == 0 and found.notes == [
        "The distances span only 2 of the 3 axes asked for."
    ]


@pytest.mark.parametrize("correction", ["lingoes", "none"])
@pytest.mark.parametrize("table", ["kozich_mice/mice.shared", "ravel2011/refseq_otutable.txt"])
def test_the_solver_for_large_studies_gives_the_same_axes(data, monkeypatch, table, correction):
    distances = yue_clayton(read_table(data / "tables" / table).counts, None)
    monkeypatch.setattr(module, "DIRECT_LIMIT", 1000)
    direct = pcoa(distances, axes=3, correction=correction)
    monkeypatch.setattr(module, "DIRECT_LIMIT", 0)
    iterative = pcoa(distances, axes=3, correction=correction)
    np.testing.assert_allclose(iterative.coordinates, direct.coordinates, atol=1e-6)
    np.testing.assert_allclose(iterative.eigenvalues, direct.eigenvalues, rtol=1e-6)
    single = DistanceMatrix(distances.data.astype(np.float32), distances.ids)
    rounded = pcoa(single, axes=3, correction=correction)
    np.testing.assert_allclose(rounded.coordinates, direct.coordinates, atol=1e-4)


@pytest.mark.parametrize("samples", [12, 320])
def test_the_axes_are_scikit_bios(samples):
    distances = yue_clayton(np.random.default_rng(0).dirichlet(np.full(9, 0.3), samples))
    ours = pcoa(distances, axes=3, correction="none").coordinates
    theirs = ordination.pcoa(distances, dimensions=3, warn_neg_eigval=False).samples
    np.testing.assert_allclose(np.abs(ours), np.abs(theirs), atol=1e-7)


def test_a_negative_eigenvalue_is_reported_in_words(twoway, data, tmp_path):
    done = twoway("pcoa", data / "awkward/not_euclidean.tsv", "-o", tmp_path / "axes.tsv")
    assert "negative eigenvalue" in done.stderr
    assert np.isfinite(read_tsv(tmp_path / "axes.tsv")).all(axis=None)


def test_distances_of_zero_are_refused():
    with pytest.raises(TwowayError, match="no variation"):
        pcoa(DistanceMatrix(np.zeros((4, 4))), axes=3, correction="lingoes")


@pytest.fixture(params=[20, "all"])
def spanned(request):
    rng = np.random.default_rng(1)
    reads = [rng.multinomial(3000, rng.dirichlet(np.full(8, 0.2))) for _ in range(30)]
    counts = Counts.of(np.array(reads), range(30), "abcdefgh")
    distances = yue_clayton(counts, 1000, request.param, seed=2)
    found = pcoa(distances, axes=3, correction="lingoes")
    assert found.lingoes > 0.01
    space = Space.spanned_by(
        counts,
        distances.data,
        found.coordinates,
        found.lingoes,
        depth=1000,
        iterations=request.param,
        seed=2,
    )
    return counts, found.coordinates, space


def test_a_saved_space_puts_its_own_samples_where_they_were(spanned, tmp_path):
    counts, coordinates, space = spanned
    space.write(tmp_path)
    placed = Space.read(tmp_path).place(counts.take(np.array([7, 3, 20])))
    np.testing.assert_allclose(placed, coordinates.loc[["7", "3", "20"]], atol=1e-5)


def test_a_mixing_path_is_an_arc_between_its_centres(spanned):
    centres = pd.DataFrame(np.eye(8)[:2], ["c1", "c2"], list("abcdefgh"))
    ends = project_centres(spanned[2], centres)
    path = mixing_paths(spanned[2], centres).loc["c1-c2"]
    np.testing.assert_allclose(path.loc[[1.0, 0.0]], ends)
    mixed = project_centres(spanned[2], pd.DataFrame([[0.25, 0.75] @ centres], ["m"]))
    np.testing.assert_allclose(path.loc[[0.25]], mixed)
    assert np.linalg.norm(path.loc[0.5] - ends.mean()) > 0.02
