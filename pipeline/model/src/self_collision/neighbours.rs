//! Which colliders of two links on one joint are to collide. Those round the bearing overlap wherever the joint is, and
//! would jam it.

use std::f64::consts::PI;

use assetbuild_geometry::Pose;

use super::shapes::{ColliderShape, moved};
use super::touches::Samples;
use crate::{Joint, Robot, Tree};

/// A joint is tried at the ends of this many equal steps of its range.
const STEPS: usize = 64;
/// Colliders are larger than their solids, so they may rightly meet within this share of a hinge's free travel from
/// either end.
const END_SHARE: f64 = 0.1;

/// The pairs of colliders of two neighbouring links that are to collide, as indices into each link's.
pub(super) fn colliding_pieces(
    robot: &Robot,
    tree: &Tree,
    links: [usize; 2],
    colliders: [&[ColliderShape]; 2],
    samples: &Samples,
) -> Vec<[usize; 2]> {
    let between = |poses: &[Pose]| poses[links[0]].inverse() * poses[links[1]];
    let touches = |[i, j]: [usize; 2], pose: &Pose| colliders[0][i].touches(&colliders[1][j], pose);
    let mut pairs: Vec<[usize; 2]> =
        (0..colliders[0].len()).flat_map(|i| (0..colliders[1].len()).map(move |j| [i, j])).collect();
    pairs.retain(|&pair| !samples.all(|poses| touches(pair, &between(poses))));

    let path = tree.paths_between(links).concat();
    let moving: Vec<usize> = path.into_iter().filter(|&joint| robot.joints[joint].moves()).collect();
    let &[index] = &moving[..] else { return pairs };
    let joint = &robot.joints[index];
    let poses_within = |[lower, upper]: [f64; 2]| -> Vec<Pose> {
        let mut positions = robot.rest.clone();
        let mut poses = Vec::new();
        for step in 0..=STEPS {
            positions[index] = lower + (upper - lower) * step as f64 / STEPS as f64;
            poses.push(between(&tree.link_poses(&positions)));
        }
        poses
    };
    let Some(range) = joint.range.or((!joint.slides()).then_some([-PI, PI])) else { return pairs };
    let along_range = poses_within(range);
    pairs.retain(|&[i, j]| may_meet(&colliders[0][i], &colliders[1][j], &along_range));

    let Some(clear) = surely_clear(joint, range) else { return pairs };
    let along_clear = poses_within(clear);
    let mut unjamming = pairs.clone();
    unjamming.retain(|&pair| !along_clear.iter().any(|pose| touches(pair, pose)));
    // Where the colliders are too coarse to tell the bearing from the rest, none would be left to stop the joint.
    let stops_joint = unjamming.iter().any(|&pair| along_range.iter().any(|pose| touches(pair, pose)));
    let has_stop = joint.free_travel.iter().flatten().flatten().any(|&stop| joint.allows(stop));
    if has_stop && !stops_joint { pairs } else { unjamming }
}

/// Whether the box of `other` meets that of `own` anywhere between one of its poses and the next.
fn may_meet(own: &ColliderShape, other: &ColliderShape, poses: &[Pose]) -> bool {
    poses.windows(2).any(|ends| {
        let [from, to] = [&ends[0], &ends[1]].map(|pose| moved(other.bounds, pose));
        // On an arc, a corner strays from the chord by far less than the chord's length.
        let stride = from.min.distance(to.min).max(from.max.distance(to.max));
        !own.bounds.intersection(from.union(to).grown(stride)).is_empty()
    })
}

/// The part of a hinge's range in which its solids are well clear of each other, if it has been swept.
fn surely_clear(joint: &Joint, range: [f64; 2]) -> Option<[f64; 2]> {
    if joint.slides() {
        return None;
    }
    let [lower_stop, upper_stop] = joint.free_travel?;
    let lower = lower_stop.map_or(range[0], |stop| stop.max(range[0]));
    let upper = upper_stop.map_or(range[1], |stop| stop.min(range[1]));
    let margin = END_SHARE * (upper - lower);
    Some([lower + margin, upper - margin])
}
