"""The pitch and its players, in metres. The left team attacks towards +x, and +y is on its right."""

HALF_LENGTH = 52.5
HALF_WIDTH = 34.0
PENALTY_AREA_LENGTH = 16.5
PENALTY_AREA_HALF_WIDTH = 20.16

TEAM_SIZE = 11
SLOTS = 2 * TEAM_SIZE

LEFT = 0
RIGHT = 1
SIDES = ("left", "right")


def slot(side: int, unum: int) -> int:
    """Where a frame keeps a player: the left team first, each team by uniform number."""
    return side * TEAM_SIZE + unum - 1
