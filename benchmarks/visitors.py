"""Eight visitors dragging and clicking on one loopback server for a minute."""

import random
import statistics
import time

import psutil
from playwright.sync_api import Page, Request

from isinglass.scripts.dashboard import WINDOW, chromium, handle_of, place_of, serving, wait_until_settled

from .common import ASTHMA, table

VISITORS, SECONDS = 8, 60


def act(page: Page, rng: random.Random) -> None:
    slider = rng.choice(["size-slider", "field-slider", "coupling-slider", None, None])
    if slider is None:
        genes = page.evaluate(
            "(({ scene, shown }) => scene.nodes.id.slice(0, Math.max(shown, 1)))(isinglass.modulePicture)"
        )
        page.mouse.click(*place_of(page, "module-network", rng.choice(genes[:5])))
        return
    x, y = handle_of(page, slider)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + rng.randint(-12, 12), y, steps=2)
    page.mouse.up()


def run() -> str:
    rng, failures, waits, memory = random.Random(0), [], [], []

    def finished(request: Request) -> None:
        if request.method == "POST":
            waits.append(request.timing["responseStart"])

    with chromium() as browser, serving(*ASTHMA) as (address, pid):
        pages = [browser.new_page(viewport=WINDOW) for _ in range(VISITORS)]
        for page in pages:
            page.set_default_timeout(120_000)
            page.goto(address)
            wait_until_settled(page)
            page.on("requestfinished", finished)
            page.on("requestfailed", lambda request: failures.append(request.url))
            page.on("response", lambda response: failures.append(response.url) if response.status >= 400 else None)
            page.on("console", lambda message: failures.append(message.text) if message.type == "error" else None)
        ends = time.monotonic() + SECONDS
        while time.monotonic() < ends:
            for page in pages:
                act(page, rng)
                failures += page.locator("#notice .alert").all_text_contents()
                memory.append(psutil.Process(pid).memory_info().rss / 2**20)
        for page in pages:
            page.close()
    sizes = f"{memory[0]:,.0f}, {memory[len(memory) // 2]:,.0f}, {max(memory):,.0f} MB"
    row = (len(memory), len(waits), len(failures), f"{statistics.median(waits):.0f} ms", sizes)
    return table(
        ["Drags and clicks", "Requests", "Failures", "Median wait", "Server memory: start, middle, peak"], [row]
    )
