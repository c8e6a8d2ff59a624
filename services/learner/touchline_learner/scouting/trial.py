"""Advice on trial: the CLang itself, as players would hear it, against play that it was not learned from."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from touchline import clang
from touchline.advice.defence import Marking, lane_point
from touchline.advice.lineup import TEAMS, Lineup
from touchline.advice.playbook import counsel, whole
from touchline.messages.scouting import ROLES, Defence, Playbook, Roles
from touchline.rcss.modes import our_name
from touchline.rcss.pitch import TEAM_SIZE
from touchline_learner.scouting.defence import passes_to
from touchline_learner.scouting.film import Film, harmonised
from touchline_learner.scouting.receivers import Candidates
from touchline_learner.scouting.scenes import NOBODY, Scenes, completed, joined, open_play, thinned
from touchline_learner.scouting.scout import Scouting, lead_ups_against_us, learn_playbook
from touchline_learner.scouting.teachers import Lessons, UnknownTeamError

MAX_SCENES = 2500
MAX_PASSES = 1000
HELD_BACK = 0.25


@dataclass(frozen=True)
class Trial:
    """A figure is None where there was no such advice, or nothing to try it on."""

    on: str
    """What was held out, in words."""
    frames: int
    formation_error_m: float | None
    """The mean distance of outfield players in open play from where the formation puts them."""
    mean_position_error_m: float | None
    """The same from each player's mean position."""
    passes: int
    receiver_accuracy: float | None
    """The share of completed passes whose receiver the advice names. Where it names n, a hit counts 1/n."""
    nearest_accuracy: float | None
    """The same for "the nearest team-mate"."""
    lead_ups: int
    """Frames before the opponent's completed passes."""
    marked: float | None
    """The share of them in which the receiver's marker is sent into a lane."""
    passer_accuracy: float | None
    """How often that is the lane of the real passer."""
    frequent_passer_accuracy: float | None
    """The same for "his most frequent passer"."""


def on_test_matches(scouting: Scouting, films: Sequence[Film]) -> Trial:
    """Formation and attack are tried on the teams that taught them, or else on the opponent's rivals."""
    learned = scouting.lessons
    films = harmonised(films, [*learned.teachers, *learned.opponent])
    teachers, opponent = ({film.team for film in each} for each in (learned.teachers, learned.opponent))
    taught = [film for film in films if film.team in teachers] or [film for film in films if film.rival in opponent]
    if not taught:
        raise UnknownTeamError(f"the test logs have none of {', '.join(map(repr, sorted(teachers | opponent)))}")
    held_out = Lessons(taught, [film for film in films if film.team in opponent])
    names = list(dict.fromkeys(film.match for film in films))
    on = ", ".join(names) if len(names) <= 3 else f"{len(names)} test matches"
    return _trial(on, scouting.playbook, scouting.roles, learned, held_out)


def on_held_back_play(scouting: Scouting) -> Trial:
    """With no test match, learn again without the end of each match, and try that advice on the ends."""
    lessons = scouting.lessons
    learned, held_out = (
        Lessons([_part(film, late) for film in lessons.teachers], [_part(film, late) for film in lessons.threats])
        for late in (False, True)
    )
    on = "the last quarter of each match, for advice learned from the rest"
    return _trial(on, learn_playbook(learned, scouting.settings), scouting.roles, learned, held_out)


