"""The default of every setting, which only config/config.yaml states."""

from pathlib import Path
from typing import Any

from twoway import settings

_PACKAGE = Path(__file__).parent
_BUNDLED = _PACKAGE / "bundled"

#: The folder with the Snakefile: inside the package when installed, else the checkout.
WORKFLOW_ROOT = _BUNDLED if _BUNDLED.is_dir() else _PACKAGE.parents[2]

DEFAULTS: dict[str, Any] = settings.DEFAULTS.model_dump()
