"""Every column of the metadata set against the types: the tables, and what stands out in them."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from twoway import headings
from twoway.statistics.coding import Column
from twoway.statistics.cohort import Cohort
from twoway.statistics.effects import (
    CONFOUNDED,
    FEW_SUBJECTS,
    POINTS,
    TENTH,
    Row,
    overall_test,
    share_effects,
)
from twoway.statistics.outcomes import SEPARATED, outcome_effects, stratum_effects
from twoway.statistics.ranking import ALPHA, adjusted_verdict, merge_repeats, q_values
from twoway.statistics.sentences import effect_sentence, overall_sentence, probability
from twoway.wording import joined

_ESTIMATE = ["effect", "low", "high", "p", "q"]
_DETAIL = [
    "level",
    "group",
    "reference",
    "scale",
    "per",
    "trend",
    "se",
    "subjects",
    "samples",
    "note",
]
EFFECTS = ["variable", "cluster", "adjusted_for", *_ESTIMATE, *_DETAIL]
OVERALL = ["variable", "adjusted_for", "level", "subjects", "samples", "pseudo_f", "r2", "omega2"]
OVERALL += ["p", "q", "note"]
_MOST_SENTENCES = 3
#: Columns that were computed from the communities, and so cannot fail to go with them.
_DERIVED = re.compile(
    r".*(cst|vagitype|enterotype|shannon|simpson|chao1|richness|evenness|diversity).{0,6}"
    r"|community(state)?(type|group|class)?|(dominant|cluster).*"
)


@dataclass(frozen=True)
class Findings:
    cohort: Cohort
    columns: Mapping[str, Column]
    labels: Mapping[str, str]  # each type as a sentence names it
    outcome: str | None = None
    adjust: Sequence[str] = ()
    time: str | None = None
    batch_and_site: Sequence[str] = ()  # their columns

    def covariates(self, name: str) -> list[str]:
        return [other for other in self.adjust if other != name]

    def _models(self, name: str) -> list[list[Column]]:
        """The covariates of the crude model and of the adjusted one, if that differs."""
        covariates = [self.columns[other] for other in self.covariates(name)]
        return [[], covariates] if covariates else [[]]

    def _corrected(self, rows: list[Row], columns: list[str]) -> pd.DataFrame:
        """The outcome was named beforehand, so its tests are a family of their own."""
        table = pd.DataFrame(rows, columns=columns).astype({"p": float})
        families = [table["variable"] == self.outcome, table["adjusted_for"] == ""]
        return table.assign(q=table.groupby(families)["p"].transform(q_values))

    @cached_property
    def effects(self) -> pd.DataFrame:
        rows = []
        for name, column in self.columns.items():
            estimate = outcome_effects if name == self.outcome else share_effects
            for covariates in self._models(name):
                rows += estimate(self.cohort, column, covariates)
        table = self._corrected(rows, EFFECTS)
        quoted = (table["q"] <= ALPHA) | ((table["variable"] == self.outcome) & (table["q"] >= 0))
        sentences = [self._sentence(row) for row in table[quoted].to_dict("records")]
        return table.assign(sentence=pd.Series(sentences, table.index[quoted], dtype=str))

    @cached_property
    def overall(self) -> pd.DataFrame:
        tests = (
            overall_test(self.cohort, column, covariates)
            for name, column in self.columns.items()
            for covariates in self._models(name)
        )
        table = self._corrected([test for test in tests if test], OVERALL)
        return table.sort_values("omega2", ascending=False, kind="stable")

    @cached_property
    def strata(self) -> pd.DataFrame:
        rows = []
        if self.outcome:
            outcome = self.columns[self.outcome]
            rows = stratum_effects(self.cohort, outcome, self._models(self.outcome)[-1])
        return pd.DataFrame(rows, columns=["stratified_by", "stratum", *EFFECTS]).drop(columns="q")

    def _sentence(self, row: Mapping[Any, Any]) -> str:
        adjusted = self.covariates(row["variable"]) if row["adjusted_for"] else []
        return effect_sentence(row, self.labels[row["cluster"]], adjusted, self.time)

    def _final(self, table: pd.DataFrame) -> pd.DataFrame:
        """The rows of each column's adjusted model, or of the crude one if there is no other."""
        wanted = {name: ",".join(self.covariates(name)) for name in self.columns}
        return table[table["adjusted_for"] == table["variable"].map(wanted)]

    @cached_property
    def tests(self) -> dict[str, Row]:
        return {row["variable"]: row for row in self._final(self.overall).to_dict("records")}  # type: ignore[misc]

    @cached_property
    def _clearest(self) -> dict[str, list[Row]]:
        """By column: its effects that have a sentence, the clearest first."""
        table = self._final(self.effects).dropna(subset="sentence")
        # p rounds to zero in large cohorts.
        size = np.abs(table["effect"] / table["se"]).where(table["scale"] == POINTS)
        # A change of group within subjects says more than the fractions of their samples do.
        indirect = (table["per"] == TENTH) | (table["q"] > ALPHA)
        table = table.assign(indirect=indirect, size=-size).sort_values(["indirect", "p", "size"])
        clearest: dict[str, list[Row]] = {}
        for row in table.to_dict("records"):
            clearest.setdefault(row["variable"], []).append(row)  # type: ignore[arg-type]
        return clearest

    def is_found(self, name: str) -> bool:
        rows = [self.tests.get(name, {}), *self._clearest.get(name, [])]
        # Fractions of a subject's samples mostly show who was sampled when, so they need support.
        return any(row.get("q", 1) <= ALPHA and row.get("per") != TENTH for row in rows)

    @cached_property
    def ranked(self) -> list[Row]:
        """The outcome, and then the columns with a finding, by the variation that they explain."""
        found = [name for name in self.columns if name != self.outcome and self.is_found(name)]
        found.sort(key=lambda name: -np.nan_to_num(self.tests.get(name, {}).get("omega2", 0)))
        names = [self.outcome, *found] if self.outcome else found
        # A column that the batch fixes is confounded with it, and no repeat.
        apart = [name for name in names if name in self.batch_and_site and name != self.outcome]
        named_first = sorted(
            names, key=lambda name: name not in (self.outcome, self.time, *self.adjust)
        )
        merged = merge_repeats([self.columns[name] for name in named_first if name not in apart])
        merged |= {name: [] for name in apart}
        return [self._finding(name, merged[name]) for name in names if name in merged]

    def _finding(self, name: str, repeats: list[str]) -> Row:
        effects = self._clearest.get(name, [])
        clear = [row for row in effects if row["q"] <= ALPHA] or effects[:1]
        by_type = list({(r["cluster"], r["level"]): r for r in reversed(clear)}.values())
        by_type.sort(key=clear.index)
        by_level = {row["level"]: row for row in reversed(by_type)}.values()
        shown = [*sorted(by_level, key=clear.index), *(r for r in by_type if r not in by_level)]
        test = self.tests.get(name)
        return {
            "variable": name,
            "found": self.is_found(name),
            "repeats": repeats,
            "derived": name != self.outcome and headings.means(name, _DERIVED),
            "overall": overall_sentence(test, self.covariates(name), ALPHA) if test else None,
            "sentences": [row["sentence"] for row in shown[:_MOST_SENTENCES]],
            "clusters": list(dict.fromkeys(row["cluster"] for row in shown[:_MOST_SENTENCES])),
            "warnings": self._warnings(name, effects),
        }

    def _warnings(self, name: str, effects: list[Row]) -> list[str]:
        column, warnings = self.columns[name], []
        if name != self.time and self.cohort.follows_time(column):
            warnings.append(f"{name} follows {self.time}, so its effect may be one of time.")
        covariates = self._models(name)[-1]
        best = None
        if self.tests.get(name, {}).get("q", 1) > ALPHA and effects:
            best = effects[0]
            if name == self.outcome:
                rows = share_effects(self.cohort, column, covariates)
                same = (r for r in rows if all(r[k] == effects[0][k] for k in ("cluster", "group")))
                best = next((row for row in same if not row["note"]), None)
        for place in (
            self.batch_and_site if self.is_found(name) and name not in self.batch_and_site else ()
        ):
            if place not in self.adjust:
                fate = adjusted_verdict(self.cohort, column, covariates, self.columns[place], best)
                if fate == CONFOUNDED:
                    warnings.append(f"{name} cannot be told apart from {place}.")
                elif fate:
                    warnings.append(f"This goes with {place}, and fades once that is allowed for.")
        return warnings

    @cached_property
    def headline(self) -> str | None:
        """The one sentence that a reader should see first."""
        if self.outcome:
            return self._outcome_headline(self.ranked[0])
        news = [
            f for f in self.ranked if not f["derived"] and f["variable"] not in self.batch_and_site
        ]
        if news:
            first = min(news, key=lambda finding: bool(finding["warnings"]))
            return " ".join([(first["sentences"] or [first["overall"]])[0], *first["warnings"]])
        if self.ranked:
            return f"Communities differed only with {joined([f['variable'] for f in self.ranked])}."
        if self.tests or self.effects["p"].notna().any():
            nearest = next((test for test in self.tests.values() if not test["note"]), None)
            return "No column of the metadata went clearly with the communities." + (
                f" {nearest['variable']} accounted for most of their variation "
                f"({nearest['r2']:.1%}; {probability('p', nearest['p'])})."
                if nearest
                else ""
            )
        return None

    def _outcome_headline(self, finding: Row) -> str:
        name = finding["variable"]
        both = self.effects[self.effects["variable"] == name]
        rows, sentences = self._final(both), finding["sentences"][:1]
        overall = [finding["overall"]] if finding["overall"] else []
        if separating := self._separating(rows):
            parts = [separating, f"There is no odds ratio, as {SEPARATED}."]
        elif (rows["q"] <= ALPHA).any():
            parts = sentences
        elif sentences:
            parts = [*overall * finding["found"], f"No one type went clearly with {name}."]
            parts += [f"The nearest: {sentences[0][0].lower()}{sentences[0][1:]}"]
        else:
            reason = rows["note"].mode()[0] if len(rows) else FEW_SUBJECTS
            adjusted = f" adjusted for {joined(self.adjust)}" if self.adjust else ""
            parts = [f"No effect on {name}{adjusted} can be estimated: {reason}{self._tally()}."]
            if both["p"].notna().any():
                best = both["p"].idxmin()
                crude, is_clear = both["sentence"][best], both["q"][best] <= ALPHA
                doubt = "" if is_clear else ", no one type went clearly with it. The nearest"
                parts.append(f"Without adjustment{doubt}: {crude[0].lower()}{crude[1:]}")
            elif reason != CONFOUNDED:
                parts += overall
        return " ".join([*parts, *finding["warnings"]])

    def _separating(self, rows: pd.DataFrame) -> str | None:
        """The difference in share of a type that separates the outcome, if that is the clearest."""
        keys = ["cluster", "level", "group"]
        separated = rows.loc[rows["note"] == SEPARATED, keys]
        if separated.empty:
            return None
        name = self.outcome or ""
        shares = share_effects(self.cohort, self.columns[name], self._models(name)[-1])
        clear = self._corrected(shares, EFFECTS).merge(separated)
        clear = clear[clear["q"] <= np.nanmin([ALPHA, *rows["q"]])]
        return self._sentence(clear.nsmallest(1, "p").iloc[0].to_dict()) if len(clear) else None

    def _tally(self) -> str:
        """The subjects in each group of the outcome."""
        column = self.columns[self.outcome or ""]
        if column.is_numeric:
            return ""
        counts = [
            f"{name} {len(set(self.cohort.subjects[rows]))}" for name, rows in column.members()
        ]
        return f" ({'subjects' if self.cohort.repeated else 'samples'}: {', '.join(counts)})"
