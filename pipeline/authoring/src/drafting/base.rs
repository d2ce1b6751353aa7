//! Chooses the body that the others move on, and finds the face that it stands on.

use std::collections::{BTreeMap, BTreeSet};

use assetbuild_geometry::Vec3;
use assetbuild_geometry::math::least_by;

use super::evidence::{Confidence, Reason};
use super::facts::Facts;
use super::mechanism::Joint;
use super::mobility::{self, Edge};
use super::roles::Role;
use super::words;

/// How near the end of the assembly a floor lies, as a share of the assembly's diagonal.
const FLOOR_DEPTH: f64 = 0.005;
/// The least side of a square with a floor's area, as a share of the assembly's diagonal.
const SMALLEST_FLOOR: f64 = 0.1;
/// The axes that may be up, with the more usual first.
pub const UPS: [Vec3; 6] = [Vec3::Z, Vec3::Y, Vec3::X, Vec3::NEG_Z, Vec3::NEG_Y, Vec3::NEG_X];
/// A less usual axis needs a floor so many times as large, as the two faces of a plate are equal.
const CLEAR_LEAD: f64 = 1.2;
/// What each sign of a base is worth. Being the largest body is worth 1.
const WORTH_OF_NAME: f64 = 1.2;
const WORTH_OF_FLOOR: f64 = 0.7;
const WORTH_OF_GUIDE: f64 = 0.5;
const WORTH_OF_EACH_BRANCH: f64 = 0.3;
/// The choice is doubtful unless the best body is worth this much more than the next.
const CLEAR_MARGIN: f64 = 0.3;

/// The root among the `bodies`, which the `joints` connect. `stated` is the body that the user names.
pub fn choose(
    facts: &Facts,
    bodies: &BTreeMap<usize, Vec<usize>>,
    joints: &[Joint],
    stated: Option<usize>,
) -> (usize, Reason) {
    if let Some(body) = stated.filter(|body| bodies.contains_key(body)) {
        return (body, Reason::new(Confidence::Sure, "it is stated"));
    }
    let named_volume = |leaves: &Vec<usize>| {
        let is_named = |&&leaf: &&usize| words::is_called(words::own_name(&facts.leaves[leaf]), words::BASE);
        leaves.iter().filter(is_named).map(|&leaf| facts.volume(&[leaf])).fold(0.0, f64::max)
    };
    let most = |measure: &dyn Fn(&Vec<usize>) -> f64| bodies.values().map(measure).fold(f64::MIN_POSITIVE, f64::max);
    let most_named = most(&named_volume);
    let most_volume = most(&|leaves| facts.volume(leaves));
    let branches = branches(joints);

    let mut scores = Vec::new();
    for (&body, leaves) in bodies {
        let is_guide = joints.iter().any(|joint| joint.slides() && joint.links[0] == body);
        let branch_count = branches.get(&body).copied().unwrap_or(0);
        let signs = [
            (facts.volume(leaves) / most_volume, "it is large"),
            (WORTH_OF_NAME * named_volume(leaves) / most_named, "it is named like one"),
            (if floor(facts, leaves).is_some() { WORTH_OF_FLOOR } else { 0.0 }, "it has a face to stand on"),
            (if is_guide { WORTH_OF_GUIDE } else { 0.0 }, "it carries a guide"),
            (WORTH_OF_EACH_BRANCH * branch_count.saturating_sub(2) as f64, "it carries many limbs"),
        ];
        let is_wheel = leaves.iter().any(|&leaf| facts.roles[leaf] == Role::Wheel) && branch_count == 1;
        let score: f64 = if is_wheel { 0.0 } else { signs.iter().map(|(worth, _)| worth).sum() };
        scores.push((score, body, least_by(signs, |(worth, _)| -worth).map_or("", |(_, words)| words)));
    }
    scores.sort_by(|a, b| b.0.total_cmp(&a.0));
    let (best, body, evidence) = scores[0];
    let is_clear = scores.get(1).is_none_or(|&(next, ..)| best - next >= CLEAR_MARGIN);
    (body, Reason::new(if is_clear { Confidence::Likely } else { Confidence::Doubtful }, evidence))
}

/// By body, the number of its joints, where those on one cluster of loops count once.
fn branches(joints: &[Joint]) -> BTreeMap<usize, usize> {
    let edge = |joint: &Joint| Edge { bodies: joint.links, line: joint.line, slides: joint.slides() };
    let edges: Vec<Edge> = joints.iter().map(edge).collect();
    let mut branch_of: Vec<usize> = (0..joints.len()).collect();
    for cluster in mobility::clusters(&edges, f64::EPSILON) {
        for &joint in &cluster.joints {
            branch_of[joint] = cluster.joints[0];
        }
    }
    let mut branches: BTreeMap<usize, BTreeSet<usize>> = BTreeMap::new();
    for (joint, branch) in joints.iter().zip(branch_of) {
        for body in joint.links {
            branches.entry(body).or_default().insert(branch);
        }
    }
    branches.into_iter().map(|(body, own)| (body, own.len())).collect()
}

/// The way that is up if some leaves stand on a large flat face at an end of the assembly.
pub fn floor(facts: &Facts, leaves: &[usize]) -> Option<Vec3> {
    let mut best = None;
    let mut best_area = 0.0;
    for up in UPS {
        let area = floor_area(facts, leaves, up);
        if area > CLEAR_LEAD * best_area {
            best = Some(up);
            best_area = area;
        }
    }
    if best_area.sqrt() > SMALLEST_FLOOR * facts.size() { best } else { None }
}

/// The downward area of the triangles that lie at the assembly's lowest level.
fn floor_area(facts: &Facts, leaves: &[usize], up: Vec3) -> f64 {
    let lowest = |bounds: assetbuild_geometry::Bounds| bounds.min.dot(up).min(bounds.max.dot(up));
    let level = lowest(facts.whole) + FLOOR_DEPTH * facts.size();
    let mut area = 0.0;
    for &index in leaves.iter().filter(|&&leaf| lowest(facts.feeler.boxes[leaf]) <= level) {
        let leaf = &facts.leaves[index];
        let mesh = leaf.solid().mesh();
        for triangle in 0..mesh.triangles.len() {
            if mesh.corners(triangle).iter().all(|&corner| leaf.placement.transform_point3(corner).dot(up) <= level) {
                area += (-leaf.placement.transform_vector3(mesh.area_vector(triangle)).dot(up)).max(0.0);
            }
        }
    }
    area
}
