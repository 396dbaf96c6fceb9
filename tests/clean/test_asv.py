"""The ASV route on simulated libraries of every make, whose true sequences are known."""

import hashlib
import random
from dataclasses import replace

import dnaio
import numpy as np
import pytest

from benchmarks.libraries import V3_V4, V4, Protocol, binned, falling_scores
from tests.clean.studies import GARDNERELLA, INERS, THREE, paired, row, sff, v3_v4, v4
from twoway.clean import denoise
from twoway.clean.libraries import heads
from twoway.clean.recipe import Run
from twoway.errors import TwowayError

MIX = np.array([500, 300, 100])
GOOD, LONG = falling_scores(250), falling_scores(300)


@pytest.fixture
def asv(study):
    study.method = "auto"
    return study


@pytest.fixture
def library(tmp_path):
    def write(name, protocol, inserts, reads=MIX, **cells):
        files = protocol.write(tmp_path / name, inserts, reads, seed=sum(name.encode()))
        return row(name, *files, reads=sum(reads), **cells)

    return write


def assert_counts(counts, inserts, reads=MIX, least=0.9):
    assert list(counts.columns) == list(inserts)
    assert ((counts <= reads) & (counts >= least * np.array(reads))).all(axis=None), counts.values


def mutated(sequence, place):
    return sequence[:place] + "CGTA"["ACGT".index(sequence[place])] + sequence[place + 1 :]


def test_every_make_of_pairs_gives_the_same_exact_sequences(asv, library):
    inserts = list(map(v4, THREE))
    protocols = {
        "primers": Protocol(GOOD, V4),
        "removed": Protocol(GOOD),
        "spacers": Protocol(GOOD, V4, spacer=7),
        "mixed": Protocol(GOOD, V4, flipped=0.5),
        "mixed and removed": Protocol(GOOD, flipped=0.5),
        "backward": Protocol(GOOD, V4, flipped=1),
        "read through": Protocol(LONG, V4),
        "read through and removed": Protocol(LONG),
        "binned": Protocol(binned(GOOD), V4),
        "one quality": Protocol(np.full_like(GOOD, 30), V4),
        "poor mates": Protocol(falling_scores(250, (28, 2)), V4),
    }
    counts = asv.sequences(
        [library(name, protocol, inserts) for name, protocol in protocols.items()]
    )
    assert_counts(counts, inserts)
    assert list(counts.index) == list(protocols)
    taxonomy = asv.table("taxonomy")
    assert list(taxonomy["name"]) == list(THREE)
    assert list(taxonomy.index) == [hashlib.md5(s.encode()).hexdigest() for s in inserts]


@pytest.mark.parametrize("reverse", [V3_V4[1], V4[1]])
def test_v3_v4_ends_at_805r_whichever_reverse_primer_was_used(asv, library, reverse):
    inserts = list(map(v3_v4, THREE))
    amplified = inserts if reverse == V3_V4[1] else [insert + "GG" for insert in inserts]
    rows = [library("a", Protocol(LONG, (V3_V4[0], reverse)), amplified, MIX * 2)]
    rows.append(library("removed", Protocol(LONG), amplified))
    assert list(asv.sequences(rows).columns) == inserts
    assert asv.plan(rows, region="V3-V4")["primers"][1] == asv.plan(rows)["primers"][1]


@pytest.mark.parametrize(
    ("protocol", "cut"),
    [
        (Protocol(GOOD, V4, spacer=5), slice(220)),
        (Protocol(GOOD), slice(250)),
        (Protocol(GOOD, V4, flipped=1), slice(-230, None)),
        (Protocol(falling_scores(300, (36, 36)), V4), slice(None)),
        (Protocol(falling_scores(300, (36, 36)), V4, flipped=0.4), slice(None)),
    ],
)
def test_single_reads_are_cut_to_one_length_or_at_the_far_primer(asv, library, protocol, cut):
    inserts = list(map(v4, THREE))
    counts = asv.sequences([library("a", replace(protocol, paired=False), inserts)])
    assert_counts(counts, [insert[cut] for insert in inserts])


def test_a_primer_site_near_the_end_of_single_reads_is_no_primer(asv, library):
    inserts = list(map(v3_v4, THREE))
    counts = asv.sequences([library("a", Protocol(GOOD, V3_V4, paired=False), inserts)])
    assert_counts(counts, [insert[:230] for insert in inserts])


@pytest.mark.parametrize("scores", [GOOD, binned(GOOD)])
def test_a_variant_one_base_away_and_a_rare_species_are_found(asv, library, scores):
    inserts = [v4(INERS), mutated(v4(INERS), 130), v4(GARDNERELLA)]
    counts = asv.sequences([library("a", Protocol(scores, V4), inserts, [9100, 910, 10])])
    assert list(counts.columns) == inserts
    assert list(counts.loc["a"]) == pytest.approx([9100, 910, 10], rel=0.1)


