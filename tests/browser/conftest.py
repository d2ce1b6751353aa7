"""These tests drive the page of `assetbuild view` in the `chromium` on the PATH."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from driver import CHROMIUM_FLAGS, Driver
from playwright.sync_api import sync_playwright

BINARY = Path(os.environ["ASSETBUILD"]).resolve()


@pytest.fixture(scope="session")
def environment(tmp_path_factory):
    return os.environ | {"ASSETBUILD_CACHE_DIR": str(tmp_path_factory.mktemp("cache"))}


@pytest.fixture(scope="session")
def browser():
    chromium = shutil.which("chromium")
    assert chromium, "install Chromium, as with `apt-get install chromium`"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=CHROMIUM_FLAGS)


@pytest.fixture
def run(environment, tmp_path):
    """Runs a command in the test's folder, and returns its JSON."""

    def run(*arguments):
        command = [BINARY, *arguments, "--json"]
        done = subprocess.run(command, capture_output=True, text=True, env=environment, cwd=tmp_path)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    return run


@pytest.fixture
def driver(browser):
    """Every test fails on an error in the console."""
    driver = Driver(browser.new_page(viewport={"width": 1280, "height": 760}))
    yield driver
    driver.page.close()
    assert driver.errors == []


@pytest.fixture
def view(run, driver, tmp_path):
    """Opens the page of a file. Every test fails if one asks for anything but itself."""
    opened = []

    def view(*arguments):
        opened.append((tmp_path / run("view", *arguments, "--out", f"page{len(opened)}.html")["path"]).as_uri())
        return driver.open(opened[-1])

    yield view
    assert driver.requests == opened


@pytest.fixture
def serve(environment, tmp_path):
    """Serves the folder's assetbuild.yaml in place of any earlier server, and returns the address."""
    servers = []

    def stop():
        for server in servers:
            server.kill()
            server.communicate()
        servers.clear()

    def serve(*arguments):
        stop()
        command = [BINARY, "view", "--watch", *arguments]
        servers.append(subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment, cwd=tmp_path))
        return servers[-1].stdout.readline().split()[-1]

    yield serve
    stop()


@pytest.fixture
def watch(serve, driver):
    """Serves the folder's assetbuild.yaml, and opens its page."""
    yield lambda *arguments: driver.open(serve(*arguments))
    driver.page.goto("about:blank")
