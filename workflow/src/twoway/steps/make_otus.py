"""Pool the cleaned batches into a named table of ASVs or OTUs, with an account of every sample."""

from twoway.clean.losses import check_losses
from twoway.clean.recipe import Reads
from twoway.clean.sequences import write_fasta
from twoway.clean.sheet import read_samples
from twoway.files import atomic
from twoway.otus import account
from twoway.otus.features import asv_features, otu_features, pool_variants
from twoway.otus.methods import methods
from twoway.otus.pool import pool_batches
from twoway.references.naming import Namer
from twoway.run import Run
from twoway.settings import Settings


def step(run: Run, settings: Settings) -> None:
    plan, clean, cutoff = run.clean.plan, settings.clean, settings.otus.cutoff
    assert plan is not None
    samples = read_samples(run.reads.sheet)
    studied = {s.name: s.key for s in samples if s.runs and s.role == "sample"}
    batches = run.clean.cleaned(plan)
    namer = Namer.open(run.reference.naming)

    def check(reads: dict[str, Reads]) -> None:
        account.check_bias(
            {name: reads[key] for name, key in studied.items()}, namer, clean.unwanted
        )
        check_losses(account.reads_left([reads[key] for key in studied.values()]), clean.min_kept)

    if plan["route"] == "asv":
        check(reads := pool_variants(batches, plan["min_reads"]))
        features = asv_features(reads, studied, namer, clean)
        check(features.reads)
        account.check_one_region({name: features.reads[key] for name, key in studied.items()})
    else:
        pool = pool_batches(batches, clean.unwanted)
        check(pool.reads)
        features = otu_features(
            pool,
            studied,
            namer,
            method=plan["method"],
            cutoff=cutoff,
            seed=settings.seed,
            threads=run.threads,
        )
    mock = settings.reference.mock
    controls = account.control_table(
        samples, features, run.reference.source("mock", mock) if mock else None
    )

    table, naming = features.table, features.naming
    label, kind = ("ASV", "ASVs") if plan["route"] == "asv" else (f"{cutoff:g}", "OTUs")
    run.otus.save_table(table, naming.taxonomy, label)
    run.otus.species = naming.matches
    with atomic(run.otus.representatives) as draft:
        write_fasta(zip(table.features, features.representatives, strict=True), draft)
    run.otus.samples = listed = account.sample_table(samples, features.reads)
    run.otus.cleaning = steps = account.step_table(listed)
    run.otus.controls = controls
    found = f"{len(table.features):,} {kind}"
    run.otus.summary = {
        "method": plan["method"],
        "otus": len(table.features),
        "reads": steps["reads"].to_dict(),
        "methods": methods(plan, settings),
        "notes": [
            *plan["notes"],
            *account.notes(listed, controls, found, clean.min_kept),
            *naming.notes,
        ],
    }
