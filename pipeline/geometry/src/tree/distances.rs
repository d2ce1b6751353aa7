//! Finds the triangle that is nearest to a point.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x8};
use fearless_simd_macros::simd;

use super::{Leaf, MOST_WAITING, TriangleTree};
use crate::Vec3;
use crate::edges::sides;
use crate::lanes::{Vectors, lane_with, lanes_of, level, load};

/// A point lies over a triangle only if it is this share of the mesh's diagonal within every side. Without the margin,
/// rounding could put a point over a needle although it is far beyond the tip.
const SIDE_MARGIN: f32 = 3e-7;

/// The triangle nearest to a point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Nearest {
    pub triangle: u32,
    pub distance: f64,
}

/// A triangle and its squared distance, in the tree's coordinates.
#[derive(Clone, Copy)]
struct Candidate {
    triangle: u32,
    squared: f32,
}

/// A node that is still to be searched, with the squared distance to its box.
#[derive(Clone, Copy, Default)]
struct Waiting {
    squared: f32,
    node: u32,
}

impl TriangleTree<'_> {
    /// Finds the triangle nearest to a point, to a millionth of the mesh's diagonal. `hint` is any triangle; a near one
    /// makes the search shorter.
    pub fn nearest(&self, point: Vec3, hint: u32) -> Nearest {
        self.near_enough(point, hint, 0.0)
    }

    /// Like [`Self::nearest`], but content with the first triangle that it finds within `enough` of the point.
    pub fn near_enough(&self, point: Vec3, hint: u32, enough: f64) -> Nearest {
        let enough = (enough * self.scale) as f32;
        let triangle = dispatch!(level(), simd => search(simd, self, self.to_local(point), hint, enough * enough));
        Nearest { triangle, distance: distance_squared(point, self.mesh.corners(triangle as usize)).sqrt() }
    }

    /// Whether all points between three corners are plainly within `reach` of the mesh. Each hint is a triangle near
    /// one corner.
    ///
    /// The distance to one triangle is convex, so it peaks at a corner. The triangles round the hints are tried.
    pub fn is_near_all(&self, [a, b, c]: [Vec3; 3], hints: [u32; 3], reach: f64) -> bool {
        let corners = [self.to_local(a), self.to_local(b), self.to_local(c)];
        let reach = (reach * self.scale) as f32;
        dispatch!(level(), simd => has_triangle_near_all(simd, self, &corners, hints, reach * reach))
    }
}

/// Seeks the nearest triangle, and stops at the first whose squared distance is `enough`.
#[simd]
fn search<S: Simd>(simd: S, tree: &TriangleTree, point: Vec3, hint: u32, enough: f32) -> u32 {
    let point = Vectors::splat(simd, point);
    let first_leaf = tree.leaf_of[hint as usize];
    let mut best = Candidate { triangle: hint, squared: f32::INFINITY };
    try_leaf(simd, &tree.leaves[first_leaf as usize], point, &mut best);
    if best.squared <= enough {
        return best.triangle;
    }

    let mut waiting = [Waiting::default(); MOST_WAITING];
    let mut count = 1;
    while count > 0 {
        count -= 1;
        let Waiting { squared, node } = waiting[count];
        if squared >= best.squared {
            continue;
        }
        let node = &tree.nodes[node as usize];
        let outside = (node.min.load(simd) - point).max(point - node.max.load(simd)).positive_part();
        let squares = outside.length_squared();
        let mut leaves = squares.simd_lt(best.squared).to_bitmask() & u64::from(node.leaves);
        for lane in lanes_of(leaves) {
            if (leaves >> lane) & 1 == 1 && node.children[lane] != first_leaf {
                try_leaf(simd, &tree.leaves[node.children[lane] as usize], point, &mut best);
                if best.squared <= enough {
                    return best.triangle;
                }
                leaves &= squares.simd_lt(best.squared).to_bitmask();
            }
        }
        let inner = squares.simd_lt(best.squared).to_bitmask() & u64::from(node.used & !node.leaves);
        let squares = squares.to_array();
        let first = count;
        for lane in lanes_of(inner) {
            waiting[count] = Waiting { squared: squares[lane], node: node.children[lane] };
            // The nearest child stays on top, to be searched first.
            if count > first && waiting[count - 1].squared < squares[lane] {
                waiting.swap(count - 1, count);
            }
            count += 1;
        }
    }
    best.triangle
}

#[inline(always)]
fn try_leaf<S: Simd>(simd: S, leaf: &Leaf, point: Vectors<S>, best: &mut Candidate) {
    let squares = squares_to_triangles(simd, leaf, point);
    if squares.simd_lt(best.squared).any_true() {
        let squared = squares.reduce_min();
        *best = Candidate { triangle: leaf.triangles[lane_with(squares, squared)], squared };
    }
}

#[simd]
fn has_triangle_near_all<S: Simd>(
    simd: S,
    tree: &TriangleTree,
    corners: &[Vec3; 3],
    hints: [u32; 3],
    squared: f32,
) -> bool {
    let leaves = [tree.leaf_of[hints[0] as usize], tree.leaf_of[hints[1] as usize], tree.leaf_of[hints[2] as usize]];
    for (own, &leaf) in leaves.iter().enumerate() {
        if leaves[..own].contains(&leaf) {
            continue;
        }
        let leaf = &tree.leaves[leaf as usize];
        let mut near = u64::MAX;
        // The leaf's own corner comes last, as it is the least likely to be too far.
        for step in 1..=3 {
            let corner = Vectors::splat(simd, corners[(own + step) % 3]);
            near &= squares_to_triangles(simd, leaf, corner).simd_le(squared).to_bitmask();
            if near == 0 {
                break;
            }
        }
        if near != 0 {
            return true;
        }
    }
    false
}

#[inline(always)]
fn squares_to_triangles<S: Simd>(simd: S, leaf: &Leaf, point: Vectors<S>) -> f32x8<S> {
    let normal = leaf.normal.load(simd);
    let mut to_sides = f32x8::splat(simd, f32::INFINITY);
    // The signed square of the distance within the side that the point is least within.
    let mut least_within = f32x8::splat(simd, f32::INFINITY);
    for corner in 0..3 {
        let from = leaf.corners[corner].load(simd);
        let side = leaf.corners[(corner + 1) % 3].load(simd) - from;
        let inverse_square = load(simd, &leaf.inverse_squares[corner]);
        let offset = point - from;
        let along = (offset.dot(side) * inverse_square).max(0.0).min(1.0);
        let away = offset - side.scaled(along);
        to_sides = to_sides.min(away.length_squared());
        let within = side.cross(away).dot(normal);
        least_within = least_within.min(within * within.abs() * inverse_square);
    }
    let height = (point - leaf.corners[0].load(simd)).dot(normal);
    least_within.simd_gt(SIDE_MARGIN * SIDE_MARGIN).select(height * height, to_sides)
}

/// The squared distance from a point to a triangle, which may be degenerate.
pub(super) fn distance_squared(point: Vec3, corners: [Vec3; 3]) -> f64 {
    let corners = corners.map(|corner| corner - point);
    let normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]);
    let mut nearest = f64::INFINITY;
    // Only a side that has the point beyond it can be nearest.
    for [from, to] in sides(corners) {
        let side = to - from;
        if from.cross(side).dot(normal) <= 0.0 {
            let along = (-from.dot(side) / side.length_squared().max(f64::MIN_POSITIVE)).clamp(0.0, 1.0);
            nearest = nearest.min((from + side * along).length_squared());
        }
    }
    let height = corners[0].dot(normal);
    if nearest.is_finite() { nearest } else { height * height / normal.length_squared() }
}
