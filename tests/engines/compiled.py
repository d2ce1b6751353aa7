"""Holds a converted MJCF file against its original, both as MuJoCo compiles them."""

import mujoco
import numpy as np


def gap(a, b, floor=0.0):
    a, b = np.asarray(a, float), np.asarray(b, float)
    return np.inf if a.shape != b.shape else np.abs(a - b).max(initial=0) / (max(np.abs(a).max(initial=0), floor) or 1)


def names(model, kind, count):
    return [name for index in range(count) if (name := getattr(model, kind)(index).name)]


def state(model, qpos, qvel, controls):
    data = mujoco.MjData(model)
    data.qpos, data.qvel = qpos, qvel
    for name, control in controls.items():
        index = model.actuator(name).id if isinstance(name, str) else name
        data.ctrl[model.actuator_ctrladr[index]] = control
        if model.actuator_actadr[index] >= 0:
            limits = model.actuator_ctrlrange[index] if model.actuator_ctrllimited[index] else (None, None)
            data.act[model.actuator_actadr[index]] = np.clip(control, *limits)
    model.opt.disableflags |= mujoco.mjtDisableBit.mjDSBL_CONTACT
    mujoco.mj_forward(model, data)
    return data


def tensor(model, data, name):
    axes = data.body(name).ximat.reshape(3, 3)
    return axes * model.body(name).inertia @ axes.T


def reach(model, data, name):
    """How far a body's colliders reach along each axis, both ways."""
    ways, found = np.vstack([np.eye(3), -np.eye(3)]), []
    for index in np.flatnonzero(model.geom_bodyid == model.body(name).id):
        geom, kind = model.geom(index), mujoco.mjtGeom(model.geom_type[index]).name.removeprefix("mjGEOM_")
        local, size = ways @ data.geom_xmat[index].reshape(3, 3), geom.size
        if kind in ("PLANE", "HFIELD") or not (geom.contype[0] or geom.conaffinity[0]):
            continue
        elif kind == "MESH":
            mesh = geom.dataid[0]
            own = (local @ model.mesh_vert[model.mesh_vertadr[mesh] :][: model.mesh_vertnum[mesh]].T).max(1)
        else:
            along = np.abs(local[:, 2]) * size[1]
            own = {
                "SPHERE": size[0],
                "CAPSULE": size[0] + along,
                "CYLINDER": size[0] * np.hypot(local[:, 0], local[:, 1]) + along,
                "BOX": np.abs(local) @ size,
                "ELLIPSOID": np.linalg.norm(local * size, axis=1),
            }[kind]
        found.append(ways @ (data.geom_xpos[index] - data.body(name).xpos) + own)
    return np.max(found, axis=0) if found else []


def differences(original, converted, has_ellipsoids=False):
    """What differs by more than rounding, at a random state."""
    a, b = (mujoco.MjModel.from_xml_path(str(path)) for path in (original, converted))
    if (a.nq, a.nv, a.nu) != (b.nq, b.nv, b.nu):
        return {"sizes": ((a.nq, a.nv, a.nu), (b.nq, b.nv, b.nu))}
    random = np.random.default_rng(1)
    qpos, qvel = a.qpos0 + random.uniform(-0.3, 0.3, a.nq), random.uniform(-1, 1, a.nv)
    mujoco.mj_normalizeQuat(a, qpos)
    controls = {a.actuator(index).name or index: random.uniform(-1.5, 1.5) for index in range(a.nactuator)}
    x, y = state(a, qpos, qvel, controls), state(b, qpos, qvel, controls)
    matrices = [np.zeros((a.nv, a.nv)) for _ in range(2)]
    mujoco.mj_fullM(a, x, matrices[0])
    mujoco.mj_fullM(b, y, matrices[1])
    gaps = {"mass matrix": gap(*matrices), "time step": gap(a.opt.timestep, b.opt.timestep)}
    gaps |= {name: gap(getattr(x, name), getattr(y, name), 1e-9) for name in ("qfrc_bias", "qfrc_actuator")}
    gaps |= {
        name: gap(getattr(x, name), getattr(y, name), 1e-9) for name in ("qfrc_spring", "qfrc_damper", "qfrc_fluid")
    }
    gaps |= {name: gap(getattr(a, name), getattr(b, name)) for name in ("dof_frictionloss", "jnt_limited", "jnt_type")}
    gaps["ranges"] = gap(a.jnt_range[a.jnt_limited > 0], b.jnt_range[b.jnt_limited > 0])
    kept = set(names(b, "body", b.nbody))
    for name in names(a, "body", a.nbody)[1:]:
        if name in kept:
            gaps[f"mass of {name}"] = gap(a.body(name).mass, b.body(name).mass)
            gaps[f"pose of {name}"] = max(
                gap(getattr(x.body(name), it), getattr(y.body(name), it), 1) for it in ("xpos", "xmat")
            )
            if a.body(name).mass[0] > 0:
                gaps[f"centre of {name}"] = gap(x.body(name).xipos, y.body(name).xipos, 1)
                gaps[f"tensor of {name}"] = gap(tensor(a, x, name), tensor(b, y, name))
            gaps[f"colliders of {name}"] = gap(reach(a, x, name), reach(b, y, name)) / (500 if has_ellipsoids else 1)
        elif a.body_weldid[a.body(name).id] and a.body_mocapid[a.body_rootid[a.body(name).id]] < 0:
            gaps[f"lost {name}"] = np.inf
    for name in set(names(a, "site", a.nsite)) & set(names(b, "site", b.nsite)):
        gaps[f"site {name}"] = max(
            gap(getattr(x.site(name), it), getattr(y.site(name), it), 1) for it in ("xpos", "xmat")
        )
    return {name: float(found) for name, found in gaps.items() if not found < 2e-5}
