"""Reproducing the paper."""

from typing import TYPE_CHECKING, Literal

from twoway.settings.fields import Flag, Section

if TYPE_CHECKING:
    from twoway.settings import Settings


class Paper(Section):
    """The comparison with the paper."""

    simulations: Flag = False
    """Also draw the paper's figures 1 to 6."""
    scorecard: Literal["reproduction", "replication", "none"] = "none"
    """reproduction (the paper's own study), replication (any other) or none."""


def is_reproduction(settings: "Settings") -> bool:
    """The paper's settings on any other input are a replication, whatever the config calls them."""
    return (
        settings.paper.scorecard == "reproduction"
        and settings.route == "archive"
        and list(settings.input.accessions) in (["SRP002462"], [])
    )
