//! A primitive in the one form that serves all four kinds, and its distance from eight points at a time.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;

use crate::collision::Primitive;
use crate::lanes::Vectors;
use crate::{Mat3, Placed, Pose, Quat, Shape, Vec3};

/// All points within `rounding` of a core. The core of a sphere is a point, and that of a capsule a line along z.
#[derive(Clone, Copy, Debug)]
pub struct Body {
    pub kind: Primitive,
    pub axes: Mat3,
    pub center: Vec3,
    /// Half of the core's size along each axis. A cylinder has its radius in both x and y.
    pub half: Vec3,
    pub rounding: f64,
}

impl Body {
    pub fn of(placed: &Placed) -> Self {
        let (half, rounding) = match placed.shape {
            Shape::Box { size } => (size / 2.0, 0.0),
            Shape::Cylinder { radius, length } => (Vec3::new(radius, radius, length / 2.0), 0.0),
            Shape::Capsule { radius, length } => (Vec3::Z * length / 2.0, radius),
            Shape::Sphere { radius } => (Vec3::ZERO, radius),
        };
        let axes = Mat3::from_quat(placed.pose.rotation);
        Self { kind: Primitive::of(&placed.shape), axes, center: placed.pose.translation, half, rounding }
    }

    fn shape(&self) -> Shape {
        match self.kind {
            Primitive::Box => Shape::Box { size: 2.0 * self.half },
            Primitive::Cylinder => Shape::Cylinder { radius: self.half.x, length: 2.0 * self.half.z },
            Primitive::Capsule => Shape::Capsule { radius: self.rounding, length: 2.0 * self.half.z },
            Primitive::Sphere => Shape::Sphere { radius: self.rounding },
        }
    }

    pub fn placed(&self) -> Placed {
        let rotation = if self.kind == Primitive::Sphere { Quat::IDENTITY } else { Quat::from_mat3(&self.axes) };
        Placed { shape: self.shape(), pose: Pose::from_parts(self.center, rotation.normalize()) }
    }

    pub fn local(&self, point: Vec3) -> Vec3 {
        self.axes.transpose() * (point - self.center)
    }

    /// The distance from the surface, negative within.
    pub fn distance(&self, point: Vec3) -> f64 {
        self.shape().distance(self.local(point))
    }

    /// The radius of a ball about its centre that holds it.
    pub fn reach(&self) -> f64 {
        self.half.length() + self.rounding
    }

    /// The body turned about its centre, by a small rotation vector in its own axes.
    pub fn turned(&self, by: Vec3) -> Self {
        let turn = Quat::from_vec4((by / 2.0).extend(1.0));
        Self { axes: Mat3::from_quat((Quat::from_mat3(&self.axes) * turn).normalize()), ..*self }
    }

    /// Keeps every size that its kind has at `thinnest` or more.
    pub fn thickened(mut self, thinnest: f64) -> Self {
        let least = thinnest / 2.0;
        match self.kind {
            Primitive::Box | Primitive::Cylinder => self.half = self.half.max(Vec3::splat(least)),
            Primitive::Capsule => {
                self.half.z = self.half.z.max(least);
                self.rounding = self.rounding.max(least);
            }
            Primitive::Sphere => self.rounding = self.rounding.max(least),
        }
        self
    }

    /// Grows just enough to hold the point, and keeps all that it held.
    pub fn grow_to(&mut self, point: Vec3) {
        let local = self.local(point);
        let mut beyond = (local.abs() - self.half).max(Vec3::ZERO);
        match self.kind {
            Primitive::Box => {}
            Primitive::Cylinder => {
                self.half = Vec3::splat(self.half.x.max(local.truncate().length())).with_z(self.half.z);
                beyond = Vec3::Z * beyond.z;
            }
            Primitive::Capsule | Primitive::Sphere => {
                self.rounding = self.rounding.max(beyond.length());
                return;
            }
        }
        self.half += beyond / 2.0;
        self.center += self.axes * (beyond * local.signum() / 2.0);
    }

    #[inline(always)]
    pub fn in_lanes<S: Simd>(&self, simd: S) -> BodyLanes<S> {
        BodyLanes {
            kind: self.kind,
            axes: [
                Vectors::splat(simd, self.axes.x_axis),
                Vectors::splat(simd, self.axes.y_axis),
                Vectors::splat(simd, self.axes.z_axis),
            ],
            center: Vectors::splat(simd, self.center),
            half: Vectors::splat(simd, self.half),
            rounding: self.rounding as f32,
        }
    }
}

/// One body, with its figures in every lane.
pub struct BodyLanes<S: Simd> {
    kind: Primitive,
    axes: [Vectors<S>; 3],
    center: Vectors<S>,
    half: Vectors<S>,
    rounding: f32,
}

/// A point is this far beyond a side that the shape does not have.
const NO_SIDE: f32 = -1e9;
/// Within the core, faces that are as near as the nearest to within this share the normal.
const TIE: f32 = 1e-6;
/// A length is taken to be at least this where it divides.
const TINY: f32 = 1e-12;

impl<S: Simd> BodyLanes<S> {
    #[inline(always)]
    pub fn local(&self, points: Vectors<S>) -> Vectors<S> {
        let offset = points - self.center;
        Vectors { x: offset.dot(self.axes[0]), y: offset.dot(self.axes[1]), z: offset.dot(self.axes[2]) }
    }

    /// How far local points are beyond the core along each axis. A cylinder has only x, which is radial, and z.
    #[inline(always)]
    fn beyond(&self, local: Vectors<S>) -> Vectors<S> {
        let beyond = Vectors { x: local.x.abs(), y: local.y.abs(), z: local.z.abs() } - self.half;
        if self.kind != Primitive::Cylinder {
            return beyond;
        }
        Vectors { x: local.off_axis_squared().sqrt() - self.half.x, y: beyond.y.min(NO_SIDE), z: beyond.z }
    }

    /// The distances from the surface, negative within.
    #[inline(always)]
    pub fn distances(&self, points: Vectors<S>) -> f32x8<S> {
        if self.kind == Primitive::Sphere {
            return (points - self.center).length_squared().sqrt() - self.rounding;
        }
        let beyond = self.beyond(self.local(points));
        beyond.positive_part().length_squared().sqrt() + beyond.max_element().min(0.0) - self.rounding
    }

    /// The directions, in the body's axes, in which the distances of local points grow.
    #[inline(always)]
    pub fn normals(&self, local: Vectors<S>) -> Vectors<S> {
        let beyond = self.beyond(local);
        // Within the core, only the nearest face is left with a positive part.
        let shift = (beyond.max_element() - TIE).min(0.0);
        let outward = Vectors { x: beyond.x - shift, y: beyond.y - shift, z: beyond.z - shift }.positive_part();
        let unit = outward.scaled(outward.length_squared().sqrt().max(TINY).recip());
        if self.kind != Primitive::Cylinder {
            return Vectors { x: unit.x.copysign(local.x), y: unit.y.copysign(local.y), z: unit.z.copysign(local.z) };
        }
        let radial = unit.x / local.off_axis_squared().sqrt().max(TINY);
        Vectors { x: local.x * radial, y: local.y * radial, z: unit.z.copysign(local.z) }
    }
}
