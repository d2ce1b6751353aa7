//! Tendons, and the equalities of mimics and loops.

use assetbuild_model::{LoopKind, Names, Robot, Route};

use super::{Sites, joint, stiff};
use crate::text::{number, numbers};
use crate::xml::{Xml, attributes, nonzero, ranged};

pub fn tendons(xml: &mut Xml, robot: &Robot, generated: &joint::Generated) {
    for tendon in &robot.tendons {
        let is_cable = matches!(tendon.route, Route::Path(_));
        // Between its two lengths a spring is slack.
        let slack =
            ranged("springlength", tendon.spring.map(|spring| [if is_cable { 0.0 } else { spring.rest }, spring.rest]));
        let stiffness = tendon.spring.map_or(0.0, |spring| spring.stiffness);
        let passive = nonzero([("stiffness", stiffness), ("damping", tendon.damping), ("armature", tendon.armature)]);
        let all = [
            attributes!["name" => tendon.name],
            ranged("range", tendon.range),
            slack,
            passive,
            joint::friction(tendon.friction),
        ];
        xml.element(if is_cable { "spatial" } else { "fixed" }, all.concat(), |xml| match &tendon.route {
            Route::Path(frames) => {
                frames.iter().for_each(|&frame| xml.leaf("site", attributes!["site" => robot.frames[frame].name]))
            }
            Route::Joints(joints) => {
                // It runs over the link, which turns by the motor's joint and its play together.
                for &(joint, factor) in joints {
                    let names = [&robot.joints[joint].name].into_iter().chain(generated.play[joint].iter().flatten());
                    names.for_each(|name| xml.leaf("joint", attributes!["joint" => name, "coef" => number(factor)]));
                }
            }
        });
    }
}

pub fn equalities(xml: &mut Xml, robot: &Robot, sites: &Sites, step: f64) {
    let ([reference, impedance], mut names) = (stiff(step), Names::default());
    let firm = attributes!["solref" => reference, "solimp" => impedance];
    for (joint, mimic) in robot.joints.iter().filter_map(|joint| Some((joint, joint.mimic?))) {
        // MuJoCo counts both positions from their references.
        let offset = mimic.offset - joint.reference + mimic.multiplier * robot.joints[mimic.leader].reference;
        let (leader, line) = (&robot.joints[mimic.leader].name, numbers([offset, mimic.multiplier, 0.0, 0.0, 0.0]));
        let coupling = attributes![
            "name" => names.unique(&joint.name),
            "joint1" => joint.name,
            "joint2" => leader,
            "polycoef" => line,
        ];
        xml.leaf("joint", [coupling, firm.clone()].concat());
    }
    // By sites, since an anchor would take its other end from the zero pose and so hide a loop that is open there.
    for (closing, pairs) in robot.loops.iter().zip(&sites.of_loops) {
        for [first, second] in pairs {
            let ends = attributes!["name" => names.unique(&closing.name), "site1" => first, "site2" => second];
            xml.leaf(if closing.kind == LoopKind::Fixed { "weld" } else { "connect" }, [ends, firm.clone()].concat());
        }
    }
}
