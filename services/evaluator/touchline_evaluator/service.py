"""The evaluator as a service: scores, and how far the players follow the advice."""

from touchline.bus.logic import Service, Together
from touchline.messages.advice import Advice
from touchline.messages.events import Event
from touchline.messages.scores import Scores
from touchline.messages.scouting import Adherence
from touchline_evaluator.adherence import AdherenceCounter
from touchline_evaluator.evaluator import Evaluator


def evaluator_service() -> Service:
    return Service(
        "evaluator",
        lambda _name, match: Together(Evaluator(), AdherenceCounter(match)),
        reads=(Event, Scores, Advice, Adherence),
        rest=0.5,
    )
