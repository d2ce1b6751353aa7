"""Renders the pictures in docs that MuJoCo draws: MUJOCO_GL=osmesa python benchmarks/pictures.py"""

import colorsys
import json
import tempfile
from pathlib import Path

import mujoco
import numpy as np
import stacking
from measure import ROOT, assetbuild
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont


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


def laid_out_parts(folder: Path, size: int) -> NDArray[np.uint8]:
    """The example arm's STEP files, side by side on the floor."""
    places = {
        "upper_arm": (-0.1, 0.1),
        "forearm": (-0.1, -0.01),
        "base": (0.04, 0.12),
        "turret": (0.04, -0.03),
        "motor": (0.14, 0.03),
        "hand": (0.0, -0.14),
        "finger": (-0.09, -0.12),
    }
    parts = []
    for name, (x, y) in places.items():
        source = ROOT / f"assets/arm/{name}.step"
        lowest = json.loads(assetbuild("inspect", source).output)["bounds"]["min"][2]
        parts.append({"source": str(source), "xyz": [x, y, -lowest], "density": 1000, "collision": "hull"})
    (recipe := folder / "parts.yaml").write_text(json.dumps({"name": "parts", "links": {"parts": {"parts": parts}}}))
    assetbuild("build", recipe, "--out", folder)
    return views(folder / "parts" / "scene.xml", size, 1.05, -25)[0]


def from_cad_to_work(folder: Path) -> None:
    """The README's picture."""
    size = 420
    assetbuild("build", ROOT / "recipes/arm.yaml", "--out", folder)
    panels = {
        "STEP files": laid_out_parts(folder, size),
        "Joints, inertia and colliders": views(folder / "arm" / "scene.xml", size, 0.95, -25)[1],
    }
    model = stacking.with_cubes(folder / "arm" / "scene.xml")
    # The software renderer draws streaks of shadow on an endless floor.
    model.geom("floor").size[:2] = 0.5
    data, camera = mujoco.MjData(model), mujoco.MjvCamera()
    camera.lookat, camera.distance, camera.azimuth, camera.elevation = [0.15, 0, 0.15], 0.62, 140, -25
    with mujoco.Renderer(model, size, size) as renderer:
        for move in stacking.stack(model, data):
            if move == "carry":
                renderer.update_scene(data, camera)
                panels["Stacking cubes in MuJoCo"] = renderer.render()
    picture = Image.fromarray(np.hstack(list(panels.values())))
    pen = ImageDraw.Draw(picture)
    for index, title in enumerate(panels):
        pen.text((size * index + 16, size - 36), f"{index + 1}. {title}", "white", ImageFont.load_default(22))
        pen.line([(size * index - 1, 0), (size * index - 1, size)], "white", 2)
    picture.save(ROOT / "docs" / "cad_to_robot.webp", quality=88, method=6)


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
        from_cad_to_work(Path(folder))
