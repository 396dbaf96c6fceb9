"""What must hold for every rule, on every route."""

import pytest
from snakemake.api import SnakemakeApi
from snakemake.settings.types import ConfigSettings, ResourceSettings

from twoway.bundle import WORKFLOW_ROOT
from twoway.launch.jobs import scaled

ROUTES = {
    "table": {"input": {"table": "http://127.0.0.1/t.tsv"}, "paper": {"scorecard": "replication"}},
    "mothur": {"input": {"table": __file__}, "distances": {"engine": "mothur"}},
    "distances": {"input": {"distances": __file__}},
    "reads": {"input": {"reads": __file__}, "clean": {"region": "V4"}},
    "archive": {"input": {"accessions": ["SRP002462"]}, "clean": {"region": "V1-V3"}},
}


@pytest.fixture(params=ROUTES)
def rules(request):
    with SnakemakeApi() as api:
        workflow = api.workflow(
            ResourceSettings(cores=64),
            ConfigSettings(config=ROUTES[request.param]),
            snakefile=WORKFLOW_ROOT / "Snakefile",
        )._workflow
        found = [rule for rule in workflow.rules if rule.name != "all"]
    assert len(found) > 5
    return found


def failing(rules, holds):
    return [rule.name for rule in rules if not holds(rule)]


def test_a_rule_is_one_logged_twoway_command_with_an_environment(rules):
    assert not failing(rules, lambda rule: (rule.shellcmd or "").startswith("twoway "))
    assert not failing(rules, lambda rule: rule.log and "&> {log:q}" in rule.shellcmd)
    assert not failing(rules, lambda rule: rule.conda_env)


def test_memory_and_time_are_worked_out_for_each_job_and_try(rules):
    def computed(rule):
        return {name for name, resource in rule.resources.items() if resource.is_evaluable()}

    assert not failing(rules, lambda rule: {"mem_mb", "runtime"} <= computed(rule))


def test_a_resource_follows_the_input_and_doubles_on_retry(tmp_path):
    (tmp_path / "made").write_bytes(bytes(3 * 2**20))
    files = [str(tmp_path / "made"), str(tmp_path / "not made yet")]
    assert [scaled(100, 10)(None, files, attempt) for attempt in (1, 2, 3)] == [130, 260, 520]


def test_new_code_reruns_every_rule_but_the_downloads(rules):
    # Redoing one of these would touch every sample's reads again.
    kept = ("prepare_alignment", "prepare_lookup", "train_classifier", "check_reads")
    # Naming's references are downloaded into the user's cache, so redoing them fetches nothing.
    rules = [r for r in rules if not r.name.startswith((*kept, "plan_cleaning", "prepare_naming"))]
    assert not failing(rules, lambda r: hasattr(r.params, "code") != ("downloads" in r.resources))
