//! The figures of a built robot, as the manifest and the summary give them. All are in SI.

use assetbuild_cache::Digest;
use serde::{Deserialize, Serialize};

use crate::collision::CollisionReport;
use crate::scene::SceneReport;
use crate::visual::Drawing;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Report {
    pub mass: f64,
    pub links: Vec<LinkReport>,
    pub parts: Vec<PartReport>,
    pub scene: Option<SceneReport>,
}

impl Report {
    /// Each part, and each link with one budget of hulls, whose colliders or visuals are not exact.
    pub fn measured(&self) -> impl Iterator<Item = (String, Option<&CollisionReport>, Option<&VisualReport>)> {
        let parts = self.parts.iter().map(|part| (part.name.clone(), part.collision.as_ref(), part.visual.as_ref()));
        let links = self.links.iter().map(|link| (format!("{} (link)", link.name), link.collision.as_ref(), None));
        let is_inexact = |each: &CollisionReport| {
            each.hulls > 0 && !each.is_exact() || each.overshoot > 0.0 || each.missing > Some(0.0)
        };
        parts.chain(links).filter(move |(_, collision, visual)| {
            visual.is_some_and(|each| each.tolerance > 0.0 || each.deviation > 0.0) || collision.is_some_and(is_inexact)
        })
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LinkReport {
    pub name: String,
    pub mass: f64,
    pub center_of_mass: [f64; 3],
    /// About the centre, along the link's axes.
    pub inertia: [[f64; 3]; 3],
    pub parts: Vec<String>,
    /// For a ball or planar joint.
    pub generated: bool,
    /// Hulls and primitives.
    pub colliders: usize,
    /// The sum of their hulls' volumes, the corners of the box round them, and a digest of their shapes and places.
    pub collider_volume: f64,
    pub collider_bounds: Option<[[f64; 3]; 2]>,
    pub collider_digest: Digest,
    /// Those of the colliders, without repeats.
    pub frictions: Vec<f64>,
    pub restitutions: Vec<f64>,
    pub triangles: usize,
    /// Where the link has one budget of hulls.
    pub collision: Option<CollisionReport>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PartReport {
    pub name: String,
    pub mass: f64,
    /// `inertial`, `mass`, `density`, `material` or `file`.
    pub mass_source: String,
    pub material: Option<String>,
    pub has_measured_center: bool,
    /// Of material, and the mass over it.
    pub volume: Option<f64>,
    pub density: Option<f64>,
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
    pub deviation: f64,
}

impl VisualReport {
    pub(super) fn of(drawing: &Drawing) -> Self {
        let Drawing { source_triangles, tolerance, deviation, .. } = *drawing;
        Self { triangles: drawing.triangles(), source_triangles, tolerance, deviation }
    }
}
