//! Joints, with those that close loops. USD counts angles in degrees.

use assetbuild_geometry::{Pose, Quat, Vec3};
use assetbuild_model::{Base, Joint, JointKind, Loop, LoopKind, Names};

use super::Stage;
use super::drive::Settings;
use super::layer::{Layer, Prim, float, point, rotation};

pub fn write_all(layer: &mut Layer, stage: &Stage) {
    let (robot, mut names) = (stage.robot, Names::default());
    let prims: Vec<String> = robot.joints.iter().map(|joint| names.identifier(shown_name(joint))).collect();
    for (index, joint) in robot.joints.iter().enumerate().filter(|(_, joint)| !joint.is_of_ball() || joint.step() == 0)
    {
        write(
            layer,
            stage,
            index,
            &prims,
            if joint.is_of_ball() { robot.joints[index + 2].child } else { joint.child },
        );
    }
    robot.loops.iter().for_each(|each| closing(layer, stage, each, &names.identifier(&each.name)));
    if robot.base != Base::Floating {
        layer.prim(
            Prim { kind: "PhysicsFixedJoint", name: &names.identifier("world_joint"), ..Prim::default() },
            |layer| {
                // Anchored to the top prim, so that moving the robot moves its anchor.
                layer.line(format!("rel physics:body0 = </{}>", stage.top));
                layer.line(format!("rel physics:body1 = {}", stage.link_path(robot.tree().root())));
            },
        );
    }
}

fn shown_name(joint: &Joint) -> &str {
    joint.compound.as_ref().filter(|whole| whole.is_ball && whole.step == 0).map_or(&joint.name, |ball| &ball.name)
}

/// The axis must be X, Y or Z of the joint's own frames, so any other turns both frames.
fn named_axis(axis: Vec3) -> (&'static str, Quat) {
    let along = ["X", "Y", "Z"].into_iter().zip(Vec3::AXES).find(|&(_, own)| axis == own);
    along.map_or_else(|| ("X", turn_x_onto(axis)), |(name, _)| (name, Quat::IDENTITY))
}

fn ends(layer: &mut Layer, stage: &Stage, links: [usize; 2], frames: [Pose; 2], axis: Option<Vec3>) {
    let (axis, turn) = axis.map(named_axis).unzip();
    (0..2).for_each(|end| layer.line(format!("rel physics:body{end} = {}", stage.link_path(links[end]))));
    for (end, frame) in frames.iter().enumerate() {
        layer.line(format!("point3f physics:localPos{end} = {}", point(frame.translation)));
        layer.line(format!("quatf physics:localRot{end} = {}", rotation(frame.rotation * turn.unwrap_or_default())));
    }
    axis.into_iter().for_each(|axis| layer.line(format!("uniform token physics:axis = \"{axis}\"")));
}

fn write(layer: &mut Layer, stage: &Stage, index: usize, prims: &[String], child: usize) {
    let joint = &stage.robot.joints[index];
    let kind = match joint.kind {
        _ if joint.is_of_ball() => "PhysicsSphericalJoint",
        JointKind::Fixed => "PhysicsFixedJoint",
        JointKind::Prismatic => "PhysicsPrismaticJoint",
        JointKind::Revolute | JointKind::Continuous => "PhysicsRevoluteJoint",
    };
    let mut settings = Settings::new(joint, stage.robot.rest[index]);
    if let Some(mimic) = joint.mimic.filter(|mimic| stage.robot.joints[mimic.leader].slides() == joint.slides()) {
        let axes = [index, mimic.leader].map(|joint| named_axis(stage.robot.joints[joint].axis).0);
        settings.mimic(
            mimic,
            &format!("</{}/{}/{}>", stage.top, stage.joints, prims[mimic.leader]),
            axes,
            joint.range.is_some(),
        );
    }
    if stage.siting.is_in_scene && joint.moves() && !joint.is_of_ball() {
        settings.start(joint, stage.robot.rest[index]);
    }
    let schemas: Vec<&str> = settings.schemas.iter().map(String::as_str).collect();
    layer.prim(
        Prim { kind, name: &prims[index], shown: Some(shown_name(joint)), schemas: &schemas, metadata: &[] },
        |layer| {
            let axis = if joint.is_of_ball() { Vec3::Z } else { joint.axis };
            ends(layer, stage, [joint.parent, child], [joint.origin, Pose::IDENTITY], joint.moves().then_some(axis));
            if stage.colliding_neighbours.contains(&[joint.parent.min(child), joint.parent.max(child)]) {
                layer.line("bool physics:collisionEnabled = 1");
            }
            let limits = |[lower, upper]: [f64; 2]| match joint.is_of_ball() {
                true => [("coneAngle0Limit", upper), ("coneAngle1Limit", upper)],
                false => [("lowerLimit", lower), ("upperLimit", upper)],
            };
            for (name, limit) in joint.range.into_iter().flat_map(limits) {
                layer.line(format!("float physics:{name} = {}", float(limit * settings.unit)));
            }
            settings.lines.iter().for_each(|line| layer.line(line));
            layer.verbatim(&joint.passthrough.usd);
        },
    );
}

fn closing(layer: &mut Layer, stage: &Stage, closing: &Loop, name: &str) {
    let (kind, axis) = match closing.kind {
        LoopKind::Ball => ("PhysicsSphericalJoint", None),
        LoopKind::Revolute => ("PhysicsRevoluteJoint", Some(closing.axis)),
        LoopKind::Fixed => ("PhysicsFixedJoint", None),
    };
    layer.prim(Prim { kind, name, shown: Some(&closing.name), ..Prim::default() }, |layer| {
        ends(layer, stage, closing.links, closing.frames, axis);
        layer.line("uniform bool physics:excludeFromArticulation = 1");
    });
}

/// Accurate near −x too, where the shortest arc is not.
fn turn_x_onto(axis: Vec3) -> Quat {
    let half_turn = Quat::from_xyzw(0.0, 0.0, 1.0, 0.0);
    let (from, first) = if axis.x < 0.0 { (Vec3::NEG_X, half_turn) } else { (Vec3::X, Quat::IDENTITY) };
    Quat::from_vec4(from.cross(axis).extend(1.0 + from.dot(axis))).normalize() * first
}
