//! Which solids lie against each other, judged from a sample of points on each.

use std::collections::BTreeMap;

use assetbuild_geometry::{BoxTree, Mesh, TriangleTree, Vec3};
use assetbuild_recipe::survey::Leaf;
use rayon::prelude::*;

use super::axes::MOST_NEIGHBOURS;

const SAMPLES: usize = 200;

pub struct Contact {
    pub leaves: [usize; 2],
    /// Roughly, of the surfaces that touch or lie within each other.
    pub area: f64,
    pub distance: f64,
}

/// Points that each stand for the same area, with that area.
fn samples(mesh: &Mesh) -> (Vec<Vec3>, f64) {
    let (step, mut passed, mut points) = (mesh.area() / SAMPLES as f64, 0.0, Vec::new());
    for triangle in 0..mesh.triangles.len() {
        passed += mesh.area_vector(triangle).length();
        while (points.len() as f64 + 0.5) * step < passed && points.len() < SAMPLES {
            let ([a, b, c], at) = (mesh.corners(triangle), assetbuild_geometry::math::spread(points.len()));
            let at = if at.x + at.y > 1.0 { 1.0 - at } else { at };
            points.push(a + (b - a) * at.x + (c - a) * at.y);
        }
    }
    (points, step)
}

/// Of the wanted pairs whose boxes meet, the firmest first.
pub fn contacts(leaves: &[Leaf], tolerance: f64, is_wanted: impl Fn([usize; 2]) -> bool + Sync) -> Vec<Contact> {
    let boxes: Vec<_> = leaves.iter().map(|leaf| leaf.bounds().grown(tolerance)).collect();
    let tree = BoxTree::new(boxes.iter().copied());
    let pairs_of = |own: usize| {
        let near = tree.meeting(boxes[own]).map(|other| [other as usize, own]);
        let smaller = |&[other, _]: &[usize; 2]| (boxes[other].diagonal(), other) > (boxes[own].diagonal(), own);
        near.filter(smaller).filter(|&pair| is_wanted(pair)).take(MOST_NEIGHBOURS).collect::<Vec<_>>()
    };
    let mut pairs: Vec<[usize; 2]> = (0..leaves.len()).into_par_iter().flat_map_iter(pairs_of).collect();
    pairs.sort_unstable();
    let pieces: BTreeMap<_, _> =
        pairs.iter().flatten().map(|&it| (leaves[it].solid().digest, leaves[it].solid())).collect();
    let prepared: BTreeMap<_, _> = pieces
        .into_par_iter()
        .map(|(digest, piece)| (digest, (TriangleTree::new(piece.mesh()), samples(piece.mesh()))))
        .collect();
    let measure = |&pair: &[usize; 2]| {
        let mut contact = Contact { leaves: pair, area: 0.0, distance: f64::INFINITY };
        for [from, to] in [pair, [pair[1], pair[0]]].map(|ends| ends.map(|end| &leaves[end])) {
            let ((_, (points, area)), (tree, _)) = (&prepared[&from.solid().digest], &prepared[&to.solid().digest]);
            let (into, reach) = (to.placement.inverse() * from.placement, to.solid().bounds.grown(tolerance));
            for point in points.iter().map(|&point| into.transform_point3(point)).filter(|&it| reach.contains(it)) {
                let distance = tree.nearest(point, 0).distance;
                let is_in = distance <= tolerance || !to.solid().is_sheet() && tree.winding(point) > 0;
                contact.area += if is_in { *area } else { 0.0 };
                contact.distance = contact.distance.min(distance);
            }
        }
        contact
    };
    let mut found: Vec<Contact> = pairs.par_iter().map(measure).collect();
    found.sort_by(|a, b| b.area.total_cmp(&a.area).then(a.distance.total_cmp(&b.distance)));
    found
}
