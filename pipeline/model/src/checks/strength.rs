//! Actuators that cannot hold their own limb up.

use std::f64::consts::PI;

use super::Subject;
use crate::{Diagnostic, Linkages, Robot, Route, significant};

const SAMPLES: usize = 32;

/// From each pose, each joint sweeps its range alone. A loop or a tendon shares the load, so their joints are left out.
pub fn findings(robot: &Robot, linkages: &Linkages) -> Vec<(Subject, Diagnostic)> {
    let (mut shared, mut needs) = (linkages.joints(), vec![0.0f64; robot.joints.len()]);
    let tree = robot.tree();
    for tendon in &robot.tendons {
        match &tendon.route {
            Route::Joints(joints) => shared.extend(joints.iter().map(|&(joint, _)| joint)),
            Route::Path(frames) => {
                let spans = frames.windows(2).map(|ends| [ends[0], ends[1]].map(|frame| robot.frames[frame].link));
                shared.extend(spans.flat_map(|links| tree.paths_between(links)).flatten());
            }
        }
    }
    for positions in robot.poses.iter().map(|pose| &pose.positions).chain([&robot.rest]) {
        let (mut efforts, mut leads) = (robot.holding_efforts(positions), vec![false; robot.joints.len()]);
        for (follower, mimic) in
            robot.joints.iter().enumerate().filter_map(|(index, joint)| Some((index, joint.mimic?)))
        {
            efforts[mimic.leader][0] += mimic.multiplier * efforts[follower][0];
            leads[mimic.leader] = true;
        }
        for (index, joint) in robot.joints.iter().enumerate().filter(|(_, joint)| joint.actuator.is_some()) {
            let ([lower, upper], [a, b]) = (joint.range.unwrap_or([-PI, PI]), efforts[index]);
            let sweep = (0..=SAMPLES).map(|step| lower + (upper - lower) * step as f64 / SAMPLES as f64);
            // With followers, the sweep is no plain sine.
            for position in sweep.filter(|_| !leads[index]).chain([positions[index]]) {
                let (sine, cosine) = libm::sincos(if joint.slides() { 0.0 } else { position - positions[index] });
                let spring = joint.spring.map_or(0.0, |spring| spring.stiffness * (position - spring.rest));
                let gravity = a * cosine + b * sine;
                needs[index] = needs[index].max(gravity.abs().min((gravity + spring).abs()));
            }
        }
    }
    let weak =
        robot.joints.iter().enumerate().filter(|(index, _)| !shared.contains(index)).filter_map(|(index, joint)| {
            let effort = joint.effort.filter(|&effort| effort < needs[index])?;
            let ([need, effort], [_, unit]) =
                ([needs[index], effort].map(|value| significant(value, 3)), joint.units());
            let message = format!(
                "the joint `{}` takes up to {need} {unit} to hold against gravity, and has {effort} {unit}",
                joint.name
            );
            Some((
                Subject::Joint(index),
                Diagnostic::doubt(
                    "actuator-weak",
                    message,
                    "check its `effort`, its gear and the masses that it carries",
                ),
            ))
        });
    weak.collect()
}
