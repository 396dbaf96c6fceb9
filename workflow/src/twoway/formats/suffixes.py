"""Refusing an output name that promises a format which is not written."""

from pathlib import Path

from twoway.errors import TwowayError

#: Endings for tab-separated text.
TEXT = (".tsv", ".txt", ".tab")


def check_suffix(output: Path, *endings: str) -> None:
    """Refuse a name with an ending other than these. A name without any gets the first format."""
    if output.suffix and not output.name.lower().endswith(endings):
        *others, last = endings
        choices = f"{', '.join(others)} or {last}" if others else last
        raise TwowayError(
            f"{output}: this command does not write {output.suffix} files; "
            f"give -o a name that ends in {choices}"
        )
