"""The reference sequences and tables."""

from typing import Annotated, Literal

from pydantic import BeforeValidator

from twoway.settings.fields import Checksum, Location, Option, Section, Text, must_be

_MOTHUR = "https://mothur.s3.us-east-2.amazonaws.com/wiki"
_PACKAGED = Location(keywords=("gold", "ampliconnoise"))

_SPECIES = [
    "https://ftp.ncbi.nlm.nih.gov/refseq/TargetedLoci/Bacteria/bacteria.16SrRNA.fna.gz",
    "https://eutils.ncbi.nlm.nih.gov/entrez/eutils/efetch.fcgi"
    "?db=nuccore&rettype=fasta&retmode=text&id=AY724739,GQ046543,AY724742,AY078425",
]

#: Those on which the names of sequences depend.
NAMING_SETTINGS = [
    f"reference.{name}"
    for name in "sequences taxonomy species habitat checksums.sequences checksums.taxonomy".split()  # noqa: SIM905
]

Source = Annotated[Text, _PACKAGED]
# One location is not split at its commas, which URLs may hold.
Sources = Annotated[
    list[Text],
    BeforeValidator(
        lambda given: given if isinstance(given, list | tuple) else [given] * bool(given)
    ),
    must_be("a list of FASTA files or URLs"),
    _PACKAGED,
]


class ReferenceChecksums(Section):
    """For URLs, as sha256:HEX or md5:HEX."""

    alignment: Checksum = None
    sequences: Checksum = None
    taxonomy: Checksum = None
    lookup_titanium: Checksum = None
    lookup_flx: Checksum = None


class Reference(Section):
    """Each is a path or a URL, of a plain file or an archive that holds it.
    "gold" and "ampliconnoise" name the files of Debian's microbiomeutil-data and ampliconnoise.
    """

    alignment: Source = f"{_MOTHUR}/silva.seed_v138_2.tgz"
    sequences: Source = f"{_MOTHUR}/trainset19_072023.pds.tgz"
    taxonomy: Source = f"{_MOTHUR}/trainset19_072023.pds.tgz"
    species: Sources = _SPECIES
    """FASTA files whose headers name species: NCBI's RefSeq 16S set, and BVAB1 and Sneathia amnii,
    which it lacks."""
    habitat: Annotated[Literal["auto", "none", "vagina", "gut", "mouth", "skin"], Option()] = "auto"
    """Settles ties of species: vagina, gut, mouth, skin or none; auto infers it by sample."""
    lookup_titanium: Source = f"{_MOTHUR}/lookup_titanium.zip"
    lookup_flx: Source = f"{_MOTHUR}/lookup_gsflx.zip"
    mock: Annotated[Text | None, _PACKAGED] = None
    """FASTA of the mock community's true sequences, for the error rate."""
    checksums: ReferenceChecksums = ReferenceChecksums()
