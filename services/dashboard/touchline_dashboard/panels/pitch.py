"""One frame, with what the advice tells each player in it."""

import math
from collections.abc import Iterator

from touchline import clang
from touchline.messages.events import Event
from touchline.messages.match import Frame
from touchline_dashboard.counsel import Counsel, situation_of
from touchline_dashboard.panels import Json
from touchline_dashboard.record import Owner
from touchline_dashboard.versions import Held

AT_HIS_FEET = 3.0
"""Metres. In CLang a player owns the ball until somebody else has it, but he has lanes only while he can soon kick."""


def live(frame: Frame | None, owner: Owner | None, held: Held) -> Json:
    if frame is None:
        return {"frame": None}
    counsel, situation = Counsel(held), situation_of(frame, owner)
    advice = {unum: counsel.advise(situation, unum) for unum in situation.our}
    holder = _holder(situation)
    return {
        "frame": frame.model_dump(),
        "holder": holder,
        "advised": advice[holder].receivers() if holder else [],
        "forbidden": sorted(advice[holder].forbidden_receivers()) if holder else [],
        "posts": [{"unum": unum, **post} for unum, each in advice.items() for post in _posts(each)],
        "problems": counsel.problems,
    }


def sampled(chance: Event, held: Held) -> Json:
    """The moment of one decision, for a drill whose frames go by too fast to mean anything."""
    picture = live(chance.before, ("our", chance.player) if chance.player else None, held)
    return picture | {"sample": chance.model_dump(include={"kind", "player", "receiver", "outcome"})}


def _holder(situation: clang.Situation) -> int | None:
    team, unum = situation.owner or ("opp", 0)
    place = situation.our.get(unum) if team == "our" else None
    return unum if place and math.dist(place, situation.ball) <= AT_HIS_FEET else None


def _posts(advice: clang.Advice) -> Iterator[Json]:
    """Where he is to stand. It is marking if it names opponents, as scouted defence does: `guards` has their places."""
    situation = advice.situation
    for action in [*advice.actions(clang.Pos), *advice.actions(clang.Home)][:1]:
        if place := clang.centre(action.region, situation):
            named = [
                node for node in clang.walk(action.region) if isinstance(node, clang.Player) and node.team == "opp"
            ]
            yield {"place": place, "guards": [clang.centre(opponent, situation) for opponent in named]}
    for mark in advice.actions(clang.Mark):
        if place := _place_of(mark.unums, situation):
            yield {"place": place, "guards": [place]}
    for block in advice.actions(clang.MarkLine):
        if place := _place_of(block.target, situation):
            middle = [(ball + end) / 2 for ball, end in zip(situation.ball, place, strict=True)]
            yield {"place": tuple(middle), "guards": [situation.ball, place]}


def _place_of(target: clang.Region | clang.Unums, situation: clang.Situation) -> tuple[float, float] | None:
    if isinstance(target, clang.Region):
        return clang.centre(target, situation)
    return next((place for unum, place in situation.opp.items() if unum in target), None)
