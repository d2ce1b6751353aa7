"""The three formats against each other and against the manifest."""

from collections.abc import Iterator
from typing import Any
from xml.etree import ElementTree

import mujoco
import numpy as np
import pinocchio

from .engines import Entry, Mjcf, Urdf, rotation_of
from .results import Deviation, Result, at_worst
from .rig import Rig
from .stage import Stage

# In metres, radians or a ratio. USD holds 32-bit floats.
CLOSE = 2e-5
UNLIMITED = 1e29
# The follower of a mimic has limits as far out as this in USD, where it has none.
ENDLESS_RANGE = 1e9


def gap(a: Any, b: Any, scale: float = 1.0) -> float:
    if a is None or b is None:
        return 0.0 if a is b else np.inf
    return float(np.abs(np.subtract(a, b)).max() / scale)


def relative_gap(found: Any, declared: Any) -> float:
    return gap(found, declared, 1.0 if declared is None else np.abs(declared).max() or 1.0)


def kinematics(mjcf: Mjcf, urdf: Urdf, usd: Stage) -> Iterator[Deviation]:
    for positions in mjcf.manifest.samples():
        others = {"URDF": urdf.poses(positions), "USD": usd.poses(positions)}
        for name, found in mjcf.poses(positions).items():
            scale = max(1.0, float(np.linalg.norm(found[:3, 3])))
            yield from (
                (gap(found, poses.get(name), scale), f"{name}: {label} and MJCF") for label, poses in others.items()
            )
    zero = usd.poses(dict.fromkeys(mjcf.manifest.joints, 0.0))
    # A floating root may start anywhere.
    first = next(iter(usd.bodies))
    to_zero = zero[first] @ np.linalg.inv(usd.authored(usd.bodies[first])) if mjcf.manifest.floats else np.eye(4)
    for name, body in usd.bodies.items():
        yield (
            gap(to_zero @ usd.authored(body), zero[name], max(1.0, np.abs(zero[name]).max())),
            f"{name}: USD's transform and its joints",
        )


def inertials(mjcf: Mjcf, urdf: Urdf, usd: Stage) -> Iterator[Deviation]:
    def differences(found: tuple[Any, Any, Any], mass: float, center: Any, tensor: Any) -> float:
        return max(gap(found[0], mass, mass), gap(found[1], center), gap(found[2], tensor, np.trace(tensor)))

    merged: dict[int, Any] = {}
    for name, link in mjcf.manifest.links.items():
        if link["mass"]:
            declared = link["mass"], np.array(link["center_of_mass"], float), np.array(link["inertia"], float)
            body, frame = mjcf.model.body(name), urdf.model.frames[urdf.links[name]]
            axes = rotation_of(body.iquat)
            yield (
                differences((body.mass[0], body.ipos, axes @ np.diag(body.inertia) @ axes.T), *declared),
                f"{name} in MJCF",
            )
            yield differences(usd.inertial(name), *declared), f"{name} in USD"
            # Pinocchio joins links across fixed joints.
            placed = frame.placement.act(pinocchio.Inertia(*declared))
            merged[frame.parentJoint] = (
                name,
                placed + merged[frame.parentJoint][1] if frame.parentJoint in merged else placed,
            )
    for joint, (name, whole) in merged.items():
        found = urdf.model.inertias[joint]
        yield (
            differences((found.mass, found.lever, found.inertia), whole.mass, whole.lever, whole.inertia),
            f"{name} in URDF",
        )


