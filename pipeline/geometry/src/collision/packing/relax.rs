//! Moves all primitives at once, down the gradient of their cost. The balls press them in, and the points that they
//! leave out pull them out, by springs that stiffen as the steps shrink. So the borders between primitives can slide.
//!
//! The steps are those of Kingma and Ba, "Adam: a method for stochastic optimization" (2015).

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x8};
use fearless_simd_macros::simd;

use super::body::Body;
use super::samples::{Balls, Nearest};
use crate::Vec3;
use crate::collision::Primitive;
use crate::lanes::{Block, VectorBlock, Vectors, level, load};

const STEPS: usize = 40;
/// The first step and the last, as shares of a primitive's usual size.
const FIRST_STEP: f64 = 0.04;
const LAST_STEP: f64 = 0.002;
/// A point that lies one step outside pulls with this share of the force that presses on a usual primitive.
const PULL_PER_STEP: f64 = 0.03;
/// How much of its mean gradient, and of its mean squared gradient, a figure keeps from one step to the next.
const MOMENTUM: f64 = 0.7;
const SQUARE_MEMORY: f64 = 0.9;
/// A force well below this is rounding, and moves nothing.
const LEAST_FORCE: f64 = 1e-9;

/// A figure for each way in which a body can change: its centre, its turn, its core, and its rounding.
type Changes = [Vec3; 4];

/// The points or the balls, with the force that each puts on the body that is nearest it. A positive force pulls outward.
struct Forces<'a> {
    places: &'a [VectorBlock],
    bodies: Vec<Block>,
    strengths: Vec<Block>,
}

/// The bodies after relaxing. They need not quite hold the points.
pub fn relax(mut bodies: Vec<Body>, points: &[VectorBlock], balls: &Balls, thinnest: f64) -> Vec<Body> {
    let centers: Vec<VectorBlock> = balls.blocks.iter().map(|block| block.centers).collect();
    let usual_size = bodies.iter().map(Body::reach).sum::<f64>() / bodies.len() as f64;
    let shrinking = libm::pow(LAST_STEP / FIRST_STEP, 1.0 / STEPS as f64);
    let mut step = FIRST_STEP * usual_size;
    let mut means = vec![Changes::default(); bodies.len()];
    let mut squares = vec![Changes::default(); bodies.len()];
    let mut remembered = 0.0;
    for _ in 0..STEPS {
        let stiffness = PULL_PER_STEP / (bodies.len() as f64 * step);
        let forces = [pulls(points, &bodies, stiffness as f32), presses(&centers, balls, &bodies)];
        remembered += (1.0 - remembered) * (1.0 - SQUARE_MEMORY);
        for (index, body) in bodies.iter_mut().enumerate() {
            let downhill = dispatch!(level(), simd => downhill(simd, body, index as f32, &forces));
            let mut changes = Changes::default();
            for way in 0..changes.len() {
                let mean = &mut means[index][way];
                let square = &mut squares[index][way];
                *mean = downhill[way].lerp(*mean, MOMENTUM);
                *square = (downhill[way] * downhill[way]).lerp(*square, SQUARE_MEMORY);
                changes[way] = *mean * step / ((*square / remembered).map(f64::sqrt) + LEAST_FORCE);
            }
            *body = changed(body, changes).thickened(thinnest);
        }
        step *= shrinking;
    }
    bodies
}

fn pulls<'a>(points: &'a [VectorBlock], bodies: &[Body], stiffness: f32) -> Forces<'a> {
    let Nearest { mut distances, bodies } = Nearest::among(points, bodies);
    for distance in distances.as_flattened_mut() {
        *distance = if *distance > 0.0 { *distance * stiffness } else { 0.0 };
    }
    Forces { places: points, bodies, strengths: distances }
}

fn presses<'a>(centers: &'a [VectorBlock], balls: &Balls, bodies: &[Body]) -> Forces<'a> {
    let Nearest { mut distances, bodies } = Nearest::among(centers, bodies);
    for (distances, block) in distances.iter_mut().zip(&balls.blocks) {
        for (lane, distance) in distances.iter_mut().enumerate() {
            let depth = block.radii[lane] - *distance;
            *distance = if (depth > 0.0) & (depth < block.caps[lane]) { -block.weights[lane] } else { 0.0 };
        }
    }
    Forces { places: centers, bodies, strengths: distances }
}

/// How the forces on one body would change it.
#[simd]
fn downhill<S: Simd>(simd: S, body: &Body, index: f32, all_forces: &[Forces; 2]) -> Changes {
    let lanes = body.in_lanes(simd);
    let zero = f32x8::splat(simd, 0.0);
    let mut shift = Vectors::splat(simd, Vec3::ZERO);
    let mut turn = shift;
    let mut growth = shift;
    let mut radial_growth = zero;
    let mut swelling = zero;
    for forces in all_forces {
        for ((places, bodies), strengths) in forces.places.iter().zip(&forces.bodies).zip(&forces.strengths) {
            let is_acting = load(simd, bodies).simd_eq(index) & load(simd, strengths).simd_ne(zero);
            if !is_acting.any_true() {
                continue;
            }
            let strengths = is_acting.select(load(simd, strengths), zero);
            let local = lanes.local(places.load(simd));
            let normals = lanes.normals(local);
            shift = shift + normals.scaled(strengths);
            turn = turn + local.cross(normals).scaled(strengths);
            growth = growth + Vectors { x: normals.x.abs(), y: normals.y.abs(), z: normals.z.abs() }.scaled(strengths);
            radial_growth += normals.off_axis_squared().sqrt() * strengths;
            swelling += strengths;
        }
    }
    let swelling = Vec3::X * f64::from(swelling.reduce_sum());
    match body.kind {
        Primitive::Box => [shift.sum(), turn.sum(), growth.sum(), Vec3::ZERO],
        Primitive::Cylinder => {
            let growth = Vec3::splat(radial_growth.reduce_sum().into()).with_z(growth.sum().z);
            [shift.sum(), turn.sum().with_z(0.0), growth, Vec3::ZERO]
        }
        Primitive::Capsule => [shift.sum(), turn.sum().with_z(0.0), Vec3::Z * growth.sum().z, swelling],
        Primitive::Sphere => [shift.sum(), Vec3::ZERO, Vec3::ZERO, swelling],
    }
}

fn changed(body: &Body, [shift, turn, growth, swelling]: Changes) -> Body {
    // A turn moves the body's farthest point about as far as a shift does.
    let turned = body.turned(turn / body.reach());
    Body {
        center: body.center + body.axes * shift,
        half: body.half + growth,
        rounding: body.rounding + swelling.x,
        ..turned
    }
}
