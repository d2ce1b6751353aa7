//! B-spline curves and surfaces, after Piegl and Tiller, "The NURBS Book" (1997).

use assetbuild_geometry::math::Vec4;
use assetbuild_geometry::{Vec2, Vec3};

use super::point;
use crate::error::Result;
use crate::syntax::{Record, Value};
use crate::units::Units;

/// That of OpenCASCADE, and above that of every CAD program.
const HIGHEST_DEGREE: usize = 25;

pub struct Knots {
    pub degree: usize,
    knots: Vec<f64>,
}

impl Knots {
    /// `explicit` holds the multiplicities and the knots, where the form of the record does not imply them.
    fn read(record: Record, degree: Value, points: usize, explicit: Option<[Value; 2]>) -> Result<Self> {
        let degree = degree.count()?;
        if !(1..=HIGHEST_DEGREE).contains(&degree) || points <= degree {
            return Err(record.fault(format!("is a B-spline of degree {degree} with {points} control points")));
        }
        let total = points + degree + 1;
        let has_form = |form: &[u8]| record.parts().any(|part| part.kind.starts_with(form));
        let mut knots = Vec::with_capacity(total);
        if let Some([multiplicities, values]) = explicit {
            for (multiplicity, value) in multiplicities.list()?.zip(values.list()?) {
                let room = (total + 1).saturating_sub(knots.len());
                knots.extend(std::iter::repeat_n(value.number()?, multiplicity.count()?.min(room)));
            }
        } else if has_form(b"UNIFORM") {
            knots.extend((0..total).map(|i| i as f64 - degree as f64));
        } else if has_form(b"QUASI_UNIFORM") {
            knots.extend((0..total).map(|i| (i.clamp(degree, points) - degree) as f64));
        } else if has_form(b"BEZIER") {
            knots.extend(
                (0..total)
                    .map(|i| ((i.clamp(1, points) - 1 + usize::from(i >= points) * (degree - 1)) / degree) as f64),
            );
        }
        if knots.len() != total || !knots.is_sorted() || !(knots[points] - knots[degree]).is_normal() {
            return Err(record.fault("has knots that do not fit its control points"));
        }
        Ok(Self { degree, knots })
    }

    fn active(&self) -> &[f64] {
        &self.knots[self.degree..self.knots.len() - self.degree]
    }

    pub fn domain(&self) -> [f64; 2] {
        [self.knots[self.degree], self.knots[self.knots.len() - self.degree - 1]]
    }

    /// The distinct knots, ends included.
    pub fn breaks(&self) -> Vec<f64> {
        self.active().chunk_by(|a, b| a == b).map(|equal| equal[0]).collect()
    }

    /// The inner knots at which the tangent may jump.
    pub fn joints(&self) -> impl Iterator<Item = f64> {
        let [low, high] = self.domain();
        let repeated = self.active().chunk_by(|a, b| a == b).filter(|equal| equal.len() >= self.degree);
        repeated.map(|equal| equal[0]).filter(move |&knot| low < knot && knot < high)
    }

    /// Fills `basis` with the value and slope of each function that is not zero at `t`, and returns the first's index.
    #[inline(always)]
    fn basis(&self, t: f64, basis: &mut [[f64; 2]]) -> usize {
        let degree = basis.len() - 1;
        let [low, high] = self.domain();
        let t = t.max(low).min(high);
        let first = self.active().partition_point(|&knot| knot <= t && knot < high) - 1;
        let near = &self.knots[first + 1..][..2 * degree];
        basis[0] = [1.0, 0.0];
        for order in 1..degree + 1 {
            let (mut carried, mut previous) = (0.0, 0.0);
            for index in 0..order {
                let [left, right] = [near[degree - order + index], near[degree + index]];
                // The division then need not wait for the order before.
                let share = basis[index][0] * (1.0 / (right - left));
                basis[index] = [carried + (right - t) * share, (previous - share) * order as f64];
                (carried, previous) = ((t - left) * share, share);
            }
            basis[order] = [carried, previous * order as f64];
        }
        first
    }
}

/// Runs `work` with room for a basis. It is compiled anew for each usual degree, with its loops unrolled.
#[inline(always)]
fn with_room<T>(degree: usize, work: impl FnOnce(&mut [[f64; 2]]) -> T) -> T {
    match degree {
        1 => work(&mut [[0.0; 2]; 2]),
        2 => work(&mut [[0.0; 2]; 3]),
        3 => work(&mut [[0.0; 2]; 4]),
        5 => work(&mut [[0.0; 2]; 6]),
        _ => work(&mut [[0.0; 2]; HIGHEST_DEGREE + 1][..=degree]),
    }
}

