//! Cuts hulls back from the shapes that are to be kept clear.

use super::piece::Piece;
use super::{Hull, Plane, Target};

/// Each round of trimming cuts hulls back this far from a keep-clear shape, as a share of the diagonal. Wrapping a
/// trimmed hull may grow it again, so later rounds cut deeper.
const TRIM_MARGINS: [f64; 4] = [1e-5, 1e-4, 1e-3, 4e-3];

/// Cuts hulls back from what is to be kept clear, and returns the deepest cut for each such shape.
pub fn trim(hulls: &mut Vec<Hull>, target: &Target) -> Vec<f64> {
    let mut deepest_cuts = vec![0.0f64; target.demands.keep_clear.len()];
    for margin in TRIM_MARGINS {
        for (shape, deepest) in target.demands.keep_clear.iter().zip(&mut deepest_cuts) {
            for hull in std::mem::take(hulls) {
                let Some(found) = Target::intrusion(&hull, shape) else {
                    hulls.push(hull);
                    continue;
                };
                *deepest = deepest.max(found.depth);
                let plane = Plane::through(shape.support(-found.normal) - found.normal * margin, found.normal);
                let [kept, _] = Piece::of(&hull.mesh).cut(&plane);
                if let Some(trimmed) = target.wrap(&kept.vertices) {
                    hulls.push(trimmed);
                }
            }
        }
    }
    deepest_cuts
}
