"""Holds new colliders against those that a robot's makers drew, at the same count.

python benchmarks/colliders.py METHOD PACKAGE_FOLDER URDF...

Balls of 10 mm are laid on the visual meshes of each rigid body, wherever they can roll there from outside. The error
is the mean of how far each is from just touching that body's colliders, as MuJoCo measures it.
"""

import json
import sys
import tempfile
from pathlib import Path

import mujoco
import numpy as np
import trimesh
from measure import assetbuild, row
from numpy.typing import NDArray
from scipy import ndimage, spatial

RADIUS = 0.005
BALLS_PER_SQUARE_METRE = 20_000
# The surface is stood in for by points this far apart, and the room round it by cells of this size.
POINT_SPACING = RADIUS / 6
CELL = RADIUS / 2
VISUAL_GROUP = 2
COLLISION_GROUP = 3


def surface_of(model: mujoco.MjModel, data: mujoco.MjData, geoms: NDArray[np.intp]) -> trimesh.Trimesh:
    pieces = []
    for geom in geoms:
        mesh = model.mesh(model.geom_dataid[geom])
        corners = model.mesh_vert[mesh.vertadr[0] + model.mesh_face[mesh.faceadr[0] :][: mesh.facenum[0]]]
        pieces.append(corners @ data.geom_xmat[geom].reshape(3, 3).T + data.geom_xpos[geom])
    return trimesh.Trimesh(**trimesh.triangles.to_kwargs(np.vstack(pieces)), process=False)


def resting_balls(surface: trimesh.Trimesh) -> NDArray[np.float64]:
    points = surface.sample(int(surface.area / POINT_SPACING**2), seed=0)
    low = surface.bounds[0] - 4 * RADIUS
    is_empty = np.ones(((surface.extents + 8 * RADIUS) / CELL).astype(int), bool)
    is_empty[tuple(((points - low) / CELL).astype(int).T)] = False
    rooms, _ = ndimage.label(ndimage.distance_transform_edt(is_empty, sampling=CELL) > RADIUS)
    is_outside = ndimage.maximum_filter(rooms == rooms[0, 0, 0], size=3)

    places, faces = surface.sample(int(surface.area * BALLS_PER_SQUARE_METRE) + 1, return_index=True, seed=1)
    centres = np.vstack([places + side * RADIUS * surface.face_normals[faces] for side in (1, -1)])
    centres = centres[is_outside[tuple(((centres - low) / CELL).astype(int).T)]]
    clearances, _ = spatial.KDTree(points).query(centres)
    return np.asarray(centres[clearances > 0.98 * RADIUS])


def gaps(path: Path) -> tuple[int, NDArray[np.float64]]:
    """The number of colliders, and each ball's distance from them. It is negative where they reach into the ball."""
    spec = mujoco.MjSpec.from_file(str(path))
    spec.worldbody.add_body(mocap=True).add_geom(name="probe", size=[RADIUS, 0, 0])
    model = spec.compile()
    data = mujoco.MjData(model)
    mujoco.mj_kinematics(model, data)
    probe = model.geom("probe").id
    bodies = model.body_weldid[model.geom_bodyid]
    is_drawn = (model.geom_group == VISUAL_GROUP) & (model.geom_type == mujoco.mjtGeom.mjGEOM_MESH)
    collides = model.geom_group == COLLISION_GROUP
    found = []
    for body in np.unique(bodies[is_drawn]):
        colliders = np.flatnonzero(collides & (bodies == body))
        for centre in resting_balls(surface_of(model, data, np.flatnonzero(is_drawn & (bodies == body)))):
            data.geom_xpos[probe] = centre
            distances = (mujoco.mj_geomDistance(model, data, probe, geom, 0.1, None) for geom in colliders)
            found.append(min(distances, default=0.1))
    return int(collides.sum()), np.array(found)


def compare(method: str, packages: str, urdf: str) -> None:
    def converted(*options: object) -> tuple[float, int, NDArray[np.float64]]:
        with tempfile.TemporaryDirectory() as folder:
            places = "--package-dir", packages, "--out", folder, "--cache-dir", Path(folder, "cache")
            cost = assetbuild("convert", urdf, "--repair", "--format", "mjcf", *places, *options)
            [model] = json.loads(cost.output)["models"]
            return cost.cpu_seconds, *gaps(Path(model["path"], f"{model['name']}.xml"))

    _, count, theirs = converted()
    options = "--collision", method, "--collision-from", "visual", "--probe", "10mm", "--max-shapes", count
    seconds, _, ours = converted(*options)
    errors = [float(1e3 * np.abs(each).mean()) for each in (theirs, ours)]
    row(Path(urdf).stem, count, *errors, *(round(1e3 * max(0.0, each.max())) for each in (theirs, ours)), seconds)


if __name__ == "__main__":
    row("Robot", "Colliders", "Makers' error, mm", "Ours", "Makers' deepest sinking, mm", "Ours", "CPU seconds")
    for path in sys.argv[3:]:
        compare(sys.argv[1], sys.argv[2], path)
