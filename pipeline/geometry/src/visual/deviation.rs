//! How far one surface lies from another.

use rayon::prelude::*;

use crate::edges::sides;
use crate::tree::{Nearest, distance_squared};
use crate::{Mesh, TriangleTree, Vec3};

/// Triangles are divided to this share of the diagonal, so that no hole of a size to notice hides within one.
const COARSEST: f64 = 1.0 / 64.0;
/// Where a sample is above this share of the tolerance, the search goes on for the peak nearby.
const SUSPECT: f64 = 0.5;
const MOST_HALVINGS: u32 = 14;

/// For each triangle, the greatest distance to `other` and the triangle nearest there. The figure is exact where
/// it matters, which is near `tolerance`.
pub fn farthest_points(mesh: &Mesh, other: &TriangleTree, tolerance: f64) -> Vec<(f64, u32)> {
    let coarsest = COARSEST * mesh.bounds().diagonal();
    let at_vertices: Vec<Nearest> = (mesh.vertices.par_chunks(256))
        .flat_map_iter(|run| {
            run.iter()
                .scan(0, |hint, &vertex| Some(other.nearest(vertex, *hint)).inspect(|found| *hint = found.triangle))
        })
        .collect();
    let farthest = |triangle: &[u32; 3]| {
        let corners = triangle.map(|vertex| (mesh.vertices[vertex as usize], at_vertices[vertex as usize]));
        let (mut worst, mut pending) = ((0.0, corners[0].1.triangle), vec![(corners, 0)]);
        while let Some((corners, halvings)) = pending.pop() {
            let (points, mut sampled) = (corners.map(|corner| corner.0), 0.0f64);
            for (_, Nearest { triangle, distance }) in corners {
                sampled = sampled.max(distance);
                worst = if distance > worst.0 { (distance, triangle) } else { worst };
            }
            let lengths = Vec3::from_array(sides(points).map(|[from, to]| from.distance(to)));
            let is_worth_it = halvings < 2
                || lengths.max_element() > if sampled > SUSPECT * tolerance { tolerance } else { coarsest };
            // The distance to one triangle is convex, so it peaks at a corner.
            let bound = worst.0.max(0.2 * tolerance) * 1.02;
            let is_bounded = |(_, nearest): &(Vec3, Nearest)| {
                let face = other.mesh().corners(nearest.triangle as usize);
                points.iter().all(|&point| distance_squared(point, face) <= bound * bound)
            };
            if is_worth_it
                && halvings < MOST_HALVINGS
                && !(worst.0 > tolerance && halvings > 3)
                && !corners.iter().any(is_bounded)
            {
                let [a, b, c] = [0, 1, 2].map(|step| corners[(lengths.max_position() + step) % 3]);
                let middle = (a.0.midpoint(b.0), other.nearest(a.0.midpoint(b.0), a.1.triangle));
                pending.extend([([a, middle, c], halvings + 1), ([middle, b, c], halvings + 1)]);
            }
        }
        worst
    };
    mesh.triangles.par_iter().map(farthest).collect()
}
