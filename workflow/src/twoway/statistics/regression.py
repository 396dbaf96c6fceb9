"""Least squares for samples that come in clusters, with small-sample corrections.

The estimates are those of a random-intercept model with a given intraclass correlation. Their
errors start from the CR2 sandwich with Satterthwaite's degrees of freedom (Bell and McCaffrey
2002). That alone fails on a rare type: it rejects up to 16% of true nulls where a small group lacks
the type, and almost none where few subjects carry it. Hence `_moderated` and `_wild_bootstrap`.

statsmodels has neither CR2 nor many responses in one fit.
"""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import fdtrc, stdtr, stdtrit

from twoway.arrays import Floats
from twoway.statistics.clusters import Clusters

_ZERO = 1e-8
#: The weight of the model's variance beside the sandwich's, in degrees of freedom.
_PRIOR_DF = 15
FLIPS = 1999
#: With fewer clusters, there are too few ways to flip their signs.
FEWEST_TO_FLIP = 7
_MOST_SKEWNESS = 0.6  # of an estimate, for flips alone to be trusted


class Estimates(NamedTuple):
    """Arrays of one shape, missing where there is no estimate."""

    effect: Floats
    low: Floats
    high: Floats
    p: Floats
    se: Floats  # the CR2 sandwich's


class Overall(NamedTuple):
    f: float
    p: float


class _Variance(NamedTuple):
    value: Floats
    df: Floats | float


def _shrunk(sandwich: _Variance, model: _Variance, information: Floats | float) -> _Variance:
    """A mean of the two, in which the sandwich counts for `information` degrees of freedom."""
    trust = information / (information + _PRIOR_DF)
    df = 1 / (trust**2 / sandwich.df + (1 - trust**2) / model.df)
    return _Variance(trust * sandwich.value + (1 - trust) * model.value, df)


def _student(effect: Floats, variance: _Variance) -> Floats:
    """The 95% interval's ends, and p."""
    # The floor keeps rounding errors from passing for an exact fit.
    se = np.sqrt(np.maximum(variance.value, _ZERO**2))
    reach = se * stdtrit(variance.df, 0.975)
    return np.array([effect - reach, effect + reach, 2 * stdtr(variance.df, -np.abs(effect) / se)])


def _more_cautious(one: Floats, other: Floats) -> Floats:
    """Of two tests, the outer ends and the larger p."""
    return np.array([np.minimum(one[0], other[0]), *np.maximum(one[1:], other[1:])])


def _is_skewed(weights: Floats, residuals: Floats) -> NDArray[np.bool_]:
    """By response: whether its estimate is too lopsided for sign flips, which assume symmetry.

    Most rare events miss the bursts in which a type comes, and so agree in sign by chance.
    """
    of_weights = np.power(weights, 3).sum() / np.square(weights).sum() ** 1.5
    of_residuals = np.power(residuals, 3).mean(axis=0) / np.square(residuals).mean(axis=0) ** 1.5
    return np.abs(of_weights * of_residuals) > _MOST_SKEWNESS


@lru_cache(maxsize=4)
def _sign_flips(count: int) -> NDArray[np.float32]:
    """For each resample, 1 for the clusters whose sign is flipped. The same in every run."""
    return np.random.default_rng(0).random((FLIPS, count), np.float32).round()


def _unflipped(count: int) -> int:
    """How many resamples flip none or all, and so give the data as they are."""
    return int(np.isin(_sign_flips(count).sum(axis=1), (0, count)).sum())


def basis(columns: Floats, scale: float | np.floating | None = None) -> Floats:
    """Orthonormal columns that span the same space. `scale` is their length before projection."""
    u, s, _ = np.linalg.svd(columns, full_matrices=False)
    return u[:, s > _ZERO * (s.max(initial=0) if scale is None else scale)]


def residualise(columns: Floats, others: Floats) -> Floats:
    known = basis(others)
    return columns - known @ (known.T @ columns)


