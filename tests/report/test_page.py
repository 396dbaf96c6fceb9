"""What the report says and holds."""

import re

from tests.report import study
from tests.report.browser import everything_in, found, point_at, printed
from twoway.percentages import percent


def test_nothing_personal_is_in_any_part_of_the_file(report):
    text = everything_in(report)
    for private in (*study.PERSONAL, "private folder", "site-packages"):
        assert private not in text
    assert "Rows of the metadata that match no sample: 1." in text
    assert "The report holds the sample names and: subject, collection_date (as days" in text
    assert "record (record numbers or dates), born (dates)" in text


def test_users_text_is_text(page):
    assert set(study.AWKWARD) < set(found(page))
    page.select_option("[name=colour]", label=study.ARM)
    assert page.locator("#legend button > span").all_text_contents() == study.ARMS
    assert page.locator("img[src=x], #sample-table b").count() == 0


def test_the_title_tells_reports_apart_and_the_paper_is_named(page, run):
    date, called = run.provenance.record["date"], run.model("composition").fit.called.sum()
    assert (
        page.title()
        == f"3 community types in {called} samples from 14 subjects · counts.tsv · {date}"
    )
    assert date in page.inner_text("header")
    assert "doi:10.1155/2017/5284145" in page.inner_text("#paper")


def test_the_first_screen_has_the_picture_and_three_true_sentences(page, run):
    for part in ("#overview svg", "#answer-types", "#answer-mixtures", "#answer-finding"):
        box = page.locator(part).bounding_box()
        assert box["y"] + box["height"] <= page.viewport_size["height"]
    fit = run.model("composition").fit
    second = fit.weights[fit.called].apply(lambda row: row.nlargest(2).iloc[1], axis=1)
    assert f"In {(second >= 0.2).sum()} samples" in page.inner_text("#answer-mixtures")
    assert "in 1 sample the largest share is of no type" in page.inner_text("#answer-types")
    assert page.inner_text("#answer-finding") == run.statistics.summary["headline"]
    counts = page.locator("#result .legend small").all_text_contents()
    assert sorted(int(n.strip("()")) for n in counts) == sorted(
        fit.assignments["cluster"].value_counts()
    )


def test_the_weakest_type_is_named_with_its_evidence(page, run):
    types = run.model("composition").types
    weakest = types.sort_values(["support", "subjects", "samples"]).iloc[0]
    sentence = page.inner_text("#weakest")
    assert f"{weakest.name} {weakest['name']}" in sentence
    assert f"{weakest['subjects']} subjects, support {percent(weakest['support'])}" in sentence


def test_a_card_has_the_tables_numbers_and_its_warning(page, run):
    stray = run.samples.index.get_loc(study.STRAY)
    card = point_at(page.locator(f"#ordination [data-sample='{stray}']"))
    assert card.startswith(study.STRAY) and "led by other" in card
    page.fill("[name=search]", study.STRAY)
    note = page.inner_text("#sample-table td.note")
    assert "Staphylococcus aureus 99%" in note and note in card
    assert f"{page.inner_text('#sample-table td.share')}%" in card


def test_lost_samples_and_subjects_are_named(page):
    assert "loses 1 subject entirely" in page.inner_text("#result")
    assert page.inner_text(".lost-subjects").endswith(f"with shares: {study.LOST_SUBJECT}.")
    dropped = page.locator("#dropped tbody td:first-child").all_text_contents()
    assert len(dropped) == len(study.DAYS) + 1 and study.SHALLOW in dropped
    assert f"{study.BLANK} took no part" in page.inner_text("#your-data")


def test_the_batch_is_tested(page, run):
    assert "sequencing_run" in page.inner_text("#batch")
    assert "batch effect" not in page.inner_text("#result")


def test_the_methods_say_what_was_done_and_list_what_they_cite(page, run):
    methods = page.inner_text("#methods-text")
    assert f"all subsamples of {run.distances.summary['depth']:,} reads" in methods
    assert "random subsamples" not in methods and "mothur" not in methods
    cited = set(re.findall(r"(?<=[a-zé.] )(?:19|20)\d\d(?=[); ])", methods))
    listed = page.locator("#methods-text li").all_text_contents()
    assert cited == {re.search(r"\((\d{4})\)", work)[1] for work in listed}


def test_printing_keeps_every_row_and_what_is_folded(page, need, tmp_path):
    rows = 60
    need("pdftotext")
    page.evaluate(
        """(rows) => {
            const body = document.querySelector("#dropped tbody");
            for (let row = 0; row < rows; row++) body.insertRow().insertCell().append(`row${row}`);
        }""",
        rows,
    )
    text = printed(page, tmp_path / "report.pdf")
    assert len(re.findall(r"\brow\d+", text)) == rows
    assert "UPGMA tree of the samples" in text and "Enlarge" not in text
