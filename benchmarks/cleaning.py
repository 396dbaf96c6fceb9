"""From reads to an OTU table, beside mothur's SOPs run as one batch with mothur's defaults."""

import gzip
import json
import shutil
import tempfile
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist

from benchmarks.harness import DATA, TWOWAY, Cost, Row, command
from twoway.clean.sequences import write_counted
from twoway.files import read_json, read_tsv
from twoway.otus.close_pairs import MOST_PAIRS
from twoway.otus.cluster import LARGEST_COMPONENT
from twoway.paper.flowgrams import PRIMER
from twoway.paper.study import simulate_study
from twoway.reads.sra import dump_sff
from twoway.references.packaged import packaged_file

SAMPLES, READS, CROWD = 3, 4000, 2000
MISEQ = DATA / "reads" / "miseq_sop"
REFERENCE = {
    **dict.fromkeys(("alignment", "sequences", "taxonomy"), "gold"),
    **dict.fromkeys(("lookup_titanium", "lookup_flx"), "ampliconnoise"),
    "mock": str(MISEQ / "HMP_MOCK.v35.fasta"),
}
DENOISE = """
sffinfo(sff={name}.sff, flow=T)
trim.flows(flow={name}.flow, oligos=study.oligos, pdiffs=2, bdiffs=1, minflows={min_flows}, maxflows={max_flows})
shhh.flows(file={name}.flow.files, lookup=lookup.pat)
"""  # noqa: E501
TO_OTUS = """
merge.files(input={fasta}, output=all.fasta)
merge.files(input={names}, output=all.names)
trim.seqs(fasta=all.fasta, name=all.names, oligos=study.oligos, pdiffs=2, bdiffs=1, maxhomop=8, minlength={min_length}, flip={flip})
unique.seqs(fasta=current, count=current)
align.seqs(fasta=current, reference=gold_nast.align)
screen.seqs(fasta=current, count=current, start={window[0]}, end={window[1]})
filter.seqs(fasta=current, vertical=T, hard=window.mask)
unique.seqs(fasta=current, count=current)
pre.cluster(fasta=current, count=current, diffs={precluster_diffs})
chimera.vsearch(fasta=current, count=current, dereplicate=t)
classify.seqs(fasta=current, count=current, reference=gold.fasta, taxonomy=gold.tax, cutoff=80)
remove.lineage(fasta=current, count=current, taxonomy=current, taxon=Mitochondria-Chloroplast-Archaea-Eukaryota-unknown)
rename.file(fasta=current, count=current, taxonomy=current, prefix=final, deleteold=F)
dist.seqs(fasta=final.fasta, cutoff=0.03)
cluster(column=final.dist, count=final.count_table)
make.shared(list=current, count=final.count_table, label=0.03)
classify.otu(list=current, count=final.count_table, taxonomy=final.taxonomy, label=0.03)
"""  # noqa: E501


def rows() -> Iterable[Row]:
    for part in (simulated_454, real_454, illumina, pooling):
        with tempfile.TemporaryDirectory() as scratch:
            yield from part(Path(scratch))


def simulated_454(folder: Path) -> Iterable[Row]:
    simulate_study(folder / "study", samples=SAMPLES, reads=READS, shallow=0, seed=1)
    title = f"{SAMPLES} simulated samples of over {READS:,} reads"
    return pyrosequencing(folder, title, PRIMER, "lookup_titanium")


def real_454(folder: Path) -> Iterable[Row]:
    dump_sff(DATA / "archive/SRR053990.sra", folder / "study/run.sff")
    (folder / "study/sheet.tsv").write_text("sample\tfile\tbarcode\nrun\trun.sff\tCTGACTGA\n")
    title = "the real run SRR053990 (2,690 reads)"
    return pyrosequencing(folder, title, "CATGCTGCCTCCCGTAGGAGT", "lookup_flx")


def pyrosequencing(folder: Path, title: str, primer: str, lookup: str) -> Iterable[Row]:
    """The SOP gets the flow limits, lengths and window that twoway chose."""
    study = folder / "study"
    ours = twoway(folder, study / "sheet.tsv", primers=[primer])
    plan = read_json(folder / "out/clean/plan.json")
    start, end = plan["window"]

    sheet = read_tsv(study / "sheet.tsv")
    barcodes = "".join(f"barcode {code} {name}\n" for name, code in sheet["barcode"].items())
    (study / "study.oligos").write_text(f"forward {primer}\n{barcodes}")
    (study / "window.mask").write_text(("0" * (start - 1)).ljust(end, "1").ljust(7682, "0"))
    shutil.copy(str(packaged_file(lookup, "ampliconnoise")), study / "lookup.pat")
    unpack(DATA / "reads/gold_reference", study)
    merged = {kind: "-".join(sheet.index + f".shhh.{kind}") for kind in ("fasta", "names")}
    to_otus = TO_OTUS.format(flip=plan["direction"] == "reverse", **merged, **plan)
    peer = sop(study, "".join(DENOISE.format(name=name, **plan) for name in sheet.index) + to_otus)
    first = shared(study)
    sop(study, to_otus, seed=2)

    share = ours.cpu / peer.cpu
    work = f"454 reads to OTU table, {title}"
    yield Row(work, str(ours), f"the SOP: {peer}", f"{share:.2f} of its CPU", "1/3", share <= 1 / 3)
    yield agreement("454", read_tsv(folder / "out/otus/counts.tsv"), first, shared(study))


