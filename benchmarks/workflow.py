"""From a table to the report, beside the first release."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import DATA, ROOT, TWOWAY, Row, command

FIRST_RELEASE = "faf1398"
COHORT = DATA / "tables/momspi_greengenes"
TABLE, TAXONOMY, METADATA = (COHORT / f"{n}.tsv.gz" for n in ("counts", "taxonomy", "metadata"))
SMALL = ("--table", DATA / "awkward/clean.tsv")
LARGE = ("--table", TABLE, "--taxonomy", TAXONOMY, "--metadata", METADATA)
ANALYSE = "import sys, twoway; twoway.analyse(*sys.argv[1:])"


def first_release(folder: Path) -> dict[str, str]:
    """Unpack it from the history, and give the environment under which `twoway` is that one."""
    folder.mkdir()
    archive = subprocess.check_output(["git", "-C", ROOT, "archive", FIRST_RELEASE])
    subprocess.run(["tar", "-xC", folder], input=archive, check=True)
    return {"PYTHONPATH": str(folder / "workflow/src"), "PYTHONDONTWRITEBYTECODE": ""}


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as scratch:
        earlier = first_release(Path(scratch, "first"))

        def run(*options: object, env: dict[str, str] | None = None):
            return command(
                *TWOWAY, "run", *options, "--out", tempfile.mkdtemp(dir=scratch), env=env
            )

        for env in (earlier, None):  # compiles the kernels
            run(*SMALL, env=env)
        for work, options, target in (
            ("table to report, 12 samples", SMALL, 1 / 2),
            ("table to report, momspi_greengenes with metadata", LARGE, 1 / 3),
        ):
            ours, peer = run(*options), run(*options, env=earlier)
            ratio = ours.cpu / peer.cpu
            result, limit = f"{ratio:.2f} of its CPU", f"{target:.2f}"
            yield Row(work, str(ours), f"0.1.0: {peer}", result, limit, ratio <= target)

        cost = run("--table", DATA / "tables/ravel2011/refseq_otutable.txt", "-k", 30)
        yield Row("table to report, ravel2011, k = 30", str(cost), "", "", "60 s", cost.cpu < 60)
        cost = command(sys.executable, "-c", ANALYSE, TABLE, METADATA, TAXONOMY)
        yield Row("`twoway.analyse`, momspi_greengenes", str(cost), "", "", "10 s", cost.cpu < 10)
