"""The page writes just what the tutorial says that it does. `tests/engines/test_manual.py` verifies that recipe."""

import re
import shutil

from driver import ROOT
from tutorial import follow


def test_the_steps_in_the_page_give_the_lines_of_the_tutorial(run, watch, tmp_path):
    shutil.copy(ROOT / "assets" / "pan_tilt.step", tmp_path)
    run("init", "pan_tilt.step")
    recipe = tmp_path / "assetbuild.yaml"
    expected = re.sub(r" *# GUESS.*\n", "", recipe.read_text())
    for diff in re.findall(r"```diff\n(.*?)```", (ROOT / "docs" / "tutorial.md").read_text(), re.DOTALL):
        old, new = ("".join(line[1:] for line in diff.splitlines(True) if line[0] != sign) for sign in "+-")
        expected = expected.replace(old, new)
    follow(watch("--edit"))
    assert recipe.read_text() == expected
