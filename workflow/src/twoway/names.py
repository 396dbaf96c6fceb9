"""Making names unique, and quoting a few of them in a message."""

from collections import Counter
from collections.abc import Iterable, Sequence

from twoway.wording import first_few


def distinct(names: Iterable[str]) -> list[str]:
    """The names, with _2, _3 and so on after repeats."""
    result = list(names)
    taken = set(result)
    seen: Counter[str] = Counter()
    for position, name in enumerate(result):
        seen[name] += 1
        if seen[name] > 1:
            while f"{name}_{seen[name]}" in taken:
                seen[name] += 1
            result[position] = f"{name}_{seen[name]}"
            taken.add(result[position])
    return result


def listed(names: Sequence[str], most: int = 5) -> str:
    """A few of the names, for a message."""
    return first_few([repr(name[:60]) for name in names], most)
