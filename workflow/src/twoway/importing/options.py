"""Finding the rows and columns that the user names in an option."""

from collections.abc import Iterable, Sequence

from twoway import headings


def positions(entry: str, names: Sequence[str]) -> list[int]:
    """Where a name is, or the names of a range FIRST..LAST. Case and punctuation may differ."""
    if found := [at for at, name in enumerate(names) if name == entry]:
        return found
    word = headings.plain(entry)
    # Options are split at commas, so each piece of "Weight, kg" must find it.
    pieces = ([name, *name.split(",")] for name in names)
    if found := [
        at for at, some in enumerate(pieces) if word and word in map(headings.plain, some)
    ]:
        return found
    first, last = (
        ([], []) if ".." not in entry else (positions(e, names) for e in entry.split("..", 1))
    )
    return list(range(min(first + last), max(first + last) + 1)) if first and last else []


def chosen(entries: Iterable[str], names: Sequence[str]) -> set[int]:
    return {at for entry in entries for at in positions(entry, names)}
