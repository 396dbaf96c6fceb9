"""Jobs to run again for reasons that Snakemake cannot see."""

from pathlib import Path

from twoway.ownership import Manifest
from twoway.run import Run
from twoway.settings import Settings

#: Which files these write depends on the results, so their rules cannot declare them all.
_OPEN_ENDED = ("describe", "figures", "metadata_figures")


def rules_to_redo(settings: Settings) -> list[str]:
    """Those whose files were deleted, and one that lacked a reference which can now be had."""
    folder = Path(settings.output)
    rules = [
        rule
        for rule in _OPEN_ENDED
        if not all((folder / n).exists() for n, _ in Manifest.of_step(folder, rule).entries())
    ]
    lacking = Run.at(folder).provenance.unreachable
    if lacking and settings.has_counts and _can_be_had(lacking, settings):
        rules.append("prepare_naming" if settings.has_reads else "import_table")
    return rules


def _can_be_had(names: list[str], settings: Settings) -> bool:
    from twoway.fetch.web import Web
    from twoway.references.preparing import prepare_naming

    web = Web.of(settings.fetch)
    files = prepare_naming(settings.reference, web, "none" if names == ["species"] else "optional")
    return len(files.unreachable) < len(names)
