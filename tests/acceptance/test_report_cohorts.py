"""What the reports of real cohorts show."""

import json
import re

import pytest

from benchmarks.amplicons import REFERENCE
from tests.report.browser import (
    PHONE,
    check_whole_page,
    chromium,
    everything_in,
    found,
    opened,
    point_at,
    printed,
)
from twoway import analyse
from twoway.files import read_tsv

pytestmark = pytest.mark.acceptance


@pytest.fixture
def browser(need):
    need("chromium")
    with chromium() as browser:
        yield browser


def cohort(data, name, table="counts.tsv.gz", **settings):
    folder = data / "tables" / name
    return analyse(folder / table, folder / "metadata.tsv.gz", **settings)


def test_a_run_keeps_patients_out_of_the_page_and_says_so(data, twoway, tmp_path):
    folder = data / "faults/report"
    inputs = ("--table", folder / "counts.tsv", "--metadata", folder / "metadata.tsv")
    done = twoway("run", *inputs, "--out", tmp_path)
    assert "The report holds the sample names and: subject, day, nugent." in done.stdout
    text = everything_in(tmp_path / "report.html")
    personal = read_tsv(folder / "metadata.tsv", all_text=True).iloc[:, 3:]
    assert list(personal) == ["date_of_birth", "patient_name", "MRN", "email"]
    assert not [value for value in set(personal.to_numpy().flat) if value in text]


def test_gajers_women_can_be_followed_and_found(data, browser, need, tmp_path):
    need("pdftotext")
    analysis = cohort(data, "gajer2012", depth=2000)
    samples = analysis.samples
    with opened(browser, analysis.report(tmp_path / "report.html")) as page:
        page.fill("[name=search]", "II")
        assert len(found(page)) == 57
        for woman in ("27", "13"):
            page.select_option("[name=subject]", label=woman)
            hers = samples[samples["subject"] == woman].sort_values("day", key=lambda d: d.map(int))
            assert page.locator("#visits td:nth-child(2)").all_inner_texts() == list(hers.index)
            if woman == "27":
                assert "place in the ordination" in page.inner_text("#subject-summary")
        cards = [point_at(mark) for mark in page.locator("#ordination [data-sample]").all()[::25]]
        assert any(cards) and all(card.startswith("W13") for card in cards if card)
        dropped = page.locator("#dropped tbody td:first-child").all_inner_texts()
        assert len(dropped) > 100 and "27" in page.inner_text(".lost-subjects")
        on_paper = printed(page, tmp_path / "report.pdf").split("Dropped samples")[-1]
    assert set(dropped) <= set(re.findall(r"W\d+_d\d+", on_paper))


def test_13231_samples_and_15_types_can_be_mailed_with_every_pair(data, browser, tmp_path):
    centres = data / "tables/valencia_centroids/CST_centroids_012920.csv"
    analysis = cohort(data, "valencia_cohort", k=15, centres=str(centres))
    report = analysis.report(tmp_path / "report.html")
    print(f"{report.stat().st_size / 1e6:.1f} MB")
    assert report.stat().st_size < 15e6
    assert "small enough to mail" not in report.read_text("utf-8")
    with opened(browser, report, PHONE) as page:
        assert page.locator("#ordination [data-sample]").count() == 13231
        assert "France" in check_whole_page(page)
        page.select_option("[name=column]", label="Known type")
        page.select_option("[name=group]", label="II")
        published = (analysis.samples["valencia_subCST"] == "II").sum()
        assert page.inner_text("#shown").endswith(f"of {published:,}")


def test_the_scorecard_is_shown_where_the_papers_model_leads(data, browser, tmp_path):
    settings = {"model": {"lead": "pcoa", "k": 5}, "paper": {"scorecard": "replication"}}
    analysis = cohort(data, "ravel2011", "refseq_otutable.txt", depth=1000, **settings)
    with opened(browser, analysis.report(tmp_path / "report.html"), PHONE) as page:
        text = check_whole_page(page)
        assert page.locator("#scorecard .verdict").count() > 10
        assert page.locator("figure[data-name^=simulations]").count() == 6
    assert "only roughly shares of reads" in text


def test_reads_with_controls_show_each_step_of_cleaning(data, twoway, browser, tmp_path):
    (tmp_path / "config.yaml").write_text(json.dumps({"reference": REFERENCE}))
    (tmp_path / "roles.tsv").write_text("sample\trole\nMock\tmock\nF3D1\tnegative\n")
    inputs = ("--reads", data / "reads/miseq_sop", "--metadata", tmp_path / "roles.tsv")
    twoway("run", *inputs, "--config", tmp_path / "config.yaml", "--out", tmp_path / "out")
    steps = read_tsv(tmp_path / "out/otus/cleaning.tsv")
    with opened(browser, tmp_path / "out/report.html", PHONE) as page:
        text = check_whole_page(page)
        rows = [row.locator("td").all_text_contents() for row in page.locator("#cleaning tr").all()]
        controls = page.locator("#controls td:first-child").all_text_contents()
    assert [(name, left, samples) for name, _, _, left, _, samples in rows[1:]] == [
        (step.name, f"{step.reads:,}", f"{step.samples:,}") for step in steps.itertuples()
    ]
    assert all(reason for _, reason, *_ in rows[2:])
    assert sorted(controls) == ["F3D1", "Mock"]
    assert "ASVs" in text and "Edgar RC (2016)" in text
