//! Surfaces on which a point's parameters have to be searched for.

use std::f64::consts::{FRAC_PI_4, TAU};

use assetbuild_geometry::{Bounds, Vec2, Vec3};

use super::chart::borders;
use super::spacing::stations;
use super::spline::SplineSurface;
use super::{Curve, Frame};

/// The share of its distance over which an offset surface is differentiated.
const OFFSET_STEP: f64 = 1e-5;
/// An offset surface ends this share of its range short of a pole, where its basis has no normal.
const SHORT_OF_POLE: f64 = 1e-6;

pub enum Freeform {
    Spline(SplineSurface),
    /// u follows the profile, and v is the distance along a unit vector.
    Extrusion {
        profile: Curve,
        along: Vec3,
    },
    /// u is the angle, and v follows the profile.
    Revolution {
        profile: Curve,
        axis: Frame,
    },
    Offset {
        basis: Box<Freeform>,
        distance: f64,
    },
}

impl Freeform {
    /// The point and its derivatives along u and v.
    pub fn at(&self, uv: Vec2) -> [Vec3; 3] {
        match self {
            Self::Spline(spline) => spline.at(uv),
            Self::Extrusion { profile, along } => {
                let [point, tangent] = profile.at(uv.x);
                [point + *along * uv.y, tangent, *along]
            }
            Self::Revolution { profile, axis } => {
                let ([point, tangent], (sine, cosine)) = (profile.at(uv.y), libm::sincos(uv.x));
                let turned = |vector: Vec3| {
                    let axial = axis.z * vector.dot(axis.z);
                    axial + (vector - axial) * cosine + axis.z.cross(vector) * sine
                };
                let arm = turned(point - axis.origin);
                [axis.origin + arm, axis.z.cross(arm), turned(tangent)]
            }
            Self::Offset { basis, distance } => {
                let lift = if basis.is_reversed() { -distance } else { *distance };
                let lifting = |[_, du, dv]: [Vec3; 3]| du.cross(dv).normalize_or_zero() * lift;
                let base = basis.at(uv);
                // Central differences, over a small share of the offset.
                let slope = |axis: usize| {
                    let step =
                        Vec2::AXES[axis] * (OFFSET_STEP * distance.abs() / base[axis + 1].length()).min(OFFSET_STEP);
                    let [before, after] = [uv - step, uv + step].map(|uv| basis.at(uv));
                    base[axis + 1] + (lifting(after) - lifting(before)) / (2.0 * step[axis]).max(1e-300)
                };
                [base[0] + lifting(base), slope(0), slope(1)]
            }
        }
    }

    pub fn is_reversed(&self) -> bool {
        match self {
            Self::Spline(_) => false,
            Self::Extrusion { profile, .. } | Self::Revolution { profile, .. } => profile.reversed,
            Self::Offset { basis, .. } => basis.is_reversed(),
        }
    }

    /// Whether a parameter goes round a circle or an ellipse, in radians.
    pub fn is_angle(&self, axis: usize) -> bool {
        match (self, axis) {
            (Self::Extrusion { profile, .. }, 0) | (Self::Revolution { profile, .. }, 1) => profile.is_ellipse(),
            (Self::Spline(_) | Self::Extrusion { .. }, _) => false,
            (Self::Revolution { .. }, _) => true,
            (Self::Offset { basis, .. }, _) => basis.is_angle(axis),
        }
    }

    /// Parameters along an axis between which the surface is smooth and turns little.
    pub fn breaks(&self, axis: usize) -> Vec<f64> {
        match (self, axis) {
            (Self::Spline(spline), _) => spline.knots[axis].breaks(),
            (Self::Extrusion { profile, .. }, 0) | (Self::Revolution { profile, .. }, 1) => profile.breaks(),
            (Self::Extrusion { .. }, _) => Vec::new(),
            (Self::Revolution { .. }, _) => (0..=8).map(|eighth| f64::from(eighth) * FRAC_PI_4).collect(),
            (Self::Offset { basis, .. }, _) => basis.breaks(axis),
        }
    }

    /// A finite range of u and of v that holds a face with these boundary points, and covers no place twice.
    /// `is_upright` says whether the face's outward normal is the surface's.
    pub fn domain(&self, boundary: &[Vec3], is_upright: bool) -> [[f64; 2]; 2] {
        match self {
            Self::Spline(spline) => [spline.knots[0].domain(), spline.knots[1].domain()],
            Self::Extrusion { profile, along } => {
                let u = finite_range(profile, boundary);
                let heights = |points: &mut dyn Iterator<Item = Vec3>| {
                    Bounds::of(points.map(|point| Vec3::splat(point.dot(*along))))
                };
                let base =
                    heights(&mut stations(u, &profile.breaks(), None, 2, 8).into_iter().map(|t| profile.point(t)));
                let face = heights(&mut boundary.iter().copied()).grown(0.1 * base.size().x);
                [u, [face.min.x - base.max.x, face.max.x - base.min.x]]
            }
            Self::Revolution { profile, axis } => [[0.0, TAU], meridian(profile, axis, boundary, is_upright)],
            Self::Offset { basis, .. } => {
                let mut domain = basis.domain(boundary, is_upright);
                for pole in borders(basis, domain).1 {
                    let [low, high] = domain[pole.axis];
                    let margin = SHORT_OF_POLE * (high - low);
                    domain[pole.axis] = if pole.is_upper { [low, high - margin] } else { [low + margin, high] };
                }
                domain
            }
        }
    }
}

