"""Whether a table's samples are its rows or its columns. Its shape is never evidence."""

import re
from collections.abc import Callable, Collection, Sequence
from pathlib import Path

from twoway import headings
from twoway.errors import TwowayError
from twoway.taxonomy import lineages
from twoway.taxonomy.naming import is_feature_id

DISTANCES_NOT_COUNTS = (
    "this looks like a distance matrix, not counts; "
    "give it to twoway pcoa or twoway run --distances"
)

_SAMPLE_NAME = re.compile(r"([SED]R[RSX]|SAM[NED]A?)\d{5,}|(?i:sample|subject|patient)[ _.-]?\w")
_SURE_RANK = re.compile("phylum|genus")  # samples too can have a class, a family or a species


def samples_are_rows(
    path: Path,
    rows: Sequence[str],
    columns: Sequence[str],
    text_headings: Sequence[str],
    known_samples: Callable[[], Collection[str]],
    known_features: Callable[[], Collection[str]],
) -> bool:
    """Decide from names and headings, then from the names in the metadata and the taxonomy.

    `text_headings` starts with the heading of the row names.
    """

    def lean(test: Callable[[str], object], least: float = 1e-9) -> int:
        """1 if the test holds for the rows and hardly for the columns, -1 if the reverse."""
        in_rows, in_columns = (_share(names, test) for names in (rows, columns))
        low, high = sorted((in_rows, in_columns))
        if high < least or low > high / 4:
            return 0
        return 1 if in_rows > in_columns else -1

    by_heading = _by_heading(text_headings)
    by_name = -lean(lambda name: is_feature_id(name) or lineages.is_taxon(name), 0.3)
    if by_heading * by_name >= 0 and (by_heading or by_name):
        return by_heading + by_name > 0
    verdict = lean(known_samples().__contains__) or -lean(known_features().__contains__)
    # Above taxa, "Sample" in the corner heads the names to its right, unless those could be OTUs.
    if not verdict and by_name < 0 and _share(columns, str.isdigit) < 0.5:
        verdict = by_name
    verdict = verdict or lean(_SAMPLE_NAME.match, 0.5)
    if not verdict and list(rows) == list(columns[: len(rows)]):
        raise TwowayError(f"{path}: {DISTANCES_NOT_COUNTS}")
    if not verdict:
        raise TwowayError(
            f"{path}: cannot tell whether the samples are the rows ({_some(rows)}) or the "
            f"columns ({_some(columns)}); give --samples-in rows or --samples-in columns"
        )
    return verdict > 0


def _by_heading(text_headings: Sequence[str]) -> int:
    corner = text_headings[0]
    if headings.means(corner, headings.SAMPLE, headings.SUBJECT):
        return 1
    describes_taxa = headings.find(text_headings, headings.LINEAGE, headings.SEQUENCE, _SURE_RANK)
    return -1 if describes_taxa or headings.means(corner, headings.FEATURE, headings.RANK) else 0


def _share(names: Sequence[str], test: Callable[[str], object]) -> float:
    return sum(bool(test(name)) for name in names[:2000]) / max(len(names[:2000]), 1)


def _some(names: Sequence[str]) -> str:
    return ", ".join([*(name[:40] for name in names[:2]), "..."])
