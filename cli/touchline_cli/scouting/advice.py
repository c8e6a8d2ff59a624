"""The report's second half: the advice, each part with its evidence and how it did on held-out play."""

from itertools import product
from xml.etree.ElementTree import Element

from touchline.advice.attack import preference_words
from touchline.advice.defence import assign_markers
from touchline.advice.formation import PLAYS, position
from touchline.advice.lineup import TITLES, Lineup, sentence
from touchline.messages.base import Team
from touchline.messages.scouting import ROLES, Leaf, Pair, Play, Preference, Role
from touchline_cli.scouting import drawing
from touchline_cli.scouting.dossier import Dossier
from touchline_cli.scouting.page import Child, card, empty, folded, out_of, plural, share, table, tag
from touchline_learner.scouting.preferences import with_evidence
from touchline_learner.scouting.scenes import completed, joined

_BALLS: dict[str, Pair] = {"near our goal": (-35, -20), "in the centre": (0, 0), "near theirs": (35, 20)}
_RESTARTS: dict[Play, Pair] = {
    "kick_in_our": (10, -34),
    "free_kick_our": (10, 0),
    "goal_kick_our": (-47, 0),
    "kick_in_opp": (-10, -34),
    "free_kick_opp": (-10, 0),
    "goal_kick_opp": (47, 0),
    "kick_off": (0, 0),
}
DRAWN_PREFERENCES = 3


