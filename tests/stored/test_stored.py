"""What users stored opens whole in every later release. Never rewrite these files: add a folder."""

from pathlib import Path

import numpy as np
import pytest
import yaml

from twoway.cli import app
from twoway.files import read_tsv
from twoway.settings.config_file import read_config
from twoway.settings.parsing import parse_settings

FORMATS = sorted(Path(__file__).parent.glob("format*"))


@pytest.mark.parametrize("model", ["composition", "pcoa"])
@pytest.mark.parametrize("folder", FORMATS, ids=lambda folder: folder.name)
def test_a_saved_model_still_gives_its_weights(folder, model, tmp_path):
    words = ["assign", folder / model, folder / "counts.tsv", "--no-describe", "-o", tmp_path]
    app(list(map(str, words)), standalone_mode=False)
    saved = read_tsv(folder / model / "weights.tsv")
    np.testing.assert_allclose(read_tsv(tmp_path / "weights.tsv")[saved.columns], saved, atol=0.01)


@pytest.mark.parametrize("folder", FORMATS, ids=lambda folder: folder.name)
def test_a_config_keeps_every_setting(folder):
    stored = yaml.safe_load((folder / "config.yaml").read_text())
    settings = parse_settings(read_config(folder / "config.yaml")).model_dump()
    for name, section in stored.items():
        if isinstance(section, dict):
            assert section.items() <= settings[name].items()
