//! Which links touch in the poses that a simulation starts from, and which touch wherever the joints are.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};
use std::f64::consts::TAU;

use assetbuild_geometry::Pose;
use assetbuild_geometry::math::scattered;

use super::Touch;
use super::shapes::{LinkShapes, MARGIN};
use crate::{Robot, Tree};

/// Links that touch in each of this many configurations are taken to touch always.
const SAMPLES: usize = 128;
/// Where many links lie in one place, their pairs grow with the square of their number. Depths are slow to find, so
/// each start gets those of this many contacts between colliders, and of this many more for each link.
const MEASURED_CONTACTS: usize = 2_000;
const MEASURED_CONTACTS_PER_LINK: usize = 16;

/// The pairs of links that touch in a start, each with its deepest contact unless that was not measured.
pub(super) type Touches = BTreeMap<[usize; 2], Option<Touch>>;

/// The links' poses in configurations spread over the joints' ranges. Each is worked out when it is first needed.
pub(super) struct Samples<'a> {
    robot: &'a Robot,
    tree: &'a Tree<'a>,
    poses: Vec<OnceCell<Vec<Pose>>>,
}

impl<'a> Samples<'a> {
    pub fn new(robot: &'a Robot, tree: &'a Tree<'a>) -> Self {
        Self { robot, tree, poses: vec![OnceCell::new(); SAMPLES] }
    }

    fn get(&self, sample: usize) -> &[Pose] {
        self.poses[sample].get_or_init(|| {
            let mut positions = Vec::new();
            for (index, joint) in self.robot.joints.iter().enumerate() {
                let [lower, upper] = joint.range.unwrap_or([0.0, TAU]);
                positions.push(lower + (upper - lower) * scattered((sample * self.robot.joints.len() + index) as u64));
            }
            self.tree.link_poses(&positions)
        })
    }

    /// Whether a test holds of the links' poses in every sample.
    pub fn all(&self, holds: impl Fn(&[Pose]) -> bool) -> bool {
        (0..SAMPLES).all(|sample| holds(self.get(sample)))
    }
}

/// The links' poses in each state that a simulation may start from, with the index of its named pose if it has one.
fn starts(robot: &Robot, tree: &Tree) -> Vec<(Option<usize>, Vec<Pose>)> {
    let zero = vec![0.0; robot.joints.len()];
    let references = robot.references();
    let mut starts = vec![(None, &zero)];
    if references != zero {
        starts.push((None, &references));
    }
    starts.extend(robot.poses.iter().enumerate().map(|(index, pose)| (Some(index), &pose.positions)));
    starts.into_iter().map(|(pose, positions)| (pose, tree.link_poses(positions))).collect()
}

/// The start in which two links are deepest in each other. `depth` takes the second link's pose in the first's.
pub(super) fn deepest_start(
    robot: &Robot,
    tree: &Tree,
    [first, second]: [usize; 2],
    depth: impl Fn(&Pose) -> Option<f64>,
) -> Option<Touch> {
    let mut deepest: Option<Touch> = None;
    for (pose, poses) in starts(robot, tree) {
        if let Some(depth) = depth(&(poses[first].inverse() * poses[second]))
            && deepest.is_none_or(|known| depth > known.depth + MARGIN)
        {
            deepest = Some(Touch { depth, pose });
        }
    }
    deepest
}

/// Finds every pair of links that touch in a start. The pairs in `kept` are measured however many others there are.
pub(super) fn touches_in_starts(
    robot: &Robot,
    tree: &Tree,
    shapes: &LinkShapes,
    kept: &BTreeSet<[usize; 2]>,
) -> Touches {
    let mut touches = Touches::new();
    for (pose, poses) in starts(robot, tree) {
        let mut contacts_left = MEASURED_CONTACTS + MEASURED_CONTACTS_PER_LINK * robot.links.len();
        let mut near = shapes.near(&poses);
        // The depths that a warning gives come first. Links that are fixed or jointed together get no warning.
        near.sort_by_cached_key(|&links| !are_distant(tree, links));
        for links in near {
            if contacts_left == 0 && !kept.contains(&links) {
                if shapes.touch(links, &poses) {
                    // An earlier start's depth may not be the deepest.
                    touches.insert(links, None);
                }
                continue;
            }
            let depths = shapes.depths(links, &poses);
            contacts_left = contacts_left.saturating_sub(depths.len());
            let Some(depth) = depths.into_iter().reduce(f64::max) else { continue };
            let touch = Touch { depth, pose };
            if let Some(deepest) = touches.entry(links).or_insert(Some(touch))
                && depth > deepest.depth + MARGIN
            {
                *deepest = touch;
            }
        }
    }
    touches
}

/// Whether more than one moving joint lies between two links.
fn are_distant(tree: &Tree, [a, b]: [usize; 2]) -> bool {
    tree.anchors[a] != tree.anchors[b] && !tree.are_adjacent(a, b)
}

/// The distant pairs of links that touch in every sample. Those whose touch was not measured are not sampled either.
pub(super) fn always_touching(
    tree: &Tree,
    shapes: &LinkShapes,
    samples: &Samples,
    touches: &Touches,
) -> BTreeSet<[usize; 2]> {
    let mut always = BTreeSet::new();
    for links in shapes.near(samples.get(0)) {
        let is_unmeasured = touches.get(&links) == Some(&None);
        if !is_unmeasured && are_distant(tree, links) && samples.all(|poses| shapes.touch(links, poses)) {
            always.insert(links);
        }
    }
    always
}
