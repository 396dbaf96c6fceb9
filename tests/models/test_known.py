"""Calls against reference centres, by the command and in a run."""

import numpy as np
import pandas as pd
import pytest

from tests.loopback import Archive
from twoway.counts import Counts
from twoway.errors import TwowayError
from twoway.fetch.centres import centres_file
from twoway.files import read_json, read_tsv
from twoway.importing.read import read_centres, read_table
from twoway.models.assign import assign_to_centres
from twoway.settings.parsing import parse_settings
from twoway.study import Study


@pytest.fixture(scope="module")
def centroids(data):
    return data / "tables/valencia_centroids/CST_centroids_012920.csv"


@pytest.fixture(scope="module")
def centres(centroids):
    return read_centres(centroids).counts


@pytest.mark.parametrize(
    ("table", "calls"),
    [
        ("nearest", ["III-B", "III-B", "III-A"]),
        ("genus_only", ["IV-B", "III-B", "II"]),
        ("gtdb", ["IV-B", "IV-B", "I-A"]),
        ("old_names", ["IV-B", "IV-B", "I-A"]),
    ],
)
def test_the_nearest_centre_is_valencias(centres, data, table, calls):
    study = read_table(data / f"faults/centres/valencia_{table}.tsv")
    assert assign_to_centres(centres, study, 2).fit.assignments["nearest"].tolist() == calls


def test_unmatched_taxa_lower_the_similarity_and_are_named():
    centres = Counts.of([[1, 0], [0, 1]], ["a", "b"], ["g_Dialister", "g_Gemella"])
    study = Study(Counts.of([[600, 400]], ["s"], ["Dialister invisus", "Vibrio"]))
    placed = assign_to_centres(centres, study, 2)
    call = placed.fit.assignments.loc["s"]
    assert (call["nearest"], call["similarity"]) == ("a", pytest.approx(0.6 / (1 + 0.52 - 0.6)))
    assert "cst" not in call and "Vibrio (40.0%)" in placed.notes[1]


def test_lactobacilli_without_species_get_no_call_and_a_table_of_them_is_refused(centres, data):
    with pytest.raises(TwowayError, match="which species Lactobacillus is"):
        assign_to_centres(
            centres, read_table(data / "faults/centres/valencia_lactobacillus_genus.tsv"), 2
        )
    reads = pd.DataFrame({"Lactobacillus iners": [900] * 5 + [100], "Lactobacillus": 300})
    calls = assign_to_centres(centres, Study(Counts.from_frame(reads)), 2).fit.assignments
    assert calls["cst"].tolist()[:5] == ["III"] * 5
    assert calls.loc["5", ["nearest", "cluster"]].isna().all()
    assert "without a species" in calls.loc["5", "reason"]


def test_the_command_writes_what_matched_what_or_nothing(twoway, centroids, data, tmp_path):
    folder = data / "faults/centres"
    twoway("assign", centroids, folder / "valencia_gtdb.tsv", "--no-describe", "-o", tmp_path / "a")
    matches = read_tsv(tmp_path / "a/matches.tsv").set_index("taxon")["matched"]
    assert matches["Bifidobacterium_vaginale"] == "Gardnerella_vaginalis"
    assert read_tsv(tmp_path / "a/assignments.tsv")["cst"].tolist() == ["IV-B", "IV-B", "I"]
    table = folder / "valencia_lactobacillus_genus.tsv"
    twoway("assign", centroids, table, "-o", tmp_path / "b", status=2)
    assert not (tmp_path / "b").exists()


def test_other_bytes_than_the_pinned_centroids_are_refused(centroids):
    with Archive() as server:
        url = server.serve("changed.csv", centroids.read_bytes().replace(b"0.9", b"0.8"))
        with pytest.raises(TwowayError, match="checksum"):
            centres_file(
                "valencia",
                parse_settings({"known": {"valencia_url": url}, "fetch": {"retries": 0}}),
            )


def test_a_run_downloads_valencia_and_calls_samples_and_types(twoway, centroids, data, tmp_path):
    with Archive() as server:
        url = server.serve("centroids.csv", centroids)
        (tmp_path / "c.yaml").write_text(f"known: {{valencia_url: '{url}'}}")
        options = ("--centres", "valencia", "--config", tmp_path / "c.yaml", "-k", 3)
        twoway("run", "--table", data / "awkward/clean.tsv", *options, "--out", tmp_path / "out",
               "--", "models/known/calls.tsv")  # fmt: skip
    known = tmp_path / "out/models/known"
    assert read_tsv(known / "calls.tsv")["cst"][["S01", "S04", "S07"]].tolist() == [
        "III",
        "I",
        "IV-B",
    ]
    for _, types in read_tsv(known / "fitted_types.tsv").groupby("model"):
        assert set(types["cst"]) == {"I", "III", "IV-B"}
    assert read_json(known / "summary.json")["is_valencia"]


def test_reads_from_neither_centre_are_other(data):
    folder = data / "faults/centres"
    centres = read_centres(folder / "sources_heading.tsv").counts
    fit = assign_to_centres(centres, read_table(folder / "unknown_source.tsv"), 2).fit
    # The unknown source has some of the donor's taxa: no taxon is below 0.64 of the donor's share.
    np.testing.assert_allclose(fit.shares, [[0.6, 0, 0.4]] * 3, atol=0.07)
    assert (fit.intervals["c1_low"] < 0.6).all() and (fit.intervals["other_high"] > 0.4).all()


def test_a_samples_interval_does_not_depend_on_the_other_rows(data):
    folder = data / "faults/centres"
    centres = read_centres(folder / "sources.tsv").counts
    alone, among = (
        assign_to_centres(centres, read_table(folder / f"target_{name}.tsv"), 2).fit.intervals
        for name in ("alone", "with_others")
    )
    np.testing.assert_allclose(alone, among.loc[["target"]])
