"""Machines do in MuJoCo what their recipes say."""

import mujoco
import numpy as np
import pytest
import trimesh
from conftest import ROOT
from numpy.testing import assert_allclose


def load(stem, key=None):
    model = mujoco.MjModel.from_xml_path(str(stem.parent / "scene.xml"))
    data = mujoco.MjData(model)
    if key:
        mujoco.mj_resetDataKeyframe(model, data, model.key(key).id)
    mujoco.mj_forward(model, data)
    return model, data


def simulate(model, data, seconds):
    mujoco.mj_step(model, data, nstep=round(seconds / model.opt.timestep))
    assert not any(warning.number for warning in data.warning)


@pytest.mark.parametrize(
    "motor",
    [
        "stall_torque: 0.12 N*m, no_load_speed: 600 rad/s",
        "torque_constant: 20 mNm/A, resistance: 2 ohm",
        "speed_constant: 477.465 rpm/V, resistance: 2000 mohm",
    ],
)
def test_a_dc_motor_follows_its_torque_speed_line(build, motor):
    actuator = f"type: dc_motor, voltage: 12 V, {motor}, gear_ratio: 30, efficiency: 80%, rotor_inertia: 10 g*cm^2"
    model, data = load(
        build(f"""
name: m
links: {{stator: {{}}, wheel: {{shape: {{cylinder: {{radius: 0.05, length: 0.01}}}}, mass: 1, collision: none}}}}
joints: {{shaft: {{type: continuous, parent: stator, child: wheel, axis: z, actuator: {{{actuator}}}}}}}""")
    )
    assert model.dof_armature[0] == pytest.approx(1e-6 * 30**2)
    stall, free = 0.12 * 30 * 0.8, 600 / 30
    for volts, share in [(12, 0), (12, 0.3), (12, 0.9), (6, 0.2), (-12, -0.5), (20, 0)]:
        data.ctrl[0], data.qfrc_applied[0] = volts, -share * stall
        simulate(model, data, 1)
        assert data.qvel[0] == pytest.approx(free * (min(volts, 12) / 12 - share), rel=0.01)


def test_the_gripper_lifts_a_cube_with_its_loops_closed(build):
    model, data = load(
        build("""
name: m
links: {post: {}, carriage: {shape: {sphere: 10 mm}, mass: 0.1, collision: none}}
joints:
  lift: {type: prismatic, parent: post, child: carriage, xyz: [0, 0, 135 mm], axis: z, range: [0, 0.2],
         actuator: {type: position, kp: 3000, kv: 60}}
instances:
  hand: {recipe: $ROOT/recipes/gripper.yaml, prefix: "", parent: carriage, rpy: [180 deg, 0, 0]}
passthrough:
  mjcf: |
    <worldbody>
      <body name="cube" pos="0 0 0.015"><freejoint/><inertial pos="0 0 0" mass="0.2" diaginertia="3e-5 3e-5 3e-5"/>
        <geom type="box" size="0.015 0.015 0.015"/></body>
    </worldbody>"""),
        "open",
    )
    gaps = []
    for actuator, targets in [("left_knuckle", [np.radians(-19)] * 1000), ("lift", np.linspace(0, 0.1, 1500))]:
        for target in targets:
            data.actuator(actuator).ctrl = target
            mujoco.mj_step(model, data)
            for side in ("left", "right"):
                gaps.append(data.site(f"{side}_closing_pin_parent").xpos - data.site(f"{side}_closing_pin_child").xpos)
    assert data.body("cube").xpos[2] > 0.11 and np.linalg.norm(gaps, axis=1).max() < 1e-4
    assert min(data.sensor("left_touch").data[0], data.sensor("right_touch").data[0]) > 5


@pytest.mark.parametrize(("name", "feet"), [("quadruped", 4), ("humanoid", 2)])
def test_a_legged_robot_stands_for_ten_seconds(build, name, feet):
    model, data = load(build(ROOT / "recipes" / f"{name}.yaml"), "stand")
    height = data.qpos[2]
    simulate(model, data, 10)
    assert data.qpos[2] > 0.95 * height and data.qpos[3] > 0.999 and np.abs(data.qvel).max() < 0.01
    assert len(set(model.geom_bodyid[data.contact.geom].flat) - {0}) == feet
    assert_allclose(data.sensor("imu_accelerometer").data, [0, 0, 9.81], atol=0.5)


