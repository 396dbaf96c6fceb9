"""Distances as coordinates, so that the overall test is a regression like the others."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from twoway.arrays import Floats
from twoway.formats.distances import Labelled

#: The axes come from this many samples, and the rest are placed on them by Gower's formula.
LANDMARKS = 500
MOST_AXES = 100


class Axes(NamedTuple):
    coordinates: Floats  # samples by axes; missing for a sample that has no distances
    signs: Floats  # −1 for an axis whose eigenvalue is negative
    remainder: Floats  # by sample: the squared distance from the centroid that the axes leave out


def principal_axes(distances: Labelled, samples: pd.Index) -> Axes | None:
    """The principal coordinates of largest absolute eigenvalue; None if nothing differs."""
    places = pd.Index(distances.ids).get_indexer(samples)
    known = places[places >= 0]
    if len(known) < 2:
        return None
    chosen = np.sort(np.random.default_rng(0).permutation(len(known))[:LANDMARKS])
    squares = np.square(distances.data[np.ix_(known, known[chosen])], dtype=float)
    among = squares[chosen].mean(axis=0)
    to_centroid = squares.mean(axis=1) - among.mean() / 2
    products = (among - among.mean() / 2 + to_centroid[:, None] - squares) / 2
    values, vectors = np.linalg.eigh(products[chosen])
    largest = np.argsort(-np.abs(values))[:MOST_AXES]
    largest = largest[np.abs(values[largest]) > 1e-9 * max(np.abs(values).max(), 1e-3)]
    if not len(largest):
        return None
    signs = np.sign(values[largest])
    coordinates = np.full((len(samples), len(largest)), np.nan)
    coordinates[places >= 0] = products @ (vectors[:, largest] / np.sqrt(np.abs(values[largest])))
    remainder = -np.square(coordinates) @ signs
    remainder[places >= 0] += to_centroid
    return Axes(coordinates, signs, remainder)
