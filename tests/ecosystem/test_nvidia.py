"""The stages that NVIDIA's converters write are read as the robots that they were made from."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT, TOOLS = Path(__file__).parents[2], Path(os.environ["NVIDIA_CONVERTERS"])


def run(*arguments):
    return json.loads(subprocess.check_output([os.environ["ASSETBUILD"], *arguments, "--json"]))


@pytest.mark.parametrize("converter, suffix", [("urdf_usd_converter", "urdf"), ("mujoco_usd_converter", "xml")])
@pytest.mark.parametrize("name", ["arm", "quadruped"])
def test_masses_kinematics_and_limits_come_back(converter, suffix, name, tmp_path):
    run("build", ROOT / "recipes" / f"{name}.yaml", "--out", tmp_path)
    source = tmp_path / name / f"{name}.{suffix}"
    subprocess.run([TOOLS / converter, source, tmp_path / "theirs"], check=True, capture_output=True)
    [model] = run("diff", source, tmp_path / "theirs" / f"{name}.usda", "--python", sys.executable)["models"]
    held = {
        "mass",
        "center_of_mass",
        "inertia",
        "xyz",
        "rpy",
        "axis",
        "range",
        "effort",
        "collider_bounds",
        "mimic",
        None,
    }
    assert [each for each in model["changes"] if each["kind"] in ("link", "joint") and each["property"] in held] == []
