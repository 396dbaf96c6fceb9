"""Measurements beside the taxa of real cohorts."""

import numpy as np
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
