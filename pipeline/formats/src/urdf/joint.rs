use assetbuild_geometry::Pose;
use assetbuild_model::{Joint, JointKind, Robot};

use super::origin;
use crate::text::{number, numbers, snapped};
use crate::xml::{Xml, attributes};

/// URDF requires these limits, and readers take zero for a joint that cannot move or be driven.
pub const NO_SPEED_LIMIT: f64 = 1e6;
pub const NO_EFFORT_LIMIT: f64 = 1e30;
pub const NO_TRAVEL_LIMIT: f64 = 1e4;

pub fn open(xml: &mut Xml, name: &str, kind: &str, [parent, child]: [&str; 2], pose: &Pose) {
    xml.open("joint", attributes!["name" => name, "type" => kind]);
    xml.leaf("parent", attributes!["link" => parent]);
    xml.leaf("child", attributes!["link" => child]);
    origin(xml, pose);
}

pub fn write(xml: &mut Xml, joint: &Joint, robot: &Robot) {
    let kind = match joint.kind {
        JointKind::Fixed => "fixed",
        JointKind::Revolute => "revolute",
        JointKind::Continuous => "continuous",
        JointKind::Prismatic => "prismatic",
    };
    open(xml, &joint.name, kind, [joint.parent, joint.child].map(|link| &robot.links[link].name[..]), &joint.origin);
    if joint.moves() {
        xml.leaf("axis", attributes!["xyz" => numbers(snapped(joint.axis))]);
        let mut limit = joint
            .range
            .or(joint.slides().then_some([-NO_TRAVEL_LIMIT, NO_TRAVEL_LIMIT]))
            .map_or(Vec::new(), |[lower, upper]| attributes!["lower" => number(lower), "upper" => number(upper)]);
        let [effort, velocity] = [
            joint.effort.or(joint.actuator.map(|_| NO_EFFORT_LIMIT)).unwrap_or(0.0),
            joint.velocity.unwrap_or(NO_SPEED_LIMIT),
        ]
        .map(number);
        limit.extend(attributes!["effort" => effort, "velocity" => velocity]);
        xml.leaf("limit", limit);
        if joint.damping != 0.0 || joint.friction != 0.0 {
            xml.leaf("dynamics", attributes!["damping" => number(joint.damping), "friction" => number(joint.friction)]);
        }
    }
    if let Some(mimic) = joint.mimic {
        let (leader, [multiplier, offset]) =
            (&robot.joints[mimic.leader].name, [mimic.multiplier, mimic.offset].map(number));
        xml.leaf("mimic", attributes!["joint" => leader, "multiplier" => multiplier, "offset" => offset]);
    }
    xml.verbatim(&joint.passthrough.urdf);
    xml.close();
}
