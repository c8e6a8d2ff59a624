"""The real rcssserver and helios-base, for tests. Each is looked for on PATH, and the test is skipped without it."""

import contextlib
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import pytest

from touchline_pitch.protocol import Ports

DRILL_OPTIONS = {"coach": True, "fullstate_l": True, "fullstate_r": True, "synch_mode": True}
"""What the drill needs. With `coach` on and `coach_w_referee` off there is no referee, and so no half time."""


@dataclass
class Server:
    ports: Ports
    directory: Path
    """Its HOME and working directory, where logs go. It is removed afterwards."""
    process: subprocess.Popen


def free_ports() -> Ports:
    """Three free UDP ports in a row: some teams take the coach's port to be the players' plus two."""
    while True:
        with contextlib.ExitStack() as stack, contextlib.suppress(OSError, OverflowError):
            first, *others = (stack.enter_context(socket.socket(type=socket.SOCK_DGRAM)) for _ in range(3))
            first.bind(("127.0.0.1", 0))
            port = first.getsockname()[1]
            for offset, other in enumerate(others, 1):
                other.bind(("127.0.0.1", port + offset))
            return Ports(port, port + 1, port + 2)


@contextlib.contextmanager
def rcssserver(ports: Ports | None = None, **options) -> Iterator[Server]:
    """Each option becomes server::NAME=VALUE. Logs are off unless `game_logging` or `text_logging` is given."""
    program = _find("rcssserver")
    ports = ports or free_ports()
    settings = {"game_logging": False, "text_logging": False, **options}
    settings |= {"port": ports.player, "coach_port": ports.trainer, "olcoach_port": ports.coach}
    arguments = [f"server::{name}={str(v).lower() if isinstance(v, bool) else v}" for name, v in settings.items()]
    with tempfile.TemporaryDirectory() as home, _running([program, *arguments], Path(home)) as process:
        _await_answer(ports.coach, process)
        yield Server(ports, Path(home), process)


@contextlib.contextmanager
def helios_base(server: Server, team: str, *, coach: bool = False) -> Iterator[None]:
    """Starts a whole team, with its own coach or without. The players join over the next second or two."""
    command = [_find("helios-base"), "-h", "127.0.0.1", "-p", str(server.ports.player), "-P", str(server.ports.coach)]
    with _running([*command, "-t", team, *([] if coach else ["--without-coach"])], server.directory):
        yield


def _find(name: str) -> str:
    return shutil.which(name) or pytest.skip(f"{name} is not on PATH")


@contextlib.contextmanager
def _running(command: list[str], home: Path) -> Iterator[subprocess.Popen]:
    """Runs it in a process group of its own, so that whatever it starts ends with it."""
    with (home / f"{Path(command[0]).name}.out").open("ab") as output:
        environment = {**os.environ, "HOME": str(home)}
        process = subprocess.Popen(command, cwd=home, env=environment, stdout=output, stderr=output, process_group=0)
    try:
        yield process
    finally:
        with contextlib.suppress(ProcessLookupError, subprocess.TimeoutExpired):
            os.killpg(process.pid, signal.SIGTERM)
            process.wait(5)
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def _await_answer(coach_port: int, process: subprocess.Popen) -> None:
    """The coach's port answers anything but `init` with an error, and seats nobody."""
    deadline = time.monotonic() + 30
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.settimeout(0.1)
        while process.poll() is None and time.monotonic() < deadline:
            probe.sendto(b"(look)\0", ("127.0.0.1", coach_port))
            with contextlib.suppress(TimeoutError):
                probe.recv(100)
                return
    raise RuntimeError(f"rcssserver did not start: {process.args}")
