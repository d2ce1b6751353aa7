"""USD as Pixar's library and PhysX read it, against closed forms."""

import mujoco
import numpy as np
import pytest

STAGE = """#usda 1.0
(
    defaultPrim = "m"
    metersPerUnit = 1
    upAxis = "Z"
)
def Xform "m" {{
    def Cube "post" (apiSchemas = ["PhysicsRigidBodyAPI", "PhysicsCollisionAPI"]) {{
        double size = 0.1
        bool physics:kinematicEnabled = {is_kinematic}
    }}
    def Xform "bar" (apiSchemas = ["PhysicsRigidBodyAPI", "PhysicsMassAPI"]) {{
        {bar}
        def Xform "shapes" (apiSchemas = ["PhysicsCollisionAPI"]) {{
            def Cube "cube" {{
                double size = 0.2
                {cube}
            }}
        }}
    }}
    def Sphere "knob" (apiSchemas = ["PhysicsRigidBodyAPI", "PhysicsCollisionAPI"]) {{
        double radius = 0.05
        double3 xformOp:translate = (1, 0, 0)
        uniform token[] xformOpOrder = ["xformOp:translate"]
    }}
    def PhysicsRevoluteJoint "hinge" (apiSchemas = [{schemas}]) {{
        rel physics:body0 = </m/post>
        rel physics:body1 = </m/bar>
        {hinge}
    }}
    def PhysicsRevoluteJoint "twist" {{
        rel physics:body0 = </m/bar>
        rel physics:body1 = </m/knob>
        point3f physics:localPos0 = (1, 0, 0)
    }}
    {more}
}}
"""


@pytest.fixture
def read(convert):
    def read(**parts):
        empty = dict.fromkeys(["bar", "cube", "schemas", "hinge", "more"], "") | {"is_kinematic": "true"}
        model, warnings = convert("m.usda", STAGE.format(**empty | parts))
        assert "left-out" not in warnings
        return model

    return read


def test_a_kinematic_root_is_fixed_and_a_collider_may_be_under_an_xform(read):
    model = read()
    assert model.nq == 2 and model.body("bar").mass[0] == pytest.approx(1000 * 0.2**3)


@pytest.mark.parametrize(("stated", "mass"), [("density = 500", 4), ("mass = 3", 3)])
def test_the_tensor_follows_the_mass_that_a_body_states(stated, mass, read):
    body = read(bar=f"float physics:{stated}").body("bar")
    assert (*body.mass, *body.inertia) == pytest.approx((mass, *[mass * 0.2**2 / 6] * 3))


def test_a_collision_group_excludes_its_members(read):
    group = """def PhysicsCollisionGroup "apart" {
        rel collection:colliders:includes = [</m/post>, </m/knob>]
        rel physics:filteredGroups = </m/apart>
    }"""
    # A hinge halfway between the two swings the knob into the post, so nothing else excludes them.
    hinge = """uniform token physics:axis = "Z"
        point3f physics:localPos0 = (0.5, 0, 0)
        point3f physics:localPos1 = (0.5, 0, 0)"""
    model = read(hinge=hinge, more=group)
    pair = (model.body("post").id << 16) + model.body("knob").id
    assert pair in model.exclude_signature and pair not in read(hinge=hinge).exclude_signature


def test_a_drive_takes_its_joint_to_its_target(read):
    drive = "\n".join(
        f"float drive:angular:physics:{each}" for each in ("stiffness = 1", "damping = 0.1", "targetPosition = 30")
    )
    model = read(schemas='"PhysicsDriveAPI:angular"', hinge=drive)
    data = mujoco.MjData(model)
    mujoco.mj_resetDataKeyframe(model, data, model.key("start").id)
    mujoco.mj_step(model, data, 500)
    assert data.qpos[0] == pytest.approx(np.radians(30), abs=1e-3)
    assert model.actuator_gainprm[0, 0] == pytest.approx(np.degrees(1))


def test_a_limit_may_have_one_side(read):
    lower, upper = read(hinge="float physics:lowerLimit = -45").joint("hinge").range
    assert lower == pytest.approx(-np.pi / 4) and upper > 100


def test_the_axis_of_a_physx_joint_has_its_armature_and_friction(read):
    figures = "armature = 0.02", "staticFrictionEffort = 0.3", "dynamicFrictionEffort = 0.3"
    hinge = "\n".join(f"float physxJointAxis:angular:{each}" for each in figures)
    joint = read(schemas='"PhysxJointAxisAPI:angular"', hinge=hinge).joint("hinge")
    assert (*joint.armature, *joint.frictionloss) == pytest.approx((0.02, 0.3))


def test_gears_turn_against_each_other(read):
    gear = """def PhysxPhysicsGearJoint "gear" {
        rel physics:body0 = </m/bar>
        rel physics:body1 = </m/knob>
        rel physics:hinge0 = </m/hinge>
        rel physics:hinge1 = </m/twist>
        float physics:gearRatio = 3
    }"""
    model = read(more=gear)
    data = mujoco.MjData(model)
    data.qfrc_applied[0] = 0.01
    mujoco.mj_step(model, data, 500)
    assert data.qpos[1] / data.qpos[0] == pytest.approx(-3, rel=0.01)


def test_mujocos_actuators_keep_their_order(read):
    actuator = 'def MjcActuator "{}" {{\nrel mjc:target = </m/{}>\n}}\n'
    model = read(more=actuator.format("z", "twist") + actuator.format("a", "hinge"))
    assert [(model.actuator(index).name, model.actuator_trnid[index, 0]) for index in range(2)] == [("z", 1), ("a", 0)]


def test_an_mdl_material_gives_its_colour(read):
    material = """def Material "paint" {
        token outputs:mdl:surface.connect = </m/paint/shader.outputs:out>
        def Shader "shader" {
            color3f inputs:diffuse_color_constant = (1, 0, 0)
            token outputs:out
        }
    }"""
    assert [1, 0, 0, 1] in read(more=material, cube="rel material:binding = </m/paint>").mat_rgba.tolist()


def test_the_tensor_of_the_shapes_is_taken_about_a_stated_centre(read):
    body = read(bar="float physics:mass = 2\npoint3f physics:centerOfMass = (0.05, 0, 0)").body("bar")
    assert sorted(body.inertia) == pytest.approx(2 * (0.2**2 / 6 + np.array([0, 1, 1]) * 0.05**2))


def test_a_fixed_base_stays_where_the_stage_has_it(read):
    placement = 'float xformOp:rotateY = 90\nuniform token[] xformOpOrder = ["xformOp:rotateY"]\n'
    mount = 'def PhysicsFixedJoint "mount" {\nrel physics:body1 = </m/post>\n}'
    model = read(more=placement + mount, is_kinematic="false", hinge="float physxJoint:jointFriction = 0")
    data = mujoco.MjData(model)
    mujoco.mj_forward(model, data)
    assert data.body("knob").xpos == pytest.approx([0, 0, -1], abs=1e-6)


def test_a_follower_with_an_idle_drive_imports_and_builds(read, run, build, tmp_path):
    mimic = "rel physxMimicJoint:rotX:referenceJoint = </m/twist>\nfloat physxMimicJoint:rotX:gearing = 2"
    assert read(schemas='"PhysicsDriveAPI:angular", "PhysxMimicJointAPI:rotX"', hinge=mimic).neq == 1
    run("import", tmp_path / "m.usda", "--out", tmp_path / "m.yaml")
    assert mujoco.MjModel.from_xml_path(f"{build(tmp_path / 'm.yaml')}.xml").neq == 1
