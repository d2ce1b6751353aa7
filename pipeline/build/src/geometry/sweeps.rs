//! The step that sweeps each joint against the true solids on its two sides.

use std::collections::{BTreeMap, BTreeSet};
use std::f64::consts::PI;

use assetbuild_digest::Digest;
use assetbuild_geometry::sweep::{Stop, Sweep, SweptSolid};
use assetbuild_geometry::{Mesh, Placed, Pose, Shape};
use assetbuild_model::{Diagnostic, FreeTravel, Joint, MeetingParts};
use assetbuild_parts::collision::{Selection, surface};
use assetbuild_recipe::{Origin, Part, Placement, Recipe};
use rayon::prelude::*;
use serde::Serialize;

use super::schedule::loaded_geometry;
use super::{Results, about_source};
use crate::caches::Caches;
use crate::log::Log;
use crate::runner::Runner;
use crate::step::{Product, Stage, SubjectKind, encode};

/// In metres. Solids that overlap by less than this, beside the error of their tessellation, only touch.
const CLEARANCE: f64 = 5e-5;
/// Whatever leaves a hinge less than 20 degrees, or a slide less than 2 mm, belongs to its bearing. A joint whose
/// stated range is short gets half of that range instead.
const LEAST_TURN: f64 = PI / 9.0;
const LEAST_SLIDE: f64 = 2e-3;
/// Free travel is rounded to this many steps in a radian or a metre.
const STEPS_PER_UNIT: f64 = 1e5;

/// The lower and the upper end of a free travel.
type Stops = [Option<Stop>; 2];

/// The geometry that stands for a part.
#[derive(Clone, Copy)]
struct PartSolid<'a> {
    part: &'a Part,
    origin: &'a Origin,
    /// The digest of the geometry that it loaded as, or of its primitive.
    loaded: Digest,
    /// It covers all that the solid depends on.
    digest: Digest,
    chord_error: f64,
}

/// All that one joint's free travel depends on.
#[derive(Serialize)]
struct JointSweep {
    sweep: Sweep,
    /// The solids that are fixed to the joint's parent, and those that are fixed to its child.
    sides: [Vec<PlacedSolid>; 2],
}

#[derive(Serialize)]
struct PlacedSolid {
    digest: Digest,
    /// In the frame of the joint's child. Its `part` is zero, so that equal joints have equal keys.
    placement: Placement,
}

/// Returns the free travel of each joint, and the parts that end it. That is `None` for a joint that is fixed, is one step of several between two
/// bodies, or has no solid on one side. `results` must hold the parts' own steps.
pub(crate) fn sweep_joints(
    recipe: &Recipe,
    results: &Results,
    runner: &Runner,
    log: &mut Log,
) -> Result<Vec<Option<(FreeTravel, MeetingParts)>>, Diagnostic> {
    let solids: Vec<Option<PartSolid>> =
        recipe.parts.iter().enumerate().map(|(index, part)| part_solid(index, part, results)).collect();
    let bodies = Bodies::new(recipe, &solids);
    let mut sweeps: BTreeMap<Digest, JointSweep> = BTreeMap::new();
    let mut digests: Vec<Option<Digest>> = Vec::new();
    for (joint, &rest) in recipe.robot.joints.iter().zip(&recipe.robot.rest) {
        let sweep = bodies.sweep_of(joint, rest);
        let digest = sweep.as_ref().map(|sweep| Digest::of(&encode(sweep)));
        sweeps.extend(digest.zip(sweep));
        digests.push(digest);
    }
    if sweeps.is_empty() {
        return Ok(vec![None; digests.len()]);
    }

    runner.plan(1);
    let key = Stage::Sweep.key().with("sweeps", Vec::from_iter(sweeps.keys()));
    let (step, done) = runner.find_or_run(Stage::Sweep.of(SubjectKind::Model, &recipe.robot.name), key, || {
        let geometry = load_solids(&solids, &sweeps, &runner.caches)?;
        let stops: Vec<Stops> =
            Vec::from_iter(sweeps.values()).into_par_iter().map(|sweep| sweep.stops(&geometry)).collect();
        Ok(Product::of(&stops, Vec::new()))
    })?;
    log.steps.push(step);
    let stops: BTreeMap<Digest, Stops> = sweeps.into_keys().zip(done.result::<Vec<Stops>>()?).collect();
    let travel = |(joint, digest): (&Joint, Option<Digest>)| {
        let stops = stops.get(&digest?)?;
        let names = |stop: Stop| [0, 1].map(|side| bodies.sides_of(joint)[side][stop.solids[side]].0.part.name.clone());
        Some((stops.map(|stop| Some(stop?.position)), stops.map(|stop| stop.map(names))))
    };
    Ok(recipe.robot.joints.iter().zip(digests).map(travel).collect())
}

