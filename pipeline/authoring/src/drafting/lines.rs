//! Lines in space, and how solids lie about them.

use std::f64::consts::TAU;

use assetbuild_geometry::math::Groups;
use assetbuild_geometry::{Affine, Round, Vec3};

/// The cosine of a degree.
const PARALLEL: f64 = 0.999_85;
/// An outline is measured in so many directions round its axis.
const DIRECTIONS: usize = 16;

#[derive(Clone, Copy, Debug)]
pub struct Line {
    pub point: Vec3,
    /// A unit vector.
    pub axis: Vec3,
}

impl From<&Round> for Line {
    fn from(round: &Round) -> Self {
        Self { point: round.center, axis: round.axis }
    }
}

pub fn are_parallel(a: Vec3, b: Vec3) -> bool {
    a.dot(b).abs() > PARALLEL
}

/// The lowest and the highest of some values.
pub fn span(values: impl IntoIterator<Item = f64>) -> [f64; 2] {
    values.into_iter().fold([f64::INFINITY, f64::NEG_INFINITY], |[low, high], value| [low.min(value), high.max(value)])
}

/// The length that two spans share. It is negative where a gap lies between them.
pub fn overlap(a: [f64; 2], b: [f64; 2]) -> f64 {
    a[1].min(b[1]) - a[0].max(b[0])
}

impl Line {
    /// How far along the line a point lies.
    pub fn height(&self, point: Vec3) -> f64 {
        (point - self.point).dot(self.axis)
    }

    /// The shortest step from the line to a point.
    pub fn spoke(&self, point: Vec3) -> Vec3 {
        (point - self.point).reject_from_normalized(self.axis)
    }

    pub fn distance(&self, point: Vec3) -> f64 {
        self.spoke(point).length()
    }

    /// The heights of the two ends of a bore or a shaft.
    pub fn span_of(&self, round: &Round) -> [f64; 2] {
        span(round.ends().map(|end| self.height(end)))
    }

    pub fn coincides(&self, other: &Self, tolerance: f64) -> bool {
        are_parallel(self.axis, other.axis) && self.distance(other.point) <= 2.0 * tolerance
    }

    /// The unit vector across the line, a share of a turn from a fixed one. Positive shares turn about the axis.
    pub fn across(&self, share: f64) -> Vec3 {
        let first = self.axis.any_orthonormal_vector();
        let (sine, cosine) = libm::sincos(TAU * share);
        first * cosine + self.axis.cross(first) * sine
    }

    pub fn turn(&self, angle: f64) -> Affine {
        Affine::from_translation(self.point)
            * Affine::from_axis_angle(self.axis, angle)
            * Affine::from_translation(-self.point)
    }

    /// How far some points reach from the line, in each of [`DIRECTIONS`] directions round it.
    pub fn reaches(&self, points: impl Iterator<Item = Vec3>) -> [f64; DIRECTIONS] {
        let directions: [Vec3; DIRECTIONS] = std::array::from_fn(|step| self.across(step as f64 / DIRECTIONS as f64));
        let mut reaches = [f64::NEG_INFINITY; DIRECTIONS];
        for point in points {
            for (reach, direction) in reaches.iter_mut().zip(directions) {
                *reach = reach.max((point - self.point).dot(direction));
            }
        }
        reaches
    }
}

/// The indices of the lines, in groups that coincide.
pub fn coinciding(lines: &[Line], tolerance: f64) -> Vec<Vec<usize>> {
    // Lines that coincide are about equally far from any point, so only neighbours in that order are compared.
    let landmark = lines.first().map_or(Vec3::ZERO, |line| line.point) + Vec3::new(0.0137, 0.0291, 0.0419);
    let mut order: Vec<(f64, usize)> = lines.iter().map(|line| line.distance(landmark)).zip(0..).collect();
    order.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut groups = Groups::new(lines.len());
    for (position, &(distance, line)) in order.iter().enumerate() {
        let mut earlier = order[..position].iter().rev().take_while(|(other, _)| distance - other <= 2.0 * tolerance);
        if let Some(&(_, other)) = earlier.find(|(_, other)| lines[line].coincides(&lines[*other], tolerance)) {
            groups.join(line as u32, other as u32);
        }
    }
    groups.into_lists().into_iter().map(|group| group.into_iter().map(|line| line as usize).collect()).collect()
}
