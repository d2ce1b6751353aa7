//! Bores and shafts: the cylinders of a body that go more than half way round.

mod of_mesh;
mod of_surface;

use std::f64::consts::TAU;

use serde::{Deserialize, Serialize};

use crate::edges::sides;
use crate::tree::SKEW;
use crate::{Affine, Mesh, Vec3};
pub use of_mesh::cylinders_of;
pub use of_surface::{SurfacePoint, cylinder_through};

/// A full turn is divided into this many sectors, one for each bit of a `u64`.
const SECTORS: usize = 64;
/// A bore or a shaft covers at least this many sectors. The end of a slot covers up to 33.
const FEWEST_SECTORS: u32 = 38;
/// Two cylinders are one if their axes and radii agree to this share of the mesh's diagonal.
const SAME_CYLINDER: f64 = 5e-5;

/// A bore or a shaft.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Round {
    /// The point on the axis half way between the ends.
    pub center: Vec3,
    /// A unit vector, of either sign.
    pub axis: Vec3,
    pub radius: f64,
    pub length: f64,
    pub is_bore: bool,
}

/// Triangles of a mesh that lie on one cylinder.
#[derive(Clone, Debug)]
pub struct Cylinder {
    pub origin: Vec3,
    pub axis: Vec3,
    pub radius: f64,
    pub triangles: Vec<u32>,
}

impl Round {
    /// The bore or shaft after a placement, which must keep angles.
    pub fn placed(&self, placement: &Affine) -> Self {
        let (axis, scale) = placement.transform_vector3(self.axis).normalize_and_length();
        let radius = self.radius * scale;
        let length = self.length * scale;
        Self { center: placement.transform_point3(self.center), axis, radius, length, ..*self }
    }

    pub fn kind(&self) -> &'static str {
        if self.is_bore { "bore" } else { "shaft" }
    }

    pub fn distance_from_axis(&self, point: Vec3) -> f64 {
        (point - self.center).cross(self.axis).length()
    }

    pub fn ends(&self) -> [Vec3; 2] {
        [-0.5, 0.5].map(|way| self.center + self.axis * (way * self.length))
    }

    /// How far the axes are apart, where the two come nearest. `None` if they are over a degree from parallel.
    pub fn misalignment(&self, other: &Self) -> Option<f64> {
        let along = (other.center - self.center).dot(self.axis).clamp(-self.length / 2.0, self.length / 2.0);
        let is_parallel = self.axis.cross(other.axis).length() < 1f64.to_radians();
        if is_parallel { Some(other.distance_from_axis(self.center + self.axis * along)) } else { None }
    }
}

/// Joins the cylinders that are one, even where a gap lies between them. The largest comes first.
pub fn rounds(mesh: &Mesh, cylinders: &[Cylinder]) -> Vec<Round> {
    let bounds = mesh.bounds();
    let middle = bounds.center();
    let close = SAME_CYLINDER * bounds.diagonal();
    let endless = |cylinder: &Cylinder| {
        let Cylinder { origin, axis, radius, .. } = *cylinder;
        let outward = |&triangle: &u32| {
            (mesh.corners(triangle as usize)[0] - origin).reject_from(axis).dot(mesh.area_vector(triangle as usize))
        };
        let is_bore = cylinder.triangles.iter().map(outward).sum::<f64>() < 0.0;
        Round { center: origin + (middle - origin).project_onto(axis), axis, radius, length: 0.0, is_bore }
    };
    // Equal cylinders are neighbours in this order.
    let rank = |round: &Round| round.radius + round.center.dot(SKEW);
    let mut all: Vec<(Round, &[u32])> = cylinders.iter().map(|each| (endless(each), &each.triangles[..])).collect();
    all.sort_by(|a, b| rank(&a.0).total_cmp(&rank(&b.0)));
    let mut joined: Vec<(Round, Vec<u32>)> = Vec::new();
    for (round, triangles) in all {
        let is_same = |other: &Round| {
            other.is_bore == round.is_bore
                && (other.radius - round.radius).abs() < close
                && other.misalignment(&round).is_some_and(|distance| distance < close)
        };
        let mut near = joined.iter_mut().rev().take_while(|other| rank(&round) - rank(&other.0) < 2.0 * close);
        match near.find(|other| is_same(&other.0)) {
            Some(other) => other.1.extend(triangles),
            None => joined.push((round, triangles.to_vec())),
        }
    }
    let mut found: Vec<Round> = joined.iter().filter_map(|(round, all)| bounded(*round, mesh, all)).collect();
    found.sort_by(|a, b| b.radius.total_cmp(&a.radius));
    found
}

/// The cylinder with the centre and the length of its triangles, if they go far enough round it.
fn bounded(round: Round, mesh: &Mesh, triangles: &[u32]) -> Option<Round> {
    let (x, y) = round.axis.any_orthonormal_pair();
    let sector_of =
        |spoke: Vec3| ((libm::atan2(spoke.dot(y), spoke.dot(x)) / TAU + 1.0) * SECTORS as f64) as usize % SECTORS;
    let mut covered_sectors = 0u64;
    let mut low = f64::INFINITY;
    let mut high = f64::NEG_INFINITY;
    for &triangle in triangles {
        let spokes = mesh.corners(triangle as usize).map(|corner| corner - round.center);
        for spoke in spokes {
            low = low.min(spoke.dot(round.axis));
            high = high.max(spoke.dot(round.axis));
        }
        // Each side covers the sectors from one of its ends to the other, the short way round.
        for [from, to] in sides(spokes.map(sector_of)).into_iter().flat_map(|[a, b]| [[a, b], [b, a]]) {
            let span = (to + SECTORS - from) % SECTORS;
            if span < SECTORS / 2 {
                covered_sectors |= ((2u64 << span) - 1).rotate_left(from as u32);
            }
        }
    }
    if covered_sectors.count_ones() < FEWEST_SECTORS {
        return None;
    }
    Some(Round { center: round.center + round.axis * low.midpoint(high), length: high - low, ..round })
}
