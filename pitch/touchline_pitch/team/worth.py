"""What it is worth to have the ball somewhere, roughly as the chance that it leads to a goal."""

import math

from touchline.compiled import kernel
from touchline.rcss.parameters import SERVER_DEFAULTS
from touchline.rcss.pitch import HALF_LENGTH
from touchline_pitch.team.reach import CATCH_REACH, Floats, Points, Runners, length

GOAL = complex(HALF_LENGTH, 0)
OUR_GOAL = -GOAL
POST = SERVER_DEFAULTS["goal_width"] / 2
SHOOTING_RANGE = 24
HASTE = 0.0004
"""What a cycle is worth."""
_LONGEST_PASS = 28


@kernel
def likely(margin: float) -> float:
    """From a margin, in units of its own uncertainty, to a chance."""
    return 1 / (1 + math.exp(-min(max(margin, -30), 30)))


@kernel
def worth(point: complex) -> float:
    """By the place alone. For the other team's, give the opposite point."""
    distance = length(GOAL - point)
    # From beside the goal, little of it can be seen.
    facing = min(max(HALF_LENGTH - point.real, 0) + 3, distance) / max(distance, 1)
    return 0.22 - 0.0018 * distance + 0.3 * (0.7 + 0.3 * facing) * math.exp(-distance / 13)


@kernel
def on_target(ball: complex, crossing: complex) -> float:
    """The chance that a shot at this point of the goal line is not carried wide by the server's noise."""
    distance = max(length(crossing - ball), 0.1)
    clear_of_post = (POST - abs(crossing.imag)) * (HALF_LENGTH - ball.real) / distance
    return likely((clear_of_post - 0.1) / (0.022 * distance + 0.01))


@kernel
def prospect(point: complex, cycles: int, opponents: Runners) -> float:
    """For a player who gets the ball there in so many cycles: the place, his room to run on, and his shot."""
    to_goal = length(GOAL - point)
    forward = (GOAL - point) / max(to_goal, 1)
    room, space = max(to_goal - 8, 0), 6.0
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
    value = (worth(point) + worth(point + forward * room)) / 2 * (0.94 + 0.01 * max(space, 0))
    if to_goal < SHOOTING_RANGE:
        value += 0.8 * _shooting_chance(point, cycles, opponents) * (1 - value)
    return value


@kernel
def onward(point: complex, cycles: int, value: float, mates: Points, values: Floats, opponents: Runners) -> float:
    """The `value` of a place, raised if a pass from there to one of these team-mates promises more."""
    best = value
    for mate in range(len(mates)):
        if values[mate] > best and 3 < length(mates[mate] - point) < _LONGEST_PASS:
            chance = likely(_lane(point, mates[mate], 1 + 0.15 * cycles, opponents))
            best = max(best, chance * values[mate])
    # Less than the pass itself, or he would put it off for ever.
    return value + 0.6 * (best - value)


@kernel
def _shooting_chance(point: complex, cycles: int, opponents: Runners) -> float:
    """A quick estimate, which lets the opponents cover a little ground while the ball travels to the shooter."""
    best = 0.0
    for side in range(-2, 3):
        aim = complex(HALF_LENGTH, side * (POST - 1) / 2)
        past = likely(_lane(point, aim, CATCH_REACH + 0.3 * cycles, opponents) - 1)
        best = max(best, past * on_target(point, aim))
    return best


@kernel
def _lane(start: complex, end: complex, reach: float, opponents: Runners) -> float:
    """The margin by which a hard kick gets past the opponents, each of whom has this reach when it is made."""
    distance = max(length(end - start), 0.1)
    turn = (end - start).conjugate() / distance
    margin = 30.0
    for player in range(len(opponents.facing)):
        offset = (opponents.drift[1, player] - start) * turn
        along = min(max(offset.real, 0), distance)
        flight = along * (0.38 + 0.006 * along)
        margin = min(margin, (length(offset - along) - reach - 0.7 * max(flight - 1, 0)) / (0.4 + 0.03 * along))
    return margin
