"""The team's one coach socket."""

import asyncio
import contextlib
import logging
import socket
import time
from typing import Self

from touchline.errors import TouchlineError
from touchline_observer.settings import SeatSettings

log = logging.getLogger(__name__)

PROTOCOL = 19
MAX_DATAGRAM = 8192
RETRY = 0.2


class SeatError(TouchlineError):
    """We cannot be, or no longer are, this team's coach."""


class Seat:
    def __init__(self, channel: socket.socket, greeting: bytes) -> None:
        self.greeting = greeting
        self._socket = channel
        self._readable = asyncio.Event()
        asyncio.get_running_loop().add_reader(channel, self._readable.set)

    @classmethod
    async def take(cls, settings: SeatSettings, wait: float) -> Self:
        """Wait for the server, the team and a free seat."""
        deadline = time.monotonic() + wait
        while True:
            try:
                return cls(*await _ask_for_seat(settings))
            except SeatError as error:
                if time.monotonic() >= deadline:
                    raise SeatError(f"{error} (waited {wait:g} s)") from None
                log.info("waiting: %s", error)
                await asyncio.sleep(RETRY)

    def send(self, command: str) -> None:
        # A server that has gone shows in `receive`.
        with contextlib.suppress(ConnectionRefusedError, BlockingIOError):
            self._socket.send(command.encode() + b"\0")

    async def receive(self, seconds: float) -> list[bytes]:
        """All that has arrived, so that we never act on old news. Empty after so many seconds of silence."""
        timer = asyncio.get_running_loop().call_later(seconds, self._readable.set)
        self._readable.clear()
        await self._readable.wait()
        timer.cancel()
        datagrams: list[bytes] = []
        # A refusal comes ahead of the datagrams that are still queued, and those may hold the final whistle.
        while len(datagrams) < 1000:
            try:
                datagrams.append(self._socket.recv(2 * MAX_DATAGRAM))
            except ConnectionRefusedError:
                continue
            except OSError:
                break
        return datagrams

    def leave(self) -> None:
        """In synch mode the server would wait for a coach who left without a word."""
        asyncio.get_running_loop().remove_reader(self._socket)
        self.send("(bye)")
        self._socket.close()


async def _ask_for_seat(settings: SeatSettings) -> tuple[socket.socket, bytes]:
    loop, where = asyncio.get_running_loop(), f"{settings.host}:{settings.coach_port}"
    with contextlib.ExitStack() as on_failure:
        channel = on_failure.enter_context(socket.socket(socket.AF_INET, socket.SOCK_DGRAM))
        channel.setblocking(False)
        channel.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1 << 22)
        try:
            server = (await loop.getaddrinfo(settings.host, settings.coach_port, family=socket.AF_INET))[0][4]
            channel.bind((_address_facing(server), 0))
            channel.sendto(f"(init {settings.team} (version {PROTOCOL}))\0".encode(), server)
            # The server answers within 10 ms. If it is slower, it frees the seat on finding this socket closed.
            async with asyncio.timeout(0.5):
                reply, own_port = await loop.sock_recvfrom(channel, MAX_DATAGRAM)
        except (socket.gaierror, UnicodeError):
            raise SeatError(f"the server's host, {settings.host}, is unknown") from None
        except OSError:
            raise SeatError(f"no server answers at {where}") from None
        if not reply.startswith(b"(init "):
            raise SeatError(_explain(reply, settings.team, where))
        channel.connect(own_port)  # The server talks to each client from a new port.
        on_failure.pop_all()
        return channel, reply


def _address_facing(server: tuple[object, ...]) -> str:
    """Listen only where the server is: on loopback for a local one."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(server)
        return str(probe.getsockname()[0])


def _explain(reply: bytes, team: str, where: str) -> str:
    if b"no_such_team" in reply:
        return f"no team called {team} is on the server at {where}"
    if b"already_have_coach" in reply:
        return f"the coach's seat of {team} at {where} is taken: start the team without its own coach"
    return f"the server at {where} answered {reply.rstrip(bytes(1))[:80]!r}: is that its port for online coaches?"
