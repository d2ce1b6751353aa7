//! Slides that a very light hinge leads. MuJoCo scales the stiffness of that tie by the hinge's inertia, whatever the ratio.

use super::Subject;
use crate::{Code, Diagnostic, GRAVITY, Robot, STEPS_IN_TIME_CONSTANT, significant};

/// A slide may give by so many metres under its own weight without a finding.
const TOLERATED_SAG: f64 = 5e-4;
/// As MJCF is written, the impedance of a mimic that has given falls short of 1 by this much.
const SOFTNESS: f64 = 1e-4;

pub(super) fn findings(robot: &Robot) -> Vec<(Subject, Diagnostic)> {
    let mut ties = Vec::new();
    for (index, joint) in robot.joints.iter().enumerate() {
        if let Some(mimic) = joint.mimic
            && joint.slides()
            && !robot.joints[mimic.leader].slides()
        {
            ties.push((index, mimic.leader));
        }
    }
    if ties.is_empty() {
        return Vec::new();
    }
    let inertias = robot.held_inertias(&vec![0.0; robot.joints.len()]);
    let time_constant = STEPS_IN_TIME_CONSTANT * robot.time_step();
    let mut found = Vec::new();
    for (slide, hinge) in ties {
        let sag = GRAVITY * time_constant * time_constant * SOFTNESS * inertias[slide] / inertias[hinge];
        if sag.is_finite() && sag > TOLERATED_SAG {
            let [follower, leader] = [slide, hinge].map(|joint| &robot.joints[joint].name);
            let millimetres = significant(sag * 1e3, 1);
            let message = format!(
                "in MuJoCo, `{follower}` gives by about {millimetres} mm under its own weight, since `{leader}`, which it mimics, has so little inertia"
            );
            let remedy = format!("give `{leader}` its motor's `armature`, or let it mimic `{follower}` instead");
            found.push((Subject::Joint(slide), Diagnostic::doubt(Code::MimicSoft, message, remedy)));
        }
    }
    found
}
