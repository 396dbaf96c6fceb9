"""The references that Debian packages, which settings name as gold and ampliconnoise."""

from pathlib import Path

from twoway.errors import TwowayError

_GOLD = "/usr/share/microbiomeutil-data/RESOURCES/rRNA16S.gold"
_NOISE = "/usr/share/ampliconnoise/Data/LookUp"
_FILES = {
    "gold": {
        "alignment": f"{_GOLD}.NAST_ALIGNED.fasta",
        "sequences": f"{_GOLD}.fasta",
        "taxonomy": f"{_GOLD}.fasta",
        "species": f"{_GOLD}.fasta",
    },
    "ampliconnoise": {
        "lookup_titanium": f"{_NOISE}_Titanium.dat",
        "lookup_flx": f"{_NOISE}_E123.dat",
    },
}
_PACKAGES = {"gold": "microbiomeutil-data", "ampliconnoise": "ampliconnoise"}


def packaged_file(name: str, location: str | None) -> str | None:
    """The file that the setting reference.`name` stands for, or None if it names no package."""
    if location not in _FILES:
        return None
    if name not in _FILES[location]:
        raise TwowayError(f"reference.{name} cannot be {location}, which has no such file")
    if not Path(file := _FILES[location][name]).exists():
        raise TwowayError(
            f"reference.{name} is {location}, which is not installed: "
            f"run `sudo apt-get install {_PACKAGES[location]}`"
        )
    return file