def limits(mjcf: Mjcf, urdf: Urdf, usd: Stage) -> Iterator[Deviation]:
    actuators = {each["target"]: each for each in mjcf.manifest.all["actuators"]}
    tags = {joint.get("name"): joint.find("mimic") for joint in ElementTree.parse(urdf.path).findall("joint")}
    for name, joint in mjcf.manifest.singles.items():
        declared = joint | {"mimic": joint["mimic"] and [joint["mimic"]["multiplier"], joint["mimic"]["offset"]]}
        declared["stiffness"] = joint["spring"]["stiffness"] if joint["spring"] else 0
        if name in actuators:
            declared["sum of gains"] = [actuators[name]["kp"] + declared["stiffness"], actuators[name]["kv"]]
        formats = {
            "MJCF": in_mjcf(mjcf, joint),
            "URDF": in_urdf(urdf, joint, tags[name]),
            "USD": in_usd(usd, joint, name in actuators),
        }
        for label, figures in formats.items():
            for what, found in figures.items():
                if what == "mimic" and declared[what]:
                    # A screw turns by hundreds of radians in a metre, which USD holds to seven digits.
                    error = gap(found, declared[what], max(1.0, abs(declared[what][0])))
                else:
                    error = (gap if what in ("range", "mimic") else relative_gap)(found, declared[what])
                yield error, f"the {what} of {name} in {label}"


def in_mjcf(mjcf: Mjcf, joint: Entry) -> Entry:
    model, own = mjcf.model, mjcf.model.joint(joint["name"])
    coupled = np.flatnonzero((model.eq_type == int(mujoco.mjtEq.mjEQ_JOINT)) & (model.eq_obj1id == own.id))
    leader = joint["mimic"] and model.joint(joint["mimic"]["joint"]).id
    return {
        "range": own.range if own.limited[0] else None,
        "effort": model.jnt_actfrcrange[own.id, 1] if model.jnt_actfrclimited[own.id] else None,
        "mimic": next((model.eq_data[each, 1::-1] for each in coupled if model.eq_obj2id[each] == leader), None),
        "damping": own.damping[0],
        "armature": own.armature[0],
        "stiffness": own.stiffness[0],
    }


def in_urdf(urdf: Urdf, joint: Entry, mimic: Any) -> Entry:
    model, own = urdf.model, urdf.joints[joint["name"]]
    effort, follows = (
        model.upperEffortLimit[own.idx_v],
        mimic is not None and mimic.get("joint") == (joint["mimic"] or {}).get("joint"),
    )
    figures = {
        "effort": effort if 0 < effort < UNLIMITED else None,
        "mimic": [float(mimic.get(key)) for key in ("multiplier", "offset")] if follows else None,
        "damping": model.damping[own.idx_v],
        "friction": max(model.upperDryFrictionLimit[own.idx_v], 0),
    }
    if joint["range"] or joint["type"] != "prismatic":  # URDF must give a slide some range
        figures["range"] = (
            [model.lowerPositionLimit[own.idx_q], model.upperPositionLimit[own.idx_q]] if own.nq == 1 else None
        )
    return figures


def in_usd(usd: Stage, joint: Entry, is_driven: bool) -> Entry:
    own, unit = usd.joints[joint["name"]], 1.0 if joint["type"] == "prismatic" else np.pi / 180
    is_limited = own.limit.enabled and own.limit.upper < ENDLESS_RANGE
    stiffness = own.drive.stiffness / unit if own.drive.enabled else 0
    effort = own.drive.forceLimit if own.drive.enabled and own.drive.forceLimit < UNLIMITED else None
    figures: Entry = {"range": [own.limit.lower * unit, own.limit.upper * unit] if is_limited else None}
    # One drive holds the spring and the actuator, so its limit is not that of the actuator alone.
    if not joint["spring"]:
        figures["effort"] = effort
    if is_driven:
        figures["sum of gains"] = [stiffness, own.drive.damping / unit]
    else:
        figures["stiffness"] = stiffness
    if joint["mimic"]:
        prim = usd.prim(own.primPath)
        leaders = [usd.name(path) for path in prim.GetRelationship("newton:mimicJoint").GetTargets()]
        follows = leaders == [joint["mimic"]["joint"]]
        slope, offset = (prim.GetAttribute(f"newton:mimicCoef{power}").Get() for power in (1, 0))
        figures["mimic"] = [slope, offset * unit] if follows else None
    return figures


