//! Measures sets of colliders, and keeps those that are worth a rung.

use std::sync::Arc;

use rayon::prelude::*;

use super::escape::summed_depth;
use super::{Goal, Ladder, Rung, Step};
use crate::Placed;
use crate::collision::fit::as_hull;
use crate::collision::overshoot::overshoot;
use crate::collision::touch::{Touch, strictness};
use crate::collision::trim::trim;
use crate::collision::unit_scale::UnitScale;
use crate::collision::{Hull, Target};

/// Without a tolerance, a ladder ends where its overshoot is below this share of the link's diagonal.
const NEGLIGIBLE_OVERSHOOT: f64 = 1e-3;
/// A rung must have under this share of the error of the one before, unless it is the first to meet the demands.
const ERROR_SHARE_TO_KEEP: f64 = 0.99;
/// A set of primitives must also leave the balls buried under this share as deep as the rung before did.
const BURIAL_SHARE_TO_KEEP: f64 = 0.98;
/// In sharing out a budget, an error counts double when it is this deep, so that no one place is left far out.
const DOUBLING_DEPTH: f64 = 0.03;
/// A miss in a region or a keep-clear shape counts this many times as much as the same error all over the link.
const MISS_WEIGHT: f64 = 1e3;
/// A collider covers the place of a ball if it misses the ball by less than this.
const COVERING_DEPTH: f32 = -1e-4;

/// A collider at unit size.
#[derive(Clone)]
pub enum Convex {
    Hull(Arc<Hull>),
    Primitive(Placed),
}

/// A collider with how deep it reaches into each ball.
struct Measured {
    convex: Convex,
    depths: Vec<f32>,
    /// Its index among the ladder's steps, once a rung has it.
    step: Option<usize>,
}

pub struct LadderBuilder<'a> {
    target: &'a Target<'a>,
    touch: &'a Touch<'a>,
    scale: &'a UnitScale,
    skin: usize,
    /// For each triangle of the link, its skin and its owner.
    sources: &'a [[usize; 2]],
    stops_at_tolerance: bool,
    /// The colliders of the last set, which the next one shares most of.
    recent: Vec<Measured>,
    /// How deep the balls lie within the highest rung as a whole, if that has only primitives.
    top_burial: Option<f64>,
    ladder: Ladder,
}

impl<'a> LadderBuilder<'a> {
    pub fn new(
        target: &'a Target,
        touch: &'a Touch,
        scale: &'a UnitScale,
        skin: usize,
        sources: &'a [[usize; 2]],
        goal: Goal,
    ) -> Self {
        let tolerance = match goal {
            Goal::Tolerance(stated) => Some(stated.unwrap_or(target.demands.tolerance * scale.size)),
            Goal::LeastError => None,
        };
        let stops_at_tolerance = tolerance.is_some();
        let ladder = Ladder { probe: 2.0 * touch.radius * scale.size, tolerance, ..Ladder::default() };
        Self { target, touch, scale, skin, sources, stops_at_tolerance, recent: Vec::new(), top_burial: None, ladder }
    }

    /// Whether the skin lies wholly within the rest of the link, so that nothing can touch it.
    pub fn is_hidden(&self) -> bool {
        let Some(reach) = &self.touch.reach else { return false };
        let is_own = |triangle: u32| self.sources[triangle as usize][0] == self.skin;
        !self.touch.balls.is_empty()
            && !self.touch.balls.iter().any(|ball| is_own(ball.triangle))
            && self.target.mesh().vertices.iter().all(|&vertex| reach.share(vertex) == 0.0)
    }

    pub fn is_done(&self) -> bool {
        self.ladder.is_complete
    }

    pub fn give_up(&mut self) {
        self.ladder.is_complete = true;
    }

    /// The number of colliders on the highest rung so far.
    pub fn most_colliders(&self) -> usize {
        self.ladder.rungs.last().map_or(0, |rung| rung.members.len())
    }

