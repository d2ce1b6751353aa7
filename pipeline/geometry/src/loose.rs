//! Mass properties of triangles that nobody has checked to be a solid. The sums are plain, and so quick.

use crate::mass::Integrator;
use crate::{MassProperties, Mesh, Vec3};

/// The area vectors of a closed surface cancel. It seems closed if less than this share of them is left.
const LARGEST_GAP: f64 = 1e-6;

/// The area of the triangles, and its centre.
pub fn area_and_center(mesh: &Mesh) -> (f64, Vec3) {
    let mut doubled_area = 0.0;
    let mut moment = Vec3::ZERO;
    for triangle in 0..mesh.triangles.len() {
        let [a, b, c] = mesh.corners(triangle);
        let own = (b - a).cross(c - a).length();
        doubled_area += own;
        moment += (a + b + c) * own;
    }
    (doubled_area / 2.0, moment / (3.0 * doubled_area))
}

/// The mass properties of the tetrahedra between `apex` and each triangle, at a density of 1.
///
/// `counted` maps each one's signed volume to the volume that it counts for.
pub fn cones(mesh: &Mesh, apex: Vec3, counted: impl Fn(f64) -> f64) -> MassProperties {
    let mut mass = 0.0;
    let mut first = Vec3::ZERO;
    let mut squares = Vec3::ZERO;
    let mut products = Vec3::ZERO;
    let mixed = |point: Vec3| Vec3::new(point.x * point.y, point.x * point.z, point.y * point.z);
    for triangle in &mesh.triangles {
        let [a, b, c] = triangle.map(|vertex| mesh.vertices[vertex as usize] - apex);
        let volume = counted(a.dot(b.cross(c)) / 6.0);
        let sum = a + b + c;
        mass += volume;
        first += sum * volume;
        squares += (a * a + b * b + c * c + sum * sum) * volume;
        products += (mixed(a) + mixed(b) + mixed(c) + mixed(sum)) * volume;
    }
    let [x, y, z] = (first / 4.0).to_array();
    let [xx, yy, zz] = (squares / 20.0).to_array();
    let [xy, xz, yz] = (products / 20.0).to_array();
    let mut whole = Integrator::new(apex);
    whole.add(&[mass, x, y, z, xx, yy, zz, xy, xz, yz]);
    whole.finish()
}

/// What the triangles enclose, if they seem closed. It is fit for a warning, and not for a model.
pub fn enclosed(mesh: &Mesh) -> Option<MassProperties> {
    let mut gap = Vec3::ZERO;
    let mut area = Vec3::ZERO;
    for triangle in 0..mesh.triangles.len() {
        let own = mesh.area_vector(triangle);
        gap += own;
        area += own.abs();
    }
    let seems_closed = gap.length() < LARGEST_GAP * area.length();
    if !seems_closed {
        return None;
    }
    let signed = cones(mesh, mesh.vertices[0], |volume| volume);
    let body = signed.scaled(signed.mass.signum());
    if body.is_physical() { Some(body) } else { None }
}
