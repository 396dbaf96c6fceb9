"""Source tracking: DNA mixed in the lab, samples mixed by computer, and transplants."""

import tempfile
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

import twoway
from benchmarks.harness import DATA, TWOWAY, Row, call, command
from twoway.importing.read import read_table

TABLES = DATA / "tables"
#: The sources given, with the target and the better of SourceTracker2 and FEAST (see the docs).
CASES = {"both sources": (0.02, 0.066), "with decoys": (0.02, 0.047), "one hidden": (0.07, 0.145)}
SEEKATZ = {"role": "human_group", "sources": "donor,pre", "sinks": "post", "env": "patientID"}


def frame(path: Path, **options) -> pd.DataFrame:
    return read_table(path, **options).counts.to_frame().sparse.to_dense()


def misplaced(shares: pd.DataFrame, truth: pd.DataFrame) -> pd.Series:
    """The share of each sink that is given to the wrong source, or wrongly to other."""
    return shares.sub(truth, fill_value=0).abs().sum(axis=1) / 2


def titration(case: str, pooled: bool = True) -> float:
    """Olson et al.'s ten mixtures. Unless `pooled`, each source keeps its four PCR replicates."""
    table = frame(TABLES / "olson_titration/counts.tsv.gz")
    known = pd.read_csv(TABLES / "olson_titration/truth.tsv", sep="\t", index_col=0)
    known = known[known["after_by_volume"].isin([0, 1, *(0.5 ** np.arange(1, 6))])]
    names = (
        known["subject"]
        + " "
        + known["after_by_volume"].map(
            lambda volume: {0: "before", 1: "after"}.get(volume, str(volume))
        )
    )
    is_end = known["after_by_volume"].isin([0, 1])
    rows = names.where(pooled | ~is_end, known.index)
    table = table.loc[known.index].groupby(rows).sum()
    metadata = known.assign(Env=names, SourceSink=np.where(is_end, "source", "sink"))
    metadata = metadata.groupby(rows).first()
    if case == "both sources":
        metadata["id"] = metadata["subject"]
    elif case == "one hidden":
        metadata = metadata[metadata["after_by_volume"] < 1]
    shares = twoway.sources(table, metadata).shares
    truth = 0 * shares
    for sink, (subject, after) in metadata.loc[shares.index, ["subject", "after_share"]].iterrows():
        truth.loc[sink, f"{subject} before"] = 1 - after
        truth.loc[sink, "other" if case == "one hidden" else f"{subject} after"] = after
    return float(misplaced(shares, truth).mean())


@cache
def hosts(name: str) -> tuple[pd.DataFrame, pd.Series]:
    """Gut samples, and the person or animal that each one is from."""
    if name == "mice":  # adults, whose microbiome has settled
        table = frame(TABLES / "kozich_mice/mice.shared")
        parts = table.index.to_series().str.extract(r"^([FM]\d+)D(\d+)$").dropna()
        host = parts[0][parts[1].astype(int) > 100]
    elif name == "transplant patients":  # donors twice, and recipients twice before
        table = frame(TABLES / "seekatz_transplants/final.shared")
        host = table.index.to_series().str.extract(r"^([DR]\d)_[AB]$")[0].dropna()
    else:  # twins, most of them seen twice
        table = frame(TABLES / "twins_gut/Twins.csv")
        table.columns = [f"Otu{number}" for number in range(table.shape[1])]
        host = table.index.to_series().str.extract(r"^(TS\d+)")[0].dropna()
    host = host[table.loc[host.index].sum(axis=1) >= 1000]
    host = host[host.duplicated(keep=False)]
    return table.loc[host.index], host


class Mixed(NamedTuple):
    table: pd.DataFrame
    metadata: pd.DataFrame
    truth: pd.DataFrame


def mix(
    table: pd.DataFrame, host: pd.Series, sources: int, sinks: int, each: int, seed: int
) -> Mixed:
    """Sinks of up to five of the sources and 0 to 80% of an unknown host.

    A host's samples are split: up to `each` are given as its source, and the rest make the sinks.
    """
    rng = np.random.default_rng(seed)
    names = rng.permutation(host.unique())
    given, unknown = names[:sources], names[sources:]
    samples = {name: rng.permutation(host.index[host == name]) for name in names}
    shown = {name: samples[name][: min(each, len(samples[name]) - 1)] for name in given}
    shares = table.div(table.sum(axis=1), axis=0)
    truth = pd.DataFrame(0.0, [f"sink{n}" for n in range(sinks)], [*given, "other"])
    reads = {}
    for sink in truth.index:
        held = rng.choice(given, rng.integers(2, min(sources, 5) + 1), replace=False)
        other = rng.choice([0, 0.2, 0.4, 0.6, 0.8])
        weights = [*(1 - other) * rng.dirichlet(np.ones(len(held))), other]
        truth.loc[sink, [*held, "other"]] = weights
        parts = [rng.choice(samples[name][len(shown[name]) :]) for name in held]
        parts.append(rng.choice(samples[rng.choice(unknown)]))
        reads[sink] = rng.multinomial(10_000, weights @ shares.loc[parts].to_numpy() * (1 - 1e-12))
    env = pd.Series({sample: name for name in given for sample in shown[name]})
    mixed = pd.concat([table.loc[env.index], pd.DataFrame(reads, table.columns).T])
    roles = np.where(mixed.index.isin(env.index), "source", "sink")
    return Mixed(mixed, pd.DataFrame({"SourceSink": roles, "Env": env}, mixed.index), truth)


