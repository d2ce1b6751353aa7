//! STEP bytes to an assembly of solids. Internal to `assetbuild`, with no stable API.
//!
//! `syntax` finds and decodes records, `product` follows them to placed bodies, `shape` evaluates curves and
//! surfaces, and `brep` measures and meshes each body. `reader` does that for every file of an assembly.
//! Lengths are in metres from the moment that they are read.

mod brep;
mod error;
mod product;
mod reader;
mod references;
mod shape;
mod syntax;
mod tessellated;
mod units;

use assetbuild_geometry::Assembly;

pub use brep::{Fineness, MOST_DOUBT};
pub use error::{Error, USUAL_REMEDY};
pub use product::is_step_name;
pub use references::{SideFiles, TooManyFiles, side_files};

#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// With none, solids have their figures and may have no triangles.
    pub fineness: Option<Fineness>,
    pub colors: bool,
    pub rounds: bool,
    /// Metres in one length of a file that names no unit.
    pub unit: Option<f64>,
}

#[derive(Default)]
pub struct Reading {
    pub assembly: Assembly,
    /// Metres in each length unit that the bodies use, ascending.
    pub units: Vec<f64>,
    /// The distinct densities that the file states, in kg/m³.
    pub densities: Vec<f64>,
    pub warnings: Vec<String>,
}

/// Whether the bytes start as a STEP file does.
pub fn is_step(bytes: &[u8]) -> bool {
    syntax::after_magic(bytes).is_some()
}

pub fn read(bytes: &[u8], side_files: &SideFiles, options: &Options) -> Result<Reading, Error> {
    reader::Reader::new(options, side_files).read(bytes)
}
