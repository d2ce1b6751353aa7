//! How a scene is looked at: what a picture shows, and what a page starts with.

use assetbuild_geometry::{Bounds, Vec3};
use assetbuild_model::{Diagnostic, Robot};

use crate::Layer;

#[derive(Clone)]
pub struct View {
    pub layers: Vec<Layer>,
    /// The robot's first, unless one is named.
    pub pose: Option<String>,
    /// Of the camera, in radians: anticlockwise about z from +x, and up from the level.
    pub azimuth: f64,
    pub elevation: f64,
}

impl View {
    /// One a joint.
    pub fn positions<'a>(&self, robot: &'a Robot) -> Result<&'a [f64], Diagnostic> {
        let Some(name) = &self.pose else { return Ok(robot.poses.first().map_or(&robot.rest, |pose| &pose.positions)) };
        let found = robot.poses.iter().find(|pose| pose.name == *name).map(|pose| &pose.positions[..]);
        found.or((name == "rest").then_some(&robot.rest[..])).ok_or_else(|| {
            let others = robot.poses.iter().map(|pose| &pose.name[..]).filter(|&name| name != "rest");
            let known: Vec<&str> = others.chain(["rest"]).collect();
            let message = format!("--pose: `{}` has no pose called `{name}`", robot.name);
            Diagnostic::error(message, format!("use one of: {}", known.join(", ")))
        })
    }
}

/// The level ground that a scene stands on.
pub(crate) struct Floor {
    pub center: Vec3,
    /// Where its grid has faded away.
    pub radius: f64,
    /// Between the grid's lines: 1, 2 or 5 times a power of ten.
    pub spacing: f64,
}

impl Floor {
    pub fn under(bounds: Bounds) -> Self {
        let radius = 0.9 * bounds.diagonal().max(1e-9);
        let decade = libm::pow(10.0, libm::log10(radius / 6.0).floor());
        let spacing = [5.0, 2.0].map(|step| step * decade).into_iter().find(|&spacing| spacing <= radius / 6.0);
        let center = bounds.min.midpoint(bounds.max).with_z(bounds.min.z - 1e-3 * radius);
        Self { center, radius, spacing: spacing.unwrap_or(decade) }
    }
}
