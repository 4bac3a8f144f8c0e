"""Eight visitors dragging and clicking on one loopback server for a minute: in browsers, then without pause."""

import random
import re
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial

import psutil
import requests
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


@dataclass
class Tally:
    server: psutil.Process
    waits: list[float] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)
    memory: list[float] = field(default_factory=list)

    def answered(self, milliseconds: float) -> None:
        self.waits.append(milliseconds)
        self.memory.append(self.server.memory_info().rss / 2**20)

    def row(self, label: str) -> tuple[object, ...]:
        sizes = f"{self.memory[0]:,.0f}; {self.memory[len(self.memory) // 2]:,.0f}; {max(self.memory):,.0f} MB"
        return label, f"{len(self.waits):,}", len(self.failures), f"{statistics.median(self.waits):.0f} ms", sizes


def browse(address: str, tally: Tally) -> list[list[str]]:
    """Returns the requests that each page made."""
    rng = random.Random(0)
    made: list[list[str]] = [[] for _ in range(VISITORS)]

    def finished(bodies: list[str], request: Request) -> None:
        if request.post_data:
            bodies.append(request.post_data)
            tally.answered(request.timing["responseStart"])

    with chromium() as browser:
        pages = [browser.new_page(viewport=WINDOW) for _ in made]
        for page, bodies in zip(pages, made, strict=True):
            page.set_default_timeout(120_000)
            page.goto(address)
            wait_until_settled(page)
            page.on("requestfinished", partial(finished, bodies))
            page.on("requestfailed", lambda request: tally.failures.append(request.url))
            page.on("pageerror", lambda error: tally.failures.append(error.message))
            page.on("console", lambda line: tally.failures.append(line.text) if line.type == "error" else None)
        ends = time.monotonic() + SECONDS
        while time.monotonic() < ends:
            for page in pages:
                act(page, rng)
                tally.failures += page.locator("#notice .alert").all_text_contents()
        for page in pages:
            page.close()
    return made


def replay(address: str, tally: Tally, bodies: list[str]) -> None:
    """One visitor's requests, over and over, each time at another module size."""
    rng, ends = random.Random(len(bodies)), time.monotonic() + SECONDS
    with requests.Session() as session:
        session.trust_env = False
        while time.monotonic() < ends:
            body = re.sub(r'"size":(null|\d+)', f'"size":{rng.randint(50, 1000)}', rng.choice(bodies))
            answer = session.post(
                f"{address}_dash-update-component", body, headers={"Content-Type": "application/json"}, timeout=60
            )
            tally.answered(answer.elapsed.total_seconds() * 1e3)
            if not answer.ok or '"alert"' in answer.text:
                tally.failures.append(answer.text)


def run() -> str:
    with serving(*ASTHMA) as (address, pid), ThreadPoolExecutor(VISITORS) as pool:
        browsers, replayed = Tally(psutil.Process(pid)), Tally(psutil.Process(pid))
        list(pool.map(partial(replay, address, replayed), browse(address, browsers)))
    rows = [browsers.row("Eight browsers"), replayed.row("Their requests replayed at once, without pause")]
    return table(["A minute of", "Requests", "Failures", "Median wait", "Server memory: start; middle; peak"], rows)
