//! Whether two convex shapes are apart, and in which direction. This is far quicker than finding a depth.
//!
//! The search is that of Gilbert, Johnson and Keerthi, "A fast procedure for computing the distance between complex
//! objects in three-dimensional space" (1988), stopped as soon as its answer is good enough.

use parry3d_f64::query::gjk::{CsoPoint, VoronoiSimplex};

use crate::collision::Convex;
use crate::{Pose, Vec3};

/// Flat shapes take a few steps and curved ones about ten, so this limit only ends a search that is stuck.
const MOST_STEPS: usize = 32;
/// The search ends once the gap that it has found is this share of the widest that there can be.
const GOOD_ENOUGH: f64 = 0.9;
/// Shapes that are nearer than this share of the search's first distance overlap, but for rounding.
const ROUNDING: f64 = 1e-12;

#[derive(Clone, Copy, Debug)]
pub enum Proximity {
    Overlapping,
    /// An empty slab of this width lies between the shapes. Its unit normal points from the first to the second.
    Apart {
        width: f64,
        normal: Vec3,
    },
    /// The search got stuck, as it can when shapes only just touch.
    Unknown,
}

/// Searches for a gap between two placed shapes, starting in the direction `guess` from the first to the second.
/// It is content with any gap that is wider than `enough`.
pub fn proximity(first: (Convex, Pose), second: (Convex, Pose), guess: Vec3, enough: f64) -> Proximity {
    let support = |(convex, pose): (Convex, Pose), way: Vec3| pose * convex.support(pose.rotation.inverse() * way);
    // It gives the step from the first shape to the second that goes least far in a direction.
    let shortest_step = |normal: Vec3| support(second, -normal) - support(first, normal);

    let mut normal = guess.normalize_or(Vec3::X);
    let mut step = shortest_step(normal);
    // parry's cut-offs are absolute, so its simplex is scaled to about unit size.
    let size = step.length();
    if size == 0.0 {
        return Proximity::Overlapping;
    }
    let mut simplex = VoronoiSimplex::new();
    simplex.reset(CsoPoint::single_point(step / size));
    let mut found = Proximity::Unknown;
    let mut widest = 0.0;
    for _ in 0..MOST_STEPS {
        if step.dot(normal) > widest {
            widest = step.dot(normal);
            found = Proximity::Apart { width: widest, normal };
        }
        if widest > enough {
            break;
        }
        let nearest = simplex.project_origin_and_reduce();
        let distance = nearest.length();
        if simplex.dimension() == 3 || distance < ROUNDING {
            return if widest > 0.0 { found } else { Proximity::Overlapping };
        }
        if widest >= GOOD_ENOUGH * distance * size || !distance.is_finite() {
            break;
        }
        normal = nearest / distance;
        step = shortest_step(normal);
        if !simplex.add_point(CsoPoint::single_point(step / size)) {
            // No point is nearer than those found, so this direction is the best.
            let width = step.dot(normal);
            return if width > widest { Proximity::Apart { width, normal } } else { found };
        }
    }
    found
}
