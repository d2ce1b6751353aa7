//! How a part is to be read, filled, covered and drawn. Every figure is in SI.
//!
//! What is serialised goes into cache keys, so paths and places are left out.

use std::path::PathBuf;
use std::sync::Arc;

use assetbuild_geometry::collision::{Family, Method, Region};
use assetbuild_geometry::{Mesh, Placed, Vec3};
use assetbuild_model::Place;
use serde::{Serialize, Serializer};

use crate::pieces::Piece;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Source {
    #[serde(skip)]
    pub path: PathBuf,
    #[serde(skip)]
    pub place: Option<Place>,
    /// Metres in one length of a file that has no unit of its own.
    pub unit: Option<f64>,
    /// The unit was given for this very file, so one of its own that differs deserves a warning.
    pub insists_on_unit: bool,
    /// The factor along each axis, once the file stands upright. A negative factor mirrors.
    pub scale: Vec3,
    /// Without repair a mesh is surfaces alone, which are quick to read and have no mass.
    pub repairs: bool,
    /// An image for every face that has texture coordinates.
    #[serde(skip)]
    pub texture: Option<PathBuf>,
    /// An OBJ file that a model held within itself. The path then only names it.
    #[serde(skip)]
    pub embedded: Option<Arc<Vec<u8>>>,
    /// Triangles that a caller holds in memory, which the path only names. No key has them, so no cached step may.
    #[serde(skip)]
    pub mesh: Option<Arc<Mesh>>,
    /// The one body of the file that is meant, read already.
    #[serde(serialize_with = "by_digest", skip_serializing_if = "Option::is_none")]
    pub piece: Option<Arc<Piece>>,
    /// Whether an OBJ file's material libraries count as empty, so that a missing one is no fault.
    #[serde(skip)]
    pub ignores_materials: bool,
    /// The file's axis that is to become z, in place of the one that its format names.
    pub up: Option<Vec3>,
}

fn by_digest<S: Serializer>(piece: &Option<Arc<Piece>>, out: S) -> Result<S::Ok, S::Error> {
    piece.as_ref().map(|piece| piece.digest).serialize(out)
}

impl Source {
    pub fn new(path: PathBuf) -> Self {
        Self {
            path,
            place: None,
            unit: None,
            insists_on_unit: false,
            scale: Vec3::ONE,
            repairs: true,
            texture: None,
            embedded: None,
            mesh: None,
            piece: None,
            ignores_materials: false,
            up: None,
        }
    }
}

/// Which of the space in and round a part's surfaces is material.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Interior {
    pub fill: Option<Fill>,
    pub wall: Option<Wall>,
    /// `None` adds solids up, and warns where they overlap.
    pub overlap: Option<Overlap>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Fill {
    Hull,
    Shell(f64),
    Winding,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Wall {
    pub thickness: f64,
    /// The share of the full density further in.
    pub infill: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Overlap {
    Add,
    Once,
}

impl Interior {
    /// Why these settings cannot go together, if they cannot.
    pub fn conflict(&self) -> Option<&'static str> {
        match (self.wall?, self.fill, self.overlap) {
            (_, Some(Fill::Shell(_) | Fill::Winding), _) => {
                Some("a wall needs a closed surface, which a fill by shell or winding does not give")
            }
            (_, _, Some(Overlap::Once)) => {
                Some("each solid has a wall of its own, so their overlap cannot be counted once")
            }
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct CollisionSettings {
    pub method: Method,
    /// With `None`, the tolerance is a share of the part's size.
    pub tolerance: Option<f64>,
    /// The diameter of the smallest thing that will touch the part. With `None`, all air counts as error.
    pub probe: Option<f64>,
    /// The most hulls, or the most primitives of a set.
    pub max_hulls: usize,
    pub max_vertices: usize,
    pub regions: Vec<Region>,
    pub keep_clear: Vec<Placed>,
}

impl CollisionSettings {
    /// The upper limit of both `max_hulls` and `max_vertices`.
    pub const MOST: usize = 1024;

    /// The shapes that a ladder is to be searched for, unless the method goes without one.
    pub(crate) fn family_of_ladder(&self) -> Option<Family> {
        match self.method {
            Method::Primitives(kinds) => Some(Family::Primitives(kinds)),
            Method::Decompose if self.probe.is_some() => Some(Family::Hulls),
            _ => None,
        }
    }

    pub fn shapes_mut(&mut self) -> impl Iterator<Item = &mut Placed> {
        let listed: &mut [Placed] = if let Method::Shapes(shapes) = &mut self.method { shapes } else { &mut [] };
        listed.iter_mut().chain(&mut self.keep_clear).chain(self.regions.iter_mut().map(|region| &mut region.place))
    }
}

impl Default for CollisionSettings {
    fn default() -> Self {
        Self {
            method: Method::Decompose,
            tolerance: None,
            probe: None,
            max_hulls: 16,
            max_vertices: 64,
            regions: Vec::new(),
            keep_clear: Vec::new(),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct VisualSettings {
    /// With `None`, the tolerance is a share of the part's size.
    pub tolerance: Option<f64>,
    pub max_triangles: Option<usize>,
    pub removes_hidden: bool,
    /// Bodies whose longest side is shorter are left out.
    pub min_size: f64,
}

impl VisualSettings {
    /// The lowest `max_triangles`: those of a box.
    pub const FEWEST_TRIANGLES: usize = 12;
}
