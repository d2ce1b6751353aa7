//! What there is to show, in SI.

use std::collections::{BTreeMap, BTreeSet};

use assetbuild_geometry::math::affine;
use assetbuild_geometry::visual::Shaded;
use assetbuild_geometry::{Affine, Bounds, Color, Image, Pose, Round, Vec3};
use assetbuild_model::{Frame, Joint, Loop, Mimic, Robot};
use rayon::prelude::*;
use serde::Serialize;

use crate::{Finding, palette};

/// The colour scale reaches at least this many metres, so that rounding does not look like an error.
const LEAST_SCALE_TOP: f64 = 1e-4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Layer {
    Visuals,
    /// No item has this layer. It shows the visuals in the colours of [`Scene::link_color`].
    Links,
    Hulls,
    Error,
    Frames,
    Axes,
    Centers,
    Inertia,
    /// The shapes within which colliders must be tight, or absent.
    Regions,
}

impl Layer {
    pub const NAMED: [(&str, Self); 9] = [
        ("visuals", Self::Visuals),
        ("links", Self::Links),
        ("hulls", Self::Hulls),
        ("error", Self::Error),
        ("frames", Self::Frames),
        ("axes", Self::Axes),
        ("centers", Self::Centers),
        ("inertia", Self::Inertia),
        ("regions", Self::Regions),
    ];

    /// Markers lie within the parts, so they are drawn over them.
    pub fn is_marker(self) -> bool {
        !matches!(self, Self::Visuals | Self::Links | Self::Hulls | Self::Error)
    }

    /// The layer whose items this one shows.
    pub fn source(self) -> Self {
        if self == Self::Links { Self::Visuals } else { self }
    }
}

#[derive(Default)]
pub struct Scene {
    /// It gives the names, the masses and the kinematics. Its own geometry is not looked at.
    pub robot: Robot,
    /// Whether the masses are real. A bare CAD file has none, and its one link has a density of 1.
    pub has_masses: bool,
    pub surfaces: Vec<Surface>,
    pub images: Vec<Image>,
    pub items: Vec<Item>,
    pub parts: Vec<Part>,
    pub cylinders: Vec<Cylinder>,
    pub findings: Vec<Finding>,
    /// By link, the largest distance from the outside of its colliders to its solid, where that was measured.
    pub standoffs: BTreeMap<usize, f64>,
    /// By link, for those that have any.
    pub colliders: BTreeMap<usize, Colliders>,
    /// The links that the camera need not take in, such as the ground of a scene.
    pub backdrop: BTreeSet<usize>,
}

pub struct Surface {
    /// Without normals, its faces are flat.
    pub shaded: Shaded,
    /// Each vertex's distance from the solid in the error layer, and otherwise empty.
    pub standoffs: Vec<f64>,
}

/// A surface in its place on a link.
#[derive(Clone, Copy)]
pub struct Item {
    pub layer: Layer,
    pub link: usize,
    pub surface: usize,
    /// The surface's place in the link's frame, which keeps angles.
    pub placement: Affine,
    pub color: Color,
    pub part: Option<usize>,
    /// For a collider whose own part is not drawn, the part that it lies on.
    pub covers: Option<usize>,
}

impl Item {
    /// An item that belongs to no part.
    pub fn new(layer: Layer, link: usize, surface: usize, placement: Affine, color: Color) -> Self {
        Self { layer, link, surface, placement, color, part: None, covers: None }
    }
}

/// What is known of a link's colliders from its build.
pub struct Colliders {
    /// How many there are of each kind.
    pub words: String,
    /// The furthest that those which were fitted stand off the solid. The error layer only samples that.
    pub overshoot: f64,
}

/// One placing of a part.
#[derive(Default, Serialize)]
pub struct Part {
    pub link: usize,
    pub name: String,
    /// The part's path in its assembly.
    pub path: Option<String>,
    /// The name of the part's file.
    pub file: Option<String>,
    pub mass: Option<f64>,
    /// Where the mass came from, in words.
    pub mass_source: String,
    /// The recipe states its mass.
    pub is_weighed: bool,
    /// The volume within its surface, and for a part with walls that of its material.
    pub volume: Option<f64>,
    pub material_volume: Option<f64>,
    /// The thickness of its walls, and the share of the rest that is filled.
    pub wall: Option<f64>,
    pub infill: Option<f64>,
    /// What its open surface stands for, in words.
    pub fill: Option<String>,
    pub material: Option<String>,
    /// Its colliders and their measured error, in words.
    pub collision: Option<String>,
}

/// A bore or a shaft, in its link's frame.
#[derive(Serialize)]
pub struct Cylinder {
    pub part: usize,
    /// For a part of an assembly, its index among the rounds of that part.
    pub round: Option<usize>,
    pub center: [f64; 3],
    pub axis: [f64; 3],
    pub radius: f64,
    pub length: f64,
    pub is_bore: bool,
    /// What names it in a recipe.
    pub text: String,
}

