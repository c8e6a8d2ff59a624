"""The array kernel: finds the few steps of a match in which something happens to the ball.

Each step is judged from the frame before it and the frame after, so the only state to carry is the last frame.
Flags are evidence, not the whole truth. The coach port flags kicks and tackles that missed, and some sources flag
nothing. So a flag counts only if the ball was within reach, and a ball that leaves its course was touched by somebody.
"""

from math import cos, hypot, radians, sin

import numpy as np
from numpy.typing import NDArray

from touchline.compiled import kernel
from touchline.rcss import frames
from touchline.rcss.frames import Record, Records
from touchline.rcss.modes import MODES, PLAY_ON, SET_PLAYS, codes
from touchline.rcss.pitch import SLOTS, TEAM_SIZE

# What a moment is. The first four are touches.
KICK, TACKLE, CATCH, BLOCK, REACH, WHISTLE, PLACEMENT, GAP = range(8)
NOBODY = -1
COLUMNS = 11
MOST_MOMENTS_A_STEP = 2

# The columns of `areas`, which has a row for each player type, and a last one for the unknown type.
SURELY_KICKABLE, PERHAPS_KICKABLE, CONTACT = range(3)
# The entries of `physics`.
BALL_DECAY, BALL_NOISE, BALL_SPEED_MAX, TACKLE_LENGTH, TACKLE_WIDTH, PRECISION = range(6)

_IN_PLAY = np.isin(np.arange(len(MODES)), [PLAY_ON, *SET_PLAYS])
_IS_GOAL = np.isin(np.arange(len(MODES)), list(codes("goal")))
_LONGEST_STRIDE = 2.5
_LONGEST_SHOVE = 1.5
"""How far a collision can move the ball off its course."""
_LONGEST_CATCH = 1.8
_REBOUND = -0.1
"""What a collision multiplies the ball's velocity by."""

Floats = NDArray[np.float64]


@kernel
def scan(previous: Records, records: Records, first: int, areas: Floats, physics: Floats, moments: Floats) -> int:
    """Write a row of `moments`, with the fields of `Moment`, for each moment, and return their number.

    `previous` holds the frame before `records`, or none. `first` is the running index of records[0].
    """
    count = 0
    for i in range(len(records)):
        now = records[i]
        before = records[i - 1] if i else previous[0] if len(previous) else now
        elapsed = now["cycle"] - before["cycle"]
        holder = _holder(now, areas)
        if (i == 0 and len(previous) == 0) or not 0 <= elapsed <= 1:
            count = _note(moments, count, GAP, NOBODY, NOBODY, first + i, now, now)
            if now["mode"] == PLAY_ON and _is_still(now):
                count = _note(moments, count, PLACEMENT, holder, NOBODY, first + i, now, now)
            continue
        if now["mode"] == PLAY_ON and _was_placed(before, now, physics):
            count = _note(moments, count, WHISTLE, NOBODY, NOBODY, first + i - 1, before, now)
            count = _note(moments, count, PLACEMENT, holder, NOBODY, first + i, now, now)
            continue
        whistle = now["mode"] != before["mode"] and now["mode"] != PLAY_ON
        if _IN_PLAY[before["mode"]] and (elapsed or whistle):
            how, player, rival = _touch(before, now, whistle, areas, physics)
            if player != NOBODY:
                count = _note(moments, count, how, player, rival, first + i - 1, before, now)
        if whistle and _IS_GOAL[now["mode"]]:
            count = _note(moments, count, WHISTLE, NOBODY, NOBODY, first + i, now, now)
        elif whistle:
            # By now the referee has taken the ball to the restart, so play ended in the frame before.
            count = _note(moments, count, WHISTLE, NOBODY, NOBODY, first + i - 1, before, now)
        elif holder != NOBODY and holder != _holder(before, areas):
            count = _note(moments, count, REACH, holder, NOBODY, first + i, now, now)
    return count


@kernel
def _note(moments: Floats, count: int, what: int, player: int, rival: int, index: int, at: Record, then: Record) -> int:
    row = moments[count]
    row[0], row[1], row[2], row[3] = what, player, rival, index
    row[4], row[5], row[6], row[7], row[8] = at["cycle"], at["mode"], then["mode"], at["ball"][0], at["ball"][1]
    row[9], row[10] = then["ball_velocity"][0], then["ball_velocity"][1]
    return count + 1


@kernel
def _distance(frame: Record, player: int) -> float:
    """From a player to the ball."""
    if not frame["flags"][player] & frames.PRESENT:
        return np.inf
    x, y = frame["ball"][0] - frame["position"][player, 0], frame["ball"][1] - frame["position"][player, 1]
    return float((x * x + y * y) ** 0.5)


@kernel
def _holder(frame: Record, areas: Floats) -> int:
    """The nearest of those who have the ball kickable."""
    holder, least = NOBODY, np.inf
    for player in range(SLOTS):
        distance = _distance(frame, player)
        if distance < least and distance <= areas[frame["player_type"][player], SURELY_KICKABLE]:
            holder, least = player, distance
    return holder


@kernel
def _is_still(frame: Record) -> bool:
    return bool(frame["ball_velocity"][0] == 0 and frame["ball_velocity"][1] == 0)


@kernel
def _drift(before: Record, now: Record) -> float:
    """How far the ball is from where it would have rolled."""
    return hypot(
        now["ball"][0] - before["ball"][0] - before["ball_velocity"][0],
        now["ball"][1] - before["ball"][1] - before["ball_velocity"][1],
    )


