"""Stages scenes on the real server: a trainer places everyone, a coach gives the advice, and the eleven play."""

from dataclasses import dataclass

from tests.servers import DRILL_OPTIONS, rcssserver
from touchline_pitch.client.base import Client
from touchline_pitch.client.player import PlayerClient
from touchline_pitch.client.udp import run_clients
from touchline_pitch.team.eleven import Eleven, warm_up


@dataclass
class Scene:
    """Places are in our own frame. Everyone faces the goal that he attacks, and the opponents stand still."""

    ball: complex
    ours: dict[int, complex]
    theirs: dict[int, complex]
    cycles: int = 40
    mode: str = "play_on"
    ball_velocity: complex = 0j


class Official(Client):
    """A trainer or a coach. Each cycle he sends what `script` gives."""

    def __init__(self, role, greeting, script):
        super().__init__(greeting)
        self.role, self._script = role, script

    def receive(self, message):
        if message.startswith("(init"):
            self.joined = True
            return ["(eye on)"]
        return [*self._script(), "(done)"] if message == "(think)" else []

    def use_parameters(self):
        pass

    def handle(self, kind, message):
        return []

    def farewell(self):
        return "(bye)"


class FilmedEleven(Eleven):
    """The trainer hears of a cycle now before the players and now after, so he would miss some and see others twice."""

    def __init__(self, team):
        super().__init__(team)
        self.readings = []

    def decide(self, view, client):
        command = super().decide(view, client)
        if self.readings[-1:] != [self.reading]:
            self.readings.append(self.reading)
        return command


def stage(scene, *advice, side="l", **options):
    """Plays the scene once under each text of directives. Returns, for each, the players' reading of every cycle."""
    warm_up()
    eleven, takes, to_say, over = FilmedEleven("Us"), [], [], []
    ours = eleven.clients[: max(scene.ours)]
    theirs = [PlayerClient("Them", lambda *_: "", goalie=unum == 0) for unum in range(max(scene.theirs))]

    mode = scene.mode.replace("_our", f"_{side}").replace("_opp", "_r" if side == "l" else "_l")

    def direct():
        for directives in advice:
            yield ["(change_mode offside_l)"]  # In a stoppage the coach has no quota, and the players hear him at once.
            to_say.append("(say (delete all))")
            if directives:
                to_say.append(f"(say (define (definerule R direc ((true) {directives}))))")
                to_say.append("(say (rule (on R)))")
            for _ in range(12):  # Long enough to get up from a tackle.
                yield []
            yield ["(recover)", f"(change_mode {mode})", *_placings(scene, side)]
            yield []
            first = len(eleven.readings) - 1
            while len(eleven.readings) < first + scene.cycles:
                yield []
            takes.append(eleven.readings[first : first + scene.cycles])
        over.append(True)

    script = direct()
    coach = Official("coach", "(init Us (version 19))", lambda: [to_say.pop(0) for _ in to_say[:]])
    trainer = Official("trainer", "(init (version 19))", lambda: next(script, []))
    players = [*ours, *theirs] if side == "l" else [*theirs, *ours]
    with rcssserver(**DRILL_OPTIONS, **options) as server:
        run_clients([*players, coach, trainer], ports=server.ports, until=lambda: bool(over))
    return takes


def _placings(scene, side):
    sign = 1 if side == "l" else -1
    ball, velocity = sign * scene.ball, sign * scene.ball_velocity
    yield f"(move (ball) {ball.real} {ball.imag} 0 {velocity.real} {velocity.imag})"
    for team, places, forward in ("Us", scene.ours, sign), ("Them", scene.theirs, -sign):
        for unum, place in places.items():
            spot = sign * place
            yield f"(move (player {team} {unum}) {spot.real} {spot.imag} {0 if forward > 0 else 180} 0 0)"
