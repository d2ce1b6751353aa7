"""Checks the geometry that a caller gives, and carries arrays to and from the compiled module."""

from __future__ import annotations

import os
from typing import Any

import numpy as np

from ._messages import ArgumentError, Message
from ._part_results import Mesh, Tessellation


def geometry_arguments(geometry: object, unit: object) -> dict[str, Any]:
    if isinstance(geometry, (str, os.PathLike)):
        return {"geometry": geometry, "unit": unit}
    if hasattr(geometry, "vertices") and hasattr(geometry, "faces"):
        vertices = geometry.vertices
        faces = geometry.faces
    elif isinstance(geometry, (tuple, list)) and len(geometry) == 2:
        vertices, faces = geometry
    else:
        remedy = "give a path, a pair of vertices and faces, or one mesh; a trimesh scene has `to_mesh()`"
        raise ArgumentError(Message(f"the geometry cannot be a {type(geometry).__name__}", remedy))
    # trimesh notes the unit of a file that states one, and leaves the numbers as they are.
    own_unit = "m" if isinstance(geometry, (Mesh, Tessellation)) else getattr(geometry, "units", None)
    units = {"unit": unit, "own_unit": own_unit if isinstance(own_unit, str) else None}

    vertices = _rows("vertices", vertices, "fiu", "real numbers").astype(np.float64, copy=False)
    faces = _rows("faces", faces, "iu", "integers")
    if not np.isfinite(vertices).all():
        row = np.argwhere(~np.isfinite(vertices))[0, 0]
        raise ArgumentError(Message(f"vertices[{row}] is {vertices[row].tolist()}", "give finite numbers, with no NaN"))
    if faces.min() < 0 or faces.max() >= len(vertices):
        row = np.argwhere((faces < 0) | (faces >= len(vertices)))[0, 0]
        remedy = f"give indices from 0 to {len(vertices) - 1}"
        raise ArgumentError(Message(f"faces[{row}] is {faces[row].tolist()}, which is out of range", remedy))
    return {"vertices": vertices.tobytes(), "faces": faces.astype(np.uint32).tobytes(), **units}


def _rows(name: str, values: object, kinds: str, kinds_in_words: str) -> Any:
    """Returns an array with three columns, whose type is of one of NumPy's `kinds`."""
    remedy = f"give at least one row of three {kinds_in_words}"
    try:
        array = np.asarray(values)
    except (TypeError, ValueError, RuntimeError) as error:
        raise ArgumentError(Message(f"the {name} make no array: {error}", remedy)) from error
    if array.ndim != 2 or array.shape[1] != 3 or len(array) == 0:
        raise ArgumentError(Message(f"the {name} have the shape {array.shape}, and not (n, 3)", remedy))
    if array.dtype.kind not in kinds:
        raise ArgumentError(Message(f"the {name} are of the type {array.dtype}", remedy))
    return array


def mesh_of(fields: dict[str, bytes]) -> Mesh:
    """The arrays are copies, so that the caller may change them."""
    vertices = np.frombuffer(fields["vertices"], np.float64).reshape(-1, 3).copy()
    faces = np.frombuffer(fields["faces"], np.uint32).reshape(-1, 3).astype(np.int64)
    return Mesh(vertices, faces)
