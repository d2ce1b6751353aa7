//! A recipe, resolved: in SI, with defaults applied and names turned into indices.
//!
//! What is serialised goes into cache keys, so paths and places are left out.

use std::path::PathBuf;

use assetbuild_geometry::{Color, MassProperties, Pose, Shape, Vec3};
use assetbuild_model::{Base, Contact, Frame, Joint, MeshFormat, NamedPose, Place};
use serde::Serialize;

#[derive(Clone, Debug, Serialize)]
pub struct Recipe {
    pub name: String,
    #[serde(skip)]
    pub place: Place,
    pub base: Base,
    /// Only those that a link places.
    pub parts: Vec<Part>,
    pub links: Vec<Link>,
    pub joints: Vec<Joint>,
    pub frames: Vec<Frame>,
    pub poses: Vec<NamedPose>,
    pub expect_mass: Option<Expectation>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Link {
    pub name: String,
    #[serde(skip)]
    pub place: Place,
    /// Each an index into the recipe's parts, and its frame in the link's.
    pub parts: Vec<(usize, Pose)>,
    pub expect_mass: Option<Expectation>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Expectation {
    pub mass: f64,
    pub tolerance: f64,
    #[serde(skip)]
    pub place: Place,
}

#[derive(Clone, Debug, Serialize)]
pub struct Part {
    pub name: String,
    #[serde(skip)]
    pub place: Place,
    /// Only a part with [`Mass::Inertial`], or with no mass, can lack one.
    pub origin: Option<Origin>,
    pub mass: Mass,
    /// A measured centre, which replaces the geometry's.
    pub center: Option<Vec3>,
    pub interior: Interior,
    pub collision: Option<Collision>,
    pub visual: Option<Visual>,
    /// The recipe's colour, which wins over the file's; and the colour where neither has one.
    pub color: Option<Color>,
    pub fallback_color: Color,
    pub contact: Contact,
}

#[derive(Clone, Debug, Serialize)]
pub enum Origin {
    File(Source),
    Shape(Shape),
}

#[derive(Clone, Debug, Serialize)]
pub struct Source {
    #[serde(skip)]
    pub path: PathBuf,
    #[serde(skip)]
    pub place: Option<Place>,
    /// Metres in one length of a file that has no unit of its own.
    pub unit: Option<f64>,
    /// The unit was given for this very file, so one of its own that differs deserves a warning.
    pub insists_on_unit: bool,
    pub scale: f64,
    /// The file's axis that is to become z, in place of the one that its format names.
    pub up: Option<Vec3>,
}

impl Source {
    pub fn new(path: PathBuf) -> Self {
        Self { path, place: None, unit: None, insists_on_unit: false, scale: 1.0, up: None }
    }
}

/// Where a part's mass comes from.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub enum Mass {
    /// In the part's frame.
    Inertial(MassProperties),
    /// Zero for a part that is only seen or touched.
    Measured(f64),
    Density(f64),
    Material {
        name: String,
        density: f64,
    },
    /// The density that the STEP file states.
    FileDensity,
}

impl Mass {
    pub fn is_zero(&self) -> bool {
        *self == Self::Measured(0.0)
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

#[derive(Clone, Debug, Serialize)]
pub struct Collision {
    pub origin: Origin,
    pub settings: CollisionSettings,
}

#[derive(Clone, Debug, Serialize)]
pub struct CollisionSettings {
    pub method: Method,
    /// `None` is a share of the part's size.
    pub tolerance: Option<f64>,
    pub max_hulls: usize,
    pub max_vertices: usize,
}

impl Default for CollisionSettings {
    fn default() -> Self {
        Self { method: Method::Decompose, tolerance: None, max_hulls: 16, max_vertices: 64 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Method {
    Hull,
    Decompose,
}

#[derive(Clone, Debug, Serialize)]
pub struct Visual {
    pub origin: Origin,
    pub settings: VisualSettings,
    pub format: MeshFormat,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct VisualSettings {
    /// `None` is a share of the part's size.
    pub tolerance: Option<f64>,
}
