"""The protocol. Where rcssserver is on PATH, the same conversations are held with it too."""

import contextlib
import json
import time
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.pitch.wire import PASS_ALWAYS, Wire, practice_pitch
from tests.servers import DRILL_OPTIONS, rcssserver
from touchline import clang
from touchline.errors import TouchlineError
from touchline_pitch.server import udp
from touchline_pitch.server.channel import Channel
from touchline_pitch.server.practice import PracticeServer, RefusedError
from touchline_pitch.server.reprint import reprint

REPRINTS = [json.loads(line) for line in (Path(__file__).parent / "fixtures/reprints.jsonl").read_text().splitlines()]


@pytest.fixture(params=["practice", "rcssserver"])
def ports(request):
    if request.param == "practice":
        with practice_pitch() as ports:
            yield ports
    else:
        with rcssserver(**DRILL_OPTIONS) as server:
            yield server.ports


@pytest.fixture
def connect(ports):
    with contextlib.ExitStack() as wires:
        yield lambda role: wires.enter_context(Wire(ports.of(role)))


@pytest.fixture
def team(connect):
    """A team that has a name and no player left, so that the server waits for nobody but the test."""
    player = connect("player")
    assert player.ask("(init A (version 19))") == "(init l 1 before_kick_off)"
    player.send("(bye)")


def test_a_client_is_answered_from_a_new_port_and_told_the_parameters(connect, ports):
    trainer = connect("trainer")
    assert trainer.ask("(init (version 19))") == "(init ok)"
    trainer.send("(eye on)")
    assert trainer.address[1] not in ports
    assert "(clang_mess_delay 50)" in trainer.receive()
    assert trainer.receive().startswith("(player_param ")
    assert trainer.receive().startswith("(player_type (id 0)(player_speed_max 1.05)")
    assert trainer.expect("(ok") == "(ok eye on)"
    trainer.address = ("127.0.0.1", ports.trainer)
    assert trainer.ask("(look)") == "(error only_init_allowed_on_init_port)"


def test_a_coach_needs_a_team_and_a_free_seat(connect, team):
    first, second = connect("coach"), connect("coach")
    assert first.ask("(init B (version 19))") == "(error no_such_team)"
    assert first.ask("(init A Boss (version 19))") == "(init l ok)"
    assert second.ask("(init A (version 19))") == "(error already_have_coach)"
    assert first.ask("(team_names)") == "(ok team_names (team l A))"


@pytest.mark.parametrize("leave", [lambda coach: coach.send("(bye)"), lambda coach: coach.socket.close()])
def test_a_coach_who_has_left_or_vanished_can_be_replaced(leave):
    """Here the practice pitch is kinder than rcssserver, which never seats a second coach."""
    with (
        practice_pitch() as ports,
        Wire(ports.player) as player,
        Wire(ports.coach) as first,
        Wire(ports.coach) as second,
    ):
        player.ask("(init A (version 19))")
        player.send("(bye)")
        first.ask("(init A (version 19))")
        first.ask("(eye on)")
        leave(first)
        deadline = time.monotonic() + 20
        while second.ask("(init A (version 19))") != "(init l ok)":
            assert time.monotonic() < deadline


def test_bad_commands_are_answered_and_the_server_goes_on(connect, team):
    coach = connect("coach")
    assert coach.ask("hello") == "(error illegal_command_form)"
    coach.ask("(init A (version 19))")
    assert coach.ask(b"\xff\xfe\0") == "(error illegal_command_form)"
    assert coach.ask("(ear on)") == "(error unknown_command)"
    assert coach.ask("(say (define))") == "(error could_not_parse_say)"
    coach.send(b"(check_ball)")
    assert coach.expect("(warning") == "(warning message_not_null_terminated)"
    assert coach.receive() == "(ok check_ball 0 in_field)"


