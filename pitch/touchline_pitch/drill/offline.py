"""The drill without a server: the same set-ups, skills and physics, called directly."""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import NamedTuple

from touchline_pitch.drill.attempt import Outcome, judge
from touchline_pitch.drill.setups import PASSER, Drill, SetUp
from touchline_pitch.drill.skills import FULL_POWER, intercept, pass_to
from touchline_pitch.physics.motion import advance


class Played(NamedTuple):
    setup: SetUp
    receiver: int | None
    """An index into `setup.receivers`; None if the passer held the ball."""
    outcome: Outcome
    cycles: int


def pass_always(setup: SetUp) -> Sequence[int]:
    return range(len(setup.receivers))


def play(drill: Drill, advised: Callable[[SetUp], Sequence[int]] = pass_always) -> Iterator[Played]:
    """Play set-ups without end. `advised` gives the indices of the receivers among whom the passer may pick."""
    choices, noise = drill.chance("choices"), drill.chance("noise")
    for number, setup in enumerate(drill.setups()):
        receivers = advised(setup)
        yield play_setup(setup, choices.choice(receivers) if receivers else None, noise, drill.power_at(number))


def play_setup(setup: SetUp, receiver: int | None, chance: Random, opponent_power: float = FULL_POWER) -> Played:
    ball, ours, theirs = setup.bodies()
    players = [*ours.values(), *theirs.values()]
    runners = [(mate, FULL_POWER) for mate in ours.values() if mate.unum != PASSER]
    runners_against = [(opponent, opponent_power) for opponent in theirs.values()]
    if receiver is not None:
        pass_to(setup.receivers[receiver], ours[PASSER], ball).perform(ours[PASSER], ball, chance)
    age = 0
    while (outcome := judge(age, ball, ours, theirs)) is None:
        if ball.vel:
            for runner, power in (*runners, *runners_against):
                intercept(runner, ball, power).perform(runner, ball, chance)
        advance(ball, players, chance)
        age += 1
    return Played(setup, receiver, outcome, age + 1)
