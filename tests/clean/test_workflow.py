"""The reads route through Snakemake, with references from a loopback server."""

import json

import pandas as pd

from benchmarks.libraries import V4, Protocol, falling_scores
from tests.clean.studies import GARDNERELLA, INERS, sff, v4
from tests.loopback import Archive
from twoway.files import read_tsv

NAMES = ["001", "1", "NA", "a b", "a-b", "$(touch x)", "é,1", "=1+1"]


def test_adding_samples_or_changing_k_cleans_no_old_sample_again(archives, snakemake, tmp_path):
    folder = tmp_path / "my study-1"
    folder.mkdir()
    out = folder / "out put-2"
    taxa = dict(zip(NAMES, [INERS, GARDNERELLA] * 4, strict=True))
    files = [sff(folder / f"r {n}-x.sff", ("ACGAGTGCGT", taxa[s], 20)) for n, s in enumerate(NAMES)]
    sheet = pd.DataFrame({"sample": NAMES, "file": [file.name for file in files]})

    def run(samples, k):
        if not (folder / "sheet.tsv").exists() or samples > 6:
            sheet[:samples].to_csv(folder / "sheet.tsv", sep="\t", index=False)
        (folder / "config.json").write_text(json.dumps(config | {"model": {"k": k}}))
        snakemake("--configfile", folder / "config.json", "--", "otus/counts.tsv", cwd=tmp_path)
        return {path: path.stat().st_mtime_ns for path in out.glob("clean/*ed/*.gz")}

    with Archive() as server:
        train = server.serve("train.tgz", archives / "train.tgz")
        config = {
            "output": str(out),
            "input": {"reads": str(folder / "sheet.tsv")},
            "reference": {
                "alignment": server.serve("seed.tgz", archives / "seed.tgz"),
                "sequences": train,
                "taxonomy": train,
                "lookup_titanium": server.serve("lookup.zip", archives / "lookup.zip"),
                "lookup_flx": f"{server.url}/not-needed",
            },
            "clean": {"batch_size": 2},
        }
        before = run(6, 2)
        pooled = (out / "otus/counts.tsv").stat().st_mtime_ns
        assert run(6, 3) == before and (out / "otus/counts.tsv").stat().st_mtime_ns == pooled
        after = run(8, 3)
        assert len(server.requests) == 3

    assert (len(before), len(after)) == (6, 8) and before.items() <= after.items()
    counts = read_tsv(out / "otus/counts.tsv")
    assert counts.idxmax(axis=1).map(read_tsv(out / "otus/taxonomy.tsv")["name"]).to_dict() == taxa


def test_illumina_reads_need_no_alignment_and_the_command_gives_the_same_table(
    archives, twoway, tmp_path
):
    reads, out, train = tmp_path / "my reads", tmp_path / "out", str(archives / "train.tgz")
    config = tmp_path / "config.json"
    config.write_text(
        json.dumps({"reference": {"sequences": train, "taxonomy": train, "species": []}})
    )
    reads.mkdir()

    def add(name, *counts):
        Protocol(falling_scores(200), V4).write(reads / name, [v4(INERS), v4(GARDNERELLA)], counts)
        twoway("run", "--reads", reads, "--config", config, "--out", out, "--", "otus/counts.tsv")
        return {path: path.stat().st_mtime_ns for path in out.glob("clean/denoised/*")}

    before, after = add("a", 90, 10), add("b", 0, 70)
    assert len(after) == 2 and before.items() < after.items()
    assert read_tsv(out / "otus/counts.tsv").to_numpy().tolist() == [[90, 10], [0, 70]]
    twoway("denoise", reads, "--config", config, "-o", tmp_path / "alone")
    for name in ("counts.tsv", "taxonomy.tsv", "samples.tsv", "representatives.fasta"):
        assert (tmp_path / "alone" / name).read_text() == (out / "otus" / name).read_text()
