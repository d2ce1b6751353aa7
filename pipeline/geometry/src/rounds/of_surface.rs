//! Recognises a cylinder in a surface that is not stated as one, such as a spline.

use super::Cylinder;
use crate::Mat3;
use crate::math::{Vec3, outer, symmetric_eigen};

/// The mean square of the normals' parts along the axis is under this. It is that of a tenth of a degree.
const MOST_TAPER: f64 = 3e-6;
/// The normals turn enough to fix a centre if their spread is over this. A sixteenth of a turn has twice as much.
const LEAST_SPREAD: f64 = 6e-3;
/// How far a point may be off the cylinder, as a share of its radius.
const ROUNDNESS: f64 = 2e-3;

/// A point of a surface, with its unit normal. The normals of one surface all point to the same side.
#[derive(Clone, Copy)]
pub struct SurfacePoint {
    pub point: Vec3,
    pub normal: Vec3,
}

/// The cylinder that all of the points lie on, if there is one. It lists no triangles.
pub fn cylinder_through(samples: &[SurfacePoint]) -> Option<Cylinder> {
    let count = samples.len() as f64;
    let scatter = samples.iter().fold(Mat3::ZERO, |sum, each| sum + outer(each.normal, each.normal));
    let (spreads, directions) = symmetric_eigen(&(scatter / count));
    let is_swept = spreads.x < MOST_TAPER && spreads.y > LEAST_SPREAD;
    if !is_swept {
        return None;
    }
    let axis = directions.x_axis;

    // Across the axis, each point is the centre plus its normal times the radius, which is negative for a bore.
    let mean_point = samples.iter().map(|each| each.point).sum::<Vec3>() / count;
    let mean_normal = samples.iter().map(|each| each.normal).sum::<Vec3>() / count;
    let covariance: f64 = samples.iter().map(|each| (each.point - mean_point).dot(each.normal - mean_normal)).sum();
    let variance: f64 = samples.iter().map(|each| each.normal.distance_squared(mean_normal)).sum();
    let signed_radius = covariance / variance;
    let origin = mean_point - mean_normal * signed_radius;
    let radius = signed_radius.abs();
    let is_on = |each: &SurfacePoint| ((each.point - origin).cross(axis).length() / radius - 1.0).abs() < ROUNDNESS;
    if samples.iter().all(is_on) { Some(Cylinder { origin, axis, radius, triangles: Vec::new() }) } else { None }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Half of an elliptic cone about the line through (1, 2, 0) along z.
    fn half_tube([a, b]: [f64; 2], slope: f64) -> Vec<SurfacePoint> {
        let mut samples = Vec::new();
        for step in 0..18 {
            let (sine, cosine) = libm::sincos(f64::from(step / 2) * 0.39);
            let height = f64::from(step % 2);
            let scale = 1.0 + slope * height;
            samples.push(SurfacePoint {
                point: Vec3::new(1.0 + a * scale * cosine, 2.0 + b * scale * sine, height),
                normal: Vec3::new(b * cosine, a * sine, -slope * a * b).normalize(),
            });
        }
        samples
    }

    #[test]
    fn a_round_tube_is_a_cylinder_and_an_oval_or_a_cone_is_none() {
        let found = cylinder_through(&half_tube([0.5, 0.5], 0.0)).unwrap();
        assert!((found.radius - 0.5).abs() < 1e-12 && found.axis.z.abs() > 1.0 - 1e-12);
        assert!(found.origin.truncate().distance([1.0, 2.0].into()) < 1e-12);
        assert!(cylinder_through(&half_tube([0.5, 0.52], 0.0)).is_none());
        assert!(cylinder_through(&half_tube([0.5, 0.5], 0.05)).is_none());
    }
}
