# The checked settings, and the names that every rule file uses.

from functools import partial
from pathlib import Path

from twoway.files import read_json
from twoway.launch.folder import missing_siblings
from twoway.launch.hooks import checked_settings
from twoway.launch.inputs import input_stamp, rule_input
from twoway.launch.jobs import STEP, env, scaled, step_params
from twoway.run import OUT
from twoway.settings.fields import is_url

SETTINGS = checked_settings(workflow)

ROUTE = SETTINGS.route
HAS_COUNTS = SETTINGS.has_counts
MODELS = SETTINGS.models
LEAD = MODELS[0]


step = partial(step_params, SETTINGS)
source = partial(rule_input, SETTINGS)
stamp = partial(input_stamp, SETTINGS)


def by_pairs(base, per_million):
    """A resource that follows the square of the number of samples kept, and doubles on retry."""

    def amount(wildcards, attempt):
        summary = Path(SETTINGS.output, OUT.distances.summary)
        samples = read_json(summary)["kept"] if summary.exists() else 0
        return round((base + per_million * samples**2 / 1e6) * 2 ** (attempt - 1))

    return amount
