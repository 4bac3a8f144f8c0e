"""Start the dashboard and drive it in Chromium, for the browser tests, the benchmarks and the screenshots."""

import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from playwright.sync_api import Browser, Page, sync_playwright

from isinglass.scripts.install_browser import system_browser

WINDOW: Any = {"width": 1440, "height": 900}


@contextmanager
def serving(*arguments: object, port: int = 0) -> Iterator[tuple[str, int]]:
    """Yields the address and the process id."""
    command = [
        sys.executable,
        "-m",
        "isinglass.cli",
        "serve",
        "--no-browser",
        "--port",
        str(port),
        *map(str, arguments),
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout is not None
            address = re.search(r"http\S+", process.stdout.readline())
            if not address:
                raise RuntimeError("The server did not start.")
            yield address[0], process.pid
        finally:
            process.terminate()


@contextmanager
def chromium() -> Iterator[Browser]:
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=system_browser(), args=quiet)


def wait_until_drawn(page: Page) -> None:
    page.wait_for_function("window.isinglass?.modulePicture?.shown > 0")


def wait_until_settled(page: Page) -> None:
    """Until the reruns have ended and both plots are up."""
    page.wait_for_function("/calibrat(ion|ed P)/.test(document.querySelector('#enrichment-note')?.textContent)")
    page.wait_for_selector("#dot-plot .point")
    page.wait_for_selector("#rerun-progress:empty", state="attached")


def handle_of(page: Page, slider: str) -> tuple[float, float]:
    box = page.locator(f"#{slider} [role=slider]").bounding_box()
    assert box is not None
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def place_of(page: Page, network: str, gene: str) -> list[float]:
    """Where a gene is on the screen."""
    return page.evaluate(
        """([id, gene]) => {
          const element = document.getElementById(id), box = element.getBoundingClientRect();
          const { x, y } = element._cyreg.cy.getElementById(gene).renderedPosition();
          return [box.x + x, box.y + y];
        }""",
        [network, gene],
    )
