"""Small studies with known contents, and the cleaning stages run on them in this process."""

import hashlib
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
from Bio import SeqIO

from twoway.clean.align import align_batch
from twoway.clean.jobs import aligned_batches
from twoway.clean.plan import plan_cleaning
from twoway.clean.recipe import Aligning, Batch, read_job
from twoway.clean.sequences import ungapped
from twoway.clean.trim import trim_batch
from twoway.defaults import DEFAULTS
from twoway.files import read_json, read_tsv
from twoway.otus.table import make_otus
from twoway.paper.flowgrams import SPECIES, simulate_reads
from twoway.reads.primers import reverse_complement
from twoway.references.packaged import packaged_file
from twoway.references.reading import read_reference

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
    def __init__(self, folder, references):
        self.folder, self.references = folder, references
        self.sheet = folder / "sheet.tsv"

    def plan(self, rows, k="auto", **settings):
        pd.DataFrame(rows).to_csv(self.sheet, sep="\t", index=False)
        alignment = self.references / "alignment.fasta.gz"
        settings = DEFAULTS["clean"] | settings
        plan_cleaning(self.sheet, alignment, self.folder, settings, k=k, depth="auto")
        return read_json(self.folder / "plan.json")

    def clean(self, rows, mock=None, **settings):
        """The counts, with OTUs under their readable names."""
        plan, folder, known = self.plan(rows, **settings), self.folder, self.references
        how = Aligning(**read_json(folder / "jobs" / f"{plan['recipe']}.json"))
        paths = map(Path, aligned_batches(folder / "plan.json"))
        for name, path in zip(plan["batches"], paths, strict=True):
            samples, trimming = read_job(folder / "jobs" / f"{name}.json")
            runs = [run for some in samples.values() for run in some]
            trim_batch(runs, trimming, list(known.glob("*.pat")), path, 1)
            references = known / "alignment.fasta.gz", known / "classifier"
            align_batch(samples, Batch.read(path), how, *references).write(path)
        pooled = {key: (DEFAULTS["clean"] | settings)[key] for key in ("unwanted", "min_kept")}
        make_otus(
            self.sheet,
            folder / "plan.json",
            folder,
            species=known / "naming",
            mock=mock,
            seed=1,
            threads=1,
            **pooled | DEFAULTS["otus"],
        )
        return self.table("counts").rename(columns=self.table("taxonomy")["name"])

    def table(self, name):
        return read_tsv(self.folder / f"{name}.tsv")
