"""The paper's config at the paper's shape, on simulated runs, and what the real run would cost."""

import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import pandas as pd
import yaml
from Bio import SeqIO

from benchmarks.harness import ROOT, TWOWAY, Cost, Row, command
from tests.loopback import Archive
from twoway.files import read_json, read_tsv
from twoway.models.result import Fit
from twoway.paper.accuracy import score_fit
from twoway.paper.flowgrams import simulate_reads
from twoway.paper.scorecard.findings import DROPPED, RUNS
from twoway.paper.study import TYPES, simulate_study

FIRST_SUBMISSION, REFUSED = 1608, 99  # the second has 133 runs, of which the paper took 34
READS, DEPTH, DRAWS = 30, 12, 2
REAL_READS = 30_000  # a run, by Fettweis et al. 2012
SIZES = (1000, 3000, 10_000, REAL_READS)
REFERENCE = yaml.safe_load((ROOT / "config" / "demo.yaml").read_bytes())["reference"]


def run_paper(folder: Path, changes: dict[str, object], *targets: str) -> Cost:
    """The paper's config with these changes and the packaged references, on one core."""
    (folder / "changes.yaml").write_text(yaml.safe_dump(changes | {"reference": REFERENCE}))
    options = ("--snakefile", ROOT / "Snakefile", "--cores", 1)
    configs = ("--configfile", ROOT / "config" / "paper.yaml", "changes.yaml")
    return command(sys.executable, "-m", "snakemake", *targets, *options, *configs, cwd=folder)


def rehearse(folder: Path, scale: float = 1) -> Iterable[Row]:
    runs, first, refused, shallow = (
        round(scale * n) for n in (RUNS, FIRST_SUBMISSION, REFUSED, DROPPED)
    )
    simulate_study(folder / "study", samples=runs, reads=READS, shallow=shallow, seed=1)
    truth = read_tsv(folder / "study" / "truth.tsv")
    listed = [f"SRR{9_000_000 + number}" for number in range(runs + refused)]
    with Archive() as archive:
        for number, accession in enumerate(listed):
            file = folder / "study" / f"{truth.index[number]}.sff" if number < runs else None
            archive.add_run(
                accession,
                sra=file,
                reads=sum(1 for _ in SeqIO.parse(file, "sff")) if file else READS,
                controlled=file is None,
                study="SRP002462",
                submission="SRA169809" if number < first else "SRA273234",
            )
        distances = {"depth": DEPTH, "iterations": DRAWS}
        cost = run_paper(folder, {"fetch": archive.addresses, "distances": distances})

    output = folder / "results" / "paper"
    samples = read_tsv(output / "samples.tsv")
    status = read_tsv(output / "fetch" / "runs.tsv")["status"]
    left_out = samples["reason"].notna() & ~samples["kept"]
    was_refused = status.eq("unavailable").reindex(samples.index)
    fates = [samples["kept"].sum(), (left_out & ~was_refused).sum(), (left_out & was_refused).sum()]
    expected = [runs - shallow, shallow, refused]
    told = "{} kept, {} too shallow, {} refused".format
    yield Row(
        f"rehearsal of the paper's config: {len(listed)} simulated runs of about {READS} reads",
        str(cost),
        "",
        told(*fates),
        told(*expected),
        sorted(samples.index) == listed and fates == expected,
    )
    score = score_fit(truth.set_axis(listed[:runs]), Fit.read(output / "models" / "pcoa"))
    found = score["types_found"]
    yield Row("types that the rehearsal found", "", "", str(found), "5", found == len(TYPES))


def cleaning_costs(folder: Path) -> pd.DataFrame:
    """Each cleaning job's cost, for a sample of the commonest type and for a diverse one."""
    (folder / "reads").mkdir()
    rng = np.random.default_rng(1)
    for size in SIZES:
        for kind in ("iners", "diverse"):
            reads = simulate_reads(TYPES.loc[kind], size, "ACGAGTGCGT", rng)
            SeqIO.write(list(reads), folder / "reads" / f"{kind}{size}.sff", "sff")
    changes = {
        "input": {"accessions": [], "reads": "reads"},
        "clean": {"batch_size": 1},
        "distances": {"depth": "auto"},
    }
    lookup, classifier = "reference/lookup_titanium.pat", "reference/classifier"
    run_paper(folder, changes, "clean/plan.json", lookup, classifier)

    output = folder / "results" / "paper"
    plan, costs = read_json(output / "clean" / "plan.json"), []
    for batch in plan["batches"]:
        ((run,),) = read_json(output / f"clean/jobs/{batch}.json")["samples"].values()
        trim = command(*TWOWAY, "step", "trim_reads", f"batch={batch}", cwd=output)
        recipe = f"recipe={plan['recipe']}"
        align = command(*TWOWAY, "step", "align_reads", f"batch={batch}", recipe, cwd=output)
        costs.append(
            {
                "reads": run["reads"],
                "denoising": trim.cpu,
                "memory_mb": trim.memory_mb,
                "aligning": align.cpu,
                "sff_mb": (output / run["file1"]).stat().st_size / 1e6,
            }
        )
    return pd.DataFrame(costs).groupby("reads").mean()


def estimate(costs: pd.DataFrame) -> Iterable[Row]:
    """The cost at each size, and that of the largest times the paper's runs."""
    for reads, cost in costs.iterrows():
        ours = (
            f"denoising {cost.denoising:.3g} CPU s, {cost.memory_mb:.0f} MB; "
            f"later steps {cost.aligning:.3g} CPU s"
        )
        yield Row(f"cleaning a simulated run of {reads} reads", ours, "", "")
    total = RUNS * costs.loc[REAL_READS]
    yield Row(
        f"cleaning {RUNS} runs of {REAL_READS} reads (extrapolated)",
        f"{(total.denoising + total.aligning) / 3600:.0f} CPU hours",
        "",
        f"{total.sff_mb / 1000:.0f} GB of SFF files",
    )


def rows() -> Iterable[Row]:
    with tempfile.TemporaryDirectory() as folder:
        yield from rehearse(Path(folder))
    with tempfile.TemporaryDirectory() as folder:
        yield from estimate(cleaning_costs(Path(folder)))
