//! How deep a ball lies within a set of primitives as a whole.
//!
//! A ball's depth in any one primitive falls if that is merely sliced into plates, though the ball is buried as before.
//! This measure does not, so it tells a set that is tighter from one that only has more members.

use crate::collision::touch::{Ball, Touch};
use crate::{Placed, Vec3};

/// Each step goes this far beyond the surface that it leaves, so that it enters a primitive that touches there.
const OVERSTEP: f64 = 1e-4;
/// A way out is given up after this many steps, and is then taken to be as long as it has been so far.
const MOST_STEPS: usize = 16;
/// About this many of the link's balls are measured.
const MEASURED_BALLS: usize = 4000;

/// The depth of the balls, each times its weight, summed.
pub fn summed_depth(primitives: &[Placed], touch: &Touch) -> f64 {
    let balls = touch.balls.iter().step_by(touch.balls.len() / MEASURED_BALLS + 1);
    balls.map(|ball| ball.weight * (touch.radius + burial(primitives, ball)).max(0.0)).sum()
}

/// How far the ball's centre must go to leave all primitives, by the shortest of a few ways. It is negative outside them.
fn burial(primitives: &[Placed], ball: &Ball) -> f64 {
    let (distance, deepest) = nearest(primitives, ball.center);
    if distance >= 0.0 {
        return -distance;
    }
    let slope = Vec3::AXES.map(|axis| deepest.distance(ball.center + OVERSTEP * axis) - distance);
    let outward = Vec3::from_array(slope).normalize_or(ball.normal);
    let ways = [outward, -outward, ball.normal].map(|direction| way_out(primitives, ball.center, direction));
    Vec3::from_array(ways).min_element()
}

fn way_out(primitives: &[Placed], start: Vec3, direction: Vec3) -> f64 {
    let mut length = 0.0;
    let mut stride = 0.0f64;
    for _ in 0..MOST_STEPS {
        let (distance, _) = nearest(primitives, start + direction * length);
        if distance >= 0.0 {
            return length - distance.min(stride);
        }
        // The steps grow with the way, so that one that runs along a surface comes to an end.
        stride = (OVERSTEP - distance).max(length / 4.0);
        length += stride;
    }
    length
}

/// The least signed distance of a point from the primitives, of which there is one at least, and the one that has it.
fn nearest(primitives: &[Placed], point: Vec3) -> (f64, &Placed) {
    let mut best = (f64::INFINITY, &primitives[0]);
    for placed in primitives {
        let distance = placed.distance(point);
        if distance < best.0 {
            best = (distance, placed);
        }
    }
    best
}
