"""A check that a figure can be read."""

import numpy as np
import pytest

from twoway.figures.drawing import PAGE
from twoway.figures.marks import Label


@pytest.fixture
def legible():
    """Fail on text that overlaps or on a figure that is too wide, and give its texts."""

    def check(drawing, widest=PAGE):
        labels = [mark for mark in drawing.marks if isinstance(mark, Label)]
        left, top, right, bottom = (np.array([label.box for label in labels]) + [1, 1, -1, -1]).T  # noqa: RUF005
        overlaps = (left[:, None] < right) & (top[:, None] < bottom)
        clashes = np.argwhere(np.triu(overlaps & overlaps.T, 1))
        assert [(labels[a].text, labels[b].text) for a, b in clashes] == []
        assert np.isfinite(drawing.page).all() and drawing.page[2] <= widest
        assert drawing.numbers.index.name
        return [label.text for label in labels]

    return check
