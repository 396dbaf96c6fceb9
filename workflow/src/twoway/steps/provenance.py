"""Record what a run was made from: settings, software and the checksums of its inputs."""

import platform
from datetime import date
from importlib.metadata import requires, version

import yaml
from packaging.requirements import Requirement

from twoway.checksums import digest
from twoway.launch.programs import versions
from twoway.run import Run
from twoway.settings import Settings
from twoway.settings.parsing import local_paths


def step(run: Run, settings: Settings) -> None:
    needs = [Requirement(line) for line in requires("twoway") or []]
    names = ["twoway", *(need.name for need in needs if not need.marker)]
    method = (run.otus.summary or {}).get("method")
    values = settings.model_dump()
    files = [*local_paths(settings), *run.fetched_files()]
    run.provenance.config = yaml.safe_dump(values, sort_keys=False, allow_unicode=True)
    run.provenance.record = {
        "settings": values,
        "seed": settings.seed,
        "date": date.today().isoformat(),
        "packages": {"python": platform.python_version()} | {n: version(n) for n in names},
        "tools": versions(settings, cleaned_by_mothur=method not in (None, "asv")),
        "checksums": {str(file): digest(file) for file in files if file.is_file()},
    }
