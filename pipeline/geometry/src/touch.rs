//! Where two placed meshes lie against each other, judged from points on one of them.

use crate::math::sample_by_weight;
use crate::{Affine, Bounds, Mesh, TriangleTree, Vec3};

/// The number of points in each pass over the part of a mesh that may touch.
const SAMPLES: usize = 96;
/// A second pass is made if it can narrow the search to under this share of the area.
const WORTH_NARROWING: f64 = 0.6;
/// Two surfaces face each other if the cosine between their normals is under this.
const FACING: f64 = -0.7;
/// Normals with a cosine over this belong to one face.
const SAME_FACE: f64 = 0.97;
/// Faces that are up to so many tolerances apart guide each other, as printed slides do.
pub const GUIDING_GAP: f64 = 2.0;
/// Meshes that are up to so many tolerances apart are near, as gears with backlash are.
pub const NEAR_GAP: f64 = 5.0;

/// A mesh in its place.
#[derive(Clone, Copy)]
pub struct PlacedTree<'a> {
    pub tree: &'a TriangleTree<'a>,
    /// It keeps lengths.
    pub placement: Affine,
    /// Whether the mesh has an inside.
    pub is_closed: bool,
}

/// How two meshes meet, in the coordinates that they are placed in.
#[derive(Clone, Debug, Default)]
pub struct Touch {
    /// The area over which they face each other, within the tolerance.
    pub area: f64,
    /// The area of the first that lies deeper than the tolerance within the second.
    pub sunk_area: f64,
    /// The least distance that was found. It is zero where they overlap.
    pub gap: f64,
    /// The points of the first that are near the second.
    pub points: Vec<Vec3>,
    /// The first's faces that lie against the second, within [`GUIDING_GAP`].
    pub faces: Vec<Face>,
}

#[derive(Clone, Copy, Debug)]
pub struct Face {
    pub normal: Vec3,
    pub area: f64,
}

impl Touch {
    /// The area that touches or overlaps.
    pub fn firmness(&self) -> f64 {
        self.area + self.sunk_area
    }

    pub fn center(&self) -> Vec3 {
        self.points.iter().sum::<Vec3>() / self.points.len() as f64
    }

    fn add_face(&mut self, normal: Vec3, area: f64) {
        match self.faces.iter_mut().find(|face| face.normal.dot(normal) > SAME_FACE) {
            Some(face) => face.area += area,
            None => self.faces.push(Face { normal, area }),
        }
    }
}

/// A point of the first mesh, in its own coordinates, held against the second.
struct Sample {
    point: Vec3,
    normal: Vec3,
    /// It is negative within the second mesh.
    distance: f64,
    is_facing: bool,
}

/// A triangle of a mesh, or a part of one.
#[derive(Clone, Copy)]
struct Patch {
    corners: [Vec3; 3],
    normal: Vec3,
}

/// Holds points of `first`, which is best the smaller mesh, against `second`. Returns `None` if none is near it.
pub fn touch(first: PlacedTree, second: PlacedTree, tolerance: f64) -> Option<Touch> {
    let reach = NEAR_GAP * tolerance;
    let into_second = second.placement.inverse() * first.placement;
    let into_first = into_second.inverse();
    let region = Bounds::of(second.tree.bounds().corners().map(|corner| into_first.transform_point3(corner)));
    let mesh = first.tree.mesh();

    let (patches, mut area) = patches_within(mesh, region.grown(reach));
    let mut samples = sample(&patches, &into_second, second, tolerance);
    // The meshes can only meet within one spacing of the samples that are about that near.
    let spacing = (area / SAMPLES as f64).sqrt();
    let close = Bounds::of(samples.iter().filter(|each| each.distance < spacing + reach).map(|each| each.point));
    if close.is_empty() {
        return None;
    }
    let (narrowed, narrowed_area) = patches_within(mesh, close.grown(spacing).intersection(region.grown(reach)));
    if narrowed_area < WORTH_NARROWING * area {
        samples = sample(&narrowed, &into_second, second, tolerance);
        area = narrowed_area;
    }

    let area_of_each = area / SAMPLES as f64;
    let mut found = Touch { gap: f64::INFINITY, ..Touch::default() };
    for each in samples.iter().filter(|each| each.distance <= reach) {
        found.gap = found.gap.min(each.distance.max(0.0));
        found.points.push(first.placement.transform_point3(each.point));
        if each.distance < -tolerance {
            found.sunk_area += area_of_each;
        } else if each.is_facing && each.distance <= GUIDING_GAP * tolerance {
            found.add_face(first.placement.transform_vector3(each.normal), area_of_each);
            if each.distance <= tolerance {
                found.area += area_of_each;
            }
        }
    }
    if found.points.is_empty() { None } else { Some(found) }
}

