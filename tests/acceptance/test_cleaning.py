"""Real reads through `twoway run`, against mothur's SOPs run by hand."""

import gzip
import json
import shutil
from collections import Counter
from pathlib import Path

import pandas as pd
import pytest

from benchmarks.cleaning import REFERENCE, difference
from twoway.clean import flowgrams
from twoway.clean.loading import Flowgrams, demultiplex
from twoway.clean.recipe import Trimming
from twoway.files import read_json, read_tsv
from twoway.otus import cluster
from twoway.reads.sff import sff_header, sff_reads
from twoway.reads.sra import dump_sff
from twoway.references.packaged import packaged_file
from twoway.run import Run
from twoway.settings import DEFAULTS
from twoway.steps import make_otus

pytestmark = pytest.mark.acceptance

LOOKUP = ("lookup_flx", "ampliconnoise")
EARLY, MOTHURS = DEFAULTS.clean.denoise_iterations, 1000


@pytest.fixture(scope="module")
def run(twoway, need, tmp_path_factory):
    need("mothur", "vsearch")

    def start(status=0, **settings):
        folder = tmp_path_factory.mktemp("cleaning") / "a run-1"
        config = folder.with_name("config.yaml")
        config.write_text(json.dumps({"reference": REFERENCE} | settings))
        words = ("--config", config, "--out", folder, "--", "otus/counts.tsv")
        done = twoway("run", *words, status=status)
        return done.stderr if status else folder

    return start


@pytest.fixture(scope="module")
def fasting(data):
    folder = data / "reads/fasting_454"
    files = {"reads": "Fasting_Example.sff.gz", "barcodes": "Fasting_Map.txt"}
    return {setting: str(folder / name) for setting, name in files.items()}


@pytest.fixture(scope="module")
def miseq(run, data, tmp_path_factory):
    metadata = tmp_path_factory.mktemp("miseq") / "metadata.tsv"
    metadata.write_text("sample\trole\nMock\tmock\nF3D1\tsample\n")
    return run(
        input={"reads": str(data / "reads/miseq_sop"), "metadata": str(metadata)},
        clean={"region": "V4", "max_length": 275, "window": [2264, 4051], "precluster_diffs": 2},
        otus={"method": "opti"},
    )


def beside_expected(folder, data_set):
    """Our table and mothur's, with the largest relative gap in a sample's reads."""
    [shared] = (data_set / "expected").glob("final.*.shared")
    theirs = pd.read_csv(shared, sep="\t", index_col="Group").iloc[:, 2:]
    ours = read_tsv(folder / "otus/counts.tsv")
    assert sorted(ours.index) == sorted(theirs.index)
    gap = (ours.sum(axis=1) / theirs.sum(axis=1) - 1).abs().max()
    window = read_json(folder / "clean/plan.json")["window"]
    print(f"{ours.sum(axis=None)} reads, {ours.shape[1]} OTUs, gap {gap:.2%}, window {window}")
    return ours, theirs, gap


def test_454_reads_match_the_sop(run, fasting, data):
    sop = {"min_flows": 360, "max_flows": 400, "min_length": 200, "precluster_diffs": 2}
    clean = sop | {"window": [502, 1868], "chimeras": "uchime"}
    folder = run(input=fasting, clean=clean, otus={"method": "average"})
    ours, theirs, gap = beside_expected(folder, data / "reads/fasting_454")
    assert gap <= 0.02 and ours.shape[1] == pytest.approx(theirs.shape[1], rel=0.03)


def test_the_automatic_window_keeps_at_least_as_many_454_reads(run, fasting, data):
    folder = run(input=fasting, otus={"method": "average"})
    ours, theirs, _ = beside_expected(folder, data / "reads/fasting_454")
    assert ours.sum(axis=None) >= theirs.sum(axis=None)
    assert ours.shape[1] == pytest.approx(theirs.shape[1], rel=0.15)


