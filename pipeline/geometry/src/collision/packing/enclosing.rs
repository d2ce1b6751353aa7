//! The one primitive round some points that costs least.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x8};
use fearless_simd_macros::simd;

use super::body::Body;
use super::samples::Balls;
use crate::collision::primitives::principal_axes;
use crate::collision::{Hull, Kinds, Primitive};
use crate::lanes::{VectorBlock, Vectors, level};
use crate::math::spread;
use crate::{Bounds, Mat3, Vec3};

/// A later candidate wins only if it costs under this share of the best. So a kind that is cheaper to collide wins a
/// tie, and a primitive that lies true to the part is not turned for nothing.
const COST_SHARE_TO_WIN: f64 = 0.997;
/// And only if it saves this much, as rounding alone may save less.
const LEAST_SAVING: f64 = 1e-7;
/// The points' own axes are found from about this many of them.
const AXIS_POINTS: usize = 128;
/// Exact candidates are fitted to a hull of the points that leaves out what stands out by under this share of its size.
const CANDIDATE_HULL_SLACK: f64 = 0.002;
/// Polishing makes this many trials. The first moves a primitive by this share of its size, or turns it by as many radians.
const POLISH_TRIALS: usize = 40;
const FIRST_POLISH_STEP: f64 = 0.06;
/// The step grows after a trial that helped, and shrinks after one that did not.
const STEP_FACTOR_AFTER_GAIN: f64 = 1.3;
const STEP_FACTOR_AFTER_NO_GAIN: f64 = 0.9;

#[derive(Clone, Copy)]
pub struct Candidate {
    pub body: Body,
    pub cost: f64,
}

/// Points that one primitive is to hold, and the balls that judge it.
pub struct Encloser<'a> {
    points: &'a [Vec3],
    blocks: Vec<VectorBlock>,
    balls: &'a Balls,
    kinds: Kinds,
    thinnest: f64,
}

impl Candidate {
    /// Becomes the other if that is clearly cheaper, and returns whether it did.
    pub fn improve(&mut self, other: Self) -> bool {
        let is_better = other.cost < COST_SHARE_TO_WIN * self.cost - LEAST_SAVING;
        if is_better {
            *self = other;
        }
        is_better
    }
}

impl<'a> Encloser<'a> {
    /// There must be a point.
    pub fn new(points: &'a [Vec3], balls: &'a Balls, kinds: Kinds, thinnest: f64) -> Self {
        Self { points, blocks: VectorBlock::pack(points), balls, kinds, thinnest }
    }

    /// The smallest body round the points that has the kind and the axes of `guide`. If it is round, it also keeps its
    /// axis or its centre. A capsule stays at least as wide.
    pub fn like(&self, guide: &Body) -> Candidate {
        let body = dispatch!(level(), simd => enclose(simd, &self.blocks, *guide)).thickened(self.thinnest);
        Candidate { body, cost: self.balls.added_cost(&body) }
    }

    /// The best of each kind, along the given axes or the points' own.
    pub fn quickly(&self, axes: Mat3) -> Candidate {
        let stride = self.points.len() / AXIS_POINTS + 1;
        let mut frames = vec![axes];
        if self.kinds != Kinds::SPHERES {
            frames.push(principal_axes(&Vec::from_iter(self.points.iter().copied().step_by(stride))));
        }
        let boxed = |axes: Mat3| {
            let guide = Body { kind: Primitive::Box, axes, center: Vec3::ZERO, half: Vec3::ZERO, rounding: 0.0 };
            dispatch!(level(), simd => enclose(simd, &self.blocks, guide))
        };
        let boxes: Vec<Body> = frames.into_iter().map(boxed).collect();
        let mut best = Candidate { body: boxes[0], cost: f64::INFINITY };
        for kind in self.kinds.iter() {
            for cuboid in &boxes {
                let own_axes = match kind {
                    Primitive::Sphere | Primitive::Box => 2..3,
                    Primitive::Capsule => cuboid.half.max_position()..cuboid.half.max_position() + 1,
                    Primitive::Cylinder => 0..3,
                };
                for axis in own_axes {
                    let [x, y, z] = [1, 2, 3].map(|step| cuboid.axes.col((axis + step) % 3));
                    best.improve(self.like(&Body { kind, axes: Mat3::from_cols(x, y, z), ..*cuboid }));
                }
            }
        }
        best
    }

