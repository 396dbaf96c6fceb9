"""One random study, written in every supported layout, reads back the same."""

import json
import zipfile

import numpy as np
import pandas as pd
import pytest
import rdata

from twoway.counts import Counts
from twoway.formats.counts import write_biom, write_biom_json, write_shared
from twoway.headings import RANKS
from twoway.importing.read import read_table

ENDINGS = ["", "ota", "ia", "ales", "aceae", "ella"]


def random_study(seed):
    """Counts with samples in rows, and lineages on a random tree."""
    rng = np.random.default_rng(seed)
    size, depth = rng.integers(6, 14), rng.integers(3, 9)
    lineages = []
    for n in range(size):
        stems = ["".join(rng.choice(list("bc"), 1)) for _ in ENDINGS[1:]]
        names = [f"Tor{''.join(stems[: at + 1])}{end}" for at, end in enumerate(ENDINGS[1:])]
        lineages.append(["Bacteria", *names, f"{names[-1]}_alb{'aeiourstuvwxyz'[n] * 2}{'n' * n}"])
    features = [f"ASV{n + 1}" for n in range(size)]
    samples = rng.choice(["001", "1", "NA", "é-2", "x.3", "1E5", "B+", "T0", "w_9"], depth, False)
    reads = rng.integers(1, 5000, (depth, size)) * (rng.random((depth, size)) < 0.6)
    reads[0], reads[:, 0] = reads[0] + 1, reads[:, 0] + 1
    counts = pd.DataFrame(reads, list(map(str, samples)), features)
    return counts, pd.DataFrame(lineages, features, list(RANKS))


def strings(taxonomy, mark=";", form="{letter}__{name}"):
    return [
        mark.join(form.format(letter=r[0], rank=r, name=n) for r, n in zip(RANKS, row, strict=True))
        for row in taxonomy.to_numpy()
    ]


def stacked(counts, taxonomy):
    """A row for every clade, with the ranks in columns."""
    joined = taxonomy.join(counts.T)
    levels = [joined.groupby(list(RANKS[:n]), sort=False)[counts.index].sum() for n in range(1, 8)]
    table = pd.concat(level.reset_index() for level in levels)
    return table[[*RANKS, *counts.index]]


