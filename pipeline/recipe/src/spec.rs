//! A recipe, resolved: in SI, with defaults applied and names turned into indices.
//!
//! What is serialised goes into cache keys, so paths and places are left out.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;

use assetbuild_geometry::collision::{Method, Region};
use assetbuild_geometry::math::affine;
use assetbuild_geometry::{Affine, Color, MassProperties, Mirror, Placed, Pose, Round, Shape, Vec3};
use assetbuild_model::{Contact, Format, MeshFormat, MjcfAttributes, Outputs, PairRules, Place, Robot};
use serde::{Serialize, Serializer};

use crate::survey::Piece;

#[derive(Clone, Debug, Serialize)]
pub struct Recipe {
    /// Its links have no mass or geometry yet, and no pairs of them are known.
    pub robot: Robot,
    #[serde(skip)]
    pub place: Place,
    /// Only those that a link places.
    pub parts: Vec<Part>,
    /// One for each of the robot's.
    pub links: Vec<Link>,
    #[serde(skip)]
    pub joint_places: Vec<Place>,
    #[serde(skip)]
    pub loop_places: Vec<Place>,
    pub pair_rules: PairRules,
    pub expect_mass: Option<Expectation>,
    pub waivers: Vec<Waiver>,
    pub outputs: Outputs,
    /// The format of the model that it stands for, unless someone wrote it.
    pub converted_from: Option<Format>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Waiver {
    pub code: &'static str,
    /// `None` for every link.
    pub links: Option<BTreeSet<String>>,
    pub reason: String,
    /// `None` within an instance, where another use of the file may need it.
    #[serde(skip)]
    pub place: Option<Place>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Placement {
    /// An index into the recipe's parts, and its frame in the link's.
    pub part: usize,
    pub pose: Pose,
    /// By [`Mirror::OF_PARTS`], before it is placed.
    pub is_mirrored: bool,
}

impl Placement {
    pub fn affine(&self) -> Affine {
        affine(&self.pose) * if self.is_mirrored { Mirror::OF_PARTS.affine() } else { Affine::IDENTITY }
    }

    /// A frame of the part's, in the link's.
    pub fn carry(&self, pose: &Pose) -> Pose {
        self.pose * if self.is_mirrored { Mirror::OF_PARTS.between(pose) } else { *pose }
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Link {
    pub name: String,
    #[serde(skip)]
    pub place: Place,
    pub parts: Vec<Placement>,
    /// By index into `parts`, the path of each that comes from an assembly.
    #[serde(skip)]
    pub occurrences: BTreeMap<usize, String>,
    /// The bores and shafts of those, in the link's frame, each with the text that names it.
    #[serde(skip)]
    pub rounds: Vec<(Round, String)>,
    /// One set of hulls for all of its parts, in place of their own.
    pub budget: Option<Fitting>,
    pub expect_mass: Option<Expectation>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Expectation {
    pub mass: f64,
    pub tolerance: f64,
    #[serde(skip)]
    pub place: Place,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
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

#[derive(Clone, Debug, PartialEq, Serialize)]
pub enum Origin {
    File(Source),
    Shape(Shape),
}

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
    /// Along each axis, once it stands upright. A negative factor mirrors.
    pub scale: Vec3,
    /// Without repair a mesh is surfaces alone, which are quick to read and have no mass.
    pub repairs: bool,
    /// An image for every face that has texture coordinates.
    #[serde(skip)]
    pub texture: Option<PathBuf>,
    /// An OBJ file that a model held within itself. The path then only names it.
    #[serde(skip)]
    pub embedded: Option<Arc<Vec<u8>>>,
    /// The one body of the file that is meant, read already.
    #[serde(serialize_with = "by_digest", skip_serializing_if = "Option::is_none")]
    pub piece: Option<Arc<Piece>>,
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
            piece: None,
            up: None,
        }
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

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Collision {
    /// Only a list of shapes can lack one.
    pub origin: Option<Origin>,
    pub fitting: Fitting,
    pub mjcf_attributes: MjcfAttributes,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Fitting {
    pub settings: CollisionSettings,
    /// Bodies whose longest side is shorter are left out.
    pub min_size: f64,
    /// A missed tolerance is an error.
    pub is_strict: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct CollisionSettings {
    pub method: Method,
    /// `None` is a share of the part's size.
    pub tolerance: Option<f64>,
    pub max_hulls: usize,
    pub max_vertices: usize,
    pub regions: Vec<Region>,
    pub keep_clear: Vec<Placed>,
}

impl CollisionSettings {
    /// The upper limit of both `max_hulls` and `max_vertices`.
    pub const MOST: usize = 1024;

    pub(crate) fn shapes_mut(&mut self) -> impl Iterator<Item = &mut Placed> {
        let listed: &mut [Placed] = if let Method::Shapes(shapes) = &mut self.method { shapes } else { &mut [] };
        listed.iter_mut().chain(&mut self.keep_clear).chain(self.regions.iter_mut().map(|region| &mut region.place))
    }
}

impl Default for CollisionSettings {
    fn default() -> Self {
        let (regions, keep_clear) = Default::default();
        Self { method: Method::Decompose, tolerance: None, max_hulls: 16, max_vertices: 64, regions, keep_clear }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Visual {
    pub origin: Origin,
    pub settings: VisualSettings,
    pub format: MeshFormat,
    /// A tolerance that the budget of triangles misses is an error.
    pub is_strict: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct VisualSettings {
    /// `None` is a share of the part's size.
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
