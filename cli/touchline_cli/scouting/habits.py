"""The report's first half: how the scouted team plays."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product
from xml.etree.ElementTree import Element

import numpy as np

from touchline.advice.lineup import TITLES
from touchline.messages.scouting import ROLES, Pair, Role
from touchline.rcss.pitch import HALF_LENGTH, TEAM_SIZE
from touchline.statistics import wilson_interval
from touchline_cli.scouting import drawing
from touchline_cli.scouting.dossier import Dossier
from touchline_cli.scouting.page import card, empty, out_of, plural, table, tag
from touchline_learner.scouting.film import Film
from touchline_learner.scouting.scenes import Scenes, completed, joined, mean_positions, open_play, thinned

THIRDS = ("own third", "middle third", "final third")
MOST_MARKS = 150
MOST_LINKS = 24
MOST_HABITS = 8
FEWEST_TO_BE_A_HABIT = 3
_SHOTS: dict[bytes, tuple[drawing.Sign, str]] = {
    b"off_target": ("cross", "wide"),
    b"blocked": ("square", "blocked"),
    b"saved": ("disc", "saved"),
    b"goal": ("star", "scored"),
}


class Habits:
    def __init__(self, dossier: Dossier) -> None:
        scouting, trial = dossier.scouting, dossier.trial
        self._ours = not scouting.lessons.opponent
        self._numbers = scouting.roles.our if self._ours else scouting.roles.opp
        self._play = open_play(joined(film.play for film in dossier.subject))
        self._kicks = joined(film.kicks for film in dossier.subject)
        self._learned, self._held_out = (
            each.teachers if self._ours else each.opponent for each in (trial.learned, trial.held_out)
        )

    def cards(self) -> list[Element]:
        pairs = (self._network(), self._predictable()), (self._shots(), self._interceptions())
        return [self._shapes(), *(tag("div.pair", *pair) for pair in pairs)]

    def _shapes(self) -> Element:
        figures = []
        for has_ball, third in product((True, False), range(len(THIRDS))):
            play = self._play
            scenes = play[((play["holder"] < TEAM_SIZE) == has_ball) & (_third(play) == third)]
            label = f"{'With' if has_ball else 'Without'} the ball, {THIRDS[third]}"
            zone = tag("rect.zone", x=(2 * third - 3) * HALF_LENGTH / 3, y=-34, width=35, height=68)
            time = f"{len(scenes) / len(play):.0%} of open play" if len(scenes) else "never seen"
            figures.append(drawing.pitch(label, [zone, *self._team(scenes)], tag("b", label), f" {time}"))
        lead = "Mean positions while the ball is in the lighter third. The team attacks to the right."
        return card("Formation by phase", lead, tag("div.three", *figures))

    def _network(self) -> Element:
        passes = completed(self._kicks)
        places = _mean_places(self._play[self._play["holder"] < TEAM_SIZE])
        counts = Counter((ROLES[passer], ROLES[receiver]) for passer, receiver in passes[["kicker", "target"]].tolist())
        links = [(pair, count) for pair, count in counts.most_common(MOST_LINKS) if set(pair) <= places.keys()]
        if not links:
            return card("Pass network", "", empty("The team completed no pass in these logs."))
        places = _spread(places)
        arrows = [
            drawing.arrow(places[a], places[b], 0.2 + 1.3 * count / links[0][1], f"{a} to {b}: {count}")
            for (a, b), count in reversed(links)
        ]
        caption = (
            f"The {plural(len(links), 'busiest link')}. The widest arrow is {plural(links[0][1], 'pass', 'passes')}."
        )
        lead = f"{plural(len(passes), 'completed pass', 'completed passes')}. The shape is stretched to fill the pitch."
        return card("Pass network", lead, drawing.pitch("Pass network", [*arrows, *self._players(places)], caption))

    def _predictable(self) -> Element:
        learned, held_out = _receivers(self._learned), _receivers(self._held_out)
        habits = [
            (wilson_interval(hits, receivers.total())[0], where, receiver)
            for where, receivers in learned.items()
            for receiver, hits in receivers.most_common(1)
            if hits >= FEWEST_TO_BE_A_HABIT
        ]
        rows = [
            (
                tag(
                    "span", f"{self._name(passer)} \N{RIGHTWARDS ARROW} {self._name(to)} ", tag("small", THIRDS[third])
                ),
                *(
                    out_of(each[to], each.total())
                    for each in (learned[passer, third], held_out.get((passer, third), Counter()))
                ),
            )
            for _, (passer, third), to in sorted(habits, reverse=True)[:MOST_HABITS]
        ]
        if not rows:
            return card("Most predictable passes", "", empty("No pass was repeated often enough to be called a habit."))
        lead = "The share of a player's completed passes from one third that go to one team-mate. Surest first."
        return card("Most predictable passes", lead, table(("Pass", "Evidence", "Held out"), rows))

    def _shots(self) -> Element:
        shots = self._kicks[self._kicks["shot"]]
        if not len(shots):
            return card("Shots", "", empty("The team took no shot in these logs."))
        shown = thinned(shots, MOST_MARKS)
        close = (shown["ball"][:, 0] > -10).all() and (abs(shown["ball"][:, 1]) < 21).all()
        marks = [
            drawing.sign(sign, place, 0.75 if close else 1.1)
            for outcome, (sign, _) in _SHOTS.items()
            for place in shown["ball"][shown["outcome"] == outcome]
        ]
        keys = [
            drawing.key(sign, f"{(shots['outcome'] == outcome).sum()} {words}")
            for outcome, (sign, words) in reversed(_SHOTS.items())
        ]
        lead = f"Where {plural(len(shots), 'shot')} came from.{_sample(shown, shots)}"
        view = drawing.NEAR_THE_GOAL if close else drawing.WHOLE
        return card("Shots", lead, drawing.pitch("Shot map", marks, *keys, view=view))

    def _interceptions(self) -> Element:
        passes = self._kicks[~self._kicks["shot"]]
        lost = passes[passes["outcome"] == b"intercepted"]
        if not len(lost):
            return card("Interceptions", "", empty("No pass of the team was intercepted in these logs."))
        shown = thinned(lost, MOST_MARKS)
        marks = [drawing.line(start, end, "trail") for start, end in zip(shown["ball"], shown["end"], strict=True)]
        marks += [drawing.sign("cross", end, 1.1) for end in shown["end"]]
        lead = f"The team had {len(lost):,} of {plural(len(passes), 'pass', 'passes')} cut out.{_sample(shown, lost)}"
        key = drawing.key("cross", "where the ball was won, at the end of the pass")
        return card("Interceptions", lead, drawing.pitch("Interception map", marks, key))

    def _team(self, scenes: Scenes) -> Iterator[Element]:
        return self._players(_mean_places(scenes))

    def _players(self, places: dict[Role, Pair]) -> Iterator[Element]:
        return (drawing.player(place, self._numbers[role], self._ours, TITLES[role]) for role, place in places.items())

    def _name(self, role: Role) -> str:
        return f"{self._numbers[role]}\N{NO-BREAK SPACE}{role}"


def _third(scenes: Scenes) -> np.typing.NDArray[np.intp]:
    return np.digitize(scenes["ball"][:, 0], [-HALF_LENGTH / 3, HALF_LENGTH / 3])


def _mean_places(scenes: Scenes) -> dict[Role, Pair]:
    means = mean_positions(scenes).tolist()
    return {role: (x, y) for role, (x, y) in zip(ROLES, means, strict=True) if not np.isnan(x)}


def _spread(places: dict[Role, Pair]) -> dict[Role, Pair]:
    """The outfield players over most of the pitch, or the arrows of a compact team would hide each other."""
    spots = np.array(list(places.values()))
    outfield = spots[1:] if "GK" in places else spots
    spots = ((spots - outfield.min(axis=0)) / np.ptp(outfield, axis=0).clip(min=1) * (72, 56) - 28).clip(-48, 48)
    return {role: (x, y) for role, (x, y) in zip(places, spots.tolist(), strict=True)}


def _receivers(films: Sequence[Film]) -> dict[tuple[Role, int], Counter[Role]]:
    """For each passer and third of the pitch."""
    passes = completed(joined(film.kicks for film in films))
    receivers: dict[tuple[Role, int], Counter[Role]] = {}
    for passer, third, receiver in zip(passes["kicker"], _third(passes).tolist(), passes["target"], strict=True):
        receivers.setdefault((ROLES[passer], third), Counter())[ROLES[receiver]] += 1
    return receivers


def _sample(shown: Scenes, every: Scenes) -> str:
    return f" An even sample of {len(shown)} is drawn." if len(shown) < len(every) else ""
