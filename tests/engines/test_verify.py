"""`assetbuild verify` passes sound models, and each of its checks can fail."""

import re
from xml.etree import ElementTree

import pytest
from conftest import ROOT

EXAMPLES = sorted((ROOT / "recipes").glob("*.yaml"))


@pytest.mark.parametrize("recipe", EXAMPLES, ids=lambda path: path.stem)
def test_each_example_verifies_without_a_warning(run, recipe):
    found = run("verify", recipe)
    [model] = found["models"]
    assert model["name"] == recipe.stem and found["warnings"] == []
    assert {"kinematics", "drop", "friction", "half-step"} <= {
        c["check"] for c in model["checks"] if c["status"] == "pass"
    }


@pytest.mark.parametrize("name", ["awkward", "couplings"])
def test_what_writers_get_wrong_verifies(build, failures, name):
    assert failures(build(ROOT / "tests" / "engines" / f"{name}.yaml")) == {}


SCREW = """
name: stage
base: fixed
defaults: {material: steel, collision: none}
links:
  frame: {shape: {box: [200 mm, 40 mm, 10 mm]}}
  carriage: {shape: {box: [40 mm, 40 mm, 20 mm]}}
  screw: {shape: {box: [200 mm, 8 mm, 8 mm]}}
joints:
  feed: {type: prismatic, parent: frame, child: carriage, xyz: [0, 0, 20 mm], axis: x, range: [-50 mm, 50 mm]}
  turn: {type: continuous, parent: frame, child: screw, axis: x, mimic: {joint: feed, multiplier: -3.14159 rad/mm}}
"""


def test_a_screw_that_follows_its_slide_verifies(build, failures):
    assert failures(build(SCREW)) == {}


LIFT = """
name: lift
base: fixed
defaults: {density: 1000}
links:
  wall: {shape: {box: [10 mm, 40 mm, 40 mm]}}
  driver: {shape: {box: [20 mm, 20 mm, 20 mm]}, collision: none}
  hand: {shape: {box: [10 mm, 40 mm, 40 mm]}}
  tool: {shape: {sphere: 10 mm}, collision: none}
joints:
  drive: {type: prismatic, parent: wall, child: driver, axis: x, range: [0, 40 mm], actuator: {type: position, kp: 500}}
  lift: {type: prismatic, parent: wall, child: hand, xyz: [11 mm, 0, 0], axis: x, range: [0, 40 mm], mimic: drive}
  spin: {type: revolute, parent: hand, child: tool, axis: x, range: [-1, 1], armature: 1e-3, ACTUATOR}
"""


@pytest.mark.parametrize(
    ("actuator", "is_jaw"), [("damping: 0.01", True), ("actuator: {type: position, kp: 1}", False)]
)
def test_what_carries_another_actuator_is_no_jaw(build, run, actuator, is_jaw):
    [model] = run("verify", build(LIFT.replace("ACTUATOR", actuator)).parent, status=None)["models"]
    assert any(each["check"] == "grasp" and each["subject"] == "drive" for each in model["checks"]) == is_jaw