@dataclass
class Regression:
    """One design, for any number of responses. Its columns should be of like size."""

    design: Floats
    clusters: Clusters

    def __post_init__(self) -> None:
        self._x = self.clusters.whiten(self.design)
        u, s, vt = np.linalg.svd(self._x, full_matrices=False)
        rank = s > _ZERO * s[0]
        self._q = u[:, rank]
        self._inverse = vt[rank] / s[rank, None]
        #: By column: whether the others leave it anything to explain.
        self.estimable = np.square(vt[rank]).sum(axis=0) > 1 - 1e-6

    def estimates(
        self, responses: Floats, columns: NDArray[np.intp], *, of_shares: bool = False
    ) -> Estimates:
        """These columns' coefficients, as columns by responses, with 95% intervals."""
        y = self.clusters.whiten(responses)
        weights = self._q @ self._inverse[:, columns]
        residuals = y - self._q @ (self._q.T @ y)
        adjusted = self._adjust(weights)
        found = np.full((len(Estimates._fields), len(columns), y.shape[1]), np.nan)
        with np.errstate(divide="ignore", invalid="ignore"):
            models, model_df = self._model_variance(weights, residuals)
            sandwiches = self._sandwich(adjusted, residuals)
            is_within = self._split_squares(weights).argmax(axis=0)
            for at in np.flatnonzero(self.estimable[columns]):
                own, effect = weights[:, at], weights[:, at] @ y
                model = _Variance(models[at], model_df[at])
                sandwich = _Variance(sandwiches[at], self._satterthwaite(adjusted[:, [at]])[0])
                if not is_within[at]:
                    test = self._moderated(effect, own, residuals, model, sandwich)
                elif self._can_flip(columns[[at]]):
                    test = self._wild_bootstrap(effect, own, residuals, model, sandwich)
                    if of_shares:
                        cautious = _more_cautious(test, _student(effect, model))
                        test = np.where(_is_skewed(own, residuals), cautious, test)
                else:
                    test = _student(effect, sandwich)
                found[:, at] = effect, *test, np.sqrt(sandwich.value)
        return Estimates(*found)

    def _moderated(
        self,
        effect: Floats,
        weights: Floats,
        residuals: Floats,
        model: _Variance,
        sandwich: _Variance,
    ) -> Floats:
        """Between clusters: the sandwich, shrunk toward the model's variance as far as it is noisy.

        It is noisy where few clusters have large residuals, which their kurtosis measures. Where
        the column has outliers too, the estimate has heavy tails, and so has the reference.
        """
        clusters = self.clusters
        squares = np.square(clusters.means(residuals)) * clusters.sizes[:, None]
        kurtosis = np.nan_to_num(np.square(squares).mean(0) / squares.mean(0) ** 2, nan=3)
        variance = _shrunk(sandwich, model, sandwich.df * 2 / np.maximum(kurtosis, 2))
        leverage = clusters.sums(np.square(weights)) / np.square(weights).sum()
        excess = (np.square(leverage).sum() - 3 / (len(clusters) + 2)) * (kurtosis - 3)
        tails = 4 + 6 / np.maximum(excess, _ZERO)  # Student's t with that excess kurtosis
        usual = _student(effect, variance)
        heavy = _student(effect, _Variance(variance.value * (1 - 2 / tails), tails))
        return _more_cautious(usual, heavy)

    def _wild_bootstrap(
        self,
        effect: Floats,
        weights: Floats,
        residuals: Floats,
        model: _Variance,
        sandwich: _Variance,
    ) -> Floats:
        """Within clusters: the wild bootstrap of their scores (Kline and Santos 2012), inverted.

        Flipping the signs of some clusters gives a larger score exactly where those clusters and
        the rest disagree in sign. So p and the interval come from estimates in random halves.
        """
        halves = _sign_flips(len(self.clusters))
        information = self.clusters.sums(np.square(weights)) / np.square(weights).sum()
        scores = self.clusters.sums(residuals, weights)
        sums = (halves @ np.column_stack([information, scores]).astype(np.float32)).T
        both = effect[:, None] + np.array([sums[1:] / sums[0], -sums[1:] / (1 - sums[0])])
        # A half with no information leaves the score as it was, whatever the effect.
        blind = np.minimum(sums[0], 1 - sums[0]) < 1e-6
        least, most = np.where(blind, -np.inf, both.min(0)), np.where(blind, np.inf, both.max(0))
        outside = (FLIPS + 1) // 20 - 1
        low = np.partition(least, outside, axis=1)[:, outside]
        high = -np.partition(-most, outside, axis=1)[:, outside]
        tie = 1e-5 * np.abs(effect)[:, None] + _ZERO**2
        agree = (least > tie) | (most < -tie)
        p = (1 + FLIPS - agree.sum(axis=1)) / (FLIPS + 1)
        # Smaller p values than the flips can resolve come from the more cautious t test.
        beyond = np.maximum(_student(effect, model)[2], _student(effect, sandwich)[2])
        return np.array([low, high, np.where((agree | blind).all(1), np.minimum(p, beyond), p)])

    def overall(self, axes: Floats, signs: Floats, columns: NDArray[np.intp]) -> Overall | None:
        """Whether the columns together move points in space; None if the others explain them.

        This is the pseudo-F of McArdle and Anderson (2001), referred to an F distribution whose
        degrees of freedom are scaled by the residuals' effective number of dimensions (Box 1954).
        Within clusters, p comes from flipping their signs, as far as that can resolve it.
        An axis whose sign is negative is imaginary.
        """
        own = self._x[:, columns]
        weights = basis(residualise(own, np.delete(self._x, columns, 1)), np.linalg.norm(own))
        if not weights.size:
            return None
        y = self.clusters.whiten(axes)
        residuals = y - self._q @ (self._q.T @ y)
        adjusted = self._adjust(weights)
        explained = np.square(weights.T @ y).sum(axis=0) @ signs
        with np.errstate(divide="ignore", invalid="ignore"):
            models, model_df = self._model_variance(weights, residuals)
            is_within = self._split_squares(weights).sum(axis=1).argmax()
            dimensions, narrowing = self._dimensions(residuals, signs, is_within)
            model = _Variance(models.sum(axis=0) @ signs, dimensions * model_df.min())
            df, seen = self._satterthwaite(adjusted)
            # A group of one has no residual, so the others' variance stands in for its own.
            value = self._sandwich(adjusted, residuals).sum(axis=0) @ signs / seen
            variance = _Variance(value, dimensions * df)
            if not is_within:
                variance = _shrunk(variance, model, variance.df)
            f = np.maximum(explained, 0) / np.maximum([model.value, variance.value], 0)
            shifted = np.maximum(1 + (f[1] - 1) / np.sqrt(narrowing), 0)
            df1 = dimensions * weights.shape[1]
            p = fdtrc(narrowing * df1, narrowing * variance.df, shifted)
        if is_within and self._can_flip(columns):
            # The scores of the residuals as they would be if the columns had no effect.
            free = residuals + weights @ (weights.T @ y)
            scores = np.hstack([self.clusters.sums(free, own) for own in weights.T])
            flipped = (2 * _sign_flips(len(scores)) - 1) @ scores.astype(np.float32)
            larger = np.square(flipped) @ np.tile(signs, weights.shape[1]) >= explained * (1 - 1e-5)
            simulated = (1 + larger.sum()) / (1 + FLIPS)
            p = simulated if larger.sum() > _unflipped(len(scores)) else min(p, simulated)
        return Overall(f[0], p)

    def _can_flip(self, columns: NDArray[np.intp]) -> bool:
        varied = self.clusters.sums(np.abs(self.design[:, columns])).sum(axis=1) > _ZERO
        return bool(varied.sum() >= FEWEST_TO_FLIP)

    def _adjust(self, weights: Floats) -> Floats:
        """CR2: undo the shrinking of each cluster's residuals by its own leverage."""
        adjusted = weights.copy()
        for rows in self.clusters.by_size:
            q = self._q[rows]
            if rows.shape[1] == 1:
                u, leverage = np.ones((len(rows), 1, 1)), np.square(q).sum(axis=2)
            else:
                u, s, _ = np.linalg.svd(q, full_matrices=False)
                leverage = np.square(s)
            gain = np.where(leverage < 1 - _ZERO, np.maximum(1 - leverage, _ZERO) ** -0.5, 0)
            adjusted[rows] += u @ ((gain - 1)[:, :, None] * (u.mT @ weights[rows]))
        return adjusted

    def _sandwich(self, adjusted: Floats, residuals: Floats) -> Floats:
        if not self.clusters.repeated:
            return np.square(adjusted).T @ np.square(residuals)
        return np.array([np.square(self.clusters.sums(residuals, a)).sum(0) for a in adjusted.T])

    def _satterthwaite(self, adjusted: Floats) -> tuple[float, float]:
        """Degrees of freedom of the sum of these columns' sandwiches, and its mean per column.

        The mean is for errors of unit variance.
        """
        trace = squares = 0.0
        across = np.zeros((self._q.shape[1],) * 2)
        for rows in self.clusters.by_size:
            a = adjusted[rows]
            fitted = a.mT @ self._q[rows]
            shared = fitted @ fitted.mT
            own = a.mT @ a - shared
            trace += np.einsum("gii->", own)
            squares += np.square(own).sum() - np.square(shared).sum()
            flat = fitted.reshape(-1, len(across))
            across += flat.T @ flat
        return trace**2 / (squares + np.square(across).sum()), trace / adjusted.shape[1]

    @cached_property
    def _residual_df(self) -> Floats:
        """Between and within clusters."""
        used = np.square(self.clusters.between(self._q)).sum()
        rows, rank = self._q.shape
        return np.array([len(self.clusters) - used, rows - len(self.clusters) - (rank - used)])

    def _split_squares(self, values: Floats) -> Floats:
        """Each column's sum of squares between clusters, and within."""
        between = self.clusters.sizes @ np.square(self.clusters.means(values))
        return np.array([between, np.maximum(np.square(values).sum(axis=0) - between, 0)])

    def _model_variance(self, weights: Floats, residuals: Floats) -> tuple[Floats, Floats]:
        """Variances from each response's own mean squares between and within clusters."""
        parts = self._split_squares(weights)
        df = np.maximum(self._residual_df, _ZERO)[:, None]
        parts[parts < _ZERO * parts.sum(axis=0)] = 0
        variance = (parts / df).T @ self._split_squares(residuals)
        return variance, parts.sum(axis=0) ** 2 / (parts**2 / df).sum(axis=0)

    def _dimensions(self, residuals: Floats, signs: Floats, level: np.intp) -> tuple[float, float]:
        """The residuals' effective dimensions, and the factor that also matches their skewness.

        The first is midway between Greenhouse and Geisser's estimate, which is too cautious with
        few subjects, and Huynh and Feldt's, which is too bold.
        """
        if level == 0:
            part = self.clusters.means(residuals) * np.sqrt(self.clusters.sizes)[:, None]
        else:
            part = residuals - self.clusters.between(residuals)
        products = (part.T @ part) * signs
        second, third = np.sum(products * products.T), np.sum(products @ products * products.T)
        if second < _ZERO**2:
            return 1.0, 1.0
        seen, df = max(np.trace(products) ** 2 / second, 1), self._residual_df[level]
        unbiased = np.clip(((df + 1) * seen - 2) / max(df - seen, _ZERO), seen, len(signs))
        return np.sqrt(seen * unbiased), np.clip(second**3 / third**2, 1, seen) / seen
