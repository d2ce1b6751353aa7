"""Mesh files, as trimesh reads and writes them."""

import mujoco
import numpy as np
import pytest
import trimesh
from conftest import ROOT
from PIL import Image


@pytest.mark.parametrize("extension", ["obj", "stl", "glb"])
def test_a_written_mesh_is_closed_and_has_the_volume_of_its_source(run, tmp_path, extension):
    run("mesh", ROOT / "tests/data/torus.step", "--out", tmp_path / f"a.{extension}", "--tolerance", "0.01 mm")
    mesh = trimesh.load_mesh(tmp_path / f"a.{extension}")
    mesh.merge_vertices(merge_norm=True)
    assert mesh.is_volume
    assert mesh.volume == pytest.approx(2 * np.pi**2 * 0.03 * 0.005**2, rel=3e-3)
    assert mesh.extents.argmin() == (1 if extension == "glb" else 2)


@pytest.mark.parametrize("extension", ["stl", "obj", "ply", "glb"])
def test_mass_properties_match_trimesh(run, tmp_path, extension):
    mesh = trimesh.creation.annulus(1, 2, 3).apply_scale([1, 2, 0.5])
    mesh.apply_transform(trimesh.transformations.euler_matrix(0.3, 0.5, 0.7)).apply_translation([4, 5, 6])
    mesh.export(tmp_path / f"a.{extension}")
    found = run("inertia", tmp_path / f"a.{extension}", "--unit", "m", "--up", "z", "--density", "1")
    assert found["center_of_mass"] == pytest.approx(mesh.center_mass)
    np.testing.assert_allclose(found["inertia"], mesh.moment_inertia, rtol=1e-5)


@pytest.mark.parametrize("extension", ["obj", "stl", "glb"])
def test_a_texture_and_its_coordinates_reach_the_engines(build, failures, tmp_path, extension):
    ball = trimesh.creation.icosphere(4, 0.1)
    ball.visual = trimesh.visual.TextureVisuals(ball.vertices[:, :2] * 5 + 0.5, image=Image.new("RGB", (4, 4), "red"))
    ball.export(tmp_path / "ball.glb")
    part = f"source: {tmp_path}/ball.glb, up: z, mass: 1, visual: {{tolerance: 1 mm, format: {extension}}}"
    stem = build(f"name: m\nlinks: {{a: {{{part}}}}}")

    drawn = trimesh.load_mesh(stem.parent / "meshes/visual/a.obj")
    assert len(drawn.faces) < len(ball.faces) / 3
    np.testing.assert_allclose(drawn.visual.uv, drawn.vertices[:, :2] * 5 + 0.5, atol=1e-5)
    assert drawn.visual.material.image.getpixel((0, 0)) == (255, 0, 0)
    model = mujoco.MjModel.from_xml_path(f"{stem}.xml")
    assert model.ntex == 1 and model.mesh_texcoordnum[0] > 0
    assert f"visual/a.{extension}" in stem.with_suffix(".urdf").read_text()
    assert failures(stem) == {}


@pytest.mark.parametrize("options", [("--tolerance", "0.3 mm"), ("--max-triangles", "300")])
def test_a_visual_is_within_the_deviation_that_it_reports(run, tmp_path, options):
    run("mesh", ROOT / "assets/arm/hand.step", "--out", tmp_path / "fine.stl", "--tolerance", "0.02 mm")
    found = run("mesh", tmp_path / "fine.stl", "--unit", "m", "--out", tmp_path / "rough.stl", *options)
    fine, rough = (trimesh.load_mesh(tmp_path / f"{name}.stl").apply_scale(1e3) for name in ("fine", "rough"))
    pairs = (fine, rough), (rough, fine)
    farthest = max(trimesh.proximity.closest_point_naive(b, a.sample(300, seed=0))[1].max() for a, b in pairs) / 1e3
    assert found["deviation"] / 4 < farthest <= 1.02 * found["deviation"] and len(rough.faces) < len(fine.faces) / 2
    assert found["deviation"] <= 3e-4 if options[0] == "--tolerance" else len(rough.faces) <= 300