def score(name: str, sources: int, each: int, studies: int = 30) -> dict[str, float]:
    """The mean share misplaced, and how the intervals do for the shares that are not zero."""
    table, host = hosts(name)
    errors, covered, widths = [], [], []
    for seed in range(200, 200 + studies):  # the intervals were calibrated on lower seeds
        study = mix(table, host, sources, 8, each, seed)
        found = twoway.sources(study.table, study.metadata)
        low, high = (
            found.intervals[study.truth.columns + end].to_numpy() for end in ("_low", "_high")
        )
        truth = study.truth.to_numpy()
        errors.extend(misplaced(found.shares, study.truth))
        covered.extend(((low <= truth) & (truth <= high))[truth > 0])
        widths.extend((high - low)[truth > 0])
    return {"error": np.mean(errors), "coverage": np.mean(covered), "width": np.mean(widths)}


#: Hosts, sources, and samples given of each.
MIXTURES = [
    *(("mice", sources, each) for sources in (2, 5, 10) for each in (1, 4)),
    *(("transplant patients", sources, 1) for sources in (2, 5, 8)),
    *(("twins", sources, 1) for sources in (2, 5, 20)),
]


def transplants() -> pd.DataFrame:
    """For each sample after a transplant, the share of its donor and the most of another's."""
    folder = TABLES / "seekatz_transplants"
    shares = twoway.sources(folder / "final.shared", folder / "metadata.txt", **SEEKATZ).shares
    donors = shares.filter(regex=r"^D\d").filter(regex=r"^R[1-5]", axis=0)
    own = pd.DataFrame({donor: donors.index.str[1] == donor[1] for donor in donors}, donors.index)
    return pd.DataFrame({"own": donors[own].max(axis=1), "wrong": donors[~own].max(axis=1)})


def large_study(sources: int, sinks: int) -> Mixed:
    """Mouse samples, each a source of its own, and mixtures of them."""
    table = frame(TABLES / "kozich_mice/mice.shared")
    table = table[table.sum(axis=1) >= 2000].iloc[: sources + 20]
    twice = pd.concat([table, table.add_suffix(" again", axis=0)])
    return mix(twice, pd.Series([*table.index] * 2, twice.index), sources, sinks, 1, 0)


def paired(study: Mixed) -> Mixed:
    """The study with an id for each sink, which three of the sources share."""
    metadata, sinks = study.metadata.copy(), study.truth.index
    given = metadata.index.difference(sinks)
    metadata.loc[sinks, "id"] = sinks
    for place, source in enumerate(given):
        metadata.loc[source, "id"] = ",".join(
            sinks[(np.arange(len(sinks)) + place) % len(given) < 3]
        )
    return study._replace(metadata=metadata)


def speed_rows() -> Iterator[Row]:
    study = large_study(10, 200)
    each = 1000 * call(lambda: twoway.sources(study.table, study.metadata), 2).cpu / 200
    yield Row("a sink, of 200 with 10 sources", f"{each:.1f} ms", "", "", "10 ms", each < 10)
    study = paired(study)
    each = 1000 * call(lambda: twoway.sources(study.table, study.metadata), 2).cpu / 200
    yield Row(
        "a sink, each with 3 sources of its own", f"{each:.1f} ms", "", "", "10 ms", each < 10
    )
    study = large_study(100, 1000)
    with tempfile.TemporaryDirectory() as scratch:
        table, metadata = Path(scratch, "table.tsv"), Path(scratch, "metadata.tsv")
        study.table.rename_axis("sample").to_csv(table, sep="\t")
        study.metadata.rename_axis("sample").to_csv(metadata, sep="\t")
        cost = command(*TWOWAY, "sources", table, "--metadata", metadata, "-o", Path(scratch, "o"))
    yield Row(
        "`twoway sources`, 1,000 sinks, 100 sources", str(cost), "", "", "30 s", cost.cpu < 30
    )


def rows() -> Iterator[Row]:
    for case, (target, peers) in CASES.items():
        error = titration(case)
        work = f"share misplaced, titration, {case}"
        yield Row(work, f"{error:.3f}", f"{peers} (recorded)", "", str(target), error <= target)
    for name, sources, each in MIXTURES:
        found = score(name, sources, each)
        yield Row(
            f"mixtures, {name}, {sources} sources of {each} samples",
            f"{found['error']:.2f} misplaced",
            "",
            f"coverage {found['coverage']:.1%}, width {found['width']:.2f}",
            "85 to 97%",
            0.85 <= found["coverage"] <= 0.97,
        )
    means = transplants().mean()
    yield Row(
        "transplants, own donor", f"{means['own']:.2f}", f"best other: {means['wrong']:.2f}", ""
    )
    yield from speed_rows()
