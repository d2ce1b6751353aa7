//! A start from below: the surface is divided into small flat patches, and the two that cost least to join are joined,
//! again and again. That finds the walls and the core of a part, where no single split would pay.

use rayon::prelude::*;

use super::body::Body;
use super::enclosing::Candidate;
use super::moves::Packer;
use super::points::SurfacePoint;
use crate::collision::neighbours::pairs_with_neighbours;
use crate::math::least_by;
use crate::{Bounds, Vec3};

/// The surface starts as this many patches for each primitive allowed, within the two limits below.
const PATCHES_PER_PRIMITIVE: usize = 6;
const FEWEST_PATCHES: usize = 128;
const MOST_PATCHES: usize = 512;
/// In forming patches, a step out of a patch's plane counts this many times as much as one within it.
const OUT_OF_PLANE_WEIGHT: f64 = 4.0;
/// Points whose normals are at right angles, or that are on different pieces, count as this much farther apart.
const UNLIKE_DISTANCE: f64 = 0.1;
/// Each patch is tried with this many of the nearest.
const NEIGHBOURS: usize = 8;
/// Many mergers cost nothing. This share of a primitive's size is added to its cost, so that small ones come first.
const SIZE_COST: f64 = 1e-4;

struct Cluster {
    points: Vec<Vec3>,
    bounds: Bounds,
    fitted: Candidate,
}

struct Merger {
    members: [usize; 2],
    fitted: Candidate,
    added_cost: f64,
}

/// For each of the ascending `counts`, primitives that hold the points. They are no more than that count.
pub fn gather(points: &[SurfacePoint], packer: &Packer, counts: &[usize]) -> Vec<Vec<Body>> {
    let most = counts[counts.len() - 1];
    let cluster_of = |points: Vec<Vec3>| Cluster {
        bounds: Bounds::of(points.iter().copied()),
        fitted: packer.enclose(&points, &[]),
        points,
    };
    let patches = patches(points, (PATCHES_PER_PRIMITIVE * most).clamp(FEWEST_PATCHES, MOST_PATCHES));
    // A merged cluster leaves its slot empty, so that the indices in `mergers` stay valid.
    let mut slots: Vec<Option<Cluster>> = patches.into_par_iter().map(|points| Some(cluster_of(points))).collect();
    let mut left = slots.len();
    let mut mergers: Vec<Merger> = Vec::new();
    let mut first_new_slot = 0;
    let mut sets = Vec::new();
    for &count in counts.iter().rev() {
        while left > count {
            let pairs = pairs_with_neighbours(&slots, |cluster| cluster.bounds, first_new_slot, NEIGHBOURS);
            first_new_slot = slots.len();
            mergers.par_extend(pairs.into_par_iter().filter_map(|members| merger(&slots, members, packer)));

            let Some(cheapest) = least_by(0..mergers.len(), |&index| mergers[index].added_cost) else { break };
            let Merger { members, fitted, .. } = mergers.swap_remove(cheapest);
            mergers.retain(|merger| merger.members.iter().all(|member| !members.contains(member)));
            let points: Vec<Vec3> =
                members.iter().filter_map(|&slot| slots[slot].take()).flat_map(|own| own.points).collect();
            slots.push(Some(Cluster { bounds: Bounds::of(points.iter().copied()), fitted, points }));
            left -= 1;
        }
        sets.push(slots.iter().flatten().map(|cluster| cluster.fitted.body).collect());
    }
    sets.reverse();
    sets
}

/// Up to `count` patches. Each next one is centred on the point that is farthest from all so far.
fn patches(points: &[SurfacePoint], count: usize) -> Vec<Vec<Vec3>> {
    let mut distances = vec![f64::INFINITY; points.len()];
    let mut owners = vec![0; points.len()];
    let mut seed = points[0];
    for patch in 0..count {
        let mut farthest = 0;
        for (index, point) in points.iter().enumerate() {
            let distance = unlikeness(point, &seed);
            if distance < distances[index] {
                distances[index] = distance;
                owners[index] = patch;
            }
            if distances[index] > distances[farthest] {
                farthest = index;
            }
        }
        seed = points[farthest];
    }
    let mut patches = vec![Vec::new(); count];
    for (point, owner) in points.iter().zip(owners) {
        patches[owner].push(point.place);
    }
    patches.retain(|patch| !patch.is_empty());
    patches
}

/// A squared distance. A normal may point either way, as a sheet has two sides.
fn unlikeness(point: &SurfacePoint, seed: &SurfacePoint) -> f64 {
    let offset = point.place - seed.place;
    let out_of_plane = OUT_OF_PLANE_WEIGHT * offset.dot(seed.normal);
    let unlike = 1.0 - point.normal.dot(seed.normal).abs() + if point.piece == seed.piece { 0.0 } else { 1.0 };
    offset.length_squared() + out_of_plane * out_of_plane + UNLIKE_DISTANCE * UNLIKE_DISTANCE * unlike
}

fn merger(slots: &[Option<Cluster>], members: [usize; 2], packer: &Packer) -> Option<Merger> {
    let first = slots[members[0]].as_ref()?;
    let second = slots[members[1]].as_ref()?;
    let points = [&first.points[..], &second.points].concat();
    let fitted = packer.enclose(&points, &[first.fitted.body, second.fitted.body]);
    let added_cost = fitted.cost - first.fitted.cost - second.fitted.cost + SIZE_COST * fitted.body.reach();
    Some(Merger { members, fitted, added_cost })
}
