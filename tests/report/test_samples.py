"""The table of samples: finding, downloads and state."""

import io

import openpyxl

from tests.report import study
from tests.report.browser import READY, csv_rows, downloaded, found


def test_a_group_is_found_whole(page, run):
    page.fill("[name=search]", "II")
    assert found(page) == list(run.metadata.table.query("CST == 'II'").index)
    page.fill("[name=search]", "w07 d14")
    assert found(page) == ["W07_d14"]
    page.fill("[name=search]", "staph")
    assert found(page) == [study.STRAY]
    page.fill("[name=search]", "nothing like it")
    assert page.inner_text("#shown") == "No sample matches"


def test_filters_by_type_pair_status_and_column(page, run):
    calls, metadata = run.model("composition").fit.assignments, run.metadata.table
    page.select_option("[name=type]", index=2)
    assert found(page) == list(calls.query("cluster == 'c2'").index)
    page.select_option("[name=pair]", label="c1-c2")
    assert found(page) == list(calls.query("cluster == 'c2' and partner == 'c1'").index)
    page.click("#clear-filters")
    page.select_option("[name=status]", label="control")
    assert found(page) == [study.BLANK]
    page.click("#clear-filters")
    page.select_option("[name=column]", label="CST")
    page.select_option("[name=group]", label="III")
    assert found(page) == list(metadata.query("CST == 'III'").index)
    page.select_option("[name=column]", label="pH")
    page.fill("[name=least]", "4.5")
    assert found(page) == list(metadata.index[metadata["pH"].astype(float) >= 4.5])


def test_the_screen_csv_and_excel_agree(page, run):
    page.check("[name=shares]")
    heading, *rows = csv_rows(page.locator("#download-csv"))
    sheet = openpyxl.load_workbook(io.BytesIO(downloaded(page.locator("#download-xlsx")))).active
    assert heading == page.locator("#sample-table th").all_text_contents()
    in_excel = [["" if cell is None else str(cell) for cell in row] for row in sheet.values]
    assert in_excel == [[cell.removeprefix("'") for cell in row] for row in (heading, *rows)]
    on_screen = page.locator("#sample-table tbody tr").first.locator("td").all_text_contents()
    assert [cell.replace(",", "") for cell in on_screen] == in_excel[1]
    names = [(cell.value, cell.data_type) for cell in sheet["A"][1:]]
    assert names == [(name, "s") for name in run.samples.index]
    assert not [cell for row in rows for cell in row if cell.startswith(tuple("=+-@"))]


def test_shares_add_to_100_and_dropped_samples_have_their_reasons(page, run):
    page.check("[name=shares]")
    heading, *rows = csv_rows(page.locator("#download-csv"))
    fit = run.model("composition").fit
    for name, row in zip(run.samples.index, rows, strict=True):
        cells = dict(zip(heading, row, strict=True))
        if fit.called.get(name):
            shares = [int(cells[c]) for c in heading if c[:2] in fit.weights or c == "Other %"]
            assert sum(shares) == 100
            assert int(cells["Low %"]) <= int(cells["Share %"]) <= int(cells["High %"])
            assert abs(int(cells["Share %"]) - 100 * fit.assignments["u"][name]) < 1
        else:
            assert cells["Note"] and not cells["Type"] + cells["Share %"]


def test_next_stays_under_the_pointer_and_sorting_is_by_value(page):
    page.locator("#next").scroll_into_view_if_needed()
    place = page.locator("#next").bounding_box()
    for _ in range(6):
        page.mouse.click(place["x"] + 9, place["y"] + 9)
    assert page.inner_text("#shown") == "76–76 of 76"
    assert page.locator("#next").bounding_box() == place
    page.click("#sample-table >> text=Reads")
    assert page.locator("#sample-table td.reads").all_text_contents()[4:7] == ["0", "1", "14"]


def test_after_back_all_follows_the_controls(page):
    page.select_option("[name=colour]", label="CST")
    page.select_option("[name=subject]", label="W05")
    page.select_option("[name=column]", label="CST")
    page.select_option("[name=group]", label="II")
    page.fill("[name=search]", "mixed")
    page.click("nav >> text=Methods")
    before = found(page)
    page.goto("about:blank")
    page.go_back()
    page.wait_for_selector(READY)
    assert page.input_value("[name=search]") == "mixed"
    assert found(page) == before and 5 <= len(before) < 25
    assert page.locator("#legend button > span").all_text_contents() == ["I", "II", "III"]
    assert page.inner_text("#subject-name") == "W05"
