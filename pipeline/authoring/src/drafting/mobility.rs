//! Which joints of a mechanism can move, given the loops that they lie on.
//!
//! Round each loop, the joints' twists times their speeds add up to nothing. A joint can move if some solution of these
//! equations gives it a speed. See Davies, "Kirchhoff's circulation law applied to multi-loop kinematic chains" (1981).

use std::collections::{BTreeMap, VecDeque};

use assetbuild_geometry::math::Groups;
use assetbuild_geometry::{Bounds, Vec3};
use assetbuild_model::Linkages;

use super::lines::Line;

/// A coefficient is zero if it is under so many tolerances, as a share of the loop's size, or under `LEAST_NOISE`.
const NOISE_IN_TOLERANCES: f64 = 2.0;
const LEAST_NOISE: f64 = 1e-3;
const MOST_NOISE: f64 = 0.03;
/// A warp moves a joint by up to this share of its loop's size, in waves of so many radians over that size. One wave
/// may keep a coincidence by chance, so several are tried.
const WARP: f64 = 0.15;
const WAVE_NUMBERS: [f64; 3] = [3.0, 5.0, 7.0];

/// A joint between two bodies.
#[derive(Clone, Copy)]
pub struct Edge {
    pub bodies: [usize; 2],
    pub line: Line,
    pub slides: bool,
}

/// Joints that lie on loops together.
pub struct Cluster {
    /// Indices of edges.
    pub joints: Vec<usize>,
    /// Those of them that cannot move.
    pub frozen: Vec<usize>,
}

/// One step round a loop: an edge, and whether it is passed from its first body to its second.
type Step = (usize, bool);

/// The clusters of loops. One with more joints than a build can solve counts as frozen.
pub fn clusters(edges: &[Edge], tolerance: f64) -> Vec<Cluster> {
    let loops = loops(edges);
    let mut groups = Groups::new(loops.len());
    let mut first_loops = BTreeMap::new();
    for (index, steps) in (0..).zip(&loops) {
        for &(edge, _) in steps {
            groups.join(index, *first_loops.entry(edge).or_insert(index));
        }
    }
    let cluster = |members: Vec<u32>| {
        let own: Vec<&[Step]> = members.iter().map(|&index| &loops[index as usize][..]).collect();
        let mut joints: Vec<usize> = own.iter().flat_map(|steps| steps.iter().map(|&(edge, _)| edge)).collect();
        joints.sort_unstable();
        joints.dedup();
        let frozen =
            if joints.len() > Linkages::MOST_JOINTS { joints.clone() } else { frozen(edges, &joints, &own, tolerance) };
        Cluster { joints, frozen }
    };
    groups.into_lists().into_iter().map(cluster).collect()
}

/// One loop for each edge that a spanning forest leaves out.
fn loops(edges: &[Edge]) -> Vec<Vec<Step>> {
    let mut leaving: BTreeMap<usize, Vec<Step>> = BTreeMap::new();
    for (index, edge) in edges.iter().enumerate() {
        leaving.entry(edge.bodies[0]).or_default().push((index, true));
        leaving.entry(edge.bodies[1]).or_default().push((index, false));
    }
    let end_of = |(edge, is_forward): Step| edges[edge].bodies[usize::from(is_forward)];
    // For each body, its depth and the step that reached it.
    let mut reached: BTreeMap<usize, (usize, Option<Step>)> = BTreeMap::new();
    let mut is_in_forest = vec![false; edges.len()];
    for &start in leaving.keys() {
        if reached.contains_key(&start) {
            continue;
        }
        reached.insert(start, (0, None));
        let mut pending = VecDeque::from([start]);
        while let Some(body) = pending.pop_front() {
            for &step in &leaving[&body] {
                if !reached.contains_key(&end_of(step)) {
                    reached.insert(end_of(step), (reached[&body].0 + 1, Some(step)));
                    is_in_forest[step.0] = true;
                    pending.push_back(end_of(step));
                }
            }
        }
    }
    let closed_by = |closing: usize| {
        let mut steps = vec![(closing, true)];
        let mut ends = edges[closing].bodies;
        while ends[0] != ends[1] {
            let deeper = usize::from(reached[&ends[1]].0 > reached[&ends[0]].0);
            let Some((edge, is_forward)) = reached[&ends[deeper]].1 else { break };
            // The loop runs down to the closing edge's first body, and up from its second.
            steps.push((edge, is_forward == (deeper == 0)));
            ends[deeper] = end_of((edge, !is_forward));
        }
        steps
    };
    (0..edges.len()).filter(|&edge| !is_in_forest[edge]).map(closed_by).collect()
}

/// A joint at the end of its swing is still for an instant only, as a piston is at dead centre. So the linkage is also
/// tried with its axes shifted a little, which spoils such a coincidence and keeps a truss a truss.
fn frozen(edges: &[Edge], joints: &[usize], loops: &[&[Step]], tolerance: f64) -> Vec<usize> {
    let bounds = Bounds::of(joints.iter().map(|&joint| edges[joint].line.point));
    let size = bounds.diagonal().max(tolerance);
    let noise = (NOISE_IN_TOLERANCES * tolerance / size).clamp(LEAST_NOISE, MOST_NOISE);
    let twist = |edge: usize, wave_number: f64| {
        let Edge { line, slides, .. } = edges[edge];
        // The shift depends on the line alone, so that joints on one line stay on one.
        let foot = -line.spoke(bounds.center()) / size;
        let phases = wave_number * Vec3::new(foot.y + foot.z, foot.z + foot.x, foot.x + foot.y) + Vec3::ONE;
        let moment = (foot + WARP * phases.map(libm::sin)).cross(line.axis);
        if slides { [Vec3::ZERO, line.axis] } else { [line.axis, moment] }
    };
    // A wave number of zero shifts all alike, which changes nothing.
    let mut found = still(joints, loops, noise, |edge| twist(edge, 0.0));
    for wave_number in WAVE_NUMBERS {
        if !found.is_empty() {
            let when_warped = still(joints, loops, noise, |edge| twist(edge, wave_number));
            found.retain(|joint| when_warped.contains(joint));
        }
    }
    found
}

