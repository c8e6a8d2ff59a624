"""A bare client, and a coach who says fixed advice, for tests and the benchmark."""

import contextlib
import socket
import threading
from concurrent.futures import Future, ThreadPoolExecutor

from touchline_pitch.drill.run import TEAM, practise, run_drill
from touchline_pitch.protocol import MAX_DATAGRAM, Ports, decode, encode
from touchline_pitch.server.udp import serve

PASS_ALWAYS = ["(define (definerule Always direc ((true) (do our {0} (pass {0})))))", "(rule (on Always))"]


class Wire:
    def __init__(self, port):
        self.socket = socket.socket(type=socket.SOCK_DGRAM)
        self.socket.settimeout(20)
        self.address = ("127.0.0.1", port)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.socket.close()

    def send(self, message):
        self.socket.sendto(message if isinstance(message, bytes) else encode(message), self.address)

    def receive(self):
        datagram, self.address = self.socket.recvfrom(MAX_DATAGRAM)
        return decode(datagram)

    def expect(self, *beginnings):
        """The next message that begins so. A server in synch mode is let go on meanwhile."""
        for _ in range(10_000):
            message = self.receive()
            if message.startswith(beginnings):
                return message
            if message == "(think)":
                self.send("(done)")
        raise AssertionError(f"never heard {beginnings}")

    def ask(self, command):
        self.send(command)
        return self.expect("(ok", "(error", "(init").strip()


def coach(ports, advice=PASS_ALWAYS):
    """Say the advice, watch until the match ends, and return all that was received."""
    with Wire(ports.coach) as wire:
        while wire.ask(f"(init {TEAM} (version 19))") == "(error no_such_team)":
            pass
        wire.send("(eye on)")
        received = []
        while not received or not received[-1].endswith("referee time_over)"):
            received.append(wire.receive())
            if received[-1] == "(think)":
                wire.send("(done)")
            elif received[-1].startswith(f'(clang (ver (p "{TEAM}" 2)'):
                for message in advice:
                    wire.send(f"(say {message})")
        wire.send("(bye)")
        return received


def coached_practice(drill, setups, advice=PASS_ALWAYS):
    """The trainer's tally and what the coach received, with the drill's clients in memory."""
    ports = Future()
    with ThreadPoolExecutor() as pool:
        received = pool.submit(lambda: coach(ports.result(20), advice))
        return practise(drill, setups, ready=ports.set_result), received.result()


def coached_drill(drill, setups, ports, advice=PASS_ALWAYS):
    """The same over UDP, on a server that is running."""
    with ThreadPoolExecutor() as pool:
        received = pool.submit(coach, ports, advice)
        return run_drill(drill, setups, ports=ports), received.result()


@contextlib.contextmanager
def practice_pitch(*, synch=True):
    """A practice pitch in a thread. A trainer ends its match afterwards, unless the test has."""
    opened = Future()
    options = {"synch": synch, "ready": opened.set_result}
    thread = threading.Thread(target=serve, args=(Ports(0, 0, 0),), kwargs=options, daemon=True)
    thread.start()
    ports = opened.result(20)
    try:
        yield ports
    finally:
        for _ in range(100):
            thread.join(0.1)
            if not thread.is_alive():
                break
            with Wire(ports.trainer) as trainer, contextlib.suppress(TimeoutError):
                trainer.socket.settimeout(1)
                if trainer.ask("(init (version 19))") == "(init ok)":
                    trainer.ask("(change_mode time_over)")
    assert not thread.is_alive()
