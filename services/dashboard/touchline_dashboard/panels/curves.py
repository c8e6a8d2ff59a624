"""Success and kept over the match, against the number of chances to pass."""

import itertools
import math

import numpy as np

from touchline.messages.scores import Score, Scores, Tally
from touchline.statistics import ratio_interval, wilson_interval
from touchline_dashboard.panels import Json
from touchline_dashboard.record import Change

MOST_POINTS = 30
"""Stretches are pooled down to this many: a share of 25 passes is mostly noise."""


def curves(scores: Scores | None, changes: tuple[Change, ...], cycle: int) -> Json:
    scores = scores or Scores()
    tallies = _pooled(scores.timeline)
    ends = itertools.accumulate(tally.chances for tally in tallies)
    return {
        "baseline": scores.baseline.model_dump(),
        "advised": scores.advised.model_dump(),
        "points": [_point(tally, end, scores.baseline) for tally, end in zip(tallies, ends, strict=True)],
        "changes": _marks(scores, changes, cycle),
    }


def _pooled(timeline: list[Score]) -> list[Tally]:
    size = max(1, math.ceil(len(timeline) / MOST_POINTS))
    pools = [_total(*timeline[start : start + size]) for start in range(0, len(timeline), size)]
    # A stretch that has only just begun would throw the end of the curve about.
    if len(pools) > 1 and pools[-1].chances < pools[-2].chances / 2:
        pools[-2:] = [_total(*pools[-2:])]
    return [pool for pool in pools if pool.chances]


def _total(*tallies: Tally) -> Tally:
    return Tally(**{column: sum(getattr(tally, column) for tally in tallies) for column in Tally.model_fields})


def _point(tally: Tally, end: int, baseline: Score) -> Json:
    """Each figure is its value, then the ends of its 95% interval."""
    point: Json = {"first": end - tally.chances + 1, "last": end, "success": None, "kept": None}
    if tally.passes:
        point["success"] = tally.completed / tally.passes, *wilson_interval(tally.completed, tally.passes)
    if baseline.completed:
        kept = (tally.completed / tally.chances) / (baseline.completed / baseline.chances)
        point["kept"] = kept, *ratio_interval(tally.completed, tally.chances, baseline.completed, baseline.chances)
    return point


def _marks(scores: Scores, changes: tuple[Change, ...], cycle: int) -> list[Json]:
    """The changes that we saw in the ledger, and those before we came that the evaluator lists."""
    seen = {change.version for change in changes if change.kind == "pass"}
    earlier = [Change(each.first_cycle, "pass", each.version) for each in scores.versions if each.version not in seen]
    cycles = [stretch.first_cycle for stretch in scores.timeline]
    cycles.append(max([cycle, *cycles]))
    chances = [0, *itertools.accumulate(stretch.chances for stretch in scores.timeline)]
    return [
        change._asdict() | {"chance": float(np.interp(change.cycle, cycles, chances))}
        for change in sorted([*earlier, *changes])
    ]
