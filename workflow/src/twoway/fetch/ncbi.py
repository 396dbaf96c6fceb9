"""NCBI's Sequence Read Archive: run lists from the E-utilities, files from the Data Locator."""

import csv
import io
import json
from collections.abc import Callable, Sequence
from typing import Any, TypeVar
from xml.etree import ElementTree

import pandas as pd

from twoway.fetch.runs import combine, kind, run_table
from twoway.fetch.web import BUSY, Refused, TransientError, Web, api_key, excerpt

T = TypeVar("T")

TERMS = 200  # accessions in one search
PAGE = 500  # experiments in one reply
LOCATOR_PER_SECOND = 10  # NCBI states no limit for it

CONTROLLED = "controlled access (dbGaP)"


def search(accessions: Sequence[str], address: str, web: Web) -> pd.DataFrame:
    """The runs of these accessions, controlled ones included, with their samples' attributes."""

    def ask(utility: str, read: Callable[[bytes], T], **form: object) -> T:
        # Posted, so that the key is in no address.
        form |= {"db": "sra", "tool": "twoway", "api_key": api_key()}
        url = f"{address.rstrip('/')}/{utility}.fcgi"
        return web.ask(url, read, per_second=10 if api_key() else 3, method="POST", data=form)

    pages = []
    for first in range(0, len(accessions), TERMS):
        terms = accessions[first : first + TERMS]
        found = ask("esearch", _xml, term=" OR ".join(terms), usehistory="y", retmax=0)
        history = {"WebEnv": found.findtext("WebEnv"), "query_key": found.findtext("QueryKey")}
        for start in range(0, int(found.findtext("Count", "0")), PAGE):
            page = history | {"retstart": start, "retmax": PAGE}
            runs = ask("efetch", _runinfo, rettype="runinfo", retmode="text", **page)
            attributes = _attributes(ask("efetch", _xml, rettype="full", retmode="xml", **page))
            pages.append(_belonging(combine(runs, *attributes), terms))
    return combine(*pages)


def locate(run: str, address: str, web: Web) -> list[tuple[str, str]]:
    """The address and MD5 of each free copy of the run that has its qualities."""
    query = {"acc": run, "accept-alternate-locations": "yes"}
    result = web.ask(address, _locator_result, per_second=LOCATOR_PER_SECOND, params=query)
    if result["status"] != 200:
        cause = CONTROLLED if result["status"] == 403 else "NCBI has no file"
        raise Refused(f"{cause}: status {result['status']}")
    archives = [file for file in result.get("files", []) if file.get("type") == "sra"]
    whole = [file for file in archives if not file.get("noqual")]
    if archives and not whole:
        raise Refused("NCBI has only an SRA Lite file, without qualities or flowgrams")
    copies = [
        (place["link"], file.get("md5", ""))
        for file in whole
        for place in file.get("locations", [])
        if place.get("link", "").startswith("http")
        and not (place.get("payRequired") or place.get("ceRequired"))
    ]
    if not copies:
        raise Refused("NCBI offers no free copy outside the clouds")
    return copies


def _belonging(runs: pd.DataFrame, accessions: Sequence[str]) -> pd.DataFrame:
    """A search finds whole experiments, and any record whose text mentions an accession."""
    table = runs.reset_index()
    columns = list({kind(accession) for accession in accessions})
    # Old runs have no BioProject in runinfo, so a blank cannot count against a run.
    return runs[table[columns].isin([*accessions, ""]).any(axis=1).to_numpy()]


def _attributes(packages: ElementTree.Element) -> list[pd.DataFrame]:
    """A table of the attributes of each run's sample, if there are runs."""
    rows = []
    for package in packages.iter("EXPERIMENT_PACKAGE"):
        pairs = package.iterfind("SAMPLE/SAMPLE_ATTRIBUTES/SAMPLE_ATTRIBUTE")
        attributes = {
            p.findtext("TAG", ""): " ".join(p.findtext("VALUE", "").split()) for p in pairs
        }
        for run in package.iterfind("RUN_SET/RUN[@accession]"):
            rows.append(attributes | {"run_accession": run.attrib["accession"]})
    return [run_table(pd.DataFrame(rows), "NCBI's reply")] if rows else []


def _xml(reply: bytes) -> ElementTree.Element:
    try:
        root = ElementTree.fromstring(reply)
    except ElementTree.ParseError:
        raise _not_understood(reply) from None
    if root.tag not in ("eSearchResult", "EXPERIMENT_PACKAGE_SET") or root.findtext("ERROR"):
        raise _not_understood(reply)
    return root


def _runinfo(reply: bytes) -> pd.DataFrame:
    text = reply.decode(errors="replace").strip()
    if not text.startswith("Run,"):
        raise _not_understood(reply)
    header, *rows = filter(None, csv.reader(io.StringIO(text)))
    if any(len(row) != len(header) for row in rows):
        raise _not_understood(reply[-200:])
    return run_table(pd.DataFrame(rows, columns=header), "NCBI's reply")


def _locator_result(reply: bytes) -> dict[str, Any]:
    try:
        result = json.loads(reply)["result"][0]
        result["status"] = int(result["status"])
    except (ValueError, LookupError, TypeError):
        raise _not_understood(reply) from None
    if result["status"] in BUSY:
        raise _not_understood(reply)
    return result


def _not_understood(reply: bytes) -> TransientError:
    return TransientError(
        f"NCBI sent an error or a broken reply: {excerpt(reply.decode(errors='replace'))}"
    )
