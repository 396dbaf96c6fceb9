"""Other ways to split samples into shares of k types."""

import warnings
from collections.abc import Callable
from typing import Any

import numpy as np
from archetypes import AA
from numpy.typing import NDArray
from scipy import sparse
from sklearn.cluster import KMeans
from sklearn.decomposition import NMF, LatentDirichletAllocation
from sklearn.exceptions import ConvergenceWarning
from sklearn.preprocessing import normalize

Weights = NDArray[np.float64]


def _factors(counts: Any, k: int, **options: Any) -> tuple[Weights, Weights]:
    model = NMF(k, init="nndsvda", max_iter=500, random_state=0, **options)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        weights = model.fit_transform(normalize(sparse.csr_array(counts, dtype=float), "l1"))
    sums = model.components_.sum(axis=1)
    return normalize(weights * sums, "l1"), normalize(model.components_, "l1")


def kl_nmf_types(counts: Any, k: int) -> tuple[Weights, Weights]:
    """The weights and the centres."""
    return _factors(counts, k, solver="mu", beta_loss="kullback-leibler")


def kmeans_types(counts: Any, k: int) -> tuple[Weights, Weights]:
    model = KMeans(k, n_init=10, random_state=0).fit(normalize(np.asarray(counts, float), "l1"))
    return np.eye(k)[model.labels_], model.cluster_centers_


def kl_nmf(counts: Any, k: int) -> Weights:
    return kl_nmf_types(counts, k)[0]


def lda(counts: Any, k: int) -> Weights:
    return LatentDirichletAllocation(k, max_iter=20, random_state=0).fit_transform(counts)


def archetypes(counts: Any, k: int) -> Weights:
    shares = normalize(sparse.csr_array(counts, dtype=float), "l1").toarray()
    return AA(k, max_iter=150, random_state=0).fit_transform(shares)


PEERS: dict[str, Callable[[Any, int], Weights]] = {
    "KL-NMF": kl_nmf,
    "NMF": lambda counts, k: _factors(counts, k)[0],
    "LDA": lda,
    "archetypes": archetypes,
}
