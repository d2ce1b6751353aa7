//! Replaces the colliders that MJX cannot collide, and thins out the pairs that it would have to test.

use std::collections::{BTreeMap, BTreeSet};
use std::f64::consts::{PI, SQRT_2, TAU};

use assetbuild_geometry::collision::{Hull, wrap};
use assetbuild_geometry::visual::Shaded;
use assetbuild_geometry::{Mesh, Pose, Shape, TriangleTree, Vec3};
use assetbuild_model::{Geometry, JointKind, MeshAsset, MeshRole, Names, Pair, Reason, Robot};

use super::Variant;
use crate::losses::{millimetres, rounded_up};

/// MJX drops corners from a flat face that has more than this many.
const MOST_FACE_CORNERS: usize = 20;
/// It merges faces that are nearly flat, so corners within this share of a hull's size of a face count as its own.
const FLATNESS: f64 = 2e-3;
const PRISM_SIDES: usize = 16;
/// A wheel's axis is within this many radians of its joint's, and passes within this share of its radius.
const COAXIAL: f64 = 1e-2;
/// MJX tests every pair of colliders at every step, and those with a mesh or two boxes cost by far the most. A robot
/// that has more such pairs than this does not collide with itself.
const MOST_COSTLY_PAIRS: usize = 100;

pub fn adapt(variant: &mut Variant) {
    let mut names = variant.assets.mesh_names();
    thin_out_hulls(variant, &mut names);
    let widened = replace_cylinders(variant, &mut names);
    for &link in &widened {
        let name = variant.robot.links[link].name.clone();
        variant.note("self_collision", &name, "turned off, as the wheel's sphere is wider than the wheel");
    }
    exclude(&mut variant.robot, |pair| pair.iter().any(|link| widened.contains(link)));

    let count = costly_pairs(&variant.robot);
    if count > MOST_COSTLY_PAIRS {
        exclude(&mut variant.robot, |_| true);
        let name = variant.robot.name.clone();
        let effect = format!("turned off, as MJX would test {count} pairs of meshes and boxes at every step");
        variant.note("self_collision", &name, &effect);
    }
}

fn collider_asset(name: String, mesh: Mesh) -> MeshAsset {
    MeshAsset {
        name,
        role: MeshRole::Collision,
        shaded: Shaded { mesh, ..Shaded::default() },
        hull: None,
        original: None,
    }
}

fn has_crowded_face(hull: &Hull) -> bool {
    let tolerance = FLATNESS * hull.mesh.bounds().diagonal();
    hull.planes.iter().any(|plane| {
        hull.mesh.vertices.iter().filter(|&&corner| plane.height(corner) > -tolerance).count() > MOST_FACE_CORNERS
    })
}

/// A hull round this one, with as many corners as leave no face crowded.
fn uncrowded(hull: &Hull) -> Option<Hull> {
    let counts = [2 * MOST_FACE_CORNERS, 3 * MOST_FACE_CORNERS / 2, MOST_FACE_CORNERS].into_iter();
    counts.filter_map(|count| wrap(&hull.mesh.vertices, count, 0.0)).find(|simpler| !has_crowded_face(simpler))
}

fn thin_out_hulls(variant: &mut Variant, names: &mut Names) {
    for index in 0..variant.assets.meshes.len() {
        let asset = &variant.assets.meshes[index];
        if asset.role == MeshRole::Collision
            && let Some(hull) = Hull::of(asset.outermost())
            && has_crowded_face(&hull)
            && let Some(simpler) = uncrowded(&hull)
        {
            let surface = TriangleTree::new(&hull.mesh);
            let distances = simpler.mesh.vertices.iter().map(|&corner| surface.nearest(corner, 0).distance);
            let overshoot = millimetres(rounded_up(distances.fold(0.0, f64::max)));
            let name = asset.name.clone();
            variant.assets.meshes[index] = collider_asset(names.unique(&format!("{name}_mjx")), simpler.mesh);
            let effect = format!("a hull with fewer corners, which stands out by up to {overshoot}");
            variant.note("hull", &name, &effect);
        }
    }
}

