"""From a topic and its bytes to a checked message."""

import re
from dataclasses import dataclass

from pydantic import ValidationError

from touchline.bus.topics import BY_NAME, ROOT, Topic
from touchline.errors import TouchlineError
from touchline.messages.base import Message

MAX_PAYLOAD = 2_000_000
LEVEL = r"[A-Za-z0-9_.-]{1,100}"
"""What a match or an instance may be called. Such a name is safe in a topic, a file name and a page."""
_PATH = re.compile(rf"{ROOT}/(?!\.)({LEVEL})/({LEVEL})(?:/({LEVEL}))?")


class BadMessageError(TouchlineError):
    """Whoever published this broke the contract."""


@dataclass(frozen=True)
class Delivery:
    match: str
    topic: Topic
    message: Message | None
    """None when a retained message is withdrawn."""
    instance: str | None = None


def decode(path: str, payload: bytes) -> Delivery:
    levels = _PATH.fullmatch(path)
    if not levels or levels[2] not in BY_NAME:
        raise BadMessageError(f"{path[:200]!r} is not a topic of ours")
    match, topic, instance = levels[1], BY_NAME[levels[2]], levels[3]
    if len(payload) > MAX_PAYLOAD:
        raise BadMessageError(f"{path}: {len(payload):,} bytes is over the limit of {MAX_PAYLOAD:,}")
    if not payload and topic.retained:
        return Delivery(match, topic, None, instance)
    try:
        return Delivery(match, topic, topic.schema.model_validate_json(payload), instance)
    except ValidationError as error:
        raise BadMessageError(f"{path}: {first_fault(error)}") from None


def first_fault(error: ValidationError) -> str:
    """pydantic's report as one line: the field and what is wrong with it."""
    fault = error.errors()[0]
    place = ".".join(map(str, fault["loc"]))[:100]
    cause = fault["msg"].removeprefix("Value error, ")
    return f"{place}: {cause}" if place else cause
