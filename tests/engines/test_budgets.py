"""One budget of colliders, and the formats that have simpler ones, as MuJoCo and Pinocchio see them."""

import json

import mujoco
import numpy as np
import pinocchio
import pytest
import yaml
from conftest import ROOT

ARM = ROOT / "recipes/arm.yaml"
BALL_RADIUS = 0.004
CART = """
name: cart
base: floating
defaults: {material: pla}
collision: {method: %s, max_shapes: 12, probe: 5 mm}
parts:
  tyre: {source: $ROOT/tests/data/tube.step, scale: [1, 1, 0.2], friction: 1.2}
  spoke: {shape: {box: [34 mm, 2 mm, 2 mm]}}
links:
  frame: {shape: {box: [0.1, 0.02, 0.01]}}
  wheel: {parts: [{part: tyre, xyz: [0, 0, 0]}, spoke]}
joints:
  axle: {type: continuous, parent: frame, child: wheel, xyz: [0, 0.05, 0], rpy: [90 deg, 0, 0], axis: z}
"""


def collider_types(model):
    return [mujoco.mjtGeom(kind).name.removeprefix("mjGEOM_") for kind in model.geom_type[model.geom_group == 3]]


def with_ball(path):
    spec = mujoco.MjSpec.from_file(str(path))
    spec.worldbody.add_body(mocap=True).add_geom(name="ball", size=[BALL_RADIUS, 0, 0], contype=0, conaffinity=0)
    model = spec.compile()
    data = mujoco.MjData(model)
    mujoco.mj_kinematics(model, data)
    return model, data


def drawn_points(model, data, body):
    """Corners and middles of triangles of a body's visual meshes, in the world."""
    points = []
    for geom in np.flatnonzero((model.geom_bodyid == body) & (model.geom_group == 2)):
        mesh = model.mesh(model.geom_dataid[geom])
        vertices = model.mesh_vert[mesh.vertadr[0] :][: mesh.vertnum[0]]
        middles = vertices[model.mesh_face[mesh.faceadr[0] :][: mesh.facenum[0]]].mean(axis=1)
        points.append(np.vstack([vertices, middles]) @ data.geom_xmat[geom].reshape(3, 3).T + data.geom_xpos[geom])
    points = np.vstack(points)
    return points[:: len(points) // 150 + 1]


def worst_gap(path):
    """How far any drawn point of the robot lies outside its link's colliders."""
    model, data = with_ball(path)
    ball = model.geom("ball").id
    worst = 0.0
    for body in np.unique(model.geom_bodyid[model.geom_group == 2]):
        colliders = np.flatnonzero((model.geom_bodyid == body) & (model.geom_group == 3))
        for point in drawn_points(model, data, body):
            data.geom_xpos[ball] = point
            gap = min(mujoco.mj_geomDistance(model, data, ball, geom, 1.0, None) for geom in colliders)
            worst = max(worst, gap + BALL_RADIUS)
    return worst


@pytest.mark.parametrize(
    ("method", "kinds"),
    [
        ("decompose", {"MESH"}),
        ("spheres", {"SPHERE"}),
        ("primitives, kinds: [box, capsule]", {"BOX", "CAPSULE"}),
    ],
)
def test_the_arm_is_covered_within_its_budget(build, method, kinds):
    stem = build(f"include: $ROOT/recipes/arm.yaml\ncollision: {{method: {method}, max_shapes: 24}}")
    types = collider_types(mujoco.MjModel.from_xml_path(f"{stem}.xml"))
    assert 20 <= len(types) <= 24 and set(types) <= kinds
    # The visuals are themselves within 0.1 mm of the parts.
    assert worst_gap(f"{stem}.xml") < 1.5e-4


def test_the_check_of_covering_fails_on_colliders_that_are_too_small(build):
    stem = build("name: m\nlinks: {a: {source: $ROOT/assets/cup.step, mass: 1, collision: {shapes: [{sphere: 1 mm}]}}}")
    assert worst_gap(f"{stem}.xml") > 0.01


@pytest.mark.parametrize("method", ["decompose", "primitives"])
def test_a_wheel_of_several_parts_is_one_cylinder_with_the_friction_of_its_tyre(build, method):
    model = mujoco.MjModel.from_xml_path(f"{build(CART % method)}.xml")
    [geom] = np.flatnonzero((model.geom_bodyid == model.body("wheel").id) & (model.geom_group == 3))
    assert model.geom_type[geom] == mujoco.mjtGeom.mjGEOM_CYLINDER
    assert model.geom_friction[geom, 0] == 1.2
    assert model.geom_pos[geom, :2] == pytest.approx(0) and abs(model.geom_quat[geom, 0]) == pytest.approx(1)


def test_the_variant_for_mjx_has_primitives_that_cover_the_arm_and_leaves_the_mjcf_its_hulls(build):
    stem = build(ARM, "--format", "mjcf,mjx")
    original, variant = (mujoco.MjModel.from_xml_path(f"{stem}{suffix}.xml") for suffix in ("", "_mjx"))
    assert set(collider_types(original)) == {"MESH"}
    assert set(collider_types(variant)) <= {"BOX", "CAPSULE", "SPHERE"}
    assert worst_gap(f"{stem}_mjx.xml") < 1.5e-4
    losses = json.loads((stem.parent / "manifest.json").read_text())["losses"]["mjx"]
    assert any(loss["feature"] == "colliders" for loss in losses)


def test_curobo_s_files_fit_the_urdf_and_start_free_of_collision(build):
    stem = build(ARM, "--format", "curobo")
    second, first = (
        yaml.safe_load(stem.with_suffix(suffix).read_text())["robot_cfg"]["kinematics"]
        for suffix in (".curobo.yml", ".curobo_v1.yml")
    )
    assert [first.pop("ee_link")] == second["tool_frames"] == ["grasp"]
    first["cspace"]["default_joint_position"] = first["cspace"].pop("retract_config")
    assert first | {"tool_frames": second["tool_frames"]} == second

    model = pinocchio.buildModelFromUrdf(str(stem.parent / second["urdf_path"]))
    space = second["cspace"]
    # The right finger follows the left one.
    assert space["joint_names"] == [name for name in model.names[1:] if name != "right_slide"]
    assert all(model.existFrame(name) for name in [second["base_link"], *second["tool_frames"]])
    position = pinocchio.neutral(model)
    for name, value in zip(space["joint_names"], space["default_joint_position"], strict=True):
        for joint in [name, "right_slide"] if name == "left_slide" else [name]:
            own = model.joints[model.getJointId(joint)]
            position[own.idx_q : own.idx_q + own.nq] = [value] if own.nq == 1 else [np.cos(value), np.sin(value)]
    data = model.createData()
    pinocchio.framesForwardKinematics(model, data, position)

    assert list(second["collision_spheres"]) == second["collision_link_names"]
    spheres = [
        (link, data.oMf[model.getFrameId(link, pinocchio.BODY)].act(np.array(sphere["center"])), sphere["radius"])
        for link, own in second["collision_spheres"].items()
        for sphere in own
    ]
    gaps = [
        np.linalg.norm(center - other_center) - radius - other_radius
        for link, center, radius in spheres
        for other, other_center, other_radius in spheres
        if other != link and other not in second["self_collision_ignore"][link]
    ]
    assert len(spheres) > 30 and gaps and min(gaps) > 0
