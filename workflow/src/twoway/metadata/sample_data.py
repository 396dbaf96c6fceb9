"""One table with all that is known and found of each sample, for phyloseq and QIIME 2."""

from collections.abc import Iterable

import pandas as pd

from twoway import headings


def sample_data(metadata: pd.DataFrame, results: pd.DataFrame) -> pd.DataFrame:
    """The metadata and then the results, under headings that QIIME 2 accepts."""
    samples = metadata.index.union(results.index, sort=False)
    renamed = metadata.set_axis(_free_headings(metadata.columns, results.columns), axis=1)
    return renamed.reindex(samples).join(results).rename_axis("sample-id")


def _free_headings(wanted: Iterable[str], taken: Iterable[str]) -> list[str]:
    """With _metadata after any that is taken, in any case, or that QIIME 2 keeps for names."""
    used, found = {heading.lower() for heading in taken}, []
    for heading in wanted:
        while heading.lower() in used or headings.QIIME_ID.fullmatch(heading):
            heading += "_metadata"
        used.add(heading.lower())
        found.append(heading)
    return found
