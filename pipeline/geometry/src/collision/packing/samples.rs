//! The balls that primitives should not enter, and which primitive is nearest to each of many points.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x8};
use fearless_simd_macros::simd;

use super::body::{Body, BodyLanes};
use crate::collision::Target;
use crate::collision::touch::{Touch, strictness};
use crate::lanes::{Block, LANES, VectorBlock, level, load};
use crate::math::{sample_by_weight, spread};
use crate::{Bounds, Placed, Vec3};

/// The radii of the balls range from the probe's up to this. Most are small, as it is the probe that matters.
const LARGEST_RADIUS: f64 = 0.15;
/// A ball's depth counts up to this many times its radius.
const CAP_IN_RADII: f64 = 4.0;
/// A keep-clear shape or a region is filled with up to this many balls, each of which weighs this share of all the link's own.
const DEMANDED_BALLS: usize = 512;
const DEMANDED_WEIGHT: f64 = 0.05;

/// Balls of many sizes that rest on the link, with their weights and the cost that each has already.
///
/// A ball that lies wholly within the primitives cannot tell how far they reach beyond it: its depth in any one of them
/// would fall if a box were merely sliced into plates. So its depth counts only up to a cap, and larger balls tell the rest.
#[derive(Clone, Default)]
pub struct Balls {
    pub blocks: Vec<BallBlock>,
}

#[derive(Clone, Copy, Default)]
pub struct BallBlock {
    pub centers: VectorBlock,
    pub radii: Block,
    pub caps: Block,
    /// They add up to about 1 over a link. A spare lane has none.
    pub weights: Block,
    /// A primitive costs only what it adds to this.
    floors: Block,
}

#[derive(Clone, Copy)]
struct WeightedBall {
    center: Vec3,
    radius: f64,
    cap: f64,
    weight: f64,
}

/// Heavy balls whose centres fill a shape. There is none where `radius_at` gives no room.
fn balls_within(shape: &Placed, radius_at: impl Fn(Vec3) -> f64) -> Vec<WeightedBall> {
    let mut balls = Vec::new();
    for center in shape.points_within(DEMANDED_BALLS) {
        let radius = radius_at(center);
        if radius > 0.0 {
            balls.push(WeightedBall { center, radius, cap: CAP_IN_RADII * radius, weight: DEMANDED_WEIGHT });
        }
    }
    balls
}

impl BallBlock {
    /// What it costs for a body to reach into the balls.
    #[inline(always)]
    fn costs<S: Simd>(&self, simd: S, body: &BodyLanes<S>) -> f32x8<S> {
        (load(simd, &self.radii) - body.distances(self.centers.load(simd))).max(0.0).min(load(simd, &self.caps))
    }
}

impl Balls {
    /// About `count` balls. The more a place weighs, the likelier it is to have one.
    pub fn new(target: &Target, touch: &Touch, count: usize) -> Self {
        let demands = &target.demands;
        let mut weighted = Vec::new();
        for ball in &touch.balls {
            weighted.push((ball.weight * strictness(&demands.regions, demands.tolerance, ball.center), ball));
        }
        let mut balls = Vec::new();
        for (index, ball) in sample_by_weight(&weighted, count).into_iter().enumerate() {
            let share = spread(index).z;
            let growth = libm::pow((LARGEST_RADIUS / touch.radius).max(1.0), share * share);
            let (center, radius) = touch.larger_ball(ball, touch.radius * growth);
            balls.push(WeightedBall { center, radius, cap: CAP_IN_RADII * radius, weight: 1.0 / count as f64 });
        }
        // The probe may not reach these two, so they get balls of their own.
        for shape in &demands.keep_clear {
            balls.extend(balls_within(shape, |center| -shape.distance(center)));
        }
        for region in &demands.regions {
            let room = |center: Vec3| touch.tree.nearest(center, 0).distance - region.tolerance / 2.0;
            let radius_at =
                |center: Vec3| if touch.tree.winding(center) > 0 { 0.0 } else { room(center).min(touch.radius) };
            balls.extend(balls_within(&region.place, radius_at));
        }
        sort_into_neighbours(&mut balls, |ball| ball.center);
        let mut blocks = vec![BallBlock::default(); balls.len().div_ceil(LANES)];
        for (index, ball) in balls.iter().enumerate() {
            let block = &mut blocks[index / LANES];
            let lane = index % LANES;
            block.centers.set(lane, ball.center);
            block.radii[lane] = ball.radius as f32;
            block.caps[lane] = ball.cap as f32;
            block.weights[lane] = ball.weight as f32;
        }
        Self { blocks }
    }

