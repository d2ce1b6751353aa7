//! Joints and their drives. USD counts angles in degrees, in gains too.

use assetbuild_geometry::{Quat, Vec3};
use assetbuild_model::{Base, Joint, JointKind, Names};

use super::Stage;
use super::layer::{Layer, Prim, float, point, rotation};

pub fn write_all(layer: &mut Layer, stage: &Stage) {
    let (robot, mut names) = (stage.robot, Names::default());
    robot.joints.iter().for_each(|joint| write(layer, stage, joint, &names.identifier(&joint.name)));
    if robot.base == Base::Fixed {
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

fn write(layer: &mut Layer, stage: &Stage, joint: &Joint, name: &str) {
    let (kind, motion, unit) = match joint.kind {
        JointKind::Fixed => ("PhysicsFixedJoint", "", 1.0),
        JointKind::Prismatic => ("PhysicsPrismaticJoint", "linear", 1.0),
        JointKind::Revolute | JointKind::Continuous => ("PhysicsRevoluteJoint", "angular", 1f64.to_degrees()),
    };
    let drive = format!("PhysicsDriveAPI:{motion}");
    let is_driven = joint.servo.is_some() || joint.effort.is_some();
    let mut schemas: Vec<&str> = is_driven.then_some(&drive[..]).into_iter().collect();
    let mut vendors = Vec::new();
    let stated = |value: f64| Some(value).filter(|&value| value != 0.0);
    let (armature, speed) = (stated(joint.armature), joint.velocity.map(|velocity| velocity * unit));
    let physx = [("physxJoint:armature", armature), ("physxJoint:maxJointVelocity", speed)];
    let newton = [
        ("newton:armature", armature),
        ("newton:damping", stated(joint.damping / unit)),
        ("newton:friction", stated(joint.friction)),
        ("newton:velocityLimit", speed),
    ];
    for (schema, attributes) in [("PhysxJointAPI", &physx[..]), ("NewtonJointAPI", &newton[..])] {
        let given = attributes.iter().filter_map(|&(name, value)| Some(format!("float {name} = {}", float(value?))));
        let before = vendors.len();
        vendors.extend(given);
        schemas.extend((vendors.len() > before).then_some(schema));
    }

    // The axis must be X, Y or Z of the joint's own frames, so any other turns both frames.
    let along = ["X", "Y", "Z"].into_iter().zip(Vec3::AXES).find(|&(_, axis)| joint.axis == axis || !joint.moves());
    let (axis, turn) = along.map_or_else(|| ("X", turn_x_onto(joint.axis)), |(name, _)| (name, Quat::IDENTITY));
    layer.prim(Prim { kind, name, shown: Some(&joint.name), schemas: &schemas, metadata: &[] }, |layer| {
        layer.line(format!("rel physics:body0 = {}", stage.link_path(joint.parent)));
        layer.line(format!("rel physics:body1 = {}", stage.link_path(joint.child)));
        layer.line(format!("point3f physics:localPos0 = {}", point(joint.origin.translation)));
        layer.line(format!("quatf physics:localRot0 = {}", rotation(joint.origin.rotation * turn)));
        layer.line(format!("point3f physics:localPos1 = {}", point(Vec3::ZERO)));
        layer.line(format!("quatf physics:localRot1 = {}", rotation(turn)));
        if joint.moves() {
            layer.line(format!("uniform token physics:axis = \"{axis}\""));
        }
        if stage.colliding_neighbours.contains(&[joint.parent.min(joint.child), joint.parent.max(joint.child)]) {
            layer.line("bool physics:collisionEnabled = 1");
        }
        if let Some([lower, upper]) = joint.range {
            layer.line(format!("float physics:lowerLimit = {}", float(lower * unit)));
            layer.line(format!("float physics:upperLimit = {}", float(upper * unit)));
        }
        if is_driven {
            layer.line(format!("uniform token drive:{motion}:physics:type = \"force\""));
            let gains = joint.servo.map_or([0.0; 2], |servo| [servo.kp, servo.kv]).map(|gain| Some(gain / unit));
            let target = joint.servo.map(|_| joint.rest() * unit);
            for (name, value) in
                [("stiffness", gains[0]), ("damping", gains[1]), ("maxForce", joint.effort), ("targetPosition", target)]
            {
                value
                    .into_iter()
                    .for_each(|value| layer.line(format!("float drive:{motion}:physics:{name} = {}", float(value))));
            }
        }
        vendors.iter().for_each(|line| layer.line(line));
    });
}

/// Accurate near −x too, where the shortest arc is not.
fn turn_x_onto(axis: Vec3) -> Quat {
    let half_turn = Quat::from_xyzw(0.0, 0.0, 1.0, 0.0);
    let (from, first) = if axis.x < 0.0 { (Vec3::NEG_X, half_turn) } else { (Vec3::X, Quat::IDENTITY) };
    Quat::from_vec4(from.cross(axis).extend(1.0 + from.dot(axis))).normalize() * first
}
