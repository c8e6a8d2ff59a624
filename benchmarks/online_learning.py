"""The live learner on the drill, without sockets but with the server's quota and delay. Means of several seeds."""

from dataclasses import replace
from functools import cache
from itertools import islice

import numpy as np
from rich.console import Console
from rich.table import Table

from benchmarks.drills import coached, success_and_kept, table
from touchline_pitch.drill.offline import Played
from touchline_pitch.drill.setups import Drill

SEEDS = 6
FAST, SLOW = 100, 50
CHANGE_AT, AFTER_CHANGE = 1000, (1800, 2400)


def main() -> None:
    results = Table("Drill", "Set-ups scored", "Success, kept", "Target", title="Online learning, from no knowledge")
    results.add_row("2 v 1", "1001-2000", _figures(Drill(), 1000, 2000), "88%, 72%")
    for name, before, after in (("slows down", FAST, SLOW), ("speeds up", SLOW, FAST)):
        # A seed fixes the set-ups, so the fresh run is scored on the very same ones.
        changed = _figures(Drill(opponent_power=before, change_at=CHANGE_AT, changed_power=after), *AFTER_CHANGE)
        fresh = _figures(Drill(opponent_power=after), *AFTER_CHANGE)
        results.add_row(f"The opponent {name} at {CHANGE_AT}", "1801-2400", changed, f"within 4 of {fresh}")
    for opponents in (2, 3):
        drill = Drill(opponents=opponents)
        halved = (1 + table(drill, 2000)[1].mean()) / 2
        results.add_row(f"{opponents + 1} v {opponents}", "501-1000", _figures(drill, 500, 1000), f"{halved:.0%}, 70%")
    Console().print(results)


def _figures(drill: Drill, first: int, last: int) -> str:
    seeded = [replace(drill, seed=seed) for seed in range(SEEDS)]
    success, kept = np.mean([success_and_kept(each, _played(each), first, last) for each in seeded], axis=0)
    return f"{success:.1%}, {kept:.1%}"


@cache
def _played(drill: Drill) -> list[Played]:
    return list(islice(coached(drill, batch=25), AFTER_CHANGE[1] if drill.opponents == 1 else 1000))


if __name__ == "__main__":
    main()
