"""A few hundred of the gold sequences, packed as mothur's downloads are."""

import tarfile
import zipfile
from pathlib import Path

import pytest

from tests.clean.studies import SPECIES, Study, gold
from twoway.clean.reference import prepare_alignment, prepare_classifier, prepare_lookup
from twoway.fetch.web import Web
from twoway.references.packaged import packaged_file
from twoway.references.preparing import prepare_naming
from twoway.settings.reference import Reference


@pytest.fixture(scope="session")
def archives(tmp_path_factory, need):
    need("mothur", "vsearch")
    folder = tmp_path_factory.mktemp("archives")
    chosen = dict.fromkeys([*SPECIES.values(), *list(gold("sequences"))[::40]])
    species = {name: f" {taxon.replace('_', ' ')};" for taxon, name in SPECIES.items()}
    texts = {
        "seed.align": (f">{n}\t100\n{gold('alignment')[n][1]}\n" for n in chosen),
        "train.fasta": (f">{n}\n{gold('sequences')[n][1]}\n" for n in chosen),
        "train.tax": (
            f"{n}\t{gold('sequences')[n][0].split(chr(9))[-1]};{species.get(n, '')}\n"
            for n in chosen
        ),
    }
    for name, lines in texts.items():
        (folder / name).write_text("".join(lines))
    with tarfile.open(folder / "seed.tgz", "w:gz", compresslevel=1) as tar:
        tar.add(folder / "seed.align", "seed.align")
        tar.add(folder / "train.tax", "seed.tax")
    with tarfile.open(folder / "train.tgz", "w:gz") as tar:
        for name in ("train.fasta", "train.tax"):
            tar.add(folder / name, f"train.pds/{name}")
            tar.add(folder / name, f"train.pds/._{name}")
    with zipfile.ZipFile(folder / "lookup.zip", "w") as zipped:
        zipped.write(packaged_file("lookup_titanium", "ampliconnoise"), "LookUp_Titanium.pat")
        zipped.writestr("__MACOSX/._LookUp_Titanium.pat", "")
    return folder


@pytest.fixture(scope="session")
def references(archives, tmp_path_factory):
    folder = tmp_path_factory.mktemp("references")
    prepare_alignment(archives / "seed.tgz", folder / "alignment.fasta.gz")
    train = archives / "train.tgz"
    prepare_classifier(train, train, folder / "classifier")
    prepare_naming(Reference(sequences=train, taxonomy=train, species=[]), Web()).write(
        folder / "naming"
    )
    prepare_lookup(archives / "lookup.zip", folder / "lookup_titanium.pat")
    prepare_lookup(Path(packaged_file("lookup_flx", "ampliconnoise")), folder / "lookup_flx.pat")
    return folder


@pytest.fixture
def study(tmp_path, references):
    return Study(tmp_path, references)
