"""The host's reads, which classifiers of whole metagenomes report beside the microbes."""

import re

import numpy as np
import pandas as pd
from numpy.typing import NDArray

HOST = re.compile(
    r"(?<![A-Za-z])(?:Chordata|Mammalia|Primates|Hominidae|Homo|Rodentia|Muridae|Mus|Rattus"
    r"|Sus[ _]scrofa|Bos[ _]taurus|Gallus[ _]gallus|Canis[ _]lupus|Macaca)"
    r"(?![A-Za-z])(?!.*(?:virus|phage))"
    r"|^(?i:human|host|h(omo|\.)?[ _.]*sapiens)$"
)
_NCBI_IDS = ["9606", "9605", "10090", "10116"]  # human, its genus, mouse and rat


def host_features(text: pd.DataFrame, are_ncbi_ids: bool) -> NDArray[np.bool_]:
    """Marks vertebrates, by the index or any cell. In a survey of vertebrates it marks none."""
    found = text.index.isin(_NCBI_IDS) & are_ncbi_ids
    for cells in [text.index.to_series(), *(column for _, column in text.items())]:
        found |= cells.isin([cell for cell in cells.unique() if HOST.search(cell)]).to_numpy()
    is_survey = found.all() or found.sum() > max(20, len(found) / 2)
    return np.asarray(found & ~is_survey, bool)
