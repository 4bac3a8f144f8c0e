"""Retake the pictures in docs/images, on the starter set."""

from pathlib import Path

from isinglass.scripts.dashboard import WINDOW, chromium, serving, wait_until_settled

IMAGES = Path(__file__).resolve().parents[1] / "docs" / "images"
READY = {"module": "#dot-plot .point", "phenotype": "#separation table", "evidence": "text=scale-free"}

if __name__ == "__main__":
    with chromium() as browser, serving() as (address, _):
        page = browser.new_page(viewport=WINDOW)
        page.set_default_timeout(120_000)
        page.goto(address)
        wait_until_settled(page)
        for tab, ready in READY.items():
            page.get_by_role("tab", name=tab).click()
            page.wait_for_selector(ready)
            page.wait_for_timeout(1500)
            page.screenshot(path=IMAGES / f"{tab}.png")
