"""Where the workflow's own files are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
_BUNDLED = _PACKAGE / "bundled"

#: The folder with the Snakefile: inside the package when installed, else the checkout.
WORKFLOW_ROOT = _BUNDLED if _BUNDLED.is_dir() else _PACKAGE.parents[2]
