"""The three files of a model describe one robot, as MuJoCo, Pinocchio and Pixar's USD read them."""

import json
from types import SimpleNamespace

import mujoco
import numpy as np
import pytest
from conftest import ROOT
from engines import Mjcf, Stage, Urdf
from numpy.testing import assert_allclose
from pxr import Usd, UsdGeom, UsdShade


@pytest.fixture(scope="module", params=["recipes/arm.yaml", "recipes/rover.yaml", "tests/engines/awkward.yaml"])
def robot(request, build):
    stem = build(ROOT / request.param)
    manifest = json.loads((stem.parent / "manifest.json").read_text(encoding="utf-8"))
    return SimpleNamespace(stem=stem, manifest=manifest, mjcf=Mjcf(stem), urdf=Urdf(stem), usd=Stage(stem))


def some_positions(robot):
    random = np.random.default_rng(1)
    ranges = {name: (-3, 3) if ends is None else ends for name, ends in robot.mjcf.ranges.items()}
    return [{name: random.uniform(*ends) for name, ends in ranges.items()} for _ in range(4)]


def test_every_body_has_its_whole_tensor(robot):
    for link in (link for link in robot.manifest["links"] if link["mass"]):
        for body in (robot.mjcf.bodies[link["name"]], robot.usd.bodies[link["name"]]):
            assert body.mass == pytest.approx(link["mass"], rel=1e-6)
            assert_allclose(body.center, link["center_of_mass"], atol=1e-8)
            assert_allclose(body.tensor, link["inertia"], atol=1e-5 * np.trace(link["inertia"]))


def test_links_and_frames_move_alike(robot):
    for positions in some_positions(robot):
        urdf, usd = robot.urdf.poses(positions), robot.usd.poses(positions)
        for name, pose in robot.mjcf.poses(positions).items():
            assert_allclose(urdf[name], pose, atol=1e-8, err_msg=name)
            assert_allclose(usd[name], pose, atol=2e-6, err_msg=name)


def test_pinocchio_and_mujoco_find_the_same_mass_matrix(robot):
    model = robot.mjcf.model
    order = [model.joint(name).dofadr[0] for name in robot.urdf.joints]
    for positions in some_positions(robot):
        data, columns = robot.mjcf.state(positions), np.zeros((model.nv, model.nv))
        for column, unit in zip(columns, np.eye(model.nv), strict=True):
            mujoco.mj_mulM(model, data, column, unit)
        found = (columns - np.diag(model.dof_armature))[np.ix_(order, order)]
        scale = np.sqrt(np.outer(found.diagonal(), found.diagonal()))
        assert_allclose(np.triu(robot.urdf.mass_matrix(positions) / scale), np.triu(found / scale), atol=1e-5)


def test_limits_and_gains_agree(robot):
    model = robot.mjcf.model
    for other in (robot.urdf, robot.usd):
        assert other.efforts == pytest.approx(robot.mjcf.efforts)
        for name, ends in robot.mjcf.ranges.items():
            assert other.ranges[name] is None if ends is None else other.ranges[name] == pytest.approx(ends)
    for actuator in map(model.actuator, range(model.nu)):
        joint = robot.usd.joints[actuator.name]
        gains = np.array([joint.drive.stiffness, joint.drive.damping]) / Stage.unit(joint)
        assert_allclose(gains, -actuator.biasprm[1:3], rtol=1e-6)


def test_the_stage_is_valid_and_one_articulation_at_rest(robot):
    usd = robot.usd
    assert usd.complaints() == []
    assert all(each.isValid for each in usd.parsed)
    [articulation] = usd.of_kind("Articulation")
    rest = usd.poses(dict.fromkeys(usd.joints, 0.0))
    for body in usd.of_kind("RigidBody"):
        assert body.primPath in articulation.articulatedBodies
        assert_allclose(usd.authored_pose(body.primPath), rest[usd.name(body.primPath)], atol=2e-6)


def test_shapes_fill_the_same_space_with_the_same_friction(robot):
    model, usd = robot.mjcf.model, robot.usd
    data = robot.mjcf.state(dict.fromkeys(robot.mjcf.ranges, 0.0))
    colliders = usd.of_kind("Shape")
    assert len(colliders) == np.count_nonzero(model.geom_contype)
    capsules = np.count_nonzero((model.geom_type == mujoco.mjtGeom.mjGEOM_CAPSULE) & (model.geom_contype > 0))
    assert robot.urdf.shapes[0].ngeoms == len(colliders) + 2 * capsules
    frictions = {each.primPath: each.dynamicFriction for each in usd.of_kind("RigidBodyMaterial")}
    expected = model.geom_friction[model.geom_contype > 0, 0]
    assert_allclose(sorted(frictions[each.materials[0]] for each in colliders), sorted(expected), rtol=1e-6)

    drawn = [UsdGeom.Gprim(prim) for prim in usd.stage.Traverse(Usd.TraverseInstanceProxies()) if UsdGeom.Gprim(prim)]
    assert len(drawn) == model.ngeom
    for shape in drawn:
        pose, ends = usd.authored_pose(shape.GetPath()), np.array(shape.GetExtentAttr().Get())
        if mesh := UsdGeom.Mesh(shape):
            point = pose @ [*mesh.GetPointsAttr().Get()[0], 1]
            meshes = (geom for geom in range(model.ngeom) if model.geom_type[geom] == mujoco.mjtGeom.mjGEOM_MESH)
            assert min(distance_to_vertices(model, data, geom, point[:3]) for geom in meshes) < 1e-6
        else:
            sizes = np.linalg.norm(pose[:3, :3], axis=0) * ends[1]
            found = np.hstack([data.geom_xpos, model.geom_aabb[:, 3:]])
            assert np.abs(found - [*pose[:3, 3], *sizes]).max(axis=1).min() < 1e-6
        if shape.ComputePurpose() == "default":
            assert UsdShade.MaterialBindingAPI(shape).ComputeBoundMaterial()[0].ComputeSurfaceSource()[0]


def distance_to_vertices(model, data, geom, point):
    mesh = model.mesh(model.geom_dataid[geom])
    vertices = model.mesh_vert[mesh.vertadr[0] :][: mesh.vertnum[0]]
    return np.linalg.norm(vertices - (point - data.geom_xpos[geom]) @ data.geom_xmat[geom].reshape(3, 3), axis=1).min()


def test_each_pose_starts_clear_and_is_held(robot):
    model = mujoco.MjModel.from_xml_path(str(robot.stem.parent / "scene.xml"))
    data = mujoco.MjData(model)
    assert model.nkey
    for key in range(model.nkey):
        mujoco.mj_resetDataKeyframe(model, data, key)
        mujoco.mj_forward(model, data)
        assert [contact.dist for contact in data.contact if contact.dist < -1e-6] == []
        mujoco.mj_step(model, data, nstep=1000)
        assert not any(warning.number for warning in data.warning)
        assert_allclose(data.actuator_length, data.ctrl, atol=0.05)