def test_a_variant_that_leads_one_sample_survives_its_neighbour_in_all_others(asv, library):
    inserts = [v4(INERS), mutated(v4(INERS), 30)]
    rows = [library(f"s{n}", Protocol(GOOD), inserts, [2000, 0]) for n in range(3)]
    counts = asv.sequences([*rows, library("own", Protocol(GOOD), inserts, [0, 30])])
    assert counts.loc["own"].tolist() == [0, 30]


def test_a_taxon_with_only_poor_reads_is_found_by_their_consensus(asv, library):
    rows = [
        library("a", Protocol(GOOD, paired=False), [v4(INERS)], [800]),
        library("b", Protocol(np.full_like(GOOD, 17), paired=False), [v4(GARDNERELLA)], [60]),
    ]
    counts = asv.sequences([rows[0], rows[1] | {"sample": "a"}], cut_to=250)
    assert_counts(counts, [v4(INERS)[:250], v4(GARDNERELLA)[:250]], [800, 60])


@pytest.mark.parametrize("paired", [True, False])
def test_chimeras_are_removed(asv, library, paired):
    inserts = list(map(v3_v4, THREE))
    protocol = Protocol(LONG, V3_V4, chimeras=0.2, paired=paired)
    counts = asv.sequences([library("a", protocol, inserts, MIX * 8)])
    assert [s[:200] for s in counts.columns] == [s[:200] for s in inserts]
    left = asv.table("cleaning")["reads"]
    assert left["chimeras"] < 0.99 * left["denoised"]


def test_the_order_of_reads_and_the_parts_of_a_deep_sample_change_little(
    asv, library, tmp_path, monkeypatch
):
    inserts = list(map(v4, THREE))
    first = library("a", Protocol(GOOD, V4, chimeras=0.1), inserts, MIX * 4)
    files = tmp_path / "b_R1.fastq", tmp_path / "b_R2.fastq"
    with dnaio.open(first["file1"], first["file2"]) as pairs, dnaio.open(*files, mode="w") as out:
        for pair in reversed(list(pairs)):
            out.write(*pair)
    rows = [first, row("b", *files, reads=first["reads"])]
    counts = asv.sequences(rows)
    assert counts.loc["a"].equals(counts.loc["b"])
    monkeypatch.setattr(denoise, "_PART_READS", 1500)
    assert asv.sequences(rows).to_numpy() == pytest.approx(counts.to_numpy(), rel=0.02)


def test_controls_and_lost_samples_are_accounted_for_and_left_out(asv, library, tmp_path):
    inserts, plain = list(map(v4, THREE)), Protocol(GOOD, V4)
    junk = "".join(random.Random(1).choices("ACGT", k=253))
    (tmp_path / "truth.fasta").write_text(f">a\n{inserts[0]}\n")
    rows = [
        library("001", plain, inserts[:2], [500, 300]),
        library("mock", plain, [inserts[0], mutated(inserts[0], 99)], [300, 100], role="mock"),
        library("blank", plain, inserts[2:], [20], role="negative"),
        library("host", plain, [junk], [100]),
        library("dimers", plain, ["ACGT"], [100]),
        library("empty", plain, [], np.zeros(0, int)),
    ]
    counts = asv.sequences(rows, mock=tmp_path / "truth.fasta")
    assert list(counts.index) == ["001"] and list(counts.columns) == inserts[:2]
    reasons = asv.table("samples")["reason"].dropna().to_dict()
    assert reasons.pop("dimers") in (
        "all reads lost in length filter",
        "all reads lost in pair merging",
    )
    assert reasons == {
        "mock": "mock community control",
        "blank": "negative control",
        "host": "all reads lost in lineage removal",
        "empty": "no reads in its file",
    }
    controls = asv.table("controls")
    assert controls.loc["mock", "error_rate"] == pytest.approx(0.25 / 253, rel=0.1)
    assert controls.loc["blank", "main_taxa"] == "Sneathia sanguinegens 100%"
    steps = asv.table("cleaning")
    assert steps.loc["raw"].tolist()[2:] == [1000, 3]
    assert steps.iloc[-1].tolist()[2:] == [counts.sum(axis=None), 1]


def test_adding_a_sample_leaves_the_earlier_batches_alone(asv, library):
    rows = [library(name, Protocol(GOOD, V4), list(map(v4, THREE))) for name in "abc"]
    before = asv.plan(rows[:2])["batches"]
    assert before.items() < asv.plan(rows)["batches"].items()
    assert asv.plan(rows, confidence=60, unwanted=[])["batches"].keys() > before.keys()
    assert asv.plan(rows, max_errors=2)["batches"].keys().isdisjoint(before)


