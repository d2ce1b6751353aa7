"""Edits through the page, with the recipe's bytes held after each."""

import json
import shutil
import sys

import mujoco
import numpy as np
import pytest
from driver import PATIENCE, ROOT
from playwright.sync_api import expect

# The tilt servo is on the wrong link, and the joint that it drives is missing.
DRAFT = """\ufeff# Camera head, für das Labor
name: pan_tilt
base: fixed

assembly:
    source: pan_tilt.step
    up: y   # as Fusion saves it
    parts:
        # GUESS: the fasteners: by their names or shapes
        - {select: "**/screw*", attach: touching, material: steel, collision: none}

defaults:
    # GUESS: (doubtful) the material: CAD does not say
    material: aluminium
    collision: hull

links:
    # GUESS: the link `base`: 6 solids
    base: {select: ["base plate", "pan servo", "tilt servo/case"]}
    yoke:
        select:
            - pan servo/horn    # it turns with the yoke
            - yoke
            - boom              # printed
            - camera
            - tilt servo/horn

joints:
    # GUESS: the joint `pan`: it is on a motor's output
    pan:
        type: revolute
        parent: base
        child: yoke
        at: {part: "pan servo/horn", shaft: 20 mm}
        axis: y
        range: [-150 deg, 150 deg]
"""

LEVER = """name: lever
parameters: {reach: 80 deg}
defaults: {material: pla}
links:
  stand: {shape: {box: [100 mm, 100 mm, 100 mm]}}
  arm: {shape: {box: [200 mm, 20 mm, 20 mm]}, xyz: [100 mm, 0, 0]}
joints:
  pivot: {type: revolute, parent: stand, child: arm, xyz: [0, 0, 100 mm], axis: z, range: [-1, $reach]}
"""


class Recipe:
    """The file, as Windows saves it, and the text that it should hold."""

    def __init__(self, folder, text):
        self.path, self.text = folder / "assetbuild.yaml", text
        self.path.write_bytes(self.encoded(text))

    @staticmethod
    def encoded(text):
        return text.replace("\n", "\r\n").encode()

    def assert_holds(self, text):
        assert self.path.read_bytes().decode() == self.encoded(text).decode()

    def assert_changed(self, driver, *replacements):
        """The last edit has made just these changes, the page shows them, and they can be undone and redone."""
        before = self.text
        for old, new in replacements:
            assert old == "" or self.text.count(old) == 1, old
            self.text = self.text.replace(old, new) if old else self.text + new
        self.assert_holds(self.text)
        shown = set(driver.page.locator("#changes .added code").all_text_contents())
        assert set(self.text.splitlines()) - set(before.splitlines()) <= shown
        driver.press("Undo")
        self.assert_holds(before)
        driver.press("Redo")
        self.assert_holds(self.text)


@pytest.fixture
def draft(tmp_path):
    shutil.copy(ROOT / "assets" / "pan_tilt.step", tmp_path)
    return Recipe(tmp_path, DRAFT)


def guess_button(driver, words, name):
    return driver.page.locator(".guess", has_text=words).get_by_role("button", name=name)


