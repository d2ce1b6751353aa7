//! What one search covers: a link, or several that are fixed together.

use assetbuild_digest::Digest;
use assetbuild_geometry::collision::{Duty, Family, Patch, Primitive, Region, Skin, Solidity};
use assetbuild_geometry::math::affine;
use assetbuild_geometry::{Affine, Bounds, Mat3, Mesh, Placed, Pose, Quat, Shape, Vec3};
use assetbuild_model::{Contact, Diagnostic, Format, MjcfAttributes, SensorKind};
use assetbuild_parts::collision::patch;
use assetbuild_recipe::{Collision, CollisionSettings, Placement, Recipe};
use serde::Serialize;

use super::duties::duties;
use super::limits::part_corners;
use super::plans::{Plan, replaceable};
use crate::geometry::budgets::{primitives, without_small_bodies};
use crate::geometry::results::Results;
use crate::step::{Done, Stage};

/// Links that are fixed together share their colliders if the budget has fewer than this many for each link.
const AMPLE_SHAPES_PER_LINK: usize = 3;
/// Places and directions are rounded to one part in this many, so that links which are alike get one search.
const ROUNDING_STEPS: f64 = 1e9;

/// Links with all that they are to be covered for. The coordinates are those of their first part, so that they are the
/// same for each of a robot's legs, mirrored or not.
pub(super) struct Body<'a> {
    pub links: Vec<usize>,
    /// For each of the links, where the first part is in its frame.
    pub frames: Vec<Placement>,
    pub skins: Vec<BodySkin<'a>>,
    pub regions: Vec<Region>,
    pub keep_clear: Vec<Placed>,
    pub duty: Option<Duty>,
    /// A box that holds it.
    pub bounds: Bounds,
}

/// The parts of a body that have one kind of surface.
#[derive(Serialize)]
pub(super) struct BodySkin<'a> {
    #[serde(skip)]
    pub surface: Surface,
    pieces: Vec<Piece<'a>>,
}

impl BodySkin<'_> {
    /// The name of its part, if it is all of one.
    pub fn only_part(&self) -> Option<&str> {
        let first = self.pieces.first()?.part;
        self.pieces.iter().all(|piece| piece.part == first).then_some(first)
    }
}

/// What colliders must have in common in order to be shared.
#[derive(Clone, PartialEq)]
pub(super) struct Surface {
    pub contact: Contact,
    pub mjcf_attributes: MjcfAttributes,
    /// A link that must have colliders of its own.
    only_for: Option<usize>,
}

#[derive(Serialize)]
struct Piece<'a> {
    #[serde(skip)]
    part: &'a str,
    form: Form<'a>,
    /// An index into the body's links.
    owner: usize,
    min_size: f64,
}

#[derive(Serialize)]
enum Form<'a> {
    Primitive(Placed),
    Mesh {
        digest: Digest,
        placement: [f64; 12],
        #[serde(skip)]
        step: &'a Done,
    },
}

/// The bodies that a plan covers. `results` must hold the surfaces of their parts.
pub(super) fn bodies<'a>(recipe: &'a Recipe, plan: &Plan, results: &'a Results) -> Vec<Body<'a>> {
    let robot = &recipe.robot;
    let tree = robot.tree();
    let poses = tree.link_poses(robot.poses.first().map_or(&robot.rest, |pose| &pose.positions));
    let duties = duties(robot, &tree, &poses);
    let has_parts = |link: usize| placed_parts(recipe, plan, link).next().is_some();
    let sharing: Vec<usize> = tree.order.iter().copied().filter(|&link| plan.shares[link] && has_parts(link)).collect();
    let is_tight = plan.budget.max_shapes.is_some_and(|most| most < AMPLE_SHAPES_PER_LINK * sharing.len());

    let mut members = vec![Vec::new(); robot.links.len()];
    for link in sharing {
        let is_wheel = matches!(duties[tree.anchors[link]], Some(Duty::Wheel { .. }));
        members[if is_tight || is_wheel || plan.format.is_some() { tree.anchors[link] } else { link }].push(link);
    }
    // The writer for MJX replaces a wheel's cylinder by a sphere, which rolls alike.
    let has_cylinders = match plan.budget.family {
        Family::Hulls => true,
        Family::Primitives(kinds) => kinds.contains(Primitive::Cylinder) || plan.format == Some(Format::Mjx),
    };
    let mut bodies = Vec::new();
    for links in members.into_iter().filter(|links| !links.is_empty()) {
        let duty = duties[tree.anchors[links[0]]].filter(|duty| has_cylinders || !matches!(duty, Duty::Wheel { .. }));
        bodies.extend(Body::new(links, duty, &poses, recipe, plan, results));
    }
    bodies
}

