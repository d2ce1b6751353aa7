//! Finds the cylinders of a mesh that knows nothing of them: flat strips whose parallel folds lie on a circle.

use super::Cylinder;
use crate::edges::EdgeTable;
use crate::math::Groups;
use crate::{Mat3, Mesh, Vec3};

/// The cosines of 0.25°, which is flat, and of 37°, which leaves out nuts and octagons.
const FLAT: f64 = 0.999_99;
const SHARP: f64 = 0.798;
/// The sine of the angle up to which two folds are parallel.
const PARALLEL: f64 = 0.01;
const FEWEST_FOLDS: usize = 7;
/// How far a fold may be off the circle, as a share of its radius.
const ROUNDNESS: f64 = 0.01;

struct Fold {
    point: Vec3,
    along: Vec3,
    triangles: [u32; 2],
}

/// The mesh is welded.
pub fn cylinders_of(mesh: &Mesh) -> Vec<Cylinder> {
    let normals: Vec<Vec3> = (0..mesh.triangles.len()).map(|at| mesh.area_vector(at).normalize_or_zero()).collect();
    let (mut facets, mut folds) = (Groups::new(normals.len()), Vec::new());
    for (ends, uses) in EdgeTable::new(&mesh.triangles).iter() {
        let [a, b] = uses else { continue };
        let (triangles, [point, end]) = ([a.triangle(), b.triangle()], ends.map(|end| mesh.vertices[end as usize]));
        match normals[triangles[0] as usize].dot(normals[triangles[1] as usize]) {
            cosine if cosine > FLAT => facets.join(triangles[0], triangles[1]),
            cosine if cosine > SHARP => folds.push(Fold { point, along: end - point, triangles }),
            _ => {}
        }
    }
    let mut borders: Vec<[u32; 2]> = Vec::new();
    (0..).zip(&folds).for_each(|(index, fold)| borders.extend(fold.triangles.map(|side| [facets.find(side), index])));
    borders.sort_unstable();
    let mut families = Groups::new(folds.len());
    // A facet with many folds is a plane among fillets.
    for border in borders.chunk_by(|a, b| a[0] == b[0]).filter(|border| border.len() <= 8) {
        for (&[_, a], &[_, b]) in border.iter().flat_map(|a| border.iter().map(move |b| (a, b))) {
            let [first, second] = [a, b].map(|fold| folds[fold as usize].along.normalize());
            if a < b && first.cross(second).length() < PARALLEL {
                families.join(a, b);
            }
        }
    }
    let families = families.into_lists().into_iter().filter(|family| family.len() >= FEWEST_FOLDS);
    families
        .filter_map(|family| fit(&family.iter().map(|&fold| &folds[fold as usize]).collect::<Vec<_>>(), mesh))
        .collect()
}

/// By Kåsa's least squares.
fn fit(folds: &[&Fold], mesh: &Mesh) -> Option<Cylinder> {
    let axis = folds.iter().map(|fold| fold.along * fold.along.dot(folds[0].along).signum()).sum::<Vec3>().normalize();
    let ((x, y), start) = (axis.any_orthonormal_pair(), folds[0].point);
    let (mut normal, mut right) = (Mat3::ZERO, Vec3::ZERO);
    for fold in folds {
        let row = Vec3::new((fold.point - start).dot(x), (fold.point - start).dot(y), 1.0);
        normal += crate::math::outer(row, row);
        right += row * row.truncate().length_squared();
    }
    let solution = normal.inverse() * right;
    let origin = start + (x * solution.x + y * solution.y) / 2.0;
    let radius = (solution.z + solution.truncate().length_squared() / 4.0).sqrt();
    let is_on = |point: Vec3| ((point - origin).cross(axis).length() / radius - 1.0).abs() < ROUNDNESS;
    let triangles = folds.iter().flat_map(|fold| fold.triangles);
    let triangles = triangles.filter(|&triangle| mesh.corners(triangle as usize).into_iter().all(is_on));
    folds.iter().all(|fold| is_on(fold.point)).then(|| Cylinder {
        origin,
        axis,
        radius,
        triangles: triangles.collect(),
    })
}
