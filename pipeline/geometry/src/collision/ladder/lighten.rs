//! Makes a link of very many triangles quicker to cut. Most of those are in screws, bearings and motors, whose hulls
//! the probe can hardly tell from the parts themselves.

use rayon::prelude::*;

use crate::collision::sheet::pieces_of;
use crate::collision::touch::Touch;
use crate::collision::{Hull, Target, wrap};
use crate::{Affine, Mesh};

/// A mesh with fewer triangles than this is quick enough as it is.
const MANY_TRIANGLES: usize = 50_000;
/// A piece is tried as a hull of this many vertices.
const HULL_VERTICES: usize = 32;
/// The hull may reach this far into a ball where a link is to have one collider, and less by the root of their number.
/// That is well below the error that so many colliders have anyway.
const UNFELT_DEPTH: f64 = 0.04;

/// The target's mesh with hulls in place of the pieces that they stand for well enough, if the mesh is heavy.
/// `tolerance` is one that the colliders are to meet.
pub fn lightened(target: &Target, touch: &Touch, tolerance: Option<f64>) -> Option<Mesh> {
    if target.mesh().triangles.len() < MANY_TRIANGLES {
        return None;
    }
    let demands = &target.demands;
    let unfelt = (UNFELT_DEPTH / (demands.max_hulls as f64).sqrt()).min(tolerance.map_or(f64::MAX, |own| own / 2.0));
    let stands_for_piece = |hull: &Hull| {
        let mut demanded = demands.regions.iter().map(|region| &region.place).chain(&demands.keep_clear);
        let depths = touch.balls.iter().zip(touch.depths_of_hull(hull));
        demanded.all(|shape| Target::intrusion(hull, shape).is_none())
            && depths.into_iter().all(|(ball, depth)| f64::from(depth) * ball.weight <= unfelt)
    };
    let lighten = |piece: Mesh| {
        if piece.vertices.len() > HULL_VERTICES
            && let Some(hull) = wrap(&piece.vertices, HULL_VERTICES, 0.0).filter(stands_for_piece)
        {
            return hull.mesh;
        }
        piece
    };
    let pieces: Vec<Mesh> = Vec::from_iter(pieces_of(target.mesh())).into_par_iter().map(lighten).collect();
    let mut whole = Mesh::default();
    for piece in pieces {
        whole.append(&piece, &Affine::IDENTITY);
    }
    Some(whole)
}
