"""How soon the page is ready, and how soon it answers: python benchmarks/page.py ASSEMBLY

It needs the `chromium` on the PATH, and `npm ci` in viewer/.
"""

import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from browsing import chromium, editing
from measure import ROOT, assetbuild, row
from playwright.sync_api import Browser, Page
from scaling import assembly

RUNS = 5
WINDOW = (1400, 860)
PATIENCE_MS = 300_000
# The time from the first input event of a gesture until a condition holds in the page, in milliseconds.
STOPWATCH = """(condition) => {
    const holds = new Function(`return ${condition}`);
    window.stopwatch = new Promise((done) => {
        let start = null;
        for (const kind of ["click", "keydown", "scroll"]) {
            addEventListener(kind, (event) => (start ??= event.timeStamp), { capture: true, once: true });
        }
        const observer = new MutationObserver(() => {
            if (start === null || !holds()) return;
            observer.disconnect();
            document.body.getBoundingClientRect();
            done(performance.now() - start);
        });
        observer.observe(document.body, { subtree: true, childList: true, attributes: true, characterData: true });
    });
}"""

# Reading a pixel back waits for all that has been drawn.
AWAIT_PICTURE = """() => new Promise((done) => requestAnimationFrame(() => {
    const gl = document.querySelector("canvas").getContext("webgl2");
    done(gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4)));
}))"""


def new_page(browser: Browser) -> Page:
    page = browser.new_page(viewport={"width": WINDOW[0], "height": WINDOW[1]})
    page.set_default_timeout(PATIENCE_MS)
    return page


def seconds_to_picture(file: Path) -> float:
    """From asking for a page until its first picture of the model can be read back, in a browser of its own."""
    with chromium() as browser:
        page = new_page(browser)
        start = time.perf_counter()
        page.goto(file.as_uri())
        page.wait_for_selector("h1", state="attached")
        page.evaluate(AWAIT_PICTURE)
        return time.perf_counter() - start


def bare_page(full: Path) -> Path:
    """A page with the same triangles on a canvas of the same size, and nothing else."""
    with chromium() as browser:
        page = new_page(browser)
        page.goto(full.as_uri())
        width, height = page.locator("canvas").evaluate("(it) => [it.clientWidth, it.clientHeight]")
    command = ["npx", "esbuild", "src/bare.ts", "--bundle", "--minify"]
    script = subprocess.run(command, cwd=ROOT / "viewer", capture_output=True, text=True, check=True).stdout
    [model] = re.findall(r'<script id="model".*?</script>', full.read_text())
    bare = full.with_name("bare.html")
    bare.write_text(
        f'<!doctype html><canvas width="{width}" height="{height}"></canvas>{model}<script>{script}</script>'
    )
    return bare


def readiness(source: Path, folder: Path) -> None:
    full = folder / "page.html"
    commands: list[list[float]] = [[], []]
    for run in range(RUNS):
        commands[0].append(assetbuild("view", source, "--out", full, "--cache-dir", folder / f"cache{run}").seconds)
        commands[1].append(assetbuild("mesh", source, "--out", folder / f"mesh{run}.glb").seconds)
    bare = bare_page(full)
    loads = list(zip(*[(seconds_to_picture(full), seconds_to_picture(bare)) for _ in range(RUNS)], strict=True))
    row("Seconds, as a median", "The page", "Bare geometry", "Ratio")
    for name, (own, peer) in ("Writing it, with no cache", commands), ("Opening it", loads):
        row(name, statistics.median(own), statistics.median(peer), statistics.median(own) / statistics.median(peer))


def settle(page: Page) -> None:
    page.wait_for_function("() => probe.isSettled() && !document.querySelector('#progress').textContent")
    page.evaluate(AWAIT_PICTURE)


def tree(browser: Browser, parts: int, folder: Path) -> list[float]:
    """The milliseconds that a key in the search, a scroll and a click on a row take."""
    assembly(source := folder / f"{parts}.step", parts, lambda index: (index % 70 * 60, index // 70 * 60, 0), True)
    assetbuild("view", source, "--out", file := folder / f"{parts}.html")
    page = new_page(browser)
    page.goto(file.as_uri())
    page.wait_for_selector("h1")
    times: list[list[float]] = [[], [], []]
    settle(page)
    for run in range(RUNS):
        page.get_by_label("Search").focus()
        page.evaluate(STOPWATCH, "document.querySelector('.search button')")
        page.keyboard.press(str(run + 1))
        times[0].append(page.evaluate("stopwatch"))
        page.get_by_label("Search").fill("")
        page.evaluate(STOPWATCH, "true")
        page.get_by_role("tree").evaluate("(it, share) => { it.scrollTop = share * it.scrollHeight }", (run + 1) / 10)
        times[1].append(page.evaluate("stopwatch"))
    for run in range(RUNS):
        page.evaluate(STOPWATCH, "document.querySelector('[aria-selected=true]')")
        page.locator(".row .title").nth(5 + run).click()
        times[2].append(page.evaluate("stopwatch"))
        settle(page)
    page.close()
    return [statistics.median(each) for each in times]


def edits(browser: Browser, source: Path, folder: Path) -> None:
    """From a click until the page has the edited model, and shows the lines that changed."""
    assetbuild("init", shutil.copy(source, folder), "--out", recipe := folder / f"{source.stem}.yaml")
    with editing(recipe) as address:
        page = new_page(browser)
        page.goto(address)
        page.locator("#joints .title").first.click()
        times = []
        for name in ["Flip", "Undo"] * RUNS:
            settle(page)
            page.evaluate(STOPWATCH, "document.querySelector('#changes[aria-busy=false] .added')")
            page.get_by_role("button", name=name, exact=True).click()
            times.append(page.evaluate("stopwatch"))
        page.close()
    row(source.name, round(statistics.median(times)), round(max(times)))


if __name__ == "__main__":
    large = Path(sys.argv[1])
    with tempfile.TemporaryDirectory() as scratch:
        readiness(large, Path(scratch))
        with chromium() as shared:
            row("Parts", "Search, ms", "Scroll, ms", "Click, ms")
            for count in 500, 5_000:
                row(count, *tree(shared, count, Path(scratch)))
            row("The draft of", "An edit, median ms", "Slowest")
            for each in ROOT / "assets" / "pan_tilt.step", large:
                edits(shared, each, Path(scratch))