/// Replaces each cylinder, as MJX collides none with a box or a mesh. Returns the links that have grown wider.
fn replace_cylinders(variant: &mut Variant, names: &mut Names) -> BTreeSet<usize> {
    let mut widened = BTreeSet::new();
    let axles = axles(&variant.robot);
    for (link, axle) in axles.into_iter().enumerate() {
        for index in 0..variant.robot.links[link].colliders.len() {
            let collider = &variant.robot.links[link].colliders[index];
            let Geometry::Shape(Shape::Cylinder { radius, length }) = collider.geometry else { continue };
            let subject = format!("{}/{}", variant.robot.links[link].name, collider.part);
            let (geometry, effect) = if length > 2.0 * radius {
                let effect = format!("a capsule, which is {} short of its rims", millimetres((SQRT_2 - 1.0) * radius));
                (Geometry::Shape(Shape::Capsule { radius, length: length - 2.0 * radius }), effect)
            } else if axle.is_some_and(|axle| axle.carries(&collider.pose, radius)) {
                widened.insert(link);
                let bulge = millimetres(radius - length / 2.0);
                let effect = format!("a sphere, which rolls as the wheel does but stands out by {bulge} at each side");
                (Geometry::Shape(Shape::Sphere { radius }), effect)
            } else {
                let Some(prism) = prism(radius, length) else { continue };
                variant.assets.meshes.push(collider_asset(names.unique("prism_mjx"), prism.mesh));
                let error = millimetres(radius * (1.0 - libm::cos(PI / PRISM_SIDES as f64)));
                let effect = format!("a prism of {PRISM_SIDES} sides, which is up to {error} within it");
                (Geometry::Mesh(variant.assets.meshes.len() - 1), effect)
            };
            variant.robot.links[link].colliders[index].geometry = geometry;
            variant.note("cylinder", &subject, &effect);
        }
    }
    widened
}

/// The axis of a joint without limits, in the frame of a link that turns with it.
#[derive(Clone, Copy)]
struct Axle {
    point: Vec3,
    direction: Vec3,
}

impl Axle {
    /// Whether a cylinder at `pose` is a wheel on it.
    fn carries(self, pose: &Pose, radius: f64) -> bool {
        let tilt = self.direction.cross(pose.rotation * Vec3::Z).length();
        let offset = self.direction.cross(pose.translation - self.point).length();
        tilt < COAXIAL && offset < COAXIAL * radius
    }
}

/// For each link, the axle that it is rigid with, if any.
fn axles(robot: &Robot) -> Vec<Option<Axle>> {
    let tree = robot.tree();
    let poses = tree.link_poses(&robot.rest);
    let axle_of = |link: usize| {
        let joint = tree.carrier(tree.anchors[link]).filter(|joint| joint.kind == JointKind::Continuous)?;
        let frame = poses[link].inverse() * poses[joint.child];
        Some(Axle { point: frame.translation, direction: frame.rotation * joint.axis })
    };
    (0..robot.links.len()).map(axle_of).collect()
}

fn prism(radius: f64, length: f64) -> Option<Hull> {
    let mut corners = Vec::new();
    for side in 0..PRISM_SIDES {
        let (sine, cosine) = libm::sincos(TAU * side as f64 / PRISM_SIDES as f64);
        corners.extend([-0.5, 0.5].map(|end| Vec3::new(radius * cosine, radius * sine, end * length)));
    }
    Hull::of(&corners)
}

/// The pairs of links whose colliders MuJoCo tests against each other.
fn colliding_pairs(robot: &Robot) -> Vec<[usize; 2]> {
    let tree = robot.tree();
    let stated: BTreeMap<[usize; 2], bool> =
        robot.pairs.iter().map(|pair| (pair.links, pair.exclusion.is_none())).collect();
    let solid: Vec<usize> = (0..robot.links.len()).filter(|&link| !robot.links[link].colliders.is_empty()).collect();
    let mut pairs = Vec::new();
    for (order, &first) in solid.iter().enumerate() {
        for &second in &solid[order + 1..] {
            let can_move = tree.anchors[first] != tree.anchors[second];
            if can_move && stated.get(&[first, second]).copied().unwrap_or(!tree.are_adjacent(first, second)) {
                pairs.push([first, second]);
            }
        }
    }
    pairs
}

fn costly_pairs(robot: &Robot) -> usize {
    let is_box = |geometry| matches!(geometry, Geometry::Shape(Shape::Box { .. }));
    let is_mesh = |geometry| matches!(geometry, Geometry::Mesh(_));
    let mut count = 0;
    for [first, second] in colliding_pairs(robot) {
        for one in &robot.links[first].colliders {
            let pairs = robot.links[second].colliders.iter().map(|other| [one.geometry, other.geometry]);
            count += pairs.filter(|pair| pair.iter().copied().any(is_mesh) || pair.iter().copied().all(is_box)).count();
        }
    }
    count
}

/// Keeps those pairs of links from colliding that pass a test.
fn exclude(robot: &mut Robot, is_chosen: impl Fn([usize; 2]) -> bool) {
    let chosen: BTreeSet<[usize; 2]> = colliding_pairs(robot).into_iter().filter(|&pair| is_chosen(pair)).collect();
    robot.pairs.retain(|pair| !chosen.contains(&pair.links));
    for links in chosen {
        robot.pairs.push(Pair { links, exclusion: Some(Reason::Recipe), touch: None, colliders: Vec::new() });
    }
}
