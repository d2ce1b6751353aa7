//! Covering one part with colliders.

use assetbuild_commands::Answer;
use assetbuild_commands::decompose::cover;
use assetbuild_geometry::Placed;
use assetbuild_geometry::collision::{FEWEST_VERTICES, Family, Kinds, Method};
use assetbuild_geometry::math::rpy_from_rotation;
use assetbuild_model::Unwatched;
use assetbuild_parts::CollisionSettings;

use super::geometry::{Geometry, Mesh};
use super::messages::{Error, Message};
use super::work::{count, length, run};

/// What new colliders are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ColliderMethod {
    /// Convex hulls.
    #[default]
    Decompose,
    /// Boxes, spheres, capsules and cylinders.
    Primitives,
    /// Spheres alone, as motion planners want them.
    Spheres,
}

impl ColliderMethod {
    pub(crate) fn family(self) -> Family {
        match self {
            Self::Decompose => Family::Hulls,
            Self::Primitives => Family::Primitives(Kinds::ALL),
            Self::Spheres => Family::Primitives(Kinds::SPHERES),
        }
    }
}

/// What [`fit_colliders`] may spend, and how close it is to come.
#[derive(Clone, Debug, Default)]
pub struct ColliderOptions {
    method: ColliderMethod,
    tolerance: Option<f64>,
    max_shapes: Option<usize>,
    max_vertices: Option<usize>,
    probe: Option<f64>,
    shell: Option<f64>,
    unit: Option<f64>,
    jobs: usize,
}

impl ColliderOptions {
    /// The command's defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// The default is convex hulls.
    pub fn method(self, method: ColliderMethod) -> Self {
        Self { method, ..self }
    }

    /// How far the colliders may stand off the solid, in m. The default is 1% of the diagonal.
    pub fn tolerance(self, metres: f64) -> Self {
        Self { tolerance: Some(metres), ..self }
    }

    /// A hard limit of up to 1,024, which wins over the tolerance. The default is 16.
    pub fn max_shapes(self, count: usize) -> Self {
        Self { max_shapes: Some(count), ..self }
    }

    /// A hard limit for each hull, of up to 1,024. The default is 64.
    pub fn max_vertices(self, count: usize) -> Self {
        Self { max_vertices: Some(count), ..self }
    }

    /// The diameter of the smallest thing that will touch the part, in m. What it cannot reach needs no colliders.
    pub fn probe(self, metres: f64) -> Self {
        Self { probe: Some(metres), ..self }
    }

    /// Takes the surfaces for sheets of this thickness in m, and not for a solid with holes.
    pub fn shell(self, metres: f64) -> Self {
        Self { shell: Some(metres), ..self }
    }

    /// As for [`MeasureOptions::unit`](crate::MeasureOptions::unit).
    pub fn unit(self, metres: f64) -> Self {
        Self { unit: Some(metres), ..self }
    }

    /// The number of threads. The default, 0, uses every core. It never changes the result.
    pub fn jobs(self, threads: usize) -> Self {
        Self { jobs: threads, ..self }
    }

    fn settings(&self) -> Result<CollisionSettings, Error> {
        let usual = CollisionSettings::default();
        let max_shapes = count("max_shapes", self.max_shapes, 1..=CollisionSettings::MOST)?;
        let max_vertices = count("max_vertices", self.max_vertices, FEWEST_VERTICES..=CollisionSettings::MOST)?;
        Ok(CollisionSettings {
            method: match self.method.family() {
                Family::Hulls => Method::Decompose,
                Family::Primitives(kinds) => Method::Primitives(kinds),
            },
            tolerance: length("tolerance", self.tolerance)?,
            probe: length("probe", self.probe)?,
            max_hulls: max_shapes.unwrap_or(usual.max_hulls),
            max_vertices: max_vertices.unwrap_or(usual.max_vertices),
            ..usual
        })
    }
}

/// A primitive's kind and its lengths in m. It is centred on its origin, and a cylinder or a capsule lies along z.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Shape {
    /// A box.
    Box {
        /// The whole length of each side.
        size: [f64; 3],
    },
    /// A sphere.
    Sphere {
        /// Its radius.
        radius: f64,
    },
    /// A cylinder with a half sphere on each end.
    Capsule {
        /// Its radius.
        radius: f64,
        /// The length of the straight part, without the two caps.
        length: f64,
    },
    /// A cylinder with flat ends.
    Cylinder {
        /// Its radius.
        radius: f64,
        /// Its whole length.
        length: f64,
    },
}

/// A shape in the part's frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Primitive {
    /// What it is.
    pub shape: Shape,
    /// Its centre, in m.
    pub xyz: [f64; 3],
    /// Its roll, pitch and yaw about the fixed axes, in radians, as in URDF.
    pub rpy: [f64; 3],
}

impl Primitive {
    fn of(Placed { shape, pose }: &Placed) -> Self {
        use assetbuild_geometry::Shape as Fitted;
        let shape = match *shape {
            Fitted::Box { size } => Shape::Box { size: size.to_array() },
            Fitted::Sphere { radius } => Shape::Sphere { radius },
            Fitted::Capsule { radius, length } => Shape::Capsule { radius, length },
            Fitted::Cylinder { radius, length } => Shape::Cylinder { radius, length },
        };
        Self { shape, xyz: pose.translation.to_array(), rpy: rpy_from_rotation(pose.rotation).to_array() }
    }
}

/// The colliders that [`fit_colliders`] found, in the part's frame. A y-up file is first turned z-up.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Colliders {
    /// A convex mesh for each collider, in m.
    pub meshes: Vec<Mesh>,
    /// The exact shape that each mesh stands for. There are none for hulls.
    pub primitives: Vec<Primitive>,
    /// The farthest that any collider was measured to stand off the solid, in m.
    pub overshoot: f64,
    /// What was repaired, and whether the tolerance was missed.
    pub warnings: Vec<Message>,
}

/// Covers a STEP or mesh file, or a mesh in memory, with convex hulls or with primitives.
///
/// ```
/// let options = assetbuild::ColliderOptions::new().max_shapes(4);
/// let colliders = assetbuild::fit_colliders("assets/arm/finger.step", &options)?;
/// assert!(colliders.meshes.len() <= 4);
/// # Ok::<(), assetbuild::Error>(())
/// ```
///
/// # Errors
///
/// If the geometry cannot be read or lacks a unit, or an option is out of range.
pub fn fit_colliders(geometry: impl Into<Geometry>, options: &ColliderOptions) -> Result<Colliders, Error> {
    let settings = options.settings()?;
    let shell = length("shell", options.shell)?;
    let source = geometry.into().into_source(options.unit)?;
    let (covering, warnings) = run(options.jobs, || {
        let answer = Answer::of(|| {
            let mut covering = cover(&source, &settings, shell, None, &Unwatched)?;
            let warnings = std::mem::take(&mut covering.warnings);
            Ok(Answer::new(covering, warnings))
        });
        answer.about(&source.path)
    })?;
    Ok(Colliders {
        meshes: covering.meshes.into_iter().map(Mesh::of).collect(),
        primitives: covering.shapes.iter().map(Primitive::of).collect(),
        overshoot: covering.report.overshoot,
        warnings,
    })
}
