"""Opens pages in the `chromium` on the PATH, with the driver of the browser tests."""

import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from measure import BINARY, ROOT
from playwright.sync_api import Browser, sync_playwright

sys.path.append(str(ROOT / "tests" / "browser"))
from driver import CHROMIUM_FLAGS, Driver
from tutorial import follow

__all__ = ["Driver", "chromium", "editing", "follow"]


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=CHROMIUM_FLAGS)


@contextmanager
def editing(recipe: Path, *arguments: str) -> Iterator[str]:
    """Serves a recipe, and gives the page's address once the first build has ended."""
    command = [str(BINARY.resolve()), "view", recipe.name, "--watch", "--edit", *arguments]
    server = subprocess.Popen(command, cwd=recipe.parent, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
    try:
        assert server.stdout
        yield server.stdout.readline().split()[-1]
    finally:
        server.kill()
        server.communicate()
