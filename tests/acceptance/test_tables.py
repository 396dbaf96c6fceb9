"""Measurements beside the taxa of real cohorts, and files saved in other ways."""

import numpy as np
import pandas as pd
import pytest

from twoway.errors import TwowayError
from twoway.importing.read import read_counts, read_table

pytestmark = pytest.mark.acceptance

COHORTS = [
    "gajer2012/counts.tsv.gz",
    "momspi_stirrups/counts.tsv.gz",
    "valencia_cohort/counts.tsv.gz",
    "twins_gut/Twins.csv",
    "kozich_mice/mice.shared",
]
#: A heading, and the median and the standard deviation of the logarithm of its values.
MEASUREMENTS = {
    "birthweight_g": (3300, 0.18), "Maternal age at delivery": (30, 0.17), "GA_days": (270, 0.05),
    "CRP": (4, 1.1), "Calprotectin": (90, 1.2), "CD4_count": (500, 0.5), "Hb": (125, 0.1),
    "HIV viral load": (3000, 2), "Glucose": (95, 0.15), "Estradiol": (90, 0.9), "IL8": (400, 1.5),
    "Progesterone": (3, 1.3), "TNFa": (7, 1), "Education": (3, 0.4), "Gravida": (2, 0.5),
    "DNA ng/ul": (20, 1), "Raw reads in": (50000, 0.4), "Leukocytes": (6600, 0.3),
    "Proteinuria": (20, 1.2), "Zip": (40000, 0.4), "Peso": (3200, 0.15), "体重": (3200, 0.15),
    "Calcium": (95, 0.06), "Lactobacillus_qPCR": (400000, 2), "Steps": (7000, 0.5),
}  # fmt: skip


@pytest.mark.parametrize("cohort", COHORTS)
@pytest.mark.parametrize("is_first", [True, False])
def test_no_measurement_beside_the_taxa_is_counted(data, cohort, is_first):
    taxa = read_counts(data / "tables" / cohort).iloc[:60].sparse.to_dense()
    assert not read_table(taxa).layout.set_aside
    rng = np.random.default_rng(0)
    for heading, (median, spread) in MEASUREMENTS.items():
        table = taxa.copy()
        values = rng.lognormal(np.log(median), spread, len(taxa)).round()
        table.insert(0 if is_first else taxa.shape[1], heading, values)
        try:
            outcome = " ".join(read_table(table).layout.set_aside)
        except TwowayError as error:
            outcome = str(error).partition("--set-aside ")[2].partition(" if it")[0].strip("'")
        assert outcome == heading


@pytest.mark.parametrize(
    ("separator", "encoding", "case", "dates", "title"),
    [
        ("\t", "utf-8", str, "%Y-%m-%d", ""),
        (";", "cp1252", str.upper, "%d.%m.%Y", "Table S1. Études\n\n"),
        (",", "utf-8-sig", str.lower, "%m/%d/%y %H:%M", "# exported today\n"),
        ("\t", "utf-16", str.title, "%d %b %Y", "Cohort A\r\n"),
    ],
)
def test_the_way_of_saving_changes_nothing_in_a_run(
    twoway, tmp_path, separator, encoding, case, dates, title
):
    days = pd.to_datetime(["2022-03-14", "2022-04-02"]).strftime(dates)
    files = {
        "table": {"sample": ["Søren", "B"], "Otu1": [1200, 4], "Otu2": [0, 5], "Total": [1200, 9]},
        "taxonomy": {"OTU": ["Otu1", "Otu2"], "Family": "F", "Genus": ["Sneathia", "Dorea"]},
        "metadata": {"sample": ["Søren", "B"], "date": days},
    }
    for name, columns in files.items():
        text = pd.DataFrame(columns).rename(columns=case).to_csv(sep=separator, index=False)
        (tmp_path / name).write_text(title + text, encoding)
    given = [word for name in files for word in (f"--{name}", name)]
    twoway(
        "run",
        *given,
        "--rank",
        "genus",
        "--out",
        "out",
        "--",
        "metadata/summary.json",
        cwd=tmp_path,
    )
    counts, metadata = (
        (tmp_path / "out" / f).read_text() for f in ("otus/counts.tsv", "metadata/metadata.tsv")
    )
    assert counts == "sample\tSneathia\tDorea\nSøren\t1200\t0\nB\t4\t5\n"
    assert [row.split("\t")[1] for row in metadata.splitlines()[1:]] == ["2022-03-14", "2022-04-02"]