    /// The best of the smallest primitives of each kind. They find the true faces and axes of a part.
    pub fn exactly(&self) -> Candidate {
        let hull = Hull::coarsely(self.points, CANDIDATE_HULL_SLACK);
        let corners = hull.as_ref().map_or(self.points, |hull| &hull.mesh.vertices);
        let mut best = self.quickly(Mat3::IDENTITY);
        for kind in self.kinds.iter() {
            best.improve(self.like(&Body::of(&kind.enclosing(corners, self.thinnest))));
        }
        best
    }

    /// Moves, turns and widens the body wherever that lowers its cost. Another `seed` tries other moves.
    pub fn polish(&self, mut best: Candidate, seed: usize) -> Candidate {
        let mut step = FIRST_POLISH_STEP;
        for trial in 0..POLISH_TRIALS {
            let index = 2 * (seed * POLISH_TRIALS + trial);
            let turn = (spread(index) * 2.0 - 1.0) * step;
            let shift = (spread(7 * index + 3) * 2.0 - 1.0) * step * best.body.reach();
            let has_gained = [1.0, -1.0].into_iter().any(|sense| {
                let guide = moved(&best.body, trial, turn * sense, shift * sense);
                best.improve(self.like(&guide))
            });
            step *= if has_gained { STEP_FACTOR_AFTER_GAIN } else { STEP_FACTOR_AFTER_NO_GAIN };
        }
        best
    }
}

/// The body after one trial of polishing. Trials take turns at the moves that make a difference to its kind.
fn moved(body: &Body, trial: usize, turn: Vec3, shift: Vec3) -> Body {
    match body.kind {
        // A box often lies flat on one face, and can then only turn about that face's normal.
        Primitive::Box if trial.is_multiple_of(2) => body.turned(turn * Vec3::AXES[trial / 2 % 3]),
        Primitive::Box => body.turned(turn),
        Primitive::Cylinder | Primitive::Capsule if trial.is_multiple_of(2) => body.turned(turn),
        Primitive::Capsule => {
            Body { center: body.center + shift / 2.0, rounding: body.rounding * (1.0 + turn.z), ..*body }
        }
        Primitive::Cylinder => Body { center: body.center + shift / 2.0, ..*body },
        Primitive::Sphere => Body { center: body.center + shift, ..*body },
    }
}

#[simd]
fn enclose<S: Simd>(simd: S, points: &[VectorBlock], guide: Body) -> Body {
    let frame = guide.in_lanes(simd);
    let mut min = Vectors::splat(simd, Vec3::INFINITY);
    let mut max = Vectors::splat(simd, Vec3::NEG_INFINITY);
    let mut widest = f32x8::splat(simd, 0.0);
    for block in points {
        let local = frame.local(block.load(simd));
        min = min.min(local);
        max = max.max(local);
        widest =
            widest.max(if guide.kind == Primitive::Sphere { local.length_squared() } else { local.off_axis_squared() });
    }
    let bounds = Bounds { min: min.least(), max: max.greatest() };
    let radius = f64::from(widest.reduce_max().sqrt());
    let (middle, half, rounding) = match guide.kind {
        Primitive::Sphere => (Vec3::ZERO, Vec3::ZERO, radius),
        Primitive::Box => (bounds.center(), bounds.size() / 2.0, 0.0),
        Primitive::Cylinder => (Vec3::Z * bounds.center().z, Vec3::new(radius, radius, bounds.size().z / 2.0), 0.0),
        Primitive::Capsule => {
            let radius = radius.max(guide.rounding);
            let mut low = f32x8::splat(simd, f32::MAX);
            let mut high = f32x8::splat(simd, f32::MIN);
            for block in points {
                let local = frame.local(block.load(simd));
                let cap_height = (-local.off_axis_squared() + (radius * radius) as f32).max(0.0).sqrt();
                low = low.min(local.z + cap_height);
                high = high.max(local.z - cap_height);
            }
            let low = f64::from(low.reduce_min());
            let high = f64::from(high.reduce_max());
            (Vec3::Z * (low.midpoint(high) + 0.0), Vec3::Z * ((high - low) / 2.0).max(0.0), radius)
        }
    };
    Body { center: guide.center + guide.axes * middle, half, rounding, ..guide }
}
