//! Decimation to a tolerance. meshopt's own estimate of its error is low, so the result is measured.

use rayon::prelude::*;

use super::wedges::Wedges;
use crate::{Mesh, TriangleTree};

/// Each round pins the vertices near what failed and asks meshopt for this much less error.
const TIGHTENING: f64 = 0.85;
const ROUNDS: usize = 16;

pub struct Simplified {
    pub mesh: Mesh,
    /// The largest measured distance between the result and its source, either way.
    pub deviation: f64,
}

/// Removes triangles while the surface stays within `tolerance` of `source`. Borders between colours survive.
pub fn simplify(mut source: Mesh, tolerance: f64) -> Simplified {
    source.weld();
    source.retain(|_, [a, b, c]| a != b && b != c && c != a);
    if source.triangles.is_empty() || tolerance <= 0.0 {
        return Simplified { mesh: source, deviation: 0.0 };
    }
    let wedges = Wedges::new(&source);
    let source_tree = TriangleTree::new(&source);
    let mut pinned = vec![false; source.vertices.len()];
    let mut target = tolerance * 0.6;
    for _ in 0..ROUNDS {
        let mut mesh = wedges.decimate(&pinned, 0, target);
        target *= TIGHTENING;
        if mesh.triangles.is_empty() {
            continue;
        }
        let lost = farthest_points(&source, &TriangleTree::new(&mesh), 2);
        let added = farthest_points(&mesh, &source_tree, 4);
        let deviation = lost.iter().chain(&added).map(|&(distance, _)| distance).fold(0.0, f64::max);
        if deviation <= tolerance {
            mesh.drop_unused_vertices();
            return Simplified { mesh, deviation };
        }
        let left_behind = (0..).zip(&lost).filter(|(_, far)| far.0 > tolerance).map(|(triangle, _)| triangle);
        let strayed_from = added.iter().filter(|far| far.0 > tolerance).map(|far| far.1);
        for triangle in left_behind.chain(strayed_from) {
            source.triangles[triangle as usize].iter().for_each(|&vertex| pinned[vertex as usize] = true);
        }
    }
    Simplified { mesh: source.clone(), deviation: 0.0 }
}

/// For each triangle, the greatest distance to `other` over a lattice of points, and the triangle nearest there.
fn farthest_points(mesh: &Mesh, other: &TriangleTree, divisions: u32) -> Vec<(f64, u32)> {
    let farthest = |triangle: usize| {
        let [a, b, c] = mesh.corners(triangle);
        let (mut worst, mut hint) = ((0.0, 0), 0);
        for (i, j) in (0..=divisions).flat_map(|i| (0..=divisions - i).map(move |j| (i, j))) {
            let nearest =
                other.nearest(a + ((b - a) * f64::from(i) + (c - a) * f64::from(j)) / f64::from(divisions), hint);
            hint = nearest.triangle;
            if nearest.distance > worst.0 {
                worst = (nearest.distance, hint);
            }
        }
        worst
    };
    (0..mesh.triangles.len()).into_par_iter().map(farthest).collect()
}
