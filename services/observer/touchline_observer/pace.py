"""Whether to wait for the other services, when the match can go faster than they can."""

import time
from collections.abc import Callable
from dataclasses import dataclass

from touchline.messages.status import Progress

LEARNER_SLACK = 8
"""Events by which the learner may trail. More, and how much it has learned by a cycle would depend on the machine."""
SLACK = 300
STALLED_AFTER = 2.0


@dataclass
class Consumer:
    last_event: int
    slack: int
    waited_since: float | None = None


class Pace:
    def __init__(self, is_alive: Callable[[str], bool], clock: Callable[[], float] = time.monotonic) -> None:
        self._is_alive, self._clock = is_alive, clock
        self._consumers: dict[str, Consumer] = {}

    def note(self, progress: Progress) -> None:
        self._consumers = {name: each for name, each in self._consumers.items() if self._is_alive(name)}
        known = self._consumers.get(progress.instance)
        if known is None or known.last_event != progress.last_event:
            slack = LEARNER_SLACK if progress.service == "learner" else SLACK
            self._consumers[progress.instance] = Consumer(progress.last_event, slack)

    def should_wait(self, last_event: int) -> bool:
        """Is a live consumer behind, and getting on? One that is down, or stuck, is not waited for."""
        waiting, now = False, self._clock()
        for instance, consumer in self._consumers.items():
            if last_event - consumer.last_event > consumer.slack and self._is_alive(instance):
                if consumer.waited_since is None:
                    consumer.waited_since = now
                waiting |= now - consumer.waited_since < STALLED_AFTER
        return waiting
