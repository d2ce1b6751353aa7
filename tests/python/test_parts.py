"""Measuring, meshing and covering one part, against closed forms, trimesh and the command."""

import math
import warnings
from pathlib import Path

import assetbuild
import numpy as np
import pytest
import trimesh
from conftest import ASSETS, command

pytestmark = pytest.mark.filterwarnings("error::assetbuild.AssetbuildWarning")
FINGER = ASSETS / "arm/finger.step"
BRICK = trimesh.creation.box([0.1, 0.2, 0.3]).apply_translation([1, 2, 3])
VERTICES = np.array(BRICK.vertices)
FACES = np.array(BRICK.faces)
RING = trimesh.creation.torus(0.1, 0.03, major_sections=24, minor_sections=12)


def changed(array, row, value):
    copy = array.copy()
    copy[row, 1] = value
    return copy


def test_a_file_measures_as_in_the_command():
    expected = command("inertia", FINGER, "--material", "pla", "--wall", "1mm", "--infill", "20%")
    part = assetbuild.measure(FINGER, material="pla", wall="1 mm", infill=0.2)
    assert (part.volume, part.mass, part.volume_error) == (expected["volume"], expected["mass"], None)
    assert part.center_of_mass.tolist() == expected["center_of_mass"]
    assert part.inertia.tolist() == expected["inertia"]


@pytest.mark.parametrize(
    "geometry",
    [
        BRICK,
        (VERTICES, FACES),
        [VERTICES.tolist(), FACES.tolist()],
        (np.asfortranarray(VERTICES), FACES.astype(np.uint8)),
        (VERTICES.astype(">f8"), FACES.astype(">i4")),
        (np.repeat(VERTICES, 2, axis=1)[:, ::2], FACES[::-1]),
        (BRICK.triangles.reshape(-1, 3), np.arange(36).reshape(-1, 3)),
    ],
    ids=["trimesh", "arrays", "lists", "by column", "big-endian", "strided", "unwelded"],
)
def test_arrays_of_any_layout_measure_as_the_closed_form(geometry):
    part = assetbuild.measure(geometry, density="1 g/cm^3")
    assert part.mass == pytest.approx(6, rel=1e-12)
    np.testing.assert_allclose(part.center_of_mass, [1, 2, 3], rtol=1e-12)
    np.testing.assert_allclose(part.inertia, np.diag([0.065, 0.05, 0.025]), atol=1e-13)


def test_a_turned_ring_measures_as_in_trimesh():
    ring = RING.copy().apply_transform(trimesh.transformations.euler_matrix(0.3, 0.5, 0.7))
    np.testing.assert_allclose(assetbuild.measure(ring, density=1).inertia, ring.moment_inertia, rtol=1e-9)


def test_arrays_are_repaired_or_refused_as_files_are():
    with pytest.warns(assetbuild.AssetbuildWarning, match="inside-out"):
        assert assetbuild.measure((VERTICES, FACES[:, ::-1]), density=1000).mass == pytest.approx(6)
    with pytest.raises(assetbuild.Error, match='is open.*fill="hull"'):
        assetbuild.measure((VERTICES, FACES[2:]), density=1000)
    assert assetbuild.measure((VERTICES, FACES[2:]), density=1000, fill="hull").mass == pytest.approx(6)


def test_a_unit_is_never_guessed_in_silence():
    large = trimesh.creation.box([100, 200, 300])
    with pytest.warns(assetbuild.AssetbuildWarning, match="taken to be in metres"):
        assetbuild.measure(large, density=1000)
    large.export("large.stl")
    with pytest.raises(assetbuild.Error, match='unit="mm"'):
        assetbuild.measure("large.stl", density=1000)
    large.units = "millimeters"
    with pytest.raises(assetbuild.ArgumentError, match="millimeters"):
        assetbuild.fit_colliders(large)
    for geometry, unit in (large, "mm"), ("large.stl", 0.001):
        assert assetbuild.measure(geometry, density=1000, unit=unit).mass == pytest.approx(6)
    for geometry, unit in (large, "in"), (large, "m"), (assetbuild.mesh(BRICK), "mm"):
        with pytest.raises(assetbuild.ArgumentError, match="give that unit"):
            assetbuild.measure(geometry, density=1000, unit=unit)
    large.units = "meters"
    assert assetbuild.measure(large, density=1).mass == pytest.approx(6e6)