def test_a_wrong_draft_becomes_a_verified_robot_through_the_page_alone(draft, watch, run, tmp_path):
    driver = watch("--edit", "--camera", "right")
    driver.click([0, -0.015, 0.06])
    assert "Moved 1 part to yoke" in driver.select("Link", "yoke")
    draft.assert_changed(
        driver,
        (', "tilt servo/case"]', "]"),
        ("- tilt servo/horn\n", '- tilt servo/horn\n            - "tilt servo"\n'),
    )

    driver.row("component tilt servo").get_by_role("button", name="Expand").click()
    driver.choose("part boom", "part camera", "part horn")
    driver.enter("Name of a new link", "head")
    draft.assert_changed(
        driver,
        ("- boom              # printed\n            - camera\n            - tilt servo/horn\n", "# printed\n"),
        ('- "tilt servo"\n', '- "tilt servo"\n    head: {select: ["tilt servo/horn", boom, camera]}\n'),
        ("", "    head_joint:\n      type: fixed\n      parent: yoke\n      child: head\n"),
    )

    driver.click([-0.004, -0.0235, 0.085])
    driver.press("Hinge")
    placing = "      at: {part: boom, bore: 8 mm}\n      axis: -z\n      range: [-180 deg, 180 deg]\n"
    draft.assert_changed(driver, ("type: fixed", "type: revolute"), ("", placing))
    driver.enter("Name", "tilt")
    draft.assert_changed(driver, ("head_joint", "tilt"))
    driver.press("Flip")
    draft.assert_changed(driver, ("axis: -z", "axis: z"))
    driver.slide("Position", -30)
    driver.press("Zero here")
    draft.assert_changed(driver, ("[-180 deg, 180 deg]\n", "[-150 deg, 210 deg]\n      offset: 30 deg\n"))
    for end, degrees, replacement in ("lower", -15, ("[-150 deg, 210", "[-15 deg, 210")), ("upper", 90, ("210", "90")):
        driver.slide("Position", degrees)
        driver.press(f"Set the {end} limit here")
        draft.assert_changed(driver, replacement)
    driver.select("Actuator", "sts3215")
    draft.assert_changed(driver, ("", "      actuator: sts3215\n"))
    driver.slide("Position", 45)
    driver.enter("Name of the pose", "up")
    draft.assert_changed(driver, ("", "\nposes:\n  up: {pan: 0, tilt: 45 deg}\n"))

    driver.choose("part camera")
    assert "now weighs" in driver.enter("Mass", "40")
    draft.assert_changed(driver, ("collision: none}\n", "collision: none}\n        - {select: camera, mass: 40 g}\n"))
    driver.select("Default material", "petg")
    draft.assert_changed(
        driver, ("# GUESS: (doubtful) the material: CAD does not say\n    material: aluminium", "material: petg")
    )
    guess_button(driver, "the joint pan", "Change").click()
    driver.select("Actuator", "sts3215")
    draft.assert_changed(driver, ("150 deg]\n", "150 deg]\n        actuator: sts3215\n"))
    guess_button(driver, "the joint pan", "Accept").click()
    driver.await_edit()
    draft.assert_changed(driver, ("    # GUESS: the joint `pan`: it is on a motor's output\n", ""))
    driver.press("Accept all")
    marks = ["        # GUESS: the fasteners: by their names or shapes\n", "    # GUESS: the link `base`: 6 solids\n"]
    draft.assert_changed(driver, *[(mark, "") for mark in marks])

    driver.await_build()
    expect(driver.page.locator("#findings")).to_contain_text("None.")
    run("build", "--deny-warnings")
    run("verify", "--python", sys.executable)
    model = mujoco.MjModel.from_xml_path(str(tmp_path / "build" / "pan_tilt" / "pan_tilt.xml"))
    data = mujoco.MjData(model)
    mujoco.mj_forward(model, data)
    np.testing.assert_allclose(data.joint("tilt").xanchor[[0, 2]], [0, 0.085], atol=1e-6)
    # The boom is level at zero, and its servo raises it.
    assert data.body("head").xipos[2] == pytest.approx(0.085, abs=0.002)
    data.actuator("tilt").ctrl = np.radians(45)
    mujoco.mj_step(model, data, int(1.5 / model.opt.timestep))
    x, _, z = data.body("head").xipos - data.joint("tilt").xanchor
    assert np.degrees(np.arctan2(z, x)) == pytest.approx(45, abs=2)


def test_a_rejected_joint_leaves_one_link_and_a_rejected_rule_leaves_its_parts(draft, watch):
    driver = watch("--edit")
    guess_button(driver, "the joint pan", "Reject").click()
    assert "Merged yoke into base" in driver.await_edit()
    guess_button(driver, "fasteners", "Reject").click()
    driver.await_edit()
    expect(driver.page.locator("header")).to_contain_text("1 link · 0 joints")
    expect(driver.row("link base")).to_contain_text("24")
    assert "# it turns with the yoke" in draft.path.read_text(encoding="utf-8")
    driver.page.keyboard.press("Control+z")
    driver.page.keyboard.press("Control+z")
    driver.await_edit()
    draft.assert_holds(DRAFT)


@pytest.mark.parametrize(
    ("point", "kind", "action", "anchor", "axis"),
    [
        ([0.02, -0.065, 0.005], "edge", "Hinge", [0, -0.065, 0.005], [1, 0, 0]),
        ([0.004, -0.03, 0.02], "face", "Slide", [0, -0.03, 0.02], [0, 1, 0]),
    ],
)
def test_a_joint_goes_on_an_edge_or_a_face(draft, watch, run, tmp_path, point, kind, action, anchor, axis):
    driver = watch("--edit", "--camera", "right")
    driver.click(point)
    expect(driver.details(kind)).to_be_visible()
    driver.press(action)
    run("build", "--format", "mjcf")
    model = mujoco.MjModel.from_xml_path(str(tmp_path / "build" / "pan_tilt" / "pan_tilt.xml"))
    data = mujoco.MjData(model)
    mujoco.mj_forward(model, data)
    np.testing.assert_allclose(data.joint("pan").xanchor, anchor, atol=2e-5)
    np.testing.assert_allclose(data.joint("pan").xaxis, axis, atol=1e-9)


