"""No step may drop one abundant taxon and go on as if nothing had happened."""

import numpy as np
import pytest

from benchmarks.libraries import V3_V4, V4, Protocol, falling_scores
from tests.clean.studies import GARDNERELLA, INERS, THREE, row, v3_v4, v4
from twoway.clean.bias import selective_loss
from twoway.errors import TwowayError

METHODS = pytest.mark.parametrize("method", ["asv", "opti"])
#: Long enough to span Gardnerella's V3-V4, and too short for that of Lactobacillus.
SHORT, LONG = (Protocol(falling_scores(n, (34, 32)), V3_V4) for n in (232, 280))


def library(folder, name, protocol, reads, region=v3_v4):
    inserts = [region(INERS), region(GARDNERELLA)]
    return row(name, *protocol.write(folder / name, inserts, reads), reads=sum(reads))


@METHODS
@pytest.mark.parametrize("reads", [(135, 15), (150, 0)])
def test_one_short_library_keeps_its_long_taxon(study, tmp_path, method, reads):
    study.method = method
    rows = [library(tmp_path, "long", LONG, (30, 90)), library(tmp_path, "short", SHORT, reads)]
    counts = study.clean(rows)
    assert counts.loc["short", [INERS, GARDNERELLA]].tolist() == pytest.approx(reads, abs=12)
    assert "do not overlap in 'short_R1.fastq.gz'" in study.plan(rows)["notes"][1]


@METHODS
def test_a_short_library_that_is_added_later_stops_the_run(study, tmp_path, method):
    study.method = method
    rows = [library(tmp_path, "long", LONG, (100, 200))]
    assert study.plan(rows)["notes"][1:] == []
    with pytest.raises(TwowayError, match=r"from 'short'.*Lactobacillus\) keeps 0%.*pairs: first"):
        study.clean([*rows, library(tmp_path, "short", SHORT, (90, 60))])


@METHODS
def test_a_length_limit_that_removes_one_taxon_stops_the_run(study, tmp_path, method):
    study.method = method
    rows = [library(tmp_path, "a", LONG, (40, 110))]
    with pytest.raises(TwowayError, match=r"Lactobacillus\) keeps 0%.*clean\.max_length"):
        study.clean(rows, max_length=420)
    assert list(study.clean(rows, max_length=420, max_bias=0).columns) == [GARDNERELLA]


def test_a_taxon_that_quality_trimming_cuts_short_stops_the_run(study, tmp_path):
    good = falling_scores(250, (36, 36))
    poor = np.where(np.arange(250) < 100, good, 14).astype(np.uint8)
    rows = [
        library(tmp_path, "a", Protocol(good, V4, paired=False), (150, 0), v4),
        library(tmp_path, "b", Protocol(poor, V4, paired=False), (0, 50), v4) | {"sample": "a"},
    ]
    with pytest.raises(TwowayError, match=r"screening removes .*\(Gardnerella\) keeps 0%"):
        study.clean(rows)


def test_losses_at_random_or_of_reads_that_share_an_error_are_no_bias():
    rng = np.random.default_rng(1)
    reads = [v4(species) for species in rng.choice(THREE, 600, p=[0.8, 0.14, 0.06])]
    for share in (0.1, 0.5, 0.85):
        lost_in = np.where(rng.random(600) < share, "merged", "")
        assert selective_loss(reads, list(lost_in), 1.5) is None
    wrong = [read[:90] + "TT" + read[92:] for read in reads[:100]]
    assert selective_loss(wrong + reads[100:], ["screened"] * 100 + [""] * 500, 1.5) is None


def test_losing_dna_that_is_not_16s_is_no_bias():
    host = "".join(np.random.default_rng(1).choice(list("ACGT"), 250))
    lost_in = ["merged"] * 300 + [""] * 300
    assert selective_loss([host] * 300 + [v4(INERS)] * 300, lost_in, 2) is None
    assert selective_loss([v4(GARDNERELLA)] * 300 + [v4(INERS)] * 300, lost_in, 2).share == 0.5
