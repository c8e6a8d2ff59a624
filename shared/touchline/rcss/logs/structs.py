"""The C structs of binary logs (rcssserver's types.h): big-endian, and padded as a C compiler pads them."""

from typing import Any

import numpy as np

from touchline.rcss.pitch import SLOTS

COARSE_SCALE = 16
SCALE = 65536
"""A long is a real number times this."""


def _struct(*fields: tuple[Any, ...], size: int | None = None) -> np.dtype[np.void]:
    """With `size`, the fields are the first of a longer struct."""
    layout = np.dtype(list(fields), align=True)
    return np.dtype(
        {
            "names": [name for name, *_ in fields],
            "formats": [layout[name] for name, *_ in fields],
            "itemsize": size or layout.itemsize,
            "aligned": True,
        }
    )


def _longs(names: str) -> list[tuple[str, str]]:
    return [(name, ">i4") for name in names.split()]


def _shorts(names: str) -> list[tuple[str, str]]:
    return [(name, ">i2") for name in names.split()]


TEAM = _struct(("name", "S16"), ("score", ">i2"))
TEAMS = _struct(("teams", TEAM, 2))

_OBJECT = _struct(("flags", ">u2"), *_shorts("side unum body"), ("position", ">i2", 2))
COARSE_SHOW = _struct(
    ("mode", "u1"), ("teams", TEAM, 2), ("ball", _OBJECT), ("players", _OBJECT, SLOTS), ("cycle", ">u2")
)
"""A frame of versions 1 and 2."""

_PLAYER = _struct(
    ("flags", ">u2"), ("type", ">i2"), ("position", ">i4", 2), ("velocity", ">i4", 2), ("body", ">i4"), size=64
)
SHOW = _struct(("ball", ">i4", 2), ("ball_velocity", ">i4", 2), ("players", _PLAYER, SLOTS), ("cycle", ">u2"))
"""A frame of version 3."""

# The parameter structs end in spare fields, whose meaning depends on the server that wrote them. Those are not read,
# and nor are the fields that start with an underscore, which the text protocol lacks.
PLAYER_TYPE = _struct(
    *_shorts("id"),
    *_longs("player_speed_max stamina_inc_max player_decay inertia_moment dash_power_rate player_size"),
    *_longs("kickable_margin kick_rand extra_stamina effort_max effort_min"),
    size=88,
)
PLAYER_PARAM = _struct(
    *_shorts("player_types subs_max pt_max"),
    *_longs("player_speed_max_delta_min player_speed_max_delta_max stamina_inc_max_delta_factor"),
    *_longs("player_decay_delta_min player_decay_delta_max inertia_moment_delta_factor"),
    *_longs("dash_power_rate_delta_min dash_power_rate_delta_max player_size_delta_factor"),
    *_longs("kickable_margin_delta_min kickable_margin_delta_max kick_rand_delta_factor"),
    *_longs("extra_stamina_delta_min extra_stamina_delta_max effort_max_delta_factor effort_min_delta_factor"),
    size=132,
)
SERVER_PARAM = _struct(
    *_longs("goal_width inertia_moment player_size player_decay player_rand player_weight player_speed_max"),
    *_longs("player_accel_max stamina_max stamina_inc_max recover_init recover_dec_thr recover_min recover_dec"),
    *_longs("effort_init effort_dec_thr effort_min effort_dec effort_inc_thr effort_inc kick_rand"),
    *_shorts("team_actuator_noise"),
    *_longs("prand_factor_l prand_factor_r kick_rand_factor_l kick_rand_factor_r"),
    *_longs("ball_size ball_decay ball_rand ball_weight ball_speed_max ball_accel_max dash_power_rate"),
    *_longs("kick_power_rate kickable_margin control_radius _control_radius_width maxpower minpower"),
    *_longs("maxmoment minmoment maxneckmoment minneckmoment maxneckang minneckang visible_angle visible_distance"),
    *_longs("wind_dir wind_force wind_ang wind_rand _kickable_area catchable_area_l catchable_area_w"),
    *_longs("catch_probability"),
    *_shorts("goalie_max_moves"),
    *_longs("ckick_margin offside_active_area_size"),
    *_shorts("wind_none wind_random say_coach_cnt_max say_coach_msg_size clang_win_size clang_define_win"),
    *_shorts("clang_meta_win clang_advice_win clang_info_win clang_mess_delay clang_mess_per_cycle half_time"),
    *_shorts("simulator_step send_step recv_step sense_body_step _lcm_step say_msg_size hear_max hear_inc"),
    *_shorts("hear_decay catch_ban_cycle slow_down_factor use_offside forbid_kick_off_offside"),
    *_longs("offside_kick_margin audio_cut_dist quantize_step quantize_step_l"),
    size=396,
)
