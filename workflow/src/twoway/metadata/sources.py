"""Which samples are sinks and which their sources, from SourceTracker's or FEAST's metadata."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import pandas as pd

from twoway import headings
from twoway.errors import TwowayError
from twoway.metadata.design import require_column
from twoway.metadata.variables import stated_values
from twoway.names import listed


class SinkGroup(NamedTuple):
    """Sinks that have the same sources."""

    id: str  # empty if all sinks have the same
    sinks: pd.Index
    sources: pd.Series  # each source sample's source


class SourceDesign(NamedTuple):
    sinks: pd.Index  # in the metadata's order
    groups: list[SinkGroup]
    notes: list[str]


def find_sources(
    metadata: pd.DataFrame,
    *,
    role: str | None = None,
    sources: Sequence[str] = (),
    sinks: Sequence[str] = (),
    env: str | None = None,
    id: str | None = None,
) -> SourceDesign:
    """Read the columns `SourceSink`, `Env` and `id`, or those that are named in their place.

    `sources` and `sinks` are values of the `role` column. If only one is given, every other
    sample with a role is on the other side.
    """
    role = _column(metadata, role, "--role", "sourcesink|sinksource|sourceorsink")
    if role is None:
        raise TwowayError(
            "the metadata has no SourceSink column: add one that says source or sink, or name a "
            "column and its values, as in --role group --sources donor,pre --sinks post"
        )
    roles = stated_values(metadata[role])
    is_source, is_sink = _sides(roles, sources, sinks)
    given, chosen = roles.index[is_source], roles.index[is_sink]
    env = _column(metadata, env, "--env", "env(ironment)?")
    names = _names(metadata[env] if env else roles if sources else roles.index.to_series(), given)

    column = _column(metadata, id, "--id", "id")
    ids = _ids(metadata[column]) if column else {}
    owners = {sample: ids[sample] for sample in given if sample in ids}
    wanted = pd.Series({sink: ids.get(sink, frozenset()) for sink in chosen}, dtype=object)
    owned = frozenset().union(*owners.values())
    if id and owners and not any(one & owned for one in wanted):
        raise TwowayError(
            f"--id: no sink has the same {column!r} as a source; give a sink and its own sources "
            "one value, and leave it empty for a source that all sinks share"
        )
    if not any(one & owned for one in wanted):  # FEAST numbers the sinks even then
        return SourceDesign(chosen, [SinkGroup("", chosen, names)], [])
    places: dict[str, list[int]] = {}
    for place, sample in enumerate(given):
        for value in owners.get(sample, [""]):
            places.setdefault(value, []).append(place)
    groups = []
    for key, members in wanted.groupby(wanted.map(lambda one: ",".join(sorted(one))), sort=False):
        own = {place for value in ("", *members.iloc[0]) for place in places.get(value, [])}
        groups.append(SinkGroup(str(key), members.index, names.iloc[sorted(own)]))
    used = frozenset().union(*wanted)
    spare = [sample for sample, values in owners.items() if not values & used]
    notes = [f"Sources whose {column} no sink has, and so unused: {listed(spare)}."] * bool(spare)
    return SourceDesign(chosen, groups, notes)


def _column(metadata: pd.DataFrame, name: str | None, option: str, usual: str) -> str | None:
    if name == "none" and name not in metadata:
        return None
    if name:
        return require_column(metadata.columns, name, option)
    return headings.find(metadata.columns, re.compile(usual))


def _sides(
    roles: pd.Series, sources: Sequence[str], sinks: Sequence[str]
) -> tuple[pd.Series, pd.Series]:
    folded = roles.str.casefold()

    def having(values: Sequence[str], option: str) -> pd.Series:
        for value in values:
            if value.strip().casefold() not in folded.to_numpy():
                raise TwowayError(
                    f"{option}: no sample in the table has {value!r} under {roles.name!r}; "
                    f"there are {listed(list(roles.unique()))}"
                )
        return folded.isin([value.strip().casefold() for value in values])

    if sources or sinks:
        is_source, is_sink = having(sources, "--sources"), having(sinks, "--sinks")
        is_source, is_sink = is_source if sources else ~is_sink, is_sink if sinks else ~is_source
    else:
        is_source, is_sink = folded.str.fullmatch("sources?"), folded.str.fullmatch("sinks?")
        if len(odd := roles[~is_source & ~is_sink]):
            raise TwowayError(
                f"sample {odd.index[0]!r} has {odd.iloc[0]!r} under {roles.name!r}: write source "
                "or sink, leave it empty, or name the values with --sources and --sinks"
            )
    if (is_source & is_sink).any():
        raise TwowayError("--sources and --sinks have a value in common: give it to only one")
    for side, word in ((is_source, "source"), (is_sink, "sink")):
        if not side.any():
            raise TwowayError(f"no sample in the table is a {word} by the column {roles.name!r}")
    return is_source, is_sink


def _names(column: pd.Series, samples: pd.Index) -> pd.Series:
    """Each sample's source, as first spelt. A sample without one is a source of its own."""
    names = column[samples].str.strip()
    names = names.where(names != "", samples.to_series())
    names = names.groupby(names.str.casefold()).transform("first")
    return names.mask(names.isin(["other", "sample"]), names + " (source)")


def _ids(column: pd.Series) -> dict[str, frozenset[str]]:
    """A donor to several recipients lists their ids. Spreadsheets write 1 as 1.0."""
    return {
        str(sample): frozenset(
            re.sub(r"^(\d+)\.0+$", r"\1", one) for one in re.split(r"\s*[,;]\s*", text)
        )
        for sample, text in stated_values(column).items()
    }