/// The parts of a link that a plan covers.
fn placed_parts<'a>(
    recipe: &'a Recipe,
    plan: &Plan,
    link: usize,
) -> impl Iterator<Item = (&'a Placement, &'a Collision)> + use<'a> {
    // cuRobo has nothing but spheres, so no part can stay as it is.
    let takes_all = plan.format == Some(Format::Curobo);
    recipe.links[link].parts.iter().filter_map(move |placed| {
        let part = &recipe.parts[placed.part];
        Some((placed, if takes_all { part.collision.as_ref()? } else { replaceable(part, recipe)? }))
    })
}

fn rounded(vector: Vec3) -> Vec3 {
    (vector * ROUNDING_STEPS).round() / ROUNDING_STEPS + 0.0
}

fn rounded_placement(placement: Affine) -> Affine {
    let Affine { matrix3: Mat3 { x_axis, y_axis, z_axis }, translation } = placement;
    Affine::from_cols(rounded(x_axis), rounded(y_axis), rounded(z_axis), rounded(translation))
}

/// A primitive after a placement, which may mirror it. Every primitive is its own mirror image.
fn moved(placed: &Placed, placement: Affine) -> Placed {
    let Affine { matrix3: Mat3 { x_axis, z_axis, .. }, translation } =
        rounded_placement(placement * affine(&placed.pose));
    let rotation = Quat::from_mat3(&Mat3::from_cols(x_axis, z_axis.cross(x_axis), z_axis)).normalize();
    Placed { shape: placed.shape, pose: Pose::from_parts(translation, rotation) }
}

/// Whether something depends on which link it is that touches: a touch sensor, or a pair that is kept colliding.
fn needs_own_colliders(recipe: &Recipe, link: usize) -> bool {
    let robot = &recipe.robot;
    let mut touch_sensors = robot.sensors.iter().filter(|sensor| matches!(sensor.kind, SensorKind::Touch { .. }));
    touch_sensors.any(|sensor| robot.frames[sensor.target].link == link)
        || recipe.pair_rules.keep.iter().any(|pair| pair.contains(&link))
        || !robot.links[link].passthrough.mjcf_attributes.is_empty()
}

impl<'a> Body<'a> {
    /// `duty` and `poses` are in the root's frame. The result is `None` if the links have nothing to cover.
    fn new(
        links: Vec<usize>,
        duty: Option<Duty>,
        poses: &[Pose],
        recipe: &'a Recipe,
        plan: &Plan,
        results: &'a Results,
    ) -> Option<Self> {
        let (first, _) = placed_parts(recipe, plan, links[0]).next()?;
        let from_root = (affine(&poses[links[0]]) * first.affine()).inverse();
        let frame_in = |&link: &usize| {
            let between = if link == links[0] { Pose::IDENTITY } else { poses[link].inverse() * poses[links[0]] };
            Placement { pose: between * first.pose, ..*first }
        };
        let point = |point: Vec3| rounded(from_root.transform_point3(point));
        let direction = |direction: Vec3| rounded(from_root.transform_vector3(direction));
        let mut body = Self {
            frames: links.iter().map(frame_in).collect(),
            links: links.clone(),
            skins: Vec::new(),
            regions: Vec::new(),
            keep_clear: Vec::new(),
            bounds: Bounds::default(),
            duty: duty.map(|duty| with_positive_axis(duty.mapped(point, direction))),
        };
        for (owner, link) in links.into_iter().enumerate() {
            let from_link = from_root * affine(&poses[link]);
            let own_budget = recipe.links[link].budget.as_ref();
            if let Some(own) = own_budget {
                body.add_places(&own.settings, from_link);
            }
            let least_size = plan.budget.min_size.max(own_budget.map_or(0.0, |own| own.min_size));
            let only_for = needs_own_colliders(recipe, link).then_some(link);
            for (placed, collision) in placed_parts(recipe, plan, link) {
                let placement = from_link * placed.affine();
                let corners = part_corners(collision, placed.part, results);
                body.bounds =
                    body.bounds.union(Bounds::of(corners.into_iter().map(|corner| placement.transform_point3(corner))));
                body.add_places(&collision.fitting.settings, placement);
                let mut surface = Surface { contact: Contact::default(), mjcf_attributes: Vec::new(), only_for: None };
                // A planner knows no friction.
                if plan.format != Some(Format::Curobo) {
                    let attributes = collision.mjcf_attributes.iter().filter(|(attribute, _)| attribute != "name");
                    let contact = recipe.parts[placed.part].contact;
                    surface = Surface { contact, mjcf_attributes: attributes.cloned().collect(), only_for };
                }
                for form in forms(collision, placed.part, placement, least_size, results) {
                    body.add_piece(
                        &surface,
                        Piece { part: &recipe.parts[placed.part].name, form, owner, min_size: least_size },
                    );
                }
            }
        }
        if body.skins.is_empty() { None } else { Some(body) }
    }

