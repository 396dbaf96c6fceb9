"""ENA, NCBI and a file server on the loopback address, with faults on demand.

with Archive() as archive:
    url = archive.serve("counts.tsv", path_or_bytes)
    archive.add_run("SRR1", sra=path, submission="SRA1")
    archive.fail("SRR1", 429, 500, "cut", "corrupt")
    config = {"input": {"accessions": ["SRP1"]}, "fetch": archive.settings}
"""

import csv
import hashlib
import io
import json
import threading
import time
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qsl, quote, unquote, urlsplit
from xml.sax.saxutils import escape


def content(source):
    return source.read_bytes() if isinstance(source, Path) else source


def md5(source):
    return hashlib.md5(content(source)).hexdigest()


@dataclass
class Run:
    """A run in both archives. Each file is a path or bytes."""

    run: str
    sra: object = None  # what NCBI serves: an .sra archive or an SFF file
    lite: object = None  # NCBI's copy without qualities
    fastq: dict = field(default_factory=dict)  # ENA's files by name
    submitted: dict = field(default_factory=dict)
    sample: str = ""  # by default, one of its own
    experiment: str = ""
    study: str = "SRP1"
    project: str = "PRJNA1"
    submission: str = "SRA1"
    platform: str = "LS454"
    strategy: str = "AMPLICON"
    reads: int = 1000
    controlled: bool = False  # ENA omits it, NCBI lists it and refuses it
    attributes: dict = field(default_factory=dict)

    def __post_init__(self):
        self.sample = self.sample or f"SAMN{self.run[3:]}"
        self.experiment = self.experiment or f"SRX{self.run[3:]}"

    @property
    def accessions(self):
        return {self.run, self.experiment, self.sample, self.study, self.project, self.submission}


@dataclass
class Request:
    path: str
    query: dict
    headers: dict
    time: float


class Archive:
    def __init__(self):
        self.runs = {}
        self.files = {}
        self.requests = []
        self.delay = 0  # seconds that each file takes
        self.retired = set()  # fields for which ENA answers 400
        self.names_retired = True
        self.most_at_once = 0
        self._at_once = 0
        self._faults = []
        self._searches = []
        self._lock = threading.Lock()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.archive = self
        self.host = f"127.0.0.1:{self._server.server_port}"
        self.url = f"http://{self.host}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self._server.shutdown()
        self._server.server_close()

    @property
    def addresses(self):
        """The `fetch` settings that point the workflow here."""
        return {
            "ena_url": f"{self.url}/ena",
            "ena_file_scheme": "http",
            "eutils_url": f"{self.url}/eutils",
            "locator_url": f"{self.url}/locator",
        }

    @property
    def settings(self):
        """The addresses, and short pauses between retries."""
        return self.addresses | {"backoff": 0.01}

    def serve(self, name, source):
        """Offer a file, and return its URL."""
        self.files[f"/files/{name}"] = source
        return f"{self.url}/files/{quote(name)}"

    def add_run(self, accession, **fields):
        run = self.runs[accession] = Run(accession, **fields)
        for name, source in (run.fastq | run.submitted).items():
            self.serve(f"{accession}/{name}", source)
        for suffix, source in (("sra", run.sra), ("lite", run.lite)):
            if source is not None:
                self.serve(f"{accession}/{accession}.{suffix}", source)
        return run

    def fail(self, part, *faults, forever=False):
        """Answer the next requests whose path holds `part` with these faults, one each.

        A fault is an HTTP status, a (status, Retry-After) pair, "cut", "corrupt", "stall" (half,
        then silence until the client leaves) or bytes to send in place of the reply.
        With `forever` the last one repeats until `mend`.
        """
        self._faults.append((part, list(faults), forever))

    def mend(self):
        self._faults.clear()

    def asked(self, part):
        return [request for request in self.requests if part in request.path]

    def _next_fault(self, path):
        with self._lock:
            for part, faults, forever in self._faults:
                if part in path and faults:
                    return faults[0] if forever and len(faults) == 1 else faults.pop(0)
        return None

    def _file(self, path):
        with self._lock:
            self._at_once += 1
            self.most_at_once = max(self.most_at_once, self._at_once)
        time.sleep(self.delay)
        with self._lock:
            self._at_once -= 1
        return content(self.files[path])

    def _filereport(self, query):
        fields = query["fields"].split(",")
        rows = [
            self._ena_row(run)
            for run in reversed(self.runs.values())  # ENA keeps no order
            if query["accession"] in run.accessions and not run.controlled
        ]
        lines = [fields, *([row.get(name, "") for name in fields] for row in rows)]
        return "".join("\t".join(map(str, line)) + "\n" for line in lines)

    def _ena_row(self, run):
        row = run.attributes | {
            "run_accession": run.run,
            "experiment_accession": run.experiment,
            "sample_accession": run.sample,
            "study_accession": run.project,
            "secondary_study_accession": run.study,
            "submission_accession": run.submission,
            "instrument_platform": run.platform,
            "library_strategy": run.strategy,
            "read_count": run.reads,
        }
        for kind, files in (("fastq", run.fastq), ("submitted", run.submitted)):
            row[f"{kind}_ftp"] = ";".join(f"{self.host}/files/{run.run}/{name}" for name in files)
            row[f"{kind}_md5"] = ";".join(map(md5, files.values()))
        return row

    def _esearch(self, query):
        """NCBI finds experiments, not runs."""
        terms = set(query["term"].split(" OR "))
        found = {run.experiment for run in self.runs.values() if terms & run.accessions}
        self._searches.append(sorted(found))
        return (
            f"<eSearchResult><Count>{len(found)}</Count><QueryKey>1</QueryKey>"
            f"<WebEnv>{len(self._searches) - 1}</WebEnv></eSearchResult>"
        )

    def _efetch(self, query):
        start = int(query["retstart"])
        page = set(self._searches[int(query["WebEnv"])][start : start + int(query["retmax"])])
        runs = [run for run in self.runs.values() if run.experiment in page]
        return runinfo(runs) if query["rettype"] == "runinfo" else _packages(runs)

    def _locator(self, query):
        run = self.runs.get(query["acc"])
        copies = [("sra", run.sra), ("lite", run.lite)] if run else []
        files = [
            {
                "type": "sra",
                "name": run.run,
                "md5": md5(source),
                "locations": [{"link": f"{self.url}/files/{run.run}/{run.run}.{suffix}"}],
            }
            | ({"noqual": True} if suffix == "lite" else {})
            for suffix, source in reversed(copies)
            if source is not None
        ]
        if run and run.controlled:
            result = {"status": 403, "msg": "Access denied - please request permission"}
        elif files:
            result = {"status": 200, "msg": "ok", "files": files}
        else:
            result = {"status": 404, "msg": "No data at given location.region"}
        return json.dumps({"version": "2", "result": [{"bundle": query["acc"]} | result]})


