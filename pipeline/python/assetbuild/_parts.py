"""Measuring, meshing and covering one part."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, Any, Literal, Protocol

import numpy as np

from . import _native
from ._arrays import geometry_arguments, mesh_of
from ._messages import ArgumentError, Message, settle
from ._part_results import Box, Capsule, Colliders, Cylinder, Measurement, Primitive, Sphere, Tessellation

if TYPE_CHECKING:
    from numpy.typing import ArrayLike


class HasTriangles(Protocol):
    """Anything with these two arrays, such as a `trimesh.Trimesh`."""

    @property
    def vertices(self) -> ArrayLike: ...

    @property
    def faces(self) -> ArrayLike: ...


def measure(
    geometry: str | os.PathLike[str] | tuple[ArrayLike, ArrayLike] | HasTriangles,
    *,
    density: float | str | None = None,
    mass: float | str | None = None,
    material: str | None = None,
    unit: str | float | None = None,
    fill: Literal["hull", "winding"] | None = None,
    shell: float | str | None = None,
    wall: float | str | None = None,
    infill: float | str | None = None,
    overlap: Literal["add", "once"] | None = None,
    jobs: int | None = None,
) -> Measurement:
    """Measures the mass properties of a part, as `assetbuild inertia` does.

    Give one of `density`, `mass` and `material`. A quantity is in SI, or is a string with a unit such as `"66 g"`.

    Args:
        geometry: A STEP or mesh file, a pair of vertices and faces, or an object that has both, as trimesh's do.
            Arrays are checked and repaired just as a file is. They keep their axes, while a y-up file, such as a
            glTF, is turned z-up.
        density: The part's uniform density.
        mass: The part's whole mass.
        material: A built-in material, such as `"aluminium"`, `"steel"` or `"pla"`.
        unit: The length unit of geometry that has none, as a name such as `"mm"` or in metres. STL, OBJ and PLY need
            it, and arrays are in metres without it. Results are always in metres.
        fill: How to fill a surface that is not closed, which is otherwise refused.
        shell: Takes the surfaces for sheets of this thickness.
        wall: Hollows each solid, and leaves walls of this thickness.
        infill: How full the part is within its walls, from 0 to 1 or as in `"20%"`.
        overlap: How to count the volume that several solids share. By default they are added up. Arrays then get a
            warning if they overlap, and a file is not checked.
        jobs: The number of threads. The default is one for each core. It never changes the result.

    Raises:
        Error: The geometry cannot be read, lacks a unit or encloses no volume.
    """
    amount = {"density": density, "mass": mass, "material": material}
    if sum(value is not None for value in amount.values()) != 1:
        raise ArgumentError(Message("the part needs one source of mass", "give one of density=, mass= and material="))
    if fill is not None and shell is not None:
        raise ArgumentError(Message("a part cannot have both `fill` and `shell`", "leave out one of the two"))
    if infill is not None and wall is None:
        raise ArgumentError(Message("`infill` has no meaning without a wall", "give wall= too"))
    interior = {"fill": fill, "shell": shell, "wall": wall, "infill": infill, "overlap": overlap}
    fields, found = settle(_native.measure({**geometry_arguments(geometry, unit), **amount, **interior, "jobs": jobs}))
    center = np.array(fields["center_of_mass"])
    inertia = np.array(fields["inertia"])
    return Measurement(fields["volume"], fields["volume_error"], fields["mass"], center, inertia, found)


def mesh(
    geometry: str | os.PathLike[str] | tuple[ArrayLike, ArrayLike] | HasTriangles,
    *,
    tolerance: float | str | None = None,
    max_triangles: int | None = None,
    unit: str | float | None = None,
    jobs: int | None = None,
) -> Tessellation:
    """Tessellates a STEP file or decimates a mesh, as `assetbuild mesh` does.

    The arguments that are not listed here are those of `measure`.

    Args:
        tolerance: The largest distance from the true surface. Zero keeps every triangle. The default is 0.1% of the
            diagonal.
        max_triangles: A hard limit, which wins over the tolerance.

    Raises:
        Error: The geometry cannot be read or lacks a unit, or an argument is out of range.
    """
    limits = {"tolerance": tolerance, "max_triangles": max_triangles}
    fields, found = settle(_native.mesh({**geometry_arguments(geometry, unit), **limits, "jobs": jobs}))
    vertices, faces = mesh_of(fields["mesh"])
    return Tessellation(vertices, faces, fields["deviation"], found)


def fit_colliders(
    geometry: str | os.PathLike[str] | tuple[ArrayLike, ArrayLike] | HasTriangles,
    *,
    method: Literal["decompose", "primitives", "spheres"] = "decompose",
    tolerance: float | str | None = None,
    max_shapes: int = 16,
    max_vertices: int = 64,
    probe: float | str | None = None,
    shell: float | str | None = None,
    unit: str | float | None = None,
    jobs: int | None = None,
) -> Colliders:
    """Covers a part with convex hulls or primitives, as `assetbuild decompose` does.

    A loop over the result gives the vertices and the faces of each collider. The arguments that are not listed here
    are those of `measure`.

    Args:
        method: `"decompose"` gives hulls, and `"primitives"` gives boxes, spheres, capsules and cylinders.
        tolerance: How far the colliders may stand off the solid. The default is 1% of the diagonal.
        max_shapes: A hard limit of up to 1,024. There is a warning if it keeps the tolerance from being met.
        max_vertices: A hard limit for each hull.
        probe: The diameter of the smallest thing that will touch the part. What it cannot reach needs no colliders.

    Raises:
        Error: The geometry cannot be read or lacks a unit, or an argument is out of range.
    """
    arguments = {
        **geometry_arguments(geometry, unit),
        "method": method,
        "tolerance": tolerance,
        "max_shapes": max_shapes,
        "max_vertices": max_vertices,
        "probe": probe,
        "shell": shell,
        "jobs": jobs,
    }
    fields, found = settle(_native.fit_colliders(arguments))
    meshes = [mesh_of(each) for each in fields["meshes"]]
    return Colliders(meshes, [_primitive(each) for each in fields["primitives"]], fields["overshoot"], found)


def _primitive(fields: dict[str, Any]) -> Primitive:
    lengths = fields["lengths"]
    shape: Box | Sphere | Capsule | Cylinder
    if fields["kind"] == "box":
        shape = Box(tuple(lengths))
    elif fields["kind"] == "sphere":
        shape = Sphere(*lengths)
    elif fields["kind"] == "capsule":
        shape = Capsule(*lengths)
    else:
        shape = Cylinder(*lengths)
    return Primitive(shape, np.array(fields["xyz"]), np.array(fields["rpy"]))
