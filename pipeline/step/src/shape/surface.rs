use std::f64::consts::FRAC_PI_2;

use assetbuild_geometry::{Vec2, Vec3};

use super::freeform::Freeform;
use super::spline::SplineSurface;
use super::{Curve, Frame, check_depth, direction};
use crate::error::Result;
use crate::syntax::{Record, Value};
use crate::units::Units;

/// Its normal is the cross product of its derivatives along u and v.
pub enum Surface {
    Plane(Frame),
    /// u is the angle and v the height, where the radius is `radius + slope · v`. A cylinder has no slope.
    Cone {
        frame: Frame,
        radius: f64,
        slope: f64,
    },
    /// u goes round the axis and v round the tube. A sphere has no `major`, and a lemon a negative one.
    Torus {
        frame: Frame,
        major: f64,
        minor: f64,
    },
    Freeform(Freeform),
}

impl Surface {
    pub fn read(value: Value, units: Units) -> Result<Self> {
        Self::read_at(value.record()?, units, 0)
    }

    /// Whether a surface is of a kind that seldom has a closed form, without reading it.
    pub fn may_be_freeform(value: Value) -> bool {
        let closed_forms: [&[u8]; 5] =
            [b"PLANE", b"CYLINDRICAL_SURFACE", b"CONICAL_SURFACE", b"SPHERICAL_SURFACE", b"TOROIDAL_SURFACE"];
        value.record().is_ok_and(|record| !closed_forms.contains(&record.kind))
    }

    fn read_at(record: Record, units: Units, depth: usize) -> Result<Self> {
        check_depth(record, depth)?;
        let frame = || Frame::read(record.arg(1)?, units);
        let length = |index: usize| match record.arg(index)?.number()? * units.length {
            length if length.abs() < 1e12 => Ok(length),
            _ => Err(record.fault("is a surface of no usable size")),
        };
        let radius = |index: usize| match length(index)?.abs() {
            0.0 => Err(record.fault("has a radius of zero")),
            radius => Ok(radius),
        };
        let spline = || Ok(Self::Freeform(Freeform::Spline(SplineSurface::read(record, units)?)));
        Ok(match record.kind {
            b"PLANE" => Self::Plane(frame()?),
            b"CYLINDRICAL_SURFACE" => Self::Cone { frame: frame()?, radius: radius(2)?, slope: 0.0 },
            b"CONICAL_SURFACE" => {
                let written = record.arg(3)?.number()?;
                // No cone opens this far, so the file holds degrees under the name of radians.
                let angle = if (written * units.angle).abs() > FRAC_PI_2 {
                    written.to_radians()
                } else {
                    written * units.angle
                };
                Self::Cone { frame: frame()?, radius: length(2)?, slope: libm::tan(angle) }
            }
            b"SPHERICAL_SURFACE" => Self::Torus { frame: frame()?, major: 0.0, minor: radius(2)? },
            b"TOROIDAL_SURFACE" => Self::Torus { frame: frame()?, major: length(2)?, minor: radius(3)? },
            b"DEGENERATE_TOROIDAL_SURFACE" => {
                let sign = if record.arg(4)?.flag()? { 1.0 } else { -1.0 };
                Self::Torus { frame: frame()?, major: sign * length(2)?.abs(), minor: radius(3)? }
            }
            b"SURFACE_OF_LINEAR_EXTRUSION" => {
                let [_, profile, vector] = record.args()?;
                let (profile, along) = (Curve::read(profile, units)?, direction(vector.record()?.arg(1)?)?);
                match profile.at(0.0) {
                    [origin, tangent] if profile.is_line() => {
                        let normal = tangent.cross(along).try_normalize().ok_or_else(|| record.fault("has no area"))?;
                        Self::Plane(Frame::new(origin, normal, tangent.normalize()))
                    }
                    _ => Self::Freeform(Freeform::Extrusion { profile, along }),
                }
            }
            b"SURFACE_OF_REVOLUTION" => {
                let [_, profile, axis] = record.args()?;
                Self::Freeform(Freeform::Revolution {
                    profile: Curve::read(profile, units)?,
                    axis: Frame::read(axis, units)?,
                })
            }
            b"OFFSET_SURFACE" => Self::read_at(record.arg(1)?.record()?, units, depth + 4)?.offset(length(2)?),
            b"RECTANGULAR_TRIMMED_SURFACE" | b"CURVE_BOUNDED_SURFACE" => {
                Self::read_at(record.arg(1)?.record()?, units, depth + 1)?
            }
            b"B_SPLINE_SURFACE_WITH_KNOTS" | b"QUASI_UNIFORM_SURFACE" | b"UNIFORM_SURFACE" | b"BEZIER_SURFACE" => {
                spline()?
            }
            b"" if record.part(b"B_SPLINE_SURFACE").is_some() => spline()?,
            _ => return Err(record.unexpected("a surface")),
        })
    }

