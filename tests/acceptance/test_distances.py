"""The closed form on real tables, and who is kept when no depth is given."""

import pytest

from benchmarks.closed_form import error_rows
from twoway.distances.depth import select_samples
from twoway.importing.read import read_table

pytestmark = pytest.mark.acceptance


def test_the_closed_form_has_at_most_half_the_error_of_500_draws(data):
    assert [row.met for row in error_rows()] == [True] * 9


@pytest.mark.parametrize("table", ["ravel2011/refseq_otutable.txt", "gajer2012/counts.tsv.gz"])
def test_a_cohort_without_failed_libraries_keeps_every_sample(data, table):
    selection = select_samples(read_table(data / "tables" / table).counts, "auto")
    assert selection.dropped.empty and selection.shallow > 0
