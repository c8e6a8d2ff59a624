"""What a service is, without the network: messages of one match in, messages out."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from touchline.messages.base import Message
from touchline.messages.match import Match


class Logic:
    """A service's work on one match. The shell calls it from one worker thread, so it may block and needs no locks.

    It is made from the match's name and `Match`, and is then handed that message too. Events come in order and once
    each, starting after `last_event`; if the journal has dropped some, the numbers jump. Retained messages may come
    more than once. What the methods return is published on the topic of its schema.
    """

    last_event: int = 0
    """Where a consumer of events resumes. The shell reads it after `handle`, so retained state can move it on."""

    def handle(self, message: Message) -> Iterable[Message]:
        """Take one message. Keep it quick: slow work belongs in `settle`."""
        return ()

    def settle(self) -> Iterable[Message]:
        """Called when no more messages are waiting: retrain or replan here, once for however many came."""
        return ()

    def close(self) -> None:
        """The match is over, or the service is stopping."""


@dataclass(frozen=True)
class Service:
    name: str
    start: Callable[[str, Match], Logic]
    """Makes the logic for a match, from its name and its `Match` message."""
    reads: tuple[type[Message], ...]
    """The schemas that it subscribes to, besides `Match`."""
    rest: float = 0
    """Seconds between batches of messages, for a service whose output nobody needs at once."""