LIMB = """
defaults: {material: brass, collision: {max_hulls: 2, tolerance: 20 mm}}
links:
  mount: {}
  upper: {source: ROOT/assets/arm/finger.step, xyz: [0.01, 0.02, 0.03], rpy: [0.3, 0.5, 0.7]}
  lower:
    inertial: {mass: 0.1, center_of_mass: [0.01, 0.02, -0.03], products: negative,
               inertia: {ixx: 4e-5, iyy: 5e-5, izz: 6e-5, ixy: 1e-5, ixz: -5e-6, iyz: 8e-6}}
  tip:
    collision: {max_hulls: 1}
    parts: [{source: ROOT/assets/arm/finger.step, rpy: [1, 0, 2]}, {shape: {box: [0.01, 0.02, 0.03]}, xyz: [0, .03, 0]}]
joints:
  hip: {type: revolute, parent: mount, child: upper, rpy: [0.2, -0.4, 0.9], axis: [1, 2, 3], range: [-0.3, 1.1]}
  slide: {type: prismatic, parent: upper, child: lower, xyz: [0.1, 0.05, 0], axis: [3, -1, 2], range: [-0.01, 0.03],
          spring: {stiffness: 50, rest: 0.01}}
  ankle: {type: continuous, parent: lower, child: tip, xyz: [0, 0.1, 0.02], rpy: [1, 0.1, 0], axis: x}
"""


@pytest.mark.parametrize("axis", "xyz")
def test_a_mirrored_limb_moves_and_looks_like_a_mirror_image(build, failures, tmp_path, axis):
    (tmp_path / "limb.yaml").write_text(LIMB.replace("ROOT", str(ROOT)))
    limb = f"recipe: {tmp_path}/limb.yaml, parent: body"
    stem = build(f"name: m\nlinks: {{body: {{}}}}\ninstances: {{left: {{{limb}}}, right: {{{limb}, mirror: {axis}}}}}")
    assert not failures(stem).keys() & {"load", "kinematics", "inertials", "limits", "geometry", "mass-matrix"}
    model, data = load(stem)
    mirror = 1 - 2 * np.eye(3)["xyz".index(axis)]
    model.opt.gravity = np.array([3.0, 5.0, -8.0]) * (mirror > 0)
    model.opt.disableflags |= int(mujoco.mjtDisableBit.mjDSBL_CONTACT)
    data.qvel = [4, 0.1, -5] * 2
    simulate(model, data, 0.5)
    assert_allclose(data.qpos[:3], data.qpos[3:], atol=1e-5)

    def corners(name):
        geoms = np.flatnonzero((model.geom_bodyid == model.body(name).id) & (model.geom_dataid >= 0))
        meshes = [model.mesh_vert[model.mesh_vertadr[m] :][: model.mesh_vertnum[m]] for m in model.geom_dataid[geoms]]
        return [v @ data.geom_xmat[g].reshape(3, 3).T + data.geom_xpos[g] for g, v in zip(geoms, meshes, strict=True)]

    skew = np.random.default_rng(0).normal(size=(3, 20))
    for link in ("upper", "lower", "tip"):
        assert_allclose(data.body(f"left_{link}").xipos * mirror, data.body(f"right_{link}").xipos, atol=1e-6)
        for left, right in zip(corners(f"left_{link}"), corners(f"right_{link}"), strict=True):
            assert_allclose(
                (left * mirror @ skew).max(axis=0), (right @ skew).max(axis=0), atol=2e-3 if link == "tip" else 1e-5
            )
    images = list(stem.parent.glob("meshes/*/*mirrored.obj"))
    assert len(images) > 1 and all(trimesh.load_mesh(path).volume > 0 for path in images)


