"""The largest tables that are read. `twoway.text` has the limits on bytes."""

from pathlib import Path

from twoway.errors import TwowayError

MAX_SAMPLES = 500_000
MAX_FEATURES = 5_000_000
MAX_VALUES = 500_000_000  # that are not zero
MAX_LINE_CHARACTERS = 200_000_000  # DADA2 puts whole sequences in the header


def check_limit(path: Path | str, count: int, limit: int, what: str) -> None:
    if count > limit:
        raise TwowayError(f"{path}: more than {limit:,} {what}, which is the limit; give fewer")


def check_shape(path: Path | str, samples: int, features: int) -> None:
    check_limit(path, samples, MAX_SAMPLES, "samples")
    check_limit(path, features, MAX_FEATURES, "features")
