"""Numbers and lists as they stand in a sentence."""

from collections.abc import Sequence


def counted(number: float, noun: str, plural: str = "") -> str:
    """`1 axis`, or `1,200 samples`."""
    return f"{number:,.0f} {noun if number == 1 else plural or noun + 's'}"


def joined(words: Sequence[str]) -> str:
    """`a, b and c`."""
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def first_few(words: Sequence[str], most: int) -> str:
    """`a, b and 7 more`."""
    rest = f" and {len(words) - most:,} more" if len(words) > most else ""
    return ", ".join(words[:most]) + rest
