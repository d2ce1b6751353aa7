"""What a click says of a part, a hole, a collider or a finding is true."""

import numpy as np
import pytest
import trimesh
from driver import ROOT
from playwright.sync_api import expect

CHAIN = """<robot name="chain">
  <link name="base"/><link name="upper"/><link name="hand"/>
  <joint name="wrist" type="continuous"><parent link="upper"/><child link="hand"/></joint>
  <joint name="shoulder" type="continuous"><parent link="base"/><child link="upper"/></joint>
</robot>"""

SCENE = """name: yard
terrain: {type: plane, size: [20 m, 20 m]}
objects:
  arm: {recipe: ARM, on: terrain}
  crate: {shape: {box: [0.1, 0.1, 0.1]}, mass: 1, xyz: [0, 0, 60 mm]}
"""


def test_a_printed_part_gives_its_solid_its_walls_and_its_material(view, tmp_path):
    part = "{shape: {box: [40 mm, 30 mm, 20 mm]}, material: pla, wall: 2 mm, infill: 25%}"
    (tmp_path / "assetbuild.yaml").write_text(f"name: m\nlinks: {{a: {part}}}")
    driver = view()
    driver.click([0, 0, 0.01])
    material = 24 - 0.75 * 3.6 * 2.6 * 1.6
    for text in "Volume24 cm³", f"2 mm walls and 25% infill, which use {material:.4g} cm³", f"{1.24 * material:.4g} g":
        expect(driver.details("part")).to_contain_text(text)


def test_moments_share_one_power_of_ten(view, tmp_path):
    (tmp_path / "assetbuild.yaml").write_text("name: m\nlinks: {a: {shape: {box: [0.3, 0.03, 0.03]}, mass: 1.2}}")
    driver = view()
    driver.choose("link a")
    expect(driver.details("link")).to_contain_text("(0.18, 9.09, 9.09) × 10⁻³ kg·m²")


def test_a_concave_collider_is_drawn_and_measured_as_its_hull(view, tmp_path):
    trimesh.creation.annulus(r_min=0.03, r_max=0.05, height=0.1, sections=64).export(tmp_path / "tube.stl")
    mesh = '<geometry><mesh filename="tube.stl"/></geometry>'
    link = f'<link name="a"><visual>{mesh}</visual><collision>{mesh}</collision></link>'
    (tmp_path / "m.urdf").write_text(f'<robot name="m">{link}</robot>')
    driver = view("m.urdf", "--show", "hulls", "--camera", "top")
    driver.click([0, 0, 0.05])
    expect(driver.details("link")).to_contain_text("1 concave mesh, drawn as the hull")
    expect(driver.details("part")).not_to_contain_text("1 hull")
    standoff = driver.details("link").locator("dd").last.inner_text()
    assert float(standoff.split()[3]) == pytest.approx(30, rel=0.03)


def test_a_hole_names_its_own_part_and_never_a_hidden_one(view):
    driver = view(ROOT / "assets" / "pan_tilt.step", "--up", "y", "--camera", "0,50deg")
    # The horn's shaft fills the bore in the case, so the two have one surface.
    driver.page.get_by_label("Search").fill("pan servo/case")
    driver.page.keyboard.press("Enter")
    driver.page.keyboard.press("i")
    driver.page.keyboard.press("f")
    driver.click([-0.003, 0, 0.034])
    expect(driver.details("bore").locator("code")).to_have_text('at: {part: "pan servo/case", bore: 6 mm}')


def test_a_countersink_gives_its_bore(view, tmp_path):
    profile = [[2, 0], [20, 0], [20, 8], [6, 8], [2, 4], [2, 0]]
    trimesh.creation.revolve(profile, sections=48).export(tmp_path / "plate.stl")
    driver = view("plate.stl", "--unit", "mm", "--camera", "0,70deg")
    driver.click([-0.004, 0.001, 0.0061])
    expect(driver.details("bore")).to_contain_text("Ø 4 mm × 4 mm")
    driver.click([0.012, 0, 0.008])
    expect(driver.details("face")).to_contain_text("Middle0, 0, 8 mm")


def test_edges_are_straight_or_round(view, tmp_path):
    driver = view(ROOT / "assets" / "pan_tilt.step", "--up", "y", "--camera", "right")
    driver.click([0.02, -0.065, 0.005])
    expect(driver.details("edge")).to_contain_text("mm long, as drawn")
    expect(driver.details("edge")).to_contain_text("1, 0, 0")
    cone = trimesh.creation.revolve([[0, 0], [20, 0], [10, 8], [0, 8]], sections=40)
    cone.export(tmp_path / "cone.stl")
    driver = view("cone.stl", "--unit", "mm", "--camera", "0,50deg")
    driver.click([0.01, 0, 0.008])
    expect(driver.details("circle")).to_contain_text("Ø 20 mm, as drawnMiddle0, 0, 8 mmAxis0, 0, 1")


def test_sliders_run_from_the_base_to_the_tip(view, tmp_path):
    (tmp_path / "chain.urdf").write_text(CHAIN)
    assert view("chain.urdf").page.locator("#joints bdi").all_inner_texts() == ["shoulder", "wrist"]


def test_a_scene_opens_on_its_robot_and_an_overlap_selects_both_objects(view, tmp_path):
    (tmp_path / "assetbuild.yaml").write_text(SCENE.replace("ARM", str(ROOT / "recipes" / "arm.yaml")))
    driver = view()
    heights = [driver.on_screen(matrix[:3, 3])[1] for matrix in driver.links().values()]
    assert np.ptp(heights) > 250
    driver.page.locator(".finding", has_text="objects-overlap").click()
    chosen = driver.page.locator("[aria-selected=true]").all_inner_texts()
    assert any("crate" in row for row in chosen) and any("arm/" in row for row in chosen)
