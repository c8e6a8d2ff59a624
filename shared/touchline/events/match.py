"""The library call: a game log's frames and events."""

from dataclasses import dataclass
from pathlib import Path

from touchline.events.detector import Detector
from touchline.events.event import Event
from touchline.rcss.logs.log import GameLog
from touchline.rcss.logs.read import read_log


@dataclass
class Match(GameLog):
    events: list[Event]
    """In the order in which they began. `Event.frame` is an index of `frames`."""


def read_match(path: Path | str) -> Match:
    """Read a game log of any format, plain or compressed, and detect its events.

    A damaged log gives all its whole frames, and says what is wrong in `damage`. Raises LogError if the file is no
    game log, cannot be opened or is past a limit.
    """
    log = read_log(path)
    detector = Detector(log.parameters, precision=log.precision)
    events = detector.feed(log.frames) + detector.flush()
    return Match(**vars(log), events=sorted(events, key=lambda event: event.frame))
