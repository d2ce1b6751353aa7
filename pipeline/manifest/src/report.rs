//! The measured figures of a built robot, as the manifest and the summary give them. All are in SI.

use std::borrow::Cow;
use std::collections::BTreeSet;

use assetbuild_digest::Digest;
use assetbuild_geometry::collision::Convex;
use assetbuild_geometry::math::mixed;
use assetbuild_geometry::{Bounds, MassProperties, signed_volume};
use assetbuild_model::{Assets, Collider, Contact, Geometry, Link, Visual, in_millimetres, word_enum};
use assetbuild_parts::collision::CollisionReport;
use assetbuild_parts::visual::Drawing;
use serde::{Deserialize, Serialize};

use crate::entries::PassthroughEntry;

/// The digest of a link's colliders takes its lengths to a tenth of a micrometre.
const DIGEST_STEPS_PER_METRE: f64 = 1e7;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Report {
    pub mass: f64,
    pub links: Vec<LinkReport>,
    pub parts: Vec<PartReport>,
}

/// The measured errors of a part, or of a link that has one budget of hulls.
pub struct Approximation<'a> {
    pub name: String,
    pub collision: Option<&'a CollisionReport>,
    pub visual: Option<&'a VisualReport>,
}

impl Report {
    /// The parts and the links whose colliders or visuals are not exact.
    pub fn approximations(&self) -> Vec<Approximation<'_>> {
        let parts = self.parts.iter().map(|part| Approximation {
            name: part.name.clone(),
            collision: part.collision.as_ref(),
            visual: part.visual.as_ref(),
        });
        let links = self.links.iter().map(|link| Approximation {
            name: format!("{} (link)", link.name),
            collision: link.collision.as_ref(),
            visual: None,
        });
        parts.chain(links).filter(Approximation::is_inexact).collect()
    }
}

