use std::f64::consts::PI;

use serde::{Deserialize, Serialize};

use crate::{MassProperties, Mat3, Vec3};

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
    /// In closed form, at a density of 1.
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

    /// How far the shape reaches along a unit direction.
    pub fn reach(&self, direction: Vec3) -> f64 {
        match *self {
            Self::Box { size } => direction.abs().dot(size) / 2.0,
            Self::Cylinder { radius, length } => {
                direction.truncate().length() * radius + direction.z.abs() * length / 2.0
            }
            Self::Capsule { radius, length } => radius + direction.z.abs() * length / 2.0,
            Self::Sphere { radius } => radius,
        }
    }
}
