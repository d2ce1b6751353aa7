use std::f64::consts::{FRAC_PI_4, TAU};

use assetbuild_geometry::{Bounds, Vec3};

use super::spacing::{half_turns, stations};
use super::spline::SplineCurve;
use super::{Frame, Spacing, Tolerance, check_depth, direction, point};
use crate::error::Result;
use crate::syntax::{Record, Value};
use crate::units::Units;

/// Ends closer than this share of a curve's size close it.
const CLOSED: f64 = 1e-6;

pub struct Curve {
    shape: Shape,
    /// Infinite for a line, a hyperbola and a parabola.
    pub domain: [f64; 2],
    pub period: Option<f64>,
    /// The parameters at which the file trims it, in the order of travel.
    pub trim: Option<[f64; 2]>,
    /// The file travels toward lower parameters.
    pub reversed: bool,
}

enum Shape {
    Line {
        origin: Vec3,
        velocity: Vec3,
    },
    Ellipse {
        frame: Frame,
        a: f64,
        b: f64,
    },
    Hyperbola {
        frame: Frame,
        a: f64,
        b: f64,
    },
    Parabola {
        frame: Frame,
        focus: f64,
    },
    Spline(SplineCurve),
    /// Piece i runs between its two parameters as this curve's goes from i to i + 1.
    Composite(Vec<(Curve, [f64; 2])>),
}

impl Curve {
    pub fn line(origin: Vec3, velocity: Vec3) -> Self {
        Self::new(Shape::Line { origin, velocity })
    }

    fn new(shape: Shape) -> Self {
        let domain = match &shape {
            Shape::Ellipse { .. } => [0.0, TAU],
            Shape::Spline(spline) => spline.knots.domain(),
            Shape::Composite(pieces) => [0.0, pieces.len() as f64],
            _ => [f64::NEG_INFINITY, f64::INFINITY],
        };
        let mut curve = Self { shape, domain, period: None, trim: None, reversed: false };
        let [low, high] = domain;
        let closes = || {
            let points = [0.0, 0.3, 0.6, 1.0].map(|share| curve.point(low + share * (high - low)));
            points[0].distance(points[3]) < CLOSED * Bounds::of(points).diagonal()
        };
        if matches!(curve.shape, Shape::Ellipse { .. }) || low.is_finite() && closes() {
            curve.period = Some(high - low);
        }
        curve
    }

    pub fn read(value: Value, units: Units) -> Result<Self> {
        Self::read_at(value.record()?, units, 0)
    }

    fn read_at(record: Record, units: Units, depth: usize) -> Result<Self> {
        check_depth(record, depth)?;
        let length = |value: Value| match value.number()? * units.length {
            length if (1e-15..1e12).contains(&length.abs()) => Ok(length),
            _ => Err(record.fault("is a curve of no usable size")),
        };
        Ok(Self::new(match record.kind {
            b"LINE" => {
                let [_, origin, vector] = record.args()?;
                let [_, along, magnitude] = vector.record()?.args()?;
                let speed =
                    Some(magnitude.number()?.abs()).filter(|speed| (1e-30..1e30).contains(speed)).unwrap_or(1.0);
                Shape::Line { origin: point(origin, units)?, velocity: direction(along)? * speed * units.length }
            }
            b"CIRCLE" => {
                let [_, frame, radius] = record.args()?;
                Shape::Ellipse { frame: Frame::read(frame, units)?, a: length(radius)?, b: length(radius)? }
            }
            b"ELLIPSE" | b"HYPERBOLA" => {
                let [_, frame, a, b] = record.args()?;
                let (frame, a, b) = (Frame::read(frame, units)?, length(a)?, length(b)?);
                if record.kind == b"ELLIPSE" {
                    Shape::Ellipse { frame, a, b }
                } else {
                    Shape::Hyperbola { frame, a, b }
                }
            }
            b"PARABOLA" => {
                let [_, frame, focus] = record.args()?;
                Shape::Parabola { frame: Frame::read(frame, units)?, focus: length(focus)? }
            }
            b"SURFACE_CURVE" | b"SEAM_CURVE" | b"INTERSECTION_CURVE" | b"BOUNDED_SURFACE_CURVE" => {
                return Self::read_at(record.arg(1)?.record()?, units, depth + 1);
            }
            b"TRIMMED_CURVE" => return Self::read_trimmed(record, units, depth),
            b"COMPOSITE_CURVE" => Self::read_composite(record, units, depth)?,
            b"POLYLINE" => Shape::Spline(SplineCurve::polyline(record, units)?),
            b"B_SPLINE_CURVE_WITH_KNOTS" | b"QUASI_UNIFORM_CURVE" | b"UNIFORM_CURVE" | b"BEZIER_CURVE" => {
                Shape::Spline(SplineCurve::read(record, units)?)
            }
            b"" if record.part(b"B_SPLINE_CURVE").is_some() => Shape::Spline(SplineCurve::read(record, units)?),
            _ => match record.part(b"SURFACE_CURVE") {
                Some(part) => return Self::read_at(part.arg(0)?.record()?, units, depth + 1),
                None => return Err(record.unexpected("a curve")),
            },
        }))
    }