def runinfo(runs):
    """NCBI's table of these runs."""
    text = io.StringIO()
    table = csv.writer(text, lineterminator="\n")
    header = "Run spots Experiment LibraryStrategy Platform SRAStudy BioProject BioSample"
    table.writerow([*header.split(), "Submission", "Consent"])
    for r in runs:
        fields = [
            r.run,
            r.reads,
            r.experiment,
            r.strategy,
            r.platform,
            r.study,
            r.project,
            r.sample,
        ]
        table.writerow([*fields, r.submission, "DS-GRU" if r.controlled else "public"])
    return text.getvalue() + "\n"


def _packages(runs):
    def package(run):
        attributes = "".join(
            f"<SAMPLE_ATTRIBUTE><TAG>{escape(tag)}</TAG><VALUE>{escape(value)}</VALUE>"
            "</SAMPLE_ATTRIBUTE>"
            for tag, value in run.attributes.items()
        )
        return (
            f"<EXPERIMENT_PACKAGE><SAMPLE><SAMPLE_ATTRIBUTES>{attributes}</SAMPLE_ATTRIBUTES>"
            f'</SAMPLE><RUN_SET><RUN accession="{run.run}"/></RUN_SET></EXPERIMENT_PACKAGE>'
        )

    return f"<EXPERIMENT_PACKAGE_SET>{''.join(map(package, runs))}</EXPERIMENT_PACKAGE_SET>"


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        archive, address = self.server.archive, urlsplit(self.path)
        form = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        path, query = unquote(address.path), dict(parse_qsl(form or address.query))
        archive.requests.append(Request(path, query, dict(self.headers), time.monotonic()))
        services = {
            "/ena/filereport": archive._filereport,
            "/eutils/esearch.fcgi": archive._esearch,
            "/eutils/efetch.fcgi": archive._efetch,
            "/locator": archive._locator,
        }
        retired = archive.retired.intersection(query.get("fields", "").split(","))
        match fault := archive._next_fault(path):
            case int():
                self._send(fault, json.dumps({"error": "not now"} | query).encode())
            case (status, wait):
                self._send(status, b"", {"Retry-After": wait})
            case bytes():
                self._send(200, fault)
            case _ if retired:
                named = ",".join(sorted(retired)) if archive.names_retired else ""
                self._send(400, f"Invalid fieldName(s) supplied: {named}".encode())
            case _ if path in services:
                self._send(200, services[path](query).encode(), fault=fault)
            case _ if path in archive.files:
                self._send_file(archive._file(path), fault)
            case _:
                self._send(404, b"<h1>Not Found</h1>")

    do_POST = do_GET

    def _send_file(self, body, fault):
        start = int(self.headers.get("Range", "bytes=0-").removeprefix("bytes=").rstrip("-"))
        if not start:
            self._send(200, body, fault=fault)
        elif start >= len(body):
            self._send(416, b"")
        else:
            span = {"Content-Range": f"bytes {start}-{len(body) - 1}/{len(body)}"}
            self._send(206, body[start:], span, fault)

    def _send(self, status, body, headers=None, fault=None):
        self.send_response(status)
        for name, value in ({"Content-Length": len(body)} | (headers or {})).items():
            self.send_header(name, str(value))
        self.end_headers()
        if fault == "corrupt":
            body = body[:-1] + bytes([body[-1] ^ 1])
        self.wfile.write(body[: len(body) // 2] if fault in ("cut", "stall") else body)
        if fault == "stall":
            self.rfile.read(1)

    def log_message(self, *arguments):
        pass
