"""454 reads with flowgrams: trimming and denoising them."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from twoway.clean.recipe import Trimming
from twoway.clean.sequences import read_fasta, read_rows, workspace
from twoway.errors import TwowayError
from twoway.mothur import DEFAULT_SEED, run_mothur
from twoway.reads.primers import Primers, recognise, survey, with_sheet_primer
from twoway.reads.sff import SffInfo, SffRead, write_sff

#: How each flow order that mothur knows begins.
_ORDERS = {"A": "TACG" * 4, "B": "TACGTACGTACGATGT", "I": "TACGTACGTCTGAGCA"}
_FLX_FLOWS = 400
_MOST = 0.9


def lookup_for(flows: int) -> str:
    """The reference that describes the noise of a machine with this many flows."""
    return "lookup_flx" if flows <= _FLX_FLOWS else "lookup_titanium"


def flow_order(info: SffInfo) -> str:
    for name, start in _ORDERS.items():
        if info.order.startswith(start) and len(info.key) == 4:
            return name
    raise TwowayError(
        f"mothur cannot denoise flow order {info.order[:16]}... with key {info.key}: "
        "set clean.denoise: quality"
    )


def denoise(
    info: SffInfo, reads: Sequence[SffRead], how: Trimming, lookup: Path, primer: str = ""
) -> list[str]:
    """The sequence that each read most likely came from, or "" if it is too poor to keep."""
    with workspace() as folder:
        checks = {}
        if oligos := _oligos([read.bases for read in reads[:300]], how, primer):
            (folder / "in.oligos").write_text(oligos)
            checks = {
                "oligos": "in.oligos",
                "pdiffs": how.primer_diffs,
                "bdiffs": how.barcode_diffs,
            }
        if not _trim(info, reads, how, folder, **checks):
            return [""] * len(reads)
        (folder / "lookup.pat").symlink_to(lookup.absolute())
        made = shhh(folder, "in.trim.flow", flow_order(info), how.denoise_iterations)
    return _in_order(made, len(reads))


def shhh(folder: Path, flows: str, order: str, iterations: int | None) -> dict[str, str]:
    """Denoise a flow file that lies beside lookup.pat, to a sequence for each read's name."""
    run_mothur(
        "shhh.flows",
        folder,
        seed=DEFAULT_SEED,
        flow=flows,
        lookup="lookup.pat",
        order=order,
        maxiter=iterations,
    )
    stem = Path(flows).stem
    members = {row[0]: row[1] for row in read_rows(folder / f"{stem}.shhh.names")}
    made = {
        read: sequence
        for name, sequence in read_fasta(folder / f"{stem}.shhh.fasta")
        for read in members[name].split(",")
    }
    if len(made) != len(_lengths(folder / flows)):
        raise TwowayError("mothur's shhh.flows lost reads; is the disk for temporary files full?")
    return made


def undenoised(
    info: SffInfo, reads: Sequence[SffRead], how: Trimming
) -> tuple[list[str], list[int]]:
    """A quick preview of `denoise`: the reads that it would keep, and their numbers of flows."""
    with workspace() as folder:
        lengths = _trim(info, reads, how, folder, fasta=True)
        made = dict(read_fasta(folder / "in.flow.fasta")) if lengths else {}
    return _in_order(made, len(reads)), lengths


def _in_order(made: Mapping[str, str], count: int) -> list[str]:
    """By the numbers, from 1, that `write_sff` names reads with."""
    numbered = {int(name.split()[0][1:]): sequence for name, sequence in made.items()}
    return [numbered.get(number, "") for number in range(1, count + 1)]


def _oligos(sequences: Sequence[str], how: Trimming, primer: str) -> str:
    """The barcode and primer that most reads start with, if any: errors there mark noisy reads."""
    named = with_sheet_primer(Primers(*map(tuple, how.named_primers)), primer, "forward")
    for mix in named if any(named) else recognise(sequences, how.primer_diffs):
        found = survey(sequences, Primers(mix), how.primer_diffs)
        if found.share * found.barcode_share >= _MOST:
            barcode = f"barcode {found.barcode} run\n" if found.barcode else ""
            return barcode + "".join(f"forward {primer}\n" for primer in mix)
    return ""


def _trim(
    info: SffInfo, reads: Sequence[SffRead], how: Trimming, folder: Path, **options: Any
) -> list[int]:
    if not write_sff(info, reads, folder / "in.sff"):
        return []
    run_mothur(
        "sffinfo", folder, seed=DEFAULT_SEED, memory_mb=2000, sff="in.sff", fasta=False, qfile=False
    )
    max_flows = min(how.max_flows or info.flows, info.flows)
    run_mothur(
        "trim.flows",
        folder,
        seed=DEFAULT_SEED,
        flow="in.flow",
        floworder=flow_order(info),
        minflows=how.min_flows,
        maxflows=max_flows,
        **options,
    )
    return _lengths(folder / "in.trim.flow")


def _lengths(flows: Path) -> list[int]:
    with flows.open() as lines:
        next(lines, None)
        return [int(line.split(maxsplit=2)[1]) for line in lines if line.strip()]
