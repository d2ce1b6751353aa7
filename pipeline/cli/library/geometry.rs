//! One part, as a caller gives it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use assetbuild_geometry::Vec3;
use assetbuild_parts::Source;

use super::messages::Error;
use super::work::length;

/// What stands for the file's name in the messages about a mesh that is in no file.
const NO_FILE: &str = "<mesh>";

/// Triangles in memory.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mesh {
    /// The points, in m unless an option gives another unit.
    pub vertices: Vec<[f64; 3]>,
    /// Indices into `vertices`, from 0. Each triangle runs anticlockwise when seen from outside.
    pub faces: Vec<[u32; 3]>,
}

impl Mesh {
    pub(crate) fn of(mesh: assetbuild_geometry::Mesh) -> Self {
        Self { vertices: mesh.vertices.into_iter().map(|vertex| vertex.to_array()).collect(), faces: mesh.triangles }
    }

    fn checked(self) -> Result<assetbuild_geometry::Mesh, Error> {
        let Self { vertices, faces } = self;
        if faces.is_empty() {
            return Err(Error::new("the mesh has no faces", "give at least one triangle"));
        }
        if let Some(index) = vertices.as_flattened().iter().position(|coordinate| !coordinate.is_finite()) {
            let cause = format!("vertex {} is {:?}", index / 3, vertices[index / 3]);
            return Err(Error::new(cause, "give finite numbers, with no NaN"));
        }
        let indices = faces.as_flattened();
        if let Some(index) = indices.iter().position(|&vertex| vertex as usize >= vertices.len()) {
            let cause = format!("face {} names vertex {}, of {}", index / 3, indices[index], vertices.len());
            return Err(Error::new(cause, "count the vertices from 0"));
        }
        Ok(assetbuild_geometry::Mesh::new(vertices.into_iter().map(Vec3::from_array).collect(), faces))
    }
}

/// A STEP or mesh file, or a [`Mesh`]. Any path converts into one, and so does a mesh.
///
/// A mesh in memory is checked and repaired just as one in a file is.
#[derive(Clone, Debug)]
pub struct Geometry(Origin);

#[derive(Clone, Debug)]
enum Origin {
    File(PathBuf),
    Memory(Mesh),
}

impl<P: AsRef<Path>> From<P> for Geometry {
    fn from(path: P) -> Self {
        Self(Origin::File(path.as_ref().to_owned()))
    }
}

impl From<Mesh> for Geometry {
    fn from(mesh: Mesh) -> Self {
        Self(Origin::Memory(mesh))
    }
}

impl Geometry {
    /// `unit` is the metres in one length, for geometry that has no unit of its own.
    pub(crate) fn into_source(self, unit: Option<f64>) -> Result<Source, Error> {
        let source = match self.0 {
            Origin::File(path) => Source::new(path),
            Origin::Memory(mesh) => Source { mesh: Some(Arc::new(mesh.checked()?)), ..Source::new(NO_FILE.into()) },
        };
        Ok(Source { unit: length("unit", unit)?, insists_on_unit: true, ..source })
    }
}
