//! Decimation to a tolerance. meshopt's own estimate of its error is low, so the result is measured.

use super::deviation::{Until, deviations};
use super::wedges::Wedges;
use crate::collision::{FEWEST_VERTICES, wrap};
use crate::{Mesh, TriangleTree};

/// meshopt is first asked for this share of the tolerance, as its estimate of its error is low.
const FIRST_TARGET: f64 = 0.45;
/// Each later round pins the vertices near what failed, and asks for this share of the error asked for before.
const TIGHTENING: f64 = 0.9;
/// If this many rounds all fail, every triangle is kept.
const ROUNDS: usize = 16;
/// Under a budget, the deviation is measured no more finely than this share of the diagonal.
const FINEST_MEASURE: f64 = 1e-4;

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
    let mut target = tolerance * FIRST_TARGET;
    for _ in 0..ROUNDS {
        let mut mesh = wedges.decimate(&pinned, 0, target);
        mesh.drop_unused_vertices();
        target *= TIGHTENING;
        if mesh.triangles.is_empty() {
            continue;
        }
        let [lost, added] = deviations(&source_tree, &TriangleTree::new(&mesh), tolerance, Until::Failure);
        let deviation = lost.largest.max(added.largest);
        if deviation <= tolerance {
            return Simplified { mesh, deviation };
        }
        let left_behind = lost.failures.iter().map(|&[own, _]| own);
        let strayed_from = added.failures.iter().map(|&[_, nearest]| nearest);
        for triangle in left_behind.chain(strayed_from) {
            for vertex in source.triangles[triangle as usize] {
                pinned[vertex as usize] = true;
            }
        }
    }
    Simplified { mesh: source.clone(), deviation: 0.0 }
}

/// Removes triangles until at most `budget` remain, whatever the error. The budget is at least a box's twelve.
pub fn simplify_to(mut source: Mesh, budget: usize) -> Simplified {
    source.weld();
    let wedges = Wedges::new(&source);
    let size = source.bounds().diagonal();
    let fits = |mesh: &Mesh| (1..=budget).contains(&mesh.triangles.len());
    // Holes, seams and small bodies all take triangles to keep, so the later attempts give those up.
    let mut mesh = wedges.decimate(&vec![false; source.vertices.len()], budget, size);
    if !fits(&mesh) {
        mesh = wedges.cluster(budget);
    }
    if !fits(&mesh) {
        mesh = wrap(&source.vertices, FEWEST_VERTICES, 0.0).map(|hull| hull.mesh).unwrap_or_default();
    }
    mesh.drop_unused_vertices();
    let trees = [&source, &mesh].map(TriangleTree::new);
    let measure = |scale: f64| {
        let [lost, added] = deviations(&trees[0], &trees[1], scale, Until::Complete);
        lost.largest.max(added.largest)
    };
    // A measurement is exact near its scale, so a rough one gives the scale for a second.
    let rough = measure(size);
    let deviation = measure(rough.max(FINEST_MEASURE * size));
    Simplified { mesh, deviation }
}
