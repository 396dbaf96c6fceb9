"""Placing labelled counts on types, whether fitted, saved or given."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

from twoway.counts import Counts
from twoway.errors import TwowayError
from twoway.models.composition.learning import Types
from twoway.models.composition.samples import FEWEST_READS, Samples
from twoway.models.result import OTHER, Fit, tolerance_of, with_uncalled

#: The overdispersion of a centre that does not show its own: replicates of one DNA extract, for
#: reads, and a typical community type, for proportions.
_OF_ONE_SAMPLE, _OF_A_TYPE = 1e-4, 0.03


def saved_types(fit: Fit) -> Types:
    learnt = pd.DataFrame(fit.details["types"])[fit.centres.index]
    dispersion, tolerance = learnt.loc[["dispersion", "tolerance"]].to_numpy(np.float64)
    return Types(fit.centres, dispersion, tolerance, fit.details["ways"])


def known_types(
    counts: Counts, groups: pd.Series | None = None, *, ways: int | None = None
) -> Types:
    """A type for each row, or for each group of rows. With `ways` None, a sample may hold all."""
    if not counts.totals.all():
        raise TwowayError(f"centre {counts.totals.idxmin()} is empty: remove its row")
    codes, names = pd.factorize(counts.samples if groups is None else groups.loc[counts.samples])
    samples, sizes = Samples.of(counts.matrix), np.bincount(codes)
    mean = sparse.csr_array((1 / sizes[codes], (codes, np.arange(len(codes)))))
    centres = (mean @ samples.shares).toarray()
    squares = (centres**2).sum(axis=1)
    between = mean @ samples.sums(samples.shares.data**2) - squares
    # A new sample lies further from the mean of n than they do themselves.
    dispersion = between / np.maximum(1 - squares, 0.05) * (sizes + 1) / np.maximum(sizes - 1, 1)
    usual = _OF_ONE_SAMPLE + mean @ (1 / samples.reads) if counts.are_reads else _OF_A_TYPE
    usual = np.median(dispersion[sizes > 1]) if sizes.max() > 1 else usual
    dispersion = np.clip(np.where(sizes > 1, dispersion, usual), _OF_ONE_SAMPLE, 1)
    labelled = pd.DataFrame(centres, pd.Index(names), counts.features)
    return Types(
        labelled, dispersion, tolerance_of(dispersion), min(ways or len(names), len(names))
    )


def place(types: Types, counts: Counts, names: pd.Series | None = None) -> Fit:
    """Each sample's shares and their intervals. Reads of features that no type has are `other`.

    `names` holds what to call each feature, where a sample's main taxa are shown.
    """
    samples = Samples.of(counts.matrix)
    called = samples.reads >= FEWEST_READS
    if not called.any():
        raise TwowayError(f"no sample has the {FEWEST_READS} reads that a call needs")
    mixtures, lenient = _aligned(types, counts).place(samples.take(called))
    index, columns = counts.samples[called], [*types.centres.index, OTHER]
    shares = np.column_stack([mixtures.weights, mixtures.other])
    shares[shares < 1e-5] = 0  # finer than the weights are solved
    shares /= shares.sum(axis=1, keepdims=True)
    # A partner that was too weak to keep may yet be real, so the bounds allow for it.
    low, high = lenient.bounds(types.dispersion)
    low, high = np.clip(low, 0, shares), np.clip(high, shares, 1)
    ends = [f"{column}_{end}" for column in columns for end in ("low", "high")]
    intervals = pd.DataFrame(np.stack([low, high], axis=2).reshape(len(index), -1), index, ends)

    largest = np.arange(len(index)), shares.argmax(axis=1)
    unnamed = np.flatnonzero(largest[1] == len(types.centres))
    taxa = np.asarray(counts.features if names is None else names.loc[counts.features])
    main_taxa = _main_taxa(mixtures.samples.shares[unnamed], taxa)
    diagnostics = pd.DataFrame(
        {
            "residual": np.maximum(mixtures.divergence, 0),
            "u_low": low[largest],
            "u_high": high[largest],
            "mixed": np.count_nonzero(mixtures.weights, axis=1) > 1,
            "reason": pd.Series(index=index, dtype="str"),
            "main_taxa": pd.Series(main_taxa, index[unnamed], dtype="str"),
        },
        index,
    ).reindex(counts.samples)
    diagnostics["mixed"] = diagnostics["mixed"].eq(True)
    diagnostics.loc[~called, "reason"] = [
        f"too few reads: {reads:.0f}, and a call needs {FEWEST_READS}" if reads else "no reads"
        for reads in samples.reads[~called]
    ]
    learnt = {"dispersion": types.dispersion, "tolerance": types.tolerance}
    by_type = pd.DataFrame(learnt, types.centres.index).to_dict("index")
    return Fit(
        model="composition",
        centres=types.centres,
        shares=with_uncalled(pd.DataFrame(shares, index, columns), counts.samples),
        diagnostics=diagnostics,
        rounds=pd.DataFrame({"divergence": [mixtures.objective]}),
        details={"ways": types.ways, "types": by_type},
        intervals=intervals.reindex(counts.samples),
    )


def attribute(types: Types, counts: Counts) -> dict[str, Counts]:
    """The reads of each feature in each sample that came from each type, and from `other`."""
    samples = Samples.of(counts.matrix)
    called = samples.reads >= FEWEST_READS
    mixtures, _ = _aligned(types, counts).place(replace(samples, reads=samples.reads.clip(1)))
    claimed = mixtures.ratios * (counts.totals.to_numpy() * called)[samples.rows]
    parts = {
        name: claimed * weights[samples.rows] * centre[samples.shares.indices]
        for name, weights, centre in zip(
            types.centres.index, mixtures.weights.T, mixtures.centres, strict=True
        )
    }
    reads = samples.shares.data * counts.totals.to_numpy()[samples.rows]
    parts[OTHER] = np.maximum(reads - claimed * mixtures.fitted, 0)
    return {
        name: replace(counts, matrix=samples.like(part).maximum(0)) for name, part in parts.items()
    }


def _aligned(types: Types, counts: Counts) -> Types:
    """The types with the table's features first, in its order."""
    features = counts.features.append(types.centres.columns.difference(counts.features))
    return replace(types, centres=types.centres.reindex(columns=features, fill_value=0.0))


def _main_taxa(shares: sparse.csr_array, taxa: NDArray[Any]) -> Iterator[str]:
    for start, end in pairwise(shares.indptr):
        largest = start + np.argsort(-shares.data[start:end], kind="stable")[:3]
        yield ", ".join(
            f"{taxa[shares.indices[j]].replace('_', ' ')} {shares.data[j]:.0%}"
            for j in largest
            if shares.data[j] >= shares.data[largest[0]] / 5
        )
