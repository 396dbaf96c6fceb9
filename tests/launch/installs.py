"""twoway in a new environment outside the checkout."""

import os
import re
import subprocess
import sys
from pathlib import Path

from twoway.bundle import WORKFLOW_ROOT


def uv(*words):
    subprocess.run([sys.executable, "-m", "uv", "--quiet", *map(str, words)], check=True)


def build_wheel(folder):
    """By way of the source archive, which must therefore be whole too."""
    uv("build", "--no-python-downloads", "--out-dir", folder, WORKFLOW_ROOT)
    return next(folder.glob("*.whl"))


class Installation:
    def __init__(self, folder, python, source):
        uv("venv", "--python", python, folder)
        pins = WORKFLOW_ROOT / "requirements.txt"
        uv("pip", "install", "--python", folder, "--constraint", pins, source)
        self.folder = folder
        self.package = next(folder.glob("lib/*/site-packages/twoway"))
        self.as_installed = self.workflow_files()

    def workflow_files(self):
        return {file: file.stat().st_mtime_ns for file in (self.package / "bundled").rglob("*")}

    def run(self, *options):
        """`twoway run`, without the environment being activated."""
        others = [p for p in os.get_exec_path() if not Path(p, "twoway").exists()]
        env = {"PATH": os.pathsep.join(others), "HOME": str(self.folder), "TWOWAY_OFFLINE": "1"}
        command = [self.folder / "bin/twoway", "run", *map(str, options)]
        done = subprocess.run(command, env=env, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        assert self.workflow_files() == self.as_installed
        return done

    def upgrade(self, module):
        file = self.package / module
        text = file.read_text()
        file.unlink()  # it is a hard link into uv's cache
        file.write_text(f"{text}# changed\n")

    def planned(self, *options):
        """The rules that `twoway run` would run."""
        plan = self.run(*options, "--", "--dry-run").stdout
        return set(re.findall(r"^(?:local)?(?:rule|checkpoint) (\w+):", plan, re.M))
