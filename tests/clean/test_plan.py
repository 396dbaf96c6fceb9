import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.clean.studies import amplicons, paired
from twoway.clean.batches import group
from twoway.clean.recipe import Run
from twoway.clean.window import choose_window
from twoway.errors import TwowayError


def samples(sizes, start=0):
    return {
        f"key{n}": [Run("sff", "454", f"{n}.sff", "", "", "", str(n), reads, [])]
        for n, reads in enumerate(sizes, start)
    }


def test_the_papers_study_is_about_a_hundred_batches():
    assert 80 <= len(group(samples([30_000] * 1642), {}, "auto", "flowgrams")) <= 130


@given(*[st.lists(st.integers(0, 900_000), max_size=30)] * 2, st.sampled_from(["auto", 1, 3, 7]))
def test_new_samples_leave_earlier_batches_alone(old, new, size):
    before = group(samples(old), {}, size, "flowgrams")
    everything = samples(new, len(old)) | samples(old)
    after = group(everything, before, size, "flowgrams")
    assert before.items() <= after.items()
    assert sorted(key for keys in after.values() for key in keys) == sorted(everything)
    assert size == "auto" or all(len(keys) <= size for keys in after.values())


def test_only_the_stage_whose_settings_changed_is_planned_anew(study, tmp_path):
    rows = [paired(tmp_path, name, amplicons((20, n, 5))) for n, name in enumerate("abc")]
    first = study.plan(rows[:2])
    short = paired(tmp_path, "short", [read[:-20] for read in amplicons((200, 0, 0))])
    added = study.plan([rows[0] | {"sample": "renamed"}, short, rows[2]])
    assert added["window"] == first["window"] and added["recipe"] == first["recipe"]
    assert first["batches"].keys() < added["batches"].keys()
    changed = study.plan([rows[0], short, rows[2]], chimeras="uchime")
    assert changed["batches"] == added["batches"] and changed["recipe"] != added["recipe"]
    retrimmed = study.plan([rows[0], short, rows[2]], quality_window=40)
    assert retrimmed["batches"].keys().isdisjoint(added["batches"])


def test_batches_do_not_change_the_counts(study, tmp_path):
    def varied(insert, number):
        return insert if number % 4 else insert[:number] + "GAG" + insert[number + 2 :]

    rows = [paired(tmp_path, f"s{n}", amplicons((20 * n, 30 - n, n), varied)) for n in range(3)]
    together = study.clean(rows)
    (tmp_path / "clean/saved.json").unlink()
    assert study.clean(rows, batch_size=1).equals(together)


def test_an_impossible_k_stops_before_any_cleaning(study, tmp_path):
    with pytest.raises(TwowayError, match="k = 2 is more than the 1 samples"):
        study.plan([paired(tmp_path, "a", amplicons((9, 0, 0)))], k=2)


def test_the_window_gives_up_a_few_bases_for_a_taxon_but_not_half_for_a_stray_read():
    def read(end):
        return ("." * 10 + "A" * (end - 10)).ljust(400, ".")

    assert choose_window({read(300): 950, read(285): 49, read(150): 1}, None) == (11, 285)
    assert choose_window({read(310): 1}, "end") == (11, 298)
