//! How a robot stands: which way is up and forward, where its origin is, and whether its base moves.

use assetbuild_geometry::math::least_by;
use assetbuild_geometry::{Bounds, Mat3, Vec3};
use assetbuild_model::counted;
use assetbuild_recipe::assembly::usual_forward;

use super::base::{UPS, floor};
use super::evidence::{Confidence, Reason};
use super::facts::Facts;
use super::limbs::{Limbs, center_of, is_wheel};
use super::lines::are_parallel;
use super::mechanism::Mechanism;
use super::roles::GROUND_DEPTH;
use super::words;

/// An arm faces the way that it reaches, if that is by more than this share of the assembly's diagonal.
const LEAST_REACH: f64 = 0.1;
/// Limbs with no telling names are legs if all together have so many joints, and each has two.
const FEWEST_LEG_JOINTS: usize = 6;
/// The origin is written to a tenth of a millimetre.
const STEPS_IN_A_METRE: f64 = 1e4;

/// All is in the assembly's coordinates.
pub struct Stance {
    pub up: Vec3,
    pub forward: Vec3,
    pub origin: Vec3,
    pub is_floating: bool,
    pub axes_reason: Reason,
    pub base_reason: Reason,
}

/// What a robot walks or drives on.
struct Gait {
    up: Vec3,
    /// The way that it goes, as far as that is known.
    heading: Vec3,
    /// What it has, such as `3 wheels`.
    words: String,
    confidence: Confidence,
}

impl Stance {
    /// The robot's axes, as columns.
    pub fn axes(&self) -> Mat3 {
        Mat3::from_cols(self.forward, self.up.cross(self.forward), self.up)
    }

    /// `stated_up` is the user's own.
    pub fn guess(facts: &Facts, mechanism: &Mechanism, limbs: &[Limbs], stated_up: Option<Vec3>) -> Self {
        let gait = on_wheels(facts, mechanism).or_else(|| on_legs(facts, mechanism, limbs));
        let (up, axes_reason) = if let Some(up) = stated_up {
            (up, Reason::new(Confidence::Likely, "`up` is stated, and `forward` follows from the shape"))
        } else if let Some(gait) = &gait {
            (gait.up, Reason::new(gait.confidence, format!("with these, it stands on its {}", gait.words)))
        } else if let Some(up) = floor(facts, &mechanism.links[0]) {
            (up, Reason::new(Confidence::Likely, "with these, the base stands on a large flat face"))
        } else {
            (Vec3::Z, Reason::new(Confidence::Doubtful, "no face, wheel or foot shows which way is up"))
        };
        let heading = gait.as_ref().map_or_else(|| reach(facts, mechanism), |gait| gait.heading).reject_from(up);
        let base_reason = match &gait {
            Some(gait) => Reason::new(gait.confidence, format!("it moves on its {}", gait.words)),
            None => {
                Reason::new(Confidence::Likely, "it has no wheels or legs. A robot that walks or drives is `floating`")
            }
        };
        let is_heading = gait.is_some() && heading != Vec3::ZERO || heading.length() > LEAST_REACH * facts.size();
        Self {
            up,
            forward: if is_heading { nearest_axis(heading) } else { usual_forward(up) },
            origin: underside(facts, mechanism, up),
            is_floating: gait.is_some(),
            axes_reason,
            base_reason,
        }
    }
}

fn nearest_axis(direction: Vec3) -> Vec3 {
    least_by(UPS, |axis| -axis.dot(direction)).unwrap_or(Vec3::Z)
}

