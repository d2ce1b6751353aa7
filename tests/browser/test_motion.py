"""Sliders and poses put the links where MuJoCo and closed forms do."""

import mujoco
import numpy as np
import pytest
from driver import ROOT

# A crank of 30 mm drives a piston through a rod of 90 mm. At zero all lie along x.
ENGINE = """
name: engine
base: fixed
defaults: {material: steel}
links:
  block: {shape: {sphere: 5 mm}}
  crank: {shape: {box: [30 mm, 6 mm, 6 mm]}, xyz: [15 mm, 0, 10 mm]}
  rod: {shape: {box: [90 mm, 6 mm, 6 mm]}, xyz: [45 mm, 0, 20 mm]}
  piston: {shape: {box: [10 mm, 10 mm, 10 mm]}}
joints:
  turn: {type: continuous, parent: block, child: crank, axis: z, actuator: {type: force, effort: 1}}
  pin: {type: continuous, parent: crank, child: rod, xyz: [30 mm, 0, 0], axis: z}
  stroke: {type: prismatic, parent: block, child: piston, xyz: [120 mm, 0, 0], axis: x, range: [LOWER, 1 mm]}
loops:
  wrist: {type: revolute, parent: rod, child: piston, xyz: [90 mm, 0, 0], axis: z}
"""

GEARS = """
name: gears
base: fixed
defaults: {material: steel}
links:
  frame: {shape: {sphere: 5 mm}}
  pinion: {shape: {box: [30 mm, 6 mm, 6 mm]}}
  rack: {shape: {box: [30 mm, 6 mm, 6 mm]}}
joints:
  drive: {type: revolute, parent: frame, child: pinion, xyz: [0, 0, 50 mm], axis: z, range: [-3, 3]}
  feed:
    {type: prismatic, parent: frame, child: rack, xyz: [0, 50 mm, 0], rpy: [0, 0, 90 deg], axis: x,
     range: [-10 mm, 30 mm], mimic: {joint: drive, multiplier: -0.02, offset: 5 mm}}
"""


def in_mujoco(run, tmp_path, recipe):
    [built] = run("build", recipe, "--format", "mjcf")["models"]
    model = mujoco.MjModel.from_xml_path(str(tmp_path / built["path"] / f"{built['name']}.xml"))
    return model, mujoco.MjData(model)


def assert_agree(driver, model, data, tolerance=1e-7):
    mujoco.mj_forward(model, data)
    links = driver.links()
    assert len(links) == model.nbody - 1
    for name, matrix in links.items():
        np.testing.assert_allclose(matrix[:3, 3], data.body(name).xpos, atol=tolerance, err_msg=name)
        np.testing.assert_allclose(matrix[:3, :3].ravel(), data.body(name).xmat, atol=10 * tolerance, err_msg=name)


def test_sliders_and_poses_put_an_arm_where_mujoco_does(view, run, tmp_path):
    recipe = ROOT / "recipes" / "arm.yaml"
    driver, (model, data) = view(recipe), in_mujoco(run, tmp_path, recipe)
    for joint, degrees in {"waist": 40, "shoulder": -35, "elbow": 100, "wrist": -170}.items():
        driver.slide(joint, degrees)
        data.joint(joint).qpos = np.radians(degrees)
    driver.slide("left_slide", 7)
    data.joint("left_slide").qpos = data.joint("right_slide").qpos = 0.007
    assert_agree(driver, model, data)

    for pose in "upright", "home":
        driver.page.get_by_role("button", name=pose).click()
        mujoco.mj_resetDataKeyframe(model, data, model.key(pose).id)
        assert_agree(driver, model, data)


def test_a_gripper_of_two_loops_and_a_mimic_closes_from_any_joint(view, run, tmp_path):
    recipe = ROOT / "recipes" / "gripper.yaml"
    driver, (model, data) = view(recipe), in_mujoco(run, tmp_path, recipe)
    driver.slide("left_knuckle", -19)
    mujoco.mj_resetDataKeyframe(model, data, model.key("closed").id)
    assert_agree(driver, model, data)
    # A passive joint can move only if the motor gives way.
    driver.slide("right_rocker_pin", 25)
    mujoco.mj_resetDataKeyframe(model, data, model.key("open").id)
    assert_agree(driver, model, data)


def piston_at(degrees):
    angle = np.radians(degrees)
    return 0.03 * np.cos(angle) + np.sqrt(0.09**2 - (0.03 * np.sin(angle)) ** 2)


def test_a_piston_follows_its_crank(view, tmp_path):
    (tmp_path / "assetbuild.yaml").write_text(ENGINE.replace("LOWER", "-70 mm"))
    driver = view()
    for degrees in 70, 179, -120, 0:
        driver.slide("turn", degrees)
        links = driver.links()
        assert links["piston"][0, 3] == pytest.approx(piston_at(degrees), abs=1e-8)
        np.testing.assert_allclose(links["rod"] @ [0.09, 0, 0, 1], links["piston"][:, 3], atol=1e-8)


def test_a_slider_stops_where_its_loop_would_open(view, tmp_path):
    (tmp_path / "assetbuild.yaml").write_text(ENGINE.replace("LOWER", "-30 mm"))
    driver = view()
    driver.slide("turn", 150)
    assert piston_at(driver.position("turn")) == pytest.approx(0.09, abs=1e-5)
    assert driver.links()["piston"][0, 3] == pytest.approx(0.09, abs=1e-5)


def test_a_mimic_follows_and_limits_its_leader(view, tmp_path):
    (tmp_path / "assetbuild.yaml").write_text(GEARS)
    driver = view()
    assert driver.slider("feed").is_disabled()
    driver.slide("drive", -45)
    np.testing.assert_allclose(driver.links()["rack"][:3, 3], [0, 0.055 + 0.02 * np.pi / 4, 0], atol=1e-12)
    field = driver.page.get_by_role("spinbutton", name="drive in")
    field.fill("170")
    field.press("Enter")
    assert driver.position("feed") == pytest.approx(-10)
    assert driver.position("drive") == pytest.approx(np.degrees(0.75))
