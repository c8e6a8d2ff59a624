"""JSON logs: an array of records.

rcssserver 19 writes {"show": {...}}. Versions 17 and 18 wrote {"type": "show", ...}, after a header line. The kernel
goes by keys alone, so it reads both, and also a log that a tool has indented, sorted or put on one line.
"""

import json
import math
from typing import Any

import numpy as np

from touchline.compiled import kernel
from touchline.rcss.frames import FARTHEST, Record, Records
from touchline.rcss.logs.collector import Collector
from touchline.rcss.logs.numbers import Bytes, byte_at, read_number
from touchline.rcss.logs.scanned import BROKEN, MORE, OTHER
from touchline.rcss.modes import MODE, UNKNOWN
from touchline.rcss.parameters import MAX_PLAYER_TYPES, Values
from touchline.rcss.pitch import TEAM_SIZE

_NEWLINE, _SPACE, _OPEN, _CLOSE, _QUOTE, _ESCAPE, _COLON, _RIGHT = b'\n {}"\\:r'
_FRAME, _IGNORED = 3, 4

# A key is compared as one integer, made of its last eight bytes.
_X, _Y, _VX, _VY, _BODY, _UNUM, _TYPE, _STATE, _SIDE, _TIME, _MESSAGE, _XPM = (
    int.from_bytes(key) for key in b"x y vx vy body unum type state side time message xpm".split()
)
_BETWEEN_RECORDS = np.isin(np.arange(256), list(b" \t\r\n,[]"))


def parse(text: str, log: Collector) -> None:
    """Any record but a frame."""
    record = json.loads(text, strict=False)
    if isinstance(record.get("type"), str):
        record = {record.pop("type"): record}
    match record:
        case {"playmode": {"mode": str(mode)}}:
            log.set_mode(MODE.get(mode, UNKNOWN))
        case {"team": {"l": dict(left), "r": dict(right)} | {"teams": [dict(left), dict(right)]}}:
            _set_teams(left, right, log)
        case {"server_param": dict()} | {"player_param": dict()} | {"player_type": dict()}:
            [(name, body)] = record.items()
            log.parameters.update(name, _values(body) | _values(body.get("params")))
        case {"show": _} | {"playmode": _} | {"team": _}:
            raise ValueError("the record has the wrong fields")


def _set_teams(left: dict[str, Any], right: dict[str, Any], log: Collector) -> None:
    match left.get("score"), right.get("score"), left.get("pen_score", 0), right.get("pen_score", 0):
        case int(left_goals), int(right_goals), int(left_scored), int(right_scored):
            log.set_teams([str(team.get("name") or "") for team in (left, right)], (left_goals, right_goals))
            if "pen_score" in left or "pen_score" in right:
                log.penalties = (left_scored, right_scored)
        case _:
            raise ValueError("a score is not a whole number")


def _values(body: object) -> Values:
    items = body.items() if isinstance(body, dict) else ()
    return {
        name: value if isinstance(value, str) else float(value)
        for name, value in items
        if isinstance(value, str) or (isinstance(value, int | float) and math.isfinite(value))
    }


@kernel
def scan(text: Bytes, place: int, room: Records) -> tuple[int, int, int, int]:
    """A `scanned.Scan`."""
    count = 0
    while place < len(text) and count < len(room):
        if _BETWEEN_RECORDS[byte_at(text, place)]:
            place += 1
            continue
        start, found = place, BROKEN
        if byte_at(text, place) == _OPEN:
            found, place = _read_record(text, place, room[count])
        if found == BROKEN:
            # The server starts each record on a new line.
            place = start + 1
            while place < len(text) and not (text[place] == _OPEN and text[place - 1] == _NEWLINE):
                place += 1
            found = MORE if place == len(text) else BROKEN
        if found == _FRAME:
            count += 1
        elif found != _IGNORED:
            return count, found, start, place
    return count, MORE, place, place


@kernel
def _read_record(text: Bytes, place: int, frame: Record) -> tuple[int, int]:
    """What the object at `place` is, and the place after it."""
    found, depth, end = OTHER, 0, len(text) - 1
    cycle = x = y = vx = vy = body = unum = player_type = state = side = np.nan
    while place < end:
        byte = byte_at(text, place)
        place += 1
        if byte == _QUOTE:
            key = 0
            while byte_at(text, place) != _QUOTE:
                byte = byte_at(text, place)
                if byte == _NEWLINE or byte == 0:
                    return BROKEN, place
                key = key << 8 | byte
                place += 2 if byte == _ESCAPE and place + 1 < end else 1
            place += 1
            while byte_at(text, place) == _SPACE:
                place += 1
            if byte_at(text, place) != _COLON:
                continue
            place += 1
            while byte_at(text, place) == _SPACE:
                place += 1
            if key == _X:
                x, place = read_number(text, place)
            elif key == _Y:
                y, place = read_number(text, place)
            elif key == _VX:
                vx, place = read_number(text, place)
            elif key == _VY:
                vy, place = read_number(text, place)
            elif key == _BODY:
                body, place = read_number(text, place)
            elif key == _UNUM:
                unum, place = read_number(text, place)
            elif key == _TYPE:
                player_type, place = read_number(text, place)
            elif key == _STATE:
                state, place = read_number(text, place)
            elif key == _TIME:
                cycle, place = read_number(text, place)
            elif key == _SIDE and place < end:
                side = byte_at(text, place + 1) == _RIGHT
            elif key in (_MESSAGE, _XPM):
                found = _IGNORED
        elif byte == _OPEN:
            if depth and byte_at(text, place - 2) == _NEWLINE:
                return BROKEN, place
            depth += 1
        elif byte == _CLOSE:
            if not np.isnan(vx) or not np.isnan(unum):
                if not _store(frame, (x, y, vx, vy), body, side, unum, player_type, state):
                    return BROKEN, place
                found = _FRAME if np.isnan(unum) else found
            x = y = vx = vy = body = unum = player_type = state = side = np.nan
            depth -= 1
            if depth == 0 and found == _FRAME and not 0 <= cycle < 1e9:
                return BROKEN, place
            if depth == 0:
                frame["cycle"] = cycle if found == _FRAME else 0
                return found, place
        elif byte == 0:
            return BROKEN, place
    return MORE, place


@kernel
def _store(
    frame: Record, motion: tuple[float, ...], body: float, side: float, unum: float, player_type: float, state: float
) -> bool:
    """Write a player into the frame, or the ball if there is no number. False if a value is missing or impossible."""
    x, y, vx, vy = motion
    if not abs(x) + abs(y) + abs(vx) + abs(vy) <= FARTHEST:
        return False
    if np.isnan(unum):
        frame["ball"][0], frame["ball"][1], frame["ball_velocity"][0], frame["ball_velocity"][1] = x, y, vx, vy
        return True
    if not (1 <= unum <= TEAM_SIZE and side >= 0 and -1 <= player_type < MAX_PLAYER_TYPES):
        return False
    if not (0 <= state < 2**32 and abs(body) <= FARTHEST):
        return False
    slot = int(side) * TEAM_SIZE + int(unum) - 1
    frame["player_type"][slot], frame["flags"][slot], frame["body"][slot] = player_type, state, body
    frame["position"][slot, 0], frame["position"][slot, 1] = x, y
    frame["velocity"][slot, 0], frame["velocity"][slot, 1] = vx, vy
    return True