def situations(scenes: Scenes, lineup: Lineup) -> Iterator[clang.Situation]:
    numbers = [lineup.numbers[team, role] for team in TEAMS for role in ROLES]
    columns = (scenes[field].tolist() for field in ("ball", "players", "holder", "cycle", "mode"))
    for ball, players, holder, cycle, mode in zip(*columns, strict=True):
        our, opp = (
            {
                numbers[role]: (x, y)
                for role, (x, y) in enumerate(players[first : first + TEAM_SIZE], first)
                if not math.isnan(x)
            }
            for first in (0, TEAM_SIZE)
        )
        owner = None if holder == NOBODY else (TEAMS[holder // TEAM_SIZE], numbers[holder])
        yield clang.Situation((ball[0], ball[1]), our, opp, owner, cycle, our_name(mode))


def _part(film: Film, late: bool) -> Film:
    end = film.play["cycle"].max(initial=0) * (1 - HELD_BACK)
    play, kicks, lead_ups = (each[(each["cycle"] > end) == late] for each in (film.play, film.kicks, film.lead_ups))
    return replace(film, play=play, kicks=kicks, lead_ups=lead_ups)


def _trial(on: str, playbook: Playbook, roles: Roles, learned: Lessons, held_out: Lessons) -> Trial:
    def heard(**kinds: object) -> clang.Rulebook:
        """Each kind is tried alone: the teacher did not mark as we advise, or follow the user's rules."""
        return whole(counsel(Playbook.model_validate(kinds), roles)).rulebook()

    lineup = Lineup(roles)
    play = thinned(open_play(joined(film.play for film in held_out.teachers)), MAX_SCENES)
    passes = thinned(completed(joined(film.kicks for film in held_out.teachers)), MAX_PASSES)
    lead_ups = thinned(lead_ups_against_us(held_out.threats), MAX_SCENES)
    attacks = bool(playbook.attack.trees or playbook.attack.preferences)
    lanes = list(_lanes(heard(defence=playbook.defence), playbook.defence, lineup, lead_ups, learned))
    return Trial(
        on,
        len(play),
        _mean(list(_distances(heard(formation=playbook.formation), lineup, play))),
        _from_mean_positions(play, learned),
        len(passes),
        _mean(list(_receivers_named(heard(attack=playbook.attack), lineup, passes))) if attacks else None,
        _nearest_named(passes),
        len(lead_ups),
        len(lanes) / len(lead_ups) if lanes else None,
        _mean([ours for ours, _ in lanes]),
        _mean([frequent for _, frequent in lanes]),
    )


def _distances(book: clang.Rulebook, lineup: Lineup, play: Scenes) -> Iterator[float]:
    outfield = [lineup.our[role] for role in ROLES[1:]]
    for situation in situations(play, lineup):
        for unum in filter(situation.our.__contains__, outfield):
            for order in book.advise(situation, unum).actions(clang.Pos):
                if place := clang.centre(order.region, situation):
                    yield math.dist(place, situation.our[unum])


def _from_mean_positions(play: Scenes, learned: Lessons) -> float | None:
    seen = np.ma.masked_invalid(open_play(joined(film.play for film in learned.teachers))["players"][:, 1:TEAM_SIZE])
    errors = np.linalg.norm(play["players"][:, 1:TEAM_SIZE] - seen.mean(axis=0).filled(np.nan), axis=2)
    return _mean(errors[~np.isnan(errors)].tolist())


def _receivers_named(book: clang.Rulebook, lineup: Lineup, passes: Scenes) -> Iterator[float]:
    for situation, passer, receiver in zip(situations(passes, lineup), passes["kicker"], passes["target"], strict=True):
        named = book.advise(situation, lineup.our[ROLES[passer]]).receivers()
        yield 1 / len(named) if lineup.our[ROLES[receiver]] in named else 0


def _nearest_named(passes: Scenes) -> float | None:
    mates = Candidates(passes, passes["kicker"])
    nearest = np.where(mates.eligible, np.linalg.norm(mates.offsets, axis=2), np.inf).argmin(axis=1)
    return _mean((nearest == passes["target"]).tolist())


def _lanes(
    book: clang.Rulebook, defence: Defence, lineup: Lineup, lead_ups: Scenes, learned: Lessons
) -> Iterator[tuple[bool, bool]]:
    """Whenever the receiver's marker is sent into a lane: is it the right one, and is the most frequent passer's?"""
    known = lead_ups_against_us(learned.threats)
    for marker, receiver in Marking(defence, lineup).markers.items():
        frequent, scenes = np.bincount(passes_to(receiver, known)["kicker"]).argmax(), passes_to(receiver, lead_ups)
        for situation, passer in zip(situations(scenes, lineup), scenes["kicker"], strict=True):
            lane = lane_point(lineup.point(("opp", ROLES[passer - TEAM_SIZE])), lineup.point(("opp", receiver)))
            for order in book.advise(situation, lineup.our[marker]).actions(clang.Pos):
                yield order.region == lane, bool(passer == frequent)


def _mean(values: Sequence[float]) -> float | None:
    return sum(values) / len(values) if values else None