/// Control points, multiplied by their weights.
fn weighted(record: Record, points: Vec<Vec3>, weights: Option<Vec<f64>>) -> Result<Vec<Vec4>> {
    let weights = weights.unwrap_or_else(|| vec![1.0; points.len()]);
    if weights.len() != points.len() || weights.iter().any(|weight| !(1e-30..1e30).contains(weight)) {
        return Err(record.fault("has weights that do not fit its control points"));
    }
    Ok(points.iter().zip(weights).map(|(point, weight)| point.extend(1.0) * weight).collect())
}

/// The slope of a point in homogeneous coordinates.
fn slope(position: Vec3, weight: f64, change: Vec4) -> Vec3 {
    (change.truncate() - position * change.w) / weight
}

pub struct SplineCurve {
    pub knots: Knots,
    points: Vec<Vec4>,
}

impl SplineCurve {
    pub fn read(record: Record, units: Units) -> Result<Self> {
        let is_simple = !record.kind.is_empty();
        let [degree, points] = record.part(b"B_SPLINE_CURVE").unwrap_or(record).args_from(usize::from(is_simple))?;
        let points: Vec<Vec3> = points.list()?.map(|value| point(value, units)).collect::<Result<_>>()?;
        let explicit =
            record.part(b"B_SPLINE_CURVE_WITH_KNOTS").map(|part| part.args_from(if is_simple { 6 } else { 0 }));
        let knots = Knots::read(record, degree, points.len(), explicit.transpose()?)?;
        let weights = record.part(b"RATIONAL_B_SPLINE_CURVE").map(|part| part.arg(0)?.numbers()).transpose()?;
        Ok(Self { knots, points: weighted(record, points, weights)? })
    }

    pub fn polyline(record: Record, units: Units) -> Result<Self> {
        let points: Vec<Vec3> = record.arg(1)?.list()?.map(|value| point(value, units)).collect::<Result<_>>()?;
        if points.len() < 2 {
            return Err(record.fault("is a polyline of fewer than two points"));
        }
        let knots = (0..points.len() + 2).map(|i| (i.clamp(1, points.len()) - 1) as f64).collect();
        Ok(Self { knots: Knots { degree: 1, knots }, points: weighted(record, points, None)? })
    }

    /// The point and its derivative.
    pub fn at(&self, t: f64) -> [Vec3; 2] {
        with_room(
            self.knots.degree,
            #[inline(always)]
            |basis| {
                let first = self.knots.basis(t, basis);
                let (mut sum, mut change) = (Vec4::ZERO, Vec4::ZERO);
                for (&[value, slope], &point) in basis.iter().zip(&self.points[first..][..basis.len()]) {
                    sum += point * value;
                    change += point * slope;
                }
                let position = sum.truncate() / sum.w;
                [position, slope(position, sum.w, change)]
            },
        )
    }
}

pub struct SplineSurface {
    pub knots: [Knots; 2],
    /// In rows along v.
    points: Vec<Vec4>,
    row_length: usize,
}

impl SplineSurface {
    pub fn read(record: Record, units: Units) -> Result<Self> {
        let is_simple = !record.kind.is_empty();
        let main = record.part(b"B_SPLINE_SURFACE").unwrap_or(record);
        let [u_degree, v_degree, rows] = main.args_from(usize::from(is_simple))?;
        let (mut points, mut row_ends) = (Vec::new(), Vec::new());
        for row in rows.list()? {
            row.list()?.try_for_each(|value| point(value, units).map(|point| points.push(point)))?;
            row_ends.push(points.len());
        }
        let row_length = row_ends.first().copied().unwrap_or(0);
        if (1..).zip(&row_ends).any(|(row, &end)| end != row * row_length) {
            return Err(record.fault("has rows of control points that differ in length"));
        }
        let explicit =
            record.part(b"B_SPLINE_SURFACE_WITH_KNOTS").map(|part| part.args_from(if is_simple { 8 } else { 0 }));
        let explicit: Option<[Value; 4]> = explicit.transpose()?;
        let knots = [
            Knots::read(record, u_degree, row_ends.len(), explicit.map(|values| [values[0], values[2]]))?,
            Knots::read(record, v_degree, row_length, explicit.map(|values| [values[1], values[3]]))?,
        ];
        let weights = record.part(b"RATIONAL_B_SPLINE_SURFACE").map(|part| -> Result<Vec<f64>> {
            Ok(part.arg(0)?.list()?.map(Value::numbers).collect::<Result<Vec<_>>>()?.concat())
        });
        Ok(Self { knots, points: weighted(record, points, weights.transpose()?)?, row_length })
    }

