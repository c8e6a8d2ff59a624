"""The live learner on the drill, without sockets but with the server's quota and delay. Means of several seeds."""

from itertools import islice

import numpy as np
from rich.console import Console
from rich.table import Table

from benchmarks.drills import coached, success_and_kept, table
from touchline_pitch.drill.setups import Drill

SEEDS = 4
CHANGE_AT, SLOW = 1000, 50


def main() -> None:
    results = Table("Drill", "Set-ups scored", "Success", "Kept", "Target", title="Online learning, from no knowledge")

    def row(name: str, first: int, last: int, target: str, **variant: float) -> tuple[float, float]:
        drills = [Drill(seed=seed, **variant) for seed in range(SEEDS)]  # type: ignore[arg-type]
        runs = [success_and_kept(drill, list(islice(coached(drill, batch=25), last)), first, last) for drill in drills]
        success, kept = np.mean(runs, axis=0)
        results.add_row(name, f"{first + 1}-{last}", f"{success:.1%}", f"{kept:.1%}", target)
        return success, kept

    fresh = {100: row("2 v 1", 1000, 2000, "88%, 72%"), SLOW: row("slow opponent", 1000, 2000, "", opponent_power=SLOW)}
    for name, before, after in (("he slows down", 100, SLOW), ("he speeds up", SLOW, 100)):
        target = "within 4 of {:.1%}, {:.1%}".format(*fresh[after])
        change = {"opponent_power": before, "change_at": CHANGE_AT, "changed_power": after}
        row(f"{name} at {CHANGE_AT}", CHANGE_AT + 800, CHANGE_AT + 1400, target, **change)
    for opponents in (2, 3):
        failing = 1 - table(Drill(opponents=opponents), 2000)[1].mean()
        row(f"{opponents + 1} v {opponents}", 500, 1000, f"{1 - failing / 2:.0%}, 70%", opponents=opponents)
    Console().print(results)


if __name__ == "__main__":
    main()
