"""Links that are proved never to meet, against MuJoCo's own distances."""

import itertools
import json

import mujoco
import numpy as np
import pytest
from conftest import ROOT

SAMPLES = 300
# How far the manual says that a joint may pass its range, and how far apart the links then stay.
OVERRUNS = {mujoco.mjtJoint.mjJNT_HINGE: np.radians(10), mujoco.mjtJoint.mjJNT_SLIDE: 0.01}
CLEARANCE = 1e-3


def scatter(model, data, joints, random):
    """Half of the positions are at the ends of the travel, where links most often come closest."""
    names = {joint["name"] for joint in joints}
    for joint in map(model.joint, range(model.njnt)):
        overrun = OVERRUNS.get(mujoco.mjtJoint(joint.type[0]))
        # The joints that stand for a gear's play are not in the manifest, and have no overrun of their own.
        if overrun is None or joint.name not in names:
            continue
        lower, upper = joint.range + [-overrun, overrun] if joint.limited[0] else (-np.pi, np.pi)
        data.qpos[joint.qposadr[0]] = lower + (upper - lower) * np.clip(random.uniform(-0.5, 1.5), 0, 1)
    mujoco.mj_kinematics(model, data)


def colliders(model, link):
    return np.flatnonzero((model.geom_bodyid == model.body(link).id) & (model.geom_contype != 0))


@pytest.mark.parametrize("name", ["arm", "arm_with_gripper", "gripper", "humanoid", "quadruped", "rover", "tentacle"])
def test_proved_links_keep_their_distance_beyond_their_ranges(build, name):
    stem = build(ROOT / "recipes" / f"{name}.yaml")
    manifest = json.loads((stem.parent / "manifest.json").read_text())
    model = mujoco.MjModel.from_xml_path(f"{stem}.xml")
    pairs = []
    for exclusion in manifest["exclusions"]:
        if exclusion["reason"] == "never":
            pairs += itertools.product(*(colliders(model, link) for link in exclusion["links"]))
    assert pairs

    data, random = mujoco.MjData(model), np.random.default_rng(0)
    for _ in range(SAMPLES):
        scatter(model, data, manifest["joints"], random)
        nearest = min(mujoco.mj_geomDistance(model, data, *pair, 2 * CLEARANCE, None) for pair in pairs)
        assert nearest > 0.99 * CLEARANCE
