"""Reports of unusual runs, each on a phone."""

import re
from contextlib import contextmanager

import numpy as np
import pandas as pd
import pytest

from tests.report import study
from tests.report.browser import PHONE, check_whole_page, csv_rows, everything_in, opened
from twoway import Analysis, analyse


@pytest.fixture
def report_of(browser, tmp_path):
    @contextmanager
    def open_report(*tables, **settings):
        path = analyse(*tables, **settings).report(tmp_path / "report.html")
        with opened(browser, path, PHONE) as page:
            yield page

    return open_report


def test_one_type_of_proportions_without_metadata(report_of):
    counts = study.simulate()[0].filter(regex="^W0[0369]_d(00|03|30)", axis=0)
    with report_of(counts.div(counts.sum(axis=1), axis=0), k=1) as page:
        text = check_whole_page(page)
        assert page.locator("#metadata, #answer-mixtures, .pairs, [name=subject]").count() == 0
    assert "were fitted with one type" in text and "analysed as proportions" in text
    assert "Reads" not in text


def test_fifteen_types_fold_their_minor_ones_away(report_of):
    rng = np.random.default_rng(2)
    sizes = [45, 35, 20, 15, 10, 10, *[3] * 9]
    means = np.repeat(0.9 * np.eye(15) + 0.1 / 15, sizes, axis=0)
    counts = pd.DataFrame([rng.multinomial(2000, mean) for mean in means])
    counts = counts.add_prefix("Otu").rename(index="s{}".format)
    with report_of(counts, k=15, ways=1, rounds=0) as page:
        assert page.locator("#result .legend li:visible").count() == 6 + 1  # and other
        assert page.inner_text("#minor-types summary") == "9 minor types, which lead 27 samples"
        assert "the settings allowed one type in a sample" in page.inner_text("#answer-mixtures")
        colours = page.eval_on_selector_all(
            "#overview .bars path", "all => all.map((path) => path.getAttribute('fill'))"
        )
        assert len(set(colours)) == len(colours) >= 15
        check_whole_page(page)


def test_a_supplied_matrix_has_no_taxa_and_is_not_called_yue_clayton(
    browser, run, twoway, tmp_path
):
    twoway("run", "--distances", run.path("distances/thetayc.tsv"), "-k", 3, "--out", tmp_path)
    with opened(browser, tmp_path / "report.html", PHONE) as page:
        text = check_whole_page(page)
        page.locator("button[data-pair]").first.tap()
        page.wait_for_selector("#pair[open]")
        assert page.locator("#pair figure").count() == 1
    assert "supplied distances" in text and "OTU" not in text
    assert "Clayton" not in everything_in(tmp_path / "report.html").split('id="data"')[0]


def test_an_outcome_known_types_a_batch_effect_and_a_column_asked_for(report_of, tmp_path):
    counts, metadata = study.simulate()
    metadata["sequencing_run"] = metadata["CST"].map({"I": "a", "II": "b", "III": "c"})
    centres = pd.DataFrame(study.CENTRES, ["north", "east", "south"], study.TAXA)
    centres.rename_axis("centre").to_csv(tmp_path / "known.csv")
    settings = {"outcome": "pH", "centres": str(tmp_path / "known.csv"), "columns": ["born"]}
    with report_of(counts, metadata, k=3, **settings) as page:
        check_whole_page(page)
        assert "pH" in page.inner_text("#answer-finding")
        assert "may be a batch effect" in page.inner_text("#result")
        assert "south" in page.inner_text("#known-types tr:has-text('Gardnerella')")
        heading, first, *_ = csv_rows(page.locator("#download-csv"))
    cells = dict(zip(heading, first, strict=True))
    assert (cells["born"], cells["Known type"]) == ("1974-07-01", "north")
    assert "contact" not in cells


def test_a_type_of_two_subjects_is_marked_wherever_it_shows(report_of):
    counts, metadata = (table.filter(regex="^W(?!08|11)", axis=0) for table in study.simulate())
    with report_of(counts, metadata, k=3) as page:
        assert "weak evidence" in page.inner_text("#result .legend li:has-text('Gardnerella')")
        assert page.locator("#answer-types .flag, #types .flag").count() == 2
        assert "Gardnerella" in page.inner_text("#certainty .caution")
        page.fill("[name=search]", "W05_d00")
        assert page.inner_text("#sample-table td.note") == "the evidence for c3 is weak"


def test_pairs_that_would_pass_the_size_name_their_folder(study_folder, monkeypatch, tmp_path):
    whole = (study_folder / "report.html").stat().st_size
    monkeypatch.setattr("twoway.report.page.MOST_BYTES", whole - 80_000)
    text = Analysis.load(study_folder / "out").report(tmp_path / "report.html").read_text("utf-8")
    left_out = re.findall(r"only in the run's folder, under <code>models/(\w+)/", text)
    assert "pcoa" in left_out and 'data-name="composition-pairs-' in text
