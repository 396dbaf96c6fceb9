"""The account of every listed run, and the sample sheet and metadata of those fetched."""

import hashlib
import logging
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from twoway.fetch import ena
from twoway.fetch.runs import ACCESSIONS, COLUMNS, LABELS, sample_names
from twoway.fetch.selection import flag, select, stop_for_problems
from twoway.fetch.store import Receipt, Store
from twoway.fetch.web import Refused, TransientError
from twoway.metadata.controls import role_by_name, roles_in
from twoway.metadata.joining import merge_rows
from twoway.reads.sheets_entry import SHEET_COLUMNS

log = logging.getLogger(__name__)

_PLATFORMS = {"LS454": "454", "ION_TORRENT": "iontorrent"}


class Collected(NamedTuple):
    runs: pd.DataFrame
    metadata: pd.DataFrame
    summary: dict[str, Any]
    sheet: pd.DataFrame


def collect(runs: pd.DataFrame, store: Store, roles: dict[str, str], stopped: Path) -> Collected:
    """What became of each run. `roles` are those that the user's metadata states.

    Runs that the download jobs did not get are asked for again, so a rerun notices a recovery.
    """
    outcome = select(runs, store)
    results = store.obtain_all(runs[outcome["status"] == "wanted"])
    receipts = {run: got for run, got in results.items() if isinstance(got, Receipt)}
    outcome.loc[list(results)] = [_verdict(result) for result in results.values()]
    stop_for_problems(outcome, store.settings, stopped)

    listed = outcome["status"] != "excluded"
    samples = sample_names(runs, merge=store.settings.merge_runs)
    account = pd.DataFrame({"sample": samples, "submission": runs["submission_accession"]}).join(
        outcome
    )
    account["flag"] = [flag(run) for run in runs.itertuples()]
    account["source"] = pd.Series({run: got.source for run, got in receipts.items()})
    account["checksums"] = pd.Series({r: ";".join(got.checksums) for r, got in receipts.items()})

    # A sample's skipped runs say nothing about the reads that it has.
    got = account.index.isin(receipts)
    shown = got | (listed & ~samples.isin(samples[got]))
    metadata = _metadata(runs[shown], samples[shown])
    with_roles = account.assign(role=samples.map(_roles(metadata, roles)))
    sheet = _sheet(runs[shown], with_roles, receipts)
    return Collected(account.rename_axis("run"), metadata, _summary(account[listed]), sheet)


def _verdict(result: Receipt | Refused | TransientError) -> tuple[str, str]:
    if isinstance(result, Receipt):
        return "local" if result.source == "local" else "fetched", ""
    return "unavailable" if isinstance(result, Refused) else "failed", str(result)


def _sheet(runs: pd.DataFrame, account: pd.DataFrame, receipts: dict[str, Receipt]) -> pd.DataFrame:
    rows = []
    for run in account.loc[runs.index].join(runs["instrument_platform"]).itertuples():
        receipt = receipts.get(str(run.Index))
        is_sff = receipt and receipt.format == "sff"
        platform = _PLATFORMS.get(str(run.instrument_platform), "454" if is_sff else "illumina")
        row = {"sample": run.sample, "platform": platform, "role": run.role}
        if receipt:
            digest = hashlib.sha256(" ".join(receipt.checksums).encode()).hexdigest()
            row |= dict(zip(("file1", "file2"), receipt.files, strict=False))
            row |= {"format": receipt.format, "reads": receipt.reads, "digest": digest}
        else:
            cause = "refused by the archive" if run.status == "unavailable" else "not 16S amplicons"
            row |= {"reads": 0, "reason": f"{cause}: {run.reason}"}
        rows.append(row)
    return pd.DataFrame(rows, columns=SHEET_COLUMNS.split())


def _metadata(runs: pd.DataFrame, samples: pd.Series) -> pd.DataFrame:
    table = runs.reset_index()
    attributes = [column for column in table.columns if column not in COLUMNS]
    # ENA repeats some of NCBI's attributes under names of its own.
    repeated = table[attributes].T.duplicated()
    attributes = [name for name in attributes if not (repeated[name] and name in ena.ATTRIBUTES)]
    table = table[[*attributes, *LABELS, *ACCESSIONS]].set_axis(samples.to_numpy())
    table = table.loc[:, table.ne("").any()].rename(columns={"sample": "submitted_sample"})
    return merge_rows(table).rename_axis("sample")


def _roles(metadata: pd.DataFrame, stated: dict[str, str]) -> dict[str, str]:
    """Controls, by the user's metadata under any name of theirs, an attribute, or an alias."""
    rows = dict(zip(metadata.index, metadata.to_numpy().tolist(), strict=True))
    attributed = roles_in(list(metadata.columns), rows)
    roles = {}
    for sample, names in metadata.filter([*LABELS, *ACCESSIONS]).to_dict("index").items():
        known_as = [str(sample), *";".join(names.values()).split(";")]
        found = [
            *(stated.get(name) for name in known_as),
            attributed.get(str(sample)),
            role_by_name(names.get("sample_alias", "")),
        ]
        roles[str(sample)] = next(filter(None, found))
    return roles


def _summary(account: pd.DataFrame) -> dict[str, Any]:
    used = account[account["source"].notna()]
    count = account["status"].value_counts().to_dict()
    merged = used["sample"].duplicated(keep=False)
    notes = [
        f"Runs {what}: {number} of {len(account)} (fetch/runs.tsv)."
        for number, what in [
            (count.get("unavailable"), "skipped as unavailable"),
            (count.get("flagged"), "skipped as not 16S amplicons"),
            (used["flag"].ne("").sum(), "kept although not marked as 16S amplicons"),
            (merged.sum(), "merged with others of their BioSample"),
        ]
        if number
    ]
    for note in notes:
        log.info(note)
    return {"runs": len(account), "used": len(used), "notes": notes}
