"""Every MJCF model that MuJoCo loads from the gymnasium and dm_control packages agrees, or is refused by name."""

import json
import os
import subprocess
import sys
from pathlib import Path

import mujoco
import pytest

sys.path.insert(0, str(Path(__file__).parents[1] / "engines"))
from compiled import differences  # noqa: E402

ZOO = Path(os.environ["MJCF_ZOO"])
# The features that are refused, and the files that hold no robot.
REFUSALS = ("a scene of separate bodies", "the file holds no body")


@pytest.mark.parametrize("path", sorted(ZOO.rglob("*.xml")), ids=lambda path: str(path.relative_to(ZOO)))
def test_the_reader_agrees_with_mujoco(path, tmp_path):
    try:
        mujoco.MjModel.from_xml_path(str(path))
    except ValueError:
        pytest.skip("MuJoCo does not load it")
    command = [os.environ["ASSETBUILD"], "convert", path, "--format", "mjcf", "--out", tmp_path, "--json"]
    answer = json.loads(subprocess.run(command, capture_output=True).stdout)
    if answer["errors"]:
        messages = [each["message"] for each in answer["errors"]]
        assert all(any(refusal in message for refusal in REFUSALS) for message in messages), messages
        pytest.skip(f"refused: {messages[0]}")
    [model] = answer["models"]
    features = [loss["feature"] for loss in model["losses"]["mjcf"]]
    assert differences(path, Path(model["path"]) / f"{model['name']}.xml", "ellipsoid" in features) == {}
