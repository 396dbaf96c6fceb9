"""What the paper reports of its real data.

The paper gives its findings in words, so the thresholds are our reading of them.
"""

import numpy as np
import pandas as pd
from scipy.stats import PermutationMethod, chi2_contingency

from twoway.models.result import Fit
from twoway.pairs.dominance import SMALLER
from twoway.pairs.members import find_pairs
from twoway.paper.scorecard.claim import Claim

RUNS, DROPPED, OBJECTIVE = 1642, 136, 108.0
K, AXES, DEPTH = 5, 3, 5000

# Each is explained by the rule that quotes it.
TOLERANCE = 0.1
DOMINANT = 0.75
UNLIKE, CHANCE = 0.5, 0.05
MOST = 0.9
OUTSIDE = 0.05
NEAR = f"within {TOLERANCE:.0%}"


def runs(obtained: int | None) -> Claim:
    """`obtained` is None for another study."""
    claim = Claim("Runs obtained", str(RUNS), "equal, for the same study")
    if obtained is None:
        return claim.not_comparable("another study")
    return claim.judged(str(obtained), obtained == RUNS)


def dropped(count: int, depth: int | None, same_study: bool) -> Claim:
    claim = Claim(
        "Samples dropped as too shallow",
        f"{DROPPED} at depth {DEPTH}",
        f"{NEAR}, for the same study and depth",
    )
    ours = f"{count} at depth {depth}" if depth else f"{count}, with no subsampling"
    if not same_study or depth != DEPTH:
        return claim.not_comparable(ours)
    return claim.judged(ours, _near(count, DROPPED))


def objective(fit: Fit, same_study: bool) -> Claim:
    total, typical = fit.rounds["distance_sum"].iloc[0], OBJECTIVE / (RUNS - DROPPED)
    each = total / len(fit.weights)
    claim = Claim(
        "Objective after k-means",
        f"{OBJECTIVE}, or {typical:.4f} a sample",
        f"{'the sum' if same_study else 'the value a sample'} is {NEAR}, "
        f"with k = {K} on {AXES} axes",
    )
    ours = f"{total:.1f}, or {each:.4f} a sample"
    if fit.centres.shape != (K, AXES):
        return claim.not_comparable(ours)
    return claim.judged(ours, _near(total, OBJECTIVE) if same_study else _near(each, typical))


def objective_falls(fit: Fit) -> Claim:
    claim = Claim(
        "2-way k-means lowers the objective",
        "lower after 5 rounds",
        "the sum of distances ends below that of k-means",
    )
    sums = fit.rounds["distance_sum"]
    first, last = sums.iloc[0], sums.iloc[-1]
    return claim.judged(f"{first:.1f} to {last:.1f} in {len(sums) - 1} rounds", last < first)


def dominated_clusters(table1: pd.DataFrame) -> Claim:
    claim = Claim(
        "Four clusters have one dominant OTU each, and one is diverse",
        "4 and 1",
        f"with k = {K}, exactly four clusters each have an OTU of their own that is the most "
        f"abundant in at least {DOMINANT:.0%} of their samples",
    )
    leaders = _leaders(table1)
    ours = "; ".join(
        f"{cluster} {otu} {share:.0%}" for cluster, otu, share in leaders.itertuples()
    ).replace("_", " ")
    if len(leaders) != K:
        return claim.not_comparable(ours)
    return claim.judged(ours, len(_dominated(table1)) == K - 1)


