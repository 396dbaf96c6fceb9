"""The European Nucleotide Archive: its file report."""

import csv
import io
import logging
import re
from collections.abc import Iterable

import pandas as pd

from twoway.fetch.runs import ACCESSIONS, COLUMNS, FILES, combine, run_table
from twoway.fetch.web import Refused, TransientError, Web, excerpt

log = logging.getLogger(__name__)

PER_SECOND = 25  # ENA allows 50

ATTRIBUTES = """sample_title scientific_name collection_date country isolation_source age disease ph
host_scientific_name host_body_site host_sex host_status host_phenotype host_gravidity
environment_biome environment_feature environment_material""".split()  # noqa: SIM905
#: What fetching cannot do without. ENA refuses a whole request for one field that it has retired.
CORE = (*ACCESSIONS, *FILES, "instrument_platform", "library_strategy", "read_count")


def search(accessions: Iterable[str], address: str, web: Web) -> pd.DataFrame:
    """The public runs of these accessions. ENA leaves controlled runs out."""
    fields = [name for name in (*COLUMNS, *ATTRIBUTES) if name != "consent"]

    def ask(accession: str) -> list[dict[str, str]]:
        nonlocal fields
        query = {"result": "read_run", "accession": accession, "format": "tsv", "limit": 0}
        query["fields"] = ",".join(fields)
        url = f"{address.rstrip('/')}/filereport"
        try:
            return web.ask(url, _read, per_second=PER_SECOND, params=query)
        except Refused as refusal:
            optional = set(fields).difference(CORE)
            if refusal.status != 400 or not optional:
                raise
            dropped = optional.intersection(re.findall(r"\w+", str(refusal))) or optional
            log.info("%s; asking again without %s", refusal, ", ".join(sorted(dropped)))
            fields = [name for name in fields if name not in dropped]
            return ask(accession)

    replies = map(ask, accessions)
    rows = [row for reply in replies for row in reply]
    return combine(run_table(pd.DataFrame(rows), "ENA's reply")) if rows else combine()


def _read(reply: bytes) -> list[dict[str, str]]:
    text = reply.decode(errors="replace")
    report = csv.DictReader(io.StringIO(text), delimiter="\t", quoting=csv.QUOTE_NONE)
    rows = [{field: cell for field, cell in row.items() if field} for row in report]
    # A failure in mid-reply can only show in the text, since the status has been sent.
    runs = [row.get("run_accession") or "" for row in rows]
    whole = all(re.fullmatch(ACCESSIONS["run_accession"], run) for run in runs)
    if text.strip() and not (whole and "run_accession" in (report.fieldnames or ())):
        raise TransientError(f"ENA's reply is not a whole run table ({excerpt(text[-200:])})")
    return rows
