//! Closed surfaces and their mass properties.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::assembly::keeps_angles;
use crate::edges::EdgeTable;
use crate::mass::Integrator;
use crate::{Affine, Color, Flux, MassProperties, Mat3, Mesh};

/// Triangles summed on one thread. The number is fixed so that the order of the sums is.
const BATCH: usize = 1024;

/// A closed, outward-facing surface with a positive volume. Cavities face inward.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Solid {
    mesh: Mesh,
    /// `None` where the triangles are the true surface.
    true_shape: Option<Box<TrueShape>>,
    /// What the lids on holes in the mesh leave in doubt of its volume, in m³.
    lid_error: f64,
}

/// The figures of a curved shape that triangles only stand for.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct TrueShape {
    /// At a density of 1.
    pub body: MassProperties,
    pub area: f64,
    /// How far its volume may be off, in m³.
    pub volume_error: f64,
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum NotSolid {
    #[error("its surface is open along {0} edges")]
    Open(usize),
    #[error("it encloses no volume")]
    Empty,
}

impl Solid {
    pub fn new(mesh: Mesh) -> Result<Self, NotSolid> {
        match EdgeTable::new(&mesh.triangles).boundary().len() {
            0 if signed_volume(&mesh) > 0.0 => Ok(Self::from_checked(mesh)),
            0 => Err(NotSolid::Empty),
            open => Err(NotSolid::Open(open)),
        }
    }

    /// A solid that was measured on its true faces. Its mesh is closed, or else has only vertices where nothing but
    /// the figures is wanted.
    pub fn standing_for(true_shape: TrueShape, mesh: Mesh) -> Self {
        Self { mesh, true_shape: Some(Box::new(true_shape)), lid_error: 0.0 }
    }

    /// For a mesh that the caller has just shown to be closed and outward-facing.
    pub(crate) fn from_checked(mesh: Mesh) -> Self {
        Self { mesh, true_shape: None, lid_error: 0.0 }
    }

    pub(crate) fn with_lid_error(self, lid_error: f64) -> Self {
        Self { lid_error, ..self }
    }

    pub fn mesh(&self) -> &Mesh {
        &self.mesh
    }

    pub(crate) fn paint(&mut self, color: Color) {
        self.mesh.paint(color);
    }

    /// Maps the solid by a matrix that can be inverted.
    pub(crate) fn stretch(&mut self, matrix: &Mat3) {
        self.lid_error *= matrix.determinant().abs();
        let Some(shape) = &mut self.true_shape else { return self.mesh.stretch(matrix) };
        shape.body = shape.body.placed(&Affine::from_mat3(*matrix));
        shape.volume_error *= matrix.determinant().abs();
        if keeps_angles(matrix) {
            shape.area *= matrix.x_axis.length_squared();
            self.mesh.stretch(matrix);
        } else {
            // An uneven stretch changes the area as it does that of the triangles.
            let before = self.mesh.area();
            self.mesh.stretch(matrix);
            shape.area *= self.mesh.area() / before;
        }
    }

    /// The mass properties at a density of 1, of the true shape where there is one.
    pub fn mass_properties(&self) -> MassProperties {
        if let Some(shape) = &self.true_shape {
            return shape.body;
        }
        let mut integrator = Integrator::new(self.mesh.bounds().center());
        self.integrate_triangles(&mut integrator);
        integrator.finish()
    }

    pub(crate) fn integrate_triangles(&self, integrator: &mut Integrator) {
        let origin = integrator.origin;
        let count = self.mesh.triangles.len();
        let batch = |first: usize| {
            let mut flux = Flux::ZERO;
            for triangle in first..count.min(first + BATCH) {
                let [a, b, c] = self.mesh.corners(triangle);
                flux.add_triangle([a - origin, b - origin, c - origin]);
            }
            flux
        };
        let batches: Vec<Flux> = (0..count).into_par_iter().step_by(BATCH).map(batch).collect();
        for flux in batches {
            flux.add_to(integrator);
        }
    }

    pub fn area(&self) -> f64 {
        self.true_shape.as_ref().map_or_else(|| self.mesh.area(), |shape| shape.area)
    }

    /// How far the volume may be off, in m³. It is zero for a mesh that was closed as it came.
    pub fn volume_error(&self) -> f64 {
        self.true_shape.as_ref().map_or(self.lid_error, |shape| shape.volume_error)
    }
}

/// The volume that flat triangles enclose: negative if they face inward, meaningless if they are open.
pub fn signed_volume(mesh: &Mesh) -> f64 {
    let Some(&[first, ..]) = mesh.triangles.first() else { return 0.0 };
    let origin = mesh.vertices[first as usize];
    let cone = |triangle| (mesh.corners(triangle)[0] - origin).dot(mesh.area_vector(triangle));
    (0..mesh.triangles.len()).map(cone).sum::<f64>() / 3.0
}
