"""Communities that are known beforehand."""

from typing import Annotated

from twoway.settings.fields import Location, Option, Section, Text


class Known(Section):
    """Calls against known communities, beside the fitted types."""

    centres: Annotated[Text | None, Location(("valencia",)), Option("FILE|valencia")] = None
    """A table of centres, as a path or a URL, or valencia for VALENCIA's centroids."""