def layouts(counts, taxonomy, folder):
    """Each layout's name, table and taxonomy."""

    def text(frame, separator="\t", before="", **options):
        path = folder / f"{len(list(folder.iterdir()))}.txt"
        path.write_text(before + frame.to_csv(sep=separator, **options), "utf-8")
        return path

    def lines(*columns):
        return text(pd.DataFrame(dict(enumerate(columns)), ids), header=False)

    tall, ids, ranked = counts.T, counts.columns, taxonomy.rename(columns=str.capitalize)
    plain = text(counts, index_label="sample")
    yield "ranks in columns", plain, text(ranked, ",")
    yield "R's write.table", text(counts, " ", index_label=False), text(ranked, index_label=False)
    yield "data frames", counts, ranked
    yield (
        "QIIME 2's taxonomy",
        text(tall, ";"),
        text(pd.DataFrame({"Taxon": strings(taxonomy, "; ")}, ids), index_label="Feature ID"),
    )
    yield "mothur's taxonomy", plain, lines(strings(taxonomy, form="{name}(100)"))
    sintax = [strings(taxonomy, ",", "{letter}:{name}" + end) for end in ("(0.99)", "")]
    yield "SINTAX", plain, lines(sintax[0], "+", sintax[1])
    yield "BLCA", plain, lines(["super" + s for s in strings(taxonomy, form="{rank}:{name};99.0")])
    numbered = pd.DataFrame([s.split(";") for s in strings(taxonomy)], ids, range(1, 8))
    yield "Rank1", plain, text(numbered.add_prefix("Rank"))
    classic = tall.assign(taxonomy=strings(taxonomy, "; "))
    yield (
        "classic BIOM",
        text(classic, before="# Constructed from biom file\n", index_label="#OTU ID"),
        None,
    )
    yield "ampliseq", text(ranked.join(tall), index_label="ASV_ID"), None
    yield (
        "Emu",
        text(
            taxonomy.iloc[:, ::-1]
            .rename(columns={"kingdom": "superkingdom"})
            .join(tall.mask(tall == 0)),
            index_label="tax_id",
        ),
        None,
    )
    long = tall.rename_axis("OTU").reset_index().melt("OTU", None, "Sample", "Abundance")
    yield "psmelt", text(long.join(ranked, on="OTU"), ","), None
    twins = pd.concat([tall.add_suffix("_num"), (tall / tall.sum()).add_suffix("_frac")], axis=1)
    yield "Bracken", text(twins, index_label="name"), ranked
    total = pd.concat([tall.sum(axis=1).rename("total"), tall], axis=1)
    yield "count table", text(total, index_label="Representative_Sequence"), ranked
    by_lineage = counts.set_axis(strings(taxonomy), axis=1).astype(float)
    yield (
        "bar plot",
        text(by_lineage.assign(sample_name="x", depth=7), ",", index_label="index"),
        None,
    )
    eight = [s.replace(";", ";Bacillati;", 1) for s in strings(taxonomy, form="{name}")]
    yield "eight ranks", text(tall.set_axis(eight), index_label="tax"), None
    yield (
        "MicrobiomeAnalyst",
        text(pd.concat([tall[:1].set_axis(["#CLASS"]) % 2, tall]), index_label="#NAME"),
        ranked,
    )
    clades = stacked(counts, taxonomy)
    yield "stacked columns", text(clades, index=False, na_rep="NA"), None
    names = [
        "|".join(part for part in s.split("|") if part[3:])
        for s in strings(clades[list(RANKS)].fillna(""), "|")
    ]
    yield (
        "MetaPhlAn",
        text(clades[counts.index].set_axis(names), before="#mpa\n", index_label="clade_name"),
        None,
    )

    labelled = Counts.of(counts.to_numpy(), counts.index, ids)
    write_shared(labelled, folder / "t.shared")
    yield "shared", folder / "t.shared", ranked
    write_biom_json(labelled, folder / "t.json", taxonomy)
    yield "JSON", folder / "t.json", None
    dense = json.loads((folder / "t.json").read_text()) | {"matrix_type": "dense"}
    (folder / "dense.json").write_text(json.dumps(dense | {"data": tall.to_numpy().tolist()}))
    yield "dense JSON", folder / "dense.json", None
    write_biom(labelled, folder / "t.biom", taxonomy)
    yield "HDF5", folder / "t.biom", None
    with zipfile.ZipFile(folder / "t.qza", "w") as archive:
        archive.write(folder / "t.biom", "uuid/data/feature-table.biom")
        archive.writestr("uuid/VERSION", "QIIME 2")
    yield "qza", folder / "t.qza", None
    with pd.ExcelWriter(folder / "t.xlsx") as book:
        ranked.to_excel(book, sheet_name="Taxonomy")
        counts.assign(**{"Total reads*": counts.sum(axis=1)}).to_excel(
            book, sheet_name="Counts", startrow=2
        )
    yield "workbook", folder / "t.xlsx", folder / "t.xlsx"
    frames = {"seqtab": counts.astype(float), "taxa": ranked.astype(object)}
    frames = {name: f.set_axis(pd.Index(f.index, dtype=object)) for name, f in frames.items()}
    rdata.write_rda(folder / "t.RData", frames)
    yield "RData", folder / "t.RData", folder / "t.RData"


@pytest.mark.parametrize("seed", range(4))
def test_every_layout_gives_the_same_study(tmp_path, seed):
    counts, taxonomy = random_study(seed)
    expected = counts.set_axis(pd.MultiIndex.from_frame(taxonomy), axis=1).to_dict()
    named_by_taxon = ("bar plot", "eight ranks", "stacked columns", "MetaPhlAn")
    for layout, table, lineages in layouts(counts, taxonomy, tmp_path):
        study = read_table(table, taxonomy=lineages)
        found = study.counts.to_frame().set_axis(pd.MultiIndex.from_frame(study.taxonomy), axis=1)
        assert found.to_dict() == expected, layout
        assert study.counts.are_reads, layout
        assert list(study.counts.samples) == list(counts.index), layout
        assert layout in named_by_taxon or list(study.counts.features) == list(counts), layout
