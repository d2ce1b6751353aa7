//! A solid that is dense only within a given depth of its surface.

use super::scan::{Line, Span, divide, frame_round, scan, whole};
use crate::edges::sides;
use crate::mass::Integrator;
use crate::{MassProperties, Solid, TriangleTree, Vec3};

const LINES: usize = 1 << 17;

/// Density 1 within `wall` of the surface, and `infill` deeper in. `effort` is the solid's share of its part.
pub fn walled(solid: &Solid, wall: f64, infill: f64, effort: f64) -> MassProperties {
    let (mesh, full) = (solid.mesh(), solid.mass_properties());
    let tree = TriangleTree::new(mesh);
    let lines = (LINES as f64 * effort.clamp(1.0 / 32.0, 1.0)) as usize;
    let regions = scan(&frame_round(&mesh.vertices), lines, |line| {
        let inside = line.inside(&tree);
        let near = tree.near_line(line.origin, line.direction, wall).take_while(|_| !inside.is_empty());
        let mut near: Vec<Span> = near.filter_map(|face| within(line, mesh.corners(face as usize), wall)).collect();
        near.sort_by(|a, b| a[0].total_cmp(&b[0]).then(a[1].total_cmp(&b[1])));
        divide(&inside, &near).map(whole)
    });
    let [skin, core] = regions.map(Integrator::finish);
    // The whole is known exactly, so only the smaller of its two regions is taken from the scan.
    MassProperties::combine(&match core.mass < skin.mass {
        true => [full, core.scaled(infill - 1.0)],
        false => [full.scaled(infill), skin.scaled(1.0 - infill)],
    })
}

/// Where the line is within `reach` of a triangle. That region is convex: three balls, three tubes and a prism.
fn within(line: &Line, corners: [Vec3; 3], reach: f64) -> Option<Span> {
    let (corners, direction) = (corners.map(|corner| corner - line.origin), line.direction);
    let round = |center: Vec3, direction: Vec3| {
        let (a, b) = (direction.length_squared(), direction.dot(center));
        let root = (a * reach * reach - direction.cross(center).length_squared()).sqrt();
        (root > 0.0).then(|| [(b - root) / a, (b + root) / a])
    };
    // The part of a span with low ≤ axis·(p − point) ≤ high.
    let between = |[from, to]: Span, point: Vec3, axis: Vec3, [low, high]: Span| {
        let [a, b] = [low, high].map(|level| (level + axis.dot(point)) / axis.dot(direction));
        Some([from.max(a.min(b)), to.min(a.max(b))]).filter(|[from, to]| from < to)
    };
    let tube = |[from, to]: [Vec3; 2]| {
        let axis = (to - from).try_normalize()?;
        let span = round(from.reject_from_normalized(axis), direction.reject_from_normalized(axis))?;
        between(span, from, axis, [0.0, from.distance(to)])
    };
    let prism = (corners[1] - corners[0]).cross(corners[2] - corners[0]).try_normalize().and_then(|normal| {
        let slab = between([f64::MIN, f64::MAX], corners[0], normal, [-reach, reach])?;
        let inward = |span, [from, to]: [Vec3; 2]| between(span, from, normal.cross(to - from), [0.0, f64::INFINITY]);
        sides(corners).into_iter().try_fold(slab, inward)
    });
    let pieces = corners.map(|corner| round(corner, direction)).into_iter().chain(sides(corners).map(tube));
    pieces.chain([prism]).flatten().reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
}
