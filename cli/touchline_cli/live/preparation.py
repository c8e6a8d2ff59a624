"""What a coach says against a named opponent, when the user has not chosen."""

import typer

from touchline_learner.scouting.settings import ScoutSettings

MEASURES_BEST = {"general": True, "formation": False, "attack": False, "defence": False, "pass_advice": False}
"""By goal difference: see docs/team.md."""
_CHOICES = (*MEASURES_BEST, "imitate", "method", "rules", "set_plays", "linked", "marking_reach", "adapt")


def best_unless_chosen(scouting: ScoutSettings, context: typer.Context) -> ScoutSettings:
    """Any option about the advice is a choice, whether it comes from the command line or the environment."""
    sources = map(context.get_parameter_source, _CHOICES)
    chosen = any(source and source.name != "DEFAULT" for source in sources)
    return scouting if chosen or not scouting.opponent else scouting.model_copy(update=MEASURES_BEST)
