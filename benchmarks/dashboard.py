"""Does the page keep up? A recorded match is replayed in real time, with scouted advice, to headless Chromium."""

import asyncio
import os
import shutil
import time
from pathlib import Path

import aiohttp
import numpy as np
import psutil
from playwright.async_api import Page, async_playwright

from benchmarks.services import megabytes, service
from tests.brokers import free_port, running_broker
from tests.commands import eventually
from touchline.bus.codec import Delivery
from touchline.bus.link import ONLOOKER, BusSettings, Link
from touchline.messages.match import Frame

SECONDS = 20
CROWD = 40
NOTE_DRAWING = """() => {
    window.drawn = {};
    new MutationObserver(() => {
        const { cycle } = document.getElementById("clock").dataset;
        requestAnimationFrame(() => { drawn[cycle] ??= Date.now() / 1000; });
    }).observe(document.getElementById("pitch"), { subtree: true, attributeFilter: ["data-cycle"] });
}"""


async def other_viewer(session: aiohttp.ClientSession, seconds_a_frame: float) -> None:
    async with session.ws_connect("/feed") as feed:
        while True:
            await feed.send_str("next")
            await feed.receive()
            await asyncio.sleep(seconds_a_frame)


async def measure(name: str, page: Page, published: dict[int, float], dashboard: psutil.Process) -> None:
    start = time.time()
    dashboard.cpu_percent()
    await asyncio.sleep(SECONDS)
    cpu, end = dashboard.cpu_percent(), time.time()
    await asyncio.sleep(1)
    drawn = await page.evaluate("drawn")
    due = {str(cycle): at for cycle, at in published.items() if start <= at < end}
    median, worst = np.percentile([1000 * (drawn[cycle] - at) for cycle, at in due.items() if cycle in drawn], [50, 95])
    count = f"{len(due.keys() & drawn.keys())} of {len(due)}"
    print(f"{name:<34}{count:>13}{median:>8.0f} ms{worst:>7.0f} ms{cpu:>6.0f}%{megabytes(dashboard):>6.0f} MB")


async def watch(page: Page, url: str, published: dict[int, float], dashboard: psutil.Process) -> None:
    await page.goto(url)
    await page.wait_for_selector("#pitch .field .place", timeout=300_000)
    await page.evaluate(NOTE_DRAWING)
    print(f"{'viewers':<34}{'cycles drawn':>13}{'median lag':>11}{'95% lag':>10}{'CPU':>7}{'memory':>9}")
    await measure("one", page, published, dashboard)
    async with aiohttp.ClientSession(url) as session:
        crowd = [asyncio.create_task(other_viewer(session, 5 * (number % 2))) for number in range(CROWD)]
        await measure(f"with {CROWD} others, half of them slow", page, published, dashboard)
        for viewer in crowd:
            viewer.cancel()
        await asyncio.wait(crowd)
    print("Target: every cycle, within the 100 ms that it lasts. Lag runs from the bus to the browser's next paint.")


async def run(recordings: Path, chromium: str) -> None:
    published: dict[int, float] = {}

    def note(delivery: Delivery) -> None:
        if isinstance(delivery.message, Frame):
            published.setdefault(delivery.message.cycle, time.time())

    replay = [recordings / "selfplay-1.rcg.gz", "--team", "Alpha", "--real-time"]
    scouting = ["--logs", recordings / "selfplay-2.rcg.gz", "--imitate", "Alpha", "--opponent", "Beta"]
    port = free_port()
    with (
        running_broker("embedded") as broker,
        service("dashboard", broker, "--dashboard-port", port) as dashboard,
        service("replay", broker, *replay, *scouting),
    ):
        onlooker = Link(BusSettings(broker.address), ONLOOKER, (Frame,), note)
        async with onlooker.open(), async_playwright() as playwright:
            await eventually(lambda: published, 300)
            browser = await playwright.chromium.launch(executable_path=chromium)
            await watch(await browser.new_page(), f"http://127.0.0.1:{port}/", published, dashboard)


def main() -> None:
    data, chromium = os.environ.get("TOUCHLINE_TEST_DATA"), shutil.which("chromium")
    if data and chromium:
        asyncio.run(run(Path(data) / "recordings", chromium))
    else:
        print("Skipped: this needs chromium on PATH and the recordings in TOUCHLINE_TEST_DATA.")


if __name__ == "__main__":
    main()
