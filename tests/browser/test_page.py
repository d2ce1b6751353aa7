"""Layers, clicks, findings and names."""

import json

import numpy as np
import pytest
import trimesh
from driver import ROOT
from PIL import Image
from playwright.sync_api import expect

ASSEMBLY = ROOT / "assets" / "pan_tilt.step"
NAMES = ["</script><img src=x onerror=alert(1)>", "<!--<script>", '"it\'s" &amp; `q`', "関節 זרוע", "twin", "twin", ""]

FAULTY = """<robot name="faulty">
  <link name="world"/>
  <link name="sound">
    <inertial><mass value="2"/><inertia ixx="0.003" iyy="0.003" izz="0.003" ixy="0" ixz="0" iyz="0"/></inertial>
    <visual><geometry><box size="0.1 0.1 0.1"/></geometry></visual>
  </link>
  <link name="&lt;b&gt;odd">
    <inertial><mass value="1"/><inertia ixx="0.001" iyy="0.001" izz="0.005" ixy="0" ixz="0" iyz="0"/></inertial>
    <visual><geometry><box size="0.1 0.1 0.1"/></geometry></visual>
  </link>
  <joint name="mount" type="fixed"><parent link="world"/><child link="sound"/></joint>
  <joint name="spin" type="continuous">
    <parent link="sound"/><child link="&lt;b&gt;odd"/><origin xyz="0 0 0.2"/><axis xyz="0 0 1"/>
  </joint>
</robot>"""


def test_each_layer_shows_what_the_png_does(view, run, tmp_path):
    recipe = ROOT / "recipes" / "arm.yaml"
    driver = view(recipe)
    driver.page.add_style_tag(content=".overlay { visibility: hidden }")
    toggles = driver.page.get_by_role("checkbox")
    toggles.first.uncheck()
    # Without any part there is no shadow, so this is the bare backdrop.
    empty = np.array(driver.canvas(), dtype=int)
    for index, layer in enumerate(["visuals", "links", "hulls", "error", "frames", "axes", "centers", "inertia"]):
        toggles.nth(index).check()
        shot = driver.canvas()
        run("view", recipe, "--show", layer, "--size", f"{shot.width}x{shot.height}", "--out", "layer.png")
        # The PNG's legend is in its last rows.
        page, png = (np.array(it, dtype=int)[:-70] for it in (shot, Image.open(tmp_path / "layer.png")))
        drawn = np.abs(page - empty[:-70]).max(axis=2) > 60
        assert drawn.sum() > 200, layer
        assert np.median(np.abs(page - png).max(axis=2)[drawn]) < 24, layer
        toggles.nth(index).uncheck()


def test_the_error_has_a_scale_that_ends_at_the_measured_overshoot(view, run, tmp_path):
    source = ROOT / "assets" / "arm" / "turret.step"
    (tmp_path / "assetbuild.yaml").write_text(
        f"name: m\nlinks: {{a: {{source: '{source}', mass: 1, collision: hull}}}}"
    )
    run("build")
    [part] = json.loads((tmp_path / "build" / "m" / "manifest.json").read_text())["parts"]
    top = view("--show", "error").page.locator("#legend span").last.inner_text()
    assert float(top.removesuffix(" mm")) == pytest.approx(1e3 * part["collision"]["overshoot"], rel=0.03)


def test_a_part_gives_its_mass_and_its_bore_gives_figures(view, tmp_path):
    tube = trimesh.creation.annulus(r_min=10, r_max=20, height=30, sections=96)
    tube.export(tmp_path / "tube.stl")
    part = "{source: tube.stl, unit: mm, material: aluminium, xyz: [5 mm, 0, 40 mm]}"
    (tmp_path / "assetbuild.yaml").write_text(f"name: m\nlinks: {{hub: {part}}}")
    driver = view("--camera", "0,45deg")
    driver.click([0.005, -0.015, 0.055])
    for text in "tube.stl", f"{2.7e-3 * tube.volume:.4g} g", "the material aluminium, 2700 kg/m³":
        expect(driver.details("part")).to_contain_text(text)
    expect(driver.details("bore")).to_have_count(0)

    driver.click([-0.005, 0, 0.05])
    expect(driver.details("bore").locator("code")).to_have_text("xyz: [5 mm, 0, 40 mm], axis: z")
    expect(driver.details("bore")).to_contain_text("Ø 20 mm × 30 mm")
    driver.page.keyboard.press("Escape")
    expect(driver.page.locator("#details")).to_have_count(0)