@kernel
def _was_placed(before: Record, now: Record, physics: Floats) -> bool:
    """The trainer or the referee has put the ball down: nobody's play brought it here."""
    travel = hypot(now["ball"][0] - before["ball"][0], now["ball"][1] - before["ball"][1])
    if travel > physics[BALL_SPEED_MAX] + _LONGEST_SHOVE:
        return True
    if not _is_still(now):
        return False
    for player in range(SLOTS):
        if now["flags"][player] & before["flags"][player] & frames.PRESENT:
            x = now["position"][player, 0] - before["position"][player, 0]
            y = now["position"][player, 1] - before["position"][player, 1]
            if hypot(x, y) > _LONGEST_STRIDE:
                return True
    return bool(before["mode"] != PLAY_ON or travel > _LONGEST_SHOVE)


@kernel
def _touch(before: Record, now: Record, whistle: bool, areas: Floats, physics: Floats) -> tuple[int, int, int]:
    """How the ball was touched in this step, by whom, and who of the other team touched it too."""
    vx, vy, decay = before["ball_velocity"][0], before["ball_velocity"][1], physics[BALL_DECAY]
    new_vx, new_vy = now["ball_velocity"][0], now["ball_velocity"][1]
    noise = physics[BALL_NOISE] * hypot(vx, vy) + 2 * physics[PRECISION]
    if whistle:
        # The referee has stopped the ball, and leaves it where it is only after a goal.
        deflected = _IS_GOAL[now["mode"]] and _drift(before, now) > noise
    elif before["mode"] != PLAY_ON and _is_still(now):
        deflected = False
    else:
        deflected = max(_drift(before, now), hypot(new_vx - decay * vx, new_vy - decay * vy)) > noise
    how, player, rival = _flagged(before, now, deflected or whistle, areas, physics)
    if player != NOBODY or not deflected:
        return how, player, rival
    rebounded = hypot(new_vx - _REBOUND * decay * vx, new_vy - _REBOUND * decay * vy) <= -_REBOUND * noise
    how, player = _inferred(before, now, rebounded, areas, physics)
    return how, player, NOBODY


@kernel
def _flagged(before: Record, now: Record, deflected: bool, areas: Floats, physics: Floats) -> tuple[int, int, int]:
    """The touch that the flags show. Of several, a kick comes before a tackle, and the nearer player first."""
    how, toucher, rival, best = KICK, NOBODY, NOBODY, np.inf
    for player in range(SLOTS):
        flags = now["flags"][player]
        if flags & (frames.CATCH | frames.CATCH_FAULT) == frames.CATCH:
            return CATCH, player, NOBODY
        if flags & (frames.KICK | frames.KICK_FAULT) == frames.KICK:
            area = areas[before["player_type"][player], PERHAPS_KICKABLE if deflected else SURELY_KICKABLE]
            manner, rank = KICK, _distance(before, player) / (area + physics[PRECISION])
            if rank > 1:
                continue
        elif flags & (frames.TACKLE | frames.TACKLE_FAULT) == frames.TACKLE:
            manner, rank = TACKLE, 1 + _tackle_range(before, player, physics)
            if rank > 2 or not deflected or before["flags"][player] & frames.TACKLE:
                continue
        else:
            continue
        # The left team's slots come first, so a change of team happens at most once.
        other_team = toucher != NOBODY and toucher // TEAM_SIZE != player // TEAM_SIZE
        if rank < best:
            how, toucher, rival, best = manner, player, toucher if other_team else rival, rank
        elif other_team and rival == NOBODY:
            rival = player
    return how, toucher, rival


@kernel
def _tackle_range(frame: Record, player: int, physics: Floats) -> float:
    """Where the ball is in a player's tackle area: 0 at his feet, 1 at its edge."""
    x, y = frame["ball"][0] - frame["position"][player, 0], frame["ball"][1] - frame["position"][player, 1]
    body = radians(frame["body"][player])
    ahead, aside = x * cos(body) + y * sin(body), y * cos(body) - x * sin(body)
    if ahead < -physics[PRECISION]:
        return np.inf
    return float(max(ahead / physics[TACKLE_LENGTH], abs(aside) / physics[TACKLE_WIDTH]))


@kernel
def _inferred(before: Record, now: Record, rebounded: bool, areas: Floats, physics: Floats) -> tuple[int, int]:
    """Who can have deflected the ball, when no flag says: the likeliest manner first, then the nearest player."""
    how, toucher, best = BLOCK, NOBODY, np.inf
    for player in range(SLOTS):
        area, distance = areas[before["player_type"][player]], _distance(before, player)
        in_contact = _distance(now, player) <= area[CONTACT] + 2 * physics[PRECISION]
        if in_contact and rebounded:
            return BLOCK, player
        if distance <= area[PERHAPS_KICKABLE] + physics[PRECISION]:
            manner, rank = KICK, distance
        elif in_contact or (before["flags"][player] & frames.GOALIE and distance <= _LONGEST_CATCH):
            manner, rank = BLOCK, 10 + distance
        elif distance < np.inf and _tackle_range(before, player, physics) <= 1:
            manner, rank = TACKLE, 20 + distance
        else:
            continue
        if rank < best:
            how, toucher, best = manner, player, rank
    return how, toucher
