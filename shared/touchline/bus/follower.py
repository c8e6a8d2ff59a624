"""Keeps one service's logic fed with one match: starts it, orders its events, and restarts it after a fault."""

import logging
from collections.abc import Iterable

from touchline.bus.logic import Logic, Service
from touchline.bus.sequence import EventSequence
from touchline.bus.topics import BY_SCHEMA
from touchline.errors import TouchlineError
from touchline.messages.base import Message
from touchline.messages.events import Event, JournalPage
from touchline.messages.match import Match

log = logging.getLogger(__name__)

RESTART_AFTER = 2.0
LINGER = 30.0
"""A finished match's logic stays this long after the last message, for the other services' last words."""


class Follower:
    def __init__(self, service: Service, match: str) -> None:
        self.problem: str | None = None
        self._service = service
        self._match = match
        self._state: dict[type[Message], Message] = {}
        self._logic: Logic | None = None
        self._sequence = EventSequence()
        self._restart_at = 0.0
        self._last_heard = 0.0

    @property
    def last_event(self) -> int | None:
        """How far the logic has got, if it is running and reads events."""
        return self._sequence.last_event if self._logic and Event in self._service.reads else None

    def is_over(self, now: float) -> bool:
        match = self._state.get(Match)
        going_on = isinstance(match, Match) and match.state != "finished"
        return not going_on and now - self._last_heard > LINGER

    def remember(self, messages: Iterable[Message], now: float) -> None:
        """Keep the retained state, from which the logic can start at any time."""
        for message in messages:
            self._last_heard = now
            if BY_SCHEMA[type(message)].retained:
                self._state[type(message)] = message

    def work(self, messages: list[Message], now: float) -> list[Message]:
        """Hand remembered messages to the logic, and return what it wants published."""
        out: list[Message] = []
        try:
            if self._logic is None:
                match = self._state.get(Match)
                if not isinstance(match, Match) or now < self._restart_at:
                    return []
                self._logic = self._service.start(self._match, match)
                self._sequence = EventSequence()
                rest = [state for state in self._state.values() if state is not match]
                messages = [match, *rest, *(each for each in messages if type(each) not in self._state)]
            if messages:
                out += self._feed(self._logic, messages)
                self.problem = None
        except Exception as error:
            # A full disk, say. The journal keeps the events, so start afresh from what was stored.
            self.problem = _describe(error)
            log.error("match %s: %s", self._match, self.problem)
            self._restart_at = now + RESTART_AFTER
            self.stop()
            return []
        request = self._sequence.request(now) if Event in self._service.reads else None
        return [*out, request] if request else out

    def stop(self) -> None:
        logic, self._logic = self._logic, None
        if logic:
            try:
                logic.close()
            except (TouchlineError, OSError) as error:
                log.error("match %s: %s", self._match, error)

    def _feed(self, logic: Logic, messages: list[Message]) -> list[Message]:
        out: list[Message] = []
        for message in messages:
            if isinstance(message, Event):
                self._sequence.add(message)
            elif isinstance(message, JournalPage):
                self._sequence.add_page(message)
            else:
                if isinstance(message, Match):
                    self._sequence.hear_of(message.last_event)
                out += self._hand(logic, message)
            self._sequence.skip_to(logic.last_event)
            while event := self._sequence.next():
                out += self._hand(logic, event)
        return [*out, *logic.settle()]

    def _hand(self, logic: Logic, message: Message) -> list[Message]:
        try:
            return list(logic.handle(message))
        except Exception as error:
            if isinstance(message, Event) and isinstance(error, TouchlineError | OSError):
                raise  # The fault is the machine's, and skipping the event would lose it.
            topic = BY_SCHEMA[type(message)].path(self._match)
            log.warning("ignored a bad message: %s: %s", topic, _describe(error))
            return []


def _describe(error: Exception) -> str:
    log.debug("traceback", exc_info=error)
    return str(error) if isinstance(error, TouchlineError | OSError) else f"{type(error).__name__}: {error}"
