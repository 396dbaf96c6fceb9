"""Every setting, declared once. The options, the schema and config/config.yaml follow from this."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property, reduce
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator
from pydantic.fields import FieldInfo

from twoway.settings.clean import Clean, Otus
from twoway.settings.design import Design
from twoway.settings.distances import Distances, Ordination
from twoway.settings.fetch import Fetch
from twoway.settings.fields import AS_TYPED, Option, Section, Text, must_be
from twoway.settings.inputs import SOURCES, Input
from twoway.settings.known import Known
from twoway.settings.model import Model
from twoway.settings.paper import Paper
from twoway.settings.reference import Reference
from twoway.settings.report import Report
from twoway.settings.statistics import Statistics

Route = Literal["archive", "reads", "table", "distances"]
Seed = Annotated[
    int, Field(ge=0, lt=2**31), AS_TYPED, must_be(f"a whole number from 0 to {2**31 - 1}")
]


class Settings(Section):
    """Every setting, with its default. Put only the ones you change in your own file.
    null means "not set" and auto means "worked out from the data". Unknown keys are errors.
    """

    output: Annotated[Text, Option("DIR", ("--out", "-o"))] = "results/run"
    """The folder that the run writes to."""
    title: Annotated[Text | None, Option("TEXT")] = None
    """Heading of the report; by default the name of the input."""
    seed: Annotated[Seed, Option("N")] = 1
    """Every random step derives its seed from this one."""
    input: Input = Input()
    design: Design = Design()
    fetch: Fetch = Fetch()
    reference: Reference = Reference()
    clean: Clean = Clean()
    otus: Otus = Otus()
    distances: Distances = Distances()
    ordination: Ordination = Ordination()
    model: Model = Model()
    known: Known = Known()
    statistics: Statistics = Statistics()
    report: Report = Report()
    paper: Paper = Paper()

    @model_validator(mode="after")
    def _centres_need_counts(self) -> Self:
        if self.known.centres and self.input.distances:
            raise ValueError("known centres need counts, not a distance matrix: drop --centres")
        return self

    @cached_property
    def route(self) -> Route | None:
        """Where the run enters the workflow. None if it has no input."""
        source: Any = next((name for name in SOURCES if getattr(self.input, name)), None)
        return "archive" if source in ("accessions", "run_table") else source

    @property
    def has_reads(self) -> bool:
        return self.route in ("archive", "reads")

    @property
    def has_counts(self) -> bool:
        return self.route != "distances"

    @property
    def models(self) -> list[str]:
        """The models that the run fits, the leading one first."""
        if not self.has_counts:
            return ["pcoa"]
        return sorted(("composition", "pcoa"), key=lambda name: name != self.model.lead)

    def value(self, name: str) -> Any:
        """A setting by its dotted name, such as model.k."""
        return reduce(getattr, name.split("."), self)


def declared(
    section: type[Section] = Settings, prefix: str = ""
) -> Iterator[tuple[str, FieldInfo]]:
    """Every setting's dotted name and declaration."""
    for name, field in section.model_fields.items():
        if isinstance(field.default, Section):
            yield from declared(type(field.default), f"{prefix}{name}.")
        else:
            yield prefix + name, field


def by_keyword() -> dict[str, str]:
    """The dotted name for each keyword of `twoway.analyse`: an option's name, or a unique one."""
    last = Counter(name.rpartition(".")[2] for name, _ in declared())
    keywords = {}
    for name, field in declared():
        options = [mark for mark in field.metadata if isinstance(mark, Option)]
        if options or last[name.rpartition(".")[2]] == 1:
            keywords[name.rpartition(".")[2]] = name
        keywords |= {flag.strip("-").replace("-", "_"): name for o in options for flag in o.flags}
    return keywords


def within(name: str, *groups: str) -> bool:
    """Whether a setting is one of these, or lies in one of these sections."""
    return any(f"{name}.".startswith(f"{group}.") for group in groups)


DEFAULTS = Settings()