def couplings(mjcf: Mjcf) -> Iterator[Deviation]:
    """What only MJCF holds, against the manifest."""
    model, manifest = mjcf.model, mjcf.manifest.all
    for name, (first, *_) in mjcf.manifest.balls.items():
        own = model.joint(name)
        yield (
            gap(own.range[1] if own.limited[0] else None, first["range"] and first["range"][1]),
            f"the range of {name}",
        )
    for actuator in manifest["actuators"]:
        own = model.actuator(actuator["name"])
        yield (
            relative_gap(own.ctrlrange if own.ctrllimited[0] else None, actuator["control_range"]),
            f"the control range of {own.name}",
        )
    between_sites = np.flatnonzero((model.eq_objtype == int(mujoco.mjtObj.mjOBJ_SITE)) & model.eq_active0)
    joined = [
        [model.body(model.site_bodyid[ends[each]]).name for ends in (model.eq_obj1id, model.eq_obj2id)]
        for each in between_sites
    ]
    for each in manifest["loops"]:
        yield (
            (0.0 if joined.count(each["links"]) > (each["type"] == "revolute") else np.inf),
            f"the equalities of {each['name']}",
        )
    for tendon in manifest["tendons"]:
        own, name = model.tendon(tendon["name"]).id, tendon["name"]
        spring = tendon["spring"] or {"stiffness": 0, "rest": model.tendon_lengthspring[own, 1]}
        pairs = [
            (model.tendon_range[own] if model.tendon_limited[own] else None, tendon["range"]),
            (model.tendon_stiffness[own], spring["stiffness"]),
            (model.tendon_lengthspring[own, 1], spring["rest"]),
            (model.tendon_damping[own], tendon["damping"]),
            (model.tendon_frictionloss[own], tendon["friction"]),
        ]
        yield from ((relative_gap(*pair), f"the tendon {name}") for pair in pairs)
        for positions in mjcf.manifest.samples():
            data = mjcf.state(positions)
            points = np.array([data.site(frame).xpos for frame in tendon["path"] or []]).reshape(-1, 3)
            length = np.linalg.norm(np.diff(points, axis=0), axis=1).sum()
            length += sum(positions[joint] * lever for joint, lever in (tendon["joints"] or {}).items())
            yield gap(data.ten_length[own], length), f"the length of {name}"


def geometry(mjcf: Mjcf, urdf: Urdf, usd: Stage) -> Iterator[Deviation]:
    own = mjcf.outlines()
    for label, other in (("URDF", urdf.outlines()), ("USD", usd.outlines())):
        for key in own.keys() | other.keys():
            yield (
                gap(own.get(key), other.get(key)),
                f"the {'colliders' if key[1] else 'visuals'} of {key[0]}: {label} and MJCF",
            )


def mass_matrix(mjcf: Mjcf, urdf: Urdf) -> Iterator[Deviation]:
    """Without the rotors, which URDF lacks."""
    rig, names = Rig(mjcf, 1.0), list(mjcf.manifest.joints)
    rig.add_armature(range(rig.model.nv), -rig.model.dof_armature)
    rig.model.tendon_armature[:] = 0
    for positions in mjcf.manifest.samples() if names else []:
        full, rates, expected = rig.place(positions).mass_matrix(), mjcf.rates(positions), urdf.mass_matrix(positions)
        scale = np.sqrt(expected.diagonal())
        errors = np.abs(rates.T @ full @ rates - expected) / np.outer(scale, scale)
        yield from zip(errors.max(axis=1), names, strict=True)


def compare(mjcf: Mjcf, urdf: Urdf, usd: Stage) -> Iterator[Result]:
    yield at_worst("kinematics", kinematics(mjcf, urdf, usd), CLOSE)
    yield at_worst("inertials", inertials(mjcf, urdf, usd), CLOSE)
    yield at_worst("limits", limits(mjcf, urdf, usd), CLOSE)
    yield at_worst("couplings", couplings(mjcf), CLOSE)
    yield at_worst("geometry", geometry(mjcf, urdf, usd), CLOSE)
    yield at_worst("mass-matrix", mass_matrix(mjcf, urdf), 10 * CLOSE)
