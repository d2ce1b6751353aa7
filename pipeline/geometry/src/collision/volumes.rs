//! Excess and missing volume, integrated along a lattice of lines.

use super::{Hull, Target};
use crate::scan::{Line, Span, divide, frame_round, scan, unweighted};
use crate::{Bounds, Placed};

/// The volumes are summed along this many lines. They are only reported, and steer no search.
const LINES: usize = 1 << 13;
/// A line's parameter stays within this span.
const WHOLE_LINE: Span = [-1.0, 1.0];
/// Each step of the search for a point within a shape drops a third of the line, so this many leave 1e-7 of it.
const TRISECTIONS: usize = 40;
/// Each step of the search for a shape's surface drops half of the line, so this many leave 1e-7 of it too.
const BISECTIONS: usize = 24;

pub struct Volumes {
    pub solid: f64,
    /// The volume of the colliders outside the solid.
    pub excess: f64,
    /// The volume of the solid outside the colliders.
    pub missing: f64,
}

/// Compares the hulls and shapes together with the solid that they stand for.
pub fn volumes(hulls: &[Hull], shapes: &[Placed], target: &Target) -> Volumes {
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
        let [covered, _] = divide(&[WHOLE_LINE], &spans);
        let solid = line.inside(target.tree);
        let [_, excess] = divide(&covered, &solid);
        let [_, missing] = divide(&solid, &covered);
        [solid, excess, missing].map(unweighted)
    });
    let [solid, excess, missing] = found.map(|integrator| integrator.finish().mass);
    Volumes { solid, excess, missing }
}

fn through_hull(line: &Line, hull: &Hull) -> Option<Span> {
    hull.planes.iter().try_fold([f64::MIN, f64::MAX], |span, plane| {
        line.between(span, plane.normal * plane.offset, plane.normal, [f64::NEG_INFINITY, 0.0])
    })
}

/// The span of a line that lies within a shape, found by searching from a point within toward each end.
fn through_shape(line: &Line, shape: &Placed) -> Option<Span> {
    let distance = |along: f64| shape.distance(line.at(along));
    let within = find_point_within(distance)?;
    Some(WHOLE_LINE.map(|end| find_surface(distance, within, end)))
}

/// The distance to a convex shape is convex along a line, so a ternary search finds where it is negative.
fn find_point_within(distance: impl Fn(f64) -> f64) -> Option<f64> {
    let [mut low, mut high] = WHOLE_LINE;
    for _ in 0..TRISECTIONS {
        let first = low + (high - low) / 3.0;
        let second = low + (high - low) * 2.0 / 3.0;
        let nearer = if distance(first) < distance(second) {
            high = second;
            first
        } else {
            low = first;
            second
        };
        if distance(nearer) < 0.0 {
            return Some(nearer);
        }
    }
    None
}

fn find_surface(distance: impl Fn(f64) -> f64, mut inside: f64, mut outside: f64) -> f64 {
    for _ in 0..BISECTIONS {
        let middle = f64::midpoint(inside, outside);
        if distance(middle) < 0.0 {
            inside = middle;
        } else {
            outside = middle;
        }
    }
    inside
}
