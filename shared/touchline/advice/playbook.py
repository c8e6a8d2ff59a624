"""A playbook and the players' roles, as advice of four kinds that do not contradict each other."""

from typing import NamedTuple

from touchline.advice.attack import attack_bundle, attack_words
from touchline.advice.bundle import Bundle
from touchline.advice.defence import Marking
from touchline.advice.formation import formation_bundle, formation_words
from touchline.advice.lineup import Lineup
from touchline.advice.own_rules import OwnRules
from touchline.messages.scouting import Playbook, Roles


class Counsel(NamedTuple):
    bundle: Bundle
    words: list[str]


def counsel(playbook: Playbook, roles: Roles) -> dict[str, Counsel]:
    """Each kind of advice that has anything to say, the most valuable first.

    The user's rules go before all learned advice, and marking goes before the formation.
    """
    lineup = Lineup(roles)
    own, marking = OwnRules(playbook.rules, lineup), Marking(playbook.defence, lineup)
    formation = formation_bundle(playbook.formation, lineup, own.on_places, marking.on_duty)
    kinds = {
        "formation": Counsel(formation, formation_words(playbook.formation, lineup)),
        "rules": Counsel(own.bundle(), own.words()),
        "attack": Counsel(
            attack_bundle(playbook.attack, lineup, own.on_the_ball), attack_words(playbook.attack, lineup)
        ),
        "defence": Counsel(marking.bundle(own.on_places), marking.words()),
    }
    return {kind: advice for kind, advice in kinds.items() if advice.bundle.rules}


def whole(kinds: dict[str, Counsel]) -> Bundle:
    return sum((advice.bundle for advice in kinds.values()), Bundle())
