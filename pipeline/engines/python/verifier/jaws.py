"""Finds a robot's jaws: two facing surfaces that one actuator at the end of a limb brings together."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import mujoco
import numpy as np
from numpy.typing import NDArray

from .contact import stands
from .engines import Array, Entry, Mjcf
from .locomotion import footing
from .rig import Rig

# An actuator is given this long to come to rest at an end of its travel, in seconds.
SHORTEST_STROKE = 0.1
LONGEST_STROKE = 4.0
COLLIDER_GROUP = 3
# The jaws are looked for in this many states along that stroke.
STATIONS = 12
RAYS = 100
# Two surfaces face each other if their normals are within this angle of opposite.
MOST_WEDGE = np.radians(25)
# The gap to grasp in, as a share of the length of the moving jaw.
PREFERRED_GAP = 0.25
# Jaws must close by this share of a gap for it to count, so that they can squeeze what stands in it.
LEAST_CLOSING = 0.3
# A jaw reaches out across the way that it closes by at least this share of its length. A piston does not.
LEAST_REACH = 0.3


@dataclass
class Gap:
    """A place between two jaws."""

    # The state of the robot, the control that holds it there, and the control that closes the jaws.
    qpos: Array
    control: float
    closing_control: float
    center: Array
    # A unit vector from the moving jaw to the other.
    across: Array
    width: float
    # The ids of the moving jaw's body and of the other's.
    bodies: tuple[int, int]


def other_driven_dofs(mjcf: Mjcf, actuator: Entry) -> list[int]:
    others = (each for each in mjcf.manifest.all["actuators"] if each is not actuator and each["drives"] == "joint")
    return [dof for each in others for dof in (mjcf.dof(each["target"]), *mjcf.play(each["target"]))]


def with_only_jaws_free(mjcf: Mjcf, actuator: Entry, step_factor: float, *disabled: str) -> Rig:
    """A rig without gravity in which the base and the other actuators' joints are locked."""
    rig = Rig(mjcf, step_factor, "gravity", *disabled)
    locked = {*other_driven_dofs(mjcf, actuator), *range(6 if mjcf.manifest.floats else 0)}
    return rig.only(set(range(rig.model.nv)) - locked)


def stroke(mjcf: Mjcf, actuator: Entry) -> list[tuple[Array, float]]:
    """The positions at evenly spaced places of an actuator's travel, each with the control that leaves it there."""
    rig = with_only_jaws_free(mjcf, actuator, 1.0, "contact").start()
    own = rig.data.actuator(actuator["name"])
    gear = rig.model.actuator(actuator["name"]).gear[0]
    for own.ctrl in actuator["control_range"]:
        states = []
        for time in rig.run(LONGEST_STROKE):
            states.append((rig.data.qpos.copy(), float(own.length[0] / gear)))
            if time > actuator["delay"] + SHORTEST_STROKE and abs(own.velocity[0] / gear) < 1e-4:
                break
    lengths = np.array([length for _, length in states])
    chosen = [states[np.abs(lengths - length).argmin()] for length in np.linspace(lengths[0], lengths[-1], STATIONS)]
    return [(qpos, actuator["kp"] * length / actuator["gain"]) for qpos, length in chosen]


def cast(model: Any, data: Any, start: Array, direction: Array) -> tuple[float, int, Array]:
    """The distance to the first collider along a ray, the id of its rigid body, and its normal. A miss has id -1."""
    geom, normal = np.zeros(1, np.int32), np.zeros(3)
    distance = mujoco.mj_ray(
        model, data, start, direction, np.eye(6, dtype=np.uint8)[COLLIDER_GROUP], True, -1, geom, normal
    )
    return distance, int(model.body_weldid[model.geom_bodyid[geom[0]]]) if geom[0] >= 0 else -1, normal


