"""Deciding how a study is cleaned, and keeping to that when samples are added.

Each job's files are named by a fingerprint of its samples and its settings, so a job is redone
only if one of those changes. Snakemake deletes plan.json before this runs; saved.json stays.
"""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import asdict, fields, replace
from pathlib import Path
from typing import Any

from twoway.clean.amplicons import CARRYING
from twoway.clean.batches import group, needs
from twoway.clean.illumina import Trial, choose_lengths, choose_merging
from twoway.clean.method import chosen_method
from twoway.clean.recipe import Aligning, Denoising, Run, Trimming, fingerprint
from twoway.clean.sheet import Sample, read_samples
from twoway.clean.trial import choose_aligning, choose_trimming
from twoway.errors import TwowayError
from twoway.feasibility import check_feasible
from twoway.files import read_json, write_json
from twoway.names import listed
from twoway.reads.primers import Primers, describe
from twoway.reads.sra import has_flowgrams
from twoway.settings.clean import Clean

_FORMAT = 2
_PRIMER_SETTINGS = {"region", "primers", "pairs"}
_FIRST_STAGE_SETTINGS = {
    False: {"denoise", *_PRIMER_SETTINGS, *(field.name for field in fields(Trimming))},
    True: {*_PRIMER_SETTINGS, *(field.name for field in fields(Denoising))},
}
_POOLED_SETTINGS = {"unwanted", "min_kept", "batch_size"}


def plan_cleaning(
    sheet: Path,
    alignment: Path,
    folder: Path,
    settings: Clean,
    method: str,
    *,
    k: int | str,
    depth: int | str,
) -> dict[str, Any]:
    """The plan. Writes saved.json, and under jobs/ what each job is told.

    Only mothur's routes read the `alignment`.
    """
    samples = [sample for sample in read_samples(sheet) if sample.runs]
    studied = [sample for sample in samples if sample.role == "sample"]
    if not studied:
        raise TwowayError("no sample has reads to clean: all are controls, or unavailable")
    check_feasible([sum(run.reads for run in s.runs) for s in studied], k=k, depth=depth)
    runs = {sample.key: sample.runs for sample in samples}
    tried = [run for sample in studied for run in sample.runs]
    method = chosen_method(sheet, method)
    is_asv = method == "asv"

    saved = read_json(folder / "saved.json") if (folder / "saved.json").exists() else {}
    known = {key for keys in saved.get("batches", {}).values() for key in keys}
    if saved.get("format") != _FORMAT or saved["is_asv"] != is_asv or known.isdisjoint(runs):
        saved = {"format": _FORMAT, "is_asv": is_asv, "batches": {}}

    # Single reads among pairs change how all are taken.
    mates = sorted({bool(run.file2) for run in tried if run.format == "fastq"})
    asked = fingerprint(settings.model_dump(include=_FIRST_STAGE_SETTINGS[is_asv]), mates)
    if saved.get("first_stage_for") == asked:
        new = [sample for sample in samples if sample.key not in known]
        _route(new, settings.denoise, "illumina" if is_asv else saved["first_stage"]["route"])
    else:
        route = _route(samples, settings.denoise, None)
        chosen, notes = _first_stage(tried, route, is_asv, settings)
        saved |= {"first_stage_for": asked, "first_stage": asdict(chosen), "notes": notes}
    plan = saved["first_stage"] | {"method": method}

    if is_asv:
        summary = _asv_summary(Denoising(**saved["first_stage"]))
    else:
        trimming = Trimming(**saved["first_stage"])
        with alignment.open("rb") as stream:
            reference = hashlib.file_digest(stream, "sha256").hexdigest()
        asked = fingerprint(trimming, reference, settings.model_dump(exclude=_POOLED_SETTINGS))
        if saved.get("aligning_for") != asked:
            how, share = choose_aligning(tried, trimming, settings, alignment)
            saved |= {"aligning_for": asked, "aligning": asdict(how), "primer_share": share}
        aligning = Aligning(**saved["aligning"])
        recipe = fingerprint(aligning)[:8]
        write_json(asdict(aligning), folder / "jobs" / f"{recipe}.json")
        plan |= asdict(aligning) | {"primer_share": saved["primer_share"], "recipe": recipe}
        summary = _mothur_summary(trimming, aligning, saved["primer_share"])

    route = saved["first_stage"]["route"]
    saved["batches"] = group(runs, saved["batches"], settings.batch_size, route)
    write_json(saved, folder / "saved.json")
    batches = {}
    for name, keys in saved["batches"].items():
        if keys:
            batch = f"{name}_{fingerprint(saved['first_stage'])[:8]}"
            batches[batch] = keys
            own = {key: runs[key] for key in keys}
            _write_job(own, saved["first_stage"], folder / "jobs" / f"{batch}.json")
    return plan | {"notes": [summary, *saved["notes"]], "batches": batches}


