//! Tessellating and decimating one part.

use assetbuild_commands::mesh::surface;
use assetbuild_geometry::MOST_TRIANGLES;
use assetbuild_parts::VisualSettings;

use super::geometry::{Geometry, Mesh};
use super::messages::{Error, Message};
use super::work::{count, length, run};

/// How fine the triangles of [`mesh`] are.
#[derive(Clone, Debug, Default)]
pub struct MeshOptions {
    tolerance: Option<f64>,
    max_triangles: Option<usize>,
    unit: Option<f64>,
    jobs: usize,
}

impl MeshOptions {
    /// The command's defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// The largest distance from the true surface, in m. Zero keeps every triangle. The default is 0.1% of the diagonal.
    pub fn tolerance(self, metres: f64) -> Self {
        Self { tolerance: Some(metres), ..self }
    }

    /// A hard limit of at least 12, which wins over the tolerance.
    pub fn max_triangles(self, count: usize) -> Self {
        Self { max_triangles: Some(count), ..self }
    }

    /// As for [`MeasureOptions::unit`](crate::MeasureOptions::unit).
    pub fn unit(self, metres: f64) -> Self {
        Self { unit: Some(metres), ..self }
    }

    /// The number of threads. The default, 0, uses every core. It never changes the result.
    pub fn jobs(self, threads: usize) -> Self {
        Self { jobs: threads, ..self }
    }
}

/// The triangles that [`mesh`] made, with no colours. A y-up file is first turned z-up.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tessellation {
    /// The points, in m.
    pub vertices: Vec<[f64; 3]>,
    /// Indices into `vertices`, as in a [`Mesh`].
    pub faces: Vec<[u32; 3]>,
    /// The largest distance from the true surface that was measured, in m.
    pub deviation: f64,
    /// What was repaired or left out.
    pub warnings: Vec<Message>,
}

/// Tessellates a STEP file, or decimates a mesh.
///
/// ```
/// let options = assetbuild::MeshOptions::new().tolerance(0.2e-3);
/// let cup = assetbuild::mesh("assets/cup.step", &options)?;
/// assert!(cup.deviation <= 0.2e-3);
/// # Ok::<(), assetbuild::Error>(())
/// ```
///
/// # Errors
///
/// If the geometry cannot be read or lacks a unit, or an option is out of range.
pub fn mesh(geometry: impl Into<Geometry>, options: &MeshOptions) -> Result<Tessellation, Error> {
    if options.tolerance != Some(0.0) {
        length("tolerance", options.tolerance)?;
    }
    let max_triangles =
        count("max_triangles", options.max_triangles, VisualSettings::FEWEST_TRIANGLES..=MOST_TRIANGLES)?;
    let settings = VisualSettings { tolerance: options.tolerance, max_triangles, ..VisualSettings::default() };
    let source = geometry.into().into_source(options.unit)?;
    let (made, warnings) = run(options.jobs, || surface(&source, &settings))?;
    let Mesh { vertices, faces } = Mesh::of(made.mesh);
    Ok(Tessellation { vertices, faces, deviation: made.deviation, warnings })
}