    /// The least overshoot of any rung so far, with that in its regions and keep-clear shapes added.
    pub fn least_overshoot(&self) -> f64 {
        let worst = |rung: &Rung| rung.overshoot + rung.regions.iter().chain(&rung.intrusions).sum::<f64>();
        self.ladder.rungs.iter().map(worst).fold(f64::INFINITY, f64::min)
    }

    pub fn finish(mut self, is_complete: bool) -> Ladder {
        self.ladder.is_complete |= is_complete;
        self.ladder
    }

    /// Adds the skin's own primitives, which are at full size and have their owners.
    pub fn add_exact(&mut self, own: &[(Placed, usize)]) {
        let steps_before = self.ladder.steps.len();
        self.add(own.iter().map(|(placed, _)| Convex::Primitive(self.scale.shape(placed))).collect());
        if let Some(rung) = self.ladder.rungs.last_mut()
            && self.ladder.steps.len() > steps_before
        {
            rung.overshoot = 0.0;
            rung.mean_overshoot = 0.0;
            for (&step, &(placed, owner)) in rung.members.iter().zip(own) {
                self.ladder.steps[step] = Step::Primitive(placed, owner);
            }
        }
    }

    /// Measures a set, which has no fewer colliders than the last, and makes a rung of it if it is better.
    pub fn add(&mut self, mut set: Vec<Convex>) {
        if self.is_done() || set.is_empty() {
            return;
        }
        let trimmed = self.trim(&mut set);
        self.measure_depths(set);
        let mut rung = self.rung(&trimmed);
        let burial = self.burial();
        if let (Some(burial), Some(before), Some(last)) = (burial, self.top_burial, self.ladder.rungs.last())
            && burial >= BURIAL_SHARE_TO_KEEP * before
            && rung.regions == last.regions
            && rung.intrusions == last.intrusions
        {
            return;
        }
        let is_negligible = rung.overshoot <= NEGLIGIBLE_OVERSHOOT * self.scale.size;
        self.ladder.is_complete = rung.meets_demands && (self.stops_at_tolerance || is_negligible);
        if let Some(last) = self.ladder.rungs.last() {
            if rung.error >= ERROR_SHARE_TO_KEEP * last.error && !self.ladder.is_complete {
                return;
            }
            self.ladder.rungs.retain(|earlier| earlier.members.len() < self.recent.len());
        }
        for index in 0..self.recent.len() {
            if self.recent[index].step.is_none() {
                self.recent[index].step = Some(self.ladder.steps.len());
                self.ladder.steps.push(self.step_of(&self.recent[index]));
            }
            rung.members.extend(self.recent[index].step);
        }
        self.ladder.rungs.push(rung);
        self.top_burial = burial;
    }

    /// How deep the balls lie within the recent set as a whole, if that has only primitives.
    fn burial(&self) -> Option<f64> {
        let primitive_of =
            |each: &Measured| if let Convex::Primitive(placed) = each.convex { Some(placed) } else { None };
        let primitives: Vec<Placed> = self.recent.iter().map(primitive_of).collect::<Option<_>>()?;
        Some(summed_depth(&primitives, self.touch))
    }

    /// Cuts the hulls back from what is to be kept clear, and returns the deepest cut for each such shape.
    fn trim(&self, set: &mut Vec<Convex>) -> Vec<f64> {
        let keep_clear = &self.target.demands.keep_clear;
        let mut intruders = Vec::new();
        set.retain(|convex| match convex {
            Convex::Hull(hull) if keep_clear.iter().any(|shape| Target::intrusion(hull, shape).is_some()) => {
                intruders.push(Hull::clone(hull));
                false
            }
            _ => true,
        });
        let trimmed = trim(&mut intruders, self.target);
        set.extend(intruders.into_iter().map(|hull| Convex::Hull(Arc::new(hull))));
        trimmed
    }