/// What gives a part its mass, or else what is drawn of it, or else what it collides as.
fn part_solid<'a>(index: usize, part: &'a Part, results: &Results) -> Option<PartSolid<'a>> {
    let collision = part.collision.as_ref().and_then(|collision| collision.origin.as_ref());
    let candidates = [
        (part.origin.as_ref(), Stage::Inertia),
        (part.visual.as_ref().map(|visual| &visual.origin), Stage::Visual),
        (collision, Stage::Collision),
        (collision, Stage::Surface),
    ];
    for (origin, stage) in candidates {
        match (origin, results.get(index, stage)) {
            (Some(origin @ Origin::Shape(shape)), _) => {
                let digest = Digest::of(&encode(shape));
                return Some(PartSolid { part, origin, loaded: digest, digest, chord_error: 0.0 });
            }
            (Some(origin @ Origin::File(_)), Some(finished)) => {
                let key = Stage::Surface.key().with("geometry", finished.geometry).with("fill", part.interior.fill);
                let chord_error = finished.summary.chord_error;
                return Some(PartSolid { part, origin, loaded: finished.geometry, digest: key.digest(), chord_error });
            }
            _ => {}
        }
    }
    None
}

/// The solids of each rigid body.
struct Bodies<'a> {
    recipe: &'a Recipe,
    /// For each link, the topmost link that it is fixed to, and its pose in that link's frame.
    anchors: Vec<usize>,
    poses: Vec<Pose>,
    /// Under each topmost link, the solids of its body, placed in its frame.
    solids: Vec<Vec<(PartSolid<'a>, Placement)>>,
}

