"""The one recovery mechanism: hand events on in order and once each, and ask the journal for those that are missing."""

import logging

from touchline.messages.events import Event, JournalPage, JournalRequest

log = logging.getLogger(__name__)

MAX_EARLY = 1000
FIRST_PATIENCE, LONGEST_PATIENCE = 0.5, 5.0


class EventSequence:
    def __init__(self) -> None:
        self.last_event = 0
        self._newest_known = 0
        self._early: dict[int, Event] = {}
        self._ask_again_at = 0.0
        self._patience = FIRST_PATIENCE

    @property
    def is_behind(self) -> bool:
        return self.last_event < self._newest_known

    def hear_of(self, number: int) -> None:
        self._newest_known = max(self._newest_known, number)

    def skip_to(self, number: int) -> None:
        if number > self.last_event:
            self.last_event = number
            self._early = {later: event for later, event in self._early.items() if later > number}

    def add(self, event: Event) -> None:
        self.hear_of(event.number)
        if self.last_event < event.number <= self.last_event + MAX_EARLY:
            self._early[event.number] = event

    def add_page(self, page: JournalPage) -> None:
        if page.first_event > self.last_event + 1:
            log.warning("the journal has dropped events %d to %d", self.last_event + 1, page.first_event - 1)
            self.skip_to(page.first_event - 1)
        # The journal is the authority, so a stray event with a wild number cannot leave us behind for ever.
        self._newest_known = page.last_event
        for event in page.events:
            self.add(event)
        if page.events:
            self._ask_again_at, self._patience = 0.0, FIRST_PATIENCE

    def next(self) -> Event | None:
        event = self._early.pop(self.last_event + 1, None)
        if event:
            self.last_event = event.number
        return event

    def request(self, now: float) -> JournalRequest | None:
        if not self.is_behind or now < self._ask_again_at:
            return None
        self._ask_again_at = now + self._patience
        self._patience = min(2 * self._patience, LONGEST_PATIENCE)
        return JournalRequest(first=self.last_event + 1)
