//! A link as it is touched from outside: which air a probe reaches, and the balls that rest on its surface.
//!
//! The error of a set of colliders is how deep they reach into those balls. Every length is a share of the link's
//! diagonal.

mod duty;
mod reach;

use rayon::prelude::*;

pub use duty::{Duty, WorkingSurfaces};
pub use reach::Reach;

use super::{Hull, Region};
use crate::math::sample_by_weight;
use crate::{Placed, TriangleTree, Vec3};

/// Balls are set against the surface at this many places.
const PLACES: usize = 20_000;
/// The radius of the balls where no probe is given. It is small enough to enter any hole that matters.
const FINEST_RADIUS: f64 = 0.002;
/// A ball rests on the surface if no other face comes nearer than this share of its radius.
const LEAST_CLEARANCE: f64 = 0.98;
/// A ball that does not fit is tried again with this share of its radius.
const SHRINKING: f64 = 0.7;
/// Air in a region weighs more, by how much tighter the region's tolerance is. This cap leaves shapes for the rest.
const MOST_STRICTNESS: f64 = 30.0;
/// A ball touches a pad if its place is this near to the pad's surface.
const ON_PAD: f64 = 1e-5;

pub struct Touch<'a> {
    /// The whole link.
    pub tree: &'a TriangleTree<'a>,
    /// It is `None` if all air counts.
    pub reach: Option<Reach>,
    pub working: WorkingSurfaces<'a>,
    pub radius: f64,
    pub balls: Vec<Ball>,
    /// The area of the surface that each ball stands for.
    pub area_per_ball: f64,
}

/// A ball that rests on the surface.
#[derive(Clone, Copy)]
pub struct Ball {
    pub center: Vec3,
    /// The direction from where it touches to its centre.
    pub normal: Vec3,
    /// The triangle that it rests on.
    pub triangle: u32,
    /// How much its error counts.
    pub weight: f64,
}

/// Which air matters.
#[derive(Clone, Copy)]
pub enum Air {
    /// All that is outside the surface, which is closed.
    All,
    /// What a ball of this radius reaches. With zero, the ball is as small as the grid allows.
    Reached(f64),
}

/// How many times tighter the tolerance is at a point than it is in general.
pub fn strictness(regions: &[Region], tolerance: f64, point: Vec3) -> f64 {
    let here = regions.iter().filter(|region| region.place.distance(point) <= 0.0);
    here.map(|region| tolerance / region.tolerance).fold(1.0, f64::max).min(MOST_STRICTNESS)
}

impl<'a> Touch<'a> {
    pub fn new(tree: &'a TriangleTree, air: Air, working: WorkingSurfaces<'a>) -> Self {
        let mesh = tree.mesh();
        let reach = match air {
            Air::All => None,
            Air::Reached(radius) => Some(Reach::new(mesh, radius)),
        };
        let radius = reach.as_ref().map_or(FINEST_RADIUS, |reach| reach.radius);
        let area_per_ball = mesh.area() / PLACES as f64;
        let mut touch = Self { tree, reach, working, radius, balls: Vec::new(), area_per_ball };

        let by_area: Vec<(f64, u32)> =
            (0..mesh.triangles.len()).map(|triangle| (mesh.area_vector(triangle).length(), triangle as u32)).collect();
        let places = sample_by_weight(&by_area, PLACES).into_par_iter().enumerate();
        touch.balls = places.filter_map(|(index, triangle)| touch.ball_at(index, triangle)).collect();
        touch
    }

    /// The ball that rests on a triangle at a place that `index` picks, if one can get there.
    fn ball_at(&self, index: usize, triangle: u32) -> Option<Ball> {
        let mesh = self.tree.mesh();
        let normal = mesh.area_vector(triangle as usize).try_normalize()?;
        let place = mesh.place_on(triangle as usize, index);
        let center = place + normal * self.radius;
        let is_outside = match &self.reach {
            Some(reach) => reach.depth(center) > 0.0,
            None => self.tree.winding(center) <= 0,
        };
        let least_clearance = LEAST_CLEARANCE * self.radius;
        if !is_outside || self.tree.near_enough(center, triangle, least_clearance).distance <= least_clearance {
            return None;
        }
        Some(Ball { center, normal, triangle, weight: self.working.weight(place, normal, ON_PAD) })
    }

    /// The centre and the radius of a ball that rests where this one does. Its radius is `wanted`, or less until it fits.
    pub fn larger_ball(&self, ball: &Ball, wanted: f64) -> (Vec3, f64) {
        let mut radius = wanted;
        while radius > self.radius {
            let center = ball.center + ball.normal * (radius - self.radius);
            let least_clearance = LEAST_CLEARANCE * radius;
            if self.tree.near_enough(center, ball.triangle, least_clearance).distance > least_clearance {
                return (center, radius);
            }
            radius *= SHRINKING;
        }
        (ball.center, self.radius)
    }

    /// For each ball, how deep the primitive reaches into it. A ball that it misses has a depth below zero.
    pub fn depths_of_primitive(&self, placed: &Placed) -> Vec<f32> {
        self.balls.iter().map(|ball| (self.radius - placed.distance(ball.center)) as f32).collect()
    }

    /// Like [`Self::depths_of_primitive`], for a hull.
    pub fn depths_of_hull(&self, hull: &Hull) -> Vec<f32> {
        let surface = TriangleTree::new(&hull.mesh);
        let near = hull.mesh.bounds().grown(2.0 * self.radius);
        let mut hint = 0;
        let mut depths = Vec::with_capacity(self.balls.len());
        for ball in &self.balls {
            let mut distance = f64::INFINITY;
            if near.contains(ball.center) {
                let nearest = surface.nearest(ball.center, hint);
                hint = nearest.triangle;
                distance = if hull.contains(ball.center) { -nearest.distance } else { nearest.distance };
            }
            depths.push((self.radius - distance) as f32);
        }
        depths
    }
}