def test_overlap_in_arrays_is_not_counted_twice_in_silence():
    pair = BRICK + BRICK.copy().apply_translation([0.05, 0.01, 0.01])
    with pytest.warns(assetbuild.AssetbuildWarning, match="counts twice"):
        assetbuild.measure(pair, density=1000)
    assert assetbuild.measure(pair, density=1000, overlap="add").mass == pytest.approx(12)
    shared = 1000 * 0.05 * 0.19 * 0.29
    assert assetbuild.measure(pair, density=1000, overlap="once").mass == pytest.approx(12 - shared, rel=1e-3)


@pytest.mark.parametrize("function", [assetbuild.mesh, assetbuild.fit_colliders])
@pytest.mark.parametrize(
    ("geometry", "complaint"),
    [
        ((VERTICES[:, :2], FACES), r"vertices have the shape \(8, 2\)"),
        ((VERTICES.ravel(), FACES), r"vertices have the shape \(24,\)"),
        ((VERTICES, np.zeros((2, 4), int)), r"faces have the shape \(2, 4\)"),
        ((VERTICES, FACES[:0]), r"faces have the shape \(0, 3\)"),
        ((VERTICES, [[0, 1, 2], [0, 1]]), "faces make no array"),
        ((VERTICES, FACES * 1.0), "faces are of the type float64"),
        ((VERTICES * 1j, FACES), "vertices are of the type complex128"),
        ((VERTICES.astype(str), FACES), "vertices are of the type"),
        ((changed(VERTICES, 5, math.nan), FACES), r"vertices\[5\] is .*nan"),
        ((changed(VERTICES, 2, math.inf), FACES), r"vertices\[2\] is .*inf"),
        ((VERTICES, changed(FACES, 7, 8)), r"faces\[7\] .* out of range; give indices from 0 to 7"),
        ((VERTICES, changed(FACES, 3, -1)), r"faces\[3\] .* out of range"),
        ((VERTICES, changed(FACES, 3, 2**32)), r"faces\[3\] .* out of range"),
        (VERTICES, "cannot be a ndarray"),
        (trimesh.Scene([BRICK]), "to_mesh"),
        (None, "cannot be a NoneType"),
    ],
)
def test_wrong_arrays_are_refused_with_the_place(function, geometry, complaint):
    with pytest.raises(assetbuild.ArgumentError, match=complaint):
        function(geometry)


@pytest.mark.parametrize(
    ("function", "arguments"),
    [
        (assetbuild.measure, {}),
        (assetbuild.measure, {"density": 1, "mass": 1}),
        (assetbuild.measure, {"density": math.nan}),
        (assetbuild.measure, {"density": True}),
        (assetbuild.measure, {"mass": -1}),
        (assetbuild.measure, {"mass": "3 mm"}),
        (assetbuild.measure, {"material": "cheese"}),
        (assetbuild.measure, {"mass": 1, "infill": 0.2}),
        (assetbuild.measure, {"mass": 1, "wall": 0.01, "infill": 20}),
        (assetbuild.measure, {"mass": 1, "wall": 0.01, "shell": 0.01}),
        (assetbuild.measure, {"mass": 1, "unit": "furlong"}),
        (assetbuild.mesh, {"tolerance": -1}),
        (assetbuild.mesh, {"max_triangles": 3}),
        (assetbuild.mesh, {"unit": 0}),
        (assetbuild.fit_colliders, {"tolerance": math.nan}),
        (assetbuild.fit_colliders, {"max_shapes": 0}),
        (assetbuild.fit_colliders, {"max_vertices": 2}),
        (assetbuild.fit_colliders, {"probe": 10}),
        (assetbuild.fit_colliders, {"method": "coacd"}),
    ],
)
def test_wrong_options_are_refused_with_a_remedy(function, arguments):
    with pytest.raises(assetbuild.Error) as caught:
        function(BRICK, **arguments)
    assert caught.value.messages[0].remedy
    assert "internal error" not in str(caught.value)


