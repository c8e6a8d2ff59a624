"""Noticing that the opponent has changed."""

import numpy as np
from numpy.typing import NDArray

from touchline_learner.passing.examples import Floats

SHORTEST = 30
"""The fewest passes on either side of a change."""


def change_point(chances: Floats, completed: NDArray[np.bool_], alarm: float) -> int | None:
    """The first pass after which clearly more or fewer are completed than one model of them all expects.

    This is the score test for a shift in the log odds, at the place where it is largest. `alarm` is in standard
    deviations.
    """
    if len(chances) <= 2 * SHORTEST:
        return None
    surplus, variance = np.cumsum(completed - chances), np.cumsum(chances * (1 - chances))
    before = (variance / variance[-1])[SHORTEST:-SHORTEST]
    excess = surplus[SHORTEST:-SHORTEST] - before * surplus[-1]
    # The half keeps one or two freak outcomes among near certainties from counting as a change.
    deviations = (abs(excess) - 0.5) / np.sqrt(variance[-1] * before * (1 - before) + 0.5)
    place = int(deviations.argmax())
    return SHORTEST + place + 1 if deviations[place] > alarm else None
