from dataclasses import asdict

from twoway.clean.recipe import Aligning, Denoising, Trimming
from twoway.otus.methods import methods
from twoway.settings import DEFAULTS


def test_the_paragraph_on_asvs_states_what_the_plan_chose():
    plan = asdict(Denoising([["ACGT"], []], 1, "reverse", False, 1.0, 8, 2, 230, 138))
    text = methods(plan, DEFAULTS)
    for part in ("(ACGT)", "1 difference.", "reverse primer were cut to 230", "138 bases or more"):
        assert part in text
    assert "mothur" not in text and "Chloroplast" in text


def test_the_paragraph_on_otus_states_what_the_plan_chose():
    trimming = Trimming("flowgrams", 1, min_flows=360, max_flows=400, denoise_iterations=10)
    aligning = Aligning([["ACGT"], []], 2, "forward", 200, 300, 0, 8, "uchime", 80, [502, 1868])
    plan = asdict(trimming) | asdict(aligning) | {"method": "average", "primer_share": 0}
    text = methods(plan, DEFAULTS)
    for part in (
        "than 360 flows",
        "200 to 300 bases",
        "502 to 1868",
        "UCHIME",
        "average neighbour",
    ):
        assert part in text
    assert "Primers" not in text
