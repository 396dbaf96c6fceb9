"""The demo, as `make demo` runs it."""

import pytest

from twoway.bundle import WORKFLOW_ROOT
from twoway.files import read_tsv

pytestmark = pytest.mark.acceptance


@pytest.fixture(scope="module")
def demo(need, twoway, tmp_path_factory):
    need("mothur", "vsearch")
    folder = tmp_path_factory.mktemp("demo")

    def run(*options):
        """The output folder, and the files in it that this run wrote."""
        output = folder / "results" / "demo"
        before = {file: file.stat().st_mtime_ns for file in output.rglob("*")}
        twoway("simulate", "-o", "results/demo/study", cwd=folder)
        twoway("run", "--config", WORKFLOW_ROOT / "config" / "demo.yaml", *options, cwd=folder)
        files = [file for file in output.rglob("*") if file.is_file()]
        written = {f.relative_to(output) for f in files if f.stat().st_mtime_ns != before.get(f)}
        stages = {file.parts[0] for file in written}
        return output, stages - {".snakemake", "logs"}

    return run


def test_the_demo_finds_its_five_types_and_a_second_run_does_nothing(demo, twoway):
    demo()
    output, stages = demo()
    assert stages == set()
    _, composition, pcoa = twoway("score-demo", output).stdout.splitlines()
    assert "60 of 60" in composition
    assert "56 of 60" in pcoa
    assert "5 of 5" in composition
    assert "5 of 5" in pcoa
    assert float(composition.split()[-1].rstrip("%")) < 5
    assert any("dist.shared(" in log.read_text() for log in (output / "logs").rglob("*.log"))
    assert read_tsv(output / "samples.tsv")["reason"].notna().sum() == 4


def test_changing_k_reruns_only_the_fit_and_what_follows(demo):
    demo()
    _, stages = demo("-k", 4)
    assert {"models", "report.html"} <= stages
    assert not stages & {"reads", "reference", "clean", "otus", "distances"}
