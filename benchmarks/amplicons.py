"""From Illumina reads to a named table of ASVs, beside vsearch's UNOISE3 pipeline."""

import json
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.harness import DATA, ONE_THREAD, TWOWAY, Cost, Row, command
from benchmarks.libraries import V4, Protocol, real_scores
from twoway.clean.sequences import read_fasta
from twoway.files import read_tsv
from twoway.reads.primers import Primers, find, reverse_complement

HERE = Path(__file__).parent
GOLD, SPECIES = DATA / "reads/gold_reference", DATA / "reads/species_reference"
REFERENCE = {
    "sequences": str(GOLD / "gold.fasta.gz"),
    "taxonomy": str(GOLD / "gold.tax.gz"),
    "species": [str(SPECIES / "bacteria.16SrRNA.fna.xz"), str(SPECIES / "vaginal_additions.fasta")],
}
SAMPLES, PAIRS, TAXA = 14, 50_000, 300


def rows() -> Iterable[Row]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        yield from beside(vsearch, 10, folder, peer_references(folder)[0])
        yield from scaling(folder, denoise(folder / "reads", folder / "one", 1))


def beside(peer: Callable[..., Cost], target: int, folder: Path, *last: object) -> Iterable[Row]:
    """Both commands and a peer, which is also given the `last` arguments, on simulated reads."""
    truth = simulate(reads := folder / "reads", SAMPLES, PAIRS)
    denoise(DATA / "reads/vaginal_mocks", folder / "warm", 1)  # references and kernels
    ours = denoise(reads, folder / "ours", 1)
    config = ("--config", folder / "reference.json", "--cores", 1, "--", "otus/counts.tsv")
    flow = command(*TWOWAY, "run", "--reads", reads, "--out", folder / "run", *config)
    name = peer.__name__
    cost = peer(reads, folder / name, *map(len, V4), *last)
    work = f"FASTQ to named ASVs, {SAMPLES * PAIRS:,} simulated V4 pairs"
    for how, mine in (("twoway denoise", ours), ("twoway run", flow)):
        times = cost.cpu / mine.cpu
        cells = f"{work}, {how}", str(mine), f"{name}: {cost}", f"1/{times:.1f} of its CPU"
        yield Row(*cells, f"1/{target}", times >= target)
    own = accuracy(own_table(folder / "ours"), truth)
    yield Row("accuracy", own, f"{name}: {accuracy(peer_table(folder / name), truth)}", "")


def scaling(folder: Path, usual: Cost) -> Iterable[Row]:
    simulate(folder / "more", SAMPLES, 10 * PAIRS)
    large = denoise(folder / "more", folder / "large", 1)
    growth = large.cpu / usual.cpu
    met = growth <= 11 and (large.memory_mb or 0) < 4000
    result = f"{growth:.1f} times the CPU"
    yield Row("ten times the pairs", str(large), str(usual), result, "11, under 4 GB", met)
    for source, one, pairs in (("reads", usual, PAIRS), ("more", large, 10 * PAIRS)):
        two = denoise(folder / source, folder / f"two_{source}", 2)
        work, times = f"{SAMPLES * pairs:,} pairs on two cores", one.wall / two.wall
        yield Row(work, str(two), f"one core: {one}", f"{times:.2f} as fast", "1.7", times >= 1.7)


def inserts(primers: Iterable[str], count: int, rng: np.random.Generator) -> list[str]:
    """What these primers amplify from some of the gold sequences."""
    forward, reverse = Primers(*((primer,) for primer in primers))
    found: dict[str, None] = {}
    for gene in rng.permutation([gene for _, gene in read_fasta(GOLD / "gold.fasta.gz")]).tolist():
        start, end = find(forward, gene, 1), find(map(reverse_complement, reverse), gene, 1)
        if start and end and set(insert := gene[start.end : end.start]) == set("ACGT"):
            found[insert] = None
        if len(found) == count:
            break
    return list(found)


def simulate(folder: Path, samples: int, pairs: int) -> pd.DataFrame:
    """Write uneven communities read with real qualities, and give the true counts.

    Every read has errors of its own, and a tenth of them are chimeras.
    """
    folder.mkdir()
    rng = np.random.default_rng(1)
    taxa, usual = inserts(V4, TAXA, rng), rng.lognormal(0, 1.5, TAXA)
    protocol = Protocol(real_scores(DATA / "reads/miseq_sop"), V4, chimeras=0.1)
    truth = {}
    for number in range(samples):
        shares = usual * rng.lognormal(0, 1.5, TAXA) * (rng.random(TAXA) < 0.6)
        truth[f"s{number}"] = reads = rng.multinomial(pairs, shares / shares.sum())
        protocol.write(folder / f"s{number}", taxa, list(reads), seed=number)
    return pd.DataFrame(truth, taxa).T


def denoise(reads: Path, output: Path, threads: int) -> Cost:
    (config := output.with_name("reference.json")).write_text(json.dumps({"reference": REFERENCE}))
    words = (reads, "--config", config, "--threads", threads, "-o", output)
    return command(*TWOWAY, "denoise", *words, env=ONE_THREAD)


def vsearch(reads: Path, output: Path, *arguments: object) -> Cost:
    output.mkdir()
    return command("bash", HERE / "unoise3.sh", reads, output, *arguments)


def dada2(reads: Path, output: Path, *arguments: object, pool: bool = False) -> Cost:
    output.mkdir()
    env = ONE_THREAD | {"DADA2_POOL": str(pool).lower()}
    return command("Rscript", HERE / "dada2.R", reads, output, *arguments, env=env)


def peer_references(folder: Path) -> tuple[Path, Path]:
    """The gold set as SINTAX and assignTaxonomy take it. The peers name genera only."""
    lineages = pd.read_csv(GOLD / "gold.tax.gz", sep="\t", header=None, index_col=0, dtype=str)[1]
    paths = folder / "sintax.fasta", folder / "training.fasta"
    with paths[0].open("w") as sintax, paths[1].open("w") as training:
        for name, gene in read_fasta(GOLD / "gold.fasta.gz"):
            taxa = zip("dpcofg", lineages[name].split(";"), strict=False)
            sintax.write(f">{name};tax={','.join(map(':'.join, taxa))}\n{gene}\n")
            training.write(f">{lineages[name]}\n{gene}\n")
    return paths


def own_table(folder: Path) -> pd.DataFrame:
    """Samples by sequences."""
    sequences = dict(read_fasta(folder / "representatives.fasta"))
    return read_tsv(folder / "counts.tsv").rename(columns=sequences)


def peer_table(folder: Path) -> pd.DataFrame:
    table = pd.read_csv(folder / "counts.tsv", sep="\t", index_col=0)
    return (table.T if table.index.name == "#OTU ID" else table).rename(columns=str.upper)


def bray_curtis(first: pd.DataFrame, second: pd.DataFrame) -> pd.Series:
    """Between the two tables' shares, for each sample."""
    a, b = (t.div(t.sum(axis=1), axis=0) for t in first.align(second, fill_value=0))
    return (a - b).abs().sum(axis=1) / 2


def accuracy(table: pd.DataFrame, truth: pd.DataFrame) -> str:
    true = table.columns.isin(truth.columns)
    return (
        f"{true.sum()} of {(truth.sum() > 0).sum()} sequences and {(~true).sum()} false, "
        f"Bray-Curtis {bray_curtis(table, truth).mean():.3f} from the truth"
    )
