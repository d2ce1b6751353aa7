//! What Drake reads beside plain URDF.

use std::collections::{BTreeMap, BTreeSet};

use assetbuild_model::Robot;

use crate::read::document::Element;
use crate::text::number;
use crate::xml::{Xml, attributes};

/// Writes a transmission for each actuator that has none in the `given` passthrough, as Drake makes an actuator only
/// from a transmission. Efforts are at the joint, so the reduction is 1.
pub fn transmissions(xml: &mut Xml, robot: &Robot, given: &Element) {
    let taken: BTreeSet<_> = given.all("transmission").flat_map(|each| each.all("joint")).map(Element::name).collect();
    for joint in robot.joints.iter().filter(|joint| !taken.contains(joint.name.as_str())) {
        let Some(actuator) = joint.actuator else { continue };
        let rotor_inertia = joint.armature / (actuator.gear_ratio * actuator.gear_ratio);
        xml.element("transmission", attributes!["name" => joint.name], |xml| {
            xml.text("type", Vec::new(), "transmission_interface/SimpleTransmission");
            xml.leaf("joint", attributes!["name" => joint.name]);
            xml.element("actuator", attributes!["name" => joint.name], |xml| {
                xml.number("mechanicalReduction", 1.0);
                xml.leaf("drake:gear_ratio", attributes!["value" => number(actuator.gear_ratio)]);
                xml.leaf("drake:rotor_inertia", attributes!["value" => number(rotor_inertia)]);
            });
        });
    }
}

/// Writes a filter group for each link of an excluded pair. Drake itself filters two links that share a joint.
pub fn collision_filters(xml: &mut Xml, robot: &Robot) {
    let jointed: BTreeSet<[usize; 2]> =
        robot.joints.iter().map(|joint| [joint.parent.min(joint.child), joint.parent.max(joint.child)]).collect();
    let mut ignored: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for [first, second] in robot.needed_exclusions().filter(|pair| !jointed.contains(pair)) {
        ignored.entry(first).or_default().push(second);
        ignored.entry(second).or_default();
    }
    for (link, others) in ignored {
        xml.element("drake:collision_filter_group", attributes!["name" => robot.links[link].name], |xml| {
            xml.leaf("drake:member", attributes!["link" => robot.links[link].name]);
            for other in others {
                xml.leaf("drake:ignored_collision_filter_group", attributes!["name" => robot.links[other].name]);
            }
        });
    }
}
