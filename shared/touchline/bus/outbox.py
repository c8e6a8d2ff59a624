"""What is waiting to be published. It stays bounded however long the broker is away."""

import itertools
from collections import OrderedDict
from typing import NamedTuple

from touchline.bus.topics import Topic

CAPACITY = 2000


class Parcel(NamedTuple):
    path: str
    payload: str
    qos: int
    retain: bool


class Outbox:
    """State replaces older state on its topic. Other messages queue, and the oldest go: the journal has the events."""

    def __init__(self) -> None:
        self._waiting: OrderedDict[object, Parcel] = OrderedDict()
        self._retained: dict[str, dict[str, Parcel]] = {}
        self._numbers = itertools.count()

    def __len__(self) -> int:
        return len(self._waiting)

    def put(self, match: str, topic: Topic, instance: str, payload: str) -> None:
        parcel = Parcel(topic.path(match, instance), payload, topic.qos, topic.retained)
        if topic.retained and payload:
            self._retained.setdefault(match, {})[parcel.path] = parcel
        key = parcel.path if topic.retained or topic.qos == 0 else next(self._numbers)
        self._waiting[key] = parcel
        self._waiting.move_to_end(key)
        if len(self._waiting) > CAPACITY:
            expendable = (key for key, waiting in self._waiting.items() if not waiting.retain)
            del self._waiting[next(expendable, next(iter(self._waiting)))]

    def take(self, most: int) -> list[Parcel]:
        return [self._waiting.popitem(last=False)[1] for _ in range(min(most, len(self._waiting)))]

    def restate(self) -> None:
        """Queue all current state again, ahead of the rest: a restarted broker may have forgotten it."""
        for parcels in reversed(self._retained.values()):
            for path, parcel in parcels.items():
                self._waiting[path] = parcel
                self._waiting.move_to_end(path, last=False)

    def forget(self, match: str) -> None:
        """Stop answering for a match's state."""
        self._retained.pop(match, None)
