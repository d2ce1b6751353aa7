"""Renders the pictures in docs that MuJoCo draws: MUJOCO_GL=osmesa python benchmarks/pictures.py"""

import colorsys
import tempfile
from pathlib import Path

import mujoco
import numpy as np
import stacking
from measure import ROOT, assetbuild
from numpy.typing import NDArray
from PIL import Image


def views(scene: Path, size: int, zoom: float, elevation: float) -> list[NDArray[np.uint8]]:
    """The visuals, and then the colliders, each in a colour of its own."""
    model = mujoco.MjModel.from_xml_path(str(scene))
    data, camera, shown = mujoco.MjData(model), mujoco.MjvCamera(), mujoco.MjvOption()
    if model.nkey:
        mujoco.mj_resetDataKeyframe(model, data, 0)
    mujoco.mj_forward(model, data)
    colliders = np.flatnonzero(model.geom_group == 3)
    model.geom_rgba[colliders, :3] = [colorsys.hsv_to_rgb(0.382 * k % 1, 0.55, 0.95) for k in range(len(colliders))]
    reach = model.geom_rbound[colliders, None]
    low, high = (data.geom_xpos[colliders] - reach).min(axis=0), (data.geom_xpos[colliders] + reach).max(axis=0)
    camera.lookat, camera.distance = (low + high) / 2, np.linalg.norm(high - low) / zoom
    camera.azimuth, camera.elevation, images = 125, elevation, []
    with mujoco.Renderer(model, size, size) as renderer:
        for group in 2, 3:
            shown.geomgroup[:] = [each in (0, group) for each in range(6)]
            renderer.update_scene(data, camera, shown)
            images.append(renderer.render())
    return images


def save(pixels: NDArray[np.uint8], name: str) -> None:
    Image.fromarray(pixels).save(ROOT / "docs" / name, optimize=True)


def snapshot(scene: Path) -> NDArray[np.uint8]:
    """Through its first camera that is fixed in the world."""
    model = mujoco.MjModel.from_xml_path(str(scene))
    mujoco.mj_forward(model, data := mujoco.MjData(model))
    with mujoco.Renderer(model, 400, 640) as renderer:
        renderer.update_scene(data, 0)
        return np.array(renderer.render())


def scenes(folder: Path) -> None:
    rows = []
    for name in "tabletop", "terrain":
        assetbuild("build", ROOT / f"recipes/scenes/{name}.yaml", "--split", "stress", "--count", 2, "--out", folder)
        rows.append(np.hstack([snapshot(folder / f"{name}/sets/stress/{seed}/{name}.xml") for seed in (0, 1)]))
    Image.fromarray(np.vstack(rows)).save(ROOT / "docs" / "scenes.webp", quality=85, method=6)


def arm_at_work(folder: Path) -> None:
    assetbuild("build", ROOT / "recipes/arm.yaml", "--out", folder)
    model = stacking.with_cubes(folder / "arm" / "scene.xml")
    # The software renderer draws streaks of shadow on an endless floor.
    model.geom("floor").size[:2] = 0.5
    data, camera, frames = mujoco.MjData(model), mujoco.MjvCamera(), []
    camera.lookat, camera.distance, camera.azimuth, camera.elevation = [0.17, 0, 0.11], 0.66, 140, -25
    with mujoco.Renderer(model, 420, 420) as renderer:
        for move in stacking.stack(model, data):
            if move in ("grip", "carry", "leave"):
                renderer.update_scene(data, camera)
                frames.append(renderer.render())
    Image.fromarray(np.hstack(frames)).save(ROOT / "docs" / "stacking.webp", quality=85, method=6)


def budgets(folder: Path) -> None:
    columns = []
    for method, count in ("decompose", 40), ("primitives", 20), ("spheres", 50):
        budget = f"{{method: {method}, max_shapes: {count}, probe: 10 mm}}"
        (recipe := folder / "lean.yaml").write_text(f"include: '{ROOT}/recipes/arm.yaml'\ncollision: {budget}")
        assetbuild("build", recipe, "--out", folder)
        columns.append(views(folder / "arm" / "scene.xml", 320, 0.88, -15))
    save(np.hstack([columns[0][0], *(colliders for _, colliders in columns)]), "budgets.png")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        columns = []
        for part in "base", "turret", "hand":
            link = f"{{source: '{ROOT}/assets/arm/{part}.step', material: aluminium, collision: {{max_hulls: 32}}}}"
            (recipe := Path(folder) / "part.yaml").write_text(f"name: part\nlinks: {{part: {link}}}")
            assetbuild("build", recipe, "--out", folder)
            columns.append(np.vstack(views(Path(folder) / "part" / "scene.xml", 280, 1.05, -35)))
        save(np.hstack(columns), "decomposition.png")
        budgets(Path(folder))
        scenes(Path(folder))
        arm_at_work(Path(folder))
