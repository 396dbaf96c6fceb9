"""Microbiome samples as mixtures of community types."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from twoway.analysis import analyse
    from twoway.analysis.result import Analysis
    from twoway.distances.api import yue_clayton
    from twoway.errors import TwowayError
    from twoway.importing.read import read_counts
    from twoway.models.composition.estimator import CommunityMixture
    from twoway.models.kmeans import TwoWayKMeans
    from twoway.tracking import sources

__all__ = [
    "Analysis",
    "CommunityMixture",
    "TwoWayKMeans",
    "TwowayError",
    "analyse",
    "read_counts",
    "sources",
    "yue_clayton",
]

# Imported on first use, so that the command starts without the numerical libraries.
_HOMES = {
    "Analysis": "analysis.result",
    "analyse": "analysis",
    "CommunityMixture": "models.composition.estimator",
    "TwoWayKMeans": "models.kmeans",
    "TwowayError": "errors",
    "read_counts": "importing.read",
    "sources": "tracking",
    "yue_clayton": "distances.api",
}


def __getattr__(name: str) -> Any:
    if name == "__version__":
        return import_module("importlib.metadata").version("twoway")
    if name not in _HOMES:
        raise AttributeError(f"module 'twoway' has no attribute {name!r}")
    return getattr(import_module(f"twoway.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
