//! Points that stand for a surface in a search for primitives.

use rustc_hash::FxHashSet;

use super::samples::sort_into_neighbours;
use crate::collision::Hull;
use crate::collision::piece::{Fold, Piece};
use crate::math::sample_by_weight;
use crate::{Mesh, Vec3};

/// The corners of the surface's hull are among the points, less those that stand out by under this share of its size.
const CORNER_SLACK: f64 = 5e-4;
/// So many places are tried for each point that is wanted, so that few cubes on the surface stay empty.
const TRIES_PER_POINT: usize = 3;

#[derive(Clone, Copy)]
pub struct SurfacePoint {
    pub place: Vec3,
    /// That of a triangle that it lies on.
    pub normal: Vec3,
    /// The number of its connected piece of the mesh.
    pub piece: u32,
}

/// Keeps one point in each cube of a grid.
struct Sieve {
    spacing: f64,
    taken_cubes: FxHashSet<[i64; 3]>,
}

impl Sieve {
    /// A sieve that leaves about `count` points of a surface.
    fn new(mesh: &Mesh, count: usize) -> Self {
        Self { spacing: (mesh.area() / count as f64).sqrt().max(1.0 / count as f64), taken_cubes: FxHashSet::default() }
    }

    fn passes(&mut self, place: Vec3) -> bool {
        // Adding 1 makes every coordinate positive, so that truncation rounds all of them the same way.
        self.taken_cubes.insert(((place + 1.0) / self.spacing).as_i64vec3().to_array())
    }
}

/// Points spread over the surface, about as many as each of the two `counts` says. The first must be the larger.
///
/// A primitive is held out by the corners of the surface's hull, by its vertices and by its convex edges, so those are
/// chosen first.
pub fn surface_points(mesh: &Mesh, counts: [usize; 2]) -> [Vec<SurfacePoint>; 2] {
    let mut piece_of = vec![0; mesh.triangles.len()];
    let mut triangle_at = vec![0; mesh.vertices.len()];
    for (piece, triangles) in (0..).zip(mesh.connected_pieces()) {
        for triangle in triangles.into_iter().map(|triangle| triangle as usize) {
            piece_of[triangle] = piece;
            for vertex in mesh.triangles[triangle] {
                triangle_at[vertex as usize] = triangle;
            }
        }
    }
    let [mut fine, mut coarse] = counts.map(|count| Sieve::new(mesh, count));
    let spacing = fine.spacing;
    let mut sets = [Vec::new(), Vec::new()];
    let mut offer = |place: Vec3, triangle: usize, is_corner: bool| {
        if fine.passes(place) || is_corner {
            let point = SurfacePoint {
                place,
                normal: mesh.area_vector(triangle).normalize_or_zero(),
                piece: piece_of[triangle],
            };
            sets[0].push(point);
            if coarse.passes(place) || is_corner {
                sets[1].push(point);
            }
        }
    };

    let bits = |place: Vec3| place.to_array().map(f64::to_bits);
    let corners = Hull::roughly(&mesh.vertices, CORNER_SLACK).map(|hull| hull.mesh.vertices).unwrap_or_default();
    let mut corners: FxHashSet<[u64; 3]> = corners.into_iter().map(bits).collect();
    for (&vertex, &triangle) in mesh.vertices.iter().zip(&triangle_at) {
        offer(vertex, triangle, corners.remove(&bits(vertex)));
    }
    let whole = Piece::of(mesh);
    for edge in whole.edges.iter().filter(|edge| edge.fold == Fold::Convex) {
        let [from, to] = whole.ends_of(edge);
        let steps = (from.distance(to) / spacing) as u32 + 1;
        for step in 1..steps {
            offer(from.lerp(to, f64::from(step) / f64::from(steps)), edge.faces[0] as usize, false);
        }
    }
    let by_area: Vec<(f64, usize)> =
        (0..mesh.triangles.len()).map(|triangle| (mesh.area_vector(triangle).length(), triangle)).collect();
    for (index, triangle) in sample_by_weight(&by_area, TRIES_PER_POINT * counts[0]).into_iter().enumerate() {
        offer(mesh.place_on(triangle, index), triangle, false);
    }
    for set in &mut sets {
        sort_into_neighbours(set, |point| point.place);
    }
    sets
}