    /// What one more body adds to the cost.
    pub fn added_cost(&self, body: &Body) -> f64 {
        dispatch!(level(), simd => added_cost(simd, self, body))
    }

    /// The same balls, with what the bodies cost them as their floors.
    pub fn after<'a>(&self, bodies: impl IntoIterator<Item = &'a Body>) -> Self {
        let mut balls = self.clone();
        for body in bodies {
            dispatch!(level(), simd => raise_floors(simd, &mut balls, body));
        }
        balls
    }

    /// What the bodies cost together.
    pub fn cost(&self, bodies: &[Body]) -> f64 {
        let mut total = 0.0;
        for (before, after) in self.blocks.iter().zip(self.after(bodies).blocks) {
            for lane in 0..LANES {
                total += f64::from(before.weights[lane] * (after.floors[lane] - before.floors[lane]));
            }
        }
        total
    }

    /// The blocks that have a ball within `margin` of one of the bodies.
    pub fn near(&self, bodies: &[Body], margin: f64) -> Self {
        dispatch!(level(), simd => near(simd, self, bodies, margin as f32))
    }
}

#[simd]
fn near<S: Simd>(simd: S, balls: &Balls, bodies: &[Body], margin: f32) -> Balls {
    let mut is_near = vec![false; balls.blocks.len()];
    for body in bodies {
        let body = body.in_lanes(simd);
        for (block, is_near) in balls.blocks.iter().zip(&mut is_near) {
            *is_near |= body.distances(block.centers.load(simd)).simd_lt(load(simd, &block.radii) + margin).any_true();
        }
    }
    Balls {
        blocks: balls.blocks.iter().zip(is_near).filter(|&(_, is_near)| is_near).map(|(block, _)| *block).collect(),
    }
}

#[simd]
fn added_cost<S: Simd>(simd: S, balls: &Balls, body: &Body) -> f64 {
    let body = body.in_lanes(simd);
    let mut total = f32x8::splat(simd, 0.0);
    for block in &balls.blocks {
        let costs = block.costs(simd, &body);
        total += (costs - load(simd, &block.floors)).max(0.0) * load(simd, &block.weights);
    }
    total.reduce_sum().into()
}

#[simd]
fn raise_floors<S: Simd>(simd: S, balls: &mut Balls, body: &Body) {
    let body = body.in_lanes(simd);
    for block in &mut balls.blocks {
        let costs = block.costs(simd, &body);
        block.floors = costs.max(load(simd, &block.floors)).to_array();
    }
}

/// For each of some points, the nearest of some bodies.
pub struct Nearest {
    pub distances: Vec<Block>,
    /// The indices of the bodies, which 32 bits hold exactly.
    pub bodies: Vec<Block>,
}

impl Nearest {
    pub fn among<'a>(points: &[VectorBlock], bodies: impl IntoIterator<Item = &'a Body>) -> Self {
        let mut nearest =
            Self { distances: vec![[f32::MAX; LANES]; points.len()], bodies: vec![[0.0; LANES]; points.len()] };
        for (index, body) in bodies.into_iter().enumerate() {
            dispatch!(level(), simd => take_nearer(simd, &mut nearest, points, body, index as f32));
        }
        nearest
    }

    pub fn distance(&self, point: usize) -> f32 {
        self.distances.as_flattened()[point]
    }

    pub fn body(&self, point: usize) -> usize {
        self.bodies.as_flattened()[point] as usize
    }
}

#[simd]
fn take_nearer<S: Simd>(simd: S, nearest: &mut Nearest, points: &[VectorBlock], body: &Body, index: f32) {
    let body = body.in_lanes(simd);
    for ((block, least), owners) in points.iter().zip(&mut nearest.distances).zip(&mut nearest.bodies) {
        let distances = body.distances(block.load(simd));
        let is_nearer = distances.simd_lt(load(simd, least));
        *least = is_nearer.select(distances, load(simd, least)).to_array();
        *owners = is_nearer.select(f32x8::splat(simd, index), load(simd, owners)).to_array();
    }
}

/// Sorts the items so that each block of eight lies close together, and a search can pass over most blocks whole.
pub fn sort_into_neighbours<T>(items: &mut [T], place: fn(&T) -> Vec3) {
    if items.len() > LANES {
        let axis = Bounds::of(items.iter().map(place)).size().max_position();
        items.sort_by(|a, b| place(a)[axis].total_cmp(&place(b)[axis]));
        let (first, second) = items.split_at_mut(items.len().div_ceil(LANES) / 2 * LANES);
        sort_into_neighbours(first, place);
        sort_into_neighbours(second, place);
    }
}
