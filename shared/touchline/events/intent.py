"""What a kick was meant to be, judged from the pitch as the kicker saw it and the ball as it left him."""

from math import hypot

import numpy as np

from touchline.events.moments import Moment
from touchline.rcss.pitch import HALF_LENGTH, LEFT, TEAM_SIZE


def receiver(kick: Moment, decay: float, *, maybe_himself: bool) -> int | None:
    """The uniform number of the team-mate for whom a kick was meant; None if it was not a pass."""
    team = slice(kick.side * TEAM_SIZE, (kick.side + 1) * TEAM_SIZE)
    frame = kick.frames.records[kick.row]
    players = frame["position"][team] @ (1, 1j)
    cycles = np.arange(1, 31)
    path = complex(kick.x, kick.y) + complex(kick.vx, kick.vy) / decay * np.cumsum(decay ** (cycles - 1))
    cost = (np.abs(players[:, None] - path) - 0.5 * cycles).min(axis=1)
    cost[frame["flags"][team] & 1 == 0] = np.inf
    if not maybe_himself or hypot(kick.vx, kick.vy) > 1.2:
        cost[kick.unum - 1] = np.inf
    best = int(cost.argmin())
    return None if best == kick.unum - 1 or cost[best] == np.inf else best + 1


def goal_line_crossing(kick: Moment, decay: float) -> float | None:
    """The y at which the ball, left alone, would cross the opponents' goal line."""
    ahead = 1 if kick.side == LEFT else -1
    to_go, speed = HALF_LENGTH - ahead * kick.x, ahead * kick.vx
    if speed <= 0 or speed / decay < to_go * (1 - decay):
        return None
    return kick.y + kick.vy / speed * to_go
