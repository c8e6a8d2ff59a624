import json
from pathlib import Path

import pytest

from touchline import clang as c
from touchline_cli.main import build

VERDICTS = [json.loads(line) for line in (Path(__file__).parent / "verdicts.jsonl").read_text().splitlines()]
SPREAD = """\
# Défense
(say
  (define   ; the keeper
    (definerule Keep direc
      ((true) (do our {1} (hold))))))

(rule (on Keep)) (freeform "a // (b")  // done
"""


@pytest.fixture
def check(tmp_path, capsys):
    def run(content, *options):
        path = tmp_path / "advice.clang"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        status = build(["clang"])(["clang", "check", str(path), *options], standalone_mode=False)
        return status or 0, capsys.readouterr().out.replace(f"{tmp_path}/", "")

    return run


def test_it_agrees_with_every_recorded_verdict_in_one_file(check):
    status, out = check("\n".join(verdict["say"] for verdict in VERDICTS), "--json")
    assert status == 1
    assert [each["accepted"] for each in json.loads(out)["messages"]] == [v["reply"] == "(ok say)" for v in VERDICTS]


@pytest.mark.parametrize(
    "content",
    [SPREAD.encode(), SPREAD.encode("utf-8-sig"), SPREAD.encode("cp1252"), SPREAD.replace("\n", "\r\n").encode()],
    ids=["plain", "bom", "windows", "crlf"],
)
def test_it_reads_messages_spread_over_lines_with_comments(check, content):
    assert check(content) == (0, "3 accepted, 0 refused\n")


def test_errors_and_warnings_are_placed_in_the_file(check):
    status, out = check("(delete A)\n\n  (delete 5)\n(rule\n   (on pass))\n(advice (9 (true) (do our {12} (hold))))")
    assert status == 1
    assert [line.split(": ")[:2] for line in out.splitlines()] == [
        ["advice.clang:3:11", "refused"],
        ["advice.clang:5:8", "refused"],
        ["advice.clang:6", "warning"],
        ["2 accepted (1 with warnings), 2 refused"],
    ]


def test_a_message_too_long_for_a_datagram_is_refused(check):
    status, out = check("(delete (" + "Rule " * 1700 + "))")
    assert status == 1
    assert "can crash the server" in out


def test_loading_stops_at_what_the_server_would_garble(tmp_path):
    path = tmp_path / "mine.clang"
    path.write_text('(delete A)\n(define (definerule R direc ("near" (do our {2} (hold)))))')
    with pytest.raises(c.ClangError, match=r"mine\.clang:2:1: .*named condition"):
        c.load(path)
