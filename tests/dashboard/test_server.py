import asyncio
import socket
from urllib.parse import urlsplit

import aiohttp
import psutil
import pytest
from aiohttp import web
from aiohttp.test_utils import make_mocked_request

from tests.commands import eventually, only_line, touchline, words
from tests.dashboard.scenes import DONT_LEAF, frame, in_force, match, model, played
from touchline.messages.events import JournalPage, JournalRequest
from touchline.messages.models import Node, PassModel
from touchline_dashboard.guard import guard
from touchline_dashboard.server import MOST_VIEWERS
from touchline_dashboard.settings import PageSettings


@pytest.fixture
async def http(stage):
    async with aiohttp.ClientSession(stage.url) as session:
        yield session


async def update_with(feed, name, wanted=bool):
    """Ask, as the page does, until this panel comes and is as wanted."""
    async with asyncio.timeout(60):
        while True:
            await feed.send_str("next")
            if name in (update := await feed.receive_json()) and wanted(update[name]):
                return update[name]


def at_cycle(cycle):
    return lambda pitch: pitch["frame"] and pitch["frame"]["cycle"] == cycle


async def test_the_page_comes_with_a_strict_policy(http):
    response = await http.get("/")
    assert response.status == 200
    policy = response.headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy


async def test_other_sites_are_refused_on_every_route(http):
    strangers = [
        {"Host": "other.example"},
        {"Host": "localhost.other.example:8000"},
        {"Host": "[:"},
        {"Origin": "http://other.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "iframe"},
    ]
    for path in ("/", "/static/main.js", "/feed", "/rule/first/1"):
        assert [(await http.get(path, headers=headers)).status for headers in strangers] == len(strangers) * [403]
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        await http.ws_connect("/feed", origin="http://other.example")


@pytest.mark.parametrize(
    ("settings", "headers", "allowed"),
    [
        ({}, {"Host": "LocalHost:9000", "Origin": "http://localhost:9000"}, True),
        ({}, {"Host": "[::1]:8000"}, True),
        ({}, {"Host": "localhost", "Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}, True),
        ({}, {"Host": "192.0.2.1:8000"}, False),
        ({"listen": "0.0.0.0"}, {"Host": "192.0.2.1:8000"}, True),
        ({"listen": "0.0.0.0"}, {"Host": "bench.example:8000"}, False),
        ({"page_host": ["Bench.example"]}, {"Host": "bench.example:8000"}, True),
    ],
)
async def test_which_names_the_dashboard_answers_to(settings, headers, allowed):
    async def page(_request):
        return web.Response()

    answer = guard(PageSettings(**settings))(make_mocked_request("GET", "/", headers), page)
    (response,) = await asyncio.gather(answer, return_exceptions=True)
    assert response.status == (200 if allowed else 403)


async def test_a_slow_browser_skips_to_the_newest_frame_and_holds_no_other_up(stage, http):
    stage.publish(match(), frame(1))
    slow, quick = await http.ws_connect("/feed"), await http.ws_connect("/feed")
    await update_with(slow, "pitch", at_cycle(1))
    for cycle in range(2, 20):
        stage.publish(frame(cycle))
        await update_with(quick, "pitch", at_cycle(cycle))
    assert (await update_with(slow, "pitch"))["frame"]["cycle"] == 19


async def test_only_a_watched_match_is_fetched_from_the_journal_and_no_progress_is_published(stage, http):
    stage.publish(*in_force(model()), match(last_event=2, started_at=1))
    stage.publish(match(last_event=2), name="unwatched")
    feed = await http.ws_connect("/feed")
    await update_with(feed, "passes")
    request = (await eventually(lambda: stage.heard))[0]
    stage.link.publish(
        "first", JournalPage(events=[played(1), played(2)], first_event=1, last_event=2), request.instance
    )
    passes = await update_with(feed, "passes", lambda panel: panel["passes"])
    assert [each["number"] for each in passes["passes"]] == [2, 1]
    assert {(each.match, type(each.message)) for each in stage.heard} == {("first", JournalRequest)}


async def test_a_tree_of_unknown_features_spoils_only_its_own_panel(stage, http):
    nodes = [Node(at_most={"luck": 1}, yes=1, no=2), Node(), Node()]
    stage.publish(PassModel(version="odd", nodes=nodes), match())
    feed = await http.ws_connect("/feed")
    assert "unknown feature, 'luck'" in (await update_with(feed, "tree"))["problem"]
    stage.publish(frame(5))
    await update_with(feed, "pitch", at_cycle(5))


async def test_a_rule_that_is_not_there_is_explained(stage, http):
    stage.publish(model(), match())
    await update_with(await http.ws_connect("/feed"), "tree")

    async def rule(path):
        return await (await http.get(path)).json()

    assert (await rule(f"/rule/first/{DONT_LEAF}?version=wary"))["advice"] == "dont"
    assert "not a leaf" in (await rule("/rule/first/0?version=wary"))["problem"]
    assert "no longer kept" in (await rule("/rule/first/1?version=gone"))["problem"]


async def test_one_browser_too_many_is_told_so(http):
    feeds = [await http.ws_connect("/feed") for _ in range(MOST_VIEWERS)]
    assert f"{len(feeds)} browsers at once" in await (await http.get("/feed")).text()


async def test_the_service_listens_on_loopback_alone_and_stops_cleanly(broker):
    command = words("dashboard", "--broker", broker.url, "--dashboard-port", 0)
    process = await asyncio.create_subprocess_exec(*command, stderr=asyncio.subprocess.PIPE)
    try:
        port = urlsplit((await process.stderr.readline()).decode().removeprefix("Dashboard: ")).port
        sockets = psutil.Process(process.pid).net_connections()
        assert [tuple(each.laddr) for each in sockets if each.status == "LISTEN"] == [("127.0.0.1", port)]
    finally:
        process.terminate()
        _, errors = await process.communicate()
    assert (process.returncode, errors) == (0, b"")


def test_a_port_that_is_taken_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        line = only_line(touchline("dashboard", "--broker", f"127.0.0.1:{port}", "--dashboard-port", port))
    assert line == f"touchline: the dashboard cannot listen on 127.0.0.1, port {port}: Address already in use"
