"""Source tracking, from Python and by the command."""

import numpy as np
import pandas as pd
import pytest

from twoway import TwowayError, sources
from twoway.counts import Counts
from twoway.figures.sources import source_shares
from twoway.files import read_tsv
from twoway.models.assign import assign_to_centres
from twoway.study import Study

#: Each sample's shares of four communities.
RECIPES = {
    "a1": [1, 0, 0, 0],
    "a2": [1, 0, 0, 0],
    "b1": [0, 1, 0, 0],
    "c1": [0, 0, 1, 0],
    "s1": [0.7, 0.3, 0, 0],
    "s2": [0.6, 0, 0, 0.4],
    "s3": [0, 0.5, 0.5, 0],
}


@pytest.fixture
def table():
    rng = np.random.default_rng(0)
    communities = rng.dirichlet(np.full(300, 0.04), 4)
    reads = [rng.multinomial(20_000, recipe @ communities) for recipe in RECIPES.values()]
    return pd.DataFrame(reads, list(RECIPES), [f"Otu{n}" for n in range(300)])


@pytest.fixture
def metadata():
    columns = {"Env": [*"AABC", "gut", "gut", "gut"], "SourceSink": ["Source"] * 4 + ["Sink"] * 3}
    return pd.DataFrame(columns, pd.Index(list(RECIPES), name="SampleID"))


def test_shares_of_known_and_unknown_sources_lie_in_their_intervals(table, metadata):
    found = sources(table, metadata)
    truth = np.array([RECIPES[sink] for sink in found.shares.index])
    assert list(found.shares.columns) == ["A", "B", "C", "other"]
    np.testing.assert_allclose(found.shares, truth, atol=0.04)
    low, high = (found.intervals.filter(like=end).to_numpy() for end in ("_low", "_high"))
    assert ((low <= truth + 0.01) & (truth - 0.01 <= high)).all()
    assert (high - low)[0].max() < 0.15 and not found.notes


def test_the_taxa_of_each_source_add_up_to_its_share(table, metadata):
    found = sources(table, metadata)
    sums = found.taxa.groupby(["sample", "source"])["share"].sum().unstack(fill_value=0)
    np.testing.assert_allclose(sums[found.shares.columns], found.shares, atol=0.01)
    largest = found.taxa.query("source == 'B'").loc["s1", "feature"].iloc[0]
    assert largest == table.loc["b1"].idxmax()


def test_a_sink_does_not_depend_on_other_sinks_order_or_units(table, metadata):
    whole = sources(table, metadata)
    alone = sources(table.drop(["s1", "s3"]).iloc[::-1, ::-1], metadata)
    for name in ("shares", "intervals"):
        ours = getattr(alone, name)
        np.testing.assert_allclose(ours, getattr(whole, name).loc[["s2"], ours.columns], atol=1e-3)
    proportions = sources(table.div(table.sum(axis=1), axis=0), metadata)
    np.testing.assert_allclose(proportions.shares, whole.shares, atol=0.01)


def test_assign_gives_the_same_shares(table, metadata):
    found = sources(table.drop("a2"), metadata)
    centres, sinks = (
        Counts.from_frame(table.loc[rows]) for rows in (["a1", "b1", "c1"], found.shares.index)
    )
    fit = assign_to_centres(centres, Study(sinks), ways=3).fit
    np.testing.assert_allclose(fit.shares, found.shares, atol=1e-6)
    np.testing.assert_allclose(fit.intervals, found.intervals, atol=1e-6)


def test_ids_give_each_sink_its_own_sources_and_those_without_one(table, metadata):
    found = sources(table, metadata.assign(id=["1; 2", "1.0,2", "NA", "1", "1", "2", "3"]))
    offered = found.intervals.filter(like="_low").notna()
    assert [list(row.index[row].str[0]) for _, row in offered.iterrows()] == [
        [*"ABCo"], [*"ABo"], [*"Bo"]
    ]  # fmt: skip
    assert found.shares.loc["s3", ["C", "other"]].tolist() == [0, pytest.approx(0.5, abs=0.05)]


def test_feasts_ids_for_sinks_alone_change_nothing(table, metadata):
    numbered = metadata.assign(id=[None] * 4 + [1, 2, 3])
    assert sources(table, numbered).shares.equals(sources(table, metadata).shares)


