"""`--watch` keeps the page up to date, and leaves what the user has set."""

import numpy as np
from driver import PATIENCE
from playwright.sync_api import expect

RECIPE = """name: lever
base: fixed
links:
  stand: {shape: {box: [0.1, 0.1, 0.1]}, mass: 1}
  arm: {shape: {box: [0.2, 0.02, 0.02]}, xyz: [0.1, 0, 0], mass: 0.2}
joints:
  pivot: {type: revolute, parent: stand, child: arm, xyz: [0, 0, 0.1], axis: z, range: [-2, 2]}
"""


def test_edits_arrive_and_errors_show_while_the_camera_and_sliders_stay(watch, tmp_path):
    recipe = tmp_path / "assetbuild.yaml"
    recipe.write_text(RECIPE)
    driver = watch()
    page, first = driver.page, driver.camera()
    page.mouse.move(600, 300)
    page.mouse.down()
    page.mouse.move(700, 340, steps=3)
    page.mouse.up()
    driver.slide("pivot", 30)
    page.get_by_label("Joint axes").check()
    camera = driver.camera()
    assert camera != first

    recipe.write_text(RECIPE.replace("mass: 1}", "mas: 1}"))
    expect(page.locator("#notice")).to_contain_text("last model that built", timeout=PATIENCE)
    expect(page.locator(".finding.error", has_text="key mas")).to_contain_text("assetbuild.yaml:4:")
    assert driver.links()["arm"][2, 3] == 0.1

    recipe.write_text(RECIPE.replace("[0, 0, 0.1]", "[0, 0, 0.3]").replace("mass: 1}", "mass: 2}"))
    expect(page.locator("header")).to_contain_text("2.2 kg", timeout=PATIENCE)
    expect(page.locator("#notice")).to_be_hidden()
    expect(page.locator(".finding")).to_have_count(0)
    expect(page.get_by_label("Joint axes")).to_be_checked()
    np.testing.assert_allclose(driver.links()["arm"] @ [1, 0, 0, 1], [np.sqrt(0.75), 0.5, 0.3, 1])
    assert driver.camera() == camera
    assert set(driver.requests) == {page.url, f"{page.url}model", f"{page.url}status"}


def test_a_recipe_that_starts_broken_is_framed_once_it_builds(watch, tmp_path):
    recipe = tmp_path / "assetbuild.yaml"
    recipe.write_text("links: [")
    driver = watch()
    expect(driver.page.locator(".finding.error")).to_be_visible()
    recipe.write_text(RECIPE)
    expect(driver.page.locator("h1")).to_have_text("lever", timeout=PATIENCE)
    driver.click([0, 0, 0])
    expect(driver.details("link").locator("h3")).to_have_text("stand")


def test_a_half_typed_position_is_dropped_when_the_model_changes(watch, tmp_path):
    recipe = tmp_path / "assetbuild.yaml"
    recipe.write_text(RECIPE)
    driver = watch()
    field = driver.page.get_by_role("spinbutton", name="pivot in")
    field.fill("4")
    for mass in 2, 3:
        recipe.write_text(RECIPE.replace("mass: 1}", f"mass: {mass}}}"))
        expect(driver.page.locator("header")).to_contain_text(f"{mass}.2 kg", timeout=PATIENCE)
        expect(field).to_have_value("0.0")
        field.blur()
        np.testing.assert_allclose(driver.links()["arm"][:3, :3], np.eye(3))


def test_another_model_on_the_same_port_is_framed_afresh(serve, driver, tmp_path):
    (tmp_path / "assetbuild.yaml").write_text(RECIPE)
    (tmp_path / "speck.yaml").write_text(
        "name: speck\nlinks: {dot: {shape: {sphere: 2 mm}, xyz: [3, 0, 0], mass: 0.2 g}}"
    )
    address = serve()
    driver.open(address).click([0, 0, 0])
    serve("speck.yaml", "--port", address.split(":")[-1].strip("/"))
    expect(driver.page.locator("h1")).to_have_text("speck", timeout=PATIENCE)
    expect(driver.page.locator("#details")).to_have_count(0)
    top, bottom = (driver.on_screen([3, 0, z])[1] for z in (0.002, -0.002))
    assert 300 < bottom - top < 700
    driver.page.goto("about:blank")
    # The page has asked in vain while there was no server.
    driver.errors[:] = [error for error in driver.errors if "net::ERR_" not in error]


def test_a_pose_that_does_not_exist_is_named_in_the_page(watch, tmp_path):
    (tmp_path / "assetbuild.yaml").write_text(RECIPE)
    expect(watch("--pose", "bent").page.locator(".finding.error")).to_contain_text("no pose called bent")


def test_without_edit_the_page_offers_none(watch, tmp_path):
    (tmp_path / "assetbuild.yaml").write_text(RECIPE)
    driver = watch()
    driver.click([0, 0, 0])
    expect(driver.details("part")).to_be_visible()
    expect(driver.page.locator("#changes, select, [type=text]")).to_have_count(0)
