//! A wheel rolls smoothly only as a true cylinder about its own axle, however knobbly its tyre and open its spokes.

use std::f64::consts::TAU;

use crate::collision::Plane;
use crate::{Mesh, Placed, Pose, Quat, Shape, Vec3};

/// A link is round if it reaches this share of its radius in each of so many directions from its axle.
const LEAST_ROUNDNESS: f64 = 0.95;
const DIRECTIONS: u32 = 24;
/// The tyre is what lies beyond this share of the radius.
const TYRE_FROM: f64 = 0.6;
/// A tyre that is wider than this many radii is a ball or a barrel, which no cylinder stands for.
const WIDEST_TYRE: f64 = 1.5;
/// A hub gets a cylinder of its own if it stands out of the tyre by more than this share of the radius.
const LONGEST_FLUSH_HUB: f64 = 0.25;

pub struct Wheel {
    /// The sets of cylinders that cover it: one, and then two if its hub stands out.
    pub sets: Vec<Vec<Placed>>,
    /// A triangle of the surface that it rolls on.
    pub tread_triangle: usize,
}

/// The wheel that a mesh is, if it is one, about the axle through `origin`.
pub fn find(mesh: &Mesh, origin: Vec3, axis: Vec3) -> Option<Wheel> {
    let rotation = Quat::from_rotation_arc(Vec3::Z, axis);
    let points: Vec<Vec3> = mesh.vertices.iter().map(|&vertex| rotation.inverse() * (vertex - origin)).collect();
    let radius_of = |point: &Vec3| point.truncate().length();
    let outermost = (0..points.len()).max_by(|&a, &b| radius_of(&points[a]).total_cmp(&radius_of(&points[b])))?;
    let radius = radius_of(&points[outermost]);
    for step in 0..DIRECTIONS {
        let (sine, cosine) = libm::sincos(TAU * f64::from(step) / f64::from(DIRECTIONS));
        if Plane::supporting(&points, Vec3::new(cosine, sine, 0.0)).offset < LEAST_ROUNDNESS * radius {
            return None;
        }
    }
    let span_of =
        |points: &[Vec3]| [-Plane::supporting(points, Vec3::NEG_Z).offset, Plane::supporting(points, Vec3::Z).offset];
    let whole = span_of(&points);
    let tyre = span_of(&Vec::from_iter(points.iter().copied().filter(|point| radius_of(point) > TYRE_FROM * radius)));
    if tyre[1] - tyre[0] > WIDEST_TYRE * radius || tyre[1] <= tyre[0] {
        return None;
    }

    let cylinder = |radius: f64, [low, high]: [f64; 2]| Placed {
        shape: Shape::Cylinder { radius, length: high - low },
        pose: Pose::from_parts(origin + axis * low.midpoint(high), rotation),
    };
    let mut sets = vec![vec![cylinder(radius, whole)]];
    if (tyre[0] - whole[0]).max(whole[1] - tyre[1]) > LONGEST_FLUSH_HUB * radius {
        sets.push(vec![cylinder(radius, tyre), cylinder(widest_outside(mesh, &points, tyre), whole)]);
    }
    let tread_triangle = mesh.triangles.iter().position(|corners| corners.contains(&(outermost as u32)))?;
    Some(Wheel { sets, tread_triangle })
}

/// The radius of what lies outside a span of the axle. `points` are the mesh's vertices, with the axle for their z.
fn widest_outside(mesh: &Mesh, points: &[Vec3], [low, high]: [f64; 2]) -> f64 {
    // What lies in the very plane of the tyre's side belongs to the tyre.
    const FLUSH: f64 = 1e-6;
    let mut widest = 0.0f64;
    for corners in &mesh.triangles {
        for side in 0..3 {
            let from = points[corners[side] as usize];
            let to = points[corners[(side + 1) % 3] as usize];
            let level = from.z.clamp(low - FLUSH, high + FLUSH);
            if level != from.z {
                let end = from.lerp(to, ((level - from.z) / (to.z - from.z)).clamp(0.0, 1.0));
                widest = widest.max(from.truncate().length()).max(end.truncate().length());
            }
        }
    }
    widest
}
