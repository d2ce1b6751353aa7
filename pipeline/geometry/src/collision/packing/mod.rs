//! Sets of boxes, capsules, spheres and cylinders that cover a surface, for every number of them.
//!
//! The search gathers small patches into fewer and fewer, then walks down the counts by joining and up by splitting, and
//! keeps the best set that it meets for each. What it lowers is how deep the primitives reach into the balls that rest on the link.
//! Gathering follows "Convex Primitive Decomposition for Collision Detection" (arXiv 2602.07369). No step has a time
//! budget, and every length is a share of the link's diagonal.

mod body;
mod cover;
mod enclosing;
mod gathering;
mod moves;
mod points;
mod relax;
mod samples;

use rayon::prelude::*;

use super::ladder::counts_up_to;
use super::touch::Touch;
use super::{Kinds, Target};
use crate::Placed;
use body::Body;
use cover::Surface;
use gathering::gather;
use moves::{Packer, Packing, Points};
use points::{SurfacePoint, surface_points};
use samples::Balls;

/// A point this little outside a primitive is held by it. That is the rounding of 32 bits.
const HELD: f32 = 1e-6;
/// The search has this many balls and coarse points for each primitive allowed, within the two limits below.
const SAMPLES_PER_PRIMITIVE: usize = 80;
const FEWEST_SAMPLES: usize = 1000;
const MOST_SAMPLES: usize = 6000;
/// It has this many fine points for each coarse one.
const FINE_POINTS_PER_SAMPLE: usize = 8;
const PASSES: [Pass; 3] = [Pass::Down, Pass::Up, Pass::Down];
/// The passes take in no larger sets than this. One move changes little in those, and takes long.
const MOST_WALKED: usize = 40;
/// A set is fitted again this often to the places between its points that it turned out to miss.
const COVER_ROUNDS: usize = 2;
/// A set that costs less than this is as good as exact, and no larger one is sought.
const NEGLIGIBLE_COST: f64 = 1e-5;

/// A walk over all counts, in which each starts afresh from the best set of the count before.
#[derive(Clone, Copy)]
enum Pass {
    /// Two primitives are joined.
    Down,
    /// One is split.
    Up,
}

/// Sets of primitives that each cover the target's mesh, from one primitive up to the budget.
pub fn primitives_for_each_count(target: &Target, touch: &Touch, kinds: Kinds) -> Vec<Vec<Placed>> {
    let most = target.demands.max_hulls;
    let samples = (SAMPLES_PER_PRIMITIVE * most).clamp(FEWEST_SAMPLES, MOST_SAMPLES);
    let balls = Balls::new(target, touch, samples);
    let [fine, coarse] = surface_points(target.mesh(), [FINE_POINTS_PER_SAMPLE * samples, samples]);
    let places = |points: &[SurfacePoint]| Points::new(points.iter().map(|point| point.place).collect());
    let packer = Packer::new(places(&fine), places(&coarse), &balls, kinds, target.thinnest);
    let counts = counts_up_to(most);

    // This has the best packing so far for each count.
    let mut best = vec![packer.single()];
    if best[0].cost >= NEGLIGIBLE_COST && most > 1 {
        best.par_extend(gather(&coarse, &packer, &counts[1..]).into_par_iter().map(|bodies| packer.settle(bodies, 0)));
    }
    let walked = best.len().min(counts.partition_point(|&count| count <= MOST_WALKED));
    let mut seed = 0;
    for pass in PASSES {
        for step in 1..walked {
            seed += 1;
            let (rung, start) = match pass {
                Pass::Down => {
                    let rung = walked - 1 - step;
                    (rung, packer.join_down_to(&best[rung + 1].bodies, counts[rung]))
                }
                Pass::Up => (step, packer.split_up_to(&best[step - 1].bodies, counts[step], seed)),
            };
            let settled = packer.settle(start, seed);
            if settled.cost < best[rung].cost && settled.bodies.len() <= counts[rung] {
                best[rung] = settled;
            }
        }
    }
    let surface = Surface::new(target.mesh());
    best.into_par_iter().map(|packing| covering(packing, packer.clone(), &surface)).collect()
}

/// The primitives once they cover every triangle.
fn covering(packing: Packing, mut packer: Packer, surface: &Surface) -> Vec<Placed> {
    let mut bodies = packing.bodies;
    let mut missed = surface.cover(&mut bodies);
    let mut best = packer.packing(bodies.clone());
    for round in 0..COVER_ROUNDS {
        if missed.is_empty() {
            break;
        }
        packer.add_points(&missed);
        bodies = packer.tighten(bodies, round).bodies;
        missed = surface.cover(&mut bodies);
        let covered = packer.packing(bodies.clone());
        if covered.cost < best.cost {
            best = covered;
        }
    }
    best.bodies.iter().map(Body::placed).collect()
}