impl Scene {
    pub fn add_surface(&mut self, shaded: Shaded) -> usize {
        self.surfaces.push(Surface { shaded, standoffs: Vec::new() });
        self.surfaces.len() - 1
    }

    /// `round` is in the frame of the part's link, and `text` names it in a recipe.
    pub fn add_round(&mut self, part: usize, index: Option<usize>, round: &Round, text: String) {
        let Round { center, axis, radius, length, is_bore } = *round;
        let [center, axis] = [center, axis].map(|vector| vector.to_array());
        self.cylinders.push(Cylinder { part, round: index, center, axis, radius, length, is_bore, text });
    }

    /// Takes in another scene, whose root is fixed at `pose` to the first link by a joint of that name.
    pub fn attach(&mut self, other: Self, name: &str, pose: Pose) {
        // The other scene's indices all move up by these counts.
        let links = self.robot.links.len();
        let joints = self.robot.joints.len();
        let parts = self.parts.len();
        let surfaces = self.surfaces.len();
        let images = self.images.len() as u32;
        let mount =
            Joint { name: name.to_owned(), child: links + other.robot.tree().root(), origin: pose, ..Joint::default() };
        let moved = |joint: Joint| {
            let mimic = joint.mimic.map(|mimic| Mimic { leader: joints + mimic.leader, ..mimic });
            Joint { parent: links + joint.parent, child: links + joint.child, mimic, ..joint }
        };
        let own = &mut self.robot;
        let more = other.robot;
        own.links.extend(more.links);
        own.joints.extend(more.joints.into_iter().map(moved).chain([mount]));
        own.rest.extend(more.rest.into_iter().chain([0.0]));
        own.frames.extend(more.frames.into_iter().map(|frame| Frame { link: links + frame.link, ..frame }));
        own.loops
            .extend(more.loops.into_iter().map(|each| Loop { links: each.links.map(|link| links + link), ..each }));
        for mut surface in other.surfaces {
            if let Some(image) = &mut surface.shaded.image {
                *image += images;
            }
            self.surfaces.push(surface);
        }
        self.items.extend(other.items.into_iter().map(|item| Item {
            link: links + item.link,
            surface: surfaces + item.surface,
            part: item.part.map(|part| parts + part),
            covers: item.covers.map(|part| parts + part),
            ..item
        }));
        self.parts.extend(other.parts.into_iter().map(|part| Part { link: links + part.link, ..part }));
        self.images.extend(other.images);
        self.standoffs.extend(other.standoffs.into_iter().map(|(link, standoff)| (links + link, standoff)));
        self.colliders.extend(other.colliders.into_iter().map(|(link, own)| (links + link, own)));
    }

    /// An item's colour in the layer of links. A bare CAD file has only one link, so there each part has its own.
    pub(crate) fn link_color(&self, item: &Item) -> Color {
        let index = if self.has_masses { item.link } else { item.part.unwrap_or(0) };
        palette::distinct_color(index)
    }

    /// The name and the colour of each link that has visuals. There are none for a bare CAD file.
    pub(crate) fn link_key(&self) -> Vec<(&str, Color)> {
        let mut key = BTreeMap::new();
        if self.has_masses {
            for item in self.items.iter().filter(|item| item.layer == Layer::Visuals) {
                key.insert(item.link, (self.robot.links[item.link].name.as_str(), self.link_color(item)));
            }
        }
        key.into_values().collect()
    }

    /// An item's vertices, with its link at `pose`.
    pub(crate) fn points(&self, item: &Item, pose: &Pose) -> impl Iterator<Item = Vec3> + use<'_> {
        let placement = affine(pose) * item.placement;
        self.surfaces[item.surface].shaded.mesh.vertices.iter().map(move |&vertex| placement.transform_point3(vertex))
    }

    /// The box round the visuals and the colliders, or round the links' origins where there are none.
    pub(crate) fn bounds(&self, poses: &[Pose]) -> Bounds {
        self.bounds_of(poses, |_| true)
    }

    /// The same for the links that pass a test.
    pub(crate) fn bounds_of(&self, poses: &[Pose], test: impl Fn(usize) -> bool + Sync) -> Bounds {
        let is_solid = |item: &&Item| matches!(item.layer, Layer::Visuals | Layer::Hulls) && test(item.link);
        let solid = self.items.par_iter().filter(is_solid);
        let bounds =
            solid.map(|item| Bounds::of(self.points(item, &poses[item.link]))).reduce(Bounds::default, Bounds::union);
        if bounds.is_empty() { Bounds::of(poses.iter().map(|pose| pose.translation)).grown(0.1) } else { bounds }
    }

    /// The standoff at the top of the colour scale, in metres.
    pub(crate) fn scale_top(&self) -> Option<f64> {
        self.standoffs.values().copied().reduce(f64::max).map(|largest| largest.max(LEAST_SCALE_TOP))
    }
}
