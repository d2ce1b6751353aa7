//! How far one body can turn about an axis, or slide along it, before it meets another.
//!
//! Each point of the moving body follows a track: a circle about the axis, or a line along it. On a grid of such tracks,
//! each solid covers some stretches. Two stretches on one track overlap for an interval of the joint's positions, which
//! is known exactly. So no position is sampled, and a thin plate cannot be stepped over.

mod tracks;

use std::collections::BTreeMap;
use std::f64::consts::{PI, TAU};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::math::least_by;
use crate::{Affine, Mesh, Placed, Vec2, Vec3};
use tracks::{Grid, Stretch, Tracked};

/// Where two primitives overlap at a hinge, they may overlap out to this many times as far from its axis. Two equal
/// capsules that share an end can then fold to 140 degrees.
const PRIMITIVE_BEARING: f64 = 3.0;
/// A fitting reaches less than this share as far from the axis as its body does.
const FITTING_SIZE: f64 = 0.1;
/// The middle of a fitting is nearer to the axis than this share of its reach.
const FITTING_OFFSET: f64 = 0.25;
/// A hinge is tried in this many positions to find the one in which it is assembled.
const TRIED_ANGLES: usize = 72;
/// A position counts as assembled unless it has this many times as much overlap as the one with least.
const OVERLAP_RATIO: f64 = 1.25;

/// A solid, in the frame of the joint's child with the joint at zero.
pub struct SweptSolid {
    mesh: Mesh,
    is_primitive: bool,
}

impl SweptSolid {
    /// `mesh` must be closed.
    pub fn of_mesh(mesh: &Mesh, placement: &Affine) -> Self {
        let mut placed = Mesh::default();
        placed.append(mesh, placement);
        Self { mesh: placed, is_primitive: false }
    }

    pub fn of_primitive(primitive: &Placed) -> Self {
        Self {
            is_primitive: true,
            ..Self::of_mesh(&crate::lathe::mesh(primitive.shape), &crate::math::affine(&primitive.pose))
        }
    }
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Sweep {
    /// A unit vector through the origin.
    pub axis: Vec3,
    pub slides: bool,
    /// The position to start from.
    pub rest: f64,
    /// What would leave the joint less travel than this belongs to its bearing, as a screw in a servo's horn does.
    pub least_travel: f64,
    /// Solids that overlap by less than this many metres only touch.
    pub clearance: f64,
    /// Whether to follow fewer tracks, which is enough for a guess.
    #[serde(skip)]
    pub is_rough: bool,
}

/// Where a joint's travel ends.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Stop {
    pub position: f64,
    /// The indices of the fixed solid and of the moving solid that meet there.
    pub solids: [usize; 2],
}

/// The positions at which one solid of each body overlap on one track.
struct Blockage {
    solids: [usize; 2],
    /// The indices of the track's slice and lane.
    track: [usize; 2],
    /// The track's distance from the axis of a hinge.
    radius: f64,
    is_of_primitives: bool,
    positions: Vec<Stretch>,
}

impl Sweep {
    /// The lowest and the highest position to which `moving` can go. An end is `None` where nothing stops it.
    ///
    /// What overlaps where the joint is assembled is its bearing, and stops nothing. A hinge whose bodies overlap much
    /// less in some other position than at rest is taken to be assembled there.
    pub fn free_travel(&self, fixed: &[SweptSolid], moving: &[SweptSolid]) -> [Option<Stop>; 2] {
        let blockages = self.blockages(fixed, moving);
        let start = if self.slides { self.rest } else { self.assembled_angle(&blockages) };
        let rooms: Vec<[f64; 2]> = blockages.iter().map(|blockage| self.room(blockage, start)).collect();
        let in_bearing = self.bearing(&blockages, &rooms);
        [(0, -1.0), (1, 1.0)].map(|(end, sense)| {
            let outside_bearing = (0..blockages.len()).filter(|&index| !in_bearing[index]);
            let nearest = least_by(outside_bearing, |&index| rooms[index][end])?;
            let position = start + sense * rooms[nearest][end];
            position.is_finite().then_some(Stop { position, solids: blockages[nearest].solids })
        })
    }

    /// For each blockage, whether it belongs to the bearing.
    fn bearing(&self, blockages: &[Blockage], rooms: &[[f64; 2]]) -> Vec<bool> {
        let mut rooms_of_tracks: BTreeMap<[usize; 2], [f64; 2]> = BTreeMap::new();
        for (blockage, room) in blockages.iter().zip(rooms) {
            let least = rooms_of_tracks.entry(blockage.track).or_insert(*room);
            *least = [least[0].min(room[0]), least[1].min(room[1])];
        }
        let is_locked = |[below, above]: [f64; 2]| below + above < self.least_travel;
        let slice_of = |blockage: &Blockage| (blockage.solids, blockage.track[0]);
        let mut radii_of_slices = BTreeMap::new();
        for (blockage, &room) in blockages.iter().zip(rooms) {
            if !self.slides && blockage.is_of_primitives && is_locked(room) {
                let radius: &mut f64 = radii_of_slices.entry(slice_of(blockage)).or_default();
                *radius = radius.max(PRIMITIVE_BEARING * blockage.radius);
            }
        }
        let is_in_bearing = |blockage: &Blockage| {
            let is_near = radii_of_slices.get(&slice_of(blockage)).is_some_and(|&radius| blockage.radius <= radius);
            is_near || is_locked(rooms_of_tracks[&blockage.track])
        };
        blockages.iter().map(is_in_bearing).collect()
    }