fn on_wheels(facts: &Facts, mechanism: &Mechanism) -> Option<Gait> {
    let wheels: Vec<usize> = (0..mechanism.links.len()).filter(|&link| is_wheel(link, facts, mechanism)).collect();
    let lowest = |bounds: Bounds, up: Vec3| bounds.min.dot(up).min(bounds.max.dot(up));
    let boxes: Vec<Bounds> = wheels.iter().map(|&link| tight_bounds(facts, &mechanism.links[link])).collect();
    let grounded = |up: Vec3| {
        let ground = lowest(facts.whole, up) + GROUND_DEPTH * facts.size();
        let is_level = |link: usize| mechanism.joints[link - 1].line.axis.dot(up).abs() < 0.5;
        wheels.iter().zip(&boxes).filter(|&(&link, &bounds)| is_level(link) && lowest(bounds, up) < ground).count()
    };
    let up = least_by(UPS, |&up| -(grounded(up) as f64)).filter(|&up| grounded(up) >= 2)?;

    // It rolls across the axles of the wheels that are not steered, and toward those that are.
    let (fixed, steered): (Vec<usize>, Vec<usize>) =
        wheels.iter().partition(|&&link| mechanism.joints[link - 1].links[0] == 0);
    let axle = mechanism.joints[fixed.first().unwrap_or(&wheels[0]) - 1].line.axis;
    let mut heading = nearest_axis(axle.cross(up)).abs();
    if let (Some(&front), Some(&rear)) = (steered.first(), fixed.first()) {
        heading *= (center_of(front, facts, mechanism) - center_of(rear, facts, mechanism)).dot(heading).signum();
    }
    Some(Gait { up, heading, words: counted(grounded(up), "wheel"), confidence: Confidence::Sure })
}

fn on_legs(facts: &Facts, mechanism: &Mechanism, groups: &[Limbs]) -> Option<Gait> {
    let leaves_of = |group: &Limbs| mechanism.links[mechanism.branch(group.firsts[0])].concat();
    let is_called =
        |group: &Limbs, words: &[&str]| leaves_of(group).iter().any(|&leaf| words::lies_in(&facts.leaves[leaf], words));
    let are_legs = |group: &&Limbs| {
        let has_many_joints = group.firsts.len() * group.length >= FEWEST_LEG_JOINTS && !is_called(group, words::HAND);
        group.length >= 2 && (is_called(group, words::LEG) || has_many_joints)
    };
    let legs = least_by(groups.iter().filter(are_legs), |group| -facts.volume(&leaves_of(group)))?;
    let hips: Vec<Vec3> = legs.firsts.iter().map(|&link| center_of(link, facts, mechanism)).collect();
    let feet = legs.firsts.iter().map(|&link| center_of(link + legs.length - 1, facts, mechanism));
    let up = nearest_axis(hips.iter().sum::<Vec3>() - feet.sum::<Vec3>());

    // Two legs stand side by side, and more stand in rows along the body.
    let spread = Bounds::of(hips.iter().copied()).size() * (Vec3::ONE - up.abs());
    let longest = Vec3::AXES[spread.max_position()];
    let heading = if hips.len() == 2 { longest.cross(up).abs() } else { longest };
    let confidence = if is_called(legs, words::LEG) { Confidence::Sure } else { Confidence::Doubtful };
    Some(Gait { up, heading, words: counted(hips.len(), "leg"), confidence })
}

/// The step from the base to the middle of the link that is furthest from it.
fn reach(facts: &Facts, mechanism: &Mechanism) -> Vec3 {
    let start = mechanism.joints.first().map_or(Vec3::ZERO, |joint| joint.line.point);
    let steps = (1..mechanism.links.len()).map(|link| center_of(link, facts, mechanism) - start);
    least_by(steps, |step| -step.length()).unwrap_or(Vec3::ZERO)
}

fn tight_bounds(facts: &Facts, leaves: &[usize]) -> Bounds {
    leaves.iter().fold(Bounds::default(), |all, &leaf| all.union(facts.leaves[leaf].tight_bounds()))
}

/// The base's lowest level, under its only joint if that turns about the vertical, and otherwise under its middle.
fn underside(facts: &Facts, mechanism: &Mechanism, up: Vec3) -> Vec3 {
    let bounds = tight_bounds(facts, &facts.main_leaves(&mechanism.links[0]));
    let on_base: Vec<_> = mechanism.joints.iter().filter(|joint| joint.links[0] == 0).collect();
    let above = match on_base[..] {
        [only] if !only.slides() && are_parallel(only.line.axis, up) => only.line.point,
        _ => bounds.center(),
    };
    let origin = above.reject_from_normalized(up) + up * bounds.min.dot(up).min(bounds.max.dot(up));
    (origin * STEPS_IN_A_METRE).round() / STEPS_IN_A_METRE + 0.0
}
