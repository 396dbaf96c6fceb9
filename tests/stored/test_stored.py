"""What users stored opens whole in every later release. Never rewrite these files: add a folder."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import yaml

from twoway.cli.program import app
from twoway.counts import Counts
from twoway.files import read_tsv
from twoway.models.composition.result import place, saved_types
from twoway.models.result import Fit
from twoway.settings.config_file import read_config
from twoway.settings.parsing import parse_settings

FORMATS = sorted(Path(__file__).parent.glob("format*"))
CONFIGS = [folder for folder in FORMATS if (folder / "config.yaml").exists()]


@pytest.mark.parametrize("model", ["composition", "pcoa"])
@pytest.mark.parametrize("folder", FORMATS, ids=lambda folder: folder.name)
def test_a_saved_model_still_gives_its_weights(folder, model, tmp_path):
    words = ["assign", folder / model, folder / "counts.tsv", "--no-describe", "-o", tmp_path]
    app(list(map(str, words)), standalone_mode=False)
    saved = read_tsv(folder / model / "weights.tsv")
    np.testing.assert_allclose(read_tsv(tmp_path / "weights.tsv")[saved.columns], saved, atol=0.01)


def test_a_format_1_model_opens_whole_and_gains_other(tmp_path):
    folder = FORMATS[0] / "composition"
    fit = Fit.read(folder)
    for name, table in (("centres", fit.centres), ("assignments", fit.assignments)):
        stored = read_tsv(folder / f"{name}.tsv")
        pd.testing.assert_frame_equal(table[stored.columns], stored, check_dtype=False)
    assert fit.called.all() and not fit.shares["other"].any()
    assert fit.details["spread"] == json.loads((folder / "model.json").read_text())["spread"]

    fit.write(tmp_path)
    assert json.loads((tmp_path / "model.json").read_text())["format_version"] == 2
    types = saved_types(Fit.read(tmp_path))
    fitted_today = saved_types(Fit.read(FORMATS[1] / "composition"))
    np.testing.assert_allclose(np.log(types.dispersion), np.log(fitted_today.dispersion), atol=1)
    half_new = [*np.rint(fit.centres.loc["c1"] * 1000), 1000]
    counts = Counts.of([half_new], ["new"], [*fit.centres.columns, "Staphylococcus"])
    np.testing.assert_allclose(place(types, counts).shares, [[0.5, 0, 0.5]], atol=0.01)


@pytest.mark.parametrize("folder", CONFIGS, ids=lambda folder: folder.name)
def test_a_config_keeps_every_setting(folder):
    stored = yaml.safe_load((folder / "config.yaml").read_text())
    settings = parse_settings(read_config(folder / "config.yaml")).model_dump()
    for name, section in stored.items():
        if isinstance(section, dict):
            assert section.items() <= settings[name].items()
