"""What the composition model costs, beside a peer and as a study grows."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.cohorts import cohort
from benchmarks.harness import Row, call
from benchmarks.peers import kl_nmf
from benchmarks.shares import fit
from twoway.counts import Counts

_MOST_SECONDS = {"momspi_stirrups": 5, "momspi_greengenes": 5, "valencia_cohort": 20}


def _redrawn(counts: Counts, size: int) -> Counts:
    """So many samples, each a real one with its reads drawn afresh."""
    random = np.random.default_rng(0)
    matrix = counts.matrix[random.integers(len(counts.samples), size=size)]
    matrix.data = random.poisson(matrix.data)
    return Counts.of(matrix, range(size), counts.features)


def rows() -> Iterator[Row]:
    fit([[90, 10], [10, 90]] * 3)  # loads the compiled code
    with threadpool_limits(1):
        for name, most in _MOST_SECONDS.items():
            study = cohort(name)
            counts = Counts.from_frame(study.counts)
            ours = call(partial(fit, counts, study.subjects)).cpu
            peer = call(lambda m=counts.matrix: [kl_nmf(m, k) for k in range(2, 16)]).cpu
            yield Row(
                f"k auto and the fit, with intervals and support, {name}",
                f"{ours:.1f} CPU s",
                f"KL-NMF at each k from 2 to 15: {peer:.0f} CPU s",
                f"{peer / ours:.1f} times faster",
                f"{most} CPU s, 2 times",
                ours <= most and peer >= 2 * ours,
            )
        small, large = (call(partial(fit, _redrawn(counts, n))).cpu for n in (10_000, 100_000))
        yield Row(
            "the same, 100,000 samples redrawn from valencia_cohort",
            f"{large:.0f} CPU s",
            f"10,000 samples: {small:.1f} CPU s",
            f"{large / small:.1f} times as long",
            "at most 10 times",
            large <= 10 * small,
        )
