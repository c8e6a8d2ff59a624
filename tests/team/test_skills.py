"""Play without advice, on the real server."""

import re

import pytest

from tests.servers import rcssserver
from tests.team.stage import Scene, stage
from touchline_pitch.client.base import ServerError
from touchline_pitch.client.udp import run_clients
from touchline_pitch.team.eleven import Eleven, play_match, warm_up

REFEREE = {"coach_w_referee": True}


def modes(take):
    return [reading.mode for reading in take]


def test_the_keeper_catches_a_shot_and_restarts_play():
    shot = Scene(-34 + 0j, {1: -49 + 0j, 2: -20 + 20j}, {1: 50 + 0j}, cycles=70, ball_velocity=-2.2 + 0.4j)
    (take,) = stage(shot, "", **REFEREE)
    assert "goalie_catch_ball_our" in modes(take)
    assert take[-1].mode == "play_on"
    assert take[-1].situation.opp_goals == 0


def test_a_forward_who_is_through_scores():
    (take,) = stage(Scene(25.6 + 8j, {1: -50 + 0j, 2: 25 + 8j}, {1: 50 + 0j}, cycles=70), "", **REFEREE)
    assert take[-1].situation.our_goals == 1


@pytest.mark.parametrize(
    ("mode", "ball"),
    [
        ("kick_in_our", 10 + 34j),
        ("corner_kick_our", 51.5 + 33j),
        ("goal_kick_our", -47 + 9j),
        ("free_kick_our", 5 + 5j),
        ("indirect_free_kick_our", 40 + 0j),
    ],
)
def test_a_set_play_is_passed_to_a_team_mate(mode, ball):
    ours = {1: -50 + 0j, 2: ball * 0.8, 3: -20 + 0j}
    (take,) = stage(Scene(ball, ours, {1: 50 + 0j, 2: 45 - 30j}, cycles=95, mode=mode), "", **REFEREE)
    touches = [unum for reading in take for unum, player in reading.ours.items() if player.flag == "k"]
    assert touches[0] != touches[1]
    assert next(each for each in modes(take) if each != mode) == "play_on"


def test_a_drawn_match_goes_through_a_shoot_out_without_a_foul():
    options = {"half_time": 1, "nr_extra_halfs": 0, "pen_nr_kicks": 2, "pen_max_extra_kicks": 0, "kick_off_wait": 2}
    teams, seen = [Eleven("Left"), Eleven("Right")], []
    listener = teams[0].clients[0]
    receive = listener.receive
    listener.receive = lambda message: (seen.append(message), receive(message))[1]
    warm_up()
    with rcssserver(synch_mode=True, auto_mode=True, fullstate_l=True, fullstate_r=True, **options) as server:
        run_clients([client for team in teams for client in team.clients], ports=server.ports)
    calls = [message.split()[-1].rstrip(")") for message in seen if " referee " in message]
    assert calls.count("penalty_taken_l") == calls.count("penalty_setup_l") > 0
    assert calls.count("penalty_taken_r") == calls.count("penalty_setup_r") > 0
    # The server announces any kick or tackle of the keeper's as a foul by the taker (`PenaltyRef::kickTaken`).
    for index, message in enumerate(seen):
        if " referee penalty_foul" in message:
            after = next(each for each in seen[index:] if each.startswith("(fullstate"))
            keepers_side = "r" if message.endswith("_l)") else "l"
            assert re.search(rf"\(\(p {keepers_side} 1 g .*?\(stamina [^)]*\)( [kt])?", after)[1]


def test_it_says_so_when_fullstate_is_off():
    with rcssserver() as server, pytest.raises(ServerError, match="fullstate is off"):
        play_match("Us", "127.0.0.1", server.ports.player, wait=10)