/// The joints that have no speed in any motion, given each edge's twist.
fn still(joints: &[usize], loops: &[&[Step]], noise: f64, twist: impl Fn(usize) -> [Vec3; 2]) -> Vec<usize> {
    let mut rows = vec![vec![0.0; joints.len()]; 6 * loops.len()];
    for (steps, rows) in loops.iter().zip(rows.chunks_mut(6)) {
        for &(edge, is_forward) in *steps {
            let column = joints.partition_point(|&joint| joint < edge);
            for (row, entry) in rows.iter_mut().zip(twist(edge).iter().flat_map(Vec3::to_array)) {
                row[column] = if is_forward { entry } else { -entry };
            }
        }
    }
    let pivots = eliminate(&mut rows, noise);
    let is_alone = |&(row, column): &(usize, usize)| {
        rows[row].iter().enumerate().all(|(other, entry)| other == column || entry.abs() < noise)
    };
    pivots.into_iter().filter(is_alone).map(|(_, column)| joints[column]).collect()
}

/// Gauss-Jordan elimination with full pivoting. Returns the row and the column of each pivot, which is then 1.
fn eliminate(rows: &mut [Vec<f64>], noise: f64) -> Vec<(usize, usize)> {
    let mut pivots: Vec<(usize, usize)> = Vec::new();
    let mut is_used = vec![false; rows.len()];
    loop {
        let mut best = (noise, None);
        for (row, entries) in rows.iter().enumerate().filter(|&(row, _)| !is_used[row]) {
            for (column, entry) in entries.iter().enumerate() {
                if entry.abs() > best.0 {
                    best = (entry.abs(), Some((row, column)));
                }
            }
        }
        let Some((row, column)) = best.1 else { return pivots };
        let pivot: Vec<f64> = rows[row].iter().map(|entry| entry / rows[row][column]).collect();
        for entries in rows.iter_mut() {
            let factor = entries[column];
            for (entry, share) in entries.iter_mut().zip(&pivot) {
                *entry -= factor * share;
            }
        }
        rows[row] = pivot;
        is_used[row] = true;
        pivots.push((row, column));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A ring of joints, each as its x and y, its axis, and whether it slides.
    fn frozen_in_ring(joints: &[(f64, f64, Vec3, bool)]) -> Vec<usize> {
        let edge = |(index, &(x, y, axis, slides)): (usize, &(f64, f64, Vec3, bool))| Edge {
            bodies: [index, (index + 1) % joints.len()],
            line: Line { point: Vec3::new(x, y, 0.0), axis },
            slides,
        };
        let mut found = clusters(&joints.iter().enumerate().map(edge).collect::<Vec<_>>(), 3e-4).remove(0).frozen;
        found.sort_unstable();
        found
    }

    #[test]
    fn linkages_move_and_trusses_do_not() {
        let pin = |x: f64, y: f64| (x, y, Vec3::Z, false);
        let slide = |axis: Vec3| (0.2, 0.0, axis, true);
        for (ring, frozen) in [
            (vec![pin(0.0, 0.0), pin(0.0, 0.1), pin(0.2, 0.1)], vec![0, 1, 2]),
            (vec![pin(0.0, 0.0), pin(0.0, 0.1), pin(0.2, 0.13), pin(0.2, 0.0)], vec![]),
            (vec![pin(0.0, 0.0), pin(0.03, 0.1), pin(0.2, 0.0), slide(Vec3::X)], vec![]),
            (vec![pin(0.0, 0.0), pin(0.0, 0.1), pin(0.2, 0.1), (0.2, 0.0, Vec3::X, false)], vec![0, 1, 2, 3]),
            // A crank at a right angle to its slide, and at dead centre.
            (vec![pin(0.0, 0.0), pin(0.0, 0.05), pin(0.2, 0.0), slide(Vec3::X)], vec![]),
            (vec![pin(0.0, 0.0), pin(0.05, 0.0), pin(0.2, 0.0), slide(Vec3::X)], vec![]),
            // A rocker at the end of its swing, and a truss with two joints on one pin.
            (vec![pin(0.0, 0.0), pin(0.04, 0.03), pin(0.16, 0.12), pin(0.2, 0.0)], vec![]),
            (vec![pin(0.0, 0.0), pin(0.0, 0.0), pin(0.16, 0.12), pin(0.2, 0.0)], vec![2, 3]),
            // A slide along two bearings of one shaft is held by them, and they still turn.
            (vec![pin(0.0, 0.0), pin(0.0, 0.0), slide(Vec3::Z)], vec![2]),
        ] {
            assert_eq!(frozen_in_ring(&ring), frozen);
        }
    }
}
