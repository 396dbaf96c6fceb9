"""Making sure, before the first job, that a run harms nothing in its output folder."""

import os
import re
from base64 import urlsafe_b64decode
from collections.abc import Iterable
from itertools import chain
from pathlib import Path
from typing import Any

from twoway.errors import TwowayError
from twoway.ownership import (
    MANIFESTS,
    Manifest,
    files_at,
    fingerprint,
    foreign_file,
    refuse_foreign,
)
from twoway.run import OUT
from twoway.run.storage import KEPT_FOLDERS

_HERE = Path()


def check_folder(rules: Iterable[Any], inputs: Iterable[Path]) -> None:
    """Refuse an input where a result belongs, and a file that would pass for a finished result."""
    rules = _own(rules)
    outputs = _existing(rule.output for rule in rules)
    replaced = {path.resolve() for path in outputs | _existing(rule.log for rule in rules)}
    for path in inputs:
        if replaced & {path.resolve(), *path.resolve().parents}:
            raise TwowayError(
                f"{path}: the run would overwrite this input; move it, or choose another --out"
            )
    if not Path(MANIFESTS).exists():
        _adopt_earlier_results()
    listed = {Path(name) for manifest in Manifest.all_in(_HERE) for name, _ in manifest.entries()}
    refuse_foreign(_HERE, sorted(path for path in outputs - listed if not path.is_dir()), "--out")


def prepare_folder(rules: Iterable[Any], dag: Any, inputs: Iterable[Path]) -> None:
    """Refuse files that jobs would replace, and remove the results of steps that no longer run."""
    rules = _own(rules)
    outputs = _existing(rule.output for rule in rules)
    # Snakemake empties the folder of a job that runs, but leaves the others alone.
    settled = {Path(f) for job in dag.jobs if not dag.needrun(job) for f in job.output}
    at_risk = outputs - {path for path in settled if path.is_dir()}
    # Results that only some runs have are no rule's output.
    folders = {Path(file).parent for job in dag.jobs for file in job.output}
    at_risk |= {path for path in map(Path, OUT.result_files()) if path.parent in folders}
    for job in dag.needrun_jobs():
        if job.rule in rules and hasattr(job.rule.params, "step"):
            wildcards = map("=".join, job.wildcards.items())
            manifest = Manifest.of_step(_HERE, job.rule.params.step(None), wildcards)
            at_risk |= {Path(name) for name, _ in manifest.entries()}
    refuse_foreign(_HERE, sorted(at_risk), "--out")
    for log in sorted(_existing(rule.log for rule in rules)):
        with log.open("rb") as stream:
            if stream.read(7) not in (b"", b"twoway "):
                raise foreign_file(log, "--out")

    manifests = [manifest for manifest in Manifest.all_in(_HERE) if manifest.writer[0] == "step"]
    stale = [m for m in manifests if not any(_is_job_of(rule, m.writer) for rule in rules)]
    wanted = {file.as_posix() for path in outputs for file in files_at(path)}
    for manifest in stale:
        kept = {name for name, _ in manifest.entries() if name.startswith(KEPT_FOLDERS)}
        manifest.keep_only(wanted | kept, spared={path.resolve() for path in inputs})


def missing_siblings(rules: Iterable[Any]) -> list[str]:
    """The missing outputs of jobs whose other outputs are there, as after an upgrade adds one.

    They must be asked for: Snakemake takes such a job as up to date, whatever else has changed.
    """
    begun = [r for r in _own(rules) if not r.wildcard_names and any(map(os.path.exists, r.output))]
    outputs = (str(file) for rule in begun for file in rule.output)
    return [name for name in outputs if not (Path(name).exists() or name.startswith(KEPT_FOLDERS))]


def _own(rules: Iterable[Any]) -> list[Any]:
    return [rule for rule in rules if (rule.shellcmd or "").startswith("twoway ")]


def _existing(patterns: Iterable[Iterable[Any]]) -> set[Path]:
    """The existing paths that some rules' outputs, or their logs, stand for."""
    found: set[Path] = set()
    for pattern in chain.from_iterable(patterns):
        wildcards = re.sub(r"\{(?:[^{}]|\{[^{}]*\})*\}", "*", str(pattern))
        paths = _HERE.glob(re.sub(r"\*+", "*", wildcards))
        found |= {path for path in paths if pattern.match(path.as_posix())}
    return found


def _is_job_of(rule: Any, writer: list[str]) -> bool:
    _, name, *wildcards = writer
    if not hasattr(rule.params, "step") or rule.params.step(None) != name:
        return False
    values = dict(word.split("=", 1) for word in wildcards)
    output = rule.output[0]
    return values.keys() == set(rule.wildcard_names) and bool(
        output.match(output.apply_wildcards(values))
    )


def _adopt_earlier_results() -> None:
    """List the results of release 0.1, which kept no manifest, from Snakemake's own records."""
    if not Path(".snakemake/twoway.lock").exists():
        return
    # What these jobs wrote beside their declared outputs.
    beside = {
        "distances/thetayc.npz": "distances/thetayc.tsv",
        "clean/plan.json": "clean/jobs",
        "fetch/probe.tsv": "fetch",
    }
    entries = []
    for record in Path(".snakemake/metadata").glob("[!@]*"):
        output = urlsafe_b64decode(record.name).decode()
        for path in (output, beside.get(output, output)):
            for file in files_at(Path(path)):
                if file.lstat().st_mtime <= record.stat().st_mtime:
                    entries.append((file.as_posix(), fingerprint(file)))
    if entries:
        # No rule has this step, so whatever the run does not make again is removed.
        Manifest.of_step(_HERE, "").add(entries)
