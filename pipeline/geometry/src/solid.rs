//! Closed surfaces and their mass properties, by the divergence theorem.
//!
//! The quadrature rule is the six-point one of Dunavant, "High degree efficient symmetrical Gaussian quadrature
//! rules for the triangle" (1985).

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::edges::EdgeTable;
use crate::mass::{Integrator, Moments, point_moments};
use crate::{Color, MassProperties, Mat3, Mesh, Vec3};

/// How far the true surface stands from the midpoints of a triangle's sides ab, bc and ca, and last how far it stands
/// from the centre of the quadratic patch through those.
pub type Bulges = [[f32; 3]; 4];

/// The share of the last of the [`Bulges`] that the patch rises by on average.
pub const MEAN_OF_BUBBLE: f64 = 0.45;

/// The rule's points as weights of the corners, each with its share of the area.
pub fn quadrature() -> impl Iterator<Item = (Vec3, f64)> {
    let orbits = [(0.445948490915965, 0.223381589678011), (0.091576213509771, 0.109951743655322)];
    orbits.into_iter().flat_map(|(near, share)| Vec3::AXES.map(|far| (near + far * (1.0 - 3.0 * near), share)))
}

/// How far the curved patch stands from its triangle on average.
pub fn mean_bulge(bulges: &Bulges) -> Vec3 {
    let [ab, bc, ca, bubble] = bulges.map(|bulge| Vec3::from_array(bulge.map(f64::from)));
    (ab + bc + ca) / 3.0 + bubble * MEAN_OF_BUBBLE
}

/// Triangles summed on one thread. The number is fixed so that the order of the sums is.
const BATCH: usize = 1024;

/// A closed, outward-facing surface with a positive volume. Cavities face inward.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Solid {
    mesh: Mesh,
    /// One entry a triangle, or empty where the triangles are the true surface.
    bulges: Vec<Bulges>,
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum NotSolid {
    #[error("its surface is open along {0} edges")]
    Open(usize),
    #[error("it encloses no volume")]
    Empty,
}

impl Solid {
    pub fn new(mesh: Mesh, bulges: Vec<Bulges>) -> Result<Self, NotSolid> {
        match EdgeTable::new(&mesh.triangles).boundary().len() {
            0 if signed_volume(&mesh) + bulge_volume(&mesh, &bulges) > 0.0 => Ok(Self { mesh, bulges }),
            0 => Err(NotSolid::Empty),
            open => Err(NotSolid::Open(open)),
        }
    }

    /// For a mesh that the caller has just shown to be closed and outward-facing.
    pub(crate) fn from_checked(mesh: Mesh) -> Self {
        Self { mesh, bulges: Vec::new() }
    }

    pub fn mesh(&self) -> &Mesh {
        &self.mesh
    }

    pub(crate) fn paint(&mut self, color: Color) {
        self.mesh.paint(color);
    }

    /// Maps the solid by a matrix that can be inverted.
    pub(crate) fn stretch(&mut self, matrix: &Mat3) {
        self.mesh.stretch(matrix);
        for bulges in &mut self.bulges {
            *bulges = bulges.map(|bulge| (*matrix * Vec3::from_array(bulge.map(f64::from))).as_vec3().to_array());
            if matrix.determinant() < 0.0 {
                bulges.swap(0, 2);
            }
        }
    }

    /// The mass properties at a density of 1, over the curved surface where there is one.
    pub fn mass_properties(&self) -> MassProperties {
        let mut integrator = Integrator::new(self.mesh.bounds().center());
        self.integrate(&mut integrator);
        integrator.finish()
    }

    pub(crate) fn integrate(&self, integrator: &mut Integrator) {
        let origin = integrator.origin;
        let batches = self.per_batch([0.0; 10], |moments: &mut Moments, patch| {
            patch.sample(origin, |point, area| {
                for (total, term) in moments.iter_mut().zip(point_moments(point, point.dot(area))) {
                    *total += term;
                }
            });
        });
        // A monomial of degree k integrates to its flux along r, over 3 + k.
        const DIVISORS: Moments = [3.0, 4.0, 4.0, 4.0, 5.0, 5.0, 5.0, 5.0, 5.0, 5.0];
        for flux in batches {
            integrator.add(&std::array::from_fn(|k| flux[k] / DIVISORS[k]));
        }
    }

    pub fn area(&self) -> f64 {
        self.per_batch(0.0, |total, patch| patch.sample(Vec3::ZERO, |_, area| *total += area.length())).iter().sum()
    }

    fn per_batch<T: Copy + Send + Sync>(&self, zero: T, add: impl Fn(&mut T, Patch) + Sync) -> Vec<T> {
        let count = self.mesh.triangles.len();
        let batch = |first: usize| {
            let mut total = zero;
            for triangle in first..count.min(first + BATCH) {
                let bulges = self.bulges.get(triangle).filter(|bulges| **bulges != Bulges::default());
                add(&mut total, Patch { corners: self.mesh.corners(triangle), bulges });
            }
            total
        };
        (0..count).into_par_iter().step_by(BATCH).map(batch).collect()
    }
}

/// The volume that flat triangles enclose: negative if they face inward, meaningless if they are open.
pub fn signed_volume(mesh: &Mesh) -> f64 {
    let Some(&[first, ..]) = mesh.triangles.first() else { return 0.0 };
    let origin = mesh.vertices[first as usize];
    let cone = |triangle| (mesh.corners(triangle)[0] - origin).dot(mesh.area_vector(triangle));
    (0..mesh.triangles.len()).map(cone).sum::<f64>() / 3.0
}

/// What bulges add to the volume, to first order.
fn bulge_volume(mesh: &Mesh, bulges: &[Bulges]) -> f64 {
    bulges.iter().enumerate().map(|(triangle, bulges)| mean_bulge(bulges).dot(mesh.area_vector(triangle))).sum()
}

/// A flat or curved triangle.
struct Patch<'a> {
    corners: [Vec3; 3],
    bulges: Option<&'a Bulges>,
}

impl Patch<'_> {
    /// Visits quadrature points, measured from `origin`, with their share of the area vector.
    fn sample(&self, origin: Vec3, mut visit: impl FnMut(Vec3, Vec3)) {
        let [a, b, c] = self.corners.map(|corner| corner - origin);
        let Some(bulges) = self.bulges else {
            let area = (b - a).cross(c - a) / 6.0;
            for twice_midpoint in [a + b, b + c, c + a] {
                visit(twice_midpoint * 0.5, area);
            }
            return;
        };
        // A side's term peaks at 1/4 and the bubble's at 1/27, so these factors of 4 and 27 make each peak its bulge.
        let [ab, bc, ca, bubble] = bulges.map(|bulge| Vec3::from_array(bulge.map(f64::from)) * 4.0);
        let bubble = bubble * 6.75;
        for (weights, share) in quadrature() {
            let [wa, wb, wc] = weights.to_array();
            let point = a * wa + b * wb + c * wc + ab * (wa * wb) + bc * (wb * wc) + (ca + bubble * wb) * (wc * wa);
            let toward_b = b - a + (ab + bubble * wc) * (wa - wb) + (bc - ca) * wc;
            let toward_c = c - a + (ca + bubble * wb) * (wa - wc) + (bc - ab) * wb;
            visit(point, toward_b.cross(toward_c) * (share * 0.5));
        }
    }
}
