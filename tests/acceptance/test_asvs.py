"""The ASV route on real libraries, beside DADA2, and on simulated ones with real qualities."""

import json

import numpy as np
import pytest

from benchmarks.amplicons import REFERENCE, bray_curtis, dada2, inserts, own_table, peer_table
from benchmarks.libraries import V3_V4, V4, Protocol, binned, real_scores
from twoway.clean.sequences import read_fasta
from twoway.files import read_tsv

pytestmark = pytest.mark.acceptance


@pytest.fixture(scope="module")
def run(twoway, data, tmp_path_factory):
    """The otus folder of a run with local references, among which is no alignment unless given."""

    def start(reads, *options, status=0, reference=None, **settings):
        folder = tmp_path_factory.mktemp("asvs")
        config = folder / "config.yaml"
        config.write_text(json.dumps({"reference": REFERENCE | (reference or {})} | settings))
        words = ("--reads", reads, *options, "--config", config, "--out", folder / "out")
        twoway("run", *words, "--", "otus/counts.tsv", status=status)
        return folder / "out/otus"

    return start


@pytest.fixture(scope="module")
def miseq(run, data, need, tmp_path_factory):
    """Our table and DADA2's, with the mock community among the samples."""
    need("Rscript")
    folder, reads = tmp_path_factory.mktemp("miseq"), data / "reads/miseq_sop"
    (folder / "roles.tsv").write_text("sample\trole\nMock\tsample\nF3D1\tsample\n")
    dada2(reads, folder / "dada2", 0, 0, 240, 160)
    return own_table(run(reads, "--metadata", folder / "roles.tsv")), peer_table(folder / "dada2")


def test_the_mock_has_dada2s_sequences_and_no_false_one(miseq, data):
    ours, theirs = (set(table.columns[table.loc["Mock"] > 0]) for table in miseq)
    print(f"{len(ours & theirs)} of DADA2's {len(theirs)}, and {len(ours - theirs)} others")
    assert len(theirs) == 20 and theirs <= ours and len(ours - theirs) <= 2
    genes = [gene for _, gene in read_fasta(data / "reads/miseq_sop/HMP_MOCK.v35.fasta")]
    assert all(any(sequence in gene for gene in genes) for sequence in ours)


def test_compositions_are_near_dada2s(miseq):
    """The aim of 0.05 is met only for the sequences that DADA2 finds in a sample."""
    ours, theirs = miseq[0].align(miseq[1], fill_value=0)
    whole, shared = bray_curtis(ours, theirs), bray_curtis(ours.where(theirs > 0, 0), theirs)
    print(f"Bray-Curtis {whole.mean():.3f}, at most {whole.max():.3f}")
    print(f"over what DADA2 finds {shared.mean():.3f}, at most {shared.max():.3f}")
    assert whole.max() <= 0.12 and whole.mean() <= 0.092
    assert shared.max() <= 0.05

    shares = ours.div(ours.sum(axis=1), axis=0)
    extra, elsewhere = shares.where(theirs == 0, 0).mean(), theirs.sum() > 0
    missed = theirs.div(theirs.sum(axis=1), axis=0).where(ours == 0, 0).mean().sum()
    print(f"only ours {extra.sum():.1%}, of which DADA2 has elsewhere {extra[elsewhere].sum():.1%}")
    assert extra[~elsewhere].sum() <= 0.034 and missed <= 0.002


def test_the_vaginal_mocks_have_few_features_and_their_species(run, data):
    otus = run(data / "reads/vaginal_mocks")
    taxonomy, steps = read_tsv(otus / "taxonomy.tsv"), read_tsv(otus / "cleaning.tsv")["reads"]
    print(f"{len(taxonomy)} features, {steps.iloc[-1] / steps['raw']:.0%} of reads")
    assert len(taxonomy) <= 40 and steps.iloc[-1] >= 0.7 * steps["raw"]
    lactobacilli = {f"Lactobacillus_{s}" for s in ("crispatus", "iners", "jensenii", "gasseri")}
    others = {"Fannyhessea_vaginae", "Prevotella_bivia", "Sneathia_amnii", "BVAB1"}
    assert lactobacilli | others <= set(taxonomy["species"])
    assert not (otus.parent / "reference/alignment.fasta.gz").exists()


@pytest.mark.parametrize("form", [np.asarray, binned])
@pytest.mark.parametrize(("primers", "source"), [(V4, "miseq_sop"), (V3_V4, "vaginal_mocks")])
def test_variants_one_base_apart_and_rare_species_are_found(
    run, data, tmp_path, form, primers, source
):
    *common, rare = inserts(primers, 11, np.random.default_rng(1))
    variants = [
        sequence[:place] + "CGTA"["ACGT".index(sequence[place])] + sequence[place + 1 :]
        for sequence, share in zip(common, np.linspace(0, 1, 10), strict=True)
        for place in [round(share * (len(sequence) - 1))]
    ]
    truth = [*common, *variants, rare]
    protocol = Protocol(form(real_scores(data / "reads" / source)), primers, chimeras=0.05)
    protocol.write(tmp_path / "a", truth, [1000] * 10 + [100] * 10 + [11])
    counts = own_table(run(tmp_path)).loc["a"]
    assert set(counts.index) == set(truth)
    assert counts[common].to_numpy() / counts[variants].to_numpy() == pytest.approx(10, rel=0.25)


@pytest.mark.parametrize("method", ["auto", "opti", "average"])
def test_pairs_that_barely_overlap_lose_no_genus(run, data, need, method):
    need("mothur", "vsearch")
    alignment = {"alignment": str(data / "reads/gold_reference/gold_nast.align.gz")}
    reads = data / "faults/reads/short_overlap"
    otus = run(reads, "--region", "V3-V4", reference=alignment, otus={"method": method})
    counts = read_tsv(otus / "counts.tsv").T.groupby(read_tsv(otus / "taxonomy.tsv")["genus"]).sum()
    shares = (counts / counts.sum()).loc[
        ["Lactobacillus", "Gardnerella", "Atopobium", "Prevotella"]
    ]
    expected = [[90, 5, 5, 0], [55, 25, 15, 5], [10, 50, 30, 10], [5, 45, 45, 5]]
    assert 100 * shares.T.to_numpy() == pytest.approx(np.array(expected), abs=2)
