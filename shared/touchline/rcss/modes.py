"""Play modes. A mode's code is its place in the server's own list, as binary logs store it."""


def _sided(*names: str) -> tuple[str, ...]:
    return tuple(f"{name}_{side}" for name in names for side in "lr")


MODES = (
    "unknown",
    "before_kick_off",
    "time_over",
    "play_on",
    *_sided("kick_off", "kick_in", "free_kick", "corner_kick", "goal_kick", "goal"),
    "drop_ball",
    *_sided("offside", "penalty_kick"),
    "first_half_over",
    "pause",
    "human_judge",
    *_sided("foul_charge", "foul_push", "foul_multiple_attack", "foul_ballout"),
    *_sided("back_pass", "free_kick_fault", "catch_fault", "indirect_free_kick"),
    *_sided("penalty_setup", "penalty_ready", "penalty_taken", "penalty_miss", "penalty_score", "illegal_defense"),
)
MODE = {name: code for code, name in enumerate(MODES)}

UNKNOWN = MODE["unknown"]
BEFORE_KICK_OFF = MODE["before_kick_off"]
TIME_OVER = MODE["time_over"]
PLAY_ON = MODE["play_on"]


def codes(*names: str) -> frozenset[int]:
    """The codes of these modes for either side: `codes("goal")` holds goal_l and goal_r."""
    return frozenset(MODE[name] for name in _sided(*names))


SET_PLAYS = codes("kick_off", "kick_in", "free_kick", "corner_kick", "goal_kick", "indirect_free_kick", "penalty_kick")


def _renamed(name: str, left: str, right: str) -> str:
    stem, _, side = name.rpartition("_")
    return {"l": f"{stem}_{left}", "r": f"{stem}_{right}"}.get(side, name)


SWAPPED = tuple(MODE[_renamed(name, "r", "l")] for name in MODES)
"""Each mode's code once the teams have changed sides."""
_OUR_NAMES = tuple(_renamed(name, "our", "opp") for name in MODES)


def our_name(code: int) -> str:
    """A mode as the left team sees it: kick_in_l is kick_in_our."""
    return _OUR_NAMES[code]
