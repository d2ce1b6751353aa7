"""What the functions for one part return. A y-up file is first turned z-up."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple, overload

import numpy as np

from ._messages import Message

if TYPE_CHECKING:
    from numpy.typing import NDArray


class Mesh(NamedTuple):
    """Triangles, as a pair of arrays."""

    vertices: NDArray[np.float64]
    """The points in m, with the shape (n, 3)."""
    faces: NDArray[np.int64]
    """Indices into `vertices`, with the shape (m, 3). Each triangle runs anticlockwise when seen from outside."""


@dataclass(frozen=True, eq=False)
class Measurement:
    """The mass properties of a part's solids together, along its own axes."""

    volume: float
    """In m³."""
    volume_error: float | None
    """How far the volume may be off, in m³, where that is known."""
    mass: float
    """In kg."""
    center_of_mass: NDArray[np.float64]
    """In m, from the part's origin."""
    inertia: NDArray[np.float64]
    """The 3×3 tensor about the centre of mass, in kg·m². The entry xy is −∫xy dm, as in URDF."""
    warnings: list[Message]
    """What was repaired or left out."""


@dataclass(frozen=True, eq=False)
class Tessellation:
    """The triangles that `mesh` made, with no colours. `measure` and `fit_colliders` take it as it is."""

    vertices: NDArray[np.float64]
    """As in a `Mesh`."""
    faces: NDArray[np.int64]
    """As in a `Mesh`."""
    deviation: float
    """The largest distance from the true surface that was measured, in m."""
    warnings: list[Message]
    """What was repaired or left out."""


@dataclass(frozen=True)
class Box:
    """A box round its origin. `size` is the whole length of each side, in m."""

    size: tuple[float, float, float]


@dataclass(frozen=True)
class Sphere:
    """A sphere round its origin, in m."""

    radius: float


@dataclass(frozen=True)
class Capsule:
    """A capsule along z and round its origin, in m. `length` is that of the straight part, without the two caps."""

    radius: float
    length: float


@dataclass(frozen=True)
class Cylinder:
    """A cylinder along z and round its origin, in m."""

    radius: float
    length: float


@dataclass(frozen=True, eq=False)
class Primitive:
    """A shape in the part's frame."""

    shape: Box | Sphere | Capsule | Cylinder
    xyz: NDArray[np.float64]
    """Its centre, in m."""
    rpy: NDArray[np.float64]
    """Its roll, pitch and yaw about the fixed axes, in radians, as in URDF."""


@dataclass(frozen=True, eq=False)
class Colliders:
    """The colliders that `fit_colliders` found. It also serves as the list of its `meshes`."""

    meshes: list[Mesh] = field(repr=False)
    """A convex mesh for each collider."""
    primitives: list[Primitive]
    """The exact shape that each mesh stands for. There are none for hulls."""
    overshoot: float
    """The farthest that any collider was measured to stand off the solid, in m."""
    warnings: list[Message]
    """What was repaired, and whether the tolerance was missed."""

    def __len__(self) -> int:
        return len(self.meshes)

    def __iter__(self) -> Iterator[Mesh]:
        return iter(self.meshes)

    @overload
    def __getitem__(self, index: int) -> Mesh: ...

    @overload
    def __getitem__(self, index: slice) -> list[Mesh]: ...

    def __getitem__(self, index: int | slice) -> Mesh | list[Mesh]:
        return self.meshes[index]
