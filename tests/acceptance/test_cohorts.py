"""Real cohorts, from table to report."""

import numpy as np
import pytest

from twoway.files import read_tsv

pytestmark = pytest.mark.acceptance


@pytest.mark.parametrize(
    ("table", "depth", "kept", "dropped", "objectives"),
    [
        ("momspi_stirrups/counts.tsv.gz", 5000, 1894, 161, (122.7, 56.1)),
        ("momspi_greengenes/counts.tsv.gz", 5000, 1833, 209, (119.1, 60.4)),
    ],
)
def test_the_papers_method_gives_the_reference_objectives(
    twoway, data, tmp_path, table, depth, kept, dropped, objectives
):
    options = ("--depth", depth, "--iterations", 500, "-k", 5, "--out", tmp_path)
    twoway("run", "--table", data / "tables" / table, *options)
    samples = read_tsv(tmp_path / "samples.tsv")
    assert samples["kept"].sum() == kept
    assert samples["reason"].str.contains("fewer than the depth").sum() == dropped
    found = read_tsv(tmp_path / "models/pcoa/rounds.tsv")["distance_sum"]
    np.testing.assert_allclose(found.iloc[[0, -1]], objectives, rtol=0.05)


@pytest.mark.parametrize(
    ("table", "samples", "extras"),
    [
        ("kozich_mice/mice.shared", 360, {}),
        ("twins_gut/Twins.csv", 278, {}),
        (
            "qiime2_moving_pictures/table.qza",
            34,
            {"--taxonomy": "taxonomy.qza", "--metadata": "sample-metadata.tsv"},
        ),
    ],
)
def test_other_habitats_run_with_defaults(twoway, data, tmp_path, table, samples, extras):
    path = data / "tables" / table
    options = [word for name, file in extras.items() for word in (name, path.with_name(file))]
    twoway("run", "--table", path, *options, "--out", tmp_path)
    assert read_tsv(tmp_path / "samples.tsv")["kept"].mean() >= 0.9
    assert len(read_tsv(tmp_path / "models/composition/assignments.tsv")) == samples
    assert (tmp_path / "report.html").stat().st_size < 15e6


def test_a_ready_matrix_enters_at_pcoa(twoway, data, tmp_path):
    twoway(
        "run", "--distances", data / "tables/kozich_mice/mice.braycurtis.dist", "--out", tmp_path
    )
    assert len(read_tsv(tmp_path / "models/pcoa/weights.tsv")) == 348
    assert read_tsv(tmp_path / "samples.tsv")["kept"].sum() == 348
    assert (tmp_path / "report.html").exists()
