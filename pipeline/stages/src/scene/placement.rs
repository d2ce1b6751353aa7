//! Where each object starts: as given, lowered on to its support, or scattered over it.

use std::f64::consts::TAU;
use std::ops::Range;

use assetbuild_geometry::collision::Convex;
use assetbuild_geometry::math::{mixed, rotation_from_rpy, rpy_from_rotation, scattered};
use assetbuild_geometry::{Bounds, Pose, Quat, Shape, Vec2, Vec3};
use assetbuild_model::{Diagnostic, Thing, in_millimetres};
use assetbuild_recipe::scene::{Object, Scatter, Scene, Support, TERRAIN};

use super::colliders::{self, Piece, bounds, fall, moved, overlap};

/// For each scattered object.
const ATTEMPTS: u64 = 500;
/// In metres: between a scattered object and the others, and the most that its base may stand off its support.
const SPACING: f64 = 1e-3;
/// In metres. A shallower overlap is rounding.
const ROUNDING: f64 = 1e-6;
/// The z of the normal of the steepest face that an object is laid on.
const STEEPEST: f64 = 0.49;

struct Layout<'a> {
    scene: &'a Scene,
    things: &'a [Thing],
    /// The terrain's colliders, by section.
    sections: &'a [Range<usize>],
    /// By thing: its pose, and once it is placed its colliders and their box.
    poses: Vec<Pose>,
    placed: Vec<(Vec<Piece<'a>>, Bounds)>,
}

/// By thing, with a warning for each overlap. Any terrain comes after the objects.
pub(super) fn place(
    scene: &Scene,
    things: &[Thing],
    sections: &[Range<usize>],
) -> Result<(Vec<Pose>, Vec<Diagnostic>), Diagnostic> {
    let (objects, mut warnings) = (&scene.objects, Vec::new());
    let mut layout = Layout {
        scene,
        things,
        sections,
        poses: vec![Pose::IDENTITY; things.len()],
        placed: vec![Default::default(); things.len()],
    };
    if let Some(terrain) = things.get(objects.len()).map(colliders::of) {
        layout.placed[objects.len()] = (terrain.clone(), bounds(&terrain));
    }
    // What has a place of its own comes first, so that the scattered ones keep clear of it.
    let mut is_late: Vec<bool> = Vec::new();
    for object in objects {
        is_late
            .push(object.scatter.is_some() || matches!(object.support, Some(Support::Object(under)) if is_late[under]));
    }
    let mut order: Vec<usize> = (0..objects.len()).collect();
    order.sort_by_key(|&index| is_late[index]);
    for index in order {
        let (object, own) = (&objects[index], colliders::of(&things[index]));
        let pose = object.support.map_or(Ok(object.pose), |support| layout.supported(object, &own, support));
        layout.poses[index] = pose.map_err(|error| error.coded("does-not-fit").at(&object.place))?;
        let pieces = moved(&own, &layout.poses[index]);
        // Engines let two things that are fixed pass through each other.
        let overlaps = layout.overlaps(&pieces, 0.0, |a, b| !(a.is_fixed && b.is_fixed));
        warnings.extend(overlaps.filter(|&(_, depth)| depth > ROUNDING).map(|(other, depth)| {
            let depth = in_millimetres((depth * 1e6).round() / 1e6);
            let message = format!("`{}` starts {depth} deep in `{}`", object.name, things[other].name);
            Diagnostic::doubt("objects-overlap", message, "move one, or rest it on the other with `on`")
                .at(&object.place)
        }));
        layout.placed[index] = (pieces.clone(), bounds(&pieces));
    }
    Ok((layout.poses, warnings))
}

fn turn(yaw: f64) -> Quat {
    rotation_from_rpy(Vec3::Z * yaw)
}

/// Where a speck that falls at this point meets the support: the height, the normal, and whether that is uneven ground.
fn sound(support: &[Piece], point: Vec2) -> Option<(f64, Vec3, bool)> {
    let start = bounds(support).max.z + SPACING;
    let speck =
        Piece::new(Convex::Shape(Shape::Box { size: Vec3::splat(1e-4) }), Pose::from_translation(point.extend(start)));
    fall(&[speck], support).map(|(landing, under)| (start - landing.distance, landing.normal, under.columns.is_some()))
}

/// Lays an object flat on the face under its middle, and lowers it until it touches.
fn lowered(own: &[Piece], mut pose: Pose, support: &[Piece]) -> Option<(Pose, Vec3)> {
    let face = sound(support, bounds(&moved(own, &pose)).center().truncate());
    let is_tilted =
        |&(_, normal, is_uneven): &(f64, Vec3, bool)| !is_uneven && (STEEPEST..1.0 - 1e-9).contains(&normal.z);
    let up = face.filter(is_tilted).map_or(Vec3::Z, |(_, normal, _)| normal);
    pose.rotation = Quat::from_rotation_arc(Vec3::Z, up) * pose.rotation;
    pose.translation.z += bounds(support).max.z + SPACING - bounds(&moved(own, &pose)).min.z;
    pose.translation.z -= fall(&moved(own, &pose), support)?.0.distance;
    pose.translation.z = (pose.translation.z * 1e7).round() / 1e7;
    Some((pose, up))
}

