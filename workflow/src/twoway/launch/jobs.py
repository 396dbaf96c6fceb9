"""What rules need to state their resources, their environment and their code's version."""

import json
import shlex
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any

from twoway.bundle import WORKFLOW_ROOT
from twoway.launch.digests import code_digest
from twoway.settings import Settings
from twoway.settings.parsing import excerpt

#: The command of every rule.
STEP = (
    "twoway step {params.step} {params.arguments} {params.untracked} --threads {threads} &> {log:q}"
)


def env(name: str) -> str:
    """The conda environment of a rule: mothur, sra, or workflow for one that needs no tool."""
    return str(WORKFLOW_ROOT / "envs" / f"{name}.yaml")


def step_params(
    settings: Settings, name: str, *used: str, untracked: Collection[str] = (), digest: bool = True
) -> dict[str, Any]:
    """The params of a rule whose command is `STEP`.

    The step gets the rule's wildcards, and the settings and sections named in `used`. A change in
    those, or with `digest` in the step's code, reruns it. It also gets `untracked`, which don't.
    """

    def option(names: Collection[str], without: Collection[str] = ()) -> list[str]:
        values = excerpt(settings, names, without)
        return [f"--settings={json.dumps(values, ensure_ascii=False)}"] if values else []

    words = [*option(used, untracked), *([f"--route={settings.route}"] if settings.route else [])]
    other = shlex.join(option(untracked))
    # Functions, because Snakemake would read the braces in plain strings as wildcards. It never
    # compares a param that takes `resources`.
    return {
        "step": lambda wildcards: name,
        "arguments": lambda wildcards: shlex.join([*map("=".join, wildcards.items()), *words]),
        "untracked": lambda wildcards, resources: other,
    } | ({"code": code_digest(f"twoway.steps.{name}")} if digest else {})


def scaled(base: float, per_input_mb: float = 0) -> Callable[..., int]:
    """A resource that follows the size of a job's input and doubles with each retry."""

    def amount(wildcards: Any, input: list[str], attempt: int) -> int:
        # Not input.size_mb, which prints a warning whenever a dry run reaches it.
        size = sum(file.stat().st_size for file in map(Path, input) if file.exists())
        return round((base + per_input_mb * size / 2**20) * 2 ** (attempt - 1))

    return amount
