"""A made-up reference in which it is known who ties with whom."""

import pandas as pd
import pytest

from tests.references.genes import GENES, fasta, region
from twoway.counts import Counts
from twoway.fetch.web import Web
from twoway.references.naming import Namer
from twoway.references.preparing import prepare_naming
from twoway.settings.reference import Reference


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return tmp_path / "cache" / "twoway"


@pytest.fixture
def reference(tmp_path):
    """The settings of a training set and a species file with all the genes."""
    lines = (f"N{n}\tBacteria;P;C;O;F;{name.split()[0]};\n" for n, name in enumerate(GENES))
    (tmp_path / "train.tax").write_text("".join(lines))
    genes = str(fasta(tmp_path / "genes.fasta", GENES.items()))
    return {"sequences": genes, "taxonomy": str(tmp_path / "train.tax"), "species": [genes]}


@pytest.fixture
def name(reference):
    """Name samples, each a dict of reads by sequence or by a species of GENES."""

    def run(*samples, **settings):
        table = pd.DataFrame(samples).fillna(0)
        sequences = pd.Series({f: region(GENES[f]) if f in GENES else f for f in table})
        files = prepare_naming(Reference(**reference | settings), Web())
        return Namer(files).name(sequences, Counts.from_frame(table))

    return run
