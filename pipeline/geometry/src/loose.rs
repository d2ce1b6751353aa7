//! Mass properties of triangles that nobody has checked to be a solid.

use crate::mass::{Integrator, point_moments};
use crate::{MassProperties, Mesh, Vec3};

/// Of the tetrahedra between `apex` and each triangle, at a density of 1. `counted` maps each one's signed volume.
pub fn cones(mesh: &Mesh, apex: Vec3, counted: fn(f64) -> f64) -> MassProperties {
    let mut sum = Integrator::new(apex);
    for triangle in 0..mesh.triangles.len() {
        let [a, b, c] = mesh.corners(triangle).map(|corner| corner - apex);
        let volume = counted(a.dot(b.cross(c)) / 6.0);
        // A twentieth at each corner and the rest at the centroid have a tetrahedron's moments.
        let points = [(a, 0.05), (b, 0.05), (c, 0.05), (Vec3::ZERO, 0.05), ((a + b + c) / 4.0, 0.8)];
        let each = points.map(|(point, share)| point_moments(point, share * volume));
        sum.add(&std::array::from_fn(|moment| each.iter().map(|moments| moments[moment]).sum()));
    }
    sum.finish()
}

/// What the triangles enclose, if they seem closed. It is fit for a warning, and not for a model.
pub fn enclosed(mesh: &Mesh) -> Option<MassProperties> {
    let gap: Vec3 = (0..mesh.triangles.len()).map(|triangle| mesh.area_vector(triangle)).sum();
    let body = (gap.length() < 1e-6 * mesh.area()).then(|| cones(mesh, mesh.bounds().center(), |volume| volume))?;
    Some(body.scaled(body.mass.signum())).filter(MassProperties::is_physical)
}
