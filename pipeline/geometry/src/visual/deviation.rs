//! How far two surfaces lie from each other.

use rayon::prelude::*;

use crate::edges::sides;
use crate::tree::Nearest;
use crate::{Mesh, TriangleTree, Vec3};

/// Triangles are divided to this share of the diagonal, so that no hole of a size to notice hides within one.
const COARSEST: f64 = 1.0 / 64.0;
/// Needles lie side by side and share their samples, so they may be this many times as long if their area is small.
const LONGEST_NEEDLE: f64 = 8.0;
/// Where a sample is above this share of the tolerance, the search goes on for the peak nearby.
const SUSPECT: f64 = 0.5;
/// Every triangle is halved this often, unless its distance is known to be small.
const FEWEST_HALVINGS: u32 = 2;
/// A triangle that is beyond the tolerance has failed already, and is halved no more than this often.
const MOST_HALVINGS_BEYOND_TOLERANCE: u32 = 4;
/// No triangle is halved more often than this, which bounds the time.
const MOST_HALVINGS: u32 = 14;
/// A distance below this share of the tolerance is not searched for.
const NEGLIGIBLE: f64 = 0.2;
/// A part of a triangle is left alone if none of it can exceed the figure so far by more than this factor.
const PRECISION_FACTOR: f64 = 1.02;
/// One thread takes this many vertices or triangles in a row. Each starts from what those before it found.
const BATCH: usize = 1024;

/// A point on one surface, and a triangle of the other. That is the nearest, unless it is too near to matter.
#[derive(Clone, Copy)]
struct SurfaceSample {
    point: Vec3,
    nearest: Nearest,
}

/// How far one surface is from another.
#[derive(Default)]
pub struct Deviation {
    pub largest: f64,
    /// Each triangle that is beyond the tolerance, with the other surface's nearest triangle where it is farthest.
    pub failures: Vec<[u32; 2]>,
}

/// When a measurement may end.
#[derive(Clone, Copy, PartialEq)]
pub enum Until {
    /// Once a first look has found triangles beyond the tolerance. It finds most of them, in a fraction of the time.
    Failure,
    Complete,
}

/// The measurement of one surface against another.
struct OneWay<'a> {
    mesh: &'a Mesh,
    other: &'a TriangleTree<'a>,
    tolerance: f64,
    coarsest: f64,
    at_vertices: Vec<Nearest>,
}

/// How far the first surface is from the second, and the second from the first. The larger of the two figures is exact
/// where it matters, which is near `tolerance`.
pub fn deviations(first: &TriangleTree, second: &TriangleTree, tolerance: f64, until: Until) -> [Deviation; 2] {
    let ways = [OneWay::new(first.mesh(), second, tolerance), OneWay::new(second.mesh(), first, tolerance)];
    let at_vertices = ways.iter().flat_map(|way| &way.at_vertices).map(|nearest| nearest.distance).fold(0.0, f64::max);
    if until == Until::Failure {
        let glance = ways.each_ref().map(|way| way.measure(at_vertices, FEWEST_HALVINGS));
        if glance.iter().any(|way| !way.failures.is_empty()) {
            return glance;
        }
    }
    ways.map(|way| way.measure(at_vertices, MOST_HALVINGS))
}

impl<'a> OneWay<'a> {
    fn new(mesh: &'a Mesh, other: &'a TriangleTree, tolerance: f64) -> Self {
        let of_batch = |batch: &[Vec3]| nearest_to_each(batch, other, tolerance);
        let at_vertices = mesh.vertices.par_chunks(BATCH).flat_map_iter(of_batch).collect();
        Self { mesh, other, tolerance, coarsest: COARSEST * mesh.bounds().diagonal(), at_vertices }
    }

    /// `known` is a distance that has been found already, so no smaller one is of interest.
    fn measure(&self, known: f64, most_halvings: u32) -> Deviation {
        let of_batch = |(batch, triangles): (usize, &[[u32; 3]])| {
            let mut found = Deviation { largest: known, failures: Vec::new() };
            let mut pending = Vec::new();
            for (index, triangle) in (batch * BATCH..).zip(triangles) {
                let worst = self.farthest_point(triangle, found.largest, most_halvings, &mut pending);
                found.largest = found.largest.max(worst.distance);
                if worst.distance > self.tolerance {
                    found.failures.push([index as u32, worst.triangle]);
                }
            }
            found
        };
        let batches: Vec<Deviation> = self.mesh.triangles.par_chunks(BATCH).enumerate().map(of_batch).collect();
        let mut all = Deviation::default();
        for batch in batches {
            all.largest = all.largest.max(batch.largest);
            all.failures.extend(batch.failures);
        }
        all
    }