    /// Makes the set the recent one.
    fn measure_depths(&mut self, set: Vec<Convex>) {
        let mut known = Vec::new();
        for convex in set {
            let is_same = |earlier: &Measured| match (&earlier.convex, &convex) {
                (Convex::Hull(earlier), Convex::Hull(hull)) => Arc::ptr_eq(earlier, hull),
                (Convex::Primitive(earlier), Convex::Primitive(placed)) => earlier == placed,
                _ => false,
            };
            known.push(match self.recent.iter().position(is_same) {
                Some(index) => self.recent.swap_remove(index),
                None => Measured { convex, depths: Vec::new(), step: None },
            });
        }
        known.par_iter_mut().filter(|each| each.depths.is_empty()).for_each(|each| {
            each.depths = match &each.convex {
                Convex::Hull(hull) => self.touch.depths_of_hull(hull),
                Convex::Primitive(placed) => self.touch.depths_of_primitive(placed),
            };
        });
        self.recent = known;
    }

    /// The errors of the recent set, at full size.
    fn rung(&self, trimmed: &[f64]) -> Rung {
        let demands = &self.target.demands;
        let mut largest = 0.0f64;
        let mut total = 0.0;
        let mut weighted_total = 0.0;
        for (index, ball) in self.touch.balls.iter().enumerate() {
            let depth = f64::from(self.recent.iter().map(|each| each.depths[index]).fold(0.0, f32::max));
            largest = largest.max(depth);
            total += depth;
            weighted_total += (depth + depth * depth / DOUBLING_DEPTH)
                * ball.weight
                * strictness(&demands.regions, demands.tolerance, ball.center);
        }

        let size = self.scale.size;
        let mut rung = Rung {
            overshoot: largest * size,
            mean_overshoot: total / self.touch.balls.len().max(1) as f64 * size,
            trimmed: trimmed.iter().map(|depth| depth * size).collect(),
            ..Rung::default()
        };
        let mut missed_by: f64 = rung.trimmed.iter().sum();
        if !demands.regions.is_empty() || !demands.keep_clear.is_empty() {
            let hull_of = |each: &Measured| match &each.convex {
                Convex::Hull(hull) => Some(Hull::clone(hull)),
                Convex::Primitive(placed) => as_hull(placed),
            };
            let hulls: Vec<Hull> = self.recent.par_iter().filter_map(hull_of).collect();
            for region in &demands.regions {
                let found = overshoot(&hulls, self.touch.tree, Some(&region.place), None);
                missed_by += (found - region.tolerance).max(0.0) * size;
                rung.regions.push(found * size);
            }
            for shape in &demands.keep_clear {
                let deepest = Target::deepest_intrusion(&hulls, shape) * size;
                missed_by += deepest;
                rung.intrusions.push(deepest);
            }
        }
        rung.error =
            weighted_total * self.touch.area_per_ball * size * size * size + MISS_WEIGHT * missed_by * size * size;
        rung.meets_demands = missed_by == 0.0 && (!self.stops_at_tolerance || largest <= demands.tolerance);
        rung
    }

    /// The collider at full size, with the owner that has most of the balls which it covers.
    fn step_of(&self, measured: &Measured) -> Step {
        let mut votes: Vec<usize> = Vec::new();
        for (ball, &depth) in self.touch.balls.iter().zip(&measured.depths) {
            let [skin, owner] = self.sources[ball.triangle as usize];
            if skin == self.skin && depth > COVERING_DEPTH {
                votes.resize(votes.len().max(owner + 1), 0);
                votes[owner] += 1;
            }
        }
        let first_owner = || self.sources.iter().find(|[skin, _]| *skin == self.skin).map_or(0, |&[_, owner]| owner);
        let owner = (0..votes.len()).rev().max_by_key(|&owner| votes[owner]).unwrap_or_else(first_owner);
        match &measured.convex {
            Convex::Hull(hull) => Step::Hull(self.scale.restore_hull(Hull::clone(hull)), owner),
            Convex::Primitive(placed) => Step::Primitive(self.scale.restore_shape(placed), owner),
        }
    }
}