/// The curve's own range, or for an endless curve one that reaches as far from its origin as the points do.
fn finite_range(curve: &Curve, points: &[Vec3]) -> [f64; 2] {
    if curve.domain[0].is_finite() {
        return curve.domain;
    }
    let origin = curve.point(0.0);
    let reach = points.iter().map(|point| point.distance(origin)).fold(0.0, f64::max);
    let far_enough = |t: &f64| curve.point(*t).distance(origin) > 2.0 * reach;
    let end = std::iter::successors(Some(1e-9), |t| Some(t * 1.5)).take(200).find(far_enough).unwrap_or(1.0);
    [-end, end]
}

/// The stretch of a profile, from one crossing of the axis to the next, whose revolution holds the points.
fn meridian(profile: &Curve, axis: &Frame, boundary: &[Vec3], is_upright: bool) -> [f64; 2] {
    let outward = |point: Vec3| (point - axis.origin).reject_from_normalized(axis.z);
    let mut range = match profile.trim {
        Some([from, to]) => [from.min(to), from.max(to)],
        None => {
            finite_range(profile, &[boundary, &[axis.origin, axis.origin + outward(profile.point(0.0)) * 2.0]].concat())
        }
    };
    if profile.is_line() && profile.trim.is_none() {
        // The apex of a slender cone may lie far beyond its base.
        let [from, velocity] = profile.at(0.0);
        let sideways = velocity.reject_from_normalized(axis.z);
        if sideways.length() > 1e-3 * velocity.length() {
            let apex = -outward(from).dot(sideways) / sideways.length_squared();
            range = [range[0].min(1.1 * apex), range[1].max(1.1 * apex)];
        }
    }
    let samples = |range| stations(range, &profile.breaks(), profile.period, 3, 257);
    let arms = samples(range).into_iter().map(|t| (t, outward(profile.point(t))));
    let (widest, longest) =
        arms.max_by(|a, b| a.1.length_squared().total_cmp(&b.1.length_squared())).unwrap_or_default();
    let lap = profile.period.filter(|period| range[1] - range[0] > period * (1.0 - 1e-9));
    // A closed profile often starts on the axis, where a crossing would go unseen.
    let samples = samples(lap.map_or(range, |lap| [widest, widest + lap]));
    let beyond = |t: f64| outward(profile.point(t)).dot(longest) < 0.0;
    let mut cuts = Vec::new();
    for ends in samples.windows(2).filter(|ends| beyond(ends[0]) != beyond(ends[1])) {
        let (mut low, mut high) = (ends[0], ends[1]);
        for _ in 0..60 {
            let middle = low.midpoint(high);
            *(if beyond(middle) == beyond(ends[0]) { &mut low } else { &mut high }) = middle;
        }
        if outward(profile.point(low)).length() < 1e-6 * longest.length() {
            cuts.push(low);
        }
    }
    match (lap, cuts.first()) {
        (_, None) => return range,
        (Some(period), Some(first)) => cuts.push(first + period),
        (None, _) => cuts = [&range[..1], &cuts, &range[1..]].concat(),
    }
    let section = |point: Vec3| Vec2::new(outward(point).length(), point.dot(axis.z));
    let misfit = |ends: &[f64]| {
        if boundary.is_empty() {
            // The face is a whole lobe, and only a lobe whose profile rises has its normal outward.
            let rises = (profile.point(ends[1]) - profile.point(ends[0])).dot(axis.z) > 0.0;
            return f64::from(u8::from(rises != is_upright));
        }
        let curve: Vec<Vec2> =
            stations([ends[0], ends[1]], &[], None, 1, 256).into_iter().map(|t| section(profile.point(t))).collect();
        let gap = |point: &Vec3| curve.iter().map(|on| on.distance(section(*point))).fold(f64::MAX, f64::min);
        boundary.iter().step_by(boundary.len() / 16 + 1).map(gap).sum::<f64>()
    };
    let stretches = cuts.windows(2).filter(|ends| ends[1] - ends[0] > 1e-6 * (range[1] - range[0])).take(64);
    stretches
        .map(|ends| (misfit(ends), [ends[0], ends[1]]))
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .map_or(range, |(_, ends)| ends)
}
