//! Removes what cannot be seen from outside.

use rayon::prelude::*;

use crate::math::spread;
use crate::{Mesh, TriangleTree};

/// From each side of a triangle, each from another point and in another direction.
const RAYS: usize = 96;

/// Keeps each triangle from which some ray escapes, and its neighbours, in case the rays just missed them.
pub fn remove_hidden(mesh: &mut Mesh) {
    let (tree, lift) = (TriangleTree::new(mesh), 1e-6 * mesh.bounds().diagonal());
    let is_seen = |triangle: usize| {
        let ([a, b, c], normal) = (mesh.corners(triangle), mesh.area_vector(triangle).normalize_or_zero());
        (0..2 * RAYS).any(|ray| {
            let (place, outward) = (spread(ray + triangle), if ray < RAYS { normal } else { -normal });
            let from = a.lerp(b.lerp(c, place.x), place.y.sqrt()) + outward * lift;
            // The first ray goes straight out, and the others mostly so.
            let aim = (spread(5 * ray + 2) - 0.5).normalize_or_zero() * if ray % RAYS == 0 { 1e-3 } else { 0.99 };
            let is_opaque = |face: u32| mesh.color(face as usize).is_none_or(|color| color.0[3] == u8::MAX);
            !tree.hits(from, outward + aim).any(|(face, distance, _)| distance > 0.0 && is_opaque(face))
        })
    };
    let seen: Vec<bool> = (0..mesh.triangles.len()).into_par_iter().map(is_seen).collect();
    let mut is_near = vec![false; mesh.vertices.len()];
    let corners = mesh.triangles.iter().zip(seen).filter(|(_, is_seen)| *is_seen).flat_map(|(corners, _)| corners);
    corners.for_each(|&vertex| is_near[vertex as usize] = true);
    mesh.retain(|_, corners| corners.iter().any(|&vertex| is_near[vertex as usize]));
    mesh.drop_unused_vertices();
}
