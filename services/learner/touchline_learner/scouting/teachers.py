"""Whom to learn from: the paper imitates those who beat the opponent, and defends against him as he is when he wins."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from touchline.errors import TouchlineError
from touchline_learner.scouting.film import Film


class UnknownTeamError(TouchlineError):
    pass


@dataclass
class Lessons:
    teachers: list[Film] = field(default_factory=list)
    """For formation and attack."""
    threats: list[Film] = field(default_factory=list)
    """The opponent's matches that defence is learned from."""
    opponent: list[Film] = field(default_factory=list)
    """All his matches."""
    notes: list[str] = field(default_factory=list)


def choose_lessons(films: Sequence[Film], opponent: str | None, imitate: Sequence[str]) -> Lessons:
    lessons = Lessons()
    imitated = {team_named(name, films) for name in imitate}
    if imitated:
        lessons.teachers = [film for film in films if film.team in imitated]
        lessons.notes.append(f"Formation and attack: from {_teams(lessons.teachers)}, as asked.")
    if opponent is None:
        lessons.notes.append("Defence: none, since no opponent is named.")
        return lessons
    opponent = team_named(opponent, films)
    lessons.opponent = [film for film in films if film.team == opponent]
    if not imitated:
        _choose_teachers(lessons, [film for film in films if film.rival == opponent], opponent)
    _choose_threats(lessons, opponent)
    return lessons


def team_named(name: str, films: Iterable[Film]) -> str:
    """The logs' spelling of a team's name."""
    teams = sorted({film.team for film in films})
    alike = [team for team in teams if team == name] or [team for team in teams if team.casefold() == name.casefold()]
    if len(alike) != 1:
        raise UnknownTeamError(f"no team {name!r} in the logs; they have {', '.join(map(repr, teams)) or 'none'}")
    return alike[0]


def _choose_teachers(lessons: Lessons, rivals: Sequence[Film], opponent: str) -> None:
    if winners := [film for film in rivals if film.margin > 0]:
        lessons.teachers, why = winners, f"which {opponent} lost"
    elif level := [film for film in rivals if film.margin == 0]:
        lessons.teachers, why = level, f"which {opponent} drew, since it lost none"
    else:
        lessons.teachers, why = lessons.opponent, "since nobody beat or held it, and the losers would teach less"
    lessons.notes.append(f"Formation and attack: from {_teams(lessons.teachers)}, {why}.")


def _choose_threats(lessons: Lessons, opponent: str) -> None:
    if wins := [film for film in lessons.opponent if film.margin > 0]:
        lessons.threats, why = wins, "which it won"
    else:
        lessons.threats, why = lessons.opponent, "although it won none"
    lessons.notes.append(f"Defence: against {opponent} in {_matches(lessons.threats)}, {why}.")


def _teams(films: Sequence[Film]) -> str:
    return f"{', '.join(sorted({film.team for film in films}))} in {_matches(films)}"


def _matches(films: Sequence[Film]) -> str:
    count = len({film.log for film in films})
    return f"{count} match{'' if count == 1 else 'es'}"