    /// Halves one triangle again and again, wherever it may be farther from the other surface than has been found.
    /// `pending` is empty, and only saves allocations.
    fn farthest_point(
        &self,
        triangle: &[u32; 3],
        known: f64,
        most_halvings: u32,
        pending: &mut Vec<([SurfaceSample; 3], u32)>,
    ) -> Nearest {
        let floor = of_no_interest(known, self.tolerance);
        let sample = |vertex: u32| SurfaceSample {
            point: self.mesh.vertices[vertex as usize],
            nearest: self.at_vertices[vertex as usize],
        };
        let mut worst = sample(triangle[0]).nearest;
        pending.push(([sample(triangle[0]), sample(triangle[1]), sample(triangle[2])], 0));
        while let Some((corners, halvings)) = pending.pop() {
            let mut largest_here = 0.0f64;
            for SurfaceSample { nearest, .. } in corners {
                largest_here = largest_here.max(nearest.distance);
                if nearest.distance > worst.distance {
                    worst = nearest;
                }
            }
            let has_failed = worst.distance > self.tolerance;
            let is_spent = halvings >= most_halvings || (has_failed && halvings >= MOST_HALVINGS_BEYOND_TOLERANCE);
            let points = [corners[0].point, corners[1].point, corners[2].point];
            let lengths = Vec3::from_array(sides(points).map(|[from, to]| from.distance(to)));
            let longest_allowed = if largest_here > SUSPECT * self.tolerance { self.tolerance } else { self.coarsest };
            let is_coarse = halvings < FEWEST_HALVINGS || !is_fine(points, lengths.max_element(), longest_allowed);
            if is_spent || !is_coarse {
                continue;
            }

            let mut bound = worst.distance.max(floor) * PRECISION_FACTOR;
            if !has_failed {
                bound = bound.min(self.tolerance);
            }
            // No point of a triangle is farther than this from its nearest corner.
            let farthest_from_corners = lengths.max_element() / 3f64.sqrt();
            let hints = [corners[0].nearest.triangle, corners[1].nearest.triangle, corners[2].nearest.triangle];
            if largest_here + farthest_from_corners <= bound || self.other.is_near_all(points, hints, bound) {
                continue;
            }
            let mut turned = corners;
            turned.rotate_left(lengths.max_position());
            let [a, b, c] = turned;
            let point = a.point.midpoint(b.point);
            let nearest = self.other.near_enough(point, a.nearest.triangle, SUSPECT * known.min(floor));
            let middle = SurfaceSample { point, nearest };
            pending.push(([a, middle, c], halvings + 1));
            pending.push(([middle, b, c], halvings + 1));
        }
        worst
    }
}

/// Whether a triangle's corners are samples enough for it, where they are to be `spacing` apart.
fn is_fine([a, b, c]: [Vec3; 3], longest_side: f64, spacing: f64) -> bool {
    let is_small = || (b - a).cross(c - a).length() < spacing * spacing;
    longest_side <= spacing || (longest_side <= LONGEST_NEEDLE * spacing && is_small())
}

/// A distance up to this neither fails the tolerance nor raises the largest that is `known`.
fn of_no_interest(known: f64, tolerance: f64) -> f64 {
    known.clamp(NEGLIGIBLE * tolerance, tolerance)
}

fn nearest_to_each(points: &[Vec3], other: &TriangleTree, tolerance: f64) -> Vec<Nearest> {
    let mut found = Vec::with_capacity(points.len());
    let mut hint = 0;
    let mut largest = 0.0f64;
    for &point in points {
        let nearest = other.near_enough(point, hint, SUSPECT * largest.min(tolerance));
        hint = nearest.triangle;
        largest = largest.max(nearest.distance);
        found.push(nearest);
    }
    found
}
