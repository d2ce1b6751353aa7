//! Line segments, packed so that a plane is tested against eight at a time.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x8};
use fearless_simd_macros::simd;

use crate::Vec3;
use crate::collision::Plane;
use crate::lanes::{Block, LANES, VectorBlock, Vectors, lanes_of, level, load};

#[derive(Default)]
pub struct Segments {
    /// The spare lanes of the last block hold segments of no length, which no plane cuts.
    blocks: Vec<SegmentBlock>,
    count: usize,
    total_length: f64,
}

#[derive(Clone, Copy, Default)]
struct SegmentBlock {
    from: VectorBlock,
    to: VectorBlock,
    lengths: Block,
}

impl Segments {
    pub fn push(&mut self, [from, to]: [Vec3; 2]) {
        let lane = self.count % LANES;
        if lane == 0 {
            self.blocks.push(SegmentBlock::default());
        }
        let block = &mut self.blocks[self.count / LANES];
        block.from.set(lane, from);
        block.to.set(lane, to);
        block.lengths[lane] = (from.distance_squared(to) as f32).sqrt();
        self.total_length += f64::from(block.lengths[lane]);
        self.count += 1;
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub fn total_length(&self) -> f64 {
        self.total_length
    }

    /// The total length of the segments that the plane leaves whole.
    pub fn uncut_length(&self, plane: &Plane) -> f64 {
        dispatch!(level(), simd => uncut_length(simd, &self.blocks, plane))
    }

    /// The points where segments pass through the plane.
    pub fn crossings(&self, plane: &Plane) -> Vec<Vec3> {
        dispatch!(level(), simd => crossings(simd, &self.blocks, plane))
    }
}

#[inline(always)]
fn heights<S: Simd>(simd: S, points: &VectorBlock, plane: &Plane) -> f32x8<S> {
    points.load(simd).dot(Vectors::splat(simd, plane.normal)) - plane.offset as f32
}

#[simd]
fn uncut_length<S: Simd>(simd: S, blocks: &[SegmentBlock], plane: &Plane) -> f64 {
    let zero = f32x8::splat(simd, 0.0);
    let mut total = zero;
    for block in blocks {
        let is_on_one_side = (heights(simd, &block.from, plane) * heights(simd, &block.to, plane)).simd_gt(zero);
        total += is_on_one_side.select(load(simd, &block.lengths), zero);
    }
    total.reduce_sum().into()
}

#[simd]
fn crossings<S: Simd>(simd: S, blocks: &[SegmentBlock], plane: &Plane) -> Vec<Vec3> {
    let mut found = Vec::with_capacity(blocks.len() * 2);
    for block in blocks {
        let at_from = heights(simd, &block.from, plane);
        let at_to = heights(simd, &block.to, plane);
        let crossing = (at_from.simd_gt(0.0) ^ at_to.simd_gt(0.0)).to_bitmask();
        if crossing != 0 {
            let from = block.from.load(simd);
            let points = (from + (block.to.load(simd) - from).scaled(at_from / (at_from - at_to))).store();
            for lane in lanes_of(crossing) {
                found.push(points.get(lane));
            }
        }
    }
    found
}
