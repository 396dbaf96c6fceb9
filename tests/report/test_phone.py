"""The report at 390 pixels, by touch."""

from tests.report import study
from tests.report.browser import beyond_the_screen, check_whole_page, point_at, unfold


def test_a_tap_names_a_sample_and_another_puts_the_card_away(phone, run):
    stray = run.samples.index.get_loc(study.STRAY)
    card = point_at(phone.locator(f"#ordination [data-sample='{stray}']"), touch=True)
    assert card.startswith(study.STRAY)
    box = phone.locator("#card").bounding_box()
    assert 0 <= box["x"] < box["x"] + box["width"] <= 390
    phone.tap("#ordination figcaption", position={"x": 5, "y": 5})
    assert phone.is_hidden("#card")
    assert "Main taxon" in point_at(phone.locator("#overview svg"), touch=True)
    phone.select_option("[name=subject]", label="W05")
    assert point_at(phone.locator("#timeline svg"), touch=True).startswith("W05_d14")


def test_no_link_or_number_is_off_the_screen(phone):
    phone.select_option("[name=subject]", label="W05")
    unfold(phone)
    for table in ("#transitions", "#permanova", ".pairs", "#sample-table"):
        assert phone.locator(f"{table} td.number").first.is_visible()
    check_whole_page(phone)
    assert phone.evaluate("document.documentElement.scrollWidth") == 390
    phone.locator("button[data-pair]").first.tap()
    phone.wait_for_selector("#pair[open] .otus td")
    assert beyond_the_screen(phone) == []


def test_text_in_figures_can_be_read(phone):
    unfold(phone)
    plots = phone.eval_on_selector_all(
        "figure svg[font-size]", "all => all.map((plot) => 12 * plot.getScreenCTM().a)"
    )
    assert len(plots) == 2 and min(plots) >= 11.9
    pixels_a_point = phone.eval_on_selector_all(
        "figure img", "all => all.map((image) => image.width / (0.75 * image.naturalWidth))"
    )
    assert 7 * min(pixels_a_point) >= 10
