//! The moves of a search for primitives: one is split, two are joined, and all settle.

use rayon::prelude::*;

use super::HELD;
use super::body::Body;
use super::enclosing::{Candidate, Encloser};
use super::relax::relax;
use super::samples::{Balls, Nearest};
use crate::collision::{Kinds, Plane};
use crate::lanes::VectorBlock;
use crate::math::{least_by, spread};
use crate::{Mat3, Vec3};

/// The costliest primitives are tried for a split: this many more than are to be split.
const SPARE_TRIES: usize = 2;
/// A split is tried across the primitive's own axes, and across this many other directions.
const OTHER_DIRECTIONS: usize = 3;
/// It is tried at this many places along each.
const PLACES_PER_DIRECTION: usize = 5;
/// Each primitive is tried for a merger with this many of the nearest.
const NEIGHBOURS: usize = 3;
/// A primitive is judged by the balls within this share of its size from it, as a refitted one seldom reaches farther.
const JUDGED_MARGIN: f64 = 0.4;
/// A primitive that is moved here holds nothing.
const FAR_AWAY: Vec3 = Vec3::splat(1e6);

/// Points, one by one and in blocks.
#[derive(Clone)]
pub struct Points {
    list: Vec<Vec3>,
    blocks: Vec<VectorBlock>,
}

impl Points {
    pub fn new(list: Vec<Vec3>) -> Self {
        Self { blocks: VectorBlock::pack(&list), list }
    }
}

/// The points to hold and the balls to spare.
#[derive(Clone)]
pub struct Packer<'a> {
    /// Moves are tried on few points, and what comes of them is then fitted to many.
    coarse: Points,
    fine: Points,
    balls: &'a Balls,
    kinds: Kinds,
    thinnest: f64,
}

/// Primitives that hold all the points.
#[derive(Clone)]
pub struct Packing {
    pub bodies: Vec<Body>,
    pub cost: f64,
}

/// Some primitives that others could take the place of.
struct Exchange {
    old: Vec<usize>,
    new: Vec<Body>,
    added_cost: f64,
}

impl<'a> Packer<'a> {
    pub fn new(fine: Points, coarse: Points, balls: &'a Balls, kinds: Kinds, thinnest: f64) -> Self {
        Self { coarse, fine, balls, kinds, thinnest }
    }

    pub fn add_points(&mut self, more: &[Vec3]) {
        self.fine = Points::new([&self.fine.list, more].concat());
    }

    pub fn packing(&self, bodies: Vec<Body>) -> Packing {
        Packing { cost: self.balls.cost(&bodies), bodies }
    }

    fn encloser<'b>(&self, points: &'b [Vec3], balls: &'b Balls) -> Encloser<'b> {
        Encloser::new(points, balls, self.kinds, self.thinnest)
    }

    /// A primitive round some points, judged by itself: like one of the `guides`, or along the link's axes or its own.
    pub fn enclose(&self, points: &[Vec3], guides: &[Body]) -> Candidate {
        let encloser = self.encloser(points, self.balls);
        let mut best = encloser.quickly(Mat3::IDENTITY);
        for guide in guides {
            best.improve(encloser.like(guide));
        }
        best
    }

    /// The best single primitive.
    pub fn single(&self) -> Packing {
        let encloser = self.encloser(&self.fine.list, self.balls);
        self.packing(vec![encloser.polish(encloser.exactly(), 0).body])
    }

    /// The points that only the `chosen` bodies hold, and the balls near those with the cost that the others give them.
    /// A point that no body holds goes to the one that `before` has for its nearest.
    fn share_of(&self, all: &Points, bodies: &[Body], chosen: &[usize], before: &Nearest) -> (Vec<Vec3>, Balls) {
        let own: Vec<Body> = chosen.iter().map(|&index| bodies[index]).collect();
        let margin = JUDGED_MARGIN * own.iter().map(Body::reach).fold(0.0, f64::max);
        let is_near = |other: &Body| own.iter().any(|body| body.distance(other.center) < other.reach() + 2.0 * margin);
        let mut others = Vec::new();
        for (index, body) in bodies.iter().enumerate() {
            if !chosen.contains(&index) && is_near(body) {
                others.push(*body);
            }
        }
        let to_others = Nearest::among(&all.blocks, &others);
        let to_own = Nearest::among(&all.blocks, &own);
        let mut points = Vec::new();
        for (index, &point) in all.list.iter().enumerate() {
            let is_left_out = || before.distance(index) > HELD && chosen.contains(&before.body(index));
            if to_others.distance(index) > HELD && (to_own.distance(index) <= HELD || is_left_out()) {
                points.push(point);
            }
        }
        (points, self.balls.near(&own, margin).after(&others))
    }

    /// Fits each body in turn to the points that no other holds, and drops one that has none.
    pub fn tighten(&self, mut bodies: Vec<Body>, seed: usize) -> Packing {
        let before = Nearest::among(&self.fine.blocks, &bodies);
        let mut is_needed = vec![true; bodies.len()];
        for index in 0..bodies.len() {
            let (points, balls) = self.share_of(&self.fine, &bodies, &[index], &before);
            if points.is_empty() {
                is_needed[index] = false;
                // It keeps its place in the list for now, so that `before` stays true of the others.
                bodies[index].center = FAR_AWAY;
                continue;
            }
            let encloser = self.encloser(&points, &balls);
            let refitted = [encloser.like(&bodies[index]), encloser.quickly(bodies[index].axes)];
            let best = if refitted[1].cost < refitted[0].cost { refitted[1] } else { refitted[0] };
            bodies[index] = encloser.polish(best, seed + index).body;
        }
        let mut is_needed = is_needed.into_iter();
        bodies.retain(|_| is_needed.next() == Some(true));
        self.packing(bodies)
    }

