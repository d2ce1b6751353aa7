"""`--watch` keeps the page up to date, and leaves what the user has set."""

import numpy as np
from playwright.sync_api import expect

RECIPE = """name: lever
base: fixed
links:
  stand: {shape: {box: [0.1, 0.1, 0.1]}, mass: 1}
  arm: {shape: {box: [0.2, 0.02, 0.02]}, xyz: [0.1, 0, 0], mass: 0.2}
joints:
  pivot: {type: revolute, parent: stand, child: arm, xyz: [0, 0, 0.1], axis: z, range: [-2, 2]}
"""
# In milliseconds, for a build on a busy machine.
PATIENCE = 30_000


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
    expect(page.locator(".finding.error", has_text="`mas`")).to_contain_text("assetbuild.yaml:4:")
    assert driver.links()["arm"][2, 3] == 0.1

    recipe.write_text(RECIPE.replace("[0, 0, 0.1]", "[0, 0, 0.3]").replace("mass: 1}", "mass: 2}"))
    expect(page.locator("header")).to_contain_text("2.2 kg", timeout=PATIENCE)
    expect(page.locator("#notice")).to_be_hidden()
    expect(page.locator(".finding")).to_have_count(0)
    expect(page.get_by_label("Joint axes")).to_be_checked()
    np.testing.assert_allclose(driver.links()["arm"] @ [1, 0, 0, 1], [np.sqrt(0.75), 0.5, 0.3, 1])
    assert driver.camera() == camera
    assert set(driver.requests) == {page.url, f"{page.url}model"}


def test_a_recipe_that_starts_broken_is_framed_once_it_builds(watch, tmp_path):
    recipe = tmp_path / "assetbuild.yaml"
    recipe.write_text("links: [")
    driver = watch()
    expect(driver.page.locator(".finding.error")).to_be_visible()
    recipe.write_text(RECIPE)
    expect(driver.page.locator("h1")).to_have_text("lever", timeout=PATIENCE)
    driver.click([0, 0, 0])
    expect(driver.details("link").locator("h3")).to_have_text("stand")
