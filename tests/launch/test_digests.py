"""A step's digest covers the code that it runs."""

import pkgutil

import grimp
import pytest

from twoway import steps
from twoway.launch.digests import imported

STEPS = [f"twoway.steps.{module.name}" for module in pkgutil.iter_modules(steps.__path__)]


@pytest.fixture(scope="module")
def graph():
    """The imports as import-linter's own parser finds them."""
    graph = grimp.build_graph("twoway", cache_dir=None)
    for package in ("twoway.run", "twoway.settings"):
        graph.squash_module(package)
        graph.remove_module(package)
    return graph


def test_every_module_that_a_step_imports_is_in_its_digest(graph):
    assert len(STEPS) > 5
    for step in STEPS:
        assert {*graph.find_upstream_modules(step), step} - {"twoway"} == imported(step), step


def test_reads_are_trimmed_again_when_the_trimming_or_the_primers_change():
    assert {"twoway.clean.trim", "twoway.reads.primers"} <= imported("twoway.steps.trim_reads")
    assert "twoway.report.page" not in imported("twoway.steps.trim_reads")
