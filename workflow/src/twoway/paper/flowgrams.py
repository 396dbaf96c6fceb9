"""Simulated 454 Titanium reads of the V1-V3 region of vaginal species."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
from Bio.Seq import Seq
from Bio.SeqRecord import SeqRecord
from numpy.typing import NDArray

from twoway.references.packaged import packaged_file

#: Identifiers in the Broad Institute's gold set of 16S sequences.
SPECIES = {
    "Lactobacillus_iners": "7000004131497802",
    "Lactobacillus_crispatus": "S000009255",
    "Lactobacillus_gasseri": "7000004131252252",
    "Lactobacillus_jensenii": "7000004131293291",
    "Gardnerella_vaginalis": "7000004130615504",
    "Atopobium_vaginae": "7000004128190204",
    "Sneathia_sanguinegens": "S000096693",
    "Prevotella_bivia": "S000414458",
    "Mobiluncus_mulieris": "7000004131496027",
    "Finegoldia_magna": "7000004130269506",
    "Streptococcus_agalactiae": "7000004131501016",
    "Ureaplasma_parvum": "7000004131502343",
}
PRIMER = "AGAGTTTGATCCTGGCTCAG"  # 27F
AFTER_PRIMER = slice(136, 2264)  # gold's columns from the end of 27F to the end of 534R
KEY, FLOW_ORDER, FLOWS = "TCAG", "TACG", 800
CHIMERAS = 0.05  # share of reads that join two templates
SUBSTITUTIONS = 0.0005  # PCR errors a base
NOISE_LEVELS = 10_000


def simulate_reads(
    shares: pd.Series, count: int, barcode: str, rng: np.random.Generator
) -> Iterator[SeqRecord]:
    """Reads of a community with these shares of `SPECIES`, for `SeqIO.write(..., "sff")`."""
    aligned = np.stack([_templates()[species] for species in shares.index])
    start = _codes(KEY + barcode + PRIMER)
    plate = rng.integers(16**7)
    for number, (left, right) in enumerate(rng.choice(len(shares), (count, 2), p=shares)):
        # Joined in the alignment, so that a chimera switches at homologous bases.
        join = rng.integers(aligned.shape[1]) if rng.random() < CHIMERAS else aligned.shape[1]
        template = np.concatenate([aligned[left, :join], aligned[right, join:]])
        template = template[template >= 0]
        wrong = np.flatnonzero(rng.random(len(template)) < SUBSTITUTIONS)
        template[wrong] = (template[wrong] + rng.integers(1, 4, len(wrong))) % 4
        signal = _noise()[_runs(np.append(start, template)), rng.integers(NOISE_LEVELS, size=FLOWS)]
        # The instrument discards wells with an unclear key, which takes eight flows.
        signal[:8] = 100 * _runs(_codes(KEY))[:8]
        yield _call_bases(f"{plate:07X}{number:07d}", signal)


def _codes(bases: str) -> NDArray[np.int64]:
    """Each base's place in the flow order; -1 for anything else."""
    return np.array([FLOW_ORDER.find(base) for base in bases])


def _runs(bases: NDArray[np.int64]) -> NDArray[np.int64]:
    """How many bases each flow adds."""
    flows = np.cumsum(np.diff(bases, prepend=0) % 4)
    return np.bincount(flows, minlength=FLOWS)[:FLOWS].clip(max=len(_noise()) - 1)


def _call_bases(name: str, signal: NDArray[np.int64]) -> SeqRecord:
    runs = (signal + 50) // 100
    flows = np.repeat(np.arange(FLOWS), runs)
    quality = 40 - np.abs(signal - 100 * runs) // 2
    bases = np.frombuffer(FLOW_ORDER.encode(), np.uint8)[flows % 4].tobytes()
    annotations = {
        "flow_chars": FLOW_ORDER * (FLOWS // 4),
        "flow_key": KEY,
        "flow_values": signal.tolist(),
        "flow_index": np.diff(flows, prepend=-1).tolist(),
        "clip_qual_left": len(KEY),
        "clip_qual_right": len(bases),
        "clip_adapter_left": 0,
        "clip_adapter_right": 0,
    }
    qualities = {"phred_quality": quality[flows].tolist()}
    return SeqRecord(Seq(bases), name, annotations=annotations, letter_annotations=qualities)


@cache
def _templates() -> dict[str, NDArray[np.int64]]:
    """Each species' aligned amplicon. The few bases that gold lacks are those of L. iners."""
    gold = _packaged("alignment", "gold")
    rows = {}
    for species, identifier in SPECIES.items():
        start = gold.index("\n", gold.index(f">{identifier}"))
        row = gold[start : gold.index(">", start)].replace("\n", "").upper()
        rows[species] = ("N" * (len(row) - len(row.lstrip(".-"))) + row.lstrip(".-"))[AFTER_PRIMER]
    complete = _codes(rows["Lactobacillus_iners"])
    return {
        species: np.where(np.array(list(row)) == "N", complete, _codes(row))
        for species, row in rows.items()
    }


@cache
def _noise() -> NDArray[np.int64]:
    """Quantiles of the signal, in hundredths, for each run length, as AmpliconNoise measured it."""
    # A row is a run length's prior, then minus the log density of the signals 0.00 to 9.99.
    table = np.array(_packaged("lookup_titanium", "ampliconnoise").split(), float).reshape(10, -1)
    cumulative = np.exp(-table[:, 1:]).cumsum(axis=1)
    levels = (np.arange(NOISE_LEVELS) + 0.5) / NOISE_LEVELS
    return np.stack([np.searchsorted(row / row[-1], levels) for row in cumulative])


def _packaged(name: str, package: str) -> str:
    return Path(str(packaged_file(name, package))).read_text(encoding="latin-1")
