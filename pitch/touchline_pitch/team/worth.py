"""What it is worth to have the ball somewhere, roughly as the chance that it leads to a goal."""

import math

from touchline.compiled import kernel
from touchline.rcss.parameters import SERVER_DEFAULTS
from touchline.rcss.pitch import HALF_LENGTH
from touchline_pitch.physics.bodies import BALL_DECAY
from touchline_pitch.team.reach import CATCH_REACH, Runners, length

GOAL = complex(HALF_LENGTH, 0)
OUR_GOAL = -GOAL
POST = SERVER_DEFAULTS["goal_width"] / 2
SHOOTING_RANGE = 24


@kernel
def likely(margin: float) -> float:
    """From a margin, in units of its own uncertainty, to a chance."""
    return 1 / (1 + math.exp(-min(max(margin, -30), 30)))


@kernel
def worth(point: complex) -> float:
    """By the place alone. For the other team's, give the opposite point."""
    upfield = (point.real + HALF_LENGTH) / (2 * HALF_LENGTH)
    return 0.01 + 0.07 * upfield + 0.3 * math.exp(-length(GOAL - point) / 13)


@kernel
def prospect(point: complex, cycles: int, opponents: Runners) -> float:
    """For a player who gets the ball there in so many cycles: the place, his room to run on, and his shot."""
    to_goal = length(GOAL - point)
    forward = (GOAL - point) / max(to_goal, 1)
    room, space = max(to_goal - 8, 0), 8.0
    for player in range(len(opponents.facing)):
        offset = (opponents.drift[1, player] - point) * forward.conjugate()
        distance = length(offset)
        lead = distance - 1 - 0.6 * cycles
        space = min(space, lead)
        # The first run, in steps of 3 m, at whose end this opponent is there before him.
        run = 0.0
        while run < room and length(offset - run) - 1 - 0.6 * cycles > 1.2 * run:
            run += 3
        room = min(room, max(run - 3, 0) + min(max(lead, 0), 3) / 2)
    value = (worth(point) + worth(point + forward * room)) / 2 * (0.88 + 0.015 * max(space, 0))
    if to_goal < SHOOTING_RANGE:
        value += 0.7 * _shooting_chance(point, cycles, opponents) * (1 - value)
    return value


@kernel
def _shooting_chance(point: complex, cycles: int, opponents: Runners) -> float:
    """A quick estimate, which lets the opponents cover a little ground while the ball travels to the shooter."""
    best = -30.0
    for side in range(-2, 3):
        aim = complex(HALF_LENGTH, side * (POST - 1) / 2) - point
        distance = max(length(aim), 0.1)
        margin = 30.0
        for player in range(len(opponents.facing)):
            offset = (opponents.drift[1, player] - point) * aim.conjugate() / distance
            along = min(max(offset.real, 0), distance)
            flight = math.log(1 - along * (1 - BALL_DECAY) / 2.6) / math.log(BALL_DECAY)
            reach = CATCH_REACH + 0.7 * max(flight - 1, 0) + 0.3 * cycles
            margin = min(margin, (length(offset - along) - reach) / (0.4 + 0.03 * along))
        best = max(best, margin)
    return likely(best - 1)