    /// For each solid of a body, whether it is a small part on the axis of a hinge, such as a cap or a washer. Those are
    /// often keyed to the body that they were not given to.
    fn fittings(&self, solids: &[SweptSolid]) -> Vec<bool> {
        let (across, up) = self.axis.any_orthonormal_pair();
        let mut reaches = Vec::new();
        let mut are_on_axis = Vec::new();
        for solid in solids {
            let points = || solid.mesh.vertices.iter().map(|vertex| Vec2::new(vertex.dot(across), vertex.dot(up)));
            let reach = points().map(Vec2::length).fold(0.0, f64::max);
            let middle =
                points().fold(Vec2::INFINITY, Vec2::min).midpoint(points().fold(Vec2::NEG_INFINITY, Vec2::max));
            reaches.push(reach);
            are_on_axis.push(!self.slides && middle.length() < FITTING_OFFSET * reach);
        }
        let of_body = reaches.iter().copied().fold(0.0, f64::max);
        reaches
            .iter()
            .zip(are_on_axis)
            .map(|(&reach, is_on_axis)| is_on_axis && reach < FITTING_SIZE * of_body)
            .collect()
    }

    fn blockages(&self, fixed: &[SweptSolid], moving: &[SweptSolid]) -> Vec<Blockage> {
        let Some(grid) = Grid::new(self, fixed, moving) else { return Vec::new() };
        let [on_fixed, on_moving]: [Vec<Tracked>; 2] = [fixed, moving].map(|solids| {
            let tracked = |(solid, is_fitting)| if is_fitting { Tracked::new() } else { grid.stretches(solid) };
            solids.par_iter().zip(self.fittings(solids)).map(tracked).collect()
        });
        let mut fixed_by_track: BTreeMap<[usize; 2], Vec<(usize, &[Stretch])>> = BTreeMap::new();
        for (solid, tracked) in on_fixed.iter().enumerate() {
            for (track, stretches) in tracked {
                fixed_by_track.entry(*track).or_default().push((solid, stretches));
            }
        }
        let mut blockages = Vec::new();
        for (moving_solid, tracked) in on_moving.iter().enumerate() {
            for (track @ [_, lane], moving_stretches) in tracked {
                for &(fixed_solid, fixed_stretches) in fixed_by_track.get(track).into_iter().flatten() {
                    let mut positions = Vec::new();
                    for [from, to] in fixed_stretches {
                        positions.extend(moving_stretches.iter().map(|[first, last]| [from - last, to - first]));
                    }
                    blockages.push(Blockage {
                        solids: [fixed_solid, moving_solid],
                        track: *track,
                        radius: grid.lanes[*lane],
                        is_of_primitives: fixed[fixed_solid].is_primitive && moving[moving_solid].is_primitive,
                        positions,
                    });
                }
            }
        }
        blockages
    }

    /// How far the joint can move down and up from `start` before it is blocked. Both are zero if it is blocked there.
    fn room(&self, blockage: &Blockage, start: f64) -> [f64; 2] {
        // A start that is only so far within a blockage rests against it.
        let slack = if self.slides { self.least_travel / 2.0 } else { self.clearance / blockage.radius };
        let mut room = [f64::INFINITY; 2];
        for &[from, to] in &blockage.positions {
            // Round a hinge, the same blockage lies both behind the start and ahead of it.
            let offset = if self.slides { start - from } else { (start - from).rem_euclid(TAU) };
            let copies = if self.slides { &[0.0][..] } else { &[-TAU, 0.0, TAU] };
            for copy in copies {
                let past_start = offset + copy;
                let past_end = past_start - (to - from);
                if past_start.min(-past_end) > slack {
                    return [0.0; 2];
                } else if past_start < -past_end {
                    room[1] = room[1].min(-past_start);
                } else {
                    room[0] = room[0].min(past_end);
                }
            }
        }
        room
    }

    /// The angle nearest to rest of those at which about the fewest tracks are blocked.
    fn assembled_angle(&self, blockages: &[Blockage]) -> f64 {
        let stride = TAU / TRIED_ANGLES as f64;
        let mut counts = [0usize; TRIED_ANGLES];
        for blockage in blockages {
            let mut is_blocked = [false; TRIED_ANGLES];
            for &[from, to] in &blockage.positions {
                let first = ((from - self.rest) / stride).ceil() as i64;
                let last = ((to - self.rest) / stride).floor() as i64;
                for step in first..=last {
                    is_blocked[step.rem_euclid(TRIED_ANGLES as i64) as usize] = true;
                }
            }
            for (count, is_blocked) in counts.iter_mut().zip(is_blocked) {
                *count += usize::from(is_blocked);
            }
        }
        let fewest = counts.into_iter().min().unwrap_or(0);
        let steps = (0..TRIED_ANGLES).filter(|&step| counts[step] as f64 <= OVERLAP_RATIO * fewest as f64);
        let turns = steps.map(|step| (step as f64 * stride + PI).rem_euclid(TAU) - PI);
        self.rest + least_by(turns, |turn| turn.abs()).unwrap_or(0.0)
    }
}