    fn offset(self, distance: f64) -> Self {
        match self {
            Self::Plane(frame) => Self::Plane(Frame { origin: frame.origin + frame.z * distance, ..frame }),
            Self::Cone { frame, radius, slope } => {
                Self::Cone { frame, radius: radius + distance * (1.0 + slope * slope).sqrt(), slope }
            }
            Self::Torus { frame, major, minor } => Self::Torus { frame, major, minor: (minor + distance).abs() },
            Self::Freeform(basis) => Self::Freeform(Freeform::Offset { basis: Box::new(basis), distance }),
        }
    }

    /// Whether the surface's own direction of travel runs against its parameter, which turns its normal over.
    pub fn is_reversed(&self) -> bool {
        matches!(self, Self::Freeform(shape) if shape.is_reversed())
    }

    pub(super) fn point(&self, uv: Vec2) -> Vec3 {
        match self {
            Self::Plane(frame) => frame.origin + frame.vector(uv.extend(0.0)),
            Self::Cone { frame, radius, slope } => {
                frame.origin + frame.spoke(uv.x) * (radius + slope * uv.y) + frame.z * uv.y
            }
            Self::Torus { frame, major, minor } => {
                let (sine, cosine) = libm::sincos(uv.y);
                frame.origin + frame.spoke(uv.x) * (major + minor * cosine) + frame.z * (minor * sine)
            }
            Self::Freeform(shape) => shape.at(uv)[0],
        }
    }

    /// The point and its derivatives along u and v.
    pub(super) fn at(&self, uv: Vec2) -> [Vec3; 3] {
        match self {
            Self::Plane(frame) => [self.point(uv), frame.x, frame.y],
            Self::Cone { frame, radius, slope } => {
                let spoke = frame.spoke(uv.x);
                let arm = spoke * (radius + slope * uv.y);
                [frame.origin + arm + frame.z * uv.y, frame.z.cross(arm), spoke * *slope + frame.z]
            }
            Self::Torus { frame, major, minor } => {
                let (sine, cosine) = libm::sincos(uv.y);
                let spoke = frame.spoke(uv.x);
                let arm = spoke * (major + minor * cosine);
                let round_tube = (frame.z * cosine - spoke * sine) * *minor;
                [frame.origin + arm + frame.z * (minor * sine), frame.z.cross(arm), round_tube]
            }
            Self::Freeform(shape) => shape.at(uv),
        }
    }

    /// The step from a point to the nearest one on the surface, and the tightest radius of the surface there.
    /// `None` where there is no closed form.
    pub(super) fn step_onto(&self, point: Vec3) -> Option<(Vec3, f64)> {
        let split = |frame: &Frame| {
            let height = (point - frame.origin).dot(frame.z);
            let outward = point - frame.origin - frame.z * height;
            let distance = outward.length();
            (if distance > 0.0 { outward / distance } else { frame.x }, distance, height)
        };
        match self {
            Self::Plane(frame) => Some((frame.z * (frame.origin - point).dot(frame.z), f64::INFINITY)),
            Self::Cone { frame, radius, slope } => {
                let (spoke, distance, height) = split(frame);
                let (here, stretch) = (radius + slope * height, 1.0 + slope * slope);
                Some(((spoke - frame.z * *slope) * ((here - distance) / stretch), here.abs() / stretch.sqrt()))
            }
            Self::Torus { frame, major, minor } => {
                let from_core = point - frame.origin - split(frame).0 * *major;
                Some((from_core.normalize_or(frame.z) * *minor - from_core, *minor))
            }
            Self::Freeform(_) => None,
        }
    }
}
