//! Distance and ray queries on a mesh.
//!
//! Each node of the tree has eight boxes and each leaf eight triangles, so that one pass of vector instructions tests
//! them all. The tree holds 32-bit coordinates, in which the mesh has a diagonal of 1. They only choose triangles, and
//! every figure that is returned is then worked out in 64 bits.

mod boxes;
mod building;
mod distances;
mod lines;

pub use boxes::BoxTree;
pub use distances::Nearest;

use crate::lanes::{Block, LANES, VectorBlock};
use crate::{Bounds, Mesh, Vec3};

/// A direction along no axis, diagonal or other line that a designer would choose.
pub(crate) const SKEW: Vec3 = Vec3::new(0.540_302_305_868_139_8, 0.455_613_184_230_551, 0.707_453_210_000_212_6);

/// A search has no more than this many nodes waiting: seven on each level of a tree of 2³² triangles, and one more.
const MOST_WAITING: usize = 80;
/// A point farther from the mesh than this many diagonals is moved in, so that its squared distance is finite.
const FARTHEST: f64 = 1e12;

pub struct TriangleTree<'a> {
    mesh: &'a Mesh,
    bounds: Bounds,
    /// The tree's coordinates are the mesh's, less `center` and times `scale`.
    center: Vec3,
    scale: f64,
    /// The root is the first. There is none if the mesh is empty.
    nodes: Vec<Node>,
    leaves: Vec<Leaf>,
    /// For each triangle, the index of its leaf.
    leaf_of: Vec<u32>,
}

#[derive(Clone, Copy, Default)]
struct Node {
    /// The corners of the children's boxes.
    min: VectorBlock,
    max: VectorBlock,
    /// Indices into the tree's leaves or its nodes, as `leaves` says.
    children: [u32; LANES],
    /// These two have a bit for each lane: whether it has a child, and whether that is a leaf.
    used: u8,
    leaves: u8,
}

/// Eight triangles. A leaf that has fewer repeats its last.
#[derive(Clone, Copy, Default)]
struct Leaf {
    corners: [VectorBlock; 3],
    /// Of unit length, or zero for a triangle with no area.
    normal: VectorBlock,
    /// For the side that starts at each corner, the inverse of its squared length.
    inverse_squares: [Block; 3],
    triangles: [u32; LANES],
    /// A bit for each lane that is no repeat.
    used: u8,
}

impl Node {
    fn is_leaf(&self, lane: usize) -> bool {
        (self.leaves >> lane) & 1 == 1
    }
}

impl<'a> TriangleTree<'a> {
    pub fn mesh(&self) -> &'a Mesh {
        self.mesh
    }

    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    fn to_local(&self, point: Vec3) -> Vec3 {
        ((point - self.center) * self.scale).clamp(Vec3::splat(-FARTHEST), Vec3::splat(FARTHEST))
    }
}

#[cfg(test)]
mod tests {
    use super::distances::distance_squared;
    use super::*;
    use crate::lanes::with_baseline;
    use crate::math::scattered;

    fn random_point(index: u64) -> Vec3 {
        Vec3::from_array([0, 1, 2].map(|axis| scattered(3 * index + axis)))
    }

    /// Small triangles, needles and triangles of no area, far from the origin.
    fn litter(count: u64) -> Mesh {
        let mut mesh = Mesh::default();
        for index in 0..count {
            let a = random_point(3 * index) + 100.0;
            let b = a + (random_point(3 * index + 1) - 0.5) * if index % 3 == 0 { 1.0 } else { 0.1 };
            let c = a + (random_point(3 * index + 2) - 0.5) * [1e-6, 0.1, 0.1, 0.0][index as usize % 4];
            mesh.vertices.extend([a, b, c]);
            mesh.triangles.push([0, 1, 2].map(|corner| 3 * index as u32 + corner));
        }
        mesh
    }

    fn queries() -> impl Iterator<Item = Vec3> {
        (10_000..10_200).map(|index| random_point(index) * 1.4 + 99.8)
    }

    #[test]
    fn the_nearest_triangle_is_that_of_a_full_search_with_any_instructions() {
        for count in [1, 8, 9, 65, 700] {
            let mesh = litter(count);
            let tree = TriangleTree::new(&mesh);
            let search = || Vec::from_iter(queries().map(|point| tree.nearest(point, 0)));
            for (point, found) in queries().zip(search()) {
                let squares = (0..mesh.triangles.len()).map(|triangle| distance_squared(point, mesh.corners(triangle)));
                assert!((found.distance - squares.fold(f64::MAX, f64::min).sqrt()).abs() < 1e-6);
            }
            assert_eq!(search(), with_baseline(search));
        }
    }

    #[test]
    fn a_line_hits_the_triangles_that_it_would_one_by_one() {
        let mesh = litter(700);
        let tree = TriangleTree::new(&mesh);
        let singles: Vec<Mesh> = (0..700).map(|triangle| mesh.subset(&[triangle])).collect();
        let mut total = 0;
        for (point, direction) in queries().zip([SKEW, Vec3::X, Vec3::NEG_Z].into_iter().cycle()) {
            let mut hit: Vec<u32> = tree.hits(point, direction).map(|(triangle, ..)| triangle).collect();
            hit.sort_unstable();
            let is_hit =
                |&triangle: &u32| lines::hit(singles[triangle as usize].corners(0), point, direction).is_some();
            assert_eq!(hit, Vec::from_iter((0..700).filter(is_hit)));
            total += hit.len();
        }
        assert!(total > 10);
    }
}
