//! Limbs that are alike, such as legs, jaws and wheels. They get like names, and joints that move alike.

use assetbuild_geometry::Vec3;

use super::facts::Facts;
use super::mechanism::{Joint, Mechanism};
use super::roles::Role;
use super::stance::Stance;

/// Two links are alike if their largest solids' volumes differ by less than this share. Mirrored parts seldom agree exactly.
const SAME_VOLUME: f64 = 0.15;
/// A limb is to one side if it is further from the middle than this share of the furthest.
const OFF_MIDDLE: f64 = 0.3;

/// Branches of one link that have the same joints, and links of about the same sizes.
pub struct Limbs {
    /// The first link of each.
    pub firsts: Vec<usize>,
    /// The number of links in each.
    pub length: usize,
}

pub fn find(facts: &Facts, mechanism: &Mechanism) -> Vec<Limbs> {
    let largest = |leaves: &Vec<usize>| leaves.iter().map(|&leaf| facts.volume(&[leaf])).fold(0.0, f64::max);
    let volumes: Vec<f64> = mechanism.links.iter().map(largest).collect();
    let are_alike = |a: usize, b: usize| {
        let [first, second] = [a, b].map(|link| mechanism.branch(link));
        let is_like = |(a, b): (usize, usize)| {
            let ratio = volumes[a].min(volumes[b]) / volumes[a].max(volumes[b]);
            mechanism.joints[a - 1].slides() == mechanism.joints[b - 1].slides() && ratio > 1.0 - SAME_VOLUME
        };
        first.len() == second.len() && first.zip(second).all(is_like)
    };
    let mut children = vec![Vec::new(); mechanism.links.len()];
    for joint in &mechanism.joints {
        children[joint.links[0]].push(joint.links[1]);
    }
    let mut all = Vec::new();
    for siblings in children {
        let mut groups: Vec<Limbs> = Vec::new();
        for link in siblings {
            match groups.iter_mut().find(|group| are_alike(group.firsts[0], link)) {
                Some(group) => group.firsts.push(link),
                None => groups.push(Limbs { firsts: vec![link], length: mechanism.branch(link).len() }),
            }
        }
        all.extend(groups.into_iter().filter(|group| group.firsts.len() > 1));
    }
    all
}

/// The middle of a link's solids, by their volumes.
pub fn center_of(link: usize, facts: &Facts, mechanism: &Mechanism) -> Vec3 {
    let leaves = &mechanism.links[link];
    let moment: Vec3 = leaves.iter().map(|&leaf| facts.feeler.boxes[leaf].center() * facts.volume(&[leaf])).sum();
    let center = moment / facts.volume(leaves);
    if center.is_finite() { center } else { facts.bounds(leaves).center() }
}

pub fn is_wheel(link: usize, facts: &Facts, mechanism: &Mechanism) -> bool {
    let Some(joint) = mechanism.carrier(link) else { return false };
    let is_on_axle = |leaf: usize| {
        facts.turned[leaf].is_some_and(|it| joint.line.coincides(&(&it.envelope).into(), facts.tolerance))
    };
    !joint.slides() && mechanism.links[link].iter().any(|&leaf| facts.roles[leaf] == Role::Wheel && is_on_axle(leaf))
}

impl Limbs {
    /// Where each limb starts, from the middle of them all, along the robot's axes.
    fn offsets(&self, facts: &Facts, mechanism: &Mechanism, stance: &Stance) -> Vec<Vec3> {
        let centers: Vec<Vec3> = self.firsts.iter().map(|&link| center_of(link, facts, mechanism)).collect();
        let middle = centers.iter().sum::<Vec3>() / centers.len() as f64;
        centers.into_iter().map(|center| stance.axes().transpose() * (center - middle)).collect()
    }

    /// For each limb, the words for its place, such as `front_left`. There are none unless they tell all apart.
    pub fn places(&self, facts: &Facts, mechanism: &Mechanism, stance: &Stance) -> Option<Vec<String>> {
        const WORDS: [[&str; 3]; 3] =
            [["rear", "middle", "front"], ["right", "middle", "left"], ["lower", "middle", "upper"]];
        let offsets = self.offsets(facts, mechanism, stance);
        let furthest = offsets.iter().fold(Vec3::ZERO, |most, offset| most.max(offset.abs()));
        let word = |offset: &Vec3, axis: usize| {
            let side = if offset[axis].abs() <= OFF_MIDDLE * furthest[axis] { 0.0 } else { offset[axis].signum() };
            WORDS[axis][(side + 1.0) as usize]
        };
        let places: Vec<String> = match offsets.len() {
            2 => {
                let joint = &mechanism.joints[self.firsts[0] - 1];
                let apart = if joint.slides() { (stance.axes().transpose() * joint.line.axis).abs() } else { furthest };
                offsets.iter().map(|offset| word(offset, apart.max_position()).to_owned()).collect()
            }
            4 | 6 => offsets.iter().map(|offset| format!("{}_{}", word(offset, 0), word(offset, 1))).collect(),
            _ => return None,
        };
        let is_alone =
            |place: &String| places.iter().filter(|other| *other == place).count() == 1 && !place.ends_with("middle");
        if places.iter().all(is_alone) { Some(places) } else { None }
    }
}

/// Points each joint along the robot's axis that it is nearest to, and then makes like limbs move alike: a positive
/// position opens both jaws, or spreads the legs on both sides.
pub fn orient(mechanism: &mut Mechanism, groups: &[Limbs], facts: &Facts, stance: &Stance) {
    let point_along = |joint: &mut Joint, directions: &[Vec3]| {
        // The first of two that are as near wins, whatever the rounding.
        let nearness = |direction: &Vec3| (joint.line.axis.dot(*direction).abs() * 1e3).round() as u32;
        let nearest = directions.iter().rev().max_by_key(|direction| nearness(direction));
        if nearest.is_some_and(|direction| joint.line.axis.dot(*direction) < 0.0) {
            joint.reverse();
        }
    };
    let [forward, left, up] = Vec3::AXES.map(|axis| stance.axes() * axis);
    for joint in mechanism.joints.iter_mut().chain(&mut mechanism.loops) {
        point_along(joint, &[forward, left, up]);
    }
    for group in groups {
        let offsets = group.offsets(facts, mechanism, stance);
        let is_in_rows = group.places(facts, mechanism, stance).is_some();
        for (&first, offset) in group.firsts.iter().zip(offsets) {
            let outward = stance.axes() * offset;
            let side = if group.firsts.len() == 2 { outward.normalize_or(left) } else { left * offset.y.signum() };
            let is_mirrored =
                if group.firsts.len() == 2 { offset[offset.abs().max_position()] < 0.0 } else { offset.y < 0.0 };
            for link in first..first + group.length {
                let is_wheel = is_wheel(link, facts, mechanism);
                let joint = &mut mechanism.joints[link - 1];
                if joint.slides() && link == first && group.firsts.len() == 2 {
                    point_along(joint, &[outward]);
                } else if !is_in_rows {
                    let radial = outward.reject_from(up).normalize_or(forward);
                    point_along(joint, &[up, up.cross(radial), radial]);
                } else if is_mirrored && !is_wheel && joint.slides() == is_along(joint.line.axis, side) {
                    joint.reverse();
                }
            }
        }
    }
}

/// Whether an axis is nearer to a direction than to the plane across it.
fn is_along(axis: Vec3, direction: Vec3) -> bool {
    axis.dot(direction).abs() > std::f64::consts::FRAC_1_SQRT_2
}
