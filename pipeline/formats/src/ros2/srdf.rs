//! What planners need beside the URDF: groups, poses, and the pairs of links not to test.

use assetbuild_model::{Base, Group, Reason, Robot};

use crate::text::{number, snap};
use crate::xml::{Xml, attributes};

pub fn write(robot: &Robot) -> String {
    let mut xml = Xml::document();
    xml.open("robot", attributes!["name" => robot.name]);
    let groups = planning_groups(robot);
    for group in &groups {
        xml.element("group", attributes!["name" => group.name], |xml| {
            for &joint in &group.joints {
                xml.leaf("joint", attributes!["name" => robot.joints[joint].name]);
            }
        });
    }
    group_states(&mut xml, robot, &groups);
    if robot.base == Base::Floating {
        let root = &robot.links[robot.tree().root()].name;
        xml.leaf(
            "virtual_joint",
            attributes![
                "name" => "floating_base",
                "type" => "floating",
                "parent_frame" => "world",
                "child_link" => root,
            ],
        );
    }
    passive_joints(&mut xml, robot);
    disabled_collisions(&mut xml, robot);
    xml.finish()
}

/// The recipe's groups, or else one group of all the joints that move.
fn planning_groups(robot: &Robot) -> Vec<Group> {
    let moving: Vec<usize> = (0..robot.joints.len()).filter(|&joint| robot.joints[joint].moves()).collect();
    if robot.groups.is_empty() && !moving.is_empty() {
        vec![Group { name: "all".into(), joints: moving }]
    } else {
        robot.groups.clone()
    }
}

/// Writes each named pose once for each group.
fn group_states(xml: &mut Xml, robot: &Robot, groups: &[Group]) {
    for pose in &robot.poses {
        for group in groups {
            xml.element("group_state", attributes!["name" => pose.name, "group" => group.name], |xml| {
                for &joint in &group.joints {
                    let position = number(snap(pose.positions[joint]));
                    xml.leaf("joint", attributes!["name" => robot.joints[joint].name, "value" => position]);
                }
            });
        }
    }
}

fn passive_joints(xml: &mut Xml, robot: &Robot) {
    // A recipe without any actuator does not say which joints are driven, so none is called passive.
    if robot.actuators().next().is_none() {
        return;
    }
    for joint in &robot.joints {
        if joint.moves() && joint.actuator.is_none() && joint.effort.is_none() && joint.mimic.is_none() {
            xml.leaf("passive_joint", attributes!["name" => joint.name]);
        }
    }
}

fn disabled_collisions(xml: &mut Xml, robot: &Robot) {
    for pair in &robot.pairs {
        let reason = match pair.exclusion {
            None => continue,
            Some(Reason::Recipe) => "User",
            Some(Reason::Rigid | Reason::Adjacent | Reason::Loop) => "Adjacent",
            Some(Reason::Always) => "Always",
            Some(Reason::Pose) => "Default",
            Some(Reason::Never) => "Never",
        };
        let [first, second] = pair.links.map(|link| &robot.links[link].name);
        xml.leaf("disable_collisions", attributes!["link1" => first, "link2" => second, "reason" => reason]);
    }
}
