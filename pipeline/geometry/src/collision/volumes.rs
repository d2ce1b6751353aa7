//! Excess and missing volume, integrated along a lattice of lines.

use super::{Hull, Target};
use crate::scan::{Line, Span, divide, frame_round, scan, whole};
use crate::{Bounds, Placed};

const LINES: usize = 1 << 13;

/// Of the solid, of the colliders outside it, and of the solid outside them.
pub fn volumes(hulls: &[Hull], shapes: &[Placed], target: &Target) -> [f64; 3] {
    let corners = hulls.iter().flat_map(|hull| hull.mesh.vertices.iter().copied());
    let points = corners.chain(shapes.iter().flat_map(Placed::points)).chain(target.mesh().vertices.iter().copied());
    let boxes: Vec<Bounds> = hulls.iter().map(|hull| hull.mesh.bounds()).collect();
    let found = scan(&frame_round(&points.collect::<Vec<_>>()), LINES, |line| {
        let is_near = |bounds: &Bounds| {
            (bounds.center() - line.origin).reject_from(line.direction).length() <= bounds.diagonal() / 2.0
        };
        let near = hulls.iter().zip(&boxes).filter(|(_, bounds)| is_near(bounds));
        let mut spans: Vec<Span> = near.filter_map(|(hull, _)| through_hull(line, hull)).collect();
        spans.extend(shapes.iter().filter_map(|shape| through_shape(line, shape)));
        spans.sort_by(|a, b| a[0].total_cmp(&b[0]));
        let ([covered, _], solid) = (divide(&[[-1.0, 1.0]], &spans), line.inside(&target.tree));
        let ([_, excess], [_, missing]) = (divide(&covered, &solid), divide(&solid, &covered));
        [solid, excess, missing].map(whole)
    });
    found.map(|integrator| integrator.finish().mass)
}

fn through_hull(line: &Line, hull: &Hull) -> Option<Span> {
    hull.planes.iter().try_fold([f64::MIN, f64::MAX], |span, plane| {
        line.between(span, plane.normal * plane.offset, plane.normal, [f64::NEG_INFINITY, 0.0])
    })
}

/// The distance to a convex shape is convex along a line, so a search finds a point within, and then the two ends.
fn through_shape(line: &Line, shape: &Placed) -> Option<Span> {
    let (distance, mut span) = (|along: f64| shape.distance(line.at(along)), [-1.0, 1.0]);
    let within = (0..40).find_map(|_| {
        let [first, second] = [1.0, 2.0].map(|thirds| span[0] + (span[1] - span[0]) * thirds / 3.0);
        let (nearer, kept) =
            if distance(first) < distance(second) { (first, [span[0], second]) } else { (second, [first, span[1]]) };
        span = kept;
        (distance(nearer) < 0.0).then_some(nearer)
    })?;
    let closer = |[inner, outer]: Span, _| match f64::midpoint(inner, outer) {
        middle if distance(middle) < 0.0 => [middle, outer],
        middle => [inner, middle],
    };
    Some([-1.0, 1.0].map(|end| (0..24).fold([within, end], closer)[0]))
}