def test_plain_columns_are_named_by_options(table, metadata):
    plain = pd.DataFrame(
        {"group": ["donor", "Donor", "pre", "mock", *["post"] * 3]}, metadata.index
    )
    found = sources(table, plain, role="group", sources="donor,pre", sinks="post")
    assert list(found.shares.columns) == ["donor", "pre", "other"]


@pytest.mark.parametrize(("copy", "like"), [({"a1": 1}, "A"), ({"a1": 1, "b1": 1}, "A, B")])
def test_sources_that_cannot_be_told_apart_are_named(table, metadata, copy, like):
    table.loc["c1"] = table.loc[list(copy)].sum()
    found = sources(table, metadata)
    assert found.sources.loc["C", "like"] == like and "cannot be told apart" in found.notes[0]
    assert found.intervals.loc["s1", "A_low"] == 0 and found.intervals.loc["s1", "C_high"] > 0.65


def test_empty_samples_are_accounted_for(table, metadata):
    table.loc[["c1", "s1"]] = 0
    found = sources(table, metadata)
    assert list(found.shares.index) == ["s2", "s3"] and "C" not in found.shares
    assert "reads" in found.samples.loc["s1", "reason"] and "'c1'" in " ".join(found.notes)


@pytest.mark.parametrize(
    ("change", "options", "message"),
    [
        ({"SourceSink": ["source"] * 6 + ["snik"]}, {}, "'s3' has 'snik'"),
        ({"SourceSink": "source"}, {}, "no sample in the table is a sink"),
        ({}, {"role": "SourceSnk"}, "did you mean 'SourceSink'"),
        ({}, {"role": "Env", "sources": "D"}, "no sample in the table has 'D'"),
        ({"pair": [*"1122", *"345"]}, {"id": "pair"}, "no sink has the same 'pair'"),
        ({}, {"role": "none"}, "no SourceSink column"),
    ],
)
def test_unclear_metadata_is_refused(table, metadata, change, options, message):
    with pytest.raises(TwowayError, match=message):
        sources(table, metadata.assign(**change), **options)


def test_bars_follow_the_time_within_each_subject():
    shares = pd.DataFrame({"donor": 0.6, "other": 0.4}, [*"abcd"])
    time = pd.Series(["10", "-2", "9", "2"], shares.index, name="day")
    figure = source_shares(shares, time, pd.Series([*"xxyy"], shares.index)).figure()
    labels = [[tick.get_text() for tick in axes.get_xticklabels()] for axes in figure.axes[:2]]
    assert labels == [["-2", "10"], ["2", "9"]]


def test_the_command_repeats_exactly_what_python_gives(twoway, table, metadata, tmp_path):
    table.T.to_csv(tmp_path / "otus.txt", sep="\t", index_label=False)  # as FEAST's example is
    metadata.to_csv(tmp_path / "map.txt", sep="\t")
    done = twoway("sources", "otus.txt", "--metadata", "map.txt", "-o", "a", cwd=tmp_path)
    sources(table, metadata).save(tmp_path / "b")
    assert "A 70%, B 30%" in done.stderr and "Traceback" not in done.stderr
    for file in ("shares.tsv", "intervals.tsv", "taxa.tsv", "shares.png"):
        assert (tmp_path / "a" / file).read_bytes() == (tmp_path / "b" / file).read_bytes()
    np.testing.assert_allclose(read_tsv(tmp_path / "a/shares.tsv").sum(axis=1), 1)


def test_a_new_sample_of_a_habitat_is_not_other_but_one_of_an_unknown_habitat_is():
    rng = np.random.default_rng(0)
    habitats = dict(zip(["skin", "gut", "soil"], rng.dirichlet(np.full(900, 0.1), 3), strict=True))
    env = np.repeat(list(habitats), 30)
    people = [rng.multinomial(3000, rng.dirichlet(10 * habitats[name] + 1e-9)) for name in env]
    table = pd.DataFrame(people).add_prefix("Otu").add_prefix("s", axis=0)
    role = np.where((np.arange(90) % 30 < 20) & (env != "soil"), "source", "sink")
    metadata = pd.DataFrame({"Env": env, "SourceSink": role}, table.index)
    means = sources(table, metadata).shares.groupby(metadata["Env"]).mean()
    assert min(means.loc["skin", "skin"], means.loc["gut", "gut"]) > 0.5
    assert means.loc["soil", "other"] > 0.9
