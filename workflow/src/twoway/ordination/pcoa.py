"""Principal coordinates, with mothur's Lingoes correction."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.sparse.linalg import LinearOperator, eigsh
from threadpoolctl import threadpool_limits

from twoway.arrays import Floats
from twoway.errors import TwowayError
from twoway.feasibility import NO_VARIATION, check_distance_limit
from twoway.formats.distances import Labelled

DIRECT_LIMIT = 300  # samples; beyond it scikit-bio's cubic time shows
EIGENVALUES_KEPT = 10


@dataclass(frozen=True)
class Ordination:
    coordinates: pd.DataFrame  # samples by axes
    eigenvalues: pd.DataFrame  # by axis: eigenvalue, share, share_uncorrected
    smallest_eigenvalue: float  # before any correction; 0 if none is negative
    lingoes: float  # the constant c, of which twice was added to each squared distance
    notes: list[str]


def pcoa(distances: Labelled, *, axes: int, correction: str) -> Ordination:
    """The first axes, each signed so that its farthest sample is positive."""
    n = len(distances.ids)
    check_distance_limit(n)
    if not distances.data.any():
        raise TwowayError(NO_VARIATION)
    wanted = min(max(axes, EIGENVALUES_KEPT), n - 1)
    centred = _centred(distances.data)
    total = float(np.trace(centred, dtype=np.float64))
    # Products with a vector wait for memory, so more threads would only spin.
    with threadpool_limits(1, "blas"):
        smallest = _smallest_eigenvalue(centred)
        lingoes = -smallest if correction == "lingoes" and smallest else 0.0
        if n <= DIRECT_LIMIT:
            values, points = _direct(distances.data, lingoes, wanted)
        else:
            values, points = _iterative(centred, lingoes, wanted)

    real = values > _negligible(centred) * values[0]
    values = values[real]
    points = points[:, real][:, :axes]
    points *= np.sign(points[np.abs(points).argmax(axis=0), range(points.shape[1])])
    names = pd.Index([f"PC{axis + 1}" for axis in range(len(values))], name="axis")
    eigenvalues = pd.DataFrame(
        {
            "eigenvalue": values,
            "share": values / (total + (n - 1) * lingoes),
            "share_uncorrected": (values - lingoes) / total,
        },
        names,
    )
    samples = pd.Index(distances.ids, name="sample")
    coordinates = pd.DataFrame(points, samples, names[:axes].rename(None))
    notes = [_describe_negative(smallest, values[0] - lingoes, lingoes)] if smallest else []
    if len(values) < axes:
        notes.append(f"The distances span only {len(values)} of the {axes} axes asked for.")
    return Ordination(coordinates, eigenvalues, smallest, lingoes, notes)


def _centred(distances: Floats) -> Floats:
    """Gower's matrix: minus half the squared distances, with rows and columns centred."""
    centred = np.square(distances)
    means = centred.mean(axis=1, dtype=np.float64)
    shifts = (means - means.mean() / 2).astype(centred.dtype)
    centred -= shifts
    centred -= shifts[:, None]
    centred *= -0.5
    return centred


def _direct(distances: Floats, lingoes: float, axes: int) -> tuple[Floats, Floats]:
    from skbio.stats import ordination

    corrected = np.sqrt(np.square(distances, dtype=np.float64) + 2 * lingoes)
    np.fill_diagonal(corrected, 0)
    # scikit-bio rounds small eigenvalues to zero, so the distances are given a unit scale.
    scale = corrected.max()
    found = ordination.pcoa(corrected / scale, dimensions=axes, warn_neg_eigval=False)
    return found.eigvals.to_numpy() * scale**2, found.samples.to_numpy() * scale


def _iterative(centred: Floats, lingoes: float, axes: int) -> tuple[Floats, Floats]:
    # Lanczos is exact to its tolerance in n squared time, unlike scikit-bio's fsvd. The correction
    # adds c to each eigenvalue and leaves the eigenvectors as they are.
    values, vectors = _lanczos(centred, axes)
    values = np.where(values > _negligible(centred) * values[0], values + lingoes, 0)
    return values, vectors * np.sqrt(values)


def _smallest_eigenvalue(centred: Floats) -> float:
    # The tolerance is relative, so it can be met at zero only after a shift of the spectrum.
    shift = float(np.sqrt(np.einsum("ij,ij->i", centred, centred).sum()))
    smallest = shift - _lanczos(centred, 1, sign=-1, shift=shift)[0][0]
    return float(smallest) if smallest < -_negligible(centred) * shift else 0.0


def _lanczos(centred: Floats, count: int, sign: int = 1, shift: float = 0) -> tuple[Floats, Floats]:
    """The largest eigenvalues of `sign * centred + shift`, falling, and their vectors."""

    def times(vector: Floats) -> Floats:
        return sign * (centred @ vector.astype(centred.dtype)) + shift * vector

    operator = LinearOperator(centred.shape, times, dtype=np.float64)
    start = np.random.default_rng(0).standard_normal(len(centred))
    tolerance = max(_negligible(centred), 1e-8)
    values, vectors = eigsh(operator, count, which="LA", v0=start, tol=tolerance)
    return values[::-1], vectors[:, ::-1]


def _negligible(centred: Floats) -> float:
    """The part of the largest eigenvalue that rounding can explain."""
    return 1e-5 if centred.dtype == np.float32 else 1e-9


def _describe_negative(smallest: float, largest: float, lingoes: float) -> str:
    remedy = (
        "The Lingoes correction removes it, and lowers the share of variance that each axis shows."
        if lingoes
        else "It is left uncorrected; no axis is drawn for a negative eigenvalue."
    )
    return (
        "The distances do not fit flat space exactly: there is a negative eigenvalue of "
        f"{smallest:.3g}, against {largest:.3g} for the first axis. {remedy}"
    )
