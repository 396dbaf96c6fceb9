"""The smallest 454 study that goes through every stage."""

import json
from pathlib import Path

from twoway.paper.flowgrams import SPECIES
from twoway.paper.study import simulate_study
from twoway.references.packaged import packaged_file

RESULTS = ("otus/counts.tsv", "models/composition/assignments.tsv", "models/pcoa/assignments.tsv")


def tiny_study(folder):
    """Write the reads, a small reference and a config. Returns the options of `twoway run`."""
    simulate_study(folder / "study", samples=6, reads=40, shallow=0, seed=1)
    reference = {"lookup_titanium": "ampliconnoise", "lookup_flx": "ampliconnoise"}
    for name in ("alignment", "sequences", "taxonomy"):
        records = ("\n" + Path(packaged_file(name, "gold")).read_text()).split("\n>")[1:]
        kept = [record for record in records if record.split(maxsplit=1)[0] in SPECIES.values()]
        reference[name] = str(folder / f"{name}.fasta")
        Path(reference[name]).write_text("".join(f">{record}\n" for record in kept))
    settings = {
        "reference": reference,
        "clean": {"batch_size": 3},
        "distances": {"iterations": 5},
        "model": {"k": 2, "restarts": 2},
    }
    (folder / "tiny.yaml").write_text(json.dumps(settings))
    sheet = folder / "study/sheet.tsv"
    return ["--config", folder / "tiny.yaml", "--reads", sheet, "--region", "V1-V3"]


def results(out):
    return {name: (out / name).read_text() for name in RESULTS}
