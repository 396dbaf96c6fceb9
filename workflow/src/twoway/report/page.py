"""The report: one HTML file that holds its own scripts, data and figures."""

from functools import cache
from importlib.resources import files

import yaml
from jinja2 import Environment, FileSystemBytecodeCache, PackageLoader, StrictUndefined
from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup

from twoway.cache import cache_folder
from twoway.figures.catalogue import catalogue
from twoway.report import models
from twoway.report.embedding import Picture
from twoway.report.explorer import explorer_data
from twoway.report.locations import public_settings
from twoway.report.losses import Losses
from twoway.report.pairs import pair_contents
from twoway.report.results import Results
from twoway.report.wording import FILTERS
from twoway.settings import DEFAULTS

#: Mail adds a third, and most servers take 20 MB.
MOST_BYTES = 14_500_000
_FILES = files("twoway.report")


def render(results: Results) -> str:
    environment = Environment(
        loader=PackageLoader("twoway.report"),
        bytecode_cache=FileSystemBytecodeCache(str(cache_folder())),
        autoescape=True,
        undefined=StrictUndefined,
        keep_trailing_newline=True,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= FILTERS
    drawings = catalogue(results.run, results.settings)
    losses = Losses(results)
    data = explorer_data(results, losses)
    environment.globals |= {
        "results": results,
        "run": results.run,
        "settings": results.settings,
        "defaults": DEFAULTS,
        "public_settings": public_settings(results.settings),
        "lead": results.lead,
        "losses": losses,
        "data": data,
        "drawings": drawings,
        "picture": cache(lambda name: Picture.of(drawings[name]())),
        "least_support": models.LEAST_SUPPORT,
        "least_subjects": models.LEAST_SUBJECTS,
        "references": yaml.safe_load((_FILES / "static/references.yaml").read_bytes()),
        "source": lambda name: Markup((_FILES / name).read_text("utf-8")),
    }
    data_json = htmlsafe_json_dumps(data, separators=(",", ":"), allow_nan=False)
    sections = Markup(environment.get_template("sections.html").render())
    # The pairs take the room that is left.
    room = MOST_BYTES - len(data_json) - len(sections.encode())
    pairs = pair_contents(results, drawings, room)
    page = environment.get_template("page.html")
    return page.render(sections=sections, data_json=data_json, pair_contents=pairs)
