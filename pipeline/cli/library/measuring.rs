//! The mass properties of one part.

use assetbuild_commands::inertia::{Amount, InertiaRequest, inertia};
use assetbuild_model::Unwatched;
use assetbuild_parts::{Interior, Wall};

use super::geometry::Geometry;
use super::messages::{Error, Message};
use super::work::{length, run};

/// How to give a volume to a surface that is not closed.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Fill {
    /// All of its convex hull is material.
    Hull,
    /// What it mostly encloses is material.
    Winding,
    /// It stands for a sheet of this thickness, in m.
    Shell(f64),
}

/// How to count the volume that several solids share.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Overlap {
    /// It counts for each solid.
    Add,
    /// It counts once.
    Once,
}

/// What [`measure`] needs to know that the geometry does not say.
#[derive(Clone, Debug)]
pub struct MeasureOptions {
    amount: Amount,
    unit: Option<f64>,
    fill: Option<Fill>,
    wall: Option<Wall>,
    overlap: Option<Overlap>,
    jobs: usize,
}

impl MeasureOptions {
    fn with(amount: Amount) -> Self {
        Self { amount, unit: None, fill: None, wall: None, overlap: None, jobs: 0 }
    }

    /// For a part of the given density, in kg/m³.
    pub fn with_density(density: f64) -> Self {
        Self::with(Amount::Density(density))
    }

    /// For a part of uniform density and the given mass, in kg.
    pub fn with_mass(mass: f64) -> Self {
        Self::with(Amount::Mass(mass))
    }

    /// Metres in one length of geometry that has no unit of its own: 0.001 for millimetres. STL, OBJ and PLY need it,
    /// and a mesh in memory is in metres without it.
    pub fn unit(self, metres: f64) -> Self {
        Self { unit: Some(metres), ..self }
    }

    /// Fills a surface that is not closed, which is otherwise refused.
    pub fn fill(self, fill: Fill) -> Self {
        Self { fill: Some(fill), ..self }
    }

    /// Hollows each solid, as a printer does. It leaves walls of this thickness in m, and within them `infill` of the
    /// full density, from 0 to 1.
    pub fn wall(self, thickness: f64, infill: f64) -> Self {
        Self { wall: Some(Wall { thickness, infill }), ..self }
    }

    /// By default solids are added up. A mesh in memory then gets a warning if they overlap, and a file is not checked.
    pub fn overlap(self, rule: Overlap) -> Self {
        Self { overlap: Some(rule), ..self }
    }

    /// The number of threads. The default, 0, uses every core. It never changes the result.
    pub fn jobs(self, threads: usize) -> Self {
        Self { jobs: threads, ..self }
    }

    fn interior(&self) -> Result<Interior, Error> {
        if let Some(Wall { thickness, infill }) = self.wall {
            length("wall", Some(thickness))?;
            if !(0.0..=1.0).contains(&infill) {
                return Err(Error::new(format!("`infill` cannot be {infill}"), "give a share from 0 to 1"));
            }
        }
        if let Some(Fill::Shell(thickness)) = self.fill {
            length("shell", Some(thickness))?;
        }
        let fill = self.fill.map(|fill| match fill {
            Fill::Hull => assetbuild_parts::Fill::Hull,
            Fill::Winding => assetbuild_parts::Fill::Winding,
            Fill::Shell(thickness) => assetbuild_parts::Fill::Shell(thickness),
        });
        let overlap = self.overlap.map(|rule| match rule {
            Overlap::Add => assetbuild_parts::Overlap::Add,
            Overlap::Once => assetbuild_parts::Overlap::Once,
        });
        let interior = Interior { fill, wall: self.wall, overlap };
        match interior.conflict() {
            Some(cause) => Err(Error::new(cause, "leave out one of the two")),
            None => Ok(interior),
        }
    }
}

/// The mass properties of a part's solids together, along its own axes. A y-up file is first turned z-up.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Measurement {
    /// In m³.
    pub volume: f64,
    /// How far the volume may be off, in m³.
    pub volume_error: Option<f64>,
    /// In kg.
    pub mass: f64,
    /// In m, from the part's origin.
    pub center_of_mass: [f64; 3],
    /// The tensor about the centre of mass, in kg·m². The entry xy is −∫xy dm, as in URDF.
    pub inertia: [[f64; 3]; 3],
    /// What was repaired or left out.
    pub warnings: Vec<Message>,
}

/// Measures a STEP or mesh file, or a mesh in memory.
///
/// ```
/// use assetbuild::{MeasureOptions, Mesh};
///
/// let tetrahedron = Mesh {
///     vertices: vec![[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]],
///     faces: vec![[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]],
/// };
/// let part = assetbuild::measure(tetrahedron, &MeasureOptions::with_density(600.0))?;
/// assert!((part.mass - 100.0).abs() < 1e-9);
/// # Ok::<(), assetbuild::Error>(())
/// ```
///
/// # Errors
///
/// If the geometry cannot be read, lacks a unit or encloses no volume, or an option is not a positive number.
pub fn measure(geometry: impl Into<Geometry>, options: &MeasureOptions) -> Result<Measurement, Error> {
    let request = InertiaRequest {
        sources: vec![geometry.into().into_source(options.unit)?],
        amount: Some(options.amount),
        interior: options.interior()?,
        is_detailed: false,
        block: None,
    };
    let (measured, warnings) = run(options.jobs, || inertia(&request, &Unwatched))?;
    // The request has an amount, so the figures that need one are there.
    Ok(Measurement {
        volume: measured.total.volume,
        volume_error: measured.total.volume_error,
        mass: measured.total.mass.unwrap_or_default(),
        center_of_mass: measured.total.center_of_mass,
        inertia: measured.total.inertia.unwrap_or_default(),
        warnings,
    })
}