/// Whether the support lies under the whole outline of its base, and not only under one edge.
fn is_borne(pieces: &[Piece], up: Vec3, support: &[Piece]) -> bool {
    let furthest = |way: Vec3| {
        let each = pieces.iter().map(|it| it.pose * it.convex.support(it.pose.rotation.inverse() * way));
        each.max_by(|a, b| a.dot(way).total_cmp(&b.dot(way))).unwrap_or_default()
    };
    let lowest = furthest(-up);
    (0..8).map(|eighth| furthest(turn(TAU * f64::from(eighth) / 8.0) * Vec3::X * 0.01 - up)).all(|foot| {
        let is_near = |height: f64| (foot.z - height) * up.z <= (foot - lowest).dot(up) + SPACING;
        sound(support, foot.truncate()).is_some_and(|(height, _, is_uneven)| is_uneven || is_near(height))
    })
}

impl<'a> Layout<'a> {
    /// Each placed thing that is within `margin`, and the depth.
    fn overlaps(
        &self,
        pieces: &[Piece],
        margin: f64,
        counts: fn(&Piece, &Piece) -> bool,
    ) -> impl Iterator<Item = (usize, f64)> {
        let reach = bounds(pieces).grown(margin);
        let near =
            self.placed.iter().enumerate().filter(move |(_, (_, bounds))| !bounds.intersection(reach).is_empty());
        near.filter_map(move |(index, (others, _))| Some((index, overlap(pieces, others, margin, counts)?)))
    }

    fn supported(&self, object: &Object, own: &[Piece], support: Support) -> Result<Pose, Diagnostic> {
        let (ground, terrain) = (self.scene.objects.len(), &self.scene.terrain);
        let (bearer, name, pieces, frame) = match support {
            Support::Object(index) => {
                (index, &self.things[index].name[..], &self.placed[index].0[..], self.poses[index])
            }
            Support::Terrain(None) => (ground, TERRAIN, &self.placed[ground].0[..], Pose::IDENTITY),
            Support::Terrain(Some(index)) => {
                let pieces = &self.placed[ground].0[self.sections[index].clone()];
                (ground, &terrain[index].name[..], pieces, Pose::from_translation(terrain[index].origin))
            }
        };
        if let Some((bare, _)) = [(&object.name[..], own), (name, pieces)].into_iter().find(|(_, all)| all.is_empty()) {
            let message = format!("`{}` cannot rest on `{name}`, as `{bare}` has no collider", object.name);
            return Err(Diagnostic::error(message, "give it a `collision`, or place the object by `xyz` alone"));
        }
        let frame = Pose::from_parts(frame.translation, turn(rpy_from_rotation(frame.rotation).z));
        if let Some(scatter) = object.scatter {
            return self.scattered(object, own, scatter, (bearer, name, pieces, frame));
        }
        let (pose, _) = lowered(own, frame * object.pose, pieces).ok_or_else(|| {
            let remedy = format!("change its `xyz`, which is measured from the origin of `{name}`");
            Diagnostic::error(format!("no part of `{name}` is under `{}`", object.name), remedy)
        })?;
        Ok(Pose::from_translation(Vec3::Z * object.pose.translation.z) * pose)
    }

    fn scattered(
        &self,
        object: &Object,
        own: &[Piece],
        Scatter { region, turns, seed }: Scatter,
        (bearer, name, support, frame): (usize, &str, &[Piece], Pose),
    ) -> Result<Pose, Diagnostic> {
        // The furthest that any attempt came.
        let mut reached = 0;
        for attempt in 0..ATTEMPTS {
            let [x, y, yaw] = [0, 1, 2].map(|draw| scattered(mixed(seed) ^ (3 * attempt + draw)));
            // In a narrow region only a square heading may fit.
            let yaw = if attempt < ATTEMPTS / 2 { yaw } else { (4.0 * yaw).floor() / 4.0 };
            let rotation = if turns { turn(TAU * yaw) } else { object.pose.rotation };
            let outline = bounds(&moved(own, &Pose::from_rotation(rotation)));
            let (least, most) = (region.min - outline.min.truncate(), region.max - outline.max.truncate());
            if least.cmpgt(most + ROUNDING).any() {
                continue;
            }
            reached = reached.max(1);
            let start = frame * Pose::from_parts((least + (most - least) * Vec2::new(x, y)).extend(0.0), rotation);
            let Some((pose, up)) = lowered(own, start, support) else { continue };
            let pieces = moved(own, &pose);
            if is_borne(&pieces, up, support) {
                reached = 2;
                let is_ground = |other: usize| other == bearer || other == self.scene.objects.len();
                if self
                    .overlaps(&pieces, SPACING, |_, _| true)
                    .all(|(other, depth)| is_ground(other) && depth <= ROUNDING)
                {
                    return Ok(pose);
                }
            }
        }
        let (cause, remedy) = match reached {
            0 => ("it is larger than the region".to_owned(), "widen the region"),
            1 => (
                format!("no level part of `{name}` bears it there"),
                "move the region, which is measured from the support's origin",
            ),
            _ => (
                format!("other objects were in the way in {ATTEMPTS} attempts"),
                "widen the region, or place fewer or smaller objects",
            ),
        };
        Err(Diagnostic::error(format!("`{}` does not fit its region: {cause}", object.name), remedy))
    }
}