    fn read_trimmed(record: Record, units: Units, depth: usize) -> Result<Self> {
        let [_, basis, from, to, sense] = record.args()?;
        let mut curve = Self::read_at(basis.record()?, units, depth + 1)?;
        // A point is preferred, as programs disagree on the unit of a parameter.
        let parameter = |choices: Value| match choices
            .list()?
            .find(|choice| choice.typed().is_none() && choice.number().is_err())
        {
            Some(at) => Ok(curve.invert(point(at, units)?)),
            None => {
                let number = choices.list()?.next().ok_or_else(|| record.fault("has an empty trim"))?.number()?;
                Ok(if matches!(curve.shape, Shape::Ellipse { .. }) { number * units.angle } else { number })
            }
        };
        let ends = [parameter(from)?, parameter(to)?];
        curve.reversed ^= !sense.flag()?;
        curve.trim = Some(curve.travel(ends, !curve.reversed));
        Ok(curve)
    }

    fn read_composite(record: Record, units: Units, depth: usize) -> Result<Shape> {
        let mut pieces = Vec::new();
        for segment in record.arg(1)?.records()? {
            let [_, same_sense, parent] = segment.args()?;
            // One more level of composites is allowed, so that sharing cannot multiply the work.
            let curve = Self::read_at(parent.record()?, units, depth + 3)?;
            let [from, to] = curve.trim.unwrap_or(curve.domain);
            if !(to - from).is_finite() || pieces.len() > 2000 {
                return Err(segment.fault("is a segment without ends, or one of over 2,000"));
            }
            pieces.push((curve, if same_sense.flag()? { [from, to] } else { [to, from] }));
        }
        if pieces.is_empty() { Err(record.fault("has no segments")) } else { Ok(Shape::Composite(pieces)) }
    }

    pub fn is_line(&self) -> bool {
        matches!(self.shape, Shape::Line { .. })
    }

    pub fn point(&self, t: f64) -> Vec3 {
        self.at(t)[0]
    }

    /// The point and its derivative.
    pub fn at(&self, t: f64) -> [Vec3; 2] {
        let in_plane = |frame: &Frame, [x, y, dx, dy]: [f64; 4]| {
            [frame.origin + frame.x * x + frame.y * y, frame.x * dx + frame.y * dy]
        };
        let wrapped = || self.period.map_or(t, |period| t - period * ((t - self.domain[0]) / period).floor());
        match &self.shape {
            Shape::Line { origin, velocity } => [*origin + *velocity * t, *velocity],
            Shape::Ellipse { frame, a, b } => {
                let (sine, cosine) = libm::sincos(t);
                in_plane(frame, [a * cosine, b * sine, -a * sine, b * cosine])
            }
            Shape::Hyperbola { frame, a, b } => {
                let (sinh, cosh) = (libm::sinh(t), libm::cosh(t));
                in_plane(frame, [a * cosh, b * sinh, a * sinh, b * cosh])
            }
            Shape::Parabola { frame, focus } => {
                in_plane(frame, [t * t, 2.0 * t, 2.0 * t, 2.0].map(|term| term * focus))
            }
            Shape::Spline(spline) => spline.at(wrapped()),
            Shape::Composite(pieces) => {
                let index = (wrapped() as usize).min(pieces.len() - 1);
                let (piece, [from, to]) = &pieces[index];
                let [point, slope] = piece.at(from + (wrapped() - index as f64) * (to - from));
                [point, slope * (to - from)]
            }
        }
    }

    /// The parameter of the nearest point.
    pub fn invert(&self, point: Vec3) -> f64 {
        match &self.shape {
            Shape::Line { origin, velocity } => (point - *origin).dot(*velocity) / velocity.length_squared(),
            Shape::Ellipse { frame, a, b } => libm::atan2(frame.local(point).y / b, frame.local(point).x / a),
            Shape::Hyperbola { frame, b, .. } => libm::asinh(frame.local(point).y / b),
            Shape::Parabola { frame, focus } => frame.local(point).y / (2.0 * focus),
            Shape::Spline(_) | Shape::Composite(_) => self.search(point),
        }
    }

