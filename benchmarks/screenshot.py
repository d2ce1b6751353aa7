"""Makes the pictures of the page in docs/, with the `chromium` on the PATH: python benchmarks/screenshot.py"""

import io
import shutil
import tempfile
from pathlib import Path

from browsing import Driver, chromium, editing, follow
from measure import ROOT, assetbuild
from PIL import Image
from playwright.sync_api import Browser

WIDTH, HEIGHT = 1280, 760
# On the wall of the elbow's bore, in the frame of the link `upper_arm`.
BORE = [-0.0049, -0.0155, 0.2, 1]


def save(driver: Driver, name: str) -> None:
    driver.page.mouse.move(0, 0)
    driver.await_build()
    driver.settle()
    picture = Image.open(io.BytesIO(driver.page.screenshot())).resize((WIDTH * 5 // 4, HEIGHT * 5 // 4))
    picture.save(ROOT / "docs" / f"{name}.webp", quality=85, method=6)


def new_driver(browser: Browser) -> Driver:
    return Driver(browser.new_page(viewport={"width": WIDTH, "height": HEIGHT}, device_scale_factor=2))


def picture_arm(browser: Browser, folder: Path) -> None:
    file = folder / "arm.html"
    assetbuild("view", ROOT / "recipes" / "arm.yaml", "--out", file, "--show", "visuals,axes,centers")
    driver = new_driver(browser)
    driver.page.emulate_media(color_scheme="dark")
    driver.open(file.as_uri())
    driver.click((driver.links()["upper_arm"] @ BORE)[:3])
    driver.details("bore").wait_for()
    save(driver, "view")


def picture_tutorial(browser: Browser, folder: Path) -> None:
    source = shutil.copy(ROOT / "assets" / "pan_tilt.step", folder)
    assetbuild("init", source, "--out", recipe := folder / "assetbuild.yaml")
    with editing(recipe) as address:
        driver = new_driver(browser).open(address)
        follow(driver, lambda name: save(driver, f"tutorial_{name}"))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, chromium() as shared:
        picture_arm(shared, Path(scratch))
        picture_tutorial(shared, Path(scratch))
