"""Trying a few runs before all others, so that a study that does not fit costs minutes."""

import logging
from dataclasses import dataclass, fields, replace
from itertools import chain, zip_longest
from pathlib import Path

import pandas as pd

from twoway.errors import TwowayError
from twoway.fetch.contents import first_reads
from twoway.fetch.selection import SUPPLY, by_reason
from twoway.fetch.store import Receipt, Store
from twoway.fetch.web import Refused, TransientError
from twoway.reads.primers import COMMON, Primers, chosen_primers, describe, recognise, survey
from twoway.settings.clean import Clean

log = logging.getLogger(__name__)

TRIES = 10  # runs asked for, for each one wanted
CARRIED = 0.3  # the share of reads that shows a primer to be there
SEVERAL = "several"


@dataclass(frozen=True)
class Finding:
    """A row of probe.tsv."""

    run: str
    access: str  # public, local or refused
    format: str = ""
    flowgrams: bool | None = None
    primer: str = ""
    primer_share: float | None = None
    direction: str = ""
    barcode: str = ""
    note: str = ""


def probe(runs: pd.DataFrame, store: Store, clean: Clean) -> pd.DataFrame:
    """What some runs are like. Stops, with advice, if that does not fit the settings."""
    wanted = store.settings.probe
    primers = chosen_primers(clean.region, clean.primers)
    obtained: list[Finding] = []
    refused: list[Finding] = []
    for run in runs.loc[_order(runs, wanted * TRIES)].itertuples():
        name = str(run.Index)
        try:
            obtained.append(_describe(name, store.obtain(run), primers, clean.primer_diffs))
        except Refused as refusal:
            refused.append(Finding(name, "refused", note=str(refusal)))
        except TransientError as problem:
            raise TwowayError(f"{name}: {problem}; run the same command later") from None
        if len(obtained) == wanted:
            break
    for finding in obtained + refused:
        log.info(
            "%s", ", ".join(f"{k} {v}" for k, v in vars(finding).items() if v not in ("", None))
        )
    # If every run was tried, the full list comes later, with its own advice.
    if not obtained and 0 < len(refused) < len(runs):
        raise TwowayError(
            f"none of the {len(refused)} runs tried first can be fetched: "
            f"{by_reason(pd.Series({finding.run: finding.note for finding in refused}))}. "
            f"{SUPPLY}, or set fetch.probe: 0 to try every run"
        )
    of_454 = [
        f for f in obtained if f.flowgrams or runs.at[f.run, "instrument_platform"] == "LS454"
    ]
    _check_flowgrams(of_454, clean.denoise)
    _check_primers(obtained, primers)
    _check_barcodes(of_454)
    columns = [field.name for field in fields(Finding)]
    table = pd.DataFrame(map(vars, obtained + refused), columns=columns).set_index("run")
    return table.assign(flowgrams=table["flowgrams"].map({True: "true", False: "false"}))


def _order(runs: pd.DataFrame, count: int) -> list[str]:
    """Runs from each submission in turn, from its middle size up: the smallest are blanks."""
    sizes = pd.to_numeric(runs["read_count"]).fillna(0)
    queues = []
    for _, group in sizes.groupby(runs["submission_accession"]):
        names = list(group.sort_values(kind="stable").index)
        names = names[len(names) // 2 :] + names[: len(names) // 2][::-1]
        # Neighbours tend to be refused together.
        queues.append(names[:: max(1, len(names) // (2 * count or 1))])
    turns = zip_longest(*sorted(queues, key=len, reverse=True))
    return [run for run in chain.from_iterable(turns) if run][:count]


def _describe(run: str, receipt: Receipt, primers: Primers, diffs: int) -> Finding:
    reads, flowgrams = first_reads(list(map(Path, receipt.files)), receipt.format)
    sought = primers if any(primers) else recognise(reads, diffs)
    found = survey(reads, sought, diffs)
    finding = Finding(
        run, "local" if receipt.source == "local" else "public", receipt.format, flowgrams
    )
    if found.share < CARRIED:
        shares = {name: survey(reads, Primers((p,)), 1).share for name, p in COMMON.items()}
        others = " or ".join(name for name, share in shares.items() if share >= CARRIED)
        note = f"the reads start with {others}" if others else ""
        return replace(finding, primer_share=round(found.share, 3), note=note)
    return replace(
        finding,
        primer=describe(Primers(getattr(sought, str(found.direction)))),
        primer_share=round(found.share, 3),
        direction=str(found.direction),
        barcode=found.barcode if found.barcode_share > 0.5 else SEVERAL,
    )


def check_platforms(platforms: pd.Series) -> None:
    if {"LS454", "ILLUMINA"} <= set(platforms):
        raise TwowayError(
            f"the runs are of two platforms, whose errors differ: {by_reason(platforms)}. "
            "Choose one's runs with fetch.submissions or input.run_table"
        )


def _check_flowgrams(findings: list[Finding], denoise: str) -> None:
    having = [finding for finding in findings if finding.flowgrams]
    lacking = [finding for finding in findings if not finding.flowgrams]
    if lacking and (denoise == "flowgrams" or (denoise == "auto" and having)):
        unlike = f", unlike {_names(having)}" if having else ""
        raise TwowayError(
            f"no flowgrams in {_names(lacking)}{unlike}: set clean.denoise: quality to clean "
            "all runs by the quality window, or give their SFF files in fetch.local_runs"
        )


def _check_primers(findings: list[Finding], primers: Primers) -> None:
    if not any(primers) or any(finding.primer for finding in findings):
        return
    # Archives often cut the primer from FASTQ, but a flowgram keeps it.
    if telling := [f for f in findings if f.note] or [f for f in findings if f.flowgrams]:
        raise TwowayError(
            f"the runs tried first ({_names(findings)}) do not carry {describe(primers)}; "
            f"in {telling[0].run} {telling[0].note or 'no common primer shows'}: "
            "correct clean.region or clean.primers"
        )


def _check_barcodes(findings: list[Finding]) -> None:
    """Only for 454: Illumina reads may have random bases before the primer."""
    if findings and all(finding.barcode == SEVERAL for finding in findings):
        raise TwowayError(
            f"several barcodes in {_names(findings)}, so a run seems to hold several samples: give "
            "the SFF files as input.reads with input.barcodes, or set fetch.probe: 0 if it is one"
        )


def _names(findings: list[Finding]) -> str:
    return ", ".join(finding.run for finding in findings)