class AdviceCards:
    def __init__(self, dossier: Dossier) -> None:
        self._dossier, self._playbook, self._trial = dossier, dossier.scouting.playbook, dossier.trial
        self._lineup = Lineup(dossier.scouting.roles)

    def cards(self) -> list[Element]:
        settings = self._dossier.scouting.settings
        unnamed = "No opponent was named. Use --opponent to learn whose passes to cut off."
        kinds = (
            ("formation", self._formation, settings.formation, "The logs hold no open play of the teacher."),
            ("attack", self._attack, settings.attack, "The teacher made too few passes to learn from."),
            (
                "defence",
                self._defence,
                settings.defence,
                "The opponent completed no pass." if settings.opponent else unnamed,
            ),
        )
        cards = [
            card(kind.title(), *content(), self._clang(kind))
            if kind in self._dossier.advice
            else card(kind.title(), "", empty(why_not if wanted else "This kind of advice is switched off."))
            for kind, content, wanted, why_not in kinds
        ]
        if veto := self._dossier.advice.get("pass"):
            lead = "The teacher's passes failed more often than not in these cases, so the attack names none of them."
            cases = tag("ul", *(tag("li", words) for words in veto.words if words.startswith("Don't")))
            cards.append(card("Passes to avoid", lead, cases, self._clang("pass")))
        if own := self._dossier.advice.get("rules"):
            rules = tag("ul.rules", *(tag("li", tag("code", words)) for words in own.words))
            cards.append(
                card("Written rules", "These are not learned, and go before all that is.", rules, self._clang("rules"))
            )
        return cards

    def _formation(self) -> tuple[str, Element, Child, Element]:
        plays = {phase.play for phase in self._playbook.formation}
        open_play: list[Play] = ["any"] if "any" in plays else ["attacking", "defending"]
        figures = [self._shape(play, ball, f", {where}") for play, (where, ball) in product(open_play, _BALLS.items())]
        restarts = [self._shape(play, ball) for play, ball in _RESTARTS.items() if play in plays]
        errors = [
            tag("li", self._name(role), " ", tag("b", f"{error:.1f} m"))
            for role, error in self._trial.formation.by_role.items()
        ]
        return (
            "Each player's place follows the ball, shown in white. We attack to the right.",
            tag("div.three", *figures),
            folded("Set plays", tag("div.three", *restarts)) if restarts else None,
            tag("div", tag("h4", "Held-out distance from the advised place"), tag("ul.chips", *errors))
            if errors
            else empty("There was no held-out play to try it on."),
        )

    def _shape(self, play: Play, ball: Pair, where: str = "") -> Element:
        formation = self._playbook.formation
        team = [
            drawing.player(place, self._lineup.our[role], True, TITLES[role])
            for role in ROLES
            if (place := position(formation, play, role, ball))
        ]
        frames = min((phase.frames for phase in formation if phase.play == play and phase.holds(ball)), default=0)
        label = sentence(PLAYS[play] + where).rstrip(".")
        evidence = f" from {plural(frames, 'frame')}" if frames else " never seen, so as in open play"
        return drawing.pitch(label, [*team, drawing.ball(ball)], tag("b", label), evidence)

    def _attack(self) -> tuple[str, *tuple[Child, ...]]:
        attack, by_passer = self._playbook.attack, self._trial.attack.by_role
        accuracy = [
            tag("li", self._name(role), " ", tag("b", share(by_passer[role]))) for role in ROLES if role in by_passer
        ]
        held_out = (
            tag("div", tag("h4", "Held-out receivers named, by passer"), tag("ul.chips", *accuracy))
            if accuracy
            else None
        )
        if attack.trees:
            trees = [
                folded(f"{self._name(role)}: {plural(len(tree), 'rule')}", self._tree(tree))
                for role, tree in attack.trees.items()
            ]
            return "A tree for each player says whom he passes to, or that he shoots.", tag("div", *trees), held_out
        shoot = (
            "" if attack.shooting_range is None else f"Shoot from within {attack.shooting_range:.1f} m of the goal. "
        )
        if not attack.preferences:
            return shoot, empty("The teacher made too few passes to learn from.")
        busiest = sorted(enumerate(attack.preferences, 1), key=lambda each: -each[1].examples)[:DRAWN_PREFERENCES]
        figures = tag("div.three", *(_preference(*each) for each in sorted(busiest, key=lambda each: each[0])))
        lead = f"{shoot}Pass by the first preference that any team-mate meets. "
        lead += "The most used are drawn: he is in the dashed box, and no opponent is in the wedge."
        return (
            lead,
            figures,
            folded(f"All {plural(len(attack.preferences), 'preference')}", self._preferences()),
            held_out,
        )

    def _preferences(self) -> Element:
        """Only a test match tries these very preferences. The end of a match tries others, learned without it."""
        columns = {"Evidence": self._playbook.attack.preferences}
        if self._dossier.tested:
            passes = completed(joined(film.kicks for film in self._trial.held_out.teachers))
            columns["Held out"] = with_evidence(columns["Evidence"], passes)
        rows = [
            (f"{rank}. {sentence(preference_words(counts[0]))}", *(out_of(each.hits, each.examples) for each in counts))
            for rank, counts in enumerate(zip(*columns.values(), strict=True), 1)
        ]
        return table(("A team-mate", *columns), rows)

    def _tree(self, tree: list[Leaf]) -> Element:
        return table(("Rule", "Evidence"), (self._leaf(leaf, "pass to", "our") for leaf in tree))

    def _defence(self) -> tuple[str, Element]:
        defence, lineup = self._playbook.defence, self._lineup
        rows = []
        for marker, receiver in assign_markers(defence, lineup).items():
            threat = defence.threats[receiver]
            rules = table(
                ("Rule", "Frames right"), (self._leaf(leaf, "cut off the pass from", "opp") for leaf in threat.tree)
            )
            duty = sentence(f"{lineup.name(('our', marker))} marks {lineup.name(('opp', receiver))}").rstrip(".")
            rows.append((folded(duty, rules), f"{threat.passes:,}", share(self._trial.defence.by_role.get(receiver))))
        reach = (
            f" He leaves the formation only if his man is within {defence.reach:g} m of his post."
            if defence.reach
            else ""
        )
        carry = " That is whoever is on the ball; the rules are for when nobody is." if defence.carry else ""
        lead = f"A marker stands 70% of the way from the expected passer to his man.{carry}{reach}"
        return lead, table(("Marking", "Passes to him", "Held out"), rows)

    def _leaf(self, leaf: Leaf, verb: str, team: Team) -> tuple[str, Child]:
        action = f"{verb} {self._lineup.name((team, leaf.choice))}" if leaf.choice else "shoot"
        return sentence(action + self._lineup.when(leaf)), out_of(leaf.hits, leaf.examples)

    def _clang(self, kind: str) -> Element:
        bundle = self._dossier.advice[kind].bundle
        return folded(
            f"As CLang: {bundle.size:,} characters", tag("pre", "\n".join(map(str, bundle.definitions)), tabindex=0)
        )

    def _name(self, role: Role) -> str:
        return f"{self._lineup.our[role]}\N{NO-BREAK SPACE}{role}"


def _preference(rank: int, preference: Preference) -> Element:
    """Its box, a team-mate in it, and the lane that must be free of opponents."""
    behind, ahead, wide, cone = preference.behind, preference.ahead, min(preference.wide, 34), preference.cone
    mate = complex(ahead - 3, min(3 - wide, 0))
    marks = [tag("rect.box", x=behind, y=-wide, width=ahead - behind, height=2 * wide)]
    if cone:
        edges = (mate + side * 1j * cone * mate / abs(mate) for side in (1, -1))
        marks.append(
            tag("polygon.lane", points="0 0 " + " ".join(f"{edge.real:.1f} {edge.imag:.1f}" for edge in edges))
        )
    marks += [
        drawing.line((0, 0), (mate.real, mate.imag), "trail"),
        drawing.player((mate.real, mate.imag), "", True),
        drawing.ball((0, 0)),
    ]
    evidence = f". Right in {preference.hits} of {plural(preference.examples, 'pass', 'passes')}."
    return drawing.pitch(
        f"Preference {rank}", marks, tag("b", f"Preference {rank}"), f": {preference_words(preference)}{evidence}"
    )
