import pytest

from touchline_pitch.client.player import PlayerClient

# In the format of rcssserver 19, with a pointing arm, a kick and a tackle.
FULLSTATE = (
    "(fullstate 12 (pmode kick_in_r) (vmode high normal) (count 1 0 0 0 0 0 0 1 0) (arm (movable 0) (expires 0)"
    " (target 0 0) (count 0)) (score 2 1) ((b) 9 1.5 1.17517 -8.4e-08)"
    " ((p l 1 g 0) 1 1 0 0 10 0 12.5 -30 (focus_point 0 0) (stamina 8000 1 1 130600) k)"
    " ((p r 1 3) 9.5 1 0.25 0 10 0 (focus_point 0 0) (stamina 7945 0.9 1 130555) t y))"
)


def joined(side):
    views = []
    client = PlayerClient("A", lambda view, _: views.append(view) or "(turn 1)")
    assert client.receive(f"(init {side} 1 before_kick_off)") == ("(clang (ver 7 8))",)
    client.receive("(server_param (fullstate_l 1)(fullstate_r 1))")
    client.receive("(player_type (id 3)(kickable_margin 0.8))")
    return client, views


def test_a_player_on_the_right_sees_the_pitch_turned():
    client, views = joined("r")
    assert client.receive(FULLSTATE) == ("(turn 1)",)
    (view,) = views
    assert (view.time, view.play_mode, view.our_goals, view.opp_goals) == (12, "kick_in_our", 2, 1)
    assert (view.ball.pos, view.me.pos, view.me.vel, view.me.body) == (-9 - 1.5j, -9.5 - 1j, -0.25, -170)
    assert (view.me.stamina, view.me.effort, view.me.flag, view.me.kind.kickable_margin) == (7945, 0.9, "t", 0.8)
    assert (view.theirs[1].goalie, view.theirs[1].flag, view.owner) == (True, "k", ("our", 1))


def test_the_owner_stays_the_last_who_could_kick_the_ball():
    client, views = joined("l")
    client.receive(FULLSTATE)
    client.receive(FULLSTATE.replace("((b) 9 ", "((b) 30 "))
    assert [(view.play_mode, view.owner) for view in views] == [("kick_in_opp", ("opp", 1))] * 2


def test_he_is_advised_by_the_rules_that_he_has_heard_switched_on():
    client, views = joined("l")
    client.receive("(hear 0 online_coach_left (define (definerule R direc ((true) (do our {1} (hold))))))")
    client.receive(FULLSTATE)
    assert not client.advice(views[0]).do
    client.receive("(hear 0 online_coach_left (rule (on R)))")
    assert [order.rule for order in client.advice(views[0]).do] == ["R"]


@pytest.mark.parametrize(
    "message",
    [
        FULLSTATE[:60],
        FULLSTATE.replace("9.5", "x"),
        "(server_param (ball_size",
        "(hear 0 online_coach_left (rule (on))",
        "(init",
    ],
)
def test_a_malformed_message_is_reported_and_passed_over(message, caplog):
    client, views = joined("l")
    assert client.receive(message) == ()
    assert len(caplog.records) == 1
    client.receive(FULLSTATE)
    assert len(views) == 1
