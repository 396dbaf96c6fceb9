"""Communities that are known beforehand."""

from typing import Annotated

from twoway.settings.fields import Location, Option, Section, Text

VALENCIA_CHECKSUM = "sha256:9d18456724e439a1e828ff2dd34dd12e51cc08729ae025aaafabe05390093e96"


class Known(Section):
    """Calls against known communities, beside the fitted types."""

    centres: Annotated[Text | None, Location(("valencia",)), Option("FILE|valencia")] = None
    """A table of centres, as a path or a URL, or valencia for VALENCIA's centroids."""
    valencia_url: Text = (
        "https://raw.githubusercontent.com/ravel-lab/VALENCIA/"
        "8559d454387479f7155333693d854961463c3b15/CST_centroids_012920.csv"
    )
    """Where valencia comes from. A mirror must hold the same bytes."""
