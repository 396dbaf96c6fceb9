# The checked settings, and the names that every rule file uses.

from functools import partial
from pathlib import Path

from twoway.clean.method import chosen_method
from twoway.files import read_json
from twoway.launch.folder import missing_siblings
from twoway.launch.hooks import checked_settings
from twoway.launch.inputs import input_stamp, rule_input, without_braces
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


def reference(name, location=None):
    """The file of the setting reference.`name`, or [] if it is not set."""
    location = location or getattr(SETTINGS.reference, name)
    return without_braces(SETTINGS, str(OUT.reference.source(name, location))) if location else []


def local_naming_references(wildcards):
    chosen = SETTINGS.reference
    named = [("sequences", chosen.sequences), ("taxonomy", chosen.taxonomy)]
    named += [("species", location) for location in chosen.species]
    return [reference(name, location) for name, location in named if not is_url(location)]


def alignment_if_needed(wildcards):
    listing = checkpoints.collect_runs if ROUTE == "archive" else checkpoints.check_reads
    listing.get()
    is_asv = chosen_method(OUT.reads.sheet, SETTINGS.otus.method) == "asv"
    return [] if is_asv else OUT.reference.alignment


def cleaned_batches(wildcards):
    plan = read_json(Path(checkpoints.plan_cleaning.get().output[0]))
    return list(OUT.clean.cleaned(plan))
