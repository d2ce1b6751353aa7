//! A recipe, resolved: in SI, with defaults applied and names turned into indices.
//!
//! What is serialised goes into cache keys, so paths and places are left out.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use assetbuild_geometry::collision::Family;
use assetbuild_geometry::math::affine;
use assetbuild_geometry::{Affine, Color, MassProperties, Mirror, Pose, Round, Shape, Vec3};
use assetbuild_model::{Code, Contact, Format, MeshFormat, MjcfAttributes, Outputs, PairRules, Place, Robot};
pub use assetbuild_parts::{CollisionSettings, Fill, Interior, Overlap, Source, VisualSettings, Wall};
use serde::Serialize;

use crate::assembly::layout::Layout;

#[derive(Clone, Debug, Serialize)]
pub struct Recipe {
    /// The robot, whose links have no mass or geometry yet, and no pairs of them are known.
    pub robot: Robot,
    #[serde(skip)]
    pub place: Place,
    /// The parts that some link places.
    pub parts: Vec<Part>,
    /// One entry for each of the robot's links.
    pub links: Vec<Link>,
    #[serde(skip)]
    pub joint_places: Vec<Place>,
    #[serde(skip)]
    pub loop_places: Vec<Place>,
    pub pair_rules: PairRules,
    /// One set of colliders for the whole robot, in place of those of its parts.
    pub budget: Option<Budget>,
    pub expect_mass: Option<Expectation>,
    pub waivers: Vec<Waiver>,
    pub outputs: Outputs,
    /// The format of the model's file that this recipe stands for, or `None` for a written recipe.
    pub converted_from: Option<Format>,
    /// How its own `assembly` is divided, if it has one.
    #[serde(skip)]
    pub layout: Option<Arc<Layout>>,
}

/// The top-level `collision`.
#[derive(Clone, Debug, Serialize)]
pub struct Budget {
    pub family: Family,
    /// The most colliders of all links together. With `None`, each link gets the fewest that meet the tolerance.
    pub max_shapes: Option<usize>,
    pub tolerance: Option<f64>,
    /// The diameter of the smallest thing that will touch the robot.
    pub probe: Option<f64>,
    pub max_vertices: usize,
    /// Bodies whose longest side is shorter are left out.
    pub min_size: f64,
    /// A missed tolerance is an error.
    pub is_strict: bool,
    #[serde(skip)]
    pub places: BudgetPlaces,
}

/// Where a recipe states each. They are `None` for a budget that comes from a command.
#[derive(Clone, Debug, Default)]
pub struct BudgetPlaces {
    pub max_shapes: Option<Place>,
    pub probe: Option<Place>,
}

impl Budget {
    /// The upper limit of `max_shapes`.
    pub const MOST_SHAPES: usize = 10_000;

    /// A budget that states nothing but its family.
    pub fn of(family: Family) -> Self {
        Self {
            family,
            max_shapes: None,
            tolerance: None,
            probe: None,
            max_vertices: CollisionSettings::default().max_vertices,
            min_size: 0.0,
            is_strict: false,
            places: BudgetPlaces::default(),
        }
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Waiver {
    pub code: Code,
    /// The links whose findings are waived, or `None` for every link.
    pub links: Option<BTreeSet<String>>,
    pub reason: String,
    /// Where to report that the waiver is unused. It is `None` within an instance, as another use of the file may
    /// need the waiver.
    #[serde(skip)]
    pub place: Option<Place>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Placement {
    /// An index into the recipe's parts.
    pub part: usize,
    /// The part's frame in the link's.
    pub pose: Pose,
    /// The part is mirrored by [`Mirror::OF_PARTS`] before it is placed.
    pub is_mirrored: bool,
}

impl Placement {
    pub fn affine(&self) -> Affine {
        affine(&self.pose) * if self.is_mirrored { Mirror::OF_PARTS.affine() } else { Affine::IDENTITY }
    }

    /// Takes a frame from the part's coordinates to the link's.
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
    /// By index into `parts`, the path of each part that comes from an assembly.
    #[serde(skip)]
    pub occurrences: BTreeMap<usize, String>,
    /// The bores and shafts of those parts.
    #[serde(skip)]
    pub rounds: Vec<NamedRound>,
    /// One set of hulls for all of its parts, in place of their own.
    pub budget: Option<Fitting>,
    /// Whether its own `collision` says how it is to be covered, so that the robot's budget leaves it alone.
    pub chooses_colliders: bool,
    pub expect_mass: Option<Expectation>,
    /// The volume that its parts share, once a build has measured that.
    pub overlap: Option<f64>,
}

/// A bore or a shaft of a part that comes from an assembly.
#[derive(Clone, Debug)]
pub struct NamedRound {
    /// In the link's frame.
    pub round: Round,
    /// The line of a recipe that names it.
    pub text: String,
    /// An index into the link's `parts`, and one into the rounds of that part's solid.
    pub placement: usize,
    pub index: usize,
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
    /// The part's geometry. Only a part with [`Mass::Inertial`], or with no mass, can lack it.
    pub origin: Option<Origin>,
    pub mass: Mass,
    /// A measured centre, which replaces the geometry's.
    pub center: Option<Vec3>,
    pub interior: Interior,
    pub collision: Option<Collision>,
    pub visual: Option<Visual>,
    /// The recipe's colour, which wins over the file's.
    pub color: Option<Color>,
    /// The colour where neither the recipe nor the file has one.
    pub fallback_color: Color,
    pub contact: Contact,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub enum Origin {
    File(Source),
    Shape(Shape),
}

/// Where a part's mass comes from.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub enum Mass {
    /// Mass properties that are stated whole, in the part's frame.
    Inertial(MassProperties),
    /// A mass in kilograms. It is zero for a part that is only seen or touched.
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

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Collision {
    /// The geometry to cover. Only a list of shapes can lack it.
    pub origin: Option<Origin>,
    pub fitting: Fitting,
    /// If this is given for an exact hull, MJCF gets the file itself, as a mesh with these attributes.
    pub mjcf_mesh: Option<MjcfAttributes>,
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
pub struct Visual {
    pub origin: Origin,
    pub settings: VisualSettings,
    pub format: MeshFormat,
    pub mjcf_attributes: MjcfAttributes,
    /// A tolerance that the budget of triangles misses is an error.
    pub is_strict: bool,
}
