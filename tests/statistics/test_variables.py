import pandas as pd
import pytest

from twoway.metadata.variables import describe
from twoway.statistics.groups import mean_shares
from twoway.statistics.timecourse import paths, steps, times_of
from twoway.statistics.transitions import count_steps


def column(*values, is_label=False):
    return describe(pd.DataFrame({"x": values}, dtype=str), ("x",) * is_label)["x"]


@pytest.mark.parametrize(
    ("values", "kind", "tested"),
    [
        (["a", "b", "a", "c"], "groups", True),
        (["0", "1", "1", "0"], "groups", True),
        (["4.0", "4.5", "NA", "not applicable", "7"], "numbers", True),
        (["2024-01-31", "2024-02-01", "2024-03-01"], "dates", True),
        (["None", "pill", "None", "IUD"], "groups", True),
        (["ACGT", "ACGA", "ACCA", "TTTT"], "identifier", False),
        ([str(row) for row in range(1, 60)], "identifier", False),
        ([f"g{row // 3}" for row in range(120)], "groups", False),
        (["/data/run1/a.sff", "/data/run2/a.sff"] * 2, "identifier", False),
        ([*"12345678", "8", "<1"], "groups", False),
        (["gut", "gut", "missing: not collected", None], "constant", False),
        ([None, "", "NA"], "constant", False),
    ],
)
def test_columns_are_told_apart(values, kind, tested):
    variable = column(*values)
    assert (variable.kind, not variable.limit) == (kind, tested)


def test_numbers_are_read_as_people_write_them():
    assert list(column("4,5", " 5", "6,25", "n/a").values) == [4.5, 5, 6.25]
    assert list(column("0,125", "1,250", "2,500").values) == [0.125, 1.25, 2.5]
    assert list(column("1,200", "950", "12,000.5").values) == [1200, 950, 12000.5]


def test_subjects_and_codes_are_names_even_if_they_look_like_numbers():
    subjects = column("1", "01", "NA", "1", "2", is_label=True)
    assert (subjects.kind, subjects.values.nunique()) == ("groups", 3)
    codes = pd.DataFrame({"patientID": [501, 77, 9], "cage": [1, 2, 3], "lipid": [501, 77, 9]})
    assert [variable.is_numeric for variable in describe(codes).values()] == [False, False, True]


def test_a_subject_counts_once_in_a_groups_shares():
    shares = pd.DataFrame({"c1": [1, 1, 1, 0, 1.0], "c2": [0, 0, 0, 1, 0.0]})
    means = mean_shares(
        column("V10", "V10", "V10", "V10", "V2"), shares, pd.Series([1, 1, 1, 2, 3])
    )
    assert list(means.index) == ["V2", "V10"]
    assert means.loc["V10"].to_dict() == {
        "samples": 4,
        "subjects": 2,
        "mean_of": "subjects",
        "c1": 0.5,
        "c2": 0.5,
    }


def test_many_numbers_fall_into_rising_ranges():
    shares = pd.DataFrame({"c1": [1.0] * 18})
    means = mean_shares(column(*map(str, range(180, 0, -10))), shares, pd.Series(range(18)))
    assert list(means.index[[0, -1]]) == ["10 to 30", "160 to 180"]


@pytest.mark.parametrize(
    ("labels", "order"),
    [
        (["10", "2", "2"], [2, 1, 1]),
        (["V10", "V2", "V1", "V1"], [3, 2, 1, 1]),
        (["2024-03-01", "2023-12-31", "2024-03-01"], [2, 1, 2]),
        (["Post-FMT", "before", "Post-FMT"], [2, 1, 2]),
        (["baseline", "pre", "pre"], None),
        (["spring", "autumn", "spring"], None),
        (["day 3", "week 1", "day 3"], None),
    ],
)
def test_times_are_ordered_only_where_the_order_is_certain(labels, order):
    times = times_of(column(*labels))
    assert (times if times is None else list(times.rank(method="dense"))) == order


def transitions(course):
    return count_steps(steps(course, course["series"], None), ["c1", "c2"])


def test_transitions_follow_time_and_stay_within_a_subject():
    shares = pd.DataFrame({"c1": [0.2, 0.9, 0.8, 0, 0, 1], "c2": [0.8, 0.1, 0.2, 1, 1, 0]})
    course = paths(shares, pd.Series([*"aaabbc"]), pd.Series([10, 1, 2, 1, 2, 1]), [])
    assert transitions(course).to_numpy().tolist() == [[1, 1], [0, 1]]


def test_body_sites_sampled_together_are_series_of_their_own():
    shares = pd.DataFrame({"c1": [1.0, 0, 1, 0], "c2": [0.0, 1, 0, 1]})
    site = column("gut", "skin", "gut", "skin")
    course = paths(shares, pd.Series([*"aaaa"]), pd.Series([1, 1, 2, 2]), [site])
    assert list(course["series"].unique()) == ["a, gut", "a, skin"]
    assert transitions(course).to_numpy().tolist() == [[1, 0], [0, 1]]
