"""The page in the `firefox-esr` on the PATH, from a file and from a server. Playwright cannot drive that build."""

import io
import os
import shutil
import signal
import socket
import subprocess

import numpy as np
import pytest
from driver import PATIENCE, ROOT
from marionette_driver import By, Wait
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette
from PIL import Image

SETTLED = "return window.probe?.isSettled() && probe.standing() == 'built'"


class Firefox:
    def __init__(self, session):
        self.session = session

    def script(self, text, *arguments):
        return self.session.execute_script(text, arguments, sandbox=None)

    def until(self, condition):
        return Wait(self.session, timeout=PATIENCE / 1e3).until(lambda _: condition())

    def open(self, address):
        self.session.navigate(address)
        self.find("h1, body > #notice")
        assert self.script("return !!window.probe"), self.find("body").text
        self.until(lambda: self.script(SETTLED))

    def find(self, selector):
        return self.until(lambda: self.session.find_elements(By.CSS_SELECTOR, selector))[-1]

    def on_screen(self, point):
        return [round(each) for each in self.script("return probe.onScreen(arguments[0])", point)]

    def click(self, point):
        mouse = self.session.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
        mouse.pointer_move(*self.on_screen(point)).click().perform()

    def picture(self):
        self.until(lambda: self.script(SETTLED))
        return Image.open(io.BytesIO(self.session.screenshot(format="binary", full=False))).convert("RGB")


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    assert shutil.which("firefox-esr") and shutil.which("xvfb-run"), "install firefox-esr, libgl1, xauth and xvfb"
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    profile = tmp_path_factory.mktemp("firefox")
    (profile / "user.js").write_text(f'user_pref("marionette.port", {port});')
    # Firefox has WebGL only on a display.
    command = ["xvfb-run", "-a", "-s", "-screen 0 1400x900x24", "firefox-esr", "--marionette", "--profile", profile]
    process = subprocess.Popen(command, start_new_session=True)
    try:
        session = Marionette(port=port)
        session.raise_for_port(timeout=PATIENCE / 1e3)
        session.start_session()
        session.set_window_rect(x=0, y=0, width=1400, height=900)
        yield Firefox(session)
        session.delete_session()
    finally:
        os.killpg(process.pid, signal.SIGTERM)
        process.wait()


def test_a_file_is_drawn_picked_and_cut(firefox, run, tmp_path):
    block = "{shape: {box: [0.1, 0.1, 0.1]}, mass: 1, color: '#ff0000'}"
    (tmp_path / "assetbuild.yaml").write_text(f"name: m\nlinks: {{block: {block}}}")
    firefox.open((tmp_path / run("view", "--camera", "front")["path"]).as_uri())
    # The arrow of a face stands in its middle.
    x, y = firefox.on_screen([0.05, 0.02, 0.02])
    assert np.argmax(firefox.picture().getpixel((x, y))) == 0
    firefox.click([0.05, 0, 0])
    assert "10000 mm², flat" in firefox.find("#details .face").text
    assert np.argmax(firefox.picture().getpixel((x, y))) == 2

    firefox.find("#details [aria-label=Close]").click()
    firefox.find("header [title^=Cut]").click()
    reds = np.array(firefox.picture())[y, x - 20 : x + 20, 0]
    assert 20 < np.ptp(reds) < 120, "the cut face is hatched"


def test_an_edit_is_saved_and_undone(firefox, run, serve, tmp_path):
    shutil.copy(ROOT / "assets" / "pan_tilt.step", tmp_path)
    run("init", "pan_tilt.step")
    recipe = tmp_path / "assetbuild.yaml"
    recipe.write_text(draft := recipe.read_text().replace("max_shapes: 18", "max_shapes: 3"))
    firefox.open(serve("--edit", "--camera", "right"))
    firefox.click([0.004, -0.03, 0.02])
    assert firefox.find("#details .face h3").text == "600 mm², flat"
    firefox.find("[aria-label=Mass]").send_keys("50" + Keys.ENTER)
    assert firefox.find("#changes .added code").text.strip() == '- {select: "pan servo/case", mass: 50 g}'
    assert "mass: 50 g" in recipe.read_text()
    firefox.find("[aria-label=Undo]:enabled").click()
    firefox.find("[aria-label=Redo]:enabled")
    assert recipe.read_text() == draft
    firefox.session.navigate("about:blank")
