"""Getting the references for naming ready, without any default one that is out of reach.

The libraries that build them are imported only if the cache lacks them.
"""

from pathlib import Path
from typing import Any, Literal

from twoway.checksums import digest
from twoway.fetch.web import Refused, TransientError, Web, shown
from twoway.references.files import LINEAGES, SPECIES, NamingFiles
from twoway.references.store import obtain, prepared
from twoway.settings import DEFAULTS
from twoway.settings.fields import is_url
from twoway.settings.reference import Reference


def prepare_naming(
    reference: Reference, web: Web, lineages: Literal["required", "optional", "none"] = "required"
) -> NamingFiles:
    """Download and prepare what the cache lacks. References that the user chose are required."""
    files = NamingFiles(habitat=reference.habitat)
    # A machine without a network must not wait minutes to learn that.
    briefly = Web(min(web.retries, 1), min(web.backoff, 0.5), min(web.timeout or 10, 10))

    def get(name: str, location: str, optional: bool) -> list[Path]:
        checksum = getattr(reference.checksums, name, None)
        try:
            file = obtain(name, location, briefly if optional else web, checksum)
        except (Refused, TransientError) as problem:
            if not optional:
                raise
            files.unreachable.setdefault(name, str(problem))
            return []
        if is_url(location):
            files.downloads[shown(location)] = digest(file)
        return [file]

    training: list[Path] = []
    for name in ("sequences", "taxonomy") if lineages != "none" else ():
        location = getattr(reference, name)
        optional = lineages == "optional" and location == getattr(DEFAULTS.reference, name)
        training += [] if files.unreachable else get(name, location, optional)
    named: list[Path] = []
    for location in reference.species:
        named += get("species", location, location in DEFAULTS.reference.species)

    if len(training) == 2:
        files.lineages = prepared(LINEAGES, _train, *training)
    if named:
        files.species = prepared(SPECIES, _index, *named)
    elif files.lineages:
        own = prepared("training_species", _index_training, *training) / SPECIES
        files.species = own if own.exists() else None
    return files


def _train(sequences: Path, taxonomy: Path, output: Path) -> None:
    from twoway.references.classifier import Classifier
    from twoway.references.reading import read_training

    records = read_training(sequences, taxonomy)
    _save(Classifier.train((bases, taxa[:-1]) for bases, taxa in records), output)


def _index(*paths: Path) -> None:
    from twoway.references.reading import read_species
    from twoway.references.search import SpeciesIndex

    *sources, output = paths
    _save(SpeciesIndex.build(record for file in sources for record in read_species(file)), output)


def _index_training(sequences: Path, taxonomy: Path, folder: Path) -> None:
    """The species that reference.taxonomy itself names, if any."""
    from twoway.references.reading import read_training
    from twoway.references.search import SpeciesIndex

    folder.mkdir()
    records = [(taxa[-1], bases) for bases, taxa in read_training(sequences, taxonomy) if taxa[-1]]
    if records:
        _save(SpeciesIndex.build(records), folder / SPECIES)


def _save(arrays: Any, path: Path) -> None:
    import numpy as np

    path.mkdir()
    for name, array in vars(arrays).items():
        np.save(path / name, array)
