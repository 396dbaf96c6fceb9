"""The list of a study's runs: from a search of the archives, or from a saved table."""

import logging
import re
from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from twoway.errors import TwowayError
from twoway.fetch import ena, ncbi
from twoway.fetch.runs import ACCESSIONS, combine, kind, run_table
from twoway.fetch.web import Refused, TransientError, Web
from twoway.importing.grid import read_frame
from twoway.settings.fetch import Fetch

log = logging.getLogger(__name__)

_ARCHIVES = {"ncbi": (ncbi.search, "eutils_url"), "ena": (ena.search, "ena_url")}


def search(accessions: Sequence[str], settings: Fetch, web: Web) -> pd.DataFrame:
    """Every run of these accessions. Only NCBI lists controlled runs, only ENA its own files."""
    accessions = list(dict.fromkeys(accession.upper() for accession in accessions))
    kinds = {accession: kind(accession) for accession in accessions}
    archives = list(_ARCHIVES) if settings.source == "auto" else [settings.source]
    runs = combine(*(_ask(archive, accessions, settings, web) for archive in archives))
    table = runs.reset_index()
    listed = {column: set(table[column]) for column in ACCESSIONS}
    # Old runs have a blank where the BioProject that found them would stand.
    unsure = "" in listed["study_accession"]
    if missing := [
        accession
        for accession, column in kinds.items()
        if accession not in listed[column] and not (unsure and column == "study_accession")
    ]:
        asked = " or ".join(map(str.upper, archives))
        hint = "; ENA omits controlled runs, so try fetch.source: auto" if asked == "ENA" else ""
        raise TwowayError(
            f"no runs found at {asked} for {', '.join(missing)}: check the spelling, "
            f"and that the data are released{hint}"
        )
    return runs


def read_saved(path: Path, settings: Fetch, web: Web) -> pd.DataFrame:
    """The runs of a saved table. The archives are asked only for what fetching still needs."""
    runs = combine(run_table(_read_cells(path), path))
    if runs.empty:
        raise TwowayError(f"{path}: the run table has no runs")
    source = settings.source
    if source != "ncbi":
        platform = runs["instrument_platform"]
        from_ena = platform.ne("LS454") | (source == "ena")
        no_files = bool(runs["fastq_md5"].eq("").all())
        runs = _complete(runs, platform.eq("") | (from_ena & no_files), "ena", settings, web)
    if source != "ena":
        runs = _complete(runs, runs["instrument_platform"].eq(""), "ncbi", settings, web)
    return runs


def _read_cells(path: Path) -> pd.DataFrame:
    table = read_frame(path)
    first = table.columns[0]
    if len(table.columns) == 1 and re.fullmatch(ACCESSIONS["run_accession"], first, re.I):
        return pd.DataFrame({"run": [first, *table[first]]})  # an accession list has no header
    return table


def _complete(
    runs: pd.DataFrame, lacking: pd.Series, archive: str, settings: Fetch, web: Web
) -> pd.DataFrame:
    if not lacking.any():
        return runs
    names = runs.loc[lacking, ["secondary_study_accession", "study_accession"]].itertuples()
    accessions = list(dict.fromkeys(study or project or run for run, study, project in names))
    found = _ask(archive, accessions, settings, web)
    # ENA's lists of files and of checksums match by position, so they must come together.
    return combine(
        found[found.index.isin(runs.index)].filter(regex="_(ftp|md5)$"), runs, found
    ).loc[runs.index]


def _ask(archive: str, accessions: list[str], settings: Fetch, web: Web) -> pd.DataFrame:
    find, address = _ARCHIVES[archive]
    try:
        runs = find(accessions, getattr(settings, address), web)
    except (Refused, TransientError) as problem:
        other = next(name for name in _ARCHIVES if name != archive)
        which = accessions[0] + " and others" * (len(accessions) > 1)
        raise TwowayError(
            f"could not list {which} at {archive.upper()}: {problem}. Try again later, "
            f"or set fetch.source: {other}"
        ) from None
    log.info("%s lists %d runs", archive.upper(), len(runs))
    return runs
