"""The output of programs that classify sequences, as identifiers and paths of ranked names."""

import re
from collections.abc import Sequence

from twoway.headings import RANKS
from twoway.importing.grid import is_number

#: The bootstrap support below which SINTAX's and RDP's authors advise against using a name.
CUTOFF = 0.8

Classified = list[tuple[str, str]]  # an identifier and a lineage with a prefix on each name

_RANKED = re.compile(r"(?P<name>[a-z]:.*?)\((?P<support>[\d.]+)\)(?:,|$)")
_RANKS = ("domain", "superkingdom", *RANKS)


def read_classified(rows: Sequence[Sequence[str]]) -> Classified | None:
    """The lineages in rows of tab-separated cells, if one of these programs wrote them."""
    first = rows[:20]
    if any(len(row) > 2 and _RANKED.match(row[1]) and row[2] in ("+", "-") for row in first):
        is_cut = any(len(row) > 3 and row[3] for row in rows)
        return [(row[0].split(";size=")[0].rstrip(";"), _sintax(row, is_cut)) for row in rows]
    if any(len(row) == 2 and re.match(r"superkingdom:[^;]*;[\d.]+;", row[1]) for row in first):
        return [(row[0], ";".join(row[-1].split(";")[::2])) for row in rows]  # BLCA
    if any(len(row) > 7 and row[-2] in _RANKS and is_number(row[-1]) for row in first):
        return [(row[0], _rdp(row[2:])) for row in rows]
    return None


def _sintax(row: Sequence[str], is_cut: bool) -> str:
    """The fourth column is the second, cut at the threshold that the user chose."""
    if is_cut:
        return row[3] if len(row) > 3 else ""
    found = _RANKED.finditer(row[1] if len(row) > 1 else "")
    return ";".join(match["name"] for match in found if float(match["support"]) >= CUTOFF)


def _rdp(cells: Sequence[str]) -> str:
    return ";".join(
        f"{rank}:{name}"
        for name, rank, support in zip(cells[::3], cells[1::3], cells[2::3], strict=False)
        if rank in _RANKS and is_number(support) and float(support.replace(",", ".")) >= CUTOFF
    )
