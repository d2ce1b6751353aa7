//! Decimation to a tolerance. meshopt's own estimate of its error is low, so the result is measured.

use super::deviation::farthest_points;
use super::wedges::Wedges;
use crate::collision::wrap;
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
    source.drop_unused_vertices();
    if source.triangles.is_empty() || tolerance <= 0.0 {
        return Simplified { mesh: source, deviation: 0.0 };
    }
    let wedges = Wedges::new(&source);
    let source_tree = TriangleTree::new(&source);
    let mut pinned = vec![false; source.vertices.len()];
    let mut target = tolerance * 0.6;
    for _ in 0..ROUNDS {
        let mut mesh = wedges.decimate(&pinned, 0, target);
        mesh.drop_unused_vertices();
        target *= TIGHTENING;
        if mesh.triangles.is_empty() {
            continue;
        }
        let lost = farthest_points(&source, &TriangleTree::new(&mesh), tolerance);
        let added = farthest_points(&mesh, &source_tree, tolerance);
        let deviation = lost.iter().chain(&added).map(|&(distance, _)| distance).fold(0.0, f64::max);
        if deviation <= tolerance {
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

/// Removes triangles until at most `budget` remain, whatever the error. The budget is at least a box's twelve.
pub fn simplify_to(mut source: Mesh, budget: usize) -> Simplified {
    source.weld();
    let (wedges, size) = (Wedges::new(&source), source.bounds().diagonal());
    let fits = |mesh: &Mesh| (1..=budget).contains(&mesh.triangles.len());
    // Holes, seams and small bodies all take triangles to keep, so the later attempts give those up.
    let careful = Some(wedges.decimate(&vec![false; source.vertices.len()], budget, size)).filter(fits);
    let mesh = careful.or_else(|| Some(wedges.cluster(budget)).filter(fits));
    let mut mesh = mesh.or_else(|| wrap(&source.vertices, 8, 0.0).map(|hull| hull.mesh)).unwrap_or_default();
    mesh.drop_unused_vertices();
    let trees = [&source, &mesh].map(TriangleTree::new);
    let measure = |scale: f64| {
        let both_ways =
            farthest_points(&source, &trees[1], scale).into_iter().chain(farthest_points(&mesh, &trees[0], scale));
        both_ways.map(|(distance, _)| distance).fold(0.0, f64::max)
    };
    let deviation = measure(measure(size).max(1e-4 * size));
    Simplified { mesh, deviation }
}
