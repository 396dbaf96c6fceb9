import random

import pytest

from twoway.otus import close_pairs
from twoway.otus import cluster as clustering
from twoway.otus.cluster import average_neighbour, cluster

METHODS = pytest.mark.parametrize("method", ["opti", "average"])


@pytest.fixture(autouse=True)
def mothur(need):
    need("mothur")


def mutated(sequence, changes, rng):
    bases = list(sequence)
    for place in rng.sample(range(len(bases)), changes):
        bases[place] = rng.choice("ACGT".replace(bases[place], ""))
    return "".join(bases)


def clouds(spread, seed=1):
    """Five abundant sequences, each with 30 rarer ones up to `spread` changes away."""
    rng = random.Random(seed)
    counts = {}
    for number in range(5):
        centre = "".join(rng.choices("ACGT", k=250))
        counts[centre] = 5000 + number
        for _ in range(30):
            counts[mutated(centre, rng.randint(1, spread), rng)] = rng.randint(1, 900)
    return counts


def test_components_give_the_otus_of_the_whole_matrix():
    counts = clouds(12)
    otus = cluster(counts, "average", 0.03, seed=1, threads=2)
    assert 10 < len(otus) < 100
    assert set(map(frozenset, otus)) == set(map(frozenset, average_neighbour(counts, 0.03, 1)))


@METHODS
def test_crowded_sequences_join_the_otus_of_abundant_ones(method, monkeypatch, caplog):
    counts = clouds(3) | dict.fromkeys(clouds(2, seed=2), 1)
    whole = cluster(counts, method, 0.03, seed=1)
    monkeypatch.setattr(close_pairs, "MOST_PAIRS", 1000)
    monkeypatch.setattr(clustering, "LARGEST_COMPONENT", 12)
    with caplog.at_level("INFO"):
        assert cluster(counts, method, 0.03, seed=1) == whole
    assert "rare sequences join" in caplog.text and len(whole) == 10


@METHODS
@pytest.mark.parametrize(("changes", "otus"), [(1, 1), (7, 1), (8, 2), (100, 2)])
def test_the_cutoff_divides_a_pair(method, changes, otus):
    first = "ACGTT" * 50
    counts = {first: 2, mutated(first, changes, random.Random(1)): 1}
    found = cluster(counts, method, 0.03, seed=1)
    assert len(found) == otus and found[0][0] == first


@METHODS
@pytest.mark.parametrize("distant", [0, 1, 2])
def test_sequences_that_are_all_close_form_one_otu(method, distant):
    rng = random.Random(1)
    counts = {mutated("ACGTT" * 50, 2, rng): n for n in range(1, 6)}
    counts |= {mutated("ACGTT" * 50, 60, rng): 1 for _ in range(distant)}
    assert list(map(len, cluster(counts, method, 0.03, seed=1))) == [5] + [1] * distant


@pytest.mark.parametrize(("most", "fits"), [(6000, True), (1500, False)])
def test_close_pairs_come_in_blocks_that_fit(most, fits, monkeypatch, tmp_path):
    def pairs(name):
        size = close_pairs.write_close_pairs(sequences, 0.03, tmp_path / name, threads=2)
        (table,) = close_pairs.read_pairs(tmp_path / name)
        return size, sorted(table[["later", "earlier", "distance"]].itertuples(index=False))

    sequences = list(clouds(3))
    _, whole = pairs("whole")
    monkeypatch.setattr(close_pairs, "MOST_PAIRS", most)
    size, found = pairs("blocks")
    assert (size == len(sequences)) == fits and len(found) <= most
    assert found == [pair for pair in whole if pair.later < size]


def test_each_query_finds_its_nearest_target(monkeypatch):
    rng = random.Random(1)
    targets = [centre := "ACGTT" * 50, mutated(centre, 5, rng), mutated(centre, 90, rng)]
    queries = [mutated(targets[n % 3], 1, rng) for n in range(7)] + [mutated(centre, 40, rng)] * 5
    monkeypatch.setattr(close_pairs, "MOST_PAIRS", 12)
    assert close_pairs.nearest(queries, targets, 0.03, threads=2) == {n: n % 3 for n in range(7)}
