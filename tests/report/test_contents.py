import numpy as np
import pytest
from PIL import Image

from twoway.report.pictures import fit_pictures
from twoway.report.privacy import public, without_locations
from twoway.report.wording import latin, listing, percent
from twoway.settings.parsing import parse_settings

SIGNED = "https://me:secret@host.example/a/counts.biom?token=secret"


@pytest.fixture(scope="module")
def figures(tmp_path_factory):
    """Eight figures of noise, which takes about 40 kB in each."""
    folder, rng = tmp_path_factory.mktemp("figures"), np.random.default_rng(1)
    for name in "abcdefgh":
        noise = Image.fromarray(rng.integers(256, size=(200, 200), dtype=np.uint8))
        noise.convert("P").save(folder / f"{name}.png", dpi=(300, 300))
    return sorted(folder.iterdir())


@pytest.mark.parametrize(
    ("budget", "untouched", "kept"), [(500e3, 8, 8), (200e3, 1, 8), (50e3, 0, 4), (0, 0, 0)]
)
def test_later_figures_shrink_before_the_last_are_left_out(figures, budget, untouched, kept):
    pictures = fit_pictures(figures, budget)
    assert sum(len(picture.address) for picture in pictures.values()) <= budget
    assert list(pictures) == figures[:kept]
    same = [path for path, picture in pictures.items() if picture.png == path.read_bytes()]
    assert same[:untouched] == figures[:untouched] and (len(same) == 8) == (untouched == 8)


def test_settings_lose_their_folders_and_credentials(tmp_path):
    settings = parse_settings(
        {"input": {"table": SIGNED}, "output": str(tmp_path / "out")}
    ).model_dump()
    settings["fetch"]["ena_url"] = "https://secret.example"
    shown = public(settings)
    assert (shown["input"]["table"], shown["output"]) == ("counts.biom", "out")
    assert "secret" not in str(shown) and str(tmp_path) not in str(shown)


def test_messages_lose_their_folders_and_credentials_but_not_names():
    settings = parse_settings({"output": "/home/me/my study/out"}).model_dump()
    text = f"a/b and 1 / 2 in /home/me/my study/x.tsv, (/scratch/me/y.sff) or {SIGNED}."
    assert without_locations(text, settings) == "a/b and 1 / 2 in x.tsv, (y.sff) or counts.biom."


def test_wording_escapes_names_and_rounds_nothing_away():
    assert latin("Lactobacillus_iners <b>") == "<i>Lactobacillus iners</i> &lt;b&gt;"
    assert listing(["<a>", "b", "c", "d"], most=2) == "&lt;a&gt;, b and 2 more"
    assert [percent(share) for share in (0, 0.001, 0.999, 1)] == ["0%", "<1%", ">99%", "100%"]
