//! Numbers as all three formats show them.

use assetbuild_geometry::{MassProperties, Quat, Vec3};
use assetbuild_model::significant;

const DIGITS: usize = 10;

pub fn number(value: f64) -> String {
    significant(value, DIGITS)
}

pub fn numbers(values: impl IntoIterator<Item = f64>) -> String {
    values.into_iter().map(number).collect::<Vec<_>>().join(" ")
}

/// In double quotes, as USD and YAML both read them. A name holds no control character.
pub fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

/// A position, angle or direction without the rounding noise that would show in a diff.
pub fn snapped(vector: Vec3) -> [f64; 3] {
    vector.to_array().map(snap)
}

pub fn snap(value: f64) -> f64 {
    (value * 1e12).round() / 1e12
}

/// Of the two quaternions for a rotation, the one whose first entry that is not zero is positive.
pub fn wxyz(rotation: Quat) -> [f64; 4] {
    let entries = [rotation.w, rotation.x, rotation.y, rotation.z].map(snap);
    let sign = entries.iter().find(|&&entry| entry != 0.0).map_or(1.0, |entry| entry.signum());
    entries.map(|entry| entry * sign)
}

/// xx, yy, zz, xy, xz and yz. Noise is judged against the tensor's own size, however small that is.
pub fn tensor_entries(body: &MassProperties) -> [f64; 6] {
    let (x, y, z) = (body.inertia.x_axis, body.inertia.y_axis, body.inertia.z_axis);
    let product = |value: f64| if value.abs() < 1e-12 * (x.x + y.y + z.z) { 0.0 } else { value };
    [x.x, y.y, z.z, product(x.y), product(x.z), product(y.z)]
}
