"""Opening a report in headless Chromium, and using it as a person would."""

import base64
import csv
import gzip
import io
import re
import shutil
import subprocess
from contextlib import contextmanager
from urllib.parse import unquote

from playwright.sync_api import sync_playwright

QUIET = [
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
]
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
READY = "body[data-ready]"


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)


@contextmanager
def opened(browser, report, device=DESKTOP):
    """The page, once drawn. Leaving fails if it logged an error or asked for anything."""
    problems = []

    def watch(request):
        if not request.url.startswith((report.as_uri(), "data:", "blob:")):
            problems.append(request.url)

    with browser.new_context(**device, offline=True) as context:
        page = context.new_page()
        page.on("console", lambda line: line.type == "error" and problems.append(line.text))
        page.on("pageerror", lambda error: problems.append(error))
        page.on("request", watch)
        page.goto(report.as_uri())
        assert not problems, problems
        page.wait_for_selector(READY)
        yield page
    assert not problems, problems


def downloaded(control):
    with control.page.expect_download() as download:
        control.click()
    return download.value.path().read_bytes()


def csv_rows(control):
    return list(csv.reader(io.StringIO(downloaded(control).decode("utf-8-sig"))))


def unfold(page):
    page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")


def found(page):
    """The names of all samples that the filters leave."""
    return [row[0].removeprefix("'") for row in csv_rows(page.locator("#download-csv"))[1:]]


def point_at(mark, *, touch=False):
    """Point at or tap the middle of a mark, and give the text of the card, if one shows."""
    mark.evaluate(
        """(mark) => new Promise((done) => {
            mark.scrollIntoView({block: "center"});
            requestAnimationFrame(() => requestAnimationFrame(done));
        })"""
    )
    box, page = mark.bounding_box(), mark.page
    middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    (page.touchscreen.tap if touch else page.mouse.move)(*middle)
    return page.inner_text("#card") if page.is_visible("#card") else None


def beyond_the_screen(page):
    """The text of cells, links and controls that reach past the right edge."""
    return page.evaluate(
        """(width) => [...document.querySelectorAll("td, th, a, p, button, select, h1, h2, h3")]
            .filter((each) => each.checkVisibility() && each.getBoundingClientRect().right > width)
            .map((each) => each.textContent)""",
        page.viewport_size["width"],
    )


def everything_in(report):
    """The file's text, and that of all that it holds packed or quoted."""
    text = report.read_text("utf-8")
    packed = re.findall(r'data-(?:packed|numbers|otus)="([^"]+)"', text)
    assert packed
    unpacked = (gzip.decompress(base64.b64decode(part)).decode() for part in packed)
    return "\n".join([text, unquote(text), *unpacked])


def printed(page, path):
    """The text of the page on paper."""
    page.pdf(path=path, format="A4")
    return subprocess.check_output(["pdftotext", "-layout", path, "-"], text=True)


def check_whole_page(page):
    """Whatever the run: nothing is off the screen, missing or misprinted, and a tap works."""
    unfold(page)
    assert beyond_the_screen(page) == []
    text = page.inner_text("main")
    assert not re.findall(r".*\b(?:nan|NaN|None|undefined|1 samples|1 types)\b(?![.,]).*", text)
    assert not page.locator("[d*=NaN], [points*=NaN], [x*=NaN]").count()
    for target in set(page.eval_on_selector_all("a[href^='#']", "all => all.map(a => a.hash)")):
        assert page.locator(target).count() == 1, target
    assert page.evaluate("[...document.images].every((image) => image.naturalWidth)")
    assert point_at(page.locator("#ordination [data-sample]").last, touch=True)
    return text
