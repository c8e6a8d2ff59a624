"""The parser and the printer, held to the real server on generated and damaged messages."""

import socket

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.clang import strategies
from tests.servers import rcssserver
from touchline import clang as c
from touchline.clang.safety import MAX_DATAGRAM
from touchline.clang.words import WORD

SPARE_WORDS = [*'(){}+-*/"pdcs. ', "our", "do", "all", "on", "X", "12", "-0", "1e3", ".5", "ninechars", '"sevench"', ""]


class Line:
    """One client's socket."""

    def __init__(self, sock, port):
        self.socket = sock
        sock.settimeout(10)
        sock.sendto(b"(init Team (version 19))\0", ("127.0.0.1", port))
        sock.connect(sock.recvfrom(MAX_DATAGRAM)[1])

    def send(self, text):
        datagram = text.encode() + b"\0"
        assert len(datagram) <= MAX_DATAGRAM
        self.socket.send(datagram)

    def next(self, *starts):
        while not (text := self.socket.recv(MAX_DATAGRAM).decode().rstrip("\0")).startswith(starts):
            pass
        return text


@pytest.fixture(scope="module")
def say():
    """Says a text as the coach, before kick-off. Returns what a player hears, or None if the server refuses it."""
    with (
        rcssserver(simulator_step=10, say_coach_cnt_max=-1) as server,
        socket.socket(type=socket.SOCK_DGRAM) as one,
        socket.socket(type=socket.SOCK_DGRAM) as other,
    ):
        player = Line(one, server.ports.player)
        player.send("(clang (ver 7 8))")
        player.next("(ok clang")
        coach = Line(other, server.ports.coach)

        def say(text):
            player.send("(score)")  # Reading up to its answer empties his socket, which fills between examples.
            player.next("(score")
            coach.send(f"(say {text})")
            reply = coach.next("(ok say)", "(error")
            assert reply in ("(ok say)", "(error could_not_parse_say)")
            return player.next("(hear 0 online_coach") if reply == "(ok say)" else None

        yield say


@given(strategies.messages)
def test_players_hear_what_the_printer_prints(say, message):
    assert say(str(message)) == f"(hear 0 online_coach_left {strategies.as_reprinted(message)})"


@settings(max_examples=400)
@given(strategies.messages, st.data())
def test_a_damaged_message_gets_the_servers_verdict(say, message, data):
    words = WORD.findall(str(message))
    index = data.draw(st.integers(0, len(words) - 1))
    words[index : index + data.draw(st.integers(0, 1))] = [data.draw(st.sampled_from(SPARE_WORDS + words))]
    text = data.draw(st.sampled_from([" ", "", "\n"])).join(words)
    heard = say(text)
    try:
        parsed = c.parse(text)
    except c.ClangError:
        assert heard is None
    else:
        assert heard is not None
        assert c.garbling(parsed) or len(str(c.parse_heard(heard))) == len(str(parsed))


def test_the_longest_safe_message_arrives_whole(say):
    message = c.Delete(c.Ids(("Abcdefg",) * 1018))
    assert len(str(message)) == c.MAX_MESSAGE
    assert c.parse_heard(say(str(message))) == message