    fn search(&self, point: Vec3) -> f64 {
        // Most vertices are at an end.
        let [low, high] = self.domain;
        let size = self.point(low).distance(self.point(low.midpoint(high)));
        if let Some(end) = self.domain.into_iter().find(|&end| self.point(end).distance(point) < CLOSED * size) {
            return end;
        }
        let samples = stations(self.domain, &self.breaks(), None, 3, 12);
        let gaps: Vec<f64> = samples.iter().map(|&t| self.point(t).distance_squared(point)).collect();
        let around = |i: usize| [i.saturating_sub(1), (i + 1).min(samples.len() - 1)];
        let dips = (0..samples.len()).filter(|&i| around(i).iter().all(|&other| gaps[i] <= gaps[other]));
        let descend = |i: usize| {
            let ([before, after], mut t) = (around(i).map(|other| samples[other]), samples[i]);
            let mut best = (gaps[i], t);
            for _ in 0..16 {
                let [at, slope] = self.at(t);
                best = if at.distance_squared(point) < best.0 { (at.distance_squared(point), t) } else { best };
                let next = (t + (point - at).dot(slope) / slope.length_squared()).max(before).min(after);
                if (std::mem::replace(&mut t, next) - next).abs() < 1e-11 * (after - before) {
                    break;
                }
            }
            best
        };
        dips.map(descend).min_by(|a, b| a.0.total_cmp(&b.0)).map_or(low, |(_, t)| t)
    }

    /// The ends of a journey between two parameters. On a closed curve, equal ends mean once round.
    pub fn travel(&self, [from, to]: [f64; 2], rising: bool) -> [f64; 2] {
        let Some(period) = self.period else { return [from, to] };
        let sign = if rising { 1.0 } else { -1.0 };
        let length = ((to - from) * sign).rem_euclid(period);
        [from, from + sign * if length < 1e-9 * period { period } else { length }]
    }

    /// Parameters between which the curve is smooth and turns little.
    pub fn breaks(&self) -> Vec<f64> {
        match &self.shape {
            Shape::Ellipse { .. } => (0..=8).map(|eighth| f64::from(eighth) * FRAC_PI_4).collect(),
            Shape::Spline(spline) => spline.knots.breaks(),
            Shape::Composite(pieces) => (0..=8 * pieces.len()).map(|eighth| eighth as f64 / 8.0).collect(),
            _ => Vec::new(),
        }
    }

    /// Rising parameters from `low` to `high`, between which the curve is smooth and turns by half a circle at most.
    pub fn smooth_stretches(&self, [low, high]: [f64; 2]) -> Vec<f64> {
        if self.is_ellipse() {
            return stations([low, high], &[], None, 1, half_turns(high - low));
        }
        stations([low, high], &self.breaks(), self.period, 1, 1)
    }

    pub fn is_ellipse(&self) -> bool {
        matches!(self.shape, Shape::Ellipse { .. })
    }

    /// The parameters at which the curve has a corner, strictly between `low` and `high`.
    fn corners(&self, [low, high]: [f64; 2]) -> Vec<f64> {
        let mut joints: Vec<f64> = match &self.shape {
            Shape::Spline(spline) => spline.knots.joints().collect(),
            Shape::Composite(pieces) => (1..pieces.len()).map(|joint| joint as f64).collect(),
            _ => return Vec::new(),
        };
        if self.period.is_some() {
            joints.insert(0, self.domain[0]);
        }
        let nudge = 1e-9 * (self.domain[1] - self.domain[0]);
        let tangent = |t: f64| self.at(t)[1].normalize_or_zero();
        joints.retain(|&joint| tangent(joint - nudge).dot(tangent(joint + nudge)) < 0.9999);
        let mut corners = stations([low, high], &joints, self.period, 1, 1);
        corners.pop();
        corners.split_off(1)
    }

    /// Rising parameters from `low` to `high`, with chords between them that meet the tolerance.
    pub fn divide(&self, [low, high]: [f64; 2], tolerance: Tolerance) -> Vec<f64> {
        let mut parameters = vec![low];
        for end in self.corners([low, high]).into_iter().chain([high]) {
            let range = [parameters[parameters.len() - 1], end];
            let spacing = match &self.shape {
                Shape::Line { .. } => Spacing::even(range, 0.0),
                Shape::Ellipse { a, b, .. } if a == b => Spacing::even(range, (high - low) / tolerance.step(*a)),
                _ => {
                    let samples = stations(range, &self.breaks(), self.period, 2, 6);
                    let points: Vec<Vec3> = samples.iter().map(|&t| self.point(t)).collect();
                    let middle = |i: usize| self.point(samples[i].midpoint(samples[i + 1]));
                    // Even a gentle curve is sampled often enough for parabolas to follow it.
                    let at_least = 2.0 / (samples.len() - 1) as f64;
                    let cells = |i: usize| tolerance.for_freeform().cells([points[i], middle(i), points[i + 1]]);
                    Spacing::measured(&samples, |i| {
                        Some(cells(i)).filter(|&cells| cells > 1e-4).map_or(0.0, |cells| cells.max(at_least))
                    })
                }
            };
            // Two chords at least, so that an arc and the line between its ends enclose something.
            let count = if spacing.total() < 1e-4 { 1.0 } else { spacing.total().round().max(2.0) };
            parameters.extend((1..count as usize).map(|i| spacing.parameter(spacing.total() * i as f64 / count)));
            parameters.push(end);
        }
        parameters
    }
}
