"""The output of programs that classify sequences, as identifiers and paths of ranked names."""

import re
from collections.abc import Iterable, Sequence
from itertools import chain, islice

from twoway.headings import RANKS
from twoway.importing.grid import HEAD, is_number, tidy

#: The bootstrap support below which SINTAX's and RDP's authors advise against using a name.
CUTOFF = 0.8

Classified = list[tuple[str, str]]  # an identifier and a lineage with a prefix on each name

_RANKED = re.compile(r"(?P<name>[a-z]:.*?)\((?P<support>[\d.]+)\)(?:,|$)")
_RANKS = ("domain", "superkingdom", *RANKS)


def read_classified(rows: Iterable[Sequence[str]]) -> Classified | None:
    """The lineages in rows of cells, if one of these programs wrote them."""
    rows = iter(rows)
    head = [row for row in islice(rows, HEAD) if len(row) > 1]
    tidied = ([tidy(cell) for cell in row] for row in chain(head, rows) if len(row) > 1)
    if any(_RANKED.match(row[1]) and row[2:3] in (["+"], ["-"]) for row in head):
        found = list(tidied)
        is_cut = any(any(row[3:4]) for row in found)
        return [(row[0].split(";size=")[0].rstrip(";"), _sintax(row, is_cut)) for row in found]
    if any(re.match(r"superkingdom:[^;]*;[\d.]+;", row[1]) for row in head):  # BLCA
        return [(row[0], ";".join(row[1].split(";")[::2])) for row in tidied]
    if any(len(row) > 7 and row[-2] in _RANKS and is_number(row[-1]) for row in head):
        return [(row[0], _rdp(row[2:])) for row in tidied]
    return None


def _sintax(row: Sequence[str], is_cut: bool) -> str:
    """The fourth column is the second, cut at the threshold that the user chose."""
    if is_cut:
        return row[3] if len(row) > 3 else ""
    found = _RANKED.finditer(row[1])
    return ";".join(match["name"] for match in found if float(match["support"]) >= CUTOFF)


def _rdp(cells: Sequence[str]) -> str:
    return ";".join(
        f"{rank}:{name}"
        for name, rank, support in zip(cells[::3], cells[1::3], cells[2::3], strict=False)
        if rank in _RANKS and is_number(support) and float(support.replace(",", ".")) >= CUTOFF
    )
