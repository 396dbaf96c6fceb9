"""The two mixture models."""

from typing import Annotated, Literal

from twoway.settings.fields import Count, CountOrAuto, CountOrZero, Option, Section


class Model(Section):
    """Fitting community types."""

    lead: Literal["composition", "pcoa"] = "composition"
    """The model that chooses k and leads the report: composition or pcoa."""
    k: Annotated[CountOrAuto, Option("N|auto", ("-k", "--k"))] = "auto"
    """Number of community types; auto chooses by stability under resampling."""
    max_k: Count = 12
    """The largest k that auto tries."""
    resamples: Count = 8
    """Resamplings for each k that auto tries."""
    ways: Literal[1, 2, 3] = 2
    """composition: most types in one sample, 1 to 3."""
    rounds: CountOrZero = 5
    """pcoa: rounds of 2-way k-means."""
    restarts: Count = 10
    """Starts of each fit."""
