use std::f64::consts::PI;

use serde::{Deserialize, Serialize};

use crate::{Bounds, MassProperties, Mat3, Pose, Vec2, Vec3};

/// A primitive centred on the origin. Cylinders and capsules lie along z.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Shape {
    Box {
        size: Vec3,
    },
    Cylinder {
        radius: f64,
        length: f64,
    },
    /// `length` is that of the straight part, without the two caps.
    Capsule {
        radius: f64,
        length: f64,
    },
    Sphere {
        radius: f64,
    },
}

impl Shape {
    /// The mass properties in closed form, at a density of 1.
    pub fn mass_properties(&self) -> MassProperties {
        let (volume, gyration) = match *self {
            Self::Box { size } => {
                let square = size * size / 12.0;
                (size.element_product(), Vec3::new(square.y + square.z, square.x + square.z, square.x + square.y))
            }
            Self::Cylinder { radius: r, length: l } => {
                let across = r * r / 4.0 + l * l / 12.0;
                (PI * r * r * l, Vec3::new(across, across, r * r / 2.0))
            }
            Self::Sphere { radius: r } => (4.0 / 3.0 * PI * r * r * r, Vec3::splat(0.4 * r * r)),
            Self::Capsule { radius, length } => {
                let tube = Self::Cylinder { radius, length }.mass_properties();
                let mut caps = Self::Sphere { radius }.mass_properties();
                // Each half of the ball has its centre 3r/8 beyond the end of the tube.
                let moved = caps.mass * length * (length / 4.0 + 3.0 * radius / 8.0);
                caps.inertia += Mat3::from_diagonal(Vec3::new(moved, moved, 0.0));
                return MassProperties::combine(&[tube, caps]);
            }
        };
        MassProperties { mass: volume, center: Vec3::ZERO, inertia: Mat3::from_diagonal(gyration * volume) }
    }

    /// What lies deeper than `depth` below the surface, if anything does.
    pub fn shrunk(&self, depth: f64) -> Option<Self> {
        let shrunk = match *self {
            Self::Box { size } => Self::Box { size: size - 2.0 * depth },
            Self::Cylinder { radius, length } => {
                Self::Cylinder { radius: radius - depth, length: length - 2.0 * depth }
            }
            Self::Capsule { radius, length } => Self::Capsule { radius: radius - depth, length },
            Self::Sphere { radius } => Self::Sphere { radius: radius - depth },
        };
        Vec3::AXES.iter().all(|&axis| shrunk.reach(axis) > 0.0).then_some(shrunk)
    }

    pub fn scaled(&self, factor: f64) -> Self {
        match *self {
            Self::Box { size } => Self::Box { size: size * factor },
            Self::Cylinder { radius, length } => Self::Cylinder { radius: radius * factor, length: length * factor },
            Self::Capsule { radius, length } => Self::Capsule { radius: radius * factor, length: length * factor },
            Self::Sphere { radius } => Self::Sphere { radius: radius * factor },
        }
    }

    /// A point of the shape that is farthest along a direction.
    pub fn support(&self, direction: Vec3) -> Vec3 {
        let side = direction.signum();
        let unit = direction.normalize_or(Vec3::Z);
        match *self {
            Self::Box { size } => side * size / 2.0,
            Self::Cylinder { radius, length } => {
                (direction.truncate().normalize_or_zero() * radius).extend(side.z * length / 2.0)
            }
            Self::Capsule { radius, length } => unit * radius + Vec3::Z * (side.z * length / 2.0),
            Self::Sphere { radius } => unit * radius,
        }
    }

    /// How far the shape reaches along a unit direction.
    pub fn reach(&self, direction: Vec3) -> f64 {
        self.support(direction).dot(direction)
    }

    pub fn longest_side(&self) -> f64 {
        2.0 * Vec3::AXES.map(|axis| self.reach(axis)).into_iter().fold(0.0, f64::max)
    }

    /// The distance from the surface, negative within.
    pub fn distance(&self, point: Vec3) -> f64 {
        let beyond = |excess: Vec3| excess.max(Vec3::ZERO).length() + excess.max_element().min(0.0);
        match *self {
            Self::Box { size } => beyond(point.abs() - size / 2.0),
            Self::Cylinder { radius, length } => {
                beyond(Vec3::new(point.truncate().length() - radius, point.z.abs() - length / 2.0, f64::MIN))
            }
            Self::Capsule { radius, length } => point.with_z((point.z.abs() - length / 2.0).max(0.0)).length() - radius,
            Self::Sphere { radius } => point.length() - radius,
        }
    }

    /// Points on the surface, whose hull is within 0.3% of the radius of it.
    pub fn points(&self) -> Vec<Vec3> {
        const STEPS: i32 = 16;
        if let Self::Box { size } = *self {
            return Bounds { min: size / -2.0, max: size / 2.0 }.corners().to_vec();
        }
        let turned = |step: i32| Vec2::from(libm::sincos(f64::from(step) * PI / 2.0 / f64::from(STEPS)));
        let rings = if matches!(self, Self::Cylinder { .. }) { 0 } else { STEPS };
        let upper = (0..=rings)
            .flat_map(|ring| (0..4 * STEPS).map(move |step| (turned(step) * turned(ring).y).extend(turned(ring).x)));
        upper.map(|direction| self.support(direction)).flat_map(|point| [point, -point]).collect()
    }
}

/// A primitive and its frame.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Placed {
    pub shape: Shape,
    pub pose: Pose,
}

impl From<Shape> for Placed {
    fn from(shape: Shape) -> Self {
        Self { shape, pose: Pose::IDENTITY }
    }
}

impl Placed {
    pub fn distance(&self, point: Vec3) -> f64 {
        self.shape.distance(self.pose.inverse_transform_point(point))
    }

    pub fn support(&self, direction: Vec3) -> Vec3 {
        self.pose * self.shape.support(self.pose.rotation.inverse() * direction)
    }

    pub fn points(&self) -> Vec<Vec3> {
        self.shape.points().into_iter().map(|point| self.pose * point).collect()
    }

    /// Those of `count` points, spread evenly over the shape's own box, that lie within it.
    pub fn points_within(&self, count: usize) -> impl Iterator<Item = Vec3> {
        let reach = Vec3::from_array(Vec3::AXES.map(|axis| self.shape.reach(axis)));
        let points = (0..count).map(move |index| self.pose * ((crate::math::spread(index) * 2.0 - 1.0) * reach));
        points.filter(|&point| self.distance(point) <= 0.0)
    }

    /// The surface of the shape, as closely as [`Shape::points`] follows it.
    pub fn mesh(&self) -> crate::Mesh {
        crate::collision::Hull::of(&self.points()).map(|hull| hull.mesh).unwrap_or_default()
    }

    /// The shape after the map p ↦ p·`factor` + `shift`.
    pub fn resized(&self, factor: f64, shift: Vec3) -> Self {
        Self {
            shape: self.shape.scaled(factor),
            pose: Pose::from_parts(self.pose.translation * factor + shift, self.pose.rotation),
        }
    }
}
