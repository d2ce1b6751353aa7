//! Points, directions and placements.

use assetbuild_geometry::{Affine, Mat3, Vec3};

use crate::error::Result;
use crate::syntax::{Record, Value};
use crate::units::Units;

/// In metres. Beyond this, squares and cubes of lengths lose their meaning.
const FARTHEST: f64 = 1e12;

/// A right-handed frame of unit axes.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub origin: Vec3,
    pub x: Vec3,
    pub y: Vec3,
    pub z: Vec3,
}

impl Frame {
    /// `z` is a unit vector, and `x` is made perpendicular to it.
    pub fn new(origin: Vec3, z: Vec3, x: Vec3) -> Self {
        let across = |x: Vec3| Some(x.reject_from_normalized(z)).filter(|x| x.length_squared() > 1e-20);
        let x = across(x).or_else(|| across(Vec3::X)).unwrap_or(Vec3::Y).normalize();
        Self { origin, x, y: z.cross(x), z }
    }

    pub fn read(value: Value, units: Units) -> Result<Self> {
        Self::of(value.record()?, units)
    }

    fn of(record: Record, units: Units) -> Result<Self> {
        let or = |value: Value, default: Vec3| if value.is_unset() { Ok(default) } else { direction(value) };
        match record.kind {
            b"AXIS2_PLACEMENT_3D" => {
                let [_, origin, z, x] = record.args()?;
                Ok(Self::new(point(origin, units)?, or(z, Vec3::Z)?, or(x, Vec3::X)?))
            }
            b"AXIS1_PLACEMENT" => {
                let [_, origin, z] = record.args()?;
                Ok(Self::new(point(origin, units)?, or(z, Vec3::Z)?, Vec3::X))
            }
            _ => Err(record.unexpected("a placement")),
        }
    }

    pub fn local(&self, point: Vec3) -> Vec3 {
        let offset = point - self.origin;
        Vec3::new(offset.dot(self.x), offset.dot(self.y), offset.dot(self.z))
    }

    pub fn vector(&self, local: Vec3) -> Vec3 {
        self.x * local.x + self.y * local.y + self.z * local.z
    }

    /// The unit vector at an angle from x toward y.
    pub fn spoke(&self, angle: f64) -> Vec3 {
        let (sine, cosine) = libm::sincos(angle);
        self.x * cosine + self.y * sine
    }
}

pub fn point(value: Value, units: Units) -> Result<Vec3> {
    let record = value.record()?;
    if record.kind != b"CARTESIAN_POINT" {
        return Err(record.unexpected("a point"));
    }
    let point = record.arg(1)?.triple()? * units.length;
    if point.abs().max_element() < FARTHEST { Ok(point) } else { Err(record.fault("is too far from the origin")) }
}

pub fn direction(value: Value) -> Result<Vec3> {
    let record = value.record()?;
    if record.kind != b"DIRECTION" {
        return Err(record.unexpected("a direction"));
    }
    record.arg(1)?.triple()?.try_normalize().ok_or_else(|| record.fault("is a direction of no length"))
}

/// A placement, or an operator that may also scale and mirror.
pub fn placement(record: Record, units: Units) -> Result<Affine> {
    if record.kind != b"CARTESIAN_TRANSFORMATION_OPERATOR_3D" {
        let frame = Frame::of(record, units)?;
        return Ok(Affine::from_cols(frame.x, frame.y, frame.z, frame.origin));
    }
    // Its names number one to three, depending on the program.
    let [x, y, origin, scale, z] = record.args_from(record.values().count().saturating_sub(5))?;
    let or = |value: Value, default: Vec3| if value.is_unset() { Ok(default) } else { direction(value) };
    let frame = Frame::new(point(origin, units)?, or(z, Vec3::Z)?, or(x, Vec3::X)?);
    let y = frame.y * frame.y.dot(or(y, frame.y)?).signum();
    let scale = if scale.is_unset() { 1.0 } else { scale.number()? };
    if !(1e-9..1e9).contains(&scale) {
        return Err(record.fault("has no usable scale"));
    }
    Ok(Affine::from_mat3_translation(Mat3::from_cols(frame.x, y, frame.z) * scale, frame.origin))
}