def diverse_splits(table1: pd.DataFrame, table2: pd.DataFrame) -> Claim:
    claim = Claim(
        "The diverse cluster splits into unlike parts by partner",
        "c31, c32, c34 and c35 differ",
        "in the least dominated cluster's two largest parts, the most abundant OTUs differ by a "
        f"total variation of at least {UNLIKE}, with p under {CHANCE} by permutation",
    )
    parts = _largest_parts(table1, table2)
    sizes = parts.sum()
    if len(sizes) < 2:
        return claim.judged("fewer than two parts", False)
    variation = 1 - (parts / sizes).min(axis=1).sum()
    # Small parts with many OTUs differ widely by chance alone.
    shuffles = PermutationMethod(n_resamples=999, rng=0)
    p = chi2_contingency(parts[parts.any(axis=1)], correction=False, method=shuffles).pvalue
    leaders = _leaders(parts)["otu"]
    described = (
        f"{part} ({sizes[part]} samples, most often {leaders[part]})" for part in parts.columns
    )
    ours = f"{' and '.join(described).replace('_', ' ')} differ by {variation:.2f}, p = {p:.3f}"
    return claim.judged(ours, variation >= UNLIKE and p < CHANCE)


def six_groups(table1: pd.DataFrame, table2: pd.DataFrame) -> Claim:
    claim = Claim(
        "Most samples fall in six groups",
        "four dominated clusters and two parts of the diverse one",
        f"with k = {K}, those six exist and hold at least {MOST:.0%} of the samples",
    )
    dominated = _dominated(table1).drop(_diverse(table1), errors="ignore")
    sizes = [*table1[dominated].sum(), *_largest_parts(table1, table2).sum()]
    share = sum(sizes) / table1.to_numpy().sum()
    ours = f"{len(sizes)} such groups hold {share:.0%}"
    if table1.shape[1] != K:
        return claim.not_comparable(ours)
    return claim.judged(ours, len(sizes) == 6 and share >= MOST)


def empty_pairs(fit: Fit) -> Claim:
    claim = Claim(
        "Some pairs are well filled and others almost empty",
        "almost no samples in c35",
        "the fullest pair has over twice an even share of the mixed samples, and the emptiest "
        "under a fifth of one",
    )
    if len(fit.centres) < 3:
        return claim.not_comparable("fewer than three clusters")
    sizes = [len(pair.u) for pair in find_pairs(fit)]
    even = sum(sizes) / len(sizes)
    ours = f"{min(sizes)} to {max(sizes)} samples a pair; an even share is {even:.0f}"
    return claim.judged(ours, max(sizes) > 2 * even and min(sizes) < even / 5)


def centres_outside(fit: Fit, coordinates: pd.DataFrame) -> Claim:
    claim = Claim(
        "Centres are pushed outside their clusters",
        "slightly outside",
        f"for most centres, under {OUTSIDE:.0%} of the cluster's samples lie beyond the centre, "
        "as seen from the mean of all samples",
    )
    points = coordinates.loc[fit.weights.index, fit.centres.columns].to_numpy()
    nearest = fit.weights.to_numpy().argmax(axis=1)
    own = fit.centres.to_numpy()[nearest]
    beyond = np.sum((points - own) * (own - points.mean(axis=0)), axis=1) > 0
    outside = (pd.Series(beyond).groupby(nearest).mean() < OUTSIDE).sum()
    return claim.judged(f"{outside} of {len(fit.centres)} centres", outside > len(fit.centres) / 2)


def _near(ours: float, paper: float) -> bool:
    return abs(ours / paper - 1) <= TOLERANCE


def _leaders(table: pd.DataFrame) -> pd.DataFrame:
    """For each column, the OTU that is most often the most abundant, and how often."""
    shares = (table / table.sum()).fillna(0).drop(SMALLER, errors="ignore")
    return pd.DataFrame({"otu": shares.idxmax(), "share": shares.max()})


def _dominated(table1: pd.DataFrame) -> pd.Index:
    leaders = _leaders(table1)
    return leaders[leaders["share"] >= DOMINANT].drop_duplicates("otu", keep=False).index


def _diverse(table1: pd.DataFrame) -> str:
    return str(_leaders(table1)["share"].idxmin())


def _largest_parts(table1: pd.DataFrame, table2: pd.DataFrame) -> pd.DataFrame:
    """The two fullest columns of table 2 that join the diverse cluster with a partner."""
    diverse = _diverse(table1)
    sizes = table2[[f"{diverse}-{other}" for other in table1.columns.drop(diverse)]].sum()
    return table2[sizes[sizes > 0].nlargest(2).index]
