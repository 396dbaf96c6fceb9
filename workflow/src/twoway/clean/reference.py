"""Reference files, from wherever they come, in the form that mothur needs."""

import re
import shutil
import tarfile
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath

from Bio.SeqIO.FastaIO import SimpleFastaParser

from twoway.clean.sequences import ungapped, workspace, write_fasta, write_numbered
from twoway.clean.steps import run_classifier
from twoway.errors import TwowayError
from twoway.files import atomic
from twoway.text import first_bytes, open_text, read_bytes

#: The endings to look for in an archive, the likelier first.
_ENDINGS = {
    "alignment": (".align", ".fasta", ".fa", ".fna"),
    "sequences": (".fasta", ".fa", ".fna", ".align"),
    "taxonomy": (".tax", ".taxonomy", ".tsv", ".txt"),
    "lookup": (".pat", ".dat"),
}
_LOOKUP_VALUES = 10 * 1001
_AS_DNA = str.maketrans("U.~", "T--", " ")
_ABOVE_SPECIES = 6


def prepare_alignment(source: Path, output: Path) -> None:
    """In capitals, as DNA, with dots for the gaps at the ends and dashes for those inside."""

    def rows(path: Path) -> Iterator[str]:
        width = None
        for name, sequence in read_reference(path, source):
            if len(sequence) != (width := width or len(sequence)):
                raise TwowayError(
                    f"{source}: {name.split()[0]} is not as long as the sequences before it, "
                    "so this is not an alignment (reference.alignment)"
                )
            yield (
                sequence.rstrip("-")
                .lstrip("-")
                .rjust(len(sequence.rstrip("-")), ".")
                .ljust(width, ".")
            )

    with _member(source, "alignment") as path, atomic(output) as draft:
        write_numbered(rows(path), draft)


def prepare_lookup(source: Path, output: Path) -> None:
    with _member(source, "lookup") as path:
        table = read_bytes(path)
    values = table.split()
    if len(values) != _LOOKUP_VALUES or not all(re.fullmatch(rb"[\d.eE+-]+", v) for v in values):
        raise TwowayError(
            f"{source}: not a lookup table for shhh.flows, such as LookUp_Titanium.pat"
        )
    with atomic(output) as draft:
        draft.write_bytes(table)


def prepare_classifier(sequences: Path, taxonomy: Path, classifier: Path, species: Path) -> None:
    """Train mothur's classifier down to genus, and list the sequences whose species is named."""
    with _member(sequences, "sequences") as path:
        records = [(name, ungapped(bases)) for name, bases in read_reference(path, sequences)]
    with _member(taxonomy, "taxonomy") as path:
        lineages = _lineages(path, [name.split()[0] for name, _ in records])
    known = [
        (bases, [re.sub(r"[^A-Za-z0-9_.-]+", "_", taxon) for taxon in lineages[name.split()[0]]])
        for name, bases in records
        if any(lineages.get(name.split()[0], ()))
    ]
    if len(known) < len(records) / 2:
        raise TwowayError(
            f"{taxonomy}: it has lineages for only {len(known)} of the {len(records)} sequences "
            f"in {sequences}; give the pair of files that belong together"
        )
    with workspace() as folder:
        write_numbered((bases for bases, _ in known), folder / "train.fasta")
        lines = (f"{number}\t{_notation(taxa)}\n" for number, (_, taxa) in enumerate(known))
        (folder / "train.tax").write_text("".join(lines))
        write_numbered([known[0][0]], folder / "in.fasta")
        run_classifier(folder)
        with atomic(classifier) as draft:
            draft.mkdir()
            for file in folder.glob("train.*"):
                shutil.copy2(file, draft)  # with its time, by which mothur trusts a cache
    with atomic(species) as draft:
        write_fasta(
            ((" ".join(taxa[-2:]), bases) for bases, taxa in known if all(taxa[-2:])), draft
        )


def read_reference(path: Path, origin: Path) -> Iterator[tuple[str, str]]:
    """The headers and sequences of a user's file, in capitals, as DNA, with dashes for gaps."""
    count = 0
    with open_text(path) as text:
        for count, (name, sequence) in enumerate(SimpleFastaParser(text), 1):
            yield name or str(count), sequence.upper().translate(_AS_DNA)
    if not count:
        raise TwowayError(f"{origin}: no sequences in it; a FASTA file was expected")


def _lineages(path: Path, names: list[str]) -> dict[str, tuple[str, ...]]:
    """Seven ranks for each sequence, from a table or from the headers of the gold set."""
    from twoway.importing.taxonomy import read_taxonomy
    from twoway.taxonomy.lineages import parse_lineage

    if first_bytes(path, 1) != b">":
        return {row[0]: row[1:] for row in read_taxonomy(path, names).itertuples(name=None)}
    lineages = {}
    for header, _ in read_reference(path, path):
        *above, genus = parse_lineage(header.rsplit("\t", 1)[-1])[:_ABOVE_SPECIES]
        named = re.match(rf"\S+\s+{re.escape(genus)} (?!sp\b|bacterium)([a-z]+)\b", header)
        lineages[header.split()[0]] = (
            *above,
            genus,
            f"{genus}_{named[1]}" if genus and named else "",
        )
    return lineages


def _notation(taxa: Iterable[str]) -> str:
    """A lineage as mothur writes it: six ranks, with the unknown ones named for their parent."""
    names, parent = [], "unknown"
    for taxon in list(taxa)[:_ABOVE_SPECIES]:
        parent = taxon or parent
        names.append(taxon or f"{parent}_unclassified")
    return ";".join(names) + ";"


@contextmanager
def _member(source: Path, kind: str) -> Iterator[Path]:
    """The file itself or, from an archive, a copy of the one file of this kind."""
    is_zip = zipfile.is_zipfile(source) and source.suffix != ".xlsx"
    if not is_zip and not tarfile.is_tarfile(source):
        yield source
        return
    with workspace() as folder:
        try:
            if is_zip:
                with zipfile.ZipFile(source) as zipped:
                    path = Path(zipped.extract(_pick(zipped.namelist(), kind, source), folder))
            else:
                with tarfile.open(source) as tar:
                    name = _pick([member.name for member in tar if member.isfile()], kind, source)
                    tar.extract(name, folder, filter="data")
                    path = folder / name
        except (EOFError, zlib.error, tarfile.TarError, zipfile.BadZipFile) as error:
            raise TwowayError(f"{source}: the archive is damaged ({error}); get it again") from None
        yield path


def _pick(names: Iterable[str], kind: str, source: Path) -> str:
    visible = [name for name in names if not PurePosixPath(name).name.startswith(".")]
    for ending in _ENDINGS[kind]:
        found = [name for name in visible if name.lower().endswith(ending)]
        if len(found) == 1:
            return found[0]
        if found:
            raise TwowayError(
                f"{source}: unpack it and name one of {', '.join(found)} as the {kind}"
            )
    raise TwowayError(f"{source}: no {kind} file ({', '.join(_ENDINGS[kind])}) in this archive")
