"""Numbers, lists and names as they stand in a sentence."""

from collections.abc import Iterable

from markupsafe import Markup, escape

from twoway.figures.labels import latin_runs
from twoway.percentages import percent
from twoway.wording import counted, joined


def latin(name: str) -> Markup:
    """The name of a taxon or a type as HTML, with its Latin in italics."""
    return Markup().join(
        Markup("<i>{}</i>").format(run) if italic else run for run, italic in latin_runs(name)
    )


def number(value: float) -> str:
    return f"{value:,.0f}"


def listing(items: Iterable[str], most: int = 8) -> Markup:
    """`a, b and c`, or `a, b and 7 more`."""
    words = [escape(item) for item in items]
    if len(words) > most:
        words[most:] = [Markup("{:,} more").format(len(words) - most)]
    return Markup(joined(words))


FILTERS = {f.__name__: f for f in (latin, number, percent, listing)} | {"plural": counted}