impl<'a> Bodies<'a> {
    fn new(recipe: &'a Recipe, of_parts: &[Option<PartSolid<'a>>]) -> Self {
        let tree = recipe.robot.tree();
        let mut poses = vec![Pose::IDENTITY; recipe.links.len()];
        let mut solids = vec![Vec::new(); recipe.links.len()];
        for &link in &tree.order {
            if let Some(joint) = tree.carrier(link).filter(|joint| !joint.moves()) {
                poses[link] = poses[joint.parent] * joint.origin;
            }
            // A part that only collides is a rough stand-in for the others, unless there are none.
            let is_stand_in = |placed: &Placement| {
                let part = &recipe.parts[placed.part];
                part.mass.is_zero() && part.visual.is_none()
            };
            let with_solids =
                recipe.links[link].parts.iter().filter_map(|placed| Some((of_parts[placed.part]?, placed)));
            let has_true_solid = with_solids.clone().any(|(_, placed)| !is_stand_in(placed));
            for (solid, placed) in with_solids {
                if !has_true_solid || !is_stand_in(placed) {
                    solids[tree.anchors[link]].push((solid, Placement { pose: poses[link] * placed.pose, ..*placed }));
                }
            }
        }
        Self { recipe, anchors: tree.anchors, poses, solids }
    }

    /// The solids that are fixed to a joint's parent, and those that are fixed to its child.
    fn sides_of(&self, joint: &Joint) -> [&[(PartSolid<'a>, Placement)]; 2] {
        [&self.solids[self.anchors[joint.parent]], &self.solids[joint.child]]
    }

    fn sweep_of(&self, joint: &Joint, rest: f64) -> Option<JointSweep> {
        let is_step = [joint.parent, joint.child].iter().any(|&link| self.recipe.robot.links[link].is_generated);
        let bodies = self.sides_of(joint);
        if !joint.moves() || is_step || bodies.iter().any(|solids| solids.is_empty()) {
            return None;
        }
        let into_child = [(self.poses[joint.parent] * joint.origin).inverse(), Pose::IDENTITY];
        let sides = [0, 1].map(|side| {
            let place = |(solid, placed): &(PartSolid, Placement)| PlacedSolid {
                digest: solid.digest,
                placement: Placement { part: 0, pose: into_child[side] * placed.pose, ..*placed },
            };
            bodies[side].iter().map(place).collect()
        });
        let chord_errors = bodies.map(|solids| solids.iter().map(|(solid, _)| solid.chord_error).fold(0.0, f64::max));
        let half_range = joint.range.map_or(f64::INFINITY, |[lower, upper]| (upper - lower) / 2.0);
        let sweep = Sweep {
            axis: joint.axis,
            slides: joint.slides(),
            rest,
            is_rough: false,
            least_travel: half_range.min(if joint.slides() { LEAST_SLIDE } else { LEAST_TURN }),
            clearance: CLEARANCE + chord_errors[0] + chord_errors[1],
        };
        Some(JointSweep { sweep, sides })
    }
}

/// What a solid is swept as.
enum SolidGeometry {
    Primitive(Shape),
    Mesh(Mesh),
}

impl PartSolid<'_> {
    fn geometry(&self, caches: &Caches) -> Result<SolidGeometry, Diagnostic> {
        match self.origin {
            Origin::Shape(shape) => Ok(SolidGeometry::Primitive(*shape)),
            Origin::File(source) => {
                let (assembly, kind) = loaded_geometry(source, self.loaded, caches)
                    .map_err(|error| about_source(error, self.part, source))?;
                Ok(SolidGeometry::Mesh(surface(&assembly, Selection::new(0.0, self.part.interior.fill), kind)))
            }
        }
    }
}

/// The geometry of each solid that is swept, by its digest.
fn load_solids(
    solids: &[Option<PartSolid>],
    sweeps: &BTreeMap<Digest, JointSweep>,
    caches: &Caches,
) -> Result<BTreeMap<Digest, SolidGeometry>, Diagnostic> {
    let swept: BTreeSet<Digest> =
        sweeps.values().flat_map(|sweep| sweep.sides.iter().flatten()).map(|solid| solid.digest).collect();
    let wanted = solids.iter().flatten().filter(|solid| swept.contains(&solid.digest));
    let distinct: BTreeMap<Digest, &PartSolid> = wanted.map(|solid| (solid.digest, solid)).collect();
    distinct.into_par_iter().map(|(digest, solid)| Ok((digest, solid.geometry(caches)?))).collect()
}

impl JointSweep {
    fn stops(&self, geometry: &BTreeMap<Digest, SolidGeometry>) -> Stops {
        let swept = |PlacedSolid { digest, placement }: &PlacedSolid| match &geometry[digest] {
            // A primitive is its own mirror image.
            SolidGeometry::Primitive(shape) => {
                SweptSolid::of_primitive(&Placed { shape: *shape, pose: placement.pose })
            }
            SolidGeometry::Mesh(mesh) => SweptSolid::of_mesh(mesh, &placement.affine()),
        };
        let [fixed, moving] = self.sides.each_ref().map(|side| side.iter().map(swept).collect::<Vec<_>>());
        let rounded =
            |stop: Stop| Stop { position: (stop.position * STEPS_PER_UNIT).round() / STEPS_PER_UNIT + 0.0, ..stop };
        self.sweep.free_travel(&fixed, &moving).map(|end| end.map(rounded))
    }
}
