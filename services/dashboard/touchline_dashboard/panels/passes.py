"""Our latest passes, each with the rule that applied when the passer decided."""

import math
from typing import NamedTuple

from touchline import clang
from touchline.advice.passing import deciding_leaves, leaves
from touchline.errors import TouchlineError
from touchline.features import Passes
from touchline.messages.advice import PASS_ALWAYS
from touchline.messages.events import Event
from touchline.messages.models import PassModel
from touchline_dashboard.counsel import Counsel, situation_of
from touchline_dashboard.panels import Json
from touchline_dashboard.versions import WITHDRAWN, Texts


class Played(NamedTuple):
    """A pass, and what we know of the advice that it was played under."""

    event: Event
    versions: dict[str, str]
    texts: Texts
    model: PassModel | None


def passes(latest: list[Played]) -> Json:
    return {"passes": [_describe(played) for played in reversed(latest)]}


def _describe(played: Played) -> Json:
    event = played.event
    return {
        **event.model_dump(include={"number", "cycle", "player", "receiver", "outcome"}),
        "length": math.hypot(event.end_x - event.x, event.end_y - event.y),
        **_applied(played),
    }


def _applied(played: Played) -> Json:
    """The verdict is the CLang's. Where pass advice gave it, the tree's leaf supplies the words."""
    frame, passer, receiver = played.event.before, played.event.player, played.event.receiver
    if not (frame and passer and receiver and {passer, receiver} <= {player.unum for player in frame.our}):
        return {"verdict": None, "words": "It is not known whom the pass was meant for."}
    lane = Passes.from_frame(frame, passer, receiver)
    counsel = Counsel(played.texts)
    found = _deciding_order(counsel.by_kind(situation_of(frame, ("our", passer)), passer), receiver)
    if found is None:
        unseen = played.versions.get("pass", PASS_ALWAYS) not in (PASS_ALWAYS, WITHDRAWN) and "pass" not in played.texts
        why = "Played under advice whose text the dashboard never saw." if unseen else "No rule spoke of this pass."
        return {"verdict": None, "words": why, "length": abs(lane.lane[0])}
    verdict, kind, order = found
    applied = {"verdict": verdict, "kind": kind, "length": abs(lane.lane[0]), "clang": counsel.rule(kind, order.rule)}
    applied["words"] = f"Rule {order.rule} of the {kind} advice."
    if kind == "pass" and played.versions[kind] == PASS_ALWAYS:
        applied["words"] = "Pass always."
    elif kind == "pass" and played.model:
        applied |= _leaf(played.model, lane, frame.cycle)
    return applied


def _deciding_order(by_kind: dict[str, clang.Advice], receiver: int) -> tuple[str, str, clang.Order] | None:
    for verdict in ("dont", "do"):
        for kind, advice in by_kind.items():
            for order in advice.dont if verdict == "dont" else advice.do:
                if receiver in clang.Advice(advice.situation, advice.unum, [order]).receivers():
                    return verdict, kind, order
    return None


def _leaf(model: PassModel, lane: Passes, cycle: int) -> Json:
    try:
        index = int(deciding_leaves(model, lane, cycle)[0])
    except TouchlineError:  # Another learner's features, which another advisor knew how to say.
        return {}
    words = {leaf.index: leaf.words for leaf in leaves(model)}
    return {"version": model.version, "leaf": index, "words": words[index]} if index in words else {}