class Search:
    """Looks for gaps along one stroke."""

    def __init__(self, mjcf: Mjcf, stations: list[tuple[Array, float]], closing_control: float) -> None:
        self.model, self.stations, self.closing_control = mjcf.model, stations, closing_control
        self.states = [mujoco.MjData(self.model) for _ in stations]
        for data, (qpos, _) in zip(self.states, stations, strict=True):
            data.qpos[:] = qpos
            mujoco.mj_kinematics(self.model, data)

    def moving_bodies(self) -> list[int]:
        first, last = self.states[0], self.states[-1]
        moves = np.abs(np.hstack([first.xpos - last.xpos, first.xmat - last.xmat])).max(axis=1) > 1e-4
        return sorted({int(self.model.body_weldid[body]) for body in np.flatnonzero(moves)})

    def colliders(self, body: int) -> NDArray[np.intp]:
        model = self.model
        return np.flatnonzero((model.body_weldid[model.geom_bodyid] == body) & (model.geom_group == COLLIDER_GROUP))

    def carried(self, body: int, point: Array, station: int, later: int) -> Array:
        """Where a point of a body at one station is at a later one."""
        before, after = self.states[station].body(body), self.states[later].body(body)
        return np.array(after.xpos + after.xmat.reshape(3, 3) @ before.xmat.reshape(3, 3).T @ (point - before.xpos))

    def gaps(self, body: int, station: int) -> Iterator[Gap]:
        """The gaps in front of a moving body."""
        model, data = self.model, self.states[station]
        geoms = self.colliders(body)
        random = np.random.default_rng(0)
        for geom in np.resize(geoms, RAYS if len(geoms) else 0):
            middle, half = model.geom_aabb[geom].reshape(2, 3)
            inside = data.geom_xpos[geom] + data.geom_xmat[geom].reshape(3, 3) @ (
                middle + half * random.uniform(-1, 1, 3)
            )
            motion = self.carried(body, inside, station, station + 1) - inside
            if np.linalg.norm(motion) < 1e-6:
                continue
            # The ray comes from just ahead of the geom, against its motion, and so finds its leading face.
            way, normal = motion / np.linalg.norm(motion), np.zeros(3)
            start = inside + 2 * np.linalg.norm(half) * way
            if model.geom_type[geom] == mujoco.mjtGeom.mjGEOM_MESH:
                distance = mujoco.mj_rayMesh(model, data, geom, start, -way, normal)
            else:
                placement = data.geom_xpos[geom], data.geom_xmat[geom], model.geom_size[geom]
                distance = mujoco.mju_rayGeom(*placement, start, -way, model.geom_type[geom], normal)
            if (
                distance >= 0
                and normal @ way > 0.5
                and (gap := self.gap(body, station, start - distance * way, normal))
            ):
                yield gap

    def gap(self, body: int, station: int, point: Array, normal: Array) -> Gap | None:
        """The gap in front of a point on a moving body, if another body faces it there and the two close in."""
        width, other, other_normal = cast(self.model, self.states[station], point + 1e-6 * normal, normal)
        if other in (-1, body) or other_normal @ normal > -np.cos(MOST_WEDGE):
            return None
        ends = [(body, point), (other, point + width * normal)]
        own_end, other_end = (self.carried(each, end, station, len(self.states) - 1) for each, end in ends)
        if (other_end - own_end) @ normal > (1 - LEAST_CLOSING) * width:
            return None
        qpos, control = self.stations[station]
        return Gap(qpos, control, self.closing_control, point + width / 2 * normal, -other_normal, width, (body, other))

    def best_gaps(self, body: int) -> list[Gap]:
        """For each station that has one, the gap to grasp in. Those of the preferred width come first."""
        model, first = self.model, self.states[0]
        geoms = self.colliders(body)
        reaches = np.linalg.norm(first.geom_xpos[geoms] - first.xpos[body], axis=1) + model.geom_rbound[geoms]
        length = reaches.max(initial=0)
        best = []
        for station, data in enumerate(self.states[:-1]):
            found = [gap for gap in self.gaps(body, station) if gap.width < length]
            centers = np.array([gap.center for gap in found]).reshape(-1, 3)
            reach = np.array([np.linalg.norm(np.cross(gap.center - data.xpos[body], gap.across)) for gap in found])
            if len(found) > 2 and reach.max() > LEAST_REACH * length:
                # The spot lies between the middle of the faces and their tips.
                spot = (centers.mean(axis=0) + centers[reach > 0.75 * reach.max()].mean(axis=0)) / 2
                best.append(found[np.linalg.norm(centers - spot, axis=1).argmin()])
        return sorted(best, key=lambda gap: abs(np.log(gap.width / (PREFERRED_GAP * length))))


def lineage(model: Any, body: int) -> set[int]:
    """A body and all that carry it."""
    bodies = {0}
    while body:
        bodies.add(body)
        body = int(model.body_parentid[body])
    return bodies


def find(mjcf: Mjcf) -> list[tuple[Entry, list[Gap]]]:
    """Each actuator that closes jaws, with the places to grasp in, the best first."""
    model, manifest = mjcf.model, mjcf.manifest
    poses = range(len(manifest.pose_names)) if stands(mjcf) else []
    feet = {body for key in poses for body in footing(mjcf, key).bodies}
    on_joints = [each for each in manifest.all["actuators"] if each["drives"] == "joint"]
    driven = {each["name"]: int(model.joint(each["target"]).bodyid[0]) for each in on_joints}
    # An arm's or a leg's joint carries a foot or another actuator. A jaw's does not.
    of_limbs = {body for end in driven.values() for body in lineage(model, end) - {end}}
    of_limbs |= {body for foot in feet for body in lineage(model, foot)}
    of_limbs &= set(driven.values())
    grippers = []
    for actuator in manifest.all["actuators"]:
        has_ends = actuator["drives"] == "tendon" or manifest.joints[actuator["target"]]["range"]
        if actuator["control_range"] and has_ends and driven.get(actuator["name"]) not in of_limbs:
            gaps = gaps_of(mjcf, actuator, of_limbs)
            if gaps:
                grippers.append((actuator, gaps))
    return grippers


def gaps_of(mjcf: Mjcf, actuator: Entry, of_limbs: set[int]) -> list[Gap]:
    """`of_limbs` are the bodies on the driven joints of arms and legs. No such joint may lie between two jaws."""
    model, stations = mjcf.model, stroke(mjcf, actuator)
    lowest, highest = actuator["control_range"]
    searches = [Search(mjcf, stations, highest), Search(mjcf, stations[::-1], lowest)]
    # A linkage may carry another actuator although its own joint does not. It then lifts a hand, and is no jaw.
    mounts = {
        int(model.body_weldid[model.body_parentid[model.dof_bodyid[dof]]]) for dof in other_driven_dofs(mjcf, actuator)
    }
    if mounts.intersection(searches[0].moving_bodies()):
        return []
    # Of a linkage's bars, the fingertip is the one farthest from the root.
    for body in sorted(searches[0].moving_bodies(), key=lambda body: -len(lineage(model, body))):
        for search in searches:
            gaps = search.best_gaps(body)
            gaps = [gap for gap in gaps if not (lineage(model, body) ^ lineage(model, gap.bodies[1])) & of_limbs]
            if gaps:
                return gaps
    return []
