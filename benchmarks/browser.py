"""The start, a drag step and a gene click, in headless Chromium without a GPU."""

import statistics
import time

from playwright.sync_api import Browser, Page

from isinglass.scripts.dashboard import WINDOW, chromium, handle_of, place_of, serving, wait_until_settled

from .common import ASTHMA, table

# Each timing runs from the input event to the end of the first frame that shows its effect.
TIMER = """() => {
  window.timeUntil = (event, state) => {
    const before = state();
    window.timing = new Promise((resolve) => addEventListener(event, () => {
      const started = performance.now();
      const done = () => resolve(performance.now() - started);
      const check = () => state() === before ? requestAnimationFrame(check) : setTimeout(done);
      requestAnimationFrame(check);
    }, { capture: true, once: true }));
  };
}"""
PAINTED = """new Promise((resolve) => {
  const check = () => window.isinglass?.modulePicture?.shown ? setTimeout(resolve) : requestAnimationFrame(check);
  requestAnimationFrame(check);
})"""
# The peer: the same step with the edges as Cytoscape elements.
PLAIN_STEP = """async () => {
  const { cy, scene, shown, nodes } = isinglass.modulePicture, { id } = scene.nodes, times = [];
  cy.add(scene.edges.filter(([, b]) => b < shown).map(([a, b]) => ({ data: { source: id[a], target: id[b] } })));
  for (let step = 1; step < 30; step++) {
    const started = performance.now();
    nodes[shown - step].addClass("off");
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    times.push(performance.now() - started);
  }
  return times;
}"""


def start(browser: Browser, *arguments: str) -> tuple[float, float]:
    """Seconds from the command to the drawn module, and to the plots and calibrated table."""
    page = browser.new_page(viewport=WINDOW)
    started = time.perf_counter()
    with serving(*arguments) as (address, _):
        page.goto(address)
        page.evaluate(PAINTED)
        drawn = time.perf_counter() - started
        wait_until_settled(page)
        settled = time.perf_counter() - started
        page.close()
    return drawn, settled


def drag_steps(page: Page) -> list[float]:
    x, y = handle_of(page, "size-slider")
    page.mouse.move(x, y)
    page.mouse.down()
    times = []
    for offset in [*range(4, 24, 2), *range(20, -22, -2), *range(-18, 4, 2)]:
        page.evaluate("timeUntil('pointermove', () => isinglass.modulePicture.shown)")
        page.mouse.move(x + offset, y)
        times.append(page.evaluate("timing"))
    page.mouse.up()
    return times


def clicks(page: Page) -> list[float]:
    times = []
    for gene in page.evaluate("isinglass.modulePicture.scene.nodes.id.slice(0, 15)"):
        page.wait_for_timeout(500)
        page.evaluate("timeUntil('mouseup', () => document.querySelector('#selection-card').textContent)")
        page.mouse.click(*place_of(page, "module-network", gene))
        times.append(page.evaluate("timing"))
    return times


def run() -> str:
    rows = []
    with chromium() as browser:
        for name, arguments in (("the starter set", []), ("asthma", ASTHMA)):
            runs = [start(browser, *arguments) for _ in range(4)][1:]
            drawn, settled = map(statistics.median, zip(*runs, strict=True))
            detail = f"plots and calibrated enrichment follow by {settled:.1f} s"
            rows.append((f"Warm start to a drawn module, {name}", f"{drawn:.1f} s", detail, "about 5 s"))
        with serving(*ASTHMA) as (address, _):
            page = browser.new_page(viewport=WINDOW)
            page.goto(address)
            wait_until_settled(page)
            page.evaluate(TIMER)
            step, click = statistics.median(drag_steps(page)), statistics.median(clicks(page))
            plain = statistics.median(page.evaluate(PLAIN_STEP))
            page.close()
    peer = f"{step / plain:.2f} of a class toggle with Cytoscape's own edges ({plain:.0f} ms)"
    rows += [
        ("A drag step at 700 genes", f"{step:.0f} ms", peer, "50 ms"),
        ("A gene click", f"{click:.0f} ms", "", "200 ms"),
    ]
    return table(["Median", "Time", "Beside it", "Target"], rows)
