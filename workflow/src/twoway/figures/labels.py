"""Users' names as labels: shortened, and with Latin names in italics."""

import re

_NOT_LATIN = (
    r"(?!(?i:z?otus?|asv|denovo|seq|sequence|feature|taxon|taxa|species|genus|family|other|diverse"
    r"|empty|unclassified|uncultured|unknown|unassigned|spp|subsp|cluster|group|clade|complex|type"
    r"|strain|bacterium|oral|sensu|incertae|and|with)(?![a-z]))"
)
_GENUS = rf"{_NOT_LATIN}[A-Z][a-z]{{2,}}|[A-Z]\. ?[a-z]{{3,}}"  # Sneathia, or L. iners
_LATIN = re.compile(rf"(?<![A-Za-z…])((?:{_GENUS})(?: {_NOT_LATIN}[a-z]{{3,}})*)(?![A-Za-z])")


class TaxonLabel(str):
    """Text whose Latin names are drawn in italics."""


def plain(text: str, limit: int = 40) -> str:
    """Text on one line, cut in the middle if it is too long."""
    if len(text) > limit:
        text = f"{text[: limit // 2]}…{text[-((limit - 1) // 2) :]}"
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)


def taxon_label(name: str, limit: int = 40) -> TaxonLabel:
    """The label of a taxon (`Sneathia1`), or of text that names some (`c1 Lactobacillus iners`)."""
    return TaxonLabel(plain(name.replace("_", " ").strip(), limit))


def latin_runs(name: str) -> list[tuple[str, bool]]:
    """The pieces of a name, with spaces for underscores, and whether each is set in italics."""
    pieces = _LATIN.split(name.replace("_", " ").strip())
    return [(piece, place % 2 == 1) for place, piece in enumerate(pieces) if piece]
