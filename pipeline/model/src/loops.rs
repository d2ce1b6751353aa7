//! Closed loops, and the positions of the passive joints that close them.

use std::collections::{BTreeMap, BTreeSet};

use assetbuild_geometry::math::Groups;
use assetbuild_geometry::{Pose, Vec3};
use serde::{Deserialize, Serialize};

use crate::{Robot, Tree, position_of};

/// A loop is closed within this many metres and radians.
const CLOSED: [f64; 2] = [1e-6, 1e-4];
/// The length that an angle is weighed by, in metres.
const LEVER: f64 = CLOSED[0] / CLOSED[1];
/// A pose is approached in steps in which no joint moves further, so that a linkage stays on its branch.
const STRIDE: f64 = 0.05;
/// A step is halved down to this share of the longest, and beyond so many a pose is given up.
const SHORTEST_STEP: f64 = 1.0 / 256.0;
const MOST_STEPS: usize = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LoopKind {
    Ball,
    Revolute,
    Fixed,
}

/// A joint outside the tree.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Loop {
    pub name: String,
    pub kind: LoopKind,
    pub links: [usize; 2],
    /// The joint's frame in each link's, and its axis in that frame.
    pub frames: [Pose; 2],
    pub axis: Vec3,
}

/// How far a loop is from closing.
#[derive(Clone, Copy, Debug)]
pub struct Gap {
    pub index: usize,
    pub distance: f64,
    pub angle: f64,
}

pub struct Linkages<'a> {
    robot: &'a Robot,
    /// By loop: the joints from the ends' common ancestor down to each end.
    paths: Vec<[Vec<usize>; 2]>,
    /// Loops that share joints, which are solved together.
    clusters: Vec<Vec<u32>>,
}

impl<'a> Linkages<'a> {
    /// In one cluster, as the solver is dense.
    pub const MOST_JOINTS: usize = 128;

    pub fn new(robot: &'a Robot, tree: &Tree) -> Self {
        let paths = robot.loops.iter().map(|each| tree.paths_between(each.links)).collect();
        let mut linkages = Self { robot, paths, clusters: Vec::new() };
        let (mut groups, mut firsts) = (Groups::new(robot.loops.len()), BTreeMap::new());
        for index in 0..robot.loops.len() as u32 {
            linkages
                .movers(&[index])
                .into_iter()
                .for_each(|joint| groups.join(index, *firsts.entry(joint).or_insert(index)));
        }
        linkages.clusters = groups.into_lists();
        linkages
    }

    /// A loop of a cluster that is beyond the limit.
    pub fn too_large(&self) -> Option<usize> {
        self.clusters.iter().find(|loops| self.movers(loops).len() > Self::MOST_JOINTS).map(|loops| loops[0] as usize)
    }

    /// Every joint that lies on a loop.
    pub fn joints(&self) -> BTreeSet<usize> {
        self.paths.iter().flatten().flatten().copied().collect()
    }

    /// The joints whose positions decide these loops.
    fn movers(&self, loops: &[u32]) -> BTreeSet<usize> {
        let joints = loops.iter().flat_map(|&index| self.paths[index as usize].iter().flatten());
        let moving = joints.filter(|&&joint| self.robot.joints[joint].moves());
        moving.map(|&joint| self.robot.joints[joint].mimic.map_or(joint, |mimic| mimic.leader)).collect()
    }

    /// The gap, and the misalignment as a vector of about its angle.
    fn error(&self, index: usize, positions: &[f64]) -> [Vec3; 2] {
        let (joints, closing) = (&self.robot.joints, &self.robot.loops[index]);
        let [first, second] = [0, 1].map(|end| {
            let steps = self.paths[index][end]
                .iter()
                .map(|&joint| joints[joint].pose_at(position_of(joints, positions, joint)));
            steps.fold(Pose::IDENTITY, |pose, step| pose * step) * closing.frames[end]
        });
        let turn = first.rotation.inverse() * second.rotation;
        let twist = match closing.kind {
            LoopKind::Ball => Vec3::ZERO,
            LoopKind::Revolute => turn * closing.axis - closing.axis,
            LoopKind::Fixed => turn.xyz() * 2.0 * turn.w.signum(),
        };
        [second.translation - first.translation, twist]
    }

    pub fn gaps(&self, positions: &[f64]) -> impl Iterator<Item = Gap> {
        let gap = move |index: usize| {
            let [distance, angle] = self.error(index, positions).map(Vec3::length);
            Gap { index, distance, angle }
        };
        (0..self.paths.len()).map(gap).filter(|gap| !(gap.distance <= CLOSED[0] && gap.angle <= CLOSED[1]))
    }

