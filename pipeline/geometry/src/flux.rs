//! What a piece of a closed surface adds to the mass properties of its solid, by the divergence theorem.

use crate::mass::{Integrator, Moments, point_moments};
use crate::{MassProperties, Vec3};

/// A monomial of degree k integrates to its flux along r, over 3 + k.
const DIVISORS: Moments = [3.0, 4.0, 4.0, 4.0, 5.0, 5.0, 5.0, 5.0, 5.0, 5.0];

/// Integrals over a surface, with points measured from an origin near it.
#[derive(Clone, Copy, Debug)]
pub struct Flux {
    /// The flux of r times each of the ten monomials.
    moments: Moments,
    /// The integral of the normal, which is zero for a closed surface.
    pub vector_area: Vec3,
    pub area: f64,
    /// How far the volume may be off, in m³.
    pub error: f64,
}

impl Flux {
    pub const ZERO: Self = Self { moments: [0.0; 10], vector_area: Vec3::ZERO, area: 0.0, error: 0.0 };

    /// The flux through a speck of surface. Its `area` is left at zero.
    #[inline]
    pub fn through(point: Vec3, vector_area: Vec3) -> Self {
        Self { moments: point_moments(point, point.dot(vector_area)), vector_area, ..Self::ZERO }
    }

    /// The flux through a flat triangle. Its `area` is left at zero.
    pub fn through_triangle([a, b, c]: [Vec3; 3]) -> Self {
        let mut flux = Self::ZERO;
        flux.add_triangle([a, b, c]);
        flux
    }

    #[inline]
    pub fn with_area(self, area: f64) -> Self {
        Self { area, ..self }
    }

    /// The midpoints of the sides integrate a quadratic exactly.
    #[inline(always)]
    pub(crate) fn add_triangle(&mut self, [a, b, c]: [Vec3; 3]) {
        let third = (b - a).cross(c - a) / 6.0;
        self.add(&Self::through((a + b) * 0.5, third), 1.0);
        self.add(&Self::through((b + c) * 0.5, third), 1.0);
        self.add(&Self::through((c + a) * 0.5, third), 1.0);
    }

    /// Adds a multiple of another flux. Errors add up whatever the sign.
    #[inline]
    pub fn add(&mut self, other: &Self, factor: f64) {
        for (moment, term) in self.moments.iter_mut().zip(other.moments) {
            *moment += term * factor;
        }
        self.vector_area += other.vector_area * factor;
        self.area += other.area * factor;
        self.error += other.error * factor.abs();
    }

    #[inline]
    pub fn times(&self, factor: f64) -> Self {
        Self {
            moments: self.moments.map(|moment| moment * factor),
            vector_area: self.vector_area * factor,
            area: self.area * factor,
            error: self.error * factor.abs(),
        }
    }

    /// The flux through the same surface, facing the other way.
    pub fn reversed(&self) -> Self {
        Self { area: self.area, ..self.times(-1.0) }
    }

    pub fn volume(&self) -> f64 {
        self.moments[0] / DIVISORS[0]
    }

    pub fn is_finite(&self) -> bool {
        (self.moments.iter().sum::<f64>() + self.area + self.error).is_finite()
    }

    /// How far two fluxes differ, in m³. Higher moments are divided by powers of the length `reach`.
    #[inline]
    pub fn distance(&self, other: &Self, reach: f64) -> f64 {
        let apart = |indices: std::ops::Range<usize>| -> f64 {
            indices.map(|index| (self.moments[index] - other.moments[index]).abs()).sum()
        };
        // A plane through the origin has no flux, however wrong its area.
        let by_area = (self.vector_area - other.vector_area).abs().max_element() * reach;
        (apart(0..1).max(by_area) + (apart(1..4) + apart(4..10) / reach) / reach) / DIVISORS[0]
    }

    pub(crate) fn add_to(&self, integrator: &mut Integrator) {
        integrator.add(&std::array::from_fn(|k| self.moments[k] / DIVISORS[k]));
    }

    /// The solid at a density of 1, if the surface is closed. Its mass is negative if the surface faces inward.
    pub fn enclosed(&self, origin: Vec3) -> MassProperties {
        let mut integrator = Integrator::new(origin);
        self.add_to(&mut integrator);
        integrator.finish()
    }
}
