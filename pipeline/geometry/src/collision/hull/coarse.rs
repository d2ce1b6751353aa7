//! A hull of few faces. Each face looks through all the points for the one farthest beyond it, eight at a time. That
//! is quicker than Quickhull's lists of points while the faces are few, as it has no branch to mispredict.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x8};
use fearless_simd_macros::simd;

use super::Hull;
use super::polytope::{Grid, Polytope, Vertex};
use crate::lanes::{LANES, VectorBlock, Vectors, bounds_of, lane_with, level};
use crate::math::least_by;
use crate::tree::SKEW;
use crate::{Bounds, Vec3};

/// With more points than this, Quickhull is quicker.
pub const MOST_POINTS: usize = 2500;
/// In 32 bits, a height may be wrong by several cells. So a point must stand out by this many to be added.
const LEAST_SLACK: f64 = 16.0;
/// The box round the points is found in 32 bits too, and is grown by this share of its size to be sure of holding them.
const ROUNDING_MARGIN: f64 = 1e-6;

/// The points, as the search for the farthest reads them.
struct Cloud<'a> {
    points: &'a [Vec3],
    size: Vec3,
    grid: Grid,
    /// The points in the grid's units.
    blocks: Vec<VectorBlock>,
}

pub fn hull(points: &[Vec3], slack_share: f64) -> Option<Hull> {
    dispatch!(level(), simd => grown(simd, points, slack_share))
}

#[simd]
fn grown<S: Simd>(simd: S, points: &[Vec3], slack_share: f64) -> Option<Hull> {
    let cloud = Cloud::new(simd, points)?;
    let mut polytope = Polytope::tetrahedron(cloud.far_corners(simd)?, slack_share)?;
    let slack = polytope.slack.max(LEAST_SLACK);

    let mut current = 0;
    while let Some(face) = polytope.faces.get(current) {
        if face.is_alive {
            let enough = face.normal.dot(face.origin) + slack * face.normal.length_squared().sqrt();
            if let Some(apex) = cloud.farthest_beyond(simd, face.normal, enough as f32)
                && face.is_seen_from(apex.cell)
            {
                polytope.add(apex, current);
            }
        }
        current += 1;
    }
    Some(polytope.into_hull(points))
}

impl<'a> Cloud<'a> {
    /// It is `None` if the points have no extent.
    #[inline(always)]
    fn new<S: Simd>(simd: S, points: &'a [Vec3]) -> Option<Self> {
        let first = *points.first()?;
        let mut blocks = vec![VectorBlock::default(); points.len().div_ceil(LANES)];
        for (block, eight) in blocks.iter_mut().zip(points.chunks(LANES)) {
            for (lane, &point) in eight.iter().enumerate() {
                block.set(lane, point - first);
            }
        }
        let from_first = bounds_of(simd, &blocks);
        let size = from_first.size();
        let from_first = from_first.grown(ROUNDING_MARGIN * size.max_element());
        let grid = Grid::round(Bounds { min: first + from_first.min, max: first + from_first.max })?;
        let scale = f32x8::splat(simd, grid.scale as f32);
        for block in &mut blocks {
            *block = (block.load(simd) - Vectors::splat(simd, from_first.min)).scaled(scale).store();
        }
        Some(Self { points, size, grid, blocks })
    }

    /// The point that is farthest along a direction, if its product with that direction exceeds `least`.
    #[inline(always)]
    fn farthest_beyond<S: Simd>(&self, simd: S, direction: Vec3, least: f32) -> Option<Vertex> {
        let direction = Vectors::splat(simd, direction);
        let mut highest = f32x8::splat(simd, f32::MIN);
        let mut block_of_highest = f32x8::splat(simd, 0.0);
        let mut number = f32x8::splat(simd, 0.0);
        for block in &self.blocks {
            let heights = block.load(simd).dot(direction);
            // Later blocks have higher numbers, so this keeps the last one that held a new highest.
            block_of_highest = block_of_highest.max(heights.simd_gt(highest).select(number, f32x8::splat(simd, 0.0)));
            highest = highest.max(heights);
            number += 1.0;
        }
        if !highest.simd_gt(least).any_true() {
            return None;
        }
        let lane = lane_with(highest, highest.reduce_max());
        let index = block_of_highest[lane] as usize * LANES + lane;
        // The last block is filled up with the first point.
        let point = if index < self.points.len() { index } else { 0 };
        Some(Vertex { point: point as u32, cell: self.grid.cell(self.points[point]) })
    }

    /// The farthest points along a direction and against it.
    #[inline(always)]
    fn ends<S: Simd>(&self, simd: S, direction: Vec3) -> Option<[Vertex; 2]> {
        Some([self.farthest_beyond(simd, direction, f32::MIN)?, self.farthest_beyond(simd, -direction, f32::MIN)?])
    }

    /// The corners of a large tetrahedron.
    #[inline(always)]
    fn far_corners<S: Simd>(&self, simd: S) -> Option<[Vertex; 4]> {
        // The direction is tilted, so that it finds a corner of a flat face and not its middle.
        let longest_axis = Vec3::AXES[self.size.max_position()];
        let [a, b] = self.ends(simd, longest_axis + SKEW / 16.0)?;
        let span = b.cell - a.cell;
        let along = span / span.length_squared().sqrt().max(1.0);
        let across = along.any_orthogonal_vector();
        let up = along.cross(across);
        let beside = [self.ends(simd, across)?, self.ends(simd, up)?];
        let c = *least_by(beside.as_flattened(), |vertex| -along.cross(vertex.cell - a.cell).length_squared())?;
        let normal = along.cross(c.cell - a.cell);
        let d = least_by(self.ends(simd, normal)?, |vertex| -normal.dot(vertex.cell - a.cell).abs())?;
        Some([a, b, c, d])
    }
}
