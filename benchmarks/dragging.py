"""The Play page in Chromium: drag, slider and hover latency, start-up time, and page weight."""

import sys
import time
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.common import start_table, store_synthetic_field, use_temporary_home
from tests.helpers.browser import launch_browser, wait_until_idle
from tests.helpers.paths import PROJECT_ROOT
from tests.helpers.server import OWNER_KEY, ServerProcess

# For each event of `eventType`, record the milliseconds until the text at `selector` changes, and
# until the end of the next frame. A message posted from requestAnimationFrame arrives after paint.
RECORD_LATENCIES = """([eventType, selector]) => {
    window.latencies = [];
    let eventTime, previousText = document.querySelector(selector).innerText;
    addEventListener(eventType, (event) => (eventTime = event.timeStamp), true);
    new MutationObserver(() => {
        const [start, text] = [eventTime, document.querySelector(selector)?.textContent];
        if (!start || !text || text === previousText) return;
        [eventTime, previousText] = [null, text];
        const textMs = performance.now() - start, channel = new MessageChannel();
        channel.port1.onmessage = () => latencies.push([textMs, performance.now() - start]);
        requestAnimationFrame(() => channel.port2.postMessage(0));
    }).observe(document.body, {subtree: true, childList: true, characterData: true});
}"""


@dataclass(frozen=True)
class Latency:
    """The 95th percentiles of the time until the text changed, and until its frame was drawn."""

    text_ms: float
    frame_ms: float

    def format_cell(self, decimals: int) -> str:
        return f"{self.text_ms:.{decimals}f} ({self.frame_ms:.{decimals}f})"


def read_latency(page: Page) -> Latency:
    latencies = page.evaluate("latencies")
    assert len(latencies) >= 10, f"only {len(latencies)} events changed the text"
    return Latency(*np.quantile(latencies, 0.95, axis=0))


def measure_drag(page: Page) -> Latency:
    page.evaluate(RECORD_LATENCIES, ["pointermove", "[data-testid=score-you-training]"])
    box = page.get_by_role("slider", name="Cutoff 1").bounding_box()
    page.mouse.move(box["x"] + 12, box["y"] + 60)
    page.mouse.down()
    for step in range(200):
        page.mouse.move(box["x"] - 5 * abs(step % 100 - 50), box["y"] + 60)
    latency = read_latency(page)
    page.mouse.up()
    return latency


def measure_reference_drag(browser: Browser, home_directory: Path, field_key: str) -> Latency:
    """The reference application receives a drag only on release, so timing starts there."""
    command = [sys.executable, "-m", "benchmarks.reference_app", field_key]
    with (
        ServerProcess(home_directory, command=command, PYTHONPATH=str(PROJECT_ROOT)) as server,
        browser.new_page() as page,
    ):
        page.goto(server.url)
        line = page.locator(".shapelayer path").first
        line.wait_for(state="attached")
        page.wait_for_timeout(3000)
        page.evaluate(RECORD_LATENCIES, ["mouseup", "#score"])
        for step in range(20):
            box = line.evaluate("line => line.getBoundingClientRect().toJSON()")
            x, y = box["x"], box["y"] + box["height"] / 2
            page.mouse.move(x, y)
            page.mouse.down()
            page.mouse.move(x + (25 if step % 2 else -28), y, steps=2)
            page.mouse.up()
            page.wait_for_function(f"latencies.length > {step}")
            page.wait_for_timeout(700)
        return read_latency(page)


def measure_slider(page: Page) -> Latency:
    """The delays are random, so that some key presses coincide with the rendering of a response."""
    page.evaluate(RECORD_LATENCIES, ["keydown", "#cart-size"])
    page.get_by_role("slider", name="Tree depth").focus()
    keys = 2 * (["ArrowRight"] * 19 + ["ArrowLeft"] * 19)
    delays_ms = np.random.default_rng(0).integers(30, 600, len(keys))
    for key, delay_ms in zip(keys, delays_ms, strict=True):
        page.keyboard.press(key)
        page.wait_for_timeout(int(delay_ms))
    return read_latency(page)


