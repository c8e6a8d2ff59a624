import pytest
from playwright.async_api import async_playwright, expect

from tests.brokers import find_program
from tests.dashboard.scenes import staged
from touchline.bus.embedded import embedded_broker

PATIENCE_MS = 120_000


@pytest.fixture
async def stage():
    async with embedded_broker() as broker, staged(broker) as running:
        yield running


@pytest.fixture
async def page():
    """A browser tab. The test fails if the page throws, breaks its policy or asks for anything beyond loopback."""
    chromium, faults = find_program("chromium"), []
    expect.set_options(timeout=PATIENCE_MS)
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium)
        tab = await browser.new_page(viewport={"width": 1366, "height": 800})
        tab.set_default_timeout(PATIENCE_MS)
        tab.on("pageerror", lambda error: faults.append(error))
        tab.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        tab.on("request", lambda request: request.url.startswith("http://127.0.0.1:") or faults.append(request.url))
        yield tab
        await browser.close()
    assert faults == []
