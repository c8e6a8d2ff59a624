import pytest

from touchline import clang as c
from touchline.advice.bundle import Bundle, key, named, pack, use


def at_time(cycle):
    return c.When(c.Compare("time", "==", cycle), (c.do((2,), c.Home(c.Pt(cycle, 1 / 3))),))


def homes(bundle, cycle):
    return bundle.rulebook().advise(c.Situation((0, 0), {}, {}, cycle=cycle), 2).actions(c.Home)


def test_a_name_changes_with_the_body_and_only_then():
    assert named("P", at_time(1)) == named("P", at_time(1))
    assert len({named("P", at_time(cycle)).name for cycle in range(1000)}) == 1000


def test_a_named_region_is_used_in_quotes():
    middle = named("Z", c.Arc(c.BALL, 0, 5))
    assert key(middle) == str(use(middle)) == f'"{middle.name}"'


def test_messages_are_filled_in_order_and_are_safe_to_say():
    definitions = [named("F", at_time(cycle)) for cycle in range(300)]
    messages = pack(definitions)
    assert [each for message in messages for each in message.definitions] == definitions
    assert not any(map(c.hazards, messages))
    assert all(len(str(message)) > c.MAX_MESSAGE - 100 for message in messages[:-1])


def test_a_message_may_reach_the_limit_exactly():
    definitions = [named("F", at_time(cycle)) for cycle in range(2)]
    size = len(str(c.Define(tuple(definitions))))
    assert [len(pack(definitions, limit)) for limit in (size, size - 1)] == [1, 2]
    with pytest.raises(c.ClangError, match="a message holds 40"):
        pack(definitions, 40)


def test_a_rule_too_long_for_a_message_is_split_and_means_the_same():
    bundle = Bundle.of("F", [c.Nested(c.Compare("time", "<", 250), tuple(map(at_time, range(300))))])
    assert not any(map(c.hazards, bundle.messages()))
    assert homes(bundle, 249) == [c.Home(c.Pt(249, 0.333333))]
    assert homes(bundle, 250) == []


def test_a_bundle_from_messages_is_what_they_leave_standing():
    kept, dropped = Bundle.of("A", [at_time(1), at_time(2)]), Bundle.of("B", [at_time(3)])
    assert Bundle.from_messages([*(dropped + kept).messages(), c.Delete(c.Ids(dropped.rules))]) == kept
