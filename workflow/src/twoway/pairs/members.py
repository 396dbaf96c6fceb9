"""The samples between two types, with their OTU table and their tree."""

import itertools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.spatial.distance import cdist

from twoway.counts import Counts
from twoway.distances.exact import between
from twoway.distances.native import mean_dissimilarities
from twoway.formats.distances import Distances
from twoway.models.result import Fit
from twoway.trees.upgma import Tree, upgma

MOST_IN_OWN_TREE = 5000  # samples; a fit on its own must stay linear in time and memory
WELL_MIXED = 0.2  # the least share of each of a pair's types in a sample that is well mixed


@dataclass(frozen=True)
class Pair:
    """Two types, and the samples that one of them leads with the other as its partner."""

    first: str
    second: str
    u: pd.Series  # by sample, falling: the first type's part of what the two hold together
    well_mixed: int

    @property
    def name(self) -> str:
        return f"{self.first}-{self.second}"

    def counts(self, counts: Counts) -> Counts:
        """Its samples in order, and the features that they hold, most abundant first."""
        members = counts.take(counts.samples.get_indexer(self.u.index))
        shares = members.proportions().sum(axis=0)
        order = np.argsort(-shares, kind="stable")[: np.count_nonzero(shares)]
        return Counts(members.matrix[:, order], members.samples, members.features[order])

    def tree(self, distances: Distances) -> Tree | None:
        """The tree of those of its samples that have distances, if any."""
        names = [name for name in self.u.index.tolist() if name in distances]
        return upgma(distances, names) if names else None

    def own_tree(self, counts: Counts) -> Tree | None:
        """The tree by Yue-Clayton on whole samples, unless they are none or too many."""
        if not 0 < len(self.u) <= MOST_IN_OWN_TREE:
            return None
        square = mean_dissimilarities(self.counts(counts), depth=None)
        return upgma(Distances(square, list(self.u.index)))


def find_pairs(fit: Fit, composition: Fit | None = None) -> list[Pair]:
    """Every pair of types, with or without samples. Those led by `other` are in none.

    On a few axes, a sample can lie between two centres without holding their taxa. So given the
    study's composition fit, a sample is well mixed only if that fit agrees.
    """
    types, weights = fit.weights.columns, fit.weights.to_numpy()
    ends = [types.get_indexer(pd.Index(fit.assignments[end])) for end in ("cluster", "partner")]
    lower, higher = np.minimum(*ends), np.maximum(*ends)
    held = weights if composition is None else np.minimum(weights, _pooled(composition, fit))
    pairs = []
    for a, b in itertools.combinations(range(len(types)), 2):
        rows = np.flatnonzero((lower == a) & (higher == b))
        shares = weights[rows][:, [a, b]]
        u = shares[:, 0] / shares.sum(axis=1)
        order = np.argsort(-u, kind="stable")
        members = pd.Series(u[order], fit.weights.index[rows[order]], name="u")
        well_mixed = int((held[rows][:, [a, b]].min(axis=1) >= WELL_MIXED).sum())
        pairs.append(Pair(types[a], types[b], members, well_mixed))
    return pairs


def _pooled(source: Fit, target: Fit) -> np.ndarray:
    """The source's shares, with each of its types given to the target's that it overlaps most."""
    shares = source.weights.reindex(target.weights.index, fill_value=0.0).to_numpy()
    homes = (shares.T @ target.weights.to_numpy()).argmax(axis=1)
    return shares @ np.eye(len(target.centres))[homes]


def list_pairs(pairs: Sequence[Pair], trees: Mapping[str, Tree | None]) -> pd.DataFrame:
    rows = []
    for pair in pairs:
        tree = trees[pair.name]
        sizes = len(pair.u), pair.well_mixed, len(tree.names) if tree else 0
        rows.append((pair.name, pair.first, pair.second, *sizes, tree and tree.cophenetic))
    columns = ["pair", "first", "second", "samples", "well_mixed", "in_tree", "cophenetic"]
    return pd.DataFrame(rows, columns=columns).set_index("pair")


def pair_taxonomy(counts: Counts, taxonomy: pd.DataFrame) -> pd.DataFrame:
    """The lineages of a pair's features, with their totals and mean shares."""
    table = taxonomy.loc[counts.features]
    table.insert(1, "total", counts.matrix.sum(axis=0))
    table.insert(2, "mean_share", counts.proportions().sum(axis=0) / len(counts.samples))
    return table


def centres_tree(fit: Fit) -> Tree:
    """Centres joined by Yue-Clayton if they are compositions, else by distance on the axes."""
    centres = fit.centres.to_numpy()
    measure = between if fit.model == "composition" else cdist
    return upgma(Distances(measure(centres, centres), list(fit.centres.index)))
