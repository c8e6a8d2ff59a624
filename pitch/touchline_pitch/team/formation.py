"""Where players stand when nobody advises them: a fixed 4-3-3 that shifts with the ball."""

from typing import NamedTuple

from touchline_pitch.physics.vectors import clamp


class Post(NamedTuple):
    home: complex
    """With the ball on the centre spot."""
    pull: complex
    """The share of the ball's x, and of its y, by which he follows it."""
    deepest: float
    highest: float


_BACK, _MIDDLE, _FRONT = complex(0.65, 0.25), complex(0.7, 0.3), complex(0.6, 0.25)
POSTS = {
    1: Post(-50 + 0j, 0j, -50, -50),
    2: Post(-16 - 5j, _BACK, -47, 0),
    3: Post(-16 + 5j, _BACK, -47, 0),
    4: Post(-15 - 15j, _BACK, -47, 2),
    5: Post(-15 + 15j, _BACK, -47, 2),
    6: Post(-8 + 0j, _MIDDLE, -42, 28),
    7: Post(0 - 11j, _MIDDLE, -38, 38),
    8: Post(0 + 11j, _MIDDLE, -38, 38),
    9: Post(14 - 19j, _FRONT, -20, 46),
    10: Post(14 + 19j, _FRONT, -20, 46),
    11: Post(15 + 0j, _FRONT, -15, 46),
}
BACKS = (2, 3, 4, 5)


def post(unum: int, ball: complex) -> complex:
    home, pull, deepest, highest = POSTS[unum]
    x = home.real + pull.real * ball.real
    if unum in BACKS:
        x = min(x, ball.real - 2)
    # The team draws in towards the middle as the ball nears either goal.
    width = 1 - 0.45 * clamp((abs(ball.real) - 20) / 25, 0, 1)
    return complex(clamp(x, deepest, highest), (home.imag + pull.imag * ball.imag) * width)
