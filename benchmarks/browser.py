"""The start, a drag step, a gene click and a pin, in headless Chromium without a GPU."""

import statistics
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Page

from isinglass.scripts.dashboard import PICTURE, WINDOW, chromium, handle_of, place_of, serving, wait_until_settled

from .common import ASTHMA, table
from .scaling import gene_list, lead_snps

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
# When the picture was first on the screen, in milliseconds since the epoch.
FIRST_FRAME = f"""() => new Promise((resolve) => {{
  const drawn = () => window.isinglass?.page && {PICTURE}?.shown;
  const check = () => drawn() ? setTimeout(() => resolve(Date.now())) : requestAnimationFrame(check);
  check();
}})"""
# The peer: the same step with the edges as Cytoscape elements.
PLAIN_STEP = f"""async () => {{
  const {{ cy, scene, shown, nodes }} = {PICTURE}, {{ id }} = scene.nodes, times = [];
  cy.add(scene.edges.filter(([, b]) => b < shown).map(([a, b]) => ({{ data: {{ source: id[a], target: id[b] }} }})));
  for (let step = 1; step < 30; step++) {{
    const started = performance.now();
    nodes[shown - step].addClass("off");
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    times.push(performance.now() - started);
  }}
  return times;
}}"""


def start(browser: Browser, *arguments: object) -> tuple[float, float]:
    """Seconds from the command to the drawn module, and to all the rest."""
    page = browser.new_page(viewport=WINDOW)
    started = time.time()
    with serving(*arguments) as (address, _):
        page.goto(address, wait_until="commit")
        picture = page.evaluate(FIRST_FRAME) / 1000
        wait_until_settled(page)
        settled = time.time() - started
        page.close()
    return picture - started, settled


def drag_steps(page: Page) -> list[float]:
    x, y = handle_of(page, "size")
    page.mouse.move(x, y)
    page.mouse.down()
    times = []
    for offset in [*range(4, 24, 2), *range(20, -22, -2), *range(-18, 4, 2)]:
        page.evaluate(f"timeUntil('pointermove', () => {PICTURE}.shown)")
        page.mouse.move(x + offset, y)
        times.append(page.evaluate("timing"))
    page.mouse.up()
    return times


def processor_time(page: Page, work: Callable[[Page], list[float]]) -> tuple[list[float], float]:
    """The work's timings, and the milliseconds that the page's thread computed for each. A busy machine adds none."""
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})

    def spent() -> float:
        metrics = session.send("Performance.getMetrics")["metrics"]
        return next(each["value"] for each in metrics if each["name"] == "TaskDuration")

    before, times = spent(), work(page)
    return times, 1000 * (spent() - before) / len(times)


def clicks(page: Page) -> list[float]:
    times = []
    for gene in page.evaluate(f"{PICTURE}.scene.nodes.id.slice(0, 15)"):
        # At this size the card floats over the picture, where it could cover the next gene.
        page.evaluate("isinglass.view.update({ gene: '', scope: 'module' })")
        wait_until_settled(page)
        page.evaluate("timeUntil('mouseup', () => document.querySelector('#selection-card h2').textContent)")
        page.mouse.click(*place_of(page, "module-network", gene))
        times.append(page.evaluate("timing"))
    return times


def pins(page: Page) -> list[float]:
    """Of genes that lie too far down the order to be in the picture before."""
    times = []
    for gene in ("TTN", "BRCA2", "HTT", "RYR1", "CFTR"):
        page.evaluate("(gene) => isinglass.view.update({ gene, scope: 'gene' })", gene)
        wait_until_settled(page)
        page.evaluate(f"timeUntil('mouseup', () => {PICTURE}.scene.nodes.id.includes('{gene}'))")
        page.locator("#selection-card").get_by_role("button", name="Pin", exact=True).click()
        times.append(page.evaluate("timing"))
    return times


def run() -> str:
    rows = []
    with chromium() as browser, TemporaryDirectory() as folder:
        studies: dict[str, Sequence[object]] = {
            "the example": [],
            "asthma": ASTHMA,
            "a list of 100 genes": gene_list(Path(folder), 1),
            "380 lead SNPs": lead_snps(Path(folder), 10),
        }
        for name, arguments in studies.items():
            runs = [start(browser, *arguments) for _ in range(3)]
            drawn, settled = map(statistics.median, zip(*runs, strict=True))
            detail = f"everything else by {settled:.1f} s"
            rows.append((f"Warm start to a drawn module, {name}", f"{drawn:.1f} s", detail))
        with serving(*ASTHMA, "--size", 700, "--model", "balanced") as (address, _):
            page = browser.new_page(viewport=WINDOW)
            page.goto(address)
            wait_until_settled(page)
            page.evaluate(TIMER)
            steps, computed = processor_time(page, drag_steps)
            click = statistics.median(clicks(page))
            wait_until_settled(page)
            plain = statistics.median(page.evaluate(PLAIN_STEP))
            page.close()
        with serving() as (address, _):
            page = browser.new_page(viewport=WINDOW)
            page.goto(address)
            wait_until_settled(page)
            page.evaluate(TIMER)
            pin = statistics.median(pins(page))
            page.close()
    step, mean = statistics.median(steps), statistics.mean(steps)
    peer = (
        f"{step / plain:.2f} of a class toggle with Cytoscape's own edges ({plain:.0f} ms); the mean is {mean:.0f} ms, "
        f"of which the page computes for {computed:.0f}"
    )
    rows += [
        ("A drag step at 700 genes", f"{step:.0f} ms", peer),
        ("A gene click", f"{click:.0f} ms", ""),
        ("From a pin to the new picture, on the example", f"{pin:.0f} ms", ""),
    ]
    return table(["Median", "Time", "Beside it"], rows)