    /// The point and its derivatives along u and v.
    pub fn at(&self, uv: Vec2) -> [Vec3; 3] {
        with_room(
            self.knots[0].degree,
            #[inline(always)]
            |u_basis| {
                with_room(
                    self.knots[1].degree,
                    #[inline(always)]
                    |v_basis| {
                        let (row, column) = (self.knots[0].basis(uv.x, u_basis), self.knots[1].basis(uv.y, v_basis));
                        let [mut sum, mut along_u, mut along_v] = [Vec4::ZERO; 3];
                        for (row, &[u_value, u_slope]) in (row..).zip(&*u_basis) {
                            let (mut row_sum, mut row_change) = (Vec4::ZERO, Vec4::ZERO);
                            for (&[value, slope], &point) in
                                v_basis.iter().zip(&self.points[row * self.row_length + column..][..v_basis.len()])
                            {
                                row_sum += point * value;
                                row_change += point * slope;
                            }
                            sum += row_sum * u_value;
                            along_u += row_sum * u_slope;
                            along_v += row_change * u_value;
                        }
                        let position = sum.truncate() / sum.w;
                        [position, slope(position, sum.w, along_u), slope(position, sum.w, along_v)]
                    },
                )
            },
        )
    }
}

/// A line of a surface along which one parameter is constant. It is a curve, and far quicker to follow as one.
pub struct SplineLine<'a> {
    surface: &'a SplineSurface,
    /// The parameter that changes.
    axis: usize,
    /// The basis of the other parameter, and the index of its first function.
    across: Vec<[f64; 2]>,
    first_across: usize,
    /// The curve's control points from the index `first` on, each with its slope along the other parameter.
    points: Vec<[Vec4; 2]>,
    first: usize,
}

impl SplineSurface {
    /// The line along the parameter `axis` on which the other is `constant`.
    pub fn line(&self, axis: usize, constant: f64) -> SplineLine<'_> {
        let knots = &self.knots[1 - axis];
        let mut across = vec![[0.0; 2]; knots.degree + 1];
        let first_across = knots.basis(constant, &mut across);
        SplineLine { surface: self, axis, across, first_across, points: Vec::new(), first: 0 }
    }
}

impl SplineLine<'_> {
    /// The point, and the cross product of the surface's derivatives along u and v.
    #[inline]
    pub fn at(&mut self, t: f64) -> [Vec3; 2] {
        let knots = &self.surface.knots[self.axis];
        with_room(
            knots.degree,
            #[inline(always)]
            |basis| {
                let first = knots.basis(t, basis);
                if self.points.is_empty() || first != self.first {
                    self.load(first, basis.len());
                }
                let [mut sum, mut along, mut across] = [Vec4::ZERO; 3];
                for (&[value, slope], &[point, sideways]) in basis.iter().zip(&self.points[..basis.len()]) {
                    sum += point * value;
                    along += point * slope;
                    across += sideways * value;
                }
                let scale = 1.0 / sum.w;
                let position = sum.truncate() * scale;
                let normal = (along.truncate() - position * along.w).cross(across.truncate() - position * across.w);
                [position, normal * if self.axis == 0 { scale * scale } else { -scale * scale }]
            },
        )
    }

    fn load(&mut self, first: usize, count: usize) {
        let surface = self.surface;
        let [step_along, step_across] = if self.axis == 0 { [surface.row_length, 1] } else { [1, surface.row_length] };
        self.first = first;
        self.points.clear();
        for index in first..first + count {
            let [mut point, mut sideways] = [Vec4::ZERO; 2];
            for (other, &[value, slope]) in (self.first_across..).zip(&self.across) {
                let control = surface.points[index * step_along + other * step_across];
                point += control * value;
                sideways += control * slope;
            }
            self.points.push([point, sideways]);
        }
    }
}
