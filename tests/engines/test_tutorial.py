"""Runs the tutorial's commands and edits, and holds the result against the script that modelled the assembly."""

import os
import re
import shutil
import subprocess
import sys

import mujoco
import numpy as np
from conftest import BINARY, ROOT


def test_the_tutorial_ends_in_a_verified_robot(tmp_path):
    shutil.copy(ROOT / "assets/pan_tilt.step", tmp_path)
    recipe = tmp_path / "assetbuild.yaml"
    environment = os.environ | {
        "PATH": f"{BINARY.parent}{os.pathsep}{os.environ['PATH']}",
        "ASSETBUILD_CACHE_DIR": str(tmp_path / "cache"),
        "ASSETBUILD_PYTHON": sys.executable,
    }
    blocks = re.findall(r"^```(\w+)\n(.*?)^```", (ROOT / "docs/tutorial.md").read_text(encoding="utf-8"), re.S | re.M)
    for kind, block in blocks:
        if kind == "sh":
            done = subprocess.run(["sh", "-ec", block], cwd=tmp_path, env=environment, capture_output=True, text=True)
            assert done.returncode == 0, done.stdout + done.stderr
        else:
            old, new = ("".join(line[1:] for line in block.splitlines(True) if line[0] != other) for other in "+-")
            assert recipe.read_text().count(old) == 1, old
            recipe.write_text(recipe.read_text().replace(old, new))
    assert (tmp_path / "pan_tilt.png").read_bytes().startswith(b"\x89PNG")

    model = mujoco.MjModel.from_xml_path(str(tmp_path / "build/pan_tilt/pan_tilt.xml"))
    data = mujoco.MjData(model)
    for pan, tilt in [(0, 0), (0.7, 0.4)]:
        data.qpos = pan, tilt
        mujoco.mj_forward(model, data)
        # The lens is 129 mm along the boom and 0.5 mm to its left, and the boom turns 85 mm above the table.
        ahead, left = np.array([np.cos(pan), np.sin(pan), 0]), np.array([-np.sin(pan), np.cos(pan), 0])
        along = np.cos(tilt) * ahead + [0, 0, np.sin(tilt)]
        np.testing.assert_allclose(data.site("lens").xpos, 0.129 * along + 0.0005 * left + [0, 0, 0.085], atol=1e-8)
        np.testing.assert_allclose(data.site("lens").xmat[::3], along, atol=1e-8)