def test_a_frame_stands_on_a_surface_of_a_moved_link(draft, watch, run, tmp_path):
    driver = watch("--edit", "--camera", "front")
    driver.slide("pan", 90)
    # The boom's outer face now looks along x.
    driver.click([0.0235, 0.05, 0.114])
    driver.page.get_by_label("Place of the frame").select_option("click")
    driver.enter("Name of the frame", "mark: #1")
    expect(driver.page.locator("#labels .frame")).to_have_text("mark: #1")
    run("build", "--format", "mjcf")
    model = mujoco.MjModel.from_xml_path(str(tmp_path / "build" / "pan_tilt" / "pan_tilt.xml"))
    data = mujoco.MjData(model)
    data.joint("pan").qpos = np.pi / 2
    mujoco.mj_forward(model, data)
    np.testing.assert_allclose(data.site("mark: #1").xpos, [0.0235, 0.05, 0.114], atol=6e-4)
    np.testing.assert_allclose(data.site("mark: #1").xmat.reshape(3, 3)[:, 2], [1, 0, 0], atol=1e-6)


def test_paint_keeps_a_hollow_clear_and_a_face_tight(watch, run, tmp_path):
    part = f"{{source: '{ROOT / 'assets' / 'cup.step'}', mass: 140 g, collision: {{tolerance: 30 mm}}}}"
    recipe = Recipe(tmp_path, f"name: cup\nlinks:\n  cup: {part}  # mine\n")
    driver = watch("--edit", "--camera", "top")
    driver.button("Paint").click()
    driver.button("Keep clear").click()
    driver.page.get_by_label("Brush in mm").fill("200")
    driver.page.keyboard.press("Enter")
    camera = driver.camera()
    driver.click([0, 0, 0.01])
    assert "to keep clear" in driver.await_edit()
    driver.button("Keep tight").click()
    for label, millimetres in ("Brush in mm", 8), ("Tolerance in mm", 2):
        driver.page.get_by_label(label).fill(str(millimetres))
        driver.page.keyboard.press("Enter")
    driver.drag([-0.01, 0, 0.005], [0.01, 0, 0.005])
    assert "to keep tight" in driver.await_edit()
    assert driver.camera() == camera

    run("build", "--format", "mjcf")
    [report] = json.loads((tmp_path / "build" / "cup" / "manifest.json").read_text())["parts"]
    assert 3 <= len(report["collision"]["regions"]) <= 6
    model = mujoco.MjModel.from_xml_path(str(tmp_path / "build" / "cup" / "cup.xml"))
    data = mujoco.MjData(model)
    mujoco.mj_forward(model, data)
    # The brush was far wider than the cup, and has shrunk to fit. From within it, no collider is near.
    groups = np.array([0, 0, 0, 1, 0, 0], np.uint8)
    for direction in np.eye(3)[:2]:
        assert (
            mujoco.mj_ray(model, data, np.array([0, 0, 0.04]), direction, groups, 1, -1, np.zeros(1, np.int32)) > 0.015
        )

    driver.choose("part cup")
    driver.press("Remove the paint")
    recipe.assert_holds(recipe.text)


def test_a_refusal_gives_its_place_and_its_reason_and_changes_nothing(watch, tmp_path):
    recipe = Recipe(tmp_path, LEVER)
    driver = watch("--edit")
    driver.choose("joint pivot")
    said = driver.enter("Upper limit in °", 45)
    assert "Not saved" in said and "$reach" in said and "assetbuild.yaml:8:" in said
    assert "Not saved" in driver.enter("Lower limit in °", 85)
    expect(driver.page.get_by_label("Lower limit in °")).to_have_value("-57.3")
    recipe.assert_holds(LEVER)
    driver.enter("Lower limit in °", -10)
    recipe.assert_changed(driver, ("[-1,", "[-10 deg,"))

    recipe.path.write_text(LEVER + "# saved by hand\n")
    assert "changed on disk" in driver.press("Undo")
    assert recipe.path.read_text() == LEVER + "# saved by hand\n"


def test_names_stay_text_in_the_recipe_and_the_page(draft, watch):
    name = '<img src=x onerror=alert(1)> $x: "y" #z'
    driver = watch("--edit")
    driver.choose("part boom")
    driver.enter("Name of a new link", name)
    expect(driver.row(f"link {name}")).to_be_visible()
    expect(driver.page.locator("img")).to_have_count(0)


def test_the_page_says_when_a_build_is_running(draft, watch):
    driver = watch("--edit")
    progress = driver.page.locator("#progress")
    driver.await_build()
    progress.evaluate("""(it) => {
        window.seen = [];
        const all = { childList: true, characterData: true, subtree: true };
        new MutationObserver(() => seen.push(it.textContent)).observe(it, all);
    }""")
    driver.select("Default material", "steel")
    driver.page.wait_for_function("() => seen.length > 1 && seen.at(-1) == ''", timeout=PATIENCE)
    assert driver.page.evaluate("seen[0]").startswith("Building")
