//! What planners need beside the URDF: groups, poses, and the pairs of links not to test.

use assetbuild_model::{Base, Group, Reason, Robot};

use crate::text::{number, snap};
use crate::xml::{Xml, attributes};

pub fn write(robot: &Robot) -> String {
    let mut xml = Xml::document();
    xml.open("robot", attributes!["name" => robot.name]);
    let moving = || (0..robot.joints.len()).filter(|&joint| robot.joints[joint].moves());
    let all = [Group { name: "all".into(), joints: moving().collect() }];
    let groups = if robot.groups.is_empty() && !all[0].joints.is_empty() { &all[..] } else { &robot.groups };
    for group in groups {
        xml.element("group", attributes!["name" => group.name], |xml| {
            group.joints.iter().for_each(|&joint| xml.leaf("joint", attributes!["name" => robot.joints[joint].name]))
        });
    }
    for (pose, group) in robot.poses.iter().flat_map(|pose| groups.iter().map(move |group| (pose, group))) {
        xml.element("group_state", attributes!["name" => pose.name, "group" => group.name], |xml| {
            for &joint in &group.joints {
                xml.leaf(
                    "joint",
                    attributes!["name" => robot.joints[joint].name, "value" => number(snap(pose.positions[joint]))],
                );
            }
        });
    }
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
    // Where nothing has an actuator, the recipe does not say what is driven.
    let is_passive =
        |joint: &&assetbuild_model::Joint| joint.actuator.is_none() && joint.effort.is_none() && joint.mimic.is_none();
    for joint in moving()
        .map(|joint| &robot.joints[joint])
        .filter(is_passive)
        .take(robot.actuators().next().map_or(0, |_| usize::MAX))
    {
        xml.leaf("passive_joint", attributes!["name" => joint.name]);
    }
    for (pair, reason) in robot.pairs.iter().filter_map(|pair| Some((pair, pair.exclusion?))) {
        let reason = match reason {
            Reason::Recipe => "User",
            Reason::Rigid | Reason::Adjacent | Reason::Loop => "Adjacent",
            Reason::Always => "Always",
            Reason::Pose => "Default",
        };
        let [first, second] = pair.links.map(|link| &robot.links[link].name);
        xml.leaf("disable_collisions", attributes!["link1" => first, "link2" => second, "reason" => reason]);
    }
    xml.finish()
}
