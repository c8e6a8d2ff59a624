"""The whole loop, through the command."""

import re

import pytest

from tests.commands import report_of, touchline
from tests.servers import DRILL_OPTIONS, rcssserver
from touchline import clang


def assert_the_advice_helps(report, setups):
    assert report["setups"] == setups
    assert 0.34 <= report["baseline"]["success"] <= 0.42
    assert report["advised"]["success"] >= 0.57
    assert report["advised"]["kept"] >= 0.2
    assert report["refused_messages"] == 0


def test_the_demo_lifts_success_on_the_practice_pitch():
    assert_the_advice_helps(report_of("demo", "--passes", 1000), setups=2000)


def test_the_demo_lifts_success_on_the_real_server():
    with rcssserver(**DRILL_OPTIONS) as server:
        report = report_of("demo", "--passes", 1000, "--server", f"127.0.0.1:{server.ports.player}")
    assert_the_advice_helps(report, setups=2000)


@pytest.mark.parametrize("broker", ["mosquitto"], indirect=True)
def test_the_demo_prints_the_advice_in_words_and_as_clang(broker):
    result = touchline("demo", "--baseline", 50, "--passes", 300, "--features", "paper", "--broker", broker.url)
    assert result.returncode == 0, result.stderr
    figures, words, messages = re.split("The advice in plain words|As CLang", result.stdout)
    assert "pass always" in figures
    assert "pass" in words.lower()
    assert [type(clang.check(line)) for line in messages.split("\n") if line][-2:] == [clang.Define, clang.Switch]
    assert "350 set-ups" in result.stderr