impl Approximation<'_> {
    fn is_inexact(&self) -> bool {
        let is_decimated = self.visual.is_some_and(|visual| visual.tolerance > 0.0 || visual.deviation > 0.0);
        let is_fitted = self.collision.is_some_and(|collision| {
            (collision.hulls > 0 && !collision.is_exact()) || collision.overshoot > 0.0 || collision.missing > Some(0.0)
        });
        is_decimated || is_fitted
    }

    /// The error of its visual to a micrometre, or nothing if it has no visual.
    pub fn visual_error(&self) -> String {
        self.visual.map(|visual| in_millimetres((visual.deviation * 1e6).round() / 1e6)).unwrap_or_default()
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LinkReport {
    pub name: String,
    pub mass: f64,
    pub center_of_mass: [f64; 3],
    /// The tensor about the centre of mass, along the link's axes.
    pub inertia: [[f64; 3]; 3],
    pub parts: Vec<String>,
    /// The link only joins two steps of a ball or planar joint.
    pub generated: bool,
    /// The volume that its parts share, where that was measured.
    #[serde(default)]
    pub overlap: Option<f64>,
    /// The number of its hulls and primitives.
    pub colliders: usize,
    /// The sum of the volumes of its colliders' hulls.
    pub collider_volume: f64,
    /// Two opposite corners of the box round its colliders.
    pub collider_bounds: Option<[[f64; 3]; 2]>,
    /// The digest of its colliders' shapes, places and surfaces.
    pub collider_digest: Digest,
    /// The coefficients of its colliders, without repeats.
    pub frictions: Vec<f64>,
    pub restitutions: Vec<f64>,
    /// The number of triangles in its visuals.
    pub triangles: usize,
    /// The errors of its colliders, where the link has one budget of hulls.
    pub collision: Option<CollisionReport>,
    /// The MJCF attributes that are passed through to its colliders, each as `name=value`, without repeats.
    #[serde(default)]
    pub collider_attributes: BTreeSet<String>,
    pub passthrough: Option<PassthroughEntry>,
}

impl LinkReport {
    /// Measures a link. `parts` are the names of those that it places.
    pub fn of(link: &Link, assets: &Assets, parts: Vec<String>, collision: Option<CollisionReport>) -> Self {
        let Link { name, inertial, visuals, colliders, is_generated, passthrough } = link;
        let MassProperties { mass, center, inertia } = inertial;
        Self {
            name: name.clone(),
            mass: *mass,
            center_of_mass: center.to_array(),
            inertia: inertia.to_cols_array_2d(),
            parts,
            generated: *is_generated,
            overlap: None,
            colliders: colliders.len(),
            collider_volume: colliders.iter().fold(0.0, |sum, collider| sum + hull_volume(collider, assets)),
            collider_bounds: collider_bounds(colliders, assets),
            collider_digest: collider_digest(colliders, assets),
            frictions: distinct(colliders, Contact::friction),
            restitutions: distinct(colliders, Contact::restitution),
            triangles: visuals.iter().map(|visual| triangles(visual, assets)).sum(),
            collision,
            collider_attributes: collider_attributes(colliders),
            passthrough: PassthroughEntry::of(passthrough),
        }
    }
}

fn triangles(visual: &Visual, assets: &Assets) -> usize {
    // How a visual looks is no physics. The digests of the files show when it changes.
    let Visual { part: _, pose: _, geometry, color: _, mjcf_attributes: _ } = visual;
    match geometry {
        Geometry::Mesh(mesh) => assets.meshes[*mesh].shaded.mesh.triangles.len(),
        Geometry::Shape(_) => 0,
    }
}

fn hull_volume(collider: &Collider, assets: &Assets) -> f64 {
    match collider.geometry {
        Geometry::Mesh(mesh) => {
            let asset = &assets.meshes[mesh];
            signed_volume(asset.hull.as_ref().unwrap_or(&asset.shaded.mesh))
        }
        Geometry::Shape(shape) => shape.mass_properties().mass,
    }
}

fn distinct(colliders: &[Collider], figure: fn(&Contact) -> f64) -> Vec<f64> {
    let mut figures: Vec<f64> = colliders.iter().map(|collider| figure(&collider.contact)).collect();
    figures.sort_by(f64::total_cmp);
    figures.dedup();
    figures
}

fn collider_bounds(colliders: &[Collider], assets: &Assets) -> Option<[[f64; 3]; 2]> {
    let bounds_of = |collider: &Collider| match collider.geometry {
        Geometry::Mesh(mesh) => Convex::Points(assets.meshes[mesh].outermost()).bounds(&collider.pose),
        Geometry::Shape(shape) => Convex::Shape(shape).bounds(&collider.pose),
    };
    let bounds = colliders.iter().map(bounds_of).reduce(Bounds::union)?;
    Some([bounds.min, bounds.max].map(|corner| ((corner * 1e9).round() / 1e9 + 0.0).to_array()))
}

fn collider_attributes(colliders: &[Collider]) -> BTreeSet<String> {
    let all = colliders.iter().flat_map(|collider| &collider.mjcf_attributes);
    all.filter(|(name, _)| name != "name").map(|(name, value)| format!("{name}={value}")).collect()
}

/// Sums a hash of each point with its surface, so that neither the colliders' order nor the parts' frames count.
fn collider_digest(colliders: &[Collider], assets: &Assets) -> Digest {
    let absorb = |hash: u64, figure: f64| {
        let rounded = (figure * DIGEST_STEPS_PER_METRE + 0.5f64.copysign(figure)) as i64;
        mixed(hash ^ rounded as u64)
    };
    let mut sum = 0u64;
    // The part is only a name, and `collider_attributes` records the attributes.
    for Collider { part: _, pose, geometry, contact, mjcf_attributes: _ } in colliders {
        let points = match geometry {
            Geometry::Mesh(mesh) => Cow::from(&assets.meshes[*mesh].shaded.mesh.vertices),
            Geometry::Shape(shape) => shape.points().into(),
        };
        let figures = [contact.friction(), contact.restitution()].into_iter().chain(contact.compliance);
        let surface = figures.fold(0, absorb);
        for &point in points.iter() {
            sum = sum.wrapping_add((*pose * point).to_array().into_iter().fold(surface, absorb));
        }
    }
    Digest::of(&sum.to_le_bytes())
}

word_enum! {
    /// What a recipe gives for a part's mass.
    pub enum MassSource {
        Inertial = "inertial",
        Mass = "mass",
        Density = "density",
        Material = "material",
        /// The density that its STEP file states.
        File = "file",
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PartReport {
    pub name: String,
    pub mass: f64,
    pub mass_source: MassSource,
    pub material: Option<String>,
    pub has_measured_center: bool,
    /// The volume of its material, and its mass over that.
    pub volume: Option<f64>,
    pub density: Option<f64>,
    /// How far the volume may be off, where that is known.
    #[serde(default)]
    pub volume_error: Option<f64>,
    /// The volume that its solids share, where that was measured.
    pub overlap: Option<f64>,
    pub friction: f64,
    pub restitution: f64,
    pub compliance: Option<f64>,
    pub collision: Option<CollisionReport>,
    pub visual: Option<VisualReport>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct VisualReport {
    pub triangles: usize,
    pub source_triangles: usize,
    pub tolerance: f64,
    /// The largest distance between the visual and the source's surface.
    pub deviation: f64,
}

impl VisualReport {
    pub fn of(drawing: &Drawing) -> Self {
        let Drawing { source_triangles, tolerance, deviation, .. } = *drawing;
        Self { triangles: drawing.triangles(), source_triangles, tolerance, deviation }
    }
}
