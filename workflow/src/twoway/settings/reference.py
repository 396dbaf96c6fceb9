"""The reference sequences and tables."""

from typing import Annotated

from twoway.settings.fields import Checksum, Location, Section, Text

_MOTHUR = "https://mothur.s3.us-east-2.amazonaws.com/wiki"
_PACKAGED = Location(keywords=("gold", "ampliconnoise"))

Source = Annotated[Text, _PACKAGED]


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
    lookup_titanium: Source = f"{_MOTHUR}/lookup_titanium.zip"
    lookup_flx: Source = f"{_MOTHUR}/lookup_gsflx.zip"
    mock: Annotated[Text | None, _PACKAGED] = None
    """FASTA of the mock community's true sequences, for the error rate."""
    checksums: ReferenceChecksums = ReferenceChecksums()
