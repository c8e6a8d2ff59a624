"""Plays the drill: on a server somewhere, or on a practice pitch of its own."""

from collections import deque
from collections.abc import Callable

from touchline_pitch.client.base import Client
from touchline_pitch.client.player import PlayerClient
from touchline_pitch.client.udp import run_clients
from touchline_pitch.drill.players import Opponent, Passer, Receiver, stand_down
from touchline_pitch.drill.setups import Drill
from touchline_pitch.drill.tally import Tally
from touchline_pitch.drill.trainer import OPPONENTS, TEAM, Trainer
from touchline_pitch.protocol import Ports
from touchline_pitch.server import udp
from touchline_pitch.server.practice import PracticeServer
from touchline_pitch.server.sockets import Switchboard

__all__ = ["TEAM", "cast", "practise", "run_drill"]


def run_drill(
    drill: Drill,
    setups: int | None,
    *,
    host: str = "127.0.0.1",
    ports: Ports = Ports(),  # noqa: B008
    wait: float = 30,
) -> Tally:
    """Play on rcssserver or the practice pitch. The server, and then the coach, each have `wait` seconds to appear."""
    trainer, players = cast(drill, setups, wait)
    run_clients([trainer, *players], host=host, ports=ports, wait=wait)
    return trainer.tally


def practise(drill: Drill, setups: int | None, *, ready: Callable[[Ports], object], wait: float = 30) -> Tally:
    """Serve a practice pitch in synch mode, on free loopback ports that `ready` is told, and play the drill on it.

    The drill's clients exchange the usual messages with the server, but in memory. Only the coach needs a socket.
    """
    trainer, players = cast(drill, setups, wait)
    server = PracticeServer(seed=drill.seed)
    links = [_MemoryLink(client, server) for client in (trainer, *players)]

    def answer() -> None:
        for link in links:
            link.answer()

    with Switchboard(server, "127.0.0.1", Ports(0, 0, 0)) as switchboard:
        ready(switchboard.ports)
        udp.run(server, switchboard, answer)
    return trainer.tally


def cast(drill: Drill, setups: int | None, wait: float) -> tuple[Trainer, list[PlayerClient]]:
    """The trainer, and the players in the order in which they must join."""
    passer = PlayerClient(TEAM, Passer(drill))
    players = [PlayerClient(TEAM, stand_down), passer]
    players += [PlayerClient(TEAM, Receiver()) for _ in range(drill.opponents)]
    players += [PlayerClient(OPPONENTS, Opponent(drill)) for _ in range(drill.opponents)]

    def ready() -> bool:
        # A quick coach can be heard before the passer has joined, and then has to say it all again.
        return all(player.joined for player in players) and bool(passer.rulebook.on)

    return Trainer(drill, setups, wait=wait, ready=ready), players


class _MemoryLink:
    def __init__(self, client: Client, server: PracticeServer) -> None:
        self._client = client
        self._inbox: deque[str] = deque()
        self._seat = server.admit(client.role, client.greeting, self._inbox.append)
        self.answer()

    def answer(self) -> None:
        while self._inbox and not self._client.finished:
            for reply in self._client.receive(self._inbox.popleft()):
                self._seat.receive(reply)
            if self._client.finished:
                self._seat.receive(self._client.farewell())