def test_no_heap_of_triangles_causes_a_panic():
    warnings.simplefilter("ignore", assetbuild.AssetbuildWarning)
    random = np.random.default_rng(0)
    answered = 0
    for _ in range(60):
        vertices = random.integers(0, 3, (random.integers(1, 9), 3)) * random.choice([1e-200, 1e-3, 1, 1e200])
        faces = random.integers(0, len(vertices), (random.integers(1, 20), 3))
        for function, options in (
            (assetbuild.measure, {"mass": 1}),
            (assetbuild.mesh, {}),
            (assetbuild.fit_colliders, {}),
        ):
            try:
                function((vertices, faces), **options)
                answered += 1
            except assetbuild.Error as error:
                assert "internal error" not in str(error), (vertices, faces)
    assert answered > 0


def test_a_tessellation_is_closed_and_is_that_of_the_command():
    expected = command("mesh", FINGER, "--out", "finger.stl", "--tolerance", "0.05mm")
    made = assetbuild.mesh(FINGER, tolerance="0.05 mm")
    assert (len(made.faces), made.deviation) == (expected["triangles"], expected["deviation"])
    surface = trimesh.Trimesh(made.vertices, made.faces, process=False)
    assert surface.is_volume
    assert surface.volume == pytest.approx(assetbuild.measure(FINGER, mass=1).volume, rel=1e-2)
    assert assetbuild.measure(made, mass=1).volume == pytest.approx(surface.volume)
    made.vertices[0] = 0


def test_arrays_are_decimated_to_a_limit():
    made = assetbuild.mesh(trimesh.creation.icosphere(4), max_triangles=200)
    assert 100 < len(made.faces) <= 200
    middles = made.vertices[made.faces].mean(axis=1)
    assert 0 < 1 - np.linalg.norm(middles, axis=1).min() <= made.deviation


def test_hulls_are_those_of_the_command():
    expected = command("decompose", FINGER, "--out", "hulls", "--tolerance", "1mm")
    colliders = assetbuild.fit_colliders(FINGER, tolerance=0.001)
    assert colliders.overshoot == expected["overshoot"]
    for (vertices, faces), file in zip(colliders, expected["files"], strict=True):
        theirs = trimesh.load(Path(file), process=False)
        np.testing.assert_allclose(vertices[faces], theirs.triangles, atol=1e-7)


def test_hulls_of_arrays_cover_a_ring_and_leave_its_hole():
    with pytest.warns(assetbuild.AssetbuildWarning, match="tolerance is missed"):
        colliders = assetbuild.fit_colliders(RING, max_shapes=6)
    hulls = [trimesh.Trimesh(*pair) for pair in colliders]
    assert len(hulls) == len(colliders) == 6
    assert all(hull.is_volume for hull in hulls)

    def beyond(hull, point):
        # A sliver's normal is lost in the rounding of its corners.
        heights = ((point - hull.triangles_center) * hull.face_normals).sum(axis=1)
        return heights[hull.area_faces > 1e-9].max()

    def outside(point):
        return min(beyond(hull, point) for hull in hulls)

    assert max(map(outside, RING.vertices)) < 1e-6
    assert outside(np.zeros(3)) > 0.03


def test_a_brick_gets_one_box():
    turn = trimesh.transformations.euler_matrix(0.3, 0.5, 0.7)
    brick = BRICK.copy().apply_transform(turn)
    [primitive] = assetbuild.fit_colliders(brick, method="primitives").primitives
    assert isinstance(primitive.shape, assetbuild.Box)
    axes = trimesh.transformations.euler_matrix(*primitive.rpy)[:3, :3]
    corners = np.abs((brick.vertices - primitive.xyz) @ axes)
    np.testing.assert_allclose(corners, np.tile(primitive.shape.size, (8, 1)) / 2, atol=1e-3)
