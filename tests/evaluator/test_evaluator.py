import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from touchline.messages.events import Event
from touchline.statistics import fisher_p, ratio_interval, wilson_interval
from touchline_evaluator.evaluator import MAX_STRETCHES, MAX_VERSIONS, Evaluator

shares = st.integers(1, 400).flatmap(lambda trials: st.tuples(st.integers(0, trials), st.just(trials)))


def chances(*runs):
    """Each run is a version of the advice, an outcome, and how many times."""
    rows = [(version, outcome) for version, outcome, times in runs for _ in range(times)]
    return [
        Event(
            number=number,
            kind="opportunity" if outcome == "held" else "pass",
            team="our",
            cycle=10 * number,
            outcome=None if outcome == "held" else outcome,
            advice={"pass": version},
        )
        for number, (version, outcome) in enumerate(rows, 1)
    ]


def scores_of(messages):
    evaluator = Evaluator()
    for message in messages:
        evaluator.handle(message)
    return evaluator.scores()


def test_each_version_is_set_against_pass_always():
    scores = scores_of(
        chances(
            *(("always", "complete", 40), ("always", "intercepted", 55), ("always", "lost", 5)),
            *(("v1", "complete", 30), ("v1", "intercepted", 2), ("v1", "out", 1), ("v1", "held", 67)),
            *(("v2", "complete", 2), ("v2", "intercepted", 38)),
            *(("v3", "complete", 1), ("v3", "intercepted", 1)),
        )
    )
    good, bad, young = scores.versions
    assert scores.baseline.success == 0.4
    assert (good.completed, good.intercepted, good.lost, good.held, good.first_cycle) == (30, 2, 1, 67, 1010)
    assert (good.success, good.kept) == pytest.approx((30 / 33, 0.75))
    assert [each.verdict for each in (good, bad, young)] == ["helps", "harms", "unclear"]
    assert scores.advised.chances == 142


def test_only_our_chances_are_scored_but_both_teams_play_is_counted():
    rows = [
        {"kind": "pass", "team": "opp", "outcome": "complete"},
        {"kind": "shot", "team": "our", "outcome": "saved"},
        {"kind": "shot", "team": "our", "outcome": "goal"},
        {"kind": "own_goal", "team": "our"},
        {"kind": "possession", "team": "opp", "end_cycle": 35},
    ]
    scores = scores_of(Event(number=number, cycle=5, **row) for number, row in enumerate(rows, 1))
    assert scores.baseline.chances == 0
    assert (scores.our.goals, scores.our.shots, scores.opp.goals, scores.opp.possession_cycles) == (1, 2, 1, 30)


def test_a_new_evaluator_that_starts_from_retained_scores_ends_with_the_same():
    chance = random.Random(1)
    events = chances(
        *((f"v{n // 3}" if n > 9 else "always", chance.choice(["complete", "lost", "held"]), 9) for n in range(400))
    )
    whole = scores_of(events)
    assert scores_of([scores_of(events[:1234]), *events[1000:]]) == whole
    assert len(whole.timeline) <= MAX_STRETCHES
    assert len(whole.versions) == MAX_VERSIONS
    assert sum(each.chances for each in whole.timeline) == len(events)


@given(shares, shares)
def test_the_statistics_agree_with_scipy(ours, base):
    table = [[hits, trials - hits] for hits, trials in (ours, base)]
    assert fisher_p(*ours, *base) == pytest.approx(stats.fisher_exact(table).pvalue, rel=1e-6, abs=1e-300)
    assert wilson_interval(*ours) == pytest.approx(stats.binomtest(*ours).proportion_ci(method="wilson"), abs=1e-6)


def test_the_interval_of_kept_is_close_to_scipys():
    reference = stats.contingency.relative_risk(300, 1000, 380, 1000).confidence_interval()
    assert ratio_interval(300, 1000, 380, 1000) == pytest.approx(reference, abs=0.002)