    /// From `start`, takes each joint with a target to it, and moves the others as little as closes the loops.
    pub fn solve(&self, start: &[f64], targets: &[Option<f64>]) -> Vec<f64> {
        let mut positions = start.to_vec();
        for cluster in &self.clusters {
            let (held, free): (Vec<usize>, Vec<usize>) =
                self.movers(cluster).into_iter().partition(|&joint| targets[joint].is_some());
            let travels: Vec<f64> =
                held.iter().map(|&joint| targets[joint].unwrap_or_default() - start[joint]).collect();
            let longest = STRIDE / travels.iter().fold(STRIDE, |most, travel| most.max(travel.abs()));
            // The first step goes nowhere, and closes what is open at the start.
            let (mut done, mut step) = (0.0, 0.0);
            for _ in 0..MOST_STEPS {
                let (share, before): (f64, Vec<f64>) =
                    (f64::min(done + step, 1.0), free.iter().map(|&joint| positions[joint]).collect());
                held.iter().zip(&travels).for_each(|(&joint, travel)| positions[joint] = start[joint] + travel * share);
                self.close(cluster, &free, &mut positions);
                let has_jumped =
                    free.iter().zip(&before).any(|(&joint, at)| (positions[joint] - at).abs() > 2.0 * STRIDE);
                if has_jumped && step > SHORTEST_STEP * longest {
                    free.iter().zip(before).for_each(|(&joint, at)| positions[joint] = at);
                    step /= 2.0;
                } else if share < 1.0 {
                    (done, step) = (share, if step == 0.0 { longest } else { longest.min(2.0 * step) });
                } else {
                    break;
                }
            }
        }
        let positions: Vec<f64> =
            positions.iter().zip(targets).map(|(&solved, target)| target.unwrap_or(solved)).collect();
        (0..positions.len()).map(|joint| position_of(&self.robot.joints, &positions, joint)).collect()
    }

    /// Levenberg and Marquardt's method, within the joints' ranges.
    fn close(&self, loops: &[u32], free: &[usize], positions: &mut [f64]) {
        let errors = |positions: &[f64]| -> Vec<f64> {
            let errors = loops.iter().map(|&index| self.error(index as usize, positions));
            errors.flat_map(|[gap, twist]| [gap.to_array(), (twist * LEVER).to_array()]).flatten().collect()
        };
        let (mut current, mut caution) = (errors(positions), 1e-4);
        for _ in 0..60 {
            if dot(&current, &current) < 1e-24 || caution > 1e6 {
                return;
            }
            let before: Vec<f64> = free.iter().map(|&joint| positions[joint]).collect();
            let column = |(&joint, &at): (&usize, &f64)| -> Vec<f64> {
                positions[joint] = at + 1e-7;
                let moved = errors(positions);
                positions[joint] = at;
                moved.iter().zip(&current).map(|(moved, current)| (moved - current) / 1e-7).collect()
            };
            let columns: Vec<Vec<f64>> = free.iter().zip(&before).map(column).collect();
            let mut rows: Vec<Vec<f64>> =
                columns.iter().map(|a| columns.iter().chain([&current]).map(|b| dot(a, b)).collect()).collect();
            rows.iter_mut().enumerate().for_each(|(index, row)| row[index] += caution * (row[index] + 1e-8));
            for ((&joint, at), step) in free.iter().zip(&before).zip(eliminate(rows)) {
                positions[joint] = self.robot.joints[joint].clamped(at - step.clamp(-0.3, 0.3));
            }
            let tried = errors(positions);
            if dot(&tried, &tried) < dot(&current, &current) {
                (current, caution) = (tried, (caution / 10.0).max(1e-9));
            } else {
                free.iter().zip(before).for_each(|(&joint, at)| positions[joint] = at);
                caution *= 10.0;
            }
        }
    }
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// Solves a positive definite system, each row of which ends with its right-hand side.
fn eliminate(mut rows: Vec<Vec<f64>>) -> Vec<f64> {
    for pivot in 0..rows.len() {
        let source = rows[pivot].clone();
        for (_, row) in rows.iter_mut().enumerate().filter(|(index, row)| *index != pivot && row[pivot] != 0.0) {
            let factor = row[pivot] / source[pivot];
            row.iter_mut().zip(&source).for_each(|(entry, source)| *entry -= factor * source);
        }
    }
    rows.iter().enumerate().map(|(index, row)| row[rows.len()] / row[index]).collect()
}
