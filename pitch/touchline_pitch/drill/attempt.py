"""When a set-up is over, and how it ended.

The trainer and every player ask this of the same frame. So the players know to stand still in the cycle in which the
trainer moves them, and start the next set-up at rest.
"""

import math
from collections.abc import Iterable, Mapping
from enum import StrEnum

from touchline_pitch.drill.setups import PASSER
from touchline_pitch.physics.bodies import Ball, Player

HOLD_CYCLES = 5
PASS_CYCLES = 15


class Outcome(StrEnum):
    COMPLETE = "complete"
    INTERCEPTED = "intercepted"
    LOST = "lost"
    HELD = "held"


class SetUpWatch:
    """Notices each new set-up: the ball lies at rest somewhere new."""

    def __init__(self) -> None:
        self.number = -1
        self.began = 0
        self._spot: complex | None = None

    def is_new(self, time: int, ball: Ball) -> bool:
        if ball.vel or ball.pos == self._spot:
            return False
        self.number, self.began, self._spot = self.number + 1, time, ball.pos
        return True


def judge(age: int, ball: Ball, ours: Mapping[int, Player], theirs: Mapping[int, Player]) -> Outcome | None:
    """The outcome, if the frame `age` cycles after the set-up's own is its last."""
    if not ball.vel:
        return Outcome.HELD if age + 1 >= HOLD_CYCLES else None
    mate = _nearest_kicker(ball, (player for player in ours.values() if player.unum != PASSER))
    opponent = _nearest_kicker(ball, theirs.values())
    if min(mate, opponent) < math.inf:
        return Outcome.COMPLETE if mate < opponent else Outcome.INTERCEPTED
    return Outcome.LOST if age >= PASS_CYCLES else None


def _nearest_kicker(ball: Ball, players: Iterable[Player]) -> float:
    """How far from the ball the nearest of those who can kick it is."""
    nearest = math.inf
    for player in players:
        if player.can_kick(ball):
            nearest = min(nearest, abs(ball.pos - player.pos))
    return nearest