@pytest.mark.parametrize(
    ("protocols", "settings", "message"),
    [
        ([Protocol(GOOD, ("CATNNGGACTYAGCA", V4[1]))], {}, "neither the gene nor a known primer"),
        ([Protocol(GOOD, (V4[0], "CATNNGGACTYAGCA"))], {}, "neither the gene nor a known primer"),
        (
            [Protocol(GOOD, (code, "")) for code in ("ACGTTGCA", "TTGACCAG", "GGATCATC")],
            {},
            "neither",
        ),
        ([Protocol(GOOD, V4)], {"region": "V1-V3"}, "carry primer 515F and 806R, not 27F and 534R"),
        (
            [Protocol(GOOD, V4)] * 2
            + [Protocol(GOOD, ("AGAGTTTGATCCTGGCTCAG", "TGCTGCCTCCCGTAGGAGT"))],
            {},
            "another primer",
        ),
        ([Protocol(GOOD, V4)], {"min_length": 400}, "length filter lost 100%"),
    ],
)
def test_a_trial_stops_reads_that_would_give_false_sequences(
    asv, library, protocols, settings, message
):
    rows = [library(f"s{n}", p, list(map(v4, THREE))) for n, p in enumerate(protocols)]
    with pytest.raises(TwowayError, match=message):
        asv.plan(rows, **settings)


def test_shorter_single_reads_that_are_added_later_are_not_lost_unnoticed(asv, library):
    rows = [
        library(f"s{n}", Protocol(falling_scores(n), paired=False), [v4(INERS)], [300])
        for n in (250, 200)
    ]
    assert asv.plan(rows[:1])["cut_to"] == 250
    with pytest.raises(TwowayError, match=r"length filter removes .* 's200'.*clean\.cut_to"):
        asv.clean(rows)
    assert asv.clean(rows, cut_to=200)[INERS].min() > 290


def test_libraries_of_another_region_or_with_primers_are_not_added_unnoticed(asv, library):
    first = library("a", Protocol(GOOD), [v4(INERS)], [100])
    with pytest.raises(TwowayError, match=r"253 bases in 'a' and 427 in 'b'.*different regions"):
        asv.clean([first, library("b", Protocol(LONG), [v3_v4(INERS)], [100])])
    rows = [first, library("c", Protocol(GOOD, V4), [v4(INERS)], [100])]
    with pytest.raises(TwowayError, match=r"c_R1.* another primer .*--region"):
        asv.clean(rows)
    assert list(asv.clean(rows, region="V4").columns) == [INERS]


def test_reads_without_bases_or_of_n_alone_are_dropped(asv, tmp_path):
    reads = [v4(INERS)] * 50 + ["", "N" * 35, "G" * 250, "A"] * 5
    assert asv.clean([paired(tmp_path, "a", reads)]).to_numpy().tolist() == [[50]]
    assert asv.clean([paired(tmp_path, "b", reads)], pairs="first").to_numpy().tolist() == [[50]]


def test_single_reads_among_pairs_make_all_use_their_first_reads(asv, library):
    rows = [library(f"s{n}", Protocol(GOOD, paired=bool(n)), [v4(INERS)], [60]) for n in range(2)]
    assert list(asv.sequences(rows).columns) == [v4(INERS)[:250]]
    assert "'s0_R1.fastq.gz' has no second reads" in asv.plan(rows)["notes"][1]


def test_pairs_come_out_of_an_archive(data, need):
    need("fastq-dump")
    archive = Run("sra", "illumina", str(data / "archive/ERR3487613.sra"), "", "", "", "", 10, [])
    [head] = heads([archive])
    assert head.is_paired and len(head) == 10


def test_ion_torrent_reads_go_to_mothur(asv, library):
    single = Protocol(GOOD, V4, paired=False)
    assert (
        asv.plan([library("a", single, [v4(INERS)], [50], platform="iontorrent")])["method"]
        == "opti"
    )


def test_454_reads_go_to_mothur_and_are_refused_as_asvs(asv, tmp_path):
    rows = [row("a", sff(tmp_path / "a.sff", ("ACGAGTGCGT", INERS, 20)))]
    assert asv.plan(rows)["method"] == "opti"
    asv.method = "asv"
    with pytest.raises(TwowayError, match="asv is for Illumina reads, and these are 454"):
        asv.plan(rows)


def test_relatives_that_differ_near_a_reads_start_are_not_taken_for_a_primer(asv, library):
    first = v4(INERS)
    inserts = [first, *(mutated(mutated(first, 10 + n), 150 + n) for n in range(3))]
    reads = [300, 250, 200, 150]
    counts = asv.sequences([library("a", Protocol(GOOD), inserts, reads)])
    assert_counts(counts, inserts, reads)
