"""The shipped replication configs, with their files served from the loopback address."""

import hashlib

import pytest
import yaml

from tests.loopback import Archive
from twoway.bundle import WORKFLOW_ROOT
from twoway.files import read_json, read_tsv

pytestmark = pytest.mark.acceptance

# Only the tables are unchanged copies of the pinned files, so only they keep their checksums.
COPIES = {
    "ravel2011": {
        "table": "ravel2011/refseq_otutable.txt",
        "metadata": "ravel2011/metadata.tsv.gz",
    },
    "momspi": {
        "table": "momspi_stirrups/abundance-matrix.csv.bz2",
        "taxonomy": "momspi_stirrups/taxonomy.tsv.gz",
        "metadata": "momspi_stirrups/metadata.tsv.gz",
    },
}


@pytest.mark.parametrize("cohort", COPIES)
def test_a_replication_gives_the_scorecard_that_the_manual_shows(cohort, data, snakemake, tmp_path):
    with Archive() as archive:
        inputs = {"checksums": {}}
        for name, copy in COPIES[cohort].items():
            file = data / "tables" / copy
            inputs[name] = archive.serve(file.name, file)
            if name != "table":
                inputs["checksums"][name] = f"md5:{hashlib.md5(file.read_bytes()).hexdigest()}"
        (tmp_path / "loopback.yaml").write_text(yaml.safe_dump({"input": inputs}))
        config = WORKFLOW_ROOT / "config" / f"{cohort}.yaml"
        snakemake("--configfile", config, "loopback.yaml", cwd=tmp_path)

    run = tmp_path / "results" / cohort
    assert "Replication" in read_json(run / "scorecard/summary.json")["title"]
    assert "Replication" in (run / "report.html").read_text()
    manual = (WORKFLOW_ROOT / "docs" / "reproduction.md").read_text().splitlines()
    for claim, verdict in read_tsv(run / "scorecard/scorecard.tsv")["verdict"].items():
        cells = next(line for line in manual if line.startswith(f"| {claim} |")).split("|")
        # The two cohorts have the last two columns, and share the last for the simulations.
        cell = cells[-2] if cohort == "momspi" or claim.startswith("Figure") else cells[-3]
        assert cell.strip().startswith(f"**{verdict}**"), claim
