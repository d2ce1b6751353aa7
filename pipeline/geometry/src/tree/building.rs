//! Builds a tree by halving the triangles, so that all leaves but one are full.

use parry3d_f64::glamx::Vec3 as ShortVec3;

use super::{Leaf, Node, TriangleTree};
use crate::edges::sides;
use crate::lanes::LANES;
use crate::{Bounds, Mesh};

/// A side is taken to have at least this squared length, so that the inverse is finite.
const LEAST_SQUARED_SIDE: f64 = 1e-30;

/// A triangle with its box.
#[derive(Clone, Copy)]
struct Boxed {
    /// The lowest corner of the box, and then the highest.
    limits: [f32; 6],
    triangle: u32,
}

/// For each of the six limits of a box, the least and the greatest among the items.
fn ranges(items: &[Boxed]) -> [[f32; 6]; 2] {
    let mut least = [f32::MAX; 6];
    let mut greatest = [f32::MIN; 6];
    for item in items {
        for (index, &limit) in item.limits.iter().enumerate() {
            // This form compiles to vector instructions, and `f32::min` does not.
            least[index] = if limit < least[index] { limit } else { least[index] };
            greatest[index] = if limit > greatest[index] { limit } else { greatest[index] };
        }
    }
    [least, greatest]
}

/// Sorts the items into runs of `size` that are each close together.
///
/// They are halved by the limit of their boxes that varies most. Unlike a box's middle, that parts long triangles from
/// short ones, and CAD has many of both.
fn sort_into_runs(items: &mut [Boxed], size: usize) {
    if items.len() <= size {
        return;
    }
    let [least, greatest] = ranges(items);
    let mut widest = 0;
    for index in 1..6 {
        if greatest[index] - least[index] > greatest[widest] - least[widest] {
            widest = index;
        }
    }
    let middle = items.len().div_ceil(size) / 2 * size;
    // The triangle breaks ties, so that the halves do not depend on how the standard library selects.
    let order = |item: &Boxed| (u64::from((item.limits[widest] + 1.0).to_bits()) << 32) | u64::from(item.triangle);
    items.select_nth_unstable_by_key(middle, order);
    let (first, second) = items.split_at_mut(middle);
    sort_into_runs(first, size);
    sort_into_runs(second, size);
}

impl<'a> TriangleTree<'a> {
    pub fn new(mesh: &'a Mesh) -> Self {
        let bounds = mesh.bounds();
        let scale = 1.0 / bounds.diagonal();
        let mut tree = Self {
            mesh,
            bounds,
            center: bounds.center(),
            scale: if scale.is_normal() { scale } else { 1.0 },
            nodes: Vec::new(),
            leaves: Vec::with_capacity(mesh.triangles.len().div_ceil(LANES)),
            leaf_of: vec![0; mesh.triangles.len()],
        };
        let points: Vec<ShortVec3> = mesh.vertices.iter().map(|&vertex| tree.to_local(vertex).as_vec3()).collect();
        let mut items = Vec::with_capacity(mesh.triangles.len());
        for (triangle, corners) in (0..).zip(&mesh.triangles) {
            let [a, b, c] = corners.map(|corner| points[corner as usize]);
            let min = a.min(b).min(c);
            let max = a.max(b).max(c);
            items.push(Boxed { limits: [min.x, min.y, min.z, max.x, max.y, max.z], triangle });
        }
        if !items.is_empty() {
            tree.add_node(&mut items);
        }
        tree
    }

    /// Returns the index of the new node, and the box round all that it holds.
    fn add_node(&mut self, items: &mut [Boxed]) -> (u32, Bounds) {
        let index = self.nodes.len();
        self.nodes.push(Node::default());
        let mut size = LANES;
        while size * LANES < items.len() {
            size *= LANES;
        }
        sort_into_runs(items, size);

        let mut node = Node::default();
        let mut all = Bounds::default();
        for (lane, run) in items.chunks_mut(size).enumerate() {
            let is_leaf = run.len() <= LANES;
            let (child, bounds) = if is_leaf { self.add_leaf(run) } else { self.add_node(run) };
            node.children[lane] = child;
            node.min.set(lane, bounds.min);
            node.max.set(lane, bounds.max);
            node.used |= 1 << lane;
            node.leaves |= u8::from(is_leaf) << lane;
            all = all.union(bounds);
        }
        self.nodes[index] = node;
        (index as u32, all)
    }

    fn add_leaf(&mut self, items: &mut [Boxed]) -> (u32, Bounds) {
        items.sort_unstable_by_key(|item| item.triangle);
        let index = self.leaves.len() as u32;
        let mut leaf = Leaf { used: u8::MAX >> (LANES - items.len()), ..Leaf::default() };
        for lane in 0..LANES {
            let triangle = items[lane.min(items.len() - 1)].triangle;
            let [a, b, c] = self.mesh.corners(triangle as usize);
            let corners = [self.to_local(a), self.to_local(b), self.to_local(c)];
            for (corner, [from, to]) in sides(corners).into_iter().enumerate() {
                leaf.corners[corner].set(lane, from);
                leaf.inverse_squares[corner][lane] = 1.0 / from.distance_squared(to).max(LEAST_SQUARED_SIDE) as f32;
            }
            leaf.normal.set(lane, (corners[1] - corners[0]).cross(corners[2] - corners[0]).normalize_or_zero());
            leaf.triangles[lane] = triangle;
            self.leaf_of[triangle as usize] = index;
        }
        self.leaves.push(leaf);
        let [least, greatest] = ranges(items);
        let min = ShortVec3::from_slice(&least[..3]).as_dvec3();
        let max = ShortVec3::from_slice(&greatest[3..]).as_dvec3();
        (index, Bounds { min, max })
    }
}
