"""The two mixture models."""

from typing import Annotated, Literal

from twoway.settings.fields import Count, CountOrAuto, CountOrZero, Option, Section


class Model(Section):
    """Fitting community types."""

    lead: Literal["composition", "pcoa"] = "composition"
    """The model that leads the report: composition or pcoa."""
    k: Annotated[CountOrAuto, Option("N|auto", ("-k", "--k"))] = "auto"
    """Number of community types; auto gives one to each community that recurs."""
    max_k: Count = 15
    """The largest k that auto tries."""
    resamples: Count = 8
    """composition: resamplings behind each type's support."""
    ways: Literal[1, 2, 3] = 2
    """composition: most types in one sample, 1 to 3."""
    rounds: CountOrZero = 5
    """pcoa: rounds of 2-way k-means."""
    restarts: Count = 10
    """Starts of k-means for pcoa; composition tries four times as many for each new type."""
