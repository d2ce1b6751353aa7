"""Each example's URDF in urdfdom and Drake. `.ci/run` installs both, which are too large for `tests/run`."""

import json
import os
import subprocess
from pathlib import Path

import pytest
from pydrake.multibody.parsing import Parser
from pydrake.multibody.plant import AddMultibodyPlantSceneGraph
from pydrake.systems.framework import DiagramBuilder

RECIPES = sorted((Path(__file__).parents[2] / "recipes").glob("*.yaml"))


@pytest.mark.parametrize("recipe", RECIPES, ids=lambda path: path.stem)
def test_urdfdom_and_drake_read_the_whole_robot(recipe, tmp_path):
    subprocess.run([os.environ["ASSETBUILD"], "build", recipe, "--out", tmp_path, "--format", "urdf"], check=True)
    urdf = tmp_path / recipe.stem / f"{recipe.stem}.urdf"
    manifest = json.loads((urdf.parent / "manifest.json").read_text())
    # It exits with 0 after some errors.
    assert subprocess.run(["check_urdf", urdf], capture_output=True, text=True, check=True).stderr == ""

    plant, scene = AddMultibodyPlantSceneGraph(builder := DiagramBuilder(), 0.001)
    Parser(builder).AddModels(str(urdf))
    plant.Finalize()
    tokens = 1e-7 * sum(link["generated"] for link in manifest["links"])
    assert plant.CalcTotalMass(plant.CreateDefaultContext()) == pytest.approx(manifest["mass"] + tokens, rel=1e-8)
    armatures = {joint["name"]: joint["armature"] for joint in manifest["joints"]}
    expected = [
        (each["name"], pytest.approx(armatures[each["name"]]))
        for each in manifest["actuators"]
        if each["drives"] == "joint"
    ]
    actuators = map(plant.get_joint_actuator, plant.GetJointActuatorIndices())
    assert [(each.name(), each.default_reflected_inertia()) for each in actuators] == expected
    # Each loop of the examples is a parallelogram, whose two passive joints become mimics.
    mimics = sum(joint["mimic"] is not None for joint in manifest["joints"]) + 2 * len(manifest["loops"])
    assert plant.num_constraints() == mimics
    for pair in manifest["exclusions"]:
        if pair["reason"] == "never":
            continue
        first, second = (plant.GetCollisionGeometriesForBody(plant.GetBodyByName(link))[0] for link in pair["links"])
        assert scene.model_inspector().CollisionFiltered(first, second)
