"""The ordination, following a subject, and saving figures."""

import io
from xml.etree import ElementTree

import numpy as np
from PIL import Image

from tests.report import study
from tests.report.browser import csv_rows, downloaded, point_at, unfold
from twoway.figures.palette import OTHER_GREY, PALETTE


def attributes(page, selector, name):
    return page.eval_on_selector_all(selector, f"all => all.map(e => e.getAttribute('{name}'))")


def svg_text(control):
    return " ".join("".join(ElementTree.fromstring(downloaded(control)).itertext()).split())


def test_a_subject_has_her_samples_in_order_with_days_and_types(page, run):
    page.select_option("[name=subject]", label="W05")
    names = [f"W05_d{day:02}" for day in study.DAYS]
    rows = [row.locator("td").all_inner_texts() for row in page.locator("#visits tr").all()]
    assert [(int(day), name) for day, name, _ in rows] == list(zip(study.DAYS, names, strict=True))
    clusters = run.model("composition").fit.assignments["cluster"][names]
    assert [shares.split()[0] for *_, shares in rows] == list(clusters)
    assert {"first: 0", "last: 30"} < set(page.locator("#ordination text").all_text_contents())
    assert len(attributes(page, "#ordination .route", "points")[0].split()) == len(names)
    assert "Days since the first sample" in page.text_content("#timeline svg")


def test_while_following_no_card_is_of_another_subject(page):
    page.select_option("[name=subject]", label="W05")
    cards = [point_at(mark) for mark in page.locator("#ordination [data-sample]").all()[::4]]
    assert any(cards) and all(card.startswith("W05") for card in cards if card)


def test_samples_without_a_call_are_not_skipped_silently(page):
    page.select_option("[name=subject]", label=study.SHALLOW[:3])
    assert "5 samples. 1 has no call. 1 has no place" in page.inner_text("#subject-summary")
    assert page.locator("#timeline [stroke-dasharray]").count() == 1
    page.select_option("[name=subject]", label=study.LOST_SUBJECT)
    assert "None has a call" in page.inner_text("#subject-summary")
    assert page.inner_text("#visits").count("no reads") == len(study.DAYS)


def test_a_types_colour_never_means_a_group(page):
    types = {*PALETTE[:3], OTHER_GREY}
    assert set(attributes(page, "#ordination g:has([data-sample])", "fill")) == types
    assert attributes(page, "#ordination .centre", "fill") == list(PALETTE[:3])
    for column in ("CST", "pH"):
        page.select_option("[name=colour]", label=column)
        colours = set(attributes(page, "#ordination [fill]", "fill"))
        assert len(colours) > 3 and not {colour.upper() for colour in colours} & {*PALETTE}


def test_lines_are_as_wide_as_the_real_mixing(page, run):
    pairs = run.model("composition").pairs.query("well_mixed > 0")
    drawn = attributes(page, "#ordination [data-pair]", "data-pair")
    widths = np.array(attributes(page, "#ordination [data-pair]", "stroke-width"), float)
    assert set(drawn) == set(pairs.index)
    assert np.allclose(
        widths, 0.5 + 4 * pairs["well_mixed"][drawn] / pairs["well_mixed"].max(), atol=0.06
    )


def test_the_legend_hides_samples_and_keeps_the_focus(page, run):
    first = page.locator("#legend button").first
    hidden = int(first.locator("small").inner_text())
    first.focus()
    page.keyboard.press("Enter")
    assert page.locator("#ordination [data-sample]").count() == run.samples["kept"].sum() - hidden
    page.keyboard.press("Enter")
    assert page.locator("#ordination [data-sample]").count() == run.samples["kept"].sum()


def test_axes_switch_and_a_drag_zooms(page, run):
    page.select_option("[name=up]", label="PC3")
    heading, *rows = csv_rows(page.locator("#ordination >> text=Numbers"))
    assert heading == ["Sample", "PC1", "PC3", "Type"]
    assert np.allclose([float(r[2]) for r in rows], run.ordination.coordinates["PC3"], atol=1e-4)
    box = page.locator("#ordination .centre").first.bounding_box()
    page.mouse.move(box["x"] - 20, box["y"] - 20)
    page.mouse.down()
    page.mouse.move(box["x"] + 40, box["y"] + 40)
    page.mouse.up()
    assert 0 < page.locator("#ordination [data-sample]").count() < len(rows) / 2
    page.click("#unzoom")
    assert page.locator("#ordination [data-sample]").count() == len(rows)


def test_every_figure_can_be_enlarged_and_saved_with_its_numbers(page):
    page.select_option("[name=subject]", label="W05")
    unfold(page)
    figures = page.locator("main figure").all()
    assert len(figures) > 15
    for figure in figures:
        assert figure.locator(".tool").all_inner_texts() == ["Enlarge", "SVG", "PNG", "Numbers"]
    for name in ("overview", "ordination", "timeline", "composition-types", "figure8"):
        figure = page.locator(f"figure[data-name={name}]")
        assert "Gardnerella" in svg_text(figure.get_by_text("SVG", exact=True))
        assert len(csv_rows(figure.get_by_text("Numbers", exact=True))) > 3
        figure.get_by_text("Enlarge").click()
        assert page.locator("#enlarged .content > *").bounding_box()["width"] > 700
        page.keyboard.press("Escape")
    png = Image.open(io.BytesIO(downloaded(page.locator("#ordination >> text=PNG"))))
    assert png.width > 2000 and len(png.getcolors(2**24)) > 100


def test_a_pair_opens_its_figure_table_and_tree_and_holds_the_page_still(page, run):
    opener = page.locator("#mixtures button[data-pair]").first
    opener.click()
    page.wait_for_selector("#pair[open]")
    page.wait_for_function("[...document.querySelectorAll('#pair img')].every(i => i.naturalWidth)")
    assert page.locator("#pair figure").count() == 2
    _, *rows = csv_rows(page.locator("#pair .save-otus"))
    pair = opener.get_attribute("data-pair").removeprefix("composition-")
    assert len(rows) == run.model("composition").pairs["samples"][pair]
    for name, _, *reads in rows:
        assert sum(map(int, reads)) == run.samples["reads"][name.removeprefix("'")]
    before = page.evaluate("scrollY")
    for place in ((640, 400), (5, 400)):
        page.mouse.move(*place)
        page.mouse.wheel(0, 9000)
        page.wait_for_timeout(100)
    assert page.evaluate("scrollY") == before
    page.click("#pair [data-filter]")
    assert page.is_hidden("#pair") and page.inner_text("#shown").endswith(f"of {len(rows)}")