def _first_stage(
    runs: Sequence[Run], route: str, is_asv: bool, settings: Clean
) -> tuple[Trimming | Denoising, list[str]]:
    if route != "illumina" and is_asv:
        raise TwowayError(
            "otus.method: asv is for Illumina reads, and these are 454: set it to auto or opti"
        )
    if route != "illumina":
        return choose_trimming(runs, route, settings), []
    trial = Trial(runs, settings)
    how, notes = choose_merging(trial, settings)
    if is_asv:
        return choose_lengths(trial, how, settings), notes
    first_only = not how.merge and any(head.is_paired for head in trial.few)
    return replace(choose_trimming(runs, route, settings), first_only=first_only), notes


def _write_job(samples: Mapping[str, Sequence[Run]], how: Mapping[str, Any], path: Path) -> None:
    runs = [run for own in samples.values() for run in own]
    listing = {key: [vars(run) for run in own] for key, own in samples.items()}
    write_json(needs(runs, how["route"]) | {"how": how, "samples": listing}, path)


def _route(samples: Sequence[Sample], denoise: str, earlier: str | None) -> str:
    """The one route that all these samples take, which must be that of any earlier ones."""
    routes: dict[str, list[str]] = {earlier: ["those cleaned before"]} if earlier else {}
    for sample in samples:
        for run in sample.runs:
            if run.platform != "454":
                route = "illumina"
            elif denoise == "quality" or (denoise == "auto" and earlier == "quality"):
                route = "quality"
            else:
                flows = run.format == "sff" or (
                    run.format == "sra" and has_flowgrams(Path(run.file1))
                )
                route = "flowgrams" if flows else "quality"
            routes.setdefault(route, []).append(sample.name)
    if "illumina" in routes and len(routes) > 1:
        other = routes.get("flowgrams") or routes["quality"]
        raise TwowayError(
            f"the study has Illumina reads ({listed(routes['illumina'])}) and 454 reads "
            f"({listed(other)}), whose errors differ: analyse each platform by itself"
        )
    if "quality" in routes and (denoise == "flowgrams" or "flowgrams" in routes):
        raise TwowayError(
            f"some 454 samples have no flowgrams to denoise ({listed(routes['quality'])}): set "
            "clean.denoise: quality to trim every sample by quality, or leave those out"
        )
    return next(iter(routes))


def _asv_summary(how: Denoising) -> str:
    primers = describe(Primers(*map(tuple, how.primers)))
    cut = f"Primers ({primers}) were cut off" if primers else "The reads had no primers left"
    if how.merge:
        return f"{cut}, and pairs were merged."
    length = f"cut to {how.cut_to} bases" if how.cut_to else "kept whole"
    return f"{cut}. Reads from the {how.direction} primer were {length}."


def _mothur_summary(trimming: Trimming, aligning: Aligning, share: float) -> str:
    flows = " to ".join(map(str, dict.fromkeys((trimming.min_flows, trimming.max_flows))))
    route = {
        "flowgrams": f"denoised at {flows} flows",
        "quality": "trimmed by quality, without flowgrams",
        "illumina": "cleaned by the MiSeq SOP",
    }[trimming.route]
    primers = describe(Primers(tuple(aligning.primers[aligning.direction == "reverse"])))
    carried = f"start with primer {primers}" if share >= CARRYING else "have no primer left"
    start, end = aligning.window
    return (
        f"Reads {carried} and run {aligning.direction}. They were {route}, "
        f"and cut to columns {start} to {end} of the reference alignment."
    )
