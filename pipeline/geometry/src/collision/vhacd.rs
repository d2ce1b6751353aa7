//! Convex decomposition by parry's V-HACD, merged down to a hard number of hulls.
//!
//! Mamou, "Volumetric hierarchical approximate convex decomposition" (2016).

use parry3d_f64::transformation::vhacd::{VHACD, VHACDParameters};
use parry3d_f64::transformation::voxelization::VoxelSet;
use rayon::prelude::*;

use super::limit::thick_hull;
use super::{Hull, Target};
use crate::{Bounds, Mesh, Vec3};

/// Hulls that cover the solid: as few as the merging needs to meet the tolerance, and never more than `max_hulls`.
pub fn vhacd(target: &Target) -> Vec<Hull> {
    let finish = |pieces: &[Hull]| -> Vec<Hull> {
        pieces.iter().filter_map(|piece| target.wrap(&piece.mesh.vertices)).collect()
    };
    let stages = merge(split(target.mesh(), target.demands.max_hulls), target.demands.max_hulls);
    let Some(finest) = stages.first().map(|stage| finish(stage)) else { return target.whole() };
    if !target.accepts(&finest) {
        return finest;
    }
    // Merging seldom lowers the overshoot, so a bisection finds the last stage that meets the tolerance.
    let (mut best, mut meets, mut misses) = (finest, 0, stages.len());
    while misses - meets > 1 {
        let middle = (meets + misses) / 2;
        let hulls = finish(&stages[middle]);
        if target.accepts(&hulls) {
            (best, meets) = (hulls, middle);
        } else {
            misses = middle;
        }
    }
    best
}

/// Cuts the solid into a few times `max_hulls` pieces.
fn split(mesh: &Mesh, max_hulls: usize) -> Vec<Hull> {
    // parry's cut-offs are absolute, so it gets a part of unit size.
    let bounds = mesh.bounds();
    let (center, size) = (bounds.center(), bounds.diagonal());
    let points: Vec<Vec3> = mesh.vertices.iter().map(|&vertex| (vertex - center) / size).collect();
    // `max_convex_hulls` only sets a depth, which allows up to twice as many pieces.
    let parameters =
        VHACDParameters { concavity: 0.002, max_convex_hulls: (2 * max_hulls).min(128) as u32, ..Default::default() };
    let cut = VHACD::decompose(&parameters, &points, &mesh.triangles, true);
    let piece = |voxels: &VoxelSet| {
        let mut corners = voxels.compute_primitive_intersections(&points, &mesh.triangles);
        // Without the inner voxels, a piece would end where its share of the surface does.
        for voxel in voxels.voxels().iter().filter(|voxel| !voxel.is_on_surface) {
            corners.extend(Bounds::of([voxels.get_voxel_point(voxel)]).grown(voxels.scale / 2.0).corners());
        }
        corners.iter_mut().for_each(|corner| *corner = *corner * size + center);
        thick_hull(&corners, 1e-4 * size)
    };
    cut.voxel_parts().par_iter().filter_map(piece).collect()
}

/// Joins the pair that adds the least volume, again and again. Returns each stage from `max_hulls` pieces down to two.
fn merge(mut pieces: Vec<Hull>, max_hulls: usize) -> Vec<Vec<Hull>> {
    let joined = |a: &Hull, b: &Hull| Hull::of(&[&a.mesh.vertices[..], &b.mesh.vertices[..]].concat());
    let costs_against = |piece: &Hull, others: &[Hull]| -> Vec<f64> {
        let cost = |other: &Hull| {
            joined(piece, other).map_or(f64::MAX, |both| both.volume() - piece.volume() - other.volume())
        };
        others.par_iter().map(cost).collect()
    };
    // Row i holds the costs against the pieces before i.
    let mut costs: Vec<Vec<f64>> = (0..pieces.len()).map(|i| costs_against(&pieces[i], &pieces[..i])).collect();
    let mut stages = Vec::new();
    loop {
        if (2..=max_hulls).contains(&pieces.len()) {
            stages.push(pieces.clone());
        }
        let pairs =
            costs.iter().enumerate().flat_map(|(i, row)| row.iter().enumerate().map(move |(j, &cost)| (cost, i, j)));
        let Some((_, later, earlier)) = pairs.min_by(|a, b| a.0.total_cmp(&b.0)) else { return stages };
        let Some(both) = joined(&pieces[later], &pieces[earlier]) else { return stages };
        for gone in [later, earlier] {
            pieces.remove(gone);
            costs.remove(gone);
            costs[gone..].iter_mut().for_each(|row| _ = row.remove(gone));
        }
        costs.push(costs_against(&both, &pieces));
        pieces.push(both);
    }
}
