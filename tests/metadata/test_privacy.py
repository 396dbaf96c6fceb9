"""Which metadata may be mailed. Headings are neutral, so that the values must tell."""

import pandas as pd
import pytest

from twoway.metadata.privacy import shareable

FIRST = ["Ana", "Bo", "Chidi", "Dörte", "Eve", "Fay", "Gita", "Hana", "Ines", "Jo", "Kim", "Lea"]
LAST = ["Abara", "Berg", "Costa", "Diaz", "Eng", "Fox", "Gill", "Hahn", "Ito", "Jha", "Kay", "Li"]
PEOPLE = range(12)


def study(**columns):
    """Three visits of each of twelve people. A column gives a value for each person or sample."""
    columns = {"subject": [f"P{person}" for person in PEOPLE]} | columns
    rows = {
        name: [str(value) for value in values for _ in range(36 // len(values))]
        for name, values in columns.items()
    }
    return pd.DataFrame(rows, [f"s{row}" for row in range(36)], dtype=str)


PRIVATE = {
    "full names": [f"{a} {b}" for a, b in zip(FIRST, LAST, strict=True)],
    "first names": FIRST,
    "record numbers": [14871749 + 7919 * person**3 for person in PEOPLE],
    "record numbers saved as floats": [f"{481749 + 7919 * person}.0" for person in PEOPLE],
    "padded numbers": [f"{37 * person + 1:06}" for person in PEOPLE],
    "lettered numbers": [f"H{4871749 + 7919 * person}" for person in PEOPLE],
    "telephones": [f"(212) 555-01{person:02}" for person in PEOPLE],
    "e-mail": [f"{name}@example.org" for name in LAST],
    "ISO dates": [f"19{70 + person}-03-14" for person in PEOPLE],
    "American dates": [f"3/{person + 1}/81" for person in PEOPLE],
    "written dates": [f"{person + 1} March 1981" for person in PEOPLE],
    "dates that many share": ["2021-03-04", "2021-05-06"],
    "compact dates": [19810301 + person for person in PEOPLE],
    "serial dates": [27234 + 311 * person for person in PEOPLE],
    "postcodes that many share": ["10027", "10463", "07030"],
    "doctors": ["Dr Alice Wong", "Dr Bob Ray"],
    "paths": ["/home/me/run1/a.sff", "/home/me/run2/a.sff"],
}


@pytest.mark.parametrize("subject", ["subject", None])
@pytest.mark.parametrize("kind", PRIVATE)
def test_personal_values_are_withheld_under_any_heading(kind, subject):
    shared = shareable(study(x=PRIVATE[kind]), subject=subject)
    assert "x" in shared.withheld and "x" not in shared.table


@pytest.mark.parametrize(
    "values",
    [LAST[:6], [f"K{person}-{person**2}" for person in PEOPLE], ["", "", "", "moved to Leeds"] * 3],
)
def test_text_of_one_subject_or_family_is_withheld(values):
    values = [f"{value} {LAST[at]}" if " " in value else value for at, value in enumerate(values)]
    assert "x" in shareable(study(x=values), subject="subject").withheld


@pytest.mark.parametrize(
    "values",
    [
        [23, 31, 45, 27, 38, 19, 52, 33, 29, 41, 36, 24],
        [3120, 2875, 3555, 4010, 2990, 3301, 1890, 3477, 3050, 2765, 3999, 3210],
        [953, 12044, 30871, 4412, 150233, 8790, 22001, 6120, 77, 41999, 5003, 9100],
        ["4,5", "5,25", "7"],
        [10000, 20000, 50000],
        [0.123456789, 0.987654321, 0.5],
        ["White or Caucasian", "Black", "Asian"],
        ["I", "I", "III", "III", "III", "IV-A", "IV-A", "IV-B", "IV-B", "IV-B", "II", "V"],
        [f"cage{number}" for number in range(6)],
        ["18-25", "26-35", "36-45"],
        ["marsh", "decaying wood 2", "mayonnaise"],
    ],
)
def test_measurements_and_groups_stay(values):
    metadata = study(x=values)
    shared = shareable(metadata, subject="subject")
    assert shared.table.equals(metadata) and not shared.altered


@pytest.mark.parametrize("names", [["Ana"], ["Ana Abara", "Bo Berg"]])
def test_one_or_two_people_with_no_subject_column_are_not_taken_for_groups(names):
    metadata = study(x=names, diet=["High Fat", "Low Fat"]).drop(columns="subject")
    assert list(shareable(metadata).withheld) == ["x"]


def test_a_remark_in_a_column_of_groups_or_numbers_is_blanked():
    groups = ["pill"] * 6 + ["IUD"] * 5 + ["ask her husband Tom"]
    numbers = [*range(11), "call 212 555 0199"]
    shared = shareable(study(a=groups, b=numbers), subject="subject")
    assert list(shared.table.iloc[-1]) == ["P11", "", ""]
    assert list(shared.table.iloc[0]) == ["P0", "pill", "0"]


def test_a_heading_tells_where_the_values_cannot():
    short, long = range(3101, 3113), range(41001, 41013)
    metadata = study(MRN=short, file_no=short, grams=short, income=long, surname=["Li", "Fox"])
    assert list(shareable(metadata, subject="subject").withheld) == ["MRN", "file_no", "surname"]


def test_long_numbers_that_change_between_visits_are_counts_unless_they_are_dates():
    metadata = study(a=range(20011, 92011, 2000), b=range(44001, 44037))
    assert list(shareable(metadata, subject="subject").withheld) == ["b"]


@pytest.mark.parametrize("kind", ["full names", "first names", "record numbers", "e-mail"])
def test_subjects_known_by_name_get_numbers(kind):
    table = shareable(study(subject=PRIVATE[kind]), subject="subject").table
    assert list(table["subject"][2:4]) == ["subject 1", "subject 2"]


@pytest.mark.parametrize("form", ["{}", "S{:04}", "subject-{}", "Mouse {}", "AYAC{:02}"])
def test_subjects_keep_their_codes(form):
    metadata = study(subject=[form.format(person) for person in PEOPLE])
    assert shareable(metadata, subject="subject").table.equals(metadata)


@pytest.mark.parametrize(
    "dates",
    [
        ("2021-02-27", "2021-03-01", "2021-03-09"),
        (20210227, 20210301, 20210309),
        (44254, 44256, 44264),
    ],
)
def test_dated_visits_become_days_since_a_subjects_first(dates):
    when = [*dates] * 11 + [dates[1], dates[2], "NA"]
    shared = shareable(study(when=when), subject="subject", time="when")
    assert list(shared.table["when"][-6:]) == ["0", "2", "10", "0", "8", ""]
    assert shared.time_unit == "days"


def test_a_column_that_is_asked_for_stays_and_the_summary_names_all():
    metadata = study(born=PRIVATE["ISO dates"], mail=PRIVATE["e-mail"])
    shared = shareable(metadata, subject="subject", named=["born"])
    assert shared.table.equals(metadata[["subject", "born"]])
    shown, left_out = shared.summary()
    assert "subject, born" in shown and "mail" in left_out


def test_notes_on_a_withheld_column_are_dropped():
    shared = shareable(study(who=FIRST), subject="subject")
    assert shared.safe_notes(["In 'who', 'Ana', 'ana' differ.", "Fine."]) == ["Fine."]
