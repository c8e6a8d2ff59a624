"""see_global, the coach's view of the whole pitch.

It comes every cycle, so it is matched by patterns and packed straight into a frame, without building a tree.
"""

import re
import struct
from collections.abc import Callable
from math import hypot

import numpy as np

from touchline.rcss import frames
from touchline.rcss.frames import FARTHEST, FRAME, Frames
from touchline.rcss.pitch import slot
from touchline.rcss.received import WireError

PLAYER_NAME = r'\(p "(?P<team>[^"]*)" (?P<unum>1[01]|[1-9])(?P<goalie> goalie)?\)'

_NUMBER = r" ([-+.\de]++)"
_OPENING = re.compile(rf"\(see_global (\d{{1,9}})(?: \(\(g [lr]\)[^()]*\))* \(\(b\){_NUMBER * 4}\)", re.ASCII)
# After the body's angle come the neck's, perhaps the arm's, and letters for the player's state.
_PLAYER = re.compile(rf" \({PLAYER_NAME}{_NUMBER * 5}(?: -?[.\d]++){{1,2}}((?: [a-z]){{0,4}})\)", re.ASCII)
_LETTERS = {"k": frames.KICK, "t": frames.TACKLE, "f": frames.FOULED, "y": frames.YELLOW_CARD, "r": frames.RED_CARD}


def _writer(field: str, layout: str) -> Callable[..., None]:
    """A function that writes one slot's part of a field into a frame's bytes."""
    packer, start = struct.Struct(layout), FRAME.fields[field][1]  # type: ignore[index]
    return lambda record, index, *values: packer.pack_into(record, start + index * packer.size, *values)


_write_cycle = _writer("cycle", "i")
_write_ball = _writer("ball", "2d")
_write_ball_velocity = _writer("ball_velocity", "2d")
_write_position = _writer("position", "2d")
_write_velocity = _writer("velocity", "2d")
_write_body = _writer("body", "d")
_write_flags = _writer("flags", "I")


class Sight:
    """One see_global message. Raises WireError or ValueError if it is malformed."""

    def __init__(self, text: str) -> None:
        opening = _OPENING.match(text)
        if not opening:
            raise WireError("expected the time and the ball")
        self.cycle = int(opening[1])
        self._ball = _numbers(opening.groups()[1:])
        self._players = []
        end = opening.end()
        while player := _PLAYER.match(text, end):
            team, unum, goalie, *numbers, letters = player.groups()
            flags = frames.PRESENT | (frames.GOALIE if goalie else 0)
            for letter in letters.split():
                flags |= _LETTERS.get(letter, 0)
            self._players.append((team, int(unum), flags, _numbers(numbers)))
            end = player.end()
        if text[end:] != ")":
            raise WireError(f"expected a player or the end at character {end + 1}")
        self.teams = list(dict.fromkeys(team for team, *_ in self._players))
        """The teams on the pitch. The server lists the left one first."""
        if len(self.teams) > 2:
            raise WireError("more than two teams")

    def frame(self, teams: list[str | None]) -> Frames:
        """All that the message tells, given the names of the left and the right team."""
        record = bytearray(FRAME.itemsize)
        _write_cycle(record, 0, self.cycle)
        _write_ball(record, 0, *self._ball[:2])
        _write_ball_velocity(record, 0, *self._ball[2:])
        for team, unum, flags, (x, y, vx, vy, body) in self._players:
            index = slot(teams.index(team), unum)
            _write_position(record, index, x, y)
            _write_velocity(record, index, vx, vy)
            _write_body(record, index, body)
            _write_flags(record, index, flags)
        return Frames(np.frombuffer(record, FRAME))


def _numbers(texts: list[str] | tuple[str, ...]) -> list[float]:
    numbers = list(map(float, texts))
    if hypot(*numbers) > FARTHEST:
        raise WireError("an object is far off the pitch")
    return numbers
