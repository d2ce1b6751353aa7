//! What the surface suggests about where to cut: its flat regions, and the sight-lines between its parts.

use rayon::prelude::*;

use crate::collision::piece::{Fold, Piece};
use crate::collision::{Plane, Target};
use crate::math::{Groups, sample_by_weight, spread};
use crate::{Mesh, Vec3};

/// This many rays leave the surface. Those that meet it again are the sight-lines.
const RAYS: usize = 6000;
/// A ray starts this far above its triangle, so that it does not hit that triangle.
const RAY_LIFT: f64 = 1e-5;
/// A ray's direction is a random unit vector plus this times the normal. Being over 1 keeps it off the surface.
const RAY_NORMAL_WEIGHT: f64 = 1.01;
/// A ray's direction comes from this stride and offset in the sequence that gives its start, so the two are unrelated.
const DIRECTION_STRIDE: usize = 7;
const DIRECTION_OFFSET: usize = 3;
/// Each end of a sight-line is sunk this far into the solid, so that a cut along a face leaves it with that face.
const SIGHT_END_DEPTH: f64 = 3e-4;
/// A triangle whose middle the probe cannot touch counts this much, since the rest of it may be in reach.
const HIDDEN_EXPOSURE: f32 = 0.05;

/// What is known of the whole solid's surface before any cut.
pub struct CutHints {
    /// An entry for each triangle of the mesh.
    pub triangles: Vec<RegionTriangle>,
    /// For each flat region, the plane that touches it from outside.
    pub region_planes: Vec<Plane>,
    /// Segments through the air from the surface to the surface. No hull should hold both ends of one.
    pub sight_lines: Vec<[Vec3; 2]>,
}

#[derive(Clone, Copy, Default)]
pub struct RegionTriangle {
    /// Its area, times its exposure.
    pub area: f32,
    /// It is 1 for a triangle that the probe may touch, and little for any other.
    pub exposure: f32,
    /// The flat region that the triangle lies in, as an index into `CutHints::region_planes`.
    pub region: u32,
}

impl CutHints {
    /// `whole` is the target's mesh as a piece.
    pub fn new(target: &Target, whole: &Piece) -> Self {
        let mesh = target.mesh();
        let mut triangles = vec![RegionTriangle::default(); mesh.triangles.len()];
        let mut region_planes = Vec::new();
        for members in flat_regions(whole, mesh.triangles.len()) {
            let region = region_planes.len() as u32;
            for &member in &members {
                let exposure = if is_exposed(target, member as usize) { 1.0 } else { HIDDEN_EXPOSURE };
                let area = mesh.area_vector(member as usize).length() as f32 * exposure;
                triangles[member as usize] = RegionTriangle { area, exposure, region };
            }
            region_planes.push(plane_of_region(mesh, &members));
        }

        let by_area: Vec<(f64, usize)> =
            triangles.iter().enumerate().map(|(index, triangle)| (triangle.area.into(), index)).collect();
        let rays = sample_by_weight(&by_area, RAYS).into_par_iter().enumerate();
        let sight_lines = rays.filter_map(|(ray, triangle)| sight_line(target, triangle, ray)).collect();
        Self { triangles, region_planes, sight_lines }
    }

    /// The ends of all sight-lines. Those of line `n` are at `2 * n` and `2 * n + 1`.
    pub fn sight_line_ends(&self) -> &[Vec3] {
        self.sight_lines.as_flattened()
    }
}

/// Whether the probe reaches the middle of a triangle.
fn is_exposed(target: &Target, triangle: usize) -> bool {
    let [a, b, c] = target.mesh().corners(triangle);
    target.reached_share((a + b + c) / 3.0) > 0.0
}

/// The triangles of each region that flat edges join.
fn flat_regions(whole: &Piece, triangle_count: usize) -> Vec<Vec<u32>> {
    let mut regions = Groups::new(triangle_count);
    for edge in &whole.edges {
        if edge.fold == Fold::Flat {
            regions.join(edge.faces[0], edge.faces[1]);
        }
    }
    regions.into_lists()
}

fn plane_of_region(mesh: &Mesh, triangles: &[u32]) -> Plane {
    let area_vector: Vec3 = triangles.iter().map(|&triangle| mesh.area_vector(triangle as usize)).sum();
    let normal = area_vector.normalize_or(Vec3::Z);
    let offsets = triangles.iter().map(|&triangle| Plane::supporting(&mesh.corners(triangle as usize), normal).offset);
    Plane { normal, offset: offsets.fold(f64::MIN, f64::max) }
}

/// Sends ray number `ray` out from a triangle. It gives a sight-line if its first hit enters the solid.
fn sight_line(target: &Target, triangle: usize, ray: usize) -> Option<[Vec3; 2]> {
    let normal = target.mesh().area_vector(triangle).try_normalize()?;
    let start = target.mesh().place_on(triangle, ray) + normal * RAY_LIFT;
    let scatter = (spread(DIRECTION_STRIDE * ray + DIRECTION_OFFSET) - 0.5).try_normalize()?;
    let direction = (normal * RAY_NORMAL_WEIGHT + scatter).normalize();

    let hits = target.tree.crossings(start, direction).filter(|&(distance, _)| distance > 0.0);
    // Of two hits at one distance, the one that enters comes first.
    let (distance, sense) = hits.min_by(|(distance_a, sense_a), (distance_b, sense_b)| {
        distance_a.total_cmp(distance_b).then(sense_b.cmp(sense_a))
    })?;
    if sense <= 0 || target.reached_share(start + direction * (distance / 2.0)) < 1.0 {
        return None;
    }
    Some([start - normal * SIGHT_END_DEPTH, start + direction * (distance + SIGHT_END_DEPTH)])
}