def measure_hover(page: Page) -> Latency:
    """Move the pointer across CART's boxes, and assert that this sends no request."""
    page.get_by_role("slider", name="Tree depth").press("End")
    wait_until_idle(page)
    page.wait_for_timeout(2000)  # a delayed update of the URL makes Chromium request the icon
    area = page.get_by_test_id("crossplot-cart")
    area.hover(force=True)  # the area passes pointer events through to Plotly
    box, requests = area.bounding_box(), list[object]()
    page.on("request", lambda request: requests.append(request))
    page.evaluate(RECORD_LATENCIES, ["pointermove", "[data-testid=box-rule]"])
    for x, y in np.random.default_rng(0).uniform(0.2, 0.8, (100, 2)):
        page.mouse.move(box["x"] + x * box["width"], box["y"] + y * box["height"])
    assert not requests, f"hovering sent {requests}"
    return read_latency(page)


def open_uncached_page(browser: Browser, url: str) -> tuple[Page, float]:
    """Return the page once it is usable, and the megabytes that it transferred."""
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    byte_counts = []
    devtools = page.context.new_cdp_session(page)
    devtools.send("Network.enable")
    devtools.on(
        "Network.loadingFinished", lambda event: byte_counts.append(event["encodedDataLength"])
    )
    page.goto(url)
    page.get_by_role("slider", name="Cutoff 1").wait_for()
    wait_until_idle(page)
    return page, sum(byte_counts) / 1e6


def compile_kernels(browser: Browser, home_directory: Path) -> None:
    with ServerProcess(home_directory) as server:
        page, _ = open_uncached_page(browser, f"{server.url}/?scored=1")
        page.get_by_role("button", name="Show the best").click()
        page.close()


def measure_field(browser: Browser, home_directory: Path, field_key: str) -> dict[str, str]:
    """Return one column of the table, by row heading."""
    start = time.perf_counter()
    with ServerProcess(home_directory) as server:
        url = f"{server.url}/?key={OWNER_KEY}&field={field_key}"
        page, megabytes = open_uncached_page(browser, url)
        startup_seconds = time.perf_counter() - start
        unscored = measure_drag(page)
        colour_select = page.locator(".point-legend select")
        colour_select.select_option("NPHI")
        wait_until_idle(page)
        coloured = measure_drag(page)
        colour_select.select_option("FACIES")
        wait_until_idle(page)
        page.get_by_role("button", name="Score").click()
        wait_until_idle(page)
        scored = measure_drag(page)
        slider = measure_slider(page)
        hover = measure_hover(page)
        page.close()
    reference = measure_reference_drag(browser, home_directory, field_key)
    text_speedup = reference.text_ms / max(unscored.text_ms, scored.text_ms)
    frame_speedup = reference.frame_ms / max(unscored.frame_ms, scored.frame_ms)
    return {
        "Pointer move to new score, p95, ms (frame drawn)": unscored.format_cell(1),
        "The same, coloured by a third log": coloured.format_cell(1),
        "The same with everything uncovered": scored.format_cell(1),
        "The usual Dash design, from release": reference.format_cell(0),
        "Times faster": f"{text_speedup:.0f}× ({frame_speedup:.0f}×)",
        "Slider step to frame drawn, p95, ms": f"{slider.frame_ms:.1f}",
        "Hover to rule on CART's full tree, p95, ms (frame drawn)": hover.format_cell(1),
        "Command to usable page, s": f"{startup_seconds:.1f}",
        "First visit, MB": f"{megabytes:.2f}",
    }


def main() -> None:
    with use_temporary_home() as home_directory, sync_playwright() as playwright:
        browser = launch_browser(playwright, "--enable-unsafe-swiftshader")
        field_keys = {"Teaching": "teaching", "100,000": store_synthetic_field(100_000, 41)}
        compile_kernels(browser, home_directory)
        columns = [measure_field(browser, home_directory, key) for key in field_keys.values()]
    print_row = start_table(["Training samples", *field_keys])
    for row_heading in columns[0]:
        print_row(row_heading, *(column[row_heading] for column in columns))


if __name__ == "__main__":
    main()
