"""How far the players follow each kind of advice, judged by the very CLang that they held."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from touchline import clang
from touchline.advice.bundle import Bundle
from touchline.bus.logic import Logic
from touchline.messages.advice import Advice
from touchline.messages.base import Message, Team
from touchline.messages.events import Event
from touchline.messages.match import Frame, Match
from touchline.messages.scouting import Adherence, Following

IN_PLACE = 5.0
"""Metres from an advised place."""
VERSIONS_KEPT = 64


@dataclass
class _Count:
    chances: int = 0
    followed: int = 0
    places: int = 0
    metres: float = 0

    def following(self) -> Following:
        return Following(
            chances=self.chances,
            followed=self.followed,
            share=self.followed / self.chances if self.chances else None,
            places=self.places,
            distance_m=self.metres / self.places if self.places else None,
        )


class AdherenceCounter(Logic):
    """Places are judged at snapshots, and the ball at our passes and shots. Advice that it has not seen is left out."""

    def __init__(self, match: Match) -> None:
        self._books: dict[tuple[str, str], clang.Rulebook] = {}
        self._counts: dict[str, _Count] = {}
        self._changed = False

    def handle(self, message: Message) -> Iterable[Message]:
        if isinstance(message, Advice):
            self._learn(message)
        elif isinstance(message, Adherence) and message.last_event > self.last_event:
            self.last_event = message.last_event
            self._counts = {
                kind: _Count(each.chances, each.followed, each.places, each.places * (each.distance_m or 0))
                for kind, each in message.kinds.items()
            }
        elif isinstance(message, Event) and message.number > self.last_event:
            self.last_event = message.number
            for kind, version in message.advice.items():
                if message.before and (book := self._books.get((kind, version))):
                    self._judge(kind, book, message, message.before)
        return ()

    def settle(self) -> Iterable[Message]:
        if not self._changed:
            return ()
        self._changed = False
        kinds = {kind: count.following() for kind, count in self._counts.items()}
        return [Adherence(last_event=self.last_event, kinds=kinds)]

    def _learn(self, advice: Advice) -> None:
        for kind, text in advice.kinds.items():
            book = self._books.pop((kind, text.version), None)
            self._books[kind, text.version] = book or Bundle.from_messages(map(clang.parse, text.clang)).rulebook()
        self._books = dict(list(self._books.items())[-VERSIONS_KEPT:])

    def _judge(self, kind: str, book: clang.Rulebook, event: Event, frame: Frame) -> None:
        if event.kind == "snapshot":
            for metres in _distances(book, _situation(frame, event.team, None)):
                count = self._count(kind, metres <= IN_PLACE)
                count.places += 1
                count.metres += metres
        elif event.team == "our" and event.player and event.kind in ("pass", "shot"):
            followed = _followed(book.advise(_situation(frame, "our", event.player), event.player), event)
            if followed is not None:
                self._count(kind, followed)

    def _count(self, kind: str, followed: bool) -> _Count:
        count = self._counts.setdefault(kind, _Count())
        count.chances += 1
        count.followed += followed
        self._changed = True
        return count


def _distances(book: clang.Rulebook, situation: clang.Situation) -> Iterator[float]:
    """From each player who is told where to be, to there. The one on the ball has other things to do."""
    for unum, place in situation.our.items():
        if situation.owner != ("our", unum):
            advice = book.advise(situation, unum)
            for order in (*advice.actions(clang.Pos), *advice.actions(clang.Home))[:1]:
                if spot := clang.nearest(order.region, situation, place):
                    yield math.dist(place, spot)


def _followed(advice: clang.Advice, kick: Event) -> bool | None:
    """None if the advice has no view on the kick."""
    receivers, shoot = advice.receivers(), bool(advice.actions(clang.Shoot))
    if kick.kind == "shot":
        return shoot if shoot or receivers or advice.forbids(clang.Shoot()) else None
    forbidden = advice.forbidden_receivers()
    if kick.receiver is None or not (receivers or shoot or forbidden):
        return None
    return kick.receiver in receivers if receivers or shoot else kick.receiver not in forbidden


def _situation(frame: Frame, team: Team | None, holder: int | None) -> clang.Situation:
    """A snapshot tells only which team had the ball last. Its player nearest the ball is taken to be the one."""
    ball = frame.ball.x, frame.ball.y
    our, opp = ({player.unum: (player.x, player.y) for player in players} for players in (frame.our, frame.opp))
    side = our if team == "our" else opp
    holder = holder or min(side, key=lambda unum: math.dist(side[unum], ball), default=None)
    owner = (team, holder) if team and holder else None
    return clang.Situation(ball, our, opp, owner, frame.cycle, frame.mode, frame.our_goals, frame.opp_goals)