def illumina(folder: Path) -> Iterable[Row]:
    files = pd.read_csv(MISEQ / "stability.files", sep=r"\s+", names=["sample", "file1", "file2"])
    files[["file1", "file2"]] = f"{MISEQ}/" + files[["file1", "file2"]] + ".gz"
    files["role"] = np.where(files["sample"] == "Mock", "mock", "sample")
    sheet = folder / "sheet.tsv"
    files.to_csv(sheet, sep="\t", index=False)
    ours = twoway(folder, sheet)
    counts = read_tsv(folder / "out/otus/counts.tsv")
    shutil.rmtree(folder / "out")
    files[1:].to_csv(sheet, sep="\t", index=False)
    twoway(folder, sheet)
    files.to_csv(sheet, sep="\t", index=False)
    added = twoway(folder, sheet)

    (study := folder / "study").mkdir()
    unpack(MISEQ, study)
    unpack(DATA / "reads/gold_reference", study)
    lines = (MISEQ / "sop.batch").read_text().split("dist.shared")[0].splitlines()
    peer = sop(study, "\n".join(line for line in lines if not line.startswith("set.")))

    share, wall, part = ours.cpu / peer.cpu, ours.wall / peer.wall, added.cpu / ours.cpu
    yield Row(
        "Illumina reads to OTU table, miseq_sop, two cores",
        str(ours),
        f"the SOP: {peer}",
        f"{share:.2f} of its CPU, {wall:.2f} of its wall time",
        "1.25 and 1",
        share <= 1.25 and wall <= 1,
    )
    work = "adding one Illumina sample to 13"
    yield Row(work, str(added), f"a full run: {ours}", f"{part:.2f} of it", "1/3", part < 1 / 3)
    first = shared(study)
    recluster = "\n".join(lines[next(n for n, x in enumerate(lines) if "final.fasta" in x) :])
    sop(study, recluster, seed=2)
    yield agreement("Illumina", counts, first, shared(study))


def pooling(folder: Path) -> Iterable[Row]:
    """The worst case, in which nearly all sequences are close, scaled to clustering's bounds."""
    rng = np.random.default_rng(1)
    variants = np.tile(rng.choice(list("ACGT"), 250), (CROWD, 1))
    places = rng.integers(250, size=(CROWD, 4))
    np.put_along_axis(variants, places, rng.choice(list("ACGT"), places.shape), axis=1)
    size = len(write_counted(Counter(map("".join, variants)), folder))
    distances = sop(folder, "dist.seqs(fasta=in.fasta, cutoff=0.03)")
    close = len((folder / "in.dist").read_bytes().splitlines())
    opti = sop(folder, "cluster(column=in.dist, count=in.count_table)")
    sop(folder, "dist.seqs(fasta=in.fasta, output=lt)")
    average = sop(
        folder, "cluster(phylip=in.phylip.dist, count=in.count_table, method=average, cutoff=1)"
    )
    start = sop(folder, "").memory_mb
    hours = distances.cpu * (100_000 / size) ** 2 / 3600
    for method, cost, growth in (
        ("OptiClust", opti, MOST_PAIRS / close),
        ("average neighbour, 4 components at once", average, 4 * (LARGEST_COMPONENT / size) ** 2),
    ):
        gb = (cost.memory_mb - start) * growth / 1000
        yield Row(
            f"pooled clustering of 100,000 distinct sequences, {method}",
            f"{size:,} crowded sequences: {cost}",
            "",
            f"extrapolated: at most {gb:.1f} GB; {hours:.1f} CPU hours for distances",
            "16 GB",
            gb < 16,
        )


def twoway(folder: Path, sheet: Path, **clean: object) -> Cost:
    """The whole command, with the references prepared as part of it."""
    settings = {"reference": REFERENCE, "clean": clean, "otus": {"method": "opti"}}
    (folder / "config.yaml").write_text(json.dumps(settings))
    options = ("--config", "config.yaml", "--reads", sheet, "--cores", 2, "--out", "out")
    return command(*TWOWAY, "run", *options, "--", "otus/counts.tsv", cwd=folder)


def sop(folder: Path, batch: str, seed: int = 19760620) -> Cost:
    (folder / "run.batch").write_text(
        f"set.current(processors=2)\nset.seed(seed={seed})\n{batch}\n"
    )
    return command("mothur", "run.batch", cwd=folder)


def unpack(source: Path, folder: Path) -> None:
    for file in filter(Path.is_file, source.iterdir()):
        content = gzip.decompress(file.read_bytes()) if file.suffix == ".gz" else file.read_bytes()
        (folder / file.name.removesuffix(".gz")).write_bytes(content)


def shared(folder: Path) -> pd.DataFrame:
    [path] = folder.glob("final.*.shared")
    return pd.read_csv(path, sep="\t", index_col="Group").drop(columns=["label", "numOtus"])


def agreement(platform: str, ours: pd.DataFrame, first: pd.DataFrame, second: pd.DataFrame) -> Row:
    gap, seeds = difference(ours, first), difference(second, first)
    return Row(
        f"{platform} OTU table against the SOP's",
        f"{ours.shape[1]} OTUs",
        f"{first.shape[1]} OTUs; {second.shape[1]} with another seed",
        f"{gap:.2%} of reads differ; between seeds {seeds:.2%}",
        "as between seeds" if platform == "454" else "",
        gap <= seeds if platform == "454" else None,
    )


def difference(first: pd.DataFrame, second: pd.DataFrame) -> float:
    """The Bray-Curtis dissimilarity of two tables, with their OTUs paired as well as can be."""
    width = max(first.shape[1], second.shape[1])
    a, b = (
        np.pad(t.loc[first.index].T, ((0, width - t.shape[1]), (0, 0))) for t in (first, second)
    )
    apart = cdist(a, b, "cityblock")
    return float(apart[linear_sum_assignment(apart)].sum() / (a.sum() + b.sum()))