# The check, a model, one of its files, and a pattern in that with its replacement.
DAMAGE = [
    ("load", "pendulum", "xml", "<worldbody>", "<worldbody><bad/>"),
    ("load", "pendulum", "usda", "metersPerUnit = 1", "metersPerUnit = 0.01"),
    ("kinematics", "pendulum", "urdf", '<axis xyz="0 1 0"', '<axis xyz="0 -1 0"'),
    ("kinematics", "tentacle", "usda", r"localPos0 = \(0, 0, 0.022", "localPos0 = (0, 0, 0.023"),
    ("inertials", "cartpole", "usda", "physics:mass = 0.45", "physics:mass = 0.46"),
    ("inertials", "cartpole", "urdf", 'mass value="0.45"', 'mass value="0.46"'),
    ("limits", "cartpole", "usda", "upperLimit = 0.4", "upperLimit = 0.5"),
    ("limits", "gripper", "urdf", 'multiplier="1"', 'multiplier="-1"'),
    ("couplings", "gripper", "xml", r"<connect .*", ""),
    ("couplings", "tentacle", "xml", 'coef="-0.008"', 'coef="-0.009"'),
    ("couplings", "tentacle", "xml", r'(type="ball") range="\S+ \S+"', r"\1"),
    ("geometry", "pendulum", "urdf", 'sphere radius="0.02"', 'sphere radius="0.021"'),
    ("mass-matrix", "cartpole", "xml", 'mass="0.45"', 'mass="0.46"'),
    ("pose", "quadruped", "xml", r'(name="stand" qpos="0 0) \S+', r"\1 0.25"),
    ("closure", "gripper", "xml", r'(name="left_closing_pin_child" \S+ pos=")0', r"\g<1>0.001"),
    ("closure", "gripper", "usda", r"localPos1 = \(0, 0.02,", "localPos1 = (0, 0.021,"),
    ("drop", "pendulum", "xml", 'damping="0.0001"', 'damping="-0.01"'),
    ("drop", "rover", "xml", "<option ", '<option gravity="0 0 -9" '),
    ("pendulum", "pendulum", "xml", 'damping="0.0001"', 'armature="0.001"'),
    ("gravity-torque", "pendulum", "xml", "<option ", '<option gravity="0 0 -9" '),
    ("energy", "pendulum", "xml", "<option ", '<option timestep="0.05" '),
    ("step", "cartpole", "xml", 'biasprm="0 0 -', 'biasprm="0 0 -1'),
    ("step", "hopper", "xml", 'delay="0.003"', 'delay="0.01"'),
    ("step", "cartpole", "xml", r'armature="\S+"', 'armature="30"'),
    ("reversal", "cartpole", "xml", 'frictionloss="0.4"', 'frictionloss="0.3"'),
    ("reversal", "hopper", "xml", r'range="-0.004\d+ ', 'range="-0.002 '),
    ("reversal", "hopper", "xml", 'stiffness="300"', 'stiffness="250"'),
    ("resting-force", "rover", "xml", 'mass="0.17"', 'mass="0.27"'),
    ("friction", "rover", "xml", r' priority="\d+"', ""),
    ("grasp", "arm", "xml", r' solref="\S+ 1" solimp="[^"]* 20"', ""),
    ("grasp", "arm", "xml", 'friction="0.9', 'friction="0.00001'),
    ("stance", "quadruped", "xml", r' solref="\S+ 1" solimp="[^"]* 20"', ""),
    ("stance", "quadruped", "xml", r'forcerange="[^"]*"', 'forcerange="-0.2 0.2"'),
    ("roll", "rover", "xml", r' solref="\S+ 1" solimp="[^"]* 20"', ""),
    ("roll", "rover", "xml", r'(name="\w+/wheel" class="rover/collision")', r'\1 friction="0.001"'),
    ("torque-speed", "arm", "xml", r'damping="3\.8\d*"', 'damping="1"'),
    ("sensor", "quadruped", "xml", "<gyro ", "<velocimeter "),
    ("half-step", "pendulum", "xml", "<option ", '<option timestep="0.15" '),
]


@pytest.mark.parametrize(("check", "name", "extension", "pattern", "replacement"), DAMAGE)
def test_a_check_fails_on_a_damaged_model(build, failures, check, name, extension, pattern, replacement):
    stem = build(ROOT / "recipes" / f"{name}.yaml")
    path = stem.with_suffix(f".{extension}")
    damaged, count = re.subn(pattern, replacement, path.read_text())
    path.write_text(damaged)
    found = failures(stem)
    assert count and check in found
    assert check == "load" or "Error" not in found[check], "it must fail by what it measures"


def test_a_failure_sets_the_status_and_reaches_junit(build, run, tmp_path):
    stem = build(ROOT / "recipes" / "pendulum.yaml")
    stem.with_suffix(".urdf").write_text(
        stem.with_suffix(".urdf").read_text().replace('radius="0.02"', 'radius="0.03"')
    )
    (tmp_path / "bad.yaml").write_text("name: <&>")
    run("verify", stem.parent, tmp_path / "bad.yaml", "--junit", tmp_path / "out.xml", status=1)
    suites = ElementTree.parse(tmp_path / "out.xml").getroot()
    assert [case.get("name") for case in suites.iter("testcase") if case.find("failure") is not None] == [
        "geometry",
        "build",
    ]
    assert suites[0].get("failures") == "1" and int(suites[0].get("tests")) == len(suites[0])