def test_the_text_of_a_clicked_shaft_puts_a_joint_on_it(view, run, tmp_path):
    # This is on the rim of the pan servo's horn, which is 20 mm across and starts 35 mm up.
    on_horn = [0.01, 0, 0.0365]
    driver = view(ASSEMBLY, "--up", "y", "--camera", "front")
    driver.click(on_horn)
    path = driver.details("part").locator("dd").first.inner_text()
    text = driver.details("shaft").locator("code").inner_text()
    assert "horn" in path and path in text and "shaft: 20 mm" in text

    driver.button("Hide").click()
    driver.click(on_horn)
    expect(driver.page.locator("#details", has_text=path)).to_have_count(0)
    driver.page.get_by_role("button", name="Show 1 hidden part").click()
    driver.click(on_horn)
    expect(driver.details("part")).to_contain_text(path)

    (tmp_path / "assetbuild.yaml").write_text(f"""
name: m
base: fixed
assembly: {{source: '{ASSEMBLY}', up: y}}
defaults: {{material: pla, collision: hull}}
links:
  body: {{select: "**"}}
  horn: {{select: {json.dumps(path)}}}
joints:
  pan:
    type: continuous
    parent: body
    child: horn
    {text}
""")
    driver = view("--camera", "front")
    np.testing.assert_allclose(driver.links()["horn"][:2, 3], 0, atol=1e-9)
    driver.slide("pan", 50)
    driver.click(on_horn)
    expect(driver.details("shaft").locator("code")).to_have_text(text)
    expect(driver.details("part")).to_contain_text(path)
    expect(driver.details("link").locator("h3")).to_have_text("horn")


def test_a_finding_of_an_impossible_model_selects_its_link(view, tmp_path):
    (tmp_path / "faulty.urdf").write_text(FAULTY)
    driver, sound, odd = view("faulty.urdf"), [0, 0, 0], [0, 0, 0.2]
    before = [driver.color(point) for point in (sound, odd)]
    finding = driver.page.locator(".finding", has_text="inertia-impossible")
    expect(finding).to_contain_text("faulty.urdf:8:")
    finding.click()
    expect(driver.details("link").locator("h3")).to_have_text("<b>odd")
    expect(driver.details("link")).to_contain_text("the model's inertial")
    assert (driver.color(sound) == before[0]).all()
    assert driver.color(odd)[0] < before[1][0] - 40


def test_names_stay_text(view, tmp_path):
    trimesh.creation.box([0.1, 0.1, 0.1]).export(tmp_path / "cube.gltf", embed_buffers=True)
    document = json.loads((tmp_path / "cube.gltf").read_text())
    document["nodes"] = [{"name": name, "mesh": 0, "translation": [0.2 * k, 0, 0]} for k, name in enumerate(NAMES)]
    document["scenes"] = [{"nodes": list(range(len(NAMES)))}]
    (tmp_path / "<b>&.gltf").write_text(json.dumps(document))
    driver, shown, paths = view("<b>&.gltf", "--camera", "right"), [], set()
    for k in range(len(NAMES)):
        driver.page.keyboard.press("Escape")
        driver.click([0.2 * k, -0.05, 0])
        shown.append(driver.details("part").locator("h3").text_content())
        paths.add(driver.details("part").locator("dd").first.text_content())
        assert driver.page.locator("img, #details b, #details script").count() == 0
    assert shown[:5] == NAMES[:5] and all(shown)
    assert len(paths) == len(NAMES)
    assert driver.page.title() == "<b>& · assetbuild"


def test_a_texture_is_the_right_way_up_in_the_page_and_the_png(view, run, tmp_path):
    image = Image.new("RGB", (16, 16), "blue")
    image.paste("red", (0, 0, 16, 8))
    corners = "v 0 0 0\nv 0 1 0\nv 0 1 1\nv 0 0 1\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n"
    (tmp_path / "sign.obj").write_text(f"mtllib sign.mtl\nusemtl paint\n{corners}f 1/1 2/2 3/3 4/4\n")
    for file in "paint.png", "paint.jpg":
        image.save(tmp_path / file)
        (tmp_path / "sign.mtl").write_text(f"newmtl paint\nmap_Kd {file}\n")
        options = ["sign.obj", "--unit", "m", "--camera", "front"]
        driver = view(*options)
        assert [driver.color([0, 0.5, z]).argmax() for z in (0.75, 0.25)] == [0, 2]
        run("view", *options, "--size", "100x100", "--out", "out.png")
        assert np.array(Image.open(tmp_path / "out.png"))[[35, 65], 50].argmax(axis=1).tolist() == [0, 2]
