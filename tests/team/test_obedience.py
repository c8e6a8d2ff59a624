"""Every CLang action, said by a coach on the real server and seen in what player 2 then does."""

from dataclasses import replace

import pytest

from tests.team.stage import Scene, stage

KEEPERS = {1: -50 + 0j}, {1: 50 + 0j}


def scene(ball, me, mates=(), opponents=(), cycles=40):
    ours, theirs = KEEPERS[0] | dict(enumerate([me, *mates], 2)), KEEPERS[1] | dict(enumerate(opponents, 2))
    return Scene(ball, ours, theirs, cycles)


ON_THE_BALL = scene(0.6 + 0j, 0j, mates=[-8 + 14j], opponents=[30 - 25j], cycles=25)
IN_OUR_BOX = scene(-44.4 + 0j, -45 + 0j, mates=[-44 + 30j], opponents=[-28 - 12j, -28 + 0j, -28 + 12j], cycles=8)
FAR_FROM_GOAL = scene(22.6 + 0j, 22 + 0j, mates=[0 + 30j], opponents=[0 - 25j], cycles=6)
BEFORE_GOAL = replace(scene(42.6 + 0j, 42 + 0j, mates=[0 + 30j], opponents=[0 - 25j], cycles=10), theirs={1: 51 + 25j})
THEY_HAVE_IT = scene(9.4 + 20j, -5 + 5j, mates=[-5 + 20j], opponents=[10 + 20j, -5 - 20j], cycles=12)
THEIR_FREE_KICK = replace(THEY_HAVE_IT, mode="free_kick_opp", cycles=55)
AT_HIS_FEET = scene(9.4 + 20j, 3 + 20j, mates=[-40 - 20j], opponents=[10 + 20j], cycles=25)
LOOSE = scene(10 + 0j, -15 + 0j, mates=[25 + 25j], opponents=[45 + 30j], cycles=20)


def ends_near(place, metres=2.5):
    return lambda take: abs(take[-1].ours[2].pos - place) < metres


def kicks_hard(take):
    return max(abs(each.ball.vel) for each in take) > 1.8


def passes_to_3(take):
    return any(each.ours[3].can_kick(each.ball) for each in take)


def dribbles_back(take):
    return take[-1].ball.pos.imag < -8 and abs(take[-1].ball.pos - take[-1].ours[2].pos) < 5


def shoots(take):
    return any(abs(each.ball.vel) > 1.8 and abs(each.ball.vel.imag) < 0.7 * each.ball.vel.real for each in take)


def clears(take):
    return kicks_hard(take) and abs(take[-1].ball.pos - take[0].ball.pos) > 12


def holds(take):
    return all(each.ours[2].can_kick(each.ball) and abs(each.ball.pos) < 2 for each in take)


def runs_for_the_ball(take):
    return abs(take[-1].ours[2].pos - 10) < 10


def goes_for_the_owner(take):
    distances = [abs(each.ours[2].pos - each.theirs[2].pos) for each in take]
    return min(distances) < distances[0] - 4


def holds_the_line(take):
    return abs(take[-1].ours[2].pos.real - 5) < 2


OBEDIENCE = {
    "(pos (pt -30 -20))": (THEIR_FREE_KICK, ends_near(-30 - 20j)),
    "(home (rec (pt -34 -24) (pt -26 -16)))": (THEIR_FREE_KICK, ends_near(-30 - 20j)),
    "(mark {3})": (THEIR_FREE_KICK, ends_near(-6 - 19j)),
    "(markl {3})": (THEIR_FREE_KICK, ends_near(-3.6 - 16.2j)),
    "(markl (pt -25 20))": (THEIR_FREE_KICK, ends_near(-21 + 20j)),
    "(oline (pt 5 0))": (THEIR_FREE_KICK, holds_the_line),
    "(tackle {2})": (THEY_HAVE_IT, goes_for_the_owner),
    "(intercept)": (replace(LOOSE, ours=LOOSE.ours | {3: 20 + 18j}), runs_for_the_ball),
    "(pass {3})": (ON_THE_BALL, passes_to_3),
    "(pass (arc (pt -8 14) 0 15 0 360))": (ON_THE_BALL, passes_to_3),
    "(bto {3})": (ON_THE_BALL, passes_to_3),
    "(dribble (pt -5 -25))": (ON_THE_BALL, dribbles_back),
    "(bto (pt -5 -25) {d})": (ON_THE_BALL, dribbles_back),
    "(clear (rec (pt -52.5 -20) (pt -36 20)))": (IN_OUR_BOX, clears),
    "(shoot)": (FAR_FROM_GOAL, shoots),
    "(hold)": (ON_THE_BALL, holds),
}


@pytest.mark.parametrize("action", OBEDIENCE)
def test_he_obeys_do_and_dont_stops_him(action):
    setting, obeys = OBEDIENCE[action]
    do = f"(do our {{2}} {action})"
    takes = stage(setting, "", do, f"{do} (dont our {{2}} {action})")
    assert [obeys(take) for take in takes] == [False, True, False]


def test_he_reckons_with_the_type_that_he_is_told_he_has():
    """Told that he kicks twice as hard as he does, he kicks half as hard."""
    stronger = {"player::kick_power_rate_delta_min": 0.027, "player::kick_power_rate_delta_max": 0.0271}
    shoot, told = "(do our {2} (shoot))", "(do our {2} (shoot) (htype 1))"
    takes = stage(FAR_FROM_GOAL, shoot, told, f"{told} (dont our {{2}} (htype 1))", **stronger)
    assert [abs(take[1].ball.vel) + abs(take[2].ball.vel) > 3.2 for take in takes] == [True, False, True]


INCLINATIONS = {
    "(shoot)": (BEFORE_GOAL, shoots),
    "(intercept)": (LOOSE, runs_for_the_ball),
    "(tackle {0})": (AT_HIS_FEET, goes_for_the_owner),
    "(pos (rec (pt -20 -10) (pt 0 10)))": (THEIR_FREE_KICK, ends_near(-10 + 0j, 5)),
    "(dribble (rec (pt 3 -34) (pt 53 34)))": (
        replace(ON_THE_BALL, cycles=35),
        lambda take: any(each.ours[2].can_kick(each.ball) and each.ball.pos.real > 8 for each in take),
    ),
    "(pass {3})": (
        scene(0.6 + 0j, 0j, mates=[25 + 15j], opponents=[6 - 2j, 30 - 30j], cycles=25),
        lambda take: kicks_hard(take) and passes_to_3(take),
    ),
}


@pytest.mark.parametrize("action", INCLINATIONS)
def test_dont_stops_what_he_would_do_by_himself(action):
    setting, does = INCLINATIONS[action]
    takes = stage(setting, "", f"(dont our {{2}} {action})")
    assert [does(take) for take in takes] == [True, False]


def test_advice_is_in_his_own_frame_on_the_right_too():
    (take,) = stage(THEIR_FREE_KICK, "(do our {2} (pos (pt -30 -20)))", side="r")
    assert ends_near(-30 - 20j)(take)