    /// The cheaper of the bodies as they are and as they come out of relaxing, both tightened.
    pub fn settle(&self, bodies: Vec<Body>, seed: usize) -> Packing {
        let (tight, relaxed) = rayon::join(
            || self.tighten(bodies.clone(), seed),
            || self.tighten(relax(bodies.clone(), &self.coarse.blocks, self.balls, self.thinnest), seed),
        );
        if relaxed.cost < tight.cost { relaxed } else { tight }
    }

    /// Splits the bodies that gain most by it, until there are `count` or each has been split once.
    pub fn split_up_to(&self, bodies: &[Body], count: usize, seed: usize) -> Vec<Body> {
        let nearest = Nearest::among(&self.coarse.blocks, bodies);
        let mut shares = Vec::new();
        for (index, body) in bodies.iter().enumerate() {
            let (points, balls) = self.share_of(&self.coarse, bodies, &[index], &nearest);
            shares.push((balls.added_cost(body), index, points, balls));
        }
        shares.sort_by(|a, b| b.0.total_cmp(&a.0));
        let wanted = count.saturating_sub(bodies.len());
        shares.truncate(wanted + SPARE_TRIES);
        let split = |(cost, index, points, balls): (f64, usize, Vec<Vec3>, Balls)| {
            let [first, second] = self.best_split(&bodies[index], &points, &balls, seed + index)?;
            let added_cost = first.cost + balls.after([&first.body]).added_cost(&second.body) - cost;
            Some(Exchange { old: vec![index], new: vec![first.body, second.body], added_cost })
        };
        exchanged(bodies, shares.into_par_iter().filter_map(split).collect(), wanted)
    }

    /// The two primitives, on either side of some plane, that hold the points of one at least cost.
    fn best_split(&self, body: &Body, points: &[Vec3], balls: &Balls, seed: usize) -> Option<[Candidate; 2]> {
        let mut directions = vec![body.axes.x_axis, body.axes.y_axis, body.axes.z_axis];
        for other in 1..=OTHER_DIRECTIONS {
            directions.extend((spread(OTHER_DIRECTIONS * seed + other) - 0.5).try_normalize());
        }
        let mut trials = Vec::new();
        for normal in directions {
            let low = -Plane::supporting(points, -normal).offset;
            let high = Plane::supporting(points, normal).offset;
            for place in 0..PLACES_PER_DIRECTION {
                let share = (place as f64 + 0.25 + spread(seed).x / 2.0) / PLACES_PER_DIRECTION as f64;
                let plane = Plane { normal, offset: low + (high - low) * share };
                let (beyond, behind): (Vec<Vec3>, _) = points.iter().partition(|&&point| plane.height(point) > 0.0);
                if !beyond.is_empty() && !behind.is_empty() {
                    let sides = [beyond, behind];
                    let [first, second] = sides.each_ref().map(|side| self.encloser(side, balls).quickly(body.axes));
                    trials.push((first.cost + second.cost, sides, [first, second]));
                }
            }
        }
        let (_, sides, quick) = least_by(trials, |(cost, ..)| *cost)?;
        Some([0, 1].map(|side| {
            let exact = self.encloser(&sides[side], balls).exactly();
            if exact.cost < quick[side].cost { exact } else { quick[side] }
        }))
    }

    /// Joins the neighbours that cost least to join, until there are `count` or each has been joined once.
    pub fn join_down_to(&self, bodies: &[Body], count: usize) -> Vec<Body> {
        let mut pairs = Vec::new();
        for (index, body) in bodies.iter().enumerate() {
            let mut others: Vec<usize> = (0..bodies.len()).filter(|&other| other != index).collect();
            others.sort_by(|&a, &b| bodies[a].distance(body.center).total_cmp(&bodies[b].distance(body.center)));
            pairs.extend(others.into_iter().take(NEIGHBOURS).map(|other| [index.min(other), index.max(other)]));
        }
        pairs.sort_unstable();
        pairs.dedup();
        let nearest = Nearest::among(&self.coarse.blocks, bodies);
        let join = |pair: [usize; 2]| {
            let (points, balls) = self.share_of(&self.coarse, bodies, &pair, &nearest);
            if points.is_empty() {
                return None;
            }
            let both = pair.map(|index| bodies[index]);
            let larger = if both[0].reach() > both[1].reach() { both[0] } else { both[1] };
            let encloser = self.encloser(&points, &balls);
            let joined = least_by([encloser.like(&larger), encloser.quickly(larger.axes)], |each| each.cost)?;
            Some(Exchange { old: pair.into(), new: vec![joined.body], added_cost: joined.cost - balls.cost(&both) })
        };
        exchanged(bodies, pairs.into_par_iter().filter_map(join).collect(), bodies.len().saturating_sub(count))
    }
}

/// The bodies after the `count` cheapest exchanges that have no body in common.
fn exchanged(bodies: &[Body], mut exchanges: Vec<Exchange>, mut count: usize) -> Vec<Body> {
    exchanges.sort_by(|a, b| a.added_cost.total_cmp(&b.added_cost));
    let mut is_gone = vec![false; bodies.len()];
    let mut added = Vec::new();
    for Exchange { old, new, .. } in exchanges {
        if count > 0 && old.iter().all(|&index| !is_gone[index]) {
            for index in old {
                is_gone[index] = true;
            }
            added.extend(new);
            count -= 1;
        }
    }
    let kept = bodies.iter().zip(is_gone).filter(|&(_, is_gone)| !is_gone).map(|(body, _)| *body);
    kept.chain(added).collect()
}
