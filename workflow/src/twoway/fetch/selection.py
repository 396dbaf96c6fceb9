"""Which listed runs to fetch, and stopping for those that need the user's decision."""

import math
from collections import defaultdict
from pathlib import Path

import pandas as pd

from twoway.errors import TwowayError
from twoway.fetch.ncbi import CONTROLLED
from twoway.fetch.runs import sample_names
from twoway.fetch.store import Receipt, Run, Store
from twoway.files import write_tsv
from twoway.settings.fetch import Fetch
from twoway.wording import first_few

LONG_READS = ("PACBIO_SMRT", "OXFORD_NANOPORE", "CAPILLARY")
NAMED = 100  # runs that a message names for one reason; the file has them all

SUPPLY = (
    "Put their files (RUN.sff, RUN.sra or RUN_1.fastq.gz and so on) in a folder and name it in "
    "fetch.local_runs"
)
_ADVICE = {
    "flagged": "runs not marked as short 16S amplicons: {}. "
    "Set fetch.non_amplicon to skip, or to keep if the marks are wrong",
    "unavailable": f"unavailable runs: {{}}. {SUPPLY}, "
    "or set fetch.unavailable: skip to go on without them",
    "failed": "runs that failed on every try: {}. Run the same command later to try these again",
}


def select(runs: pd.DataFrame, store: Store) -> pd.DataFrame:
    """Each run's `status` (wanted, excluded, flagged or unavailable) and the `reason` for it."""
    settings = store.settings
    submissions = {submission.upper() for submission in settings.submissions}
    present = set(runs["submission_accession"]) - {""}
    if unknown := sorted(submissions - present):
        raise TwowayError(
            f"fetch.submissions: no run belongs to {', '.join(unknown)}; "
            f"the runs' submissions are {', '.join(sorted(present)[:NAMED]) or 'not in the table'}"
        )

    def verdict(run: Run) -> tuple[str, str]:
        if submissions and run.submission_accession not in submissions:
            return "excluded", "not in fetch.submissions"
        if (mark := flag(run)) and settings.non_amplicon != "keep":
            return "flagged", mark
        if run.consent.lower() not in ("", "public") and run.Index not in store.local:
            return "unavailable", CONTROLLED
        return ("wanted", "") if store.sources(run) else ("unavailable", "ENA has no FASTQ file")

    verdicts = [verdict(run) for run in runs.itertuples()]
    return pd.DataFrame(verdicts, index=runs.index, columns=["status", "reason"])


def flag(run: Run) -> str:
    """What speaks against a run being short 16S amplicons, if anything."""
    if run.library_strategy not in ("", "AMPLICON"):
        return f"library strategy {run.library_strategy}"
    gene = run.target_gene.upper()
    if "16S" not in gene and any(other in gene for other in ("ITS", "18S", "23S", "28S", "COI")):
        return f"target gene {run.target_gene}"
    return f"platform {run.instrument_platform}" if run.instrument_platform in LONG_READS else ""


def sample_sizes(runs: pd.DataFrame, held: dict[str, Receipt], store: Store) -> list[float]:
    """The reads of each sample: as counted, else as listed, else with no upper bound."""
    sizes = pd.to_numeric(runs["read_count"]).astype(float)
    sizes = sizes.mask(sizes.index.isin(store.local)).fillna(math.inf)
    sizes.update(pd.Series({run: receipt.reads for run, receipt in held.items()}))
    return list(sizes.groupby(sample_names(runs, merge=store.settings.merge_runs)).sum())


def stop_for_problems(outcome: pd.DataFrame, settings: Fetch, path: Path) -> None:
    """Stop if runs would be left out that the settings do not skip, and list them in `path`."""
    choices = {"flagged": settings.non_amplicon, "unavailable": settings.unavailable}
    left_out = outcome[outcome["status"].isin(_ADVICE)]
    nothing_left = set(outcome["status"]) <= {*_ADVICE, "excluded"}
    stopping = left_out[left_out["status"].map(choices).ne("skip") | nothing_left]
    if stopping.empty:
        return
    write_tsv(stopping[["status", "reason"]].rename_axis("run"), path)
    parts = [
        f"{len(runs)} " + _ADVICE[str(status)].format(by_reason(runs["reason"]))
        for status, runs in stopping.groupby("status")
    ]
    start = "no run can be used. " if nothing_left else ""
    raise TwowayError(f"{start}{'. '.join(parts)}. The list is in {path.absolute()}")


def by_reason(reasons: pd.Series) -> str:
    """The runs, with each reason given once."""
    groups = defaultdict(list)
    for run, reason in reasons.items():
        groups[reason].append(str(run))
    parts = [f"{first_few(runs, NAMED)} ({reason})" for reason, runs in groups.items()]
    return "; ".join(parts[:NAMED]) + ("; and more" if len(parts) > NAMED else "")
