"""Reproducing the paper."""

from typing import Literal

from twoway.settings.fields import Flag, Section


class Paper(Section):
    """The comparison with the paper."""

    simulations: Flag = False
    """Also draw the paper's figures 1 to 6."""
    scorecard: Literal["reproduction", "replication", "none"] = "none"
    """reproduction (the paper's own study), replication (any other) or none."""