def test_a_truncated_sff_gives_one_line_before_any_cleaning(run, fasting, tmp_path):
    (tmp_path / "cut.sff").write_bytes(
        gzip.decompress(Path(fasting["reads"]).read_bytes())[:100_000]
    )
    said = run(status=2, input=fasting | {"reads": str(tmp_path / "cut.sff")})
    assert "cut.sff: the SFF file is truncated" in said and "Traceback" not in said


def test_miseq_reads_match_the_sop(miseq, data):
    ours, theirs, gap = beside_expected(miseq, data / "reads/miseq_sop")
    assert gap <= 0.02 and ours.shape[1] == pytest.approx(theirs.shape[1], rel=0.03)
    mock = read_tsv(miseq / "otus/controls.tsv").loc["Mock"]
    print(mock.to_dict())
    assert 0 < mock["error_rate"] < 1e-4


@pytest.mark.parametrize("method", ["opti", "average"])
def test_bounding_the_memory_of_clustering_moves_few_reads(
    miseq, method, tmp_path, monkeypatch, caplog
):
    def table():
        run = Run.at(tmp_path)
        run.clean.plan = Run.at(miseq).clean.plan | {"method": method}
        make_otus.step(run, DEFAULTS)
        return read_tsv(run.otus.counts_text)

    for name in ("reads", "reference", "clean"):
        shutil.copytree(miseq / name, tmp_path / name)
    whole = table()
    monkeypatch.setattr("twoway.otus.close_pairs.MOST_PAIRS", 5000)
    monkeypatch.setattr(cluster, "LARGEST_COMPONENT", 30)
    with caplog.at_level("INFO"):
        bounded = table()
    print(whole.shape, bounded.shape, f"{difference(whole, bounded):.2%}")
    assert "rare sequences join" in caplog.text and difference(whole, bounded) < 0.01


def moved(denoise):
    """How many reads get another sequence when denoising stops early, and of how many."""
    early, late = denoise(EARLY), denoise(MOTHURS)
    assert early.total() == late.total()
    return (early - late).total(), late.total()


def denoiser(info, samples):
    def denoise(iterations):
        how = Trimming("flowgrams", 1, None, None, 360, 400, iterations, [], 2)
        lookup = Path(packaged_file(*LOOKUP))
        return Counter(
            s for some in samples for s in flowgrams.denoise(info, some, how, lookup) if s
        )

    return denoise


def test_stopping_early_changes_no_read_of_the_fasting_mice(fasting, need):
    need("mothur")
    plate = Flowgrams(sff_header(sff := Path(fasting["reads"])), list(sff_reads(sff)))
    barcodes = pd.read_csv(fasting["barcodes"], sep="\t", comment="#", header=None)[1]
    assert moved(denoiser(plate.info, demultiplex(plate, list(barcodes), 1).values())) == (0, 1239)


def test_stopping_early_changes_no_read_of_c005(data, need, tmp_path):
    need("mothur")
    flows = gzip.decompress((data / "reads/c005_flowgrams/C005.flow.gz").read_bytes())
    (tmp_path / "C005.flow").write_bytes(flows)
    shutil.copy(packaged_file(*LOOKUP), tmp_path / "lookup.pat")

    def denoise(limit):
        return Counter(flowgrams.shhh(tmp_path, "C005.flow", "A", limit).values())

    assert moved(denoise) == (0, 2094)


def test_stopping_early_changes_at_most_one_read_of_srr053990(data, need, tmp_path):
    """Here mothur runs to its own limit, and one read changes sides after iteration 100."""
    need("mothur", "sff-dump")
    dump_sff(data / "archive/SRR053990.sra", sff := tmp_path / "run.sff")
    changed, reads = moved(denoiser(sff_header(sff), [list(sff_reads(sff))]))
    print(f"{changed} of {reads} reads changed")
    assert changed <= 1 and reads == 2485
