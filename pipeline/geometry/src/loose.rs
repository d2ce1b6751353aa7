//! Mass properties of triangles that nobody has checked to be a solid. The sums are plain, and so quick.

use crate::mass::Integrator;
use crate::{MassProperties, Mesh, Vec3};

/// Of the tetrahedra between `apex` and each triangle, at a density of 1. `counted` maps each one's signed volume.
pub fn cones(mesh: &Mesh, apex: Vec3, counted: impl Fn(f64) -> f64) -> MassProperties {
    let (mut mass, mut first, mut squares, mut products) = (0.0, Vec3::ZERO, Vec3::ZERO, Vec3::ZERO);
    let mixed = |point: Vec3| Vec3::new(point.x * point.y, point.x * point.z, point.y * point.z);
    for &[a, b, c] in &mesh.triangles {
        let corner = |vertex: u32| mesh.vertices[vertex as usize] - apex;
        let (a, b, c) = (corner(a), corner(b), corner(c));
        let (volume, sum) = (counted(a.dot(b.cross(c)) / 6.0), a + b + c);
        (mass, first) = (mass + volume, first + sum * volume);
        squares += (a * a + b * b + c * c + sum * sum) * volume;
        products += (mixed(a) + mixed(b) + mixed(c) + mixed(sum)) * volume;
    }
    let ([x, y, z], [xx, yy, zz], [xy, xz, yz]) =
        ((first / 4.0).into(), (squares / 20.0).into(), (products / 20.0).into());
    let mut whole = Integrator::new(apex);
    whole.add(&[mass, x, y, z, xx, yy, zz, xy, xz, yz]);
    whole.finish()
}

/// What the triangles enclose, if they seem closed. It is fit for a warning, and not for a model.
pub fn enclosed(mesh: &Mesh) -> Option<MassProperties> {
    let areas = (0..mesh.triangles.len()).map(|triangle| mesh.area_vector(triangle));
    let (gap, area) = areas.fold((Vec3::ZERO, Vec3::ZERO), |(gap, all), own| (gap + own, all + own.abs()));
    let body = (gap.length() < 1e-6 * area.length()).then(|| cones(mesh, mesh.vertices[0], |volume| volume))?;
    Some(body.scaled(body.mass.signum())).filter(MassProperties::is_physical)
}