    fn add_places(&mut self, settings: &CollisionSettings, placement: Affine) {
        let regions = settings.regions.iter();
        self.regions.extend(regions.map(|region| Region { place: moved(&region.place, placement), ..*region }));
        self.keep_clear.extend(settings.keep_clear.iter().map(|shape| moved(shape, placement)));
    }

    fn add_piece(&mut self, surface: &Surface, piece: Piece<'a>) {
        match self.skins.iter_mut().find(|skin| skin.surface == *surface) {
            Some(skin) => skin.pieces.push(piece),
            None => self.skins.push(BodySkin { surface: surface.clone(), pieces: vec![piece] }),
        }
    }

    /// The size of its meshes in the cache, which says roughly how long a search takes.
    pub fn bytes(&self) -> usize {
        let pieces = self.skins.iter().flat_map(|skin| &skin.pieces);
        pieces.map(|piece| if let Form::Mesh { step, .. } = piece.form { step.blobs[0].len() } else { 0 }).sum()
    }

    /// The skins with their meshes. One whose parts are all below `min_size` has no patches.
    pub fn load(&self) -> Result<Vec<Skin>, Diagnostic> {
        let mut skins = Vec::new();
        for skin in &self.skins {
            let mut patches = Vec::new();
            for piece in &skin.pieces {
                patches.extend(piece.load()?);
            }
            skins.push(Skin { patches, is_pad: true });
        }
        // The largest skin is the link's own, and the others are there to be touched.
        let area = |skin: &&mut Skin| skin.patches.iter().map(|patch| patch.mesh.area()).sum::<f64>();
        if let Some(largest) = skins.iter_mut().max_by(|a, b| area(a).total_cmp(&area(b))) {
            largest.is_pad = false;
        }
        Ok(skins)
    }
}

/// The same duty whichever way its axis points, so that mirrored links share their search.
fn with_positive_axis(duty: Duty) -> Duty {
    let positive = |axis: Vec3| axis * axis[axis.abs().max_position()].signum() + 0.0;
    match duty {
        Duty::HingedJaw { root, pivot, axis } => Duty::HingedJaw { root, pivot, axis: positive(axis) },
        Duty::SlidingJaw { axis } => Duty::SlidingJaw { axis: positive(axis) },
        Duty::Wheel { pivot, axis } => Duty::Wheel { pivot, axis: positive(axis) },
        Duty::Foot { .. } => duty,
    }
}

/// The geometry of the part with this index.
fn forms<'a>(
    collision: &Collision,
    part: usize,
    placement: Affine,
    min_size: f64,
    results: &'a Results,
) -> Vec<Form<'a>> {
    if let Some(shapes) = primitives(collision) {
        let is_large = |shape: &Shape| shape.longest_side() >= min_size;
        let large = shapes.iter().filter(|placed| is_large(&placed.shape));
        return large.map(|placed| Form::Primitive(moved(placed, placement))).collect();
    }
    let step = &results.finished[&(part, Stage::Surface)].done;
    vec![Form::Mesh { digest: step.digest(), placement: rounded_placement(placement).to_cols_array(), step }]
}

impl Piece<'_> {
    fn load(&self) -> Result<Option<Patch>, Diagnostic> {
        match &self.form {
            Form::Primitive(placed) => {
                Ok(patch(placed.mesh(), self.owner).map(|own| Patch { solidity: Solidity::Primitive(*placed), ..own }))
            }
            Form::Mesh { placement, step, .. } => {
                let mut mesh = Mesh::default();
                mesh.append(&without_small_bodies(step.result()?, self.min_size), &Affine::from_cols_array(placement));
                Ok(patch(mesh, self.owner))
            }
        }
    }
}
