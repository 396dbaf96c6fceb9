"""Small studies with known contents, and the cleaning stages run on them in this process."""

import hashlib
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
from Bio import SeqIO

from twoway.clean.sequences import read_fasta, ungapped
from twoway.files import read_tsv
from twoway.paper.flowgrams import SPECIES, simulate_reads
from twoway.reads.primers import amplicon, chosen_primers, reverse_complement
from twoway.references.packaged import packaged_file
from twoway.references.reading import read_reference
from twoway.run import Run
from twoway.settings import Settings
from twoway.steps import align_reads, denoise_reads, make_otus, plan_cleaning, trim_reads

INERS, GARDNERELLA, SNEATHIA = THREE = (
    "Lactobacillus_iners",
    "Gardnerella_vaginalis",
    "Sneathia_sanguinegens",
)
FORWARD, REVERSE = "GTGCCAGCAGCCGCGGTAA", "GGACTACCAGGGTATCTAAT"
V4 = slice(2263, 4052)  # gold's columns between those primers


@cache
def gold(name):
    path = Path(packaged_file(name, "gold"))
    return {header.split()[0]: (header, bases) for header, bases in read_reference(path)}


def v4(species):
    return ungapped(gold("alignment")[SPECIES[species]][1][V4])


def v3_v4(species):
    bases = ungapped(gold("alignment")[SPECIES[species]][1])
    return amplicon(bases[bases.index("TACGGGAGGC") - 5 :], chosen_primers("V3-V4", []), 2)[0]


def amplicons(counts, dress=lambda insert, number: insert):
    """So many reads of each of the three species, each passed through `dress`."""
    inserts = [v4(species) for species, n in zip(THREE, counts, strict=True) for _ in range(n)]
    return [dress(insert, number) for number, insert in enumerate(inserts)]


def with_primers(insert, number):
    """With spacers of varying length, as some protocols add."""
    return "ACGTCA"[: number % 7] + FORWARD + insert + reverse_complement(REVERSE)


def write_fastq(path, reads, qualities="IHG"):
    records = (f"@r{n}\n{r}\n+\n{(qualities * len(r))[: len(r)]}\n" for n, r in enumerate(reads))
    path.write_text("".join(records))
    return path


def row(sample, *files, **cells):
    """A row of reads/sheet.tsv."""
    kind = files[0].name.split(".")[1]
    return {
        "sample": sample,
        "format": kind,
        "platform": "illumina" if kind == "fastq" else "454",
        "file1": files[0],
        "file2": files[1] if len(files) > 1 else "",
        "barcode": "",
        "primer": "",
        "role": "sample",
        "reads": 60,
        "digest": hashlib.sha256(files[0].read_bytes()).hexdigest(),
        "reason": "",
    } | cells


def paired(folder, sample, molecules, length=200, **cells):
    name = hashlib.sha256(f"{sample}{len(molecules)}".encode()).hexdigest()[:8]
    first = write_fastq(folder / f"{name}_1.fastq", [m[:length] for m in molecules])
    second = [reverse_complement(molecule)[:length] for molecule in molecules]
    return row(sample, first, write_fastq(folder / f"{name}_2.fastq", second), **cells)


def sff(path, *samples):
    """A Titanium file of V1-V3 reads. Each sample is a barcode, a species and a number of reads."""
    rng = np.random.default_rng(list(path.name.encode()))
    reads = (simulate_reads(pd.Series({taxon: 1.0}), n, code, rng) for code, taxon, n in samples)
    SeqIO.write([read for some in reads for read in some], path, "sff")
    return path


class Study:
    """Runs the steps of cleaning in this process. Its `method` is mothur's unless changed."""

    def __init__(self, folder, references):
        self.folder, self.method = folder, "opti"
        (folder / "reference").symlink_to(references)
        (folder / "reads").mkdir()

    def _settings(self, k="auto", mock=None, **clean):
        named = {"otus": {"method": self.method}, "reference": {"mock": mock}, "model": {"k": k}}
        return Settings.model_validate(named | {"clean": clean})

    def plan(self, rows, **settings):
        run = Run.at(self.folder)
        pd.DataFrame(rows).to_csv(run.reads.sheet, sep="\t", index=False)
        plan_cleaning.step(run, self._settings(**settings))
        return run.clean.plan

    def clean(self, rows, **settings):
        """The counts, with features under their readable names."""
        plan = self.plan(rows, **settings)
        job = Run.at(self.folder), self._settings(**settings)
        for batch in plan["batches"]:
            if plan["route"] == "asv":
                denoise_reads.step(*job, batch)
            else:
                trim_reads.step(*job, batch)
                align_reads.step(*job, batch, plan["recipe"])
        make_otus.step(*job)
        return self.table("counts").rename(columns=self.table("taxonomy")["name"])

    def sequences(self, rows, **settings):
        """The counts, with features under their sequences."""
        self.clean(rows, **settings)
        fasta = self.folder / "otus/representatives.fasta"
        return self.table("counts").rename(columns=dict(read_fasta(fasta)))

    def table(self, name):
        return read_tsv(self.folder / "otus" / f"{name}.tsv")