def test_in_play_a_message_costs_quota_and_takes_fifty_cycles(connect, team):
    coach, trainer = connect("coach"), connect("trainer")
    coach.ask("(init A (version 19))")
    for command in ("(init (version 19))", "(ear on)", "(eye on)"):
        trainer.ask(command)
    trainer.expect("(think)")
    trainer.ask("(change_mode play_on)")

    def play_until(cycle):
        trainer.send("(done)")
        trainer.expect(f"(see_global {cycle} ")
        trainer.expect("(think)")

    play_until(10)
    assert coach.ask("(say (rule (on all)))") == "(ok say)"
    assert coach.ask("(say (rule (off all)))") == "(error said_too_many_rule_messages)"
    assert coach.ask('(say (freeform "hi"))') == "(error cannot_say_freeform_while_playon)"
    assert coach.ask("(say (delete all))") == "(ok say)"
    trainer.send("(done)")
    assert trainer.expect("(hear") == '(hear 60 online_coach_left "(rule (on all))")'
    trainer.expect("(think)")  # A `(done)` ahead of its `(think)` would let the server run on by a cycle.
    play_until(300)
    assert coach.ask("(say (rule (off all)))") == "(error said_too_many_rule_messages)"
    play_until(301)
    assert coach.ask("(say (rule (off all)))") == "(ok say)"


def test_a_player_hears_clang_only_once_he_has_declared_its_version(connect):
    player, coach = connect("player"), connect("coach")
    player.ask("(init A (version 19) (goalie))")
    player.expect("(think)")
    player.send("(done)")
    coach.ask("(init A (version 19))")
    coach.send("(say (rule (on all)))")
    assert player.expect("(hear") == "(hear 0 online_coach_left (unsupported_clang))"
    assert player.ask("(clang (ver 7 8))") == "(ok clang (ver 7 8))"
    assert coach.expect("(clang") == '(clang (ver (p "A" 1 goalie) 7 8))'
    coach.send(f"(say {PASS_ALWAYS[0]})")
    assert player.expect("(hear") == f"(hear 0 online_coach_left {PASS_ALWAYS[0]})"
    assert player.expect("(fullstate").endswith(
        "(score 0 0) ((b) 0 0 0 0) ((p l 1 g 0) -3 -37 0 0 0 0 (focus_point 0 0) (stamina 8000 1 1 130600)))"
    )


@pytest.mark.parametrize("recorded", REPRINTS, ids=range(len(REPRINTS)))
def test_clang_is_reprinted_as_the_real_server_did(recorded):
    assert f"(hear 0 online_coach_left {reprint(clang.parse(recorded['say']))})" == recorded["player_hears"]


def test_freeform_has_its_openings_and_its_allowance():
    channel, message = Channel(), clang.Freeform("hi")
    assert [t for t in range(1300) if channel.say(message, t, t) is None] == [*range(601, 620), *range(1200, 1220)]
    replies = [channel.say(message, 0, None) for _ in range(90)]
    assert replies == [None] * 89 + ["said_too_many_freeform_messages"]


def test_a_port_that_is_taken_is_one_clear_error():
    with (
        practice_pitch() as ports,
        pytest.raises(TouchlineError, match=f"cannot open the coach port, .*:{ports.coach}"),
    ):
        udp.serve(udp.Ports(0, 0, ports.coach))


WORDS = '( ) ( ) dash kick turn say move ball player A 1 -1 1e308 nan inf x " clang ver eye on change_mode play_on bye'
garbage = st.text() | st.lists(st.sampled_from(WORDS.split())).map(lambda words: f"({' '.join(words)})")
numbers = st.lists(st.floats(), max_size=5).map(lambda values: " ".join(map(str, values)))
commands = st.builds(
    "({} {})".format, st.sampled_from(["dash", "kick", "turn", "move (ball)", "move (player A 1)"]), numbers
)


@given(st.lists(garbage | commands, max_size=10))
def test_no_datagram_stops_the_server_or_spoils_its_frames(datagrams):
    server, sent = PracticeServer(), []
    greetings = {"player": "(init A (version 19))", "coach": "(init A (version 19))", "trainer": "(init (version 19))"}
    for role, greeting in greetings.items():
        server.admit(role, greeting, sent.append)
    server.change_mode("play_on")
    for datagram in datagrams:
        for role in greetings:
            with pytest.raises(RefusedError):
                server.admit(role, datagram, sent.append)
        for seat in list(server.seats):
            seat.receive(datagram)
        server.step()
    assert server.stadium.time == len(datagrams)
    assert not any("nan" in message or " inf" in message for message in sent if message.startswith("(fullstate"))