def test_sensors_read_what_they_stand_for(build):
    model, data = load(
        build("""
name: m
links:
  post: {shape: {box: [0.02, 1, 1]}, mass: 50, xyz: [0.51, 0, 0]}
  table: {shape: {sphere: 0.02}, mass: 2, xyz: [0, 0, 0.3]}
joints:
  spin: {type: continuous, parent: post, child: table, axis: z, damping: 0.1, actuator: {type: torque, delay: 100 ms}}
frames: {eye: {link: table, xyz: [0.1, 0, 0]}}
sensors:
  now: {type: joint_position, joint: spin, noise: 1 deg}
  late: {type: joint_position, joint: spin, latency: 50 ms}
  held: {type: joint_position, joint: spin, rate: 10 Hz}
  speed: {type: joint_velocity, joint: spin}
  torque: {type: joint_torque, joint: spin}
  where: {type: pose, frame: eye}
  imu: {type: imu, frame: eye}
  load: {type: force_torque, frame: eye}
  range: {type: range_finder, frame: eye}
  view: {type: camera, frame: eye, fov: 50 deg, resolution: [320, 200]}""")
    )
    read = lambda name: data.sensor(name).data  # noqa: E731
    assert read("range")[0] == pytest.approx(0.4) and read("load_force")[2] == pytest.approx(2 * 9.81)
    assert model.sensor("now").noise[0] == pytest.approx(np.radians(1)) and model.camera("view").fovy[
        0
    ] == pytest.approx(50)
    assert_allclose(
        data.camera("view").xmat.reshape(3, 3) @ [[0, 0], [0, 1], [-1, 0]], [[1, 0], [0, 0], [0, 1]], atol=1e-9
    )
    data.ctrl[0] = 0.2
    simulate(model, data, 0.09)
    assert read("torque")[0] == 0
    simulate(model, data, 0.5)
    assert_allclose([read("torque")[0], read("speed")[0], read("imu_gyro")[2]], [0.2, 2, 2], rtol=1e-3)
    assert_allclose(read("imu_accelerometer"), [-0.4, 0, 9.81], atol=1e-3)
    assert_allclose(read("now")[0] - [read("late")[0], read("held")[0]], [0.1, 0.176], atol=0.005)
    assert_allclose(read("where_position")[:2], 0.1 * np.array([np.cos(read("now")[0]), np.sin(read("now")[0])]))


def test_the_default_time_step_keeps_a_stiff_servo_stable(build, failures):
    stem = build("""
name: m
links: {post: {}, flap: {shape: {box: [40 mm, 10 mm, 2 mm]}, material: pla, xyz: [20 mm, 0, 0]}}
joints: {hinge: {type: revolute, parent: post, child: flap, axis: y, range: [-1, 1], actuator: {type: position, kp: 5}}}
poses: {up: {hinge: -0.5}}""")
    model, data = load(stem, "up")
    data.ctrl[0] = -0.4
    simulate(model, data, 1)
    assert model.opt.timestep < 0.002 and abs(data.qpos[0] + 0.4) < 0.13


def test_a_tendon_follows_the_link_and_not_the_motor(build):
    model, data = load(
        build("""
name: m
links: {post: {}, arm: {shape: {sphere: 0.02}, mass: 1, xyz: [0.2, 0, 0], collision: none}}
joints:
  j: {type: continuous, parent: post, child: arm, axis: y,
      actuator: {type: position, kp: 100, kv: 2, armature: 0.01, backlash: 0.1, compliance: {stiffness: 9, damping: 1}}}
tendons: {t: {joints: {j: 0.1}}}""")
    )
    simulate(model, data, 3)
    assert data.qpos[1:].sum() > 0.2 and data.ten_length[0] == pytest.approx(0.1 * data.qpos.sum(), rel=1e-3)


def test_a_sprung_ball_with_no_damping_gains_no_energy(build, failures):
    rod = "shape: {box: [0.02, 0.02, 0.2]}, xyz: [0, 0, -0.1], material: aluminium"
    joint = "type: ball, parent: post, child: rod, spring: {stiffness: 100}"
    recipe = f"name: m\nlinks: {{post: {{}}, rod: {{{rod}}}}}\njoints: {{j: {{{joint}}}}}\n"
    assert failures(build(recipe + "poses: {p: {j: [0.1, 0.1, 0.1]}}")) == {}
