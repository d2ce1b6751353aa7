"""Makes the README's picture, docs/view.webp, with the `chromium` on the PATH: python benchmarks/screenshot.py"""

import io
import shutil
import tempfile
from pathlib import Path

from measure import ROOT, assetbuild
from PIL import Image
from playwright.sync_api import sync_playwright

WIDTH, HEIGHT = 1280, 720
# On the wall of the elbow's bore, in the frame of the link `upper_arm`.
BORE = (-0.0049, -0.0155, 0.2)
ON_SCREEN = """([x, y, z]) => {
    const m = probe.links().upper_arm;
    return probe.onScreen([0, 1, 2].map((row) => m[row] * x + m[4 + row] * y + m[8 + row] * z + m[12 + row]));
}"""

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        file = Path(folder) / "arm.html"
        assetbuild("view", ROOT / "recipes" / "arm.yaml", "--out", file, "--show", "visuals,axes,centers")
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": WIDTH, "height": HEIGHT}, device_scale_factor=2)
        page.goto(file.as_uri())
        page.wait_for_selector("h1")
        page.screenshot()
        page.mouse.click(*page.evaluate(ON_SCREEN, BORE))
        page.wait_for_selector("#details .bore")
        picture = Image.open(io.BytesIO(page.screenshot())).resize((WIDTH * 5 // 4, HEIGHT * 5 // 4))
        picture.save(ROOT / "docs" / "view.webp", quality=88, method=6)