fn sample(patches: &[(f64, Patch)], into_second: &Affine, second: PlacedTree, tolerance: f64) -> Vec<Sample> {
    let mut samples = Vec::new();
    if patches.is_empty() {
        return samples;
    }
    let mut hint = 0;
    for (index, Patch { corners: [a, b, c], normal }) in sample_by_weight(patches, SAMPLES).into_iter().enumerate() {
        let shares = crate::math::spread(index);
        let point = a.lerp(b.lerp(c, shares.x), shares.y.sqrt());
        let there = into_second.transform_point3(point);
        let nearest = second.tree.nearest(there, hint);
        hint = nearest.triangle;
        let mesh = second.tree.mesh();
        let its_normal = mesh.area_vector(hint as usize).normalize_or_zero();
        let height = (there - mesh.corners(hint as usize)[0]).dot(its_normal);
        // A point straight above a face is outside, which saves most of the costly tests.
        let is_above = height > 0.99 * nearest.distance;
        let is_inside = second.is_closed
            && nearest.distance > tolerance
            && !is_above
            && second.tree.bounds().contains(there)
            && second.tree.winding(there) > 0;
        let distance = if is_inside { -nearest.distance } else { nearest.distance };
        let is_facing = into_second.transform_vector3(normal).dot(its_normal) < FACING;
        samples.push(Sample { point, normal, distance, is_facing });
    }
    samples
}

/// The parts of a mesh within a box, each after its area, and their whole area.
fn patches_within(mesh: &Mesh, region: Bounds) -> (Vec<(f64, Patch)>, f64) {
    let mut patches = Vec::new();
    let mut total = 0.0;
    let mut polygon = Vec::new();
    for triangle in 0..mesh.triangles.len() {
        let corners = mesh.corners(triangle);
        let bounds = Bounds::of(corners);
        if bounds.intersection(region).is_empty() {
            continue;
        }
        polygon.clear();
        polygon.extend(corners);
        for axis in 0..3 {
            if bounds.min[axis] < region.min[axis] {
                polygon = clipped(&polygon, |point| point[axis] - region.min[axis]);
            }
            if bounds.max[axis] > region.max[axis] {
                polygon = clipped(&polygon, |point| region.max[axis] - point[axis]);
            }
        }
        for index in 2..polygon.len() {
            let corners @ [a, b, c] = [polygon[0], polygon[index - 1], polygon[index]];
            let (normal, twice_the_area) = (b - a).cross(c - a).normalize_and_length();
            if twice_the_area > 0.0 {
                patches.push((twice_the_area / 2.0, Patch { corners, normal }));
                total += twice_the_area / 2.0;
            }
        }
    }
    (patches, total)
}

/// The part of a convex polygon in which a linear `height` is positive.
fn clipped(polygon: &[Vec3], height: impl Fn(Vec3) -> f64) -> Vec<Vec3> {
    let mut kept = Vec::new();
    for (index, &from) in polygon.iter().enumerate() {
        let to = polygon[(index + 1) % polygon.len()];
        if height(from) >= 0.0 {
            kept.push(from);
        }
        if (height(from) < 0.0) != (height(to) < 0.0) {
            kept.push(from.lerp(to, height(from) / (height(from) - height(to))));
        }
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Shape;

    #[test]
    fn a_small_cube_rests_on_a_plate_sinks_into_it_or_is_clear_of_it() {
        let cube = crate::lathe::mesh(Shape::Box { size: Vec3::splat(0.01) });
        let plate = crate::lathe::mesh(Shape::Box { size: Vec3::new(1.0, 1.0, 0.1) });
        let trees = [&cube, &plate].map(TriangleTree::new);
        let at_height = |height: f64| {
            let placement = Affine::from_translation(Vec3::Z * (0.055 + height));
            let first = PlacedTree { tree: &trees[0], placement, is_closed: true };
            touch(first, PlacedTree { tree: &trees[1], placement: Affine::IDENTITY, is_closed: true }, 1e-4)
        };
        let resting = at_height(0.0).unwrap();
        assert!((resting.area / 1e-4 - 1.0).abs() < 0.05 && resting.sunk_area == 0.0);
        assert_eq!(Vec::from_iter(resting.faces.iter().map(|face| face.normal)), [Vec3::NEG_Z]);
        // The bottom is sunk, and so are the sides from 0.1 mm to 5 mm deep.
        assert!((at_height(-0.005).unwrap().sunk_area / 2.96e-4 - 1.0).abs() < 0.1);
        assert!(at_height(0.001).is_none());
    }
}
