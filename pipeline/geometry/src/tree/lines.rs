//! Finds the triangles that a line meets or passes near.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x8};
use fearless_simd_macros::simd;

use super::{Leaf, MOST_WAITING, SKEW, TriangleTree};
use crate::Vec3;
use crate::edges::sides;
use crate::lanes::{Vectors, lanes_of, level};

/// Boxes and triangles are grown by this share of the mesh's diagonal, so that rounding to 32 bits loses none.
const ROUNDING_MARGIN: f64 = 2e-6;
/// A direction has at least this much along each axis, so that its inverse is finite.
const LEAST_SLOPE: f64 = 1e-12;

/// A line in the tree's coordinates.
#[derive(Clone, Copy)]
struct LocalLine {
    /// Its point that is nearest to the middle of the mesh.
    origin: Vec3,
    /// Of unit length.
    direction: Vec3,
    /// How far each box is grown.
    margin: f64,
}

/// Which triangles of a leaf are wanted.
#[derive(Clone, Copy)]
enum Wanted {
    /// Those whose grown box the line meets.
    Near,
    /// Those that the line may pass through.
    Pierced,
}

impl TriangleTree<'_> {
    /// The triangles whose boxes, grown by `margin`, the whole line `origin + t·direction` meets.
    pub fn near_line(&self, origin: Vec3, direction: Vec3, margin: f64) -> impl Iterator<Item = u32> {
        self.along_line(origin, direction, margin, Wanted::Near).into_iter()
    }

    /// Where the whole line `origin + t·direction` meets the mesh: each t, with +1 on entering and −1 on leaving.
    pub fn crossings(&self, origin: Vec3, direction: Vec3) -> impl Iterator<Item = (f64, i32)> {
        self.hits(origin, direction).map(|(_, place, sense)| (place, sense))
    }

    /// The [`Self::crossings`] of a line, each after the index of the triangle that is crossed.
    pub fn hits(&self, origin: Vec3, direction: Vec3) -> impl Iterator<Item = (u32, f64, i32)> {
        self.along_line(origin, direction, 0.0, Wanted::Pierced).into_iter().filter_map(move |triangle| {
            let (place, sense) = hit(self.mesh.corners(triangle as usize), origin, direction)?;
            Some((triangle, place, sense))
        })
    }

    /// How many times a closed mesh wraps the point: 1 inside a solid, 0 outside.
    pub fn winding(&self, point: Vec3) -> i32 {
        self.crossings(point, SKEW).filter(|&(t, _)| t < 0.0).map(|(_, sense)| sense).sum()
    }

    fn along_line(&self, origin: Vec3, direction: Vec3, margin: f64, wanted: Wanted) -> Vec<u32> {
        let Some(direction) = direction.try_normalize() else { return Vec::new() };
        if self.nodes.is_empty() {
            return Vec::new();
        }
        let origin = self.to_local(origin).reject_from_normalized(direction);
        let line = LocalLine { origin, direction, margin: margin * self.scale + ROUNDING_MARGIN };
        dispatch!(level(), simd => collect(simd, self, line, wanted))
    }
}

/// Where a line passes through a triangle, with +1 on entering and −1 on leaving.
pub(super) fn hit([a, b, c]: [Vec3; 3], origin: Vec3, direction: Vec3) -> Option<(f64, i32)> {
    let [a, b, c] = [a - origin, b - origin, c - origin];
    // Two triangles compute the same value for the side that they share, so no line slips between them.
    let [wc, wa, wb] = sides([a, b, c]).map(|[p, q]| p.cross(q).dot(direction));
    let total = wa + wb + wc;
    let through = (wa > 0.0 && wb > 0.0 && wc > 0.0) || (wa < 0.0 && wb < 0.0 && wc < 0.0);
    if !through {
        return None;
    }
    let place = (a * wa + b * wb + c * wc).dot(direction) / (total * direction.length_squared());
    Some((place, if total < 0.0 { 1 } else { -1 }))
}

#[simd]
fn collect<S: Simd>(simd: S, tree: &TriangleTree, line: LocalLine, wanted: Wanted) -> Vec<u32> {
    let slabs = Slabs::new(simd, line);
    let mut found = Vec::new();
    let mut waiting = [0u32; MOST_WAITING];
    let mut count = 1;
    while count > 0 {
        count -= 1;
        let node = &tree.nodes[waiting[count] as usize];
        for lane in lanes_of(slabs.meets(node.min.load(simd), node.max.load(simd)) & u64::from(node.used)) {
            if !node.is_leaf(lane) {
                waiting[count] = node.children[lane];
                count += 1;
                continue;
            }
            let leaf = &tree.leaves[node.children[lane] as usize];
            let [a, b, c] = [leaf.corners[0].load(simd), leaf.corners[1].load(simd), leaf.corners[2].load(simd)];
            let mut passing = slabs.meets(a.min(b).min(c), a.max(b).max(c)) & u64::from(leaf.used);
            if passing != 0 && matches!(wanted, Wanted::Pierced) {
                passing &= may_pierce(simd, leaf, line);
            }
            for lane in lanes_of(passing) {
                found.push(leaf.triangles[lane]);
            }
        }
    }
    found
}

/// A line, as it is tested against boxes.
struct Slabs<S: Simd> {
    /// The line's origin, moved by the margin one way and the other.
    above: Vectors<S>,
    below: Vectors<S>,
    inverse: Vectors<S>,
}

impl<S: Simd> Slabs<S> {
    #[inline(always)]
    fn new(simd: S, line: LocalLine) -> Self {
        let slopes = line.direction.abs().max(Vec3::splat(LEAST_SLOPE)).copysign(line.direction);
        Self {
            above: Vectors::splat(simd, line.origin + line.margin),
            below: Vectors::splat(simd, line.origin - line.margin),
            inverse: Vectors::splat(simd, slopes.recip()),
        }
    }

    /// A bit for each box that the line meets.
    #[inline(always)]
    fn meets(&self, min: Vectors<S>, max: Vectors<S>) -> u64 {
        let at_min = (min - self.above) * self.inverse;
        let at_max = (max - self.below) * self.inverse;
        at_min.min(at_max).max_element().simd_le(at_min.max(at_max).min_element()).to_bitmask()
    }
}

/// A bit for each triangle unless the line clearly passes one side on the left and another on the right.
#[inline(always)]
fn may_pierce<S: Simd>(simd: S, leaf: &Leaf, line: LocalLine) -> u64 {
    let origin = Vectors::splat(simd, line.origin);
    let direction = Vectors::splat(simd, line.direction);
    let mut least = f32x8::splat(simd, f32::MAX);
    let mut greatest = f32x8::splat(simd, f32::MIN);
    for corner in 0..3 {
        let from = leaf.corners[corner].load(simd) - origin;
        let to = leaf.corners[(corner + 1) % 3].load(simd) - origin;
        let turn = from.cross(to).dot(direction);
        least = least.min(turn);
        greatest = greatest.max(turn);
    }
    let margin = ROUNDING_MARGIN as f32;
    (least.simd_gt(-margin) | greatest.simd_lt(margin)).to_bitmask()
}
