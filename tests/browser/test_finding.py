"""The tree, its search, hiding, framing, the section plane and the distance."""

import numpy as np
import pytest
import trimesh
from driver import ROOT
from playwright.sync_api import expect

ASSEMBLY = ROOT / "assets" / "pan_tilt.step"
# Seen from the front, `near` hides `far`.
TWO_BLOCKS = """name: blocks
defaults: {material: pla}
parts:
  near: {shape: {box: [20 mm, 40 mm, 40 mm]}, color: "#ff0000"}
  far: {shape: {box: [20 mm, 20 mm, 20 mm]}, color: "#00ff00"}
links:
  body: {parts: [near, {part: far, xyz: [-50 mm, 0, 0]}]}
frames:
  tip: {link: body, xyz: [10 mm, 0, 20 mm]}
"""


def rows(driver):
    return [row.get_attribute("aria-label") for row in driver.page.get_by_role("treeitem").all()]


def test_a_search_finds_parts_at_any_depth_and_chooses_them(view):
    driver = view(ASSEMBLY, "--up", "y")
    page = driver.page
    page.keyboard.press("/")
    page.keyboard.type("HORN")
    assert rows(driver) == ["component pan servo", "part horn", "component tilt servo", "part horn"]
    page.keyboard.type(" tilt")
    page.keyboard.press("Enter")
    expect(driver.details("part").locator("dd").first).to_have_text("tilt servo/horn")
    page.keyboard.press("i")
    page.keyboard.press("f")
    # The horn is 20 mm across, and now fills the view.
    top, bottom = (driver.on_screen([0, -0.0175, z])[1] for z in (0.095, 0.075))
    assert bottom - top > 300
    expect(driver.button("Show 23 hidden parts")).to_be_visible()
    page.mouse.move(*driver.on_screen([0, -0.0175, 0.094]))
    expect(page.get_by_role("tooltip")).to_have_text("tilt servo/horn")


def test_a_click_shows_its_part_in_the_tree_and_the_arrows_go_on_from_there(view):
    driver = view(ASSEMBLY, "--up", "y", "--camera", "front")
    driver.click([0.012, 0, 0.02])
    expect(driver.page.locator("[aria-selected=true]")).to_have_attribute("aria-label", "part case")
    driver.page.get_by_role("tree").press("ArrowDown")
    expect(driver.details("part").locator("dd").first).to_have_text("pan servo/horn")


