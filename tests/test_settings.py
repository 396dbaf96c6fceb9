import json

import jsonschema
import pytest
import yaml

from twoway.bundle import WORKFLOW_ROOT
from twoway.errors import TwowayError
from twoway.settings import DEFAULTS
from twoway.settings.__main__ import documents
from twoway.settings.config_file import read_config
from twoway.settings.parsing import excerpt, from_excerpts, parse_settings, with_absolute_paths


def resolve(changes):
    return with_absolute_paths(parse_settings(changes)).model_dump()


def test_the_config_and_the_schema_are_those_of_the_declarations():
    for path, text in documents().items():
        assert (WORKFLOW_ROOT / path).read_text() == text, "run python -m twoway.settings"
    assert parse_settings(read_config(WORKFLOW_ROOT / "config/config.yaml")) == DEFAULTS


def test_the_schema_takes_the_shipped_configs_and_refuses_a_typo():
    schema = yaml.safe_load(documents()["workflow/schemas/config.schema.yaml"])
    for config in WORKFLOW_ROOT.glob("config/*.yaml"):
        jsonschema.validate(yaml.safe_load(config.read_text()), schema)
    for wrong in ({"model": {"kk": 3}}, {"model": {"k": 0}}):
        with pytest.raises(jsonschema.ValidationError):
            jsonschema.validate(wrong, schema)


def test_a_step_gets_only_the_settings_that_its_rule_names():
    settings = parse_settings({"design": {"subject": None}, "model": {"k": 4}, "seed": 7})
    passed = from_excerpts("table", excerpt(settings, ["design", "model.k"]))
    assert (passed.design.subject, passed.model.k, passed.route) == (None, 4, "table")
    for name in ("seed", "model.ways"):
        with pytest.raises(AttributeError):
            passed.value(name)


def test_a_step_gets_the_settings_in_their_declared_order():
    passed = from_excerpts(None, DEFAULTS.model_dump()).model_dump()
    assert json.dumps(passed) == json.dumps(DEFAULTS.model_dump())


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"distances": {"dept": 5}}, "unknown setting distances.dept; did you mean depth?"),
        ({"depth": 5}, "did you mean distances.depth?"),
        ({"model": {"k": 0}}, "model.k must be a whole number from 1, or auto, not 0"),
        ({"otus": {"method": "upgma"}}, "otus.method must be one of "),
        ({"model": 5}, "model must be a section with"),
        ({"input": {"table": "absent.tsv"}}, "absent.tsv: no such file"),
        ({"input": {"table": "a", "reads": "b"}}, "give one input"),
        ({"input": {"reads": "b", "rank": "genus"}}, "input.rank is for table input only"),
    ],
)
def test_a_mistake_is_named(changes, message):
    with pytest.raises(TwowayError) as refusal:
        resolve(changes)
    assert message in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "section", "key", "value"),
    [
        ("input: {accessions: SRP1}", "input", "accessions", ["SRP1"]),
        ("distances: {depth: None}", "distances", "depth", "none"),
        ("distances: {depth: '500'}", "distances", "depth", 500),
        ("distances: {depth: 5e3}", "distances", "depth", 5000),
        ("distances: {depth: 500.0}", "distances", "depth", 500),
        ("model: {k: Auto}", "model", "k", "auto"),
        ("model:", "model", "k", "auto"),
    ],
)
def test_values_are_read_as_people_type_them(text, section, key, value):
    found = resolve(yaml.safe_load(text))[section][key]
    assert found == value and type(found) is type(value)


def test_resolving_twice_changes_nothing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "t.tsv").touch()
    once = resolve({"input": {"table": "t.tsv"}})
    monkeypatch.chdir("/")
    assert resolve(once) == once and parse_settings(once).route == "table"
