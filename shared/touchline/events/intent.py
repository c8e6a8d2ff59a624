"""What a kick was meant to be, judged from the pitch as the kicker saw it and from the ball as it left him."""

from functools import lru_cache
from math import hypot

import numpy as np
from numpy.typing import NDArray

from touchline.events.moments import Moment
from touchline.rcss.frames import PRESENT
from touchline.rcss.pitch import HALF_LENGTH, LEFT, TEAM_SIZE

# Speeds are in metres a cycle, and the ball's is as the frame after the kick shows it.
HARDEST_DRIBBLE = 1.4
SOFTEST_PASS = 0.9
JOG = 0.6
"""Passers leave their receivers a margin: this pace names the receiver more often than a player's top speed does."""
SPRINT = 1.0
REACH = 1.0
LONGEST_SAFE_PASS = 15
"""In cycles. Near his own goal, a player who kicks to where nobody can be sooner is clearing the ball."""

LONGEST_SHOT = 30.0
WIDEST_MISS = 3.0
STEEPEST_SHOT = 2.0
"""A ball that goes across the pitch over twice as fast as along it is a cross."""

_CYCLES = np.arange(1, 41)


def receiver(kick: Moment, decay: float) -> int | None:
    """The team-mate who could first meet the ball at a jog, or failing that comes closest. None if it was no pass."""
    speed = hypot(kick.vx, kick.vy)
    if speed < SOFTEST_PASS:
        return None
    path = complex(kick.vx, kick.vy) * _roll(decay)
    to_run = np.abs(_team(kick)[:, np.newaxis] - path) - REACH
    if speed > HARDEST_DRIBBLE:
        to_run[kick.unum - 1] = np.inf
    short = to_run - JOG * _CYCLES
    meeting = np.flatnonzero((short <= 0).any(axis=0))
    player = int(short[:, meeting[0]].argmin() if len(meeting) else short.min(axis=1).argmin())
    if in_own_third(kick) and not (len(meeting) and meeting[0] < LONGEST_SAFE_PASS):
        return None
    if (to_run[player] > SPRINT * _CYCLES).all():
        return None
    return None if player + 1 == kick.unum else player + 1


def aimed_at(kick: Moment) -> int | None:
    """The team-mate most nearly in line with the kick. In the drill a pass goes straight at its receiver."""
    team = _team(kick)
    team[kick.unum - 1] = np.inf
    mates = np.flatnonzero(np.isfinite(team))
    off_line = np.abs(np.angle(team[mates] * complex(kick.vx, -kick.vy)))
    return int(mates[off_line.argmin()]) + 1 if len(mates) else None


def shot_miss(kick: Moment, decay: float, goal_width: float) -> float | None:
    """How far outside the nearer post a shot would go, or less than 0 if it is on target. None if it was no shot."""
    ahead = 1 if kick.side == LEFT else -1
    to_go, speed = HALF_LENGTH - ahead * kick.x, ahead * kick.vx
    if hypot(to_go, kick.y) > LONGEST_SHOT or not is_hard(kick) or abs(kick.vy) >= STEEPEST_SHOT * speed:
        return None
    if speed * _roll(decay)[-1] < to_go:
        return None
    miss = abs(kick.y + kick.vy / speed * to_go) - goal_width / 2
    return miss if miss <= WIDEST_MISS else None


def is_hard(kick: Moment) -> bool:
    return hypot(kick.vx, kick.vy) > HARDEST_DRIBBLE


def in_own_third(kick: Moment) -> bool:
    return (kick.x if kick.side == LEFT else -kick.x) < -HALF_LENGTH / 3


def _team(kick: Moment) -> NDArray[np.complex128]:
    """Where the kicker's team stood, seen from the ball. Absent players are infinitely far away."""
    frame, team = kick.frames.records[kick.row], slice(kick.side * TEAM_SIZE, (kick.side + 1) * TEAM_SIZE)
    positions = frame["position"][team] @ (1, 1j) - complex(kick.x, kick.y)
    return np.where(frame["flags"][team] & PRESENT, positions, np.inf)


@lru_cache(maxsize=8)
def _roll(decay: float) -> NDArray[np.float64]:
    """How far the ball has gone after each cycle, as a multiple of its velocity after the first."""
    return np.cumsum(np.clip(decay, 0.01, 1) ** (_CYCLES - 2.0))
