"""The report: one HTML file that holds its own scripts, data and figures."""

import base64
from collections.abc import Callable
from importlib.resources import files
from pathlib import Path

import yaml
from jinja2 import Environment, PackageLoader, StrictUndefined
from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup

from twoway.files import atomic
from twoway.report import explorer
from twoway.report.findings import ALPHA, Findings
from twoway.report.pictures import Picture, fit_pictures
from twoway.report.privacy import public
from twoway.report.results import Results
from twoway.report.wording import FILTERS
from twoway.report.workbook import workbook
from twoway.run import Run

#: Mail adds a third, and most servers take 20 MB.
MOST_BYTES = 14_500_000
#: Figures keep this much even where the data of a very large study leave less.
_LEAST_FOR_PICTURES = 3_000_000
_STATIC = files("twoway.report") / "static"


def write_report(results: Results, path: Path) -> None:
    render = _renderer(results)
    # A first pass learns which figures the page shows, and how much room the rest leaves them.
    wanted: list[Path] = []
    room = MOST_BYTES - len(render(wanted.append).encode())
    pictures = fit_pictures(wanted, max(room, _LEAST_FOR_PICTURES))
    with atomic(path) as draft:
        draft.write_text(render(pictures.get), encoding="utf-8")


def _renderer(results: Results) -> Callable[[Callable[[Path], Picture | None]], str]:
    environment = Environment(
        loader=PackageLoader("twoway.report"),
        autoescape=True,
        undefined=StrictUndefined,
        keep_trailing_newline=True,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= FILTERS
    findings = Findings(results)
    data = explorer.explorer_data(results, findings.status)
    plotly = files("plotly") / "package_data/plotly.min.js"
    context = {
        "results": results,
        "findings": findings,
        "lead": results.lead,
        "settings": public(results.settings),
        "data": data,
        "data_json": htmlsafe_json_dumps(data, separators=(",", ":"), allow_nan=False),
        "workbook": base64.b64encode(workbook(findings.sample_table())).decode(),
        "references": yaml.safe_load((_STATIC / "references.yaml").read_bytes()),
        "static": lambda name: Markup((_STATIC / name).read_text("utf-8")),
        "plotly": Markup(plotly.read_text("utf-8")),
        "alpha": ALPHA,
        "run": Run.at(results.folder),
        "table_samples": explorer.TABLE_SAMPLES,
    }
    template = environment.get_template("page.html")
    return lambda picture: template.render(context, picture=picture)
