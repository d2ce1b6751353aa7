//! The positions that a joint can take in any engine, which are more than its range.

use std::f64::consts::PI;

use crate::Robot;

/// Engines' limits are soft, so a hinge may pass its range by this many radians, and a slide by this many metres.
const HINGE_OVERRUN: f64 = 10.0 * PI / 180.0;
const SLIDE_OVERRUN: f64 = 0.01;
/// MJCF attributes by which passthrough can lift or soften a joint's limits.
const LIMIT_ATTRIBUTES: [&str; 4] = ["limited", "range", "solreflimit", "solimplimit"];

/// The lowest and the highest position of a moving joint, or `None` for a slide that nothing stops.
///
/// Some engines lack mimics and loops, so neither narrows the travel.
pub(super) fn travel(robot: &Robot, index: usize) -> Option<[f64; 2]> {
    let joint = &robot.joints[index];
    let mut limits = own_limits(robot, index);
    // A planner puts a follower where its leader says, whatever its own range.
    if let Some(mimic) = joint.mimic {
        limits = match (limits, own_limits(robot, mimic.leader)) {
            (Some(own), Some(leader)) => Some(widened(own, leader.map(|end| mimic.multiplier * end + mimic.offset))),
            _ => None,
        };
    }
    match limits {
        _ if joint.slides() => limits,
        Some([lower, upper]) if upper - lower < 2.0 * PI => limits,
        _ => Some([-PI, PI]),
    }
}

/// The range with its overrun and its backlash, and with every position that a simulation may start from.
fn own_limits(robot: &Robot, index: usize) -> Option<[f64; 2]> {
    let joint = &robot.joints[index];
    // In USD, a ball twists freely whatever its range. A gear's spring lets a link pass the limit of its motor.
    let has_spring = joint.actuator.is_some_and(|actuator| actuator.compliance.is_some());
    let is_overridden = joint.passthrough.mjcf_attributes.iter().any(|(name, _)| LIMIT_ATTRIBUTES.contains(&&name[..]));
    if joint.is_of_ball() || has_spring || is_overridden || joint.has_open_range() {
        return None;
    }
    let play = joint.actuator.map_or(0.0, |actuator| actuator.backlash / 2.0);
    let overrun = play + if joint.slides() { SLIDE_OVERRUN } else { HINGE_OVERRUN };
    let [lower, upper] = joint.range?;
    let posed = robot.poses.iter().map(|pose| pose.positions[index]);
    Some(widened([lower - overrun, upper + overrun], posed.chain([0.0, joint.reference])))
}

fn widened([mut lower, mut upper]: [f64; 2], positions: impl IntoIterator<Item = f64>) -> [f64; 2] {
    for position in positions {
        lower = lower.min(position);
        upper = upper.max(position);
    }
    [lower, upper]
}
