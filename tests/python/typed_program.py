"""Uses every public name, argument and field. It must run, and mypy must accept it, in every later release."""

import sys
import warnings
from pathlib import Path

import assetbuild
import numpy as np
from numpy.typing import NDArray

ROOT = Path(sys.argv[1])
FINGER = ROOT / "assets/arm/finger.step"


def describe(message: assetbuild.Message) -> str:
    words: list[str | None] = [message.cause, message.remedy, message.code, message.link]
    keys: tuple[str | int, ...] | None = message.keys
    place: assetbuild.Location | None = message.location
    if place is not None:
        words.append(f"{place.file.name} {place.line + place.column}")
    return f"{keys} {words}"


def show(progress: assetbuild.Progress) -> None:
    print(progress.total - progress.done, progress.step.upper())


def build_and_convert() -> None:
    model: assetbuild.Model = assetbuild.build(
        ROOT / "recipes/pendulum.yaml",
        out="build",
        formats=["urdf", "mjcf"],
        variants=["long"],
        seed=0,
        split=None,
        folder=None,
        deny_warnings=True,
        cache_dir=Path("cache"),
        remote_cache="",
        remote_read_only=False,
        jobs=1,
        progress=show,
    )
    urdf: Path = model.path / f"{model.name}.urdf"
    print(model.mass + 1.0, model.to_mujoco(floor=False).nq, [describe(each) for each in model.warnings])
    findings: list[assetbuild.Message] = assetbuild.check(urdf, package_dirs=[ROOT], xacro_args={}, progress=True)
    print(findings)
    model = assetbuild.convert(
        urdf,
        out="converted",
        formats=["mjcf"],
        repair=True,
        base="fixed",
        body=None,
        srdf=None,
        actuators="position",
        merge_fixed=True,
        collision="primitives",
        cover_visuals=False,
        max_shapes=4,
        tolerance=0.01,
        probe="10 mm",
    )
    scenes: list[assetbuild.Scene] = assetbuild.build_scenes(
        ROOT / "recipes/scenes/terrain.yaml", range(1), split="train"
    )
    print(scenes[0].name.upper(), scenes[0].path.parent, scenes[0].seed + 1, scenes[0].to_mujoco().nq)


def draft_and_fail() -> None:
    draft: assetbuild.Draft = assetbuild.draft(ROOT / "assets/pan_tilt.step", out="a.yaml", unit="mm", up="y", jobs=1)
    names: list[str] = draft.links + draft.joints + draft.doubts
    print(draft.text.splitlines()[0], draft.folder.name, names, draft.warnings)
    with warnings.catch_warnings(record=True) as issued:
        assetbuild.check(draft)
    for warning in issued:
        if isinstance(warning.message, assetbuild.AssetbuildWarning):
            print(describe(warning.message.details))
    try:
        assetbuild.build({"name": "empty"})
    except assetbuild.ArgumentError:
        raise
    except assetbuild.Error as error:
        print([describe(message) for message in error.messages])


def extent(shape: assetbuild.Box | assetbuild.Sphere | assetbuild.Capsule | assetbuild.Cylinder) -> float:
    if isinstance(shape, assetbuild.Box):
        return max(shape.size)
    if isinstance(shape, assetbuild.Sphere):
        return shape.radius
    return shape.radius + shape.length


def work_on_a_part() -> None:
    made: assetbuild.Tessellation = assetbuild.mesh(FINGER, tolerance="0.1 mm", max_triangles=500, unit=None, jobs=1)
    print(made.deviation + 1.0, made.warnings)
    part: assetbuild.Measurement = assetbuild.measure(made, material="pla", wall="1 mm", infill=0.2)
    part = assetbuild.measure(FINGER, mass="66 g", fill="hull", overlap="add")
    part = assetbuild.measure((made.vertices, made.faces), density=1000, unit="m", shell=0.001, jobs=1)
    moments: NDArray[np.float64] = part.inertia @ part.center_of_mass
    error: float | None = part.volume_error
    print(part.mass / part.volume, moments, error, part.warnings)

    colliders: assetbuild.Colliders = assetbuild.fit_colliders(made, max_shapes=2, max_vertices=32, shell=None)
    first: assetbuild.Mesh = colliders[0]
    print(len(colliders), first.vertices[first.faces].shape, colliders.overshoot + 1.0, colliders.warnings)
    for vertices, faces in [*colliders, *colliders[:1]]:
        print(vertices.shape, faces.shape)
    colliders = assetbuild.fit_colliders(colliders.meshes[0], method="primitives", tolerance=0.002, probe="5 mm")
    primitive: assetbuild.Primitive = colliders.primitives[0]
    print(extent(primitive.shape), primitive.xyz.sum(), primitive.rpy.sum())


print(assetbuild.__version__.split("."))
build_and_convert()
draft_and_fail()
work_on_a_part()
