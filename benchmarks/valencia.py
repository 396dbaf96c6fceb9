"""VALENCIA's published calls, from its cohort under each database's names."""

import re
from collections.abc import Iterator

import pandas as pd

from benchmarks.harness import DATA, Row, call
from twoway.counts import Counts
from twoway.importing.read import read_centres, read_table
from twoway.models.assign import assign_to_centres
from twoway.study import Study
from twoway.taxonomy.ranks import complete

CENTROIDS = DATA / "tables/valencia_centroids/CST_centroids_012920.csv"
CENTROIDS_2024 = CENTROIDS.with_name("VALENCIA2_CST_centroids_19Aug2024.csv")

_SPLIT = {
    "Lactobacillus (reuteri|coleohominis|fermentum|pontis)": r"Limosilactobacillus \1",
    "Lactobacillus (salivarius|aviarius)": r"Ligilactobacillus \1",
    "Lactobacillus paracasei.*": "Lacticaseibacillus rhamnosus",
    "Atopobium vaginae": "Fannyhessea vaginae",
    "Atopobium parvulum": "Lancefieldella parvula",
    "Sneathia amnii": "Sneathia vaginalis",
    "Corynebacterium 1": "Corynebacterium",
    "Mycoplasma": "Metamycoplasma",
    "Propionibacterium": "Cutibacterium",
}
_GTDB = _SPLIT | {
    "Gardnerella vaginalis": "Bifidobacterium vaginale_A",
    "BVAB1": "UBA629 sp005465875",
    "BVAB2.*": "KA00274 sp902373515",
    "BVAB TM7": "Nanoperiomorbus sp004136275",
    "Lactobacillus jensenii": "Lactobacillus mulieris",
    "Lactobacillus gasseri": "Lactobacillus paragasseri",
    "Escherichia.Shigella": "Escherichia coli",
    "Megasphaera": "Megasphaera_C lornae",
    "Peptoniphilus": "Peptoniphilus_A harei",
    "Enterococcus": "Enterococcus_B faecium",
}
#: For each database, what becomes of VALENCIA's names. These were written from the databases'
#: conventions; the reads were not classified again.
STYLES = {
    "SILVA": {
        "Gardnerella vaginalis": "Gardnerella",
        "Atopobium .*": "Atopobium",
        "Sneathia .*": "Sneathia",
        "BVAB1": "Shuttleworthia",
        "BVAB2.*": "Fastidiosipila",
        "BVAB TM7": "Saccharimonadales",
        "Prevotella (corporis|bergensis)": r"Prevotella_6 \1",
        "Lactobacillus gasseri": "Lactobacillus gasseri/johnsonii",
        "Lactobacillus crispatus": "Lactobacillus acidophilus/casei/crispatus/gallinarum",
        "Escherichia.Shigella": "Escherichia-Shigella",
        "Corynebacterium 1": "Corynebacterium",
    },
    "RDP": {
        "Gardnerella vaginalis": "Gardnerella",
        "Atopobium vaginae": "Fannyhessea",
        "Prevotella .*": "Prevotella",
        "Sneathia .*": "Sneathia",
        "BVAB1": "Shuttleworthia",
        "BVAB2.*": "Mageeibacillus",
        "BVAB TM7": "Saccharibacteria_genera_incertae_sedis",
        "Escherichia.Shigella": "Escherichia/Shigella",
        "Corynebacterium 1": "Corynebacterium",
    },
    "GTDB": _GTDB,
    "Greengenes2": _GTDB
    | {
        "Gardnerella vaginalis": "Bifidobacterium_388775 vaginale",
        "Bifidobacterium": "Bifidobacterium_388775",
        "Lactobacillus gasseri": "Lactobacillus gasseri_329735",
        "Enterococcus": "Enterococcus_H_360604",
        "Escherichia.Shigella": "Escherichia_710834",
    },
    "NCBI": _SPLIT
    | {
        "Gardnerella vaginalis": "Gardnerella swidsinskii",
        "BVAB1": "Candidatus_Lachnocurva vaginae",
        "BVAB2.*": "Amygdalobacter indicium",
        "Prevotella (timonensis|buccalis|nanceiensis)": r"Hoylesella \1",
        "Prevotella (copri|oris)": r"Segatella \1",
        "Prevotella (colorans|bergensis)": r"Hallella \1",
        "Escherichia.Shigella": "Escherichia coli",
        "Gemella": "Gemelliphila asaccharolytica",
    },
}


def lineage(feature: str, style: dict[str, str]) -> str:
    rank, name = re.fullmatch(r"(?:([dpcofg])_)?(.*)", feature).groups()
    name = name.replace("_", " ")
    if rank not in (None, "g"):
        return f"d__Bacteria;{rank}__{name}"
    name = next(
        (m.expand(new) for old, new in style.items() if (m := re.fullmatch(old, name))), name
    )
    genus, species = re.fullmatch(r"(.+?)(?: ([a-z]{2}(?!nsu|oup|t ).*))?", name).groups()
    return f"d__Bacteria;g__{genus};s__{f'{genus} {species}' if species else ''}"


def cohort() -> tuple[Counts, pd.DataFrame]:
    folder = DATA / "tables/valencia_cohort"
    counts = read_table(folder / "counts.tsv.gz").counts
    published = pd.read_csv(folder / "metadata.tsv.gz", sep="\t", index_col=0, dtype=str)
    return counts, published.loc[counts.samples]


def calls(counts: Counts, style: str | None = None, centroids=CENTROIDS) -> pd.DataFrame:
    if style:
        names = pd.Series({feature: lineage(feature, STYLES[style]) for feature in counts.features})
        counts = counts.on_features(pd.Index(names.unique()), names)
    study = Study(counts, complete(None, counts.features))
    return assign_to_centres(read_centres(centroids).counts, study, ways=2).fit.assignments


#: Cohorts whose authors gave state types, by their own clustering.
PUBLISHED = {"ravel2011": "refseq_otutable.txt", "gajer2012": "counts.tsv.gz"}


def published_states(name: str) -> pd.Series:
    metadata = pd.read_csv(DATA / "tables" / name / "metadata.tsv.gz", sep="\t", index_col=0)
    return metadata.filter(regex="CST|Community").iloc[:, 0].str.extract("([IV]+)")[0]


def agreement(name: str) -> float:
    """The share of samples that get their authors' state type, I to V."""
    study = read_table(DATA / "tables" / name / PUBLISHED[name])
    found = assign_to_centres(read_centres(CENTROIDS).counts, study, ways=2).fit.assignments
    theirs = published_states(name)
    return (found["cst"].str.split("-").str[0].reindex(theirs.index) == theirs).mean()


def rows() -> Iterator[Row]:
    counts, published = cohort()
    for style in (None, *STYLES):
        same = (calls(counts, style)["nearest"] == published["valencia_subCST"]).mean()
        target = 0.99 if style else 1
        work = f"published sub-CSTs, {style or 'VALENCIA'}'s names"
        yield Row(work, f"{same:.2%}", "", "", f"{target:.0%}", same >= target)
    same = (calls(counts, None, CENTROIDS_2024)["cst"] == published["valencia_CST"]).mean()
    yield Row("published CSTs, from the 2024 centroids", f"{same:.1%}", "", "")
    for name in PUBLISHED:
        yield Row(f"its authors' state types, {name}", f"{agreement(name):.1%}", "", "")
    yield Row("calls and mixtures of 13,231 samples", str(call(lambda: calls(counts))), "", "")
