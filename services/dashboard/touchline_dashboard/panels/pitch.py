"""One frame, with what the advice tells each player in it."""

import math
from collections.abc import Iterator

from touchline import clang
from touchline.messages.events import Event
from touchline.messages.match import Frame
from touchline_dashboard.counsel import Counsel, situation_of
from touchline_dashboard.panels import Json
from touchline_dashboard.record import Owner
from touchline_dashboard.versions import Texts

AT_HIS_FEET = 3.0
"""Metres. In CLang a player owns the ball until somebody else has it, but he has lanes only while he can soon kick."""


def live(frame: Frame | None, owner: Owner | None, texts: Texts) -> Json:
    if frame is None:
        return {"frame": None}
    counsel, situation = Counsel(texts), situation_of(frame, owner)
    advice = {unum: counsel.advise(situation, unum) for unum in situation.our}
    holder = _holder(situation)
    return {
        "frame": frame.model_dump(),
        "holder": holder,
        "advised": advice[holder].receivers() if holder else [],
        "forbidden": sorted(advice[holder].forbidden_receivers()) if holder else [],
        "places": {unum: place for unum, each in advice.items() if (place := _place(each))},
        "marking": [{"unum": unum, **task} for unum, each in advice.items() for task in _marking(each)],
        "problems": counsel.problems,
    }


def sampled(chance: Event, texts: Texts) -> Json:
    """The moment of one decision, for a drill whose frames go by too fast to mean anything."""
    picture = live(chance.before, ("our", chance.player) if chance.player else None, texts)
    return picture | {"sample": chance.model_dump(include={"kind", "player", "receiver", "outcome"})}


def _holder(situation: clang.Situation) -> int | None:
    team, unum = situation.owner or ("opp", 0)
    place = situation.our.get(unum) if team == "our" else None
    return unum if place and math.dist(place, situation.ball) <= AT_HIS_FEET else None


def _place(advice: clang.Advice) -> tuple[float, float] | None:
    actions = [*advice.actions(clang.Pos), *advice.actions(clang.Home)]
    return clang.centre(actions[0].region, advice.situation) if actions else None


def _marking(advice: clang.Advice) -> Iterator[Json]:
    """Whom he is to mark, and whose lane from the ball he is to block."""
    situation = advice.situation
    targets: list[tuple[clang.Region | clang.Unums, bool]] = [
        *((mark.unums, False) for mark in advice.actions(clang.Mark)),
        *((mark.target, True) for mark in advice.actions(clang.MarkLine)),
    ]
    for target, lane in dict.fromkeys(targets):
        if isinstance(target, clang.Region):
            place = clang.centre(target, situation)
        else:
            place = next((place for unum, place in situation.opp.items() if unum in target), None)
        if place:
            yield {"place": place, "lane": lane}
