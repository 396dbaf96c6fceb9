"""The metadata as the statistics see it: the design, the question, and the usable columns."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from twoway.errors import TwowayError
from twoway.metadata.design import Design, check_question, find_sites, possible_subject
from twoway.metadata.privacy import Shared, shareable
from twoway.metadata.variables import Variable, describe, stated_values
from twoway.settings import Settings
from twoway.statistics.coding import Column, code
from twoway.statistics.timecourse import times_of
from twoway.wording import counted


@dataclass(frozen=True)
class Sheet:
    metadata: pd.DataFrame
    design: Design
    samples: pd.Index  # those with a call
    settings: Settings

    def __post_init__(self) -> None:
        check_question(self.metadata, self.outcome, self.settings.statistics.adjust)
        for name in filter(None, [self.outcome, *self.adjust]):
            if name not in self.usable:
                raise TwowayError(
                    f"the column {name!r} cannot be compared in the samples that have a call "
                    f"({self.variables[name].limit or 'it is the subject'}); "
                    "name another for statistics.outcome or adjust"
                )

    @property
    def outcome(self) -> str | None:
        return self.settings.statistics.outcome

    @cached_property
    def adjust(self) -> list[str]:
        """The covariates. Every model allows for the subject already."""
        names = dict.fromkeys(self.settings.statistics.adjust)
        return [name for name in names if name != self.design.subject]

    @cached_property
    def shared(self) -> Shared:
        named = [self.outcome, *self.adjust, *self.settings.report.columns]
        return shareable(self.metadata, **self.design._asdict(), named=named)

    @cached_property
    def doubtful(self) -> str | None:
        """A column that looks like the subject, where none was found or ruled out."""
        name = possible_subject(self.metadata, self.design)
        is_open = self.settings.design.subject == "auto"
        return name if is_open and name not in (self.outcome, *self.adjust) else None

    @property
    def unit(self) -> str | None:
        """Until the user answers, a likely subject is the unit: that costs only power."""
        return self.design.subject or self.doubtful

    @cached_property
    def subjects(self) -> pd.Series:
        """A number for each sample's unit. A sample of none gets a negative one of its own."""
        column = self.metadata[self.unit] if self.unit else pd.Series()
        codes = pd.factorize(stated_values(column).reindex(self.samples))[0]
        return pd.Series(np.where(codes < 0, -1 - np.arange(len(codes)), codes), self.samples)

    @cached_property
    def times(self) -> pd.Series | None:
        """For samples with no call too."""
        name = self.design.time
        return times_of(describe(self.shared.table[[name]])[name]) if name else None

    @cached_property
    def variables(self) -> dict[str, Variable]:
        table = self.shared.table.reindex(self.samples)
        return describe(table, (self.unit, self.design.batch), self.adjust)

    @cached_property
    def usable(self) -> dict[str, Variable]:
        return {n: v for n, v in self.variables.items() if not v.limit and n != self.unit}

    @cached_property
    def columns(self) -> dict[str, Column]:
        return {
            name: code(
                variable, self.subjects, may_log=name not in (self.outcome, self.design.time)
            )
            for name, variable in self.usable.items()
        }

    @property
    def batch_and_site(self) -> list[str]:
        sites = [name for name in find_sites(self.columns) if not self.columns[name].is_numeric]
        return [name for name in (self.design.batch, *sites) if name and name in self.columns]

    def design_sentences(self) -> list[str]:
        """Sentences on what was taken as the subject, the time and the batch."""
        if self.metadata.columns.empty:
            return []
        (subject, time, batch), lines = self.design, []
        known = self.subjects >= 0
        if subject:
            count = counted(self.subjects[known].nunique(), "subject")
            if not known.all():
                count += f", and {counted((~known).sum(), 'sample')} that count as one each"
            lines.append(f"The subject is the column {subject} ({count}).")
            lines += self._shared_codes()
        elif not self.doubtful:
            lines.append("No column was taken as the subject, so samples count as independent.")
        if time and self.times is None:
            lines.append(
                f"The order of the times in {time} is not certain, so nothing is followed over "
                "time; give numbers, dates such as 2024-05-31, or labels such as V1 and V2."
            )
        elif time:
            lines.append(f"Time is the column {time}.")
        elif not self.subjects.is_unique:
            lines.append("No column was taken as time; name one with --time to follow subjects.")
        lines.append(
            f"The batch is the column {batch}." if batch else "No column was taken as the batch."
        )
        return lines

    def _shared_codes(self) -> list[str]:
        """Sites often number their subjects alike. Body sites differ in most subjects."""
        lines = []
        for site in find_sites(self.usable):
            several = self.usable[site].values.groupby(self.subjects).nunique() > 1
            if 0 < several.mean() < 0.5:
                lines.append(
                    f"{counted(several.sum(), 'subject')} had more than one {site}; if those are "
                    "different people, give them different codes."
                )
        return lines

    def question(self) -> str | None:
        return self.doubtful and (
            f"Is the column {self.doubtful} the subject? Its values repeat as subjects' do, so for "
            "now samples that share one are not counted as independent. "
            f"Answer with --subject {self.doubtful!r} or --subject none."
        )
