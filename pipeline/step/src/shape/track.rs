//! Follows an edge across a surface, and a line of the surface's parameters.

use assetbuild_geometry::{Vec2, Vec3};

use super::freeform::Freeform;
use super::spline::SplineLine;
use super::{Chart, Frame, Surface};

/// A search for a point of an edge ends with a step below this share of the edge's chord.
const SETTLED: f64 = 1e-4;
/// An edge that lies off its surface by more than this share of its chord moves notably faster than its foot.
const NOTABLE_GAP: f64 = 1e-8;
/// The share of a chord over which the turning of the normal is measured.
const NORMAL_STEP: f64 = 1e-4;

/// Where to look for the foot of a point of an edge.
pub struct Hint {
    pub uv: Vec2,
    /// The parameters at the ends of the point's chord, and the chord's length.
    pub ends: [Vec2; 2],
    pub span: f64,
    /// How far the point may be expected to lie off the surface.
    pub gap: f64,
}

/// The foot of a moving point on a surface.
pub struct Track {
    pub uv: Vec2,
    /// How fast the parameters change.
    pub rate: Vec2,
    pub foot: Vec3,
}

/// A line along which one parameter of a surface is constant.
pub enum Line<'a> {
    /// A circle round the tube of a torus, at a unit `spoke` from its axis.
    Meridian {
        frame: &'a Frame,
        spoke: Vec3,
        major: f64,
        minor: f64,
    },
    Spline {
        chart: &'a Chart,
        axis: usize,
        line: SplineLine<'a>,
    },
    Other {
        chart: &'a Chart,
        axis: usize,
        uv: Vec2,
    },
}

impl Line<'_> {
    /// The point, and the cross product of the surface's derivatives.
    #[inline]
    pub fn at(&mut self, value: f64) -> [Vec3; 2] {
        match self {
            Self::Meridian { frame, spoke, major, minor } => {
                let (sine, cosine) = libm::sincos(value);
                let arm = (*spoke * cosine + frame.z * sine) * *minor;
                [frame.origin + *spoke * *major + arm, arm * (*major + *minor * cosine)]
            }
            Self::Spline { chart, axis, line } => line.at(chart.wrapped_along(*axis, value)),
            Self::Other { chart, axis, uv } => {
                uv[*axis] = value;
                let [point, along_u, along_v] = chart.at(*uv);
                [point, along_u.cross(along_v)]
            }
        }
    }
}

impl Chart {
    /// The point and its derivatives along u and v.
    pub fn at(&self, uv: Vec2) -> [Vec3; 3] {
        self.surface.at(self.wrapped(uv))
    }

    /// The values of a parameter at which the surface may not be smooth.
    pub fn breaks(&self, axis: usize) -> Vec<f64> {
        match &self.surface {
            Surface::Freeform(shape) if !self.is_angle(axis) => shape.breaks(axis),
            _ => Vec::new(),
        }
    }

    /// Whether a parameter goes round a circle or an ellipse, in radians.
    pub fn is_angle(&self, axis: usize) -> bool {
        match &self.surface {
            Surface::Plane(_) => false,
            Surface::Cone { .. } => axis == 0,
            Surface::Torus { .. } => true,
            Surface::Freeform(shape) => shape.is_angle(axis),
        }
    }

    /// The line through `uv` along which the parameter `axis` changes.
    pub fn line(&self, axis: usize, uv: Vec2) -> Line<'_> {
        match &self.surface {
            Surface::Torus { frame, major, minor } if axis == 1 => {
                Line::Meridian { frame, spoke: frame.spoke(uv.x), major: *major, minor: *minor }
            }
            Surface::Freeform(Freeform::Spline(spline)) => {
                Line::Spline { chart: self, axis, line: spline.line(axis, self.wrapped(uv)[1 - axis]) }
            }
            _ => Line::Other { chart: self, axis, uv },
        }
    }

    /// Searches from the hint and, where that ends far off, from each end of the chord too.
    fn search_along(&self, shape: &Freeform, point: Vec3, hint: &Hint) -> Vec2 {
        let mut best = (f64::INFINITY, hint.uv);
        for start in [hint.uv, hint.ends[0], hint.ends[1]] {
            let (uv, foot) = self.descend(shape, point, start, SETTLED * hint.span, 30);
            let gap = foot.distance(point);
            if gap < 0.5 * best.0 {
                best = (gap, uv);
            }
            if best.0 <= hint.gap + SETTLED * hint.span {
                break;
            }
        }
        best.1
    }

    /// The foot of a point that moves along an edge.
    pub fn follow(&self, [point, tangent]: [Vec3; 2], hint: &Hint) -> Track {
        let span = hint.span;
        let near = match &self.surface {
            Surface::Freeform(shape) => self.search_along(shape, point, hint),
            _ => self.near(self.invert(point, None, 0.0).0, hint.uv),
        };
        let [at, along_u, along_v] = self.at(near);
        let in_parameters = |motion: Vec3| {
            let normal = along_u.cross(along_v);
            let step = Vec2::new(motion.cross(along_v).dot(normal), along_u.cross(motion).dot(normal));
            Some(step / normal.length_squared()).filter(|step| step.is_finite()).unwrap_or_default()
        };
        // This last step may pass the border of the surface, as the edge does.
        let step = in_parameters(point - at);
        let foot = at + along_u * step.x + along_v * step.y;
        let mut rate = in_parameters(tangent);
        if point.distance(foot) > NOTABLE_GAP * span {
            let normal = along_u.cross(along_v).normalize_or_zero();
            let time = NORMAL_STEP * span / tangent.length();
            let [_, later_u, later_v] = self.at(near + rate * time);
            let turning = (later_u.cross(later_v).normalize_or(normal) - normal) / time;
            let drift = turning * (point - foot).dot(normal);
            // A faster drift would be a crease between the two samples.
            if drift.length() < 0.5 * tangent.length() {
                rate = in_parameters(tangent - drift);
            }
        }
        Track { uv: near + step, rate, foot }
    }
}
