"""Checking that a matrix can be a table of abundances."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse

from twoway.counts import Counts
from twoway.errors import TwowayError
from twoway.importing.grid import check_names
from twoway.importing.limits import check_shape

_MOST_READS = 2**53  # beyond this, floats skip whole numbers


def checked_counts(
    path: Path, values: Any, samples: Sequence[str], features: Sequence[str]
) -> Counts:
    """Label a matrix that has samples in rows, if its names and values can be abundances."""
    check_shape(path, len(samples), len(features))
    if not samples or not features:
        raise TwowayError(f"{path}: the table has no {'features' if samples else 'samples'}")
    check_names(path, samples, "sample")
    check_names(path, features, "feature")
    matrix = sparse.csr_array(values)
    for place in np.flatnonzero(~((matrix.data >= 0) & (matrix.data < _MOST_READS)))[:1]:
        sample = samples[np.searchsorted(matrix.indptr, place, "right") - 1]
        raise TwowayError(
            f"{path}: sample {sample!r} has {matrix.data[place]:g} of "
            f"{features[matrix.indices[place]]!r}; give counts or proportions, which are not "
            "negative, missing or log-transformed. Coordinates need twoway fit --model pcoa"
        )
    return Counts.of(matrix, samples, features)
