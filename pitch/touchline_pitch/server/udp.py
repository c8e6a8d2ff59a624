"""Runs the practice server: in real time, or in synch mode as fast as its clients think."""

import time
from collections.abc import Callable

from touchline.errors import TouchlineError
from touchline_pitch.protocol import Ports
from touchline_pitch.server.practice import PracticeServer
from touchline_pitch.server.sockets import Switchboard

__all__ = ["Ports", "run", "serve"]

CYCLE = 0.1
IDLE_CYCLE = 0.05
"""Seconds that a cycle of synch mode lasts while there is no play, so that a waiting server does not spin."""
THINK_LIMIT = 1.25
MOST_MISSES = 20


def serve(
    ports: Ports,
    *,
    host: str = "127.0.0.1",
    synch: bool = True,
    seed: int = 0,
    ready: Callable[[Ports], object] | None = None,
) -> None:
    """Serve until a trainer ends the match. `ready` is told the ports once they are open."""
    server = PracticeServer(synch=synch, seed=seed)
    with Switchboard(server, host, ports) as switchboard:
        if ready:
            ready(switchboard.ports)
        run(server, switchboard)


def run(server: PracticeServer, switchboard: Switchboard, after_step: Callable[[], None] = lambda: None) -> None:
    """Play cycles until everyone has been shown a frame of time_over."""
    misses, over = 0, False
    while not over:
        over = server.stadium.mode == "time_over"
        began = time.monotonic()
        server.step()
        watched = server.waiting
        after_step()
        playing = watched and server.stadium.mode != "before_kick_off"
        _listen(server, switchboard, began + (CYCLE if not server.synch else 0 if playing else IDLE_CYCLE), began)
        misses = misses + 1 if server.waiting and server.stadium.time else 0
        if misses > MOST_MISSES:
            raise TouchlineError(f"a client has not said (done) for {misses} cycles in a row, so the match is off")


def _listen(server: PracticeServer, switchboard: Switchboard, earliest: float, began: float) -> None:
    """Take commands until `earliest`, and beyond it for as long as someone may still think."""
    while True:
        switchboard.listen(max(0, (began + THINK_LIMIT if server.waiting else earliest) - time.monotonic()))
        if time.monotonic() >= (began + THINK_LIMIT if server.waiting else earliest):
            return
