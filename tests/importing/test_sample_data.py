import numpy as np
import pandas as pd

from twoway.run import Run
from twoway.settings.parsing import parse_settings
from twoway.steps import fit_composition, import_table, metadata, sample_data, select_samples


def test_every_sample_has_a_row_with_its_metadata_and_results():
    rng = np.random.default_rng(0)
    mixes = [[0.98, 0.01, 0.01]] * 5 + [[0.01, 0.7, 0.29]] * 5 + [[0.5, 0.35, 0.15]] * 3
    reads = [rng.multinomial(6000, mix) for mix in mixes]
    reads[-1] //= 1000
    names = [f"{n:03}" for n in range(13)]
    table = pd.DataFrame(reads, names, ["Lactobacillus_iners", "Gardnerella", "Sneathia"])
    facts = pd.DataFrame({"role": ["sample"] * 11 + ["blank", "sample"], "cluster": "x"}, names)
    run, settings = Run.in_memory(), parse_settings({"input": {"table": "t"}, "model": {"k": 2}})
    import_table.step(run, settings, table=table, metadata=facts)
    metadata.step(run, settings, metadata=facts)
    for step in (select_samples, fit_composition, sample_data):
        step.step(run, settings)
    found = run.sample_data
    assert (found.index.name, list(found.index)) == ("sample-id", names)
    assert set(found["cluster_metadata"]) == {"x"}
    assert found.loc["000", "cluster_name"] == "Lactobacillus iners"
    low, share, high = found.loc["010", ["c1_low", "c1", "c1_high"]].astype(float)
    assert 0.3 < low < share < high < 0.7
    assert (
        list(found["cluster"].isna()) == list(found["reason"].notna()) == [False] * 11 + [True] * 2
    )
    assert found.loc["011", "reason"] == "negative control"
