"""Where to be without the ball. `pos` comes first, then `mark` and `markl`, then `home`, then the formation."""

from touchline import clang
from touchline.clang import Advice
from touchline.rcss.pitch import HALF_LENGTH, HALF_WIDTH
from touchline_pitch.physics.bodies import STAMINA_MAX, Player
from touchline_pitch.physics.stamina import TIRED
from touchline_pitch.physics.vectors import clamp, polar, xy
from touchline_pitch.team import defending, formation, running
from touchline_pitch.team.reading import Reading

_DANGER = -30
"""With the ball behind this line, the backs pick up whoever comes into their zone."""
_ZONE = 6
_RATION = 40
"""Stamina for each cycle that is left of the half."""


def take_position(me: Player, reading: Reading, advice: Advice) -> str:
    spot = position(me, reading, advice)
    # He knows where the ball is without looking, so in attack he stands ready to run on.
    watch = complex(HALF_LENGTH + 10, me.pos.imag / 2) if reading.attacking else reading.ball.pos
    on_the_line = reading.attacking and spot.real == reading.onside
    near = 0.5 if on_the_line else clamp(0.08 * abs(reading.ball.pos - me.pos), 0.5, 2.5)
    if reading.attacking and abs(spot.imag - me.pos.imag) < 1:
        spot = complex(spot.real, me.pos.imag)  # A step sideways costs as much as two and a half ahead.
    return running.go_to(me, spot, pace(me, spot, reading), near=near, watch=watch)


def position(me: Player, reading: Reading, advice: Advice) -> complex:
    spot = advised_position(me, reading, advice)
    if spot is None:
        spot = _plain_position(me, reading, advice)
    x = spot.real
    for trap in advice.actions(clang.OffsideLine):
        if (line := clang.centre(trap.region, advice.situation)) and line[0] < reading.next_touch.real:
            x = line[0] if me.unum in formation.BACKS else max(x, line[0])
            break
    x = min(x, reading.onside)
    spot = complex(clamp(x, 1 - HALF_LENGTH, HALF_LENGTH - 1), clamp(spot.imag, 1 - HALF_WIDTH, HALF_WIDTH - 1))
    return _permitted(spot, advice)


def advised_position(me: Player, reading: Reading, advice: Advice) -> complex | None:
    for kinds in (clang.Pos,), (clang.Mark, clang.MarkLine), (clang.Home,):
        for action, _ in advice.do:
            if isinstance(action, kinds) and (spot := _spot_for(action, me, reading, advice)) is not None:
                return spot
    return None


def _spot_for(action: clang.Action, me: Player, reading: Reading, advice: Advice) -> complex | None:
    spot = None
    match action:
        case clang.Pos(region):
            spot = clang.nearest(region, reading.foreseen, xy(me.pos))
        case clang.Home(region):
            spot = clang.centre(region, reading.foreseen)
        case clang.Mark((int(unum),)) if unum in reading.theirs:
            return defending.marking_spot(reading.theirs[unum], reading)
        case clang.MarkLine((int(unum),)) if unum in reading.theirs:
            return defending.lane_spot(reading.theirs[unum].pos, reading)
        case clang.MarkLine(clang.Region() as region) if end := clang.centre(region, advice.situation):
            return defending.lane_spot(complex(*end), reading)
    return complex(*spot) if spot else None


def _plain_position(me: Player, reading: Reading, advice: Advice) -> complex:
    spot = formation.post(me.unum, reading.next_touch)
    if me.unum in formation.BACKS and reading.next_touch.real < _DANGER and not reading.attacking:
        nearest = min(reading.theirs.values(), key=lambda opponent: abs(opponent.pos - spot), default=None)
        if nearest and abs(nearest.pos - spot) < _ZONE and not advice.forbids(clang.Mark((nearest.unum,))):
            return defending.marking_spot(nearest, reading)
    return spot


def _permitted(spot: complex, advice: Advice) -> complex:
    """The spot, or one near it that lies well outside the regions where he is told not to be."""

    def forbidden(place: complex) -> bool:
        return advice.forbids_place(clang.Pos, xy(place)) or advice.forbids_place(clang.Home, xy(place))

    if not advice.dont or not forbidden(spot):
        return spot
    for radius in 2, 4, 8, 12, 18, 26, 40:
        for angle in range(0, 360, 45):
            place = spot + polar(radius + 2, angle)
            on_pitch = abs(place.real) < HALF_LENGTH and abs(place.imag) < HALF_WIDTH
            if on_pitch and not forbidden(spot + polar(radius, angle)) and not forbidden(place):
                return place
    return spot


def pace(me: Player, spot: complex, reading: Reading) -> float:
    """He sprints when it matters, and otherwise spends no more than he recovers."""
    ball = reading.next_touch
    if reading.attacking:
        urgent = me.pos.real > reading.offside_line or (spot.real > me.pos.real + 1 and me.pos.real > ball.real - 10)
    else:
        urgent = spot.real < me.pos.real and (me.pos.real < ball.real + 10 or ball.real < -30)
        marking = any(abs(opponent.pos - spot) < 4.5 for opponent in reading.theirs.values())
        urgent |= marking and abs(ball - spot) < 30
    urgent = reading.mode == "play_on" and (urgent or abs(ball - me.pos) < 12)
    # All that he can recover in a half is limited too, and has to last until the whistle.
    fresh = min(me.stamina, me.stamina + me.capacity + TIRED - _RATION * reading.cycles_left) / STAMINA_MAX
    if fresh > (0.55 if urgent else 0.85):
        return 100
    return min(me.kind.stamina_inc_max * me.recovery, _RATION) * (1.3 if fresh > 0.7 else 1 if urgent else 0.6)
