//! The region that an open surface wraps more than half way round.
//!
//! Jacobson, Kavan and Sorkine-Hornung, "Robust inside-outside segmentation using generalized winding numbers"
//! (2013); Barill and others, "Fast winding numbers for soups and clouds" (2018).

use std::f64::consts::PI;

use crate::edges::with_lids;
use crate::scan::{Span, frame_round, scan};
use crate::{Bounds, MassProperties, Mesh, Solid, TriangleTree, Vec3};

/// The corrections are summed along this many lines.
const LINES: usize = 1 << 14;
/// The longest step along a line, as a share of the part's size.
const STEP: f64 = 1.0 / 24.0;
/// Triangles more than this many times their radius away count as one dipole.
const FAR: f64 = 3.0;
/// Up to this many triangles are summed one by one, and more are split in two.
const LEAF_TRIANGLES: usize = 4;

/// Closes the surface with lids, integrates that exactly, and scans only for where the winding number disagrees.
pub fn by_winding(mesh: &Mesh) -> MassProperties {
    let closed = with_lids(mesh);
    let mut lids: Vec<[Vec3; 3]> =
        (mesh.triangles.len()..closed.triangles.len()).map(|lid| closed.corners(lid)).collect();
    let lids = LidTree::new(&mut lids);
    let tree = TriangleTree::new(&closed);
    let [mut integrator] = scan(&frame_round(&mesh.vertices), LINES, |line| {
        let mut crossings = line.crossings(&tree);
        crossings.push((1.0, 0));
        let mut corrections: Vec<(Span, f64)> = Vec::new();
        let mut from = -1.0;
        // This is how many times the closed surface wraps the stretch from `from` to the next crossing.
        let mut wraps = 0;
        for (to, sense) in crossings {
            let steps = ((to - from) / STEP).ceil();
            for step in (0..steps as u32).map(f64::from) {
                let span = [step, step + 1.0].map(|k| from + (to - from) * k / steps);
                let is_inside = (f64::from(wraps) - lids.winding(line.at(span[0].midpoint(span[1])))).abs() > 0.5;
                let correction = i32::from(is_inside) - wraps;
                if correction != 0 {
                    corrections.push((span, correction.into()));
                }
            }
            from = to;
            wraps += sense;
        }
        [corrections]
    });
    Solid::from_checked(closed.clone()).integrate_triangles(&mut integrator);
    integrator.finish()
}

/// The triangles of the lids, in nested groups. A group has either two halves or its own triangles.
struct LidTree {
    center: Vec3,
    radius: f64,
    area: Vec3,
    halves: Vec<LidTree>,
    triangles: Vec<[Vec3; 3]>,
}

impl LidTree {
    fn new(triangles: &mut [[Vec3; 3]]) -> Self {
        let bounds = Bounds::of(triangles.as_flattened().iter().copied());
        let area = triangles.iter().map(|&[a, b, c]| (b - a).cross(c - a) / 2.0).sum();
        let center = bounds.center();
        let radius = bounds.diagonal() / 2.0;
        if triangles.len() <= LEAF_TRIANGLES {
            return Self { center, radius, area, halves: Vec::new(), triangles: triangles.to_vec() };
        }
        let along = |triangle: &[Vec3; 3]| triangle.iter().sum::<Vec3>()[bounds.size().max_position()];
        triangles.sort_by(|a, b| along(a).total_cmp(&along(b)));
        let (low, high) = triangles.split_at_mut(triangles.len() / 2);
        Self { center, radius, area, halves: vec![Self::new(low), Self::new(high)], triangles: Vec::new() }
    }

    fn winding(&self, point: Vec3) -> f64 {
        let offset = self.center - point;
        let distance = offset.length();
        if distance > FAR * self.radius {
            return self.area.dot(offset) / (4.0 * PI * distance * distance * distance);
        }
        let of_triangle = |corners: &[Vec3; 3]| {
            let [a, b, c] = corners.map(|corner| (corner - point).normalize_or_zero());
            libm::atan2(a.dot(b.cross(c)), 1.0 + a.dot(b) + b.dot(c) + c.dot(a)) / (2.0 * PI)
        };
        self.halves.iter().map(|half| half.winding(point)).chain(self.triangles.iter().map(of_triangle)).sum()
    }
}