def test_a_large_tree_has_only_the_rows_in_sight(view, tmp_path):
    scene = trimesh.Scene({"cube": trimesh.creation.box([0.01] * 3)})
    for index in range(600):
        place = trimesh.transformations.translation_matrix([0.02 * (index % 30), 0.02 * (index // 30), 0.02])
        scene.graph.update(f"cube {index:03}", matrix=place, geometry="cube")
    scene.export(tmp_path / "cubes.glb")
    driver = view("cubes.glb")
    assert len(rows(driver)) < 40
    driver.page.get_by_role("tree").press("End")
    expect(driver.row("part cube 599")).to_be_in_viewport()
    assert len(rows(driver)) < 40


@pytest.mark.parametrize("budget", ["", "collision: {max_shapes: 2}"])
@pytest.mark.parametrize("layers", ["visuals,hulls", "hulls", "error"])
def test_a_hidden_part_takes_its_colliders_along(view, tmp_path, layers, budget):
    (tmp_path / "assetbuild.yaml").write_text(TWO_BLOCKS + budget)
    driver, only_near = view("--show", layers, "--camera", "front"), [0.01, 0.016, 0.016]
    before = driver.color(only_near)
    driver.click([0.01, 0, 0])
    expect(driver.details("part").locator("h3")).to_have_text("near")
    driver.page.keyboard.press("h")
    assert np.abs(driver.color(only_near) - before).max() > 20
    driver.click([0.01, 0, 0])
    expect(driver.details("part").locator("h3")).to_have_text("far")
    driver.click(only_near)
    expect(driver.page.locator("#details")).to_have_count(0)


def test_the_selection_is_marked_in_the_error_layer_and_keeps_its_colours(view, tmp_path):
    (tmp_path / "assetbuild.yaml").write_text("name: m\nlinks: {a: {shape: {sphere: 0.1}, mass: 1, collision: box}}")
    driver = view("--show", "error")
    before = np.array(driver.canvas(), dtype=int)
    driver.choose("link a")
    after = np.array(driver.canvas(), dtype=int)
    changed = np.abs(after - before).max(axis=2) > 30
    assert 500 < changed.sum() < 0.05 * changed.size
    assert np.median(after[changed][:, 2] - after[changed][:, 0]) > 50


def test_a_section_shows_and_picks_what_lies_within(view, tmp_path):
    (tmp_path / "assetbuild.yaml").write_text(TWO_BLOCKS)
    driver = view("--camera", "front")
    driver.page.keyboard.press("s")
    field = driver.page.get_by_label("Section plane in mm")
    for offset, name, channel in (0, "near", 0), (-30, "far", 1), (-50, "far", 1):
        field.fill(str(offset))
        field.press("Enter")
        assert driver.color([offset / 1e3, 0, 0]).argmax() == channel
        driver.click([offset / 1e3, 0, 0])
        expect(driver.details("part").locator("h3")).to_have_text(name)
        driver.button("Close").click()
    driver.button("Other side").click()
    assert driver.color([0.01, 0, 0]).argmax() == 0


def test_a_distance_runs_between_corners_and_the_middles_of_bores(view, tmp_path):
    (tmp_path / "assetbuild.yaml").write_text(TWO_BLOCKS)
    driver = view("--camera", "right")
    distance = driver.page.locator("#distance")
    driver.button("Measure").click()
    # Each corner is missed by a little.
    driver.click([-0.0598, -0.01, 0.0098])
    driver.click([0.0098, -0.02, -0.0198])
    expect(distance).to_contain_text(f"{np.linalg.norm([70, 10, 30]):.2f} mm")
    expect(distance).to_contain_text("70, -10, -30 mm")

    driver = view(ASSEMBLY, "--up", "y", "--camera", "right")
    driver.page.keyboard.press("m")
    # These are on the bore in the boom and on the pan servo's horn.
    driver.click([-0.004, -0.0235, 0.085])
    driver.click([0, -0.01, 0.0365])
    expect(distance).to_contain_text("0, 21.5, -47.5 mm")
    expect(distance).not_to_contain_text("as drawn")


def test_frames_and_joints_are_named_where_they_are(view):
    driver = view(ROOT / "recipes" / "arm.yaml", "--show", "visuals,axes")
    label = driver.page.locator("#labels .joint", has_text="elbow")
    driver.slide("shoulder", -20)
    x, y = driver.on_screen(driver.links()["forearm"][:3, 3])
    box = label.bounding_box()
    assert abs(box["x"] - x) < 12 and abs(box["y"] - y) < 12
    expect(driver.page.locator("#labels .frame")).to_have_count(0)
    driver.page.keyboard.press("5")
    expect(driver.page.locator("#labels .frame").first).to_be_visible()


def test_the_page_follows_the_system_into_the_dark_until_told_otherwise(view, tmp_path):
    (tmp_path / "assetbuild.yaml").write_text(TWO_BLOCKS)
    driver = view()
    brightness = [np.mean(driver.canvas().getpixel((5, 5)))]
    driver.page.emulate_media(color_scheme="dark")
    brightness.append(np.mean(driver.canvas().getpixel((5, 5))))
    driver.page.keyboard.press("t")
    brightness.append(np.mean(driver.canvas().getpixel((5, 5))))
    assert brightness[0] == brightness[2] > 200 and brightness[1] < 80
    driver.page.keyboard.press("?")
    expect(driver.page.get_by_role("dialog")).to_contain_text("Isolate the selection")


@pytest.mark.parametrize("width", [420, 800, 1280])
def test_the_card_covers_neither_the_model_nor_the_legend(view, driver, tmp_path, width):
    (tmp_path / "assetbuild.yaml").write_text(TWO_BLOCKS)
    driver.page.set_viewport_size({"width": width, "height": 700})
    view("--show", "error", "--camera", "front")
    camera = driver.camera()
    driver.click([0.01, 0, 0.01])
    card, canvas = (driver.page.locator(name).bounding_box() for name in ("#details", "canvas"))
    assert card["x"] >= canvas["x"] + canvas["width"] or card["y"] >= canvas["y"] + canvas["height"]
    assert driver.camera() == camera
    assert driver.page.evaluate("document.documentElement.scrollWidth") == width
    driver.button("Close").click()
    expect(driver.page.locator("#details")).to_have_count(0)
