"""The study over time: its tables, and the sentences that sum them up."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from twoway.statistics import transitions
from twoway.statistics.ranking import ALPHA, q_values
from twoway.statistics.sentences import probability, ratio, rounded
from twoway.wording import counted


@dataclass(frozen=True)
class Course:
    steps: pd.DataFrame  # as `timecourse.steps` gives them
    labels: Mapping[str, str]  # each type as a sentence names it
    time: str
    outcome: str | None = None
    reference: str | None = None  # the outcome's group to which the others are compared

    @cached_property
    def types(self) -> list[str]:
        seen = {*self.steps["from"], *self.steps["to"]}
        return [cluster for cluster in self.labels if cluster in seen]

    @cached_property
    def moves(self) -> pd.DataFrame:
        return transitions.move_probabilities(self.steps, self.types)

    @cached_property
    def time_in_type(self) -> pd.DataFrame:
        table = transitions.time_in_types(self.steps, self.types, self.moves, self.reference)
        table = table.assign(q=q_values(table["p"].astype(float)))
        return table[[*table.columns.drop("note"), "note"]]

    def headline(self) -> str:
        steps = self.steps
        moved = steps[steps["from"] != steps["to"]]
        subjects = counted(steps["subject"].nunique(), "subject")
        if moved.empty:
            return f"Of {subjects} followed over time, none changed type."
        pairs = moved.groupby(["from", "to"])["subject"].agg(["size", "nunique"])
        most = pairs.nlargest(1, ["size", "nunique"]).reset_index().iloc[0]
        start, end = most["from"], most["to"]
        tied = (pairs["size"] == most["size"]).sum() > 1
        return (
            f"Of {subjects} followed over time, {moved['subject'].nunique():,} changed type; "
            f"{'one of the commonest moves' if tied else 'the commonest move'} was from "
            f"{self.labels[start]} to {self.labels[end]} ({most['size']:,} of "
            f"{counted(len(moved), 'move')}, in {counted(most['nunique'], 'subject')})."
        )

    def comparisons(self) -> list[str]:
        """How the outcome's groups differ in leaving a type, and in the time spent in each."""
        if self.reference is None:
            return []
        sentences = []
        for row in transitions.compare_leaving(self.steps, self.reference):
            where = f"where {self.outcome} was {row['group']}"
            if row["note"]:
                sentences.append(
                    f"The odds of changing type {where} cannot be compared: {row['note']}."
                )
                continue
            sentences.append(
                f"For the same type and gap, the odds of changing type {where} were "
                f"{ratio(row['effect'])} times those where it was {self.reference} (95% CI "
                f"{ratio(row['low'])} to {ratio(row['high'])}; {probability('p', row['p'])}; "
                f"{counted(row['subjects'], 'subject')}, {counted(row['steps'], 'step')})."
            )
        table = self.time_in_type
        by_group = table.set_index(["group", "cluster"])
        for own in table[table["q"] <= ALPHA].nsmallest(3, "p").to_dict("records"):
            other = by_group.loc[(self.reference, own["cluster"])].to_dict()
            low, high = (rounded(100 * own[f"difference_{end}"], 10) for end in ("low", "high"))
            sentences.append(
                f"{self.labels[own['cluster']]} led for {own['time']:.0%} of the time where "
                f"{self.outcome} was {own['group']}, and for {other['time']:.0%} where it was "
                f"{self.reference} (difference {rounded(100 * own['difference'], 10)} points, "
                f"95% CI {low} to {high}; {probability('q', own['q'])}; {own['subjects']:,} and "
                f"{other['subjects']:,} subjects)."
            )
        if table["p"].notna().any() and not (table["q"] <= ALPHA).any():
            sentences.append(f"No type's share of the time differed clearly with {self.outcome}.")
        return sentences
