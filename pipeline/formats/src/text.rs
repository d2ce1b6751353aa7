//! Numbers and names as every format shows them.

use assetbuild_geometry::{MassProperties, Mat3, Quat, Vec3};
use assetbuild_model::significant;

/// The significant digits of a number in a model file.
const DIGITS: usize = 10;
/// Positions, angles and directions are rounded to one part in this many of a metre or a radian.
const SNAP_STEPS: f64 = 1e12;
/// A product of inertia below this fraction of the tensor's trace is rounding noise.
const INERTIA_NOISE: f64 = 1e-12;

pub fn number(value: f64) -> String {
    significant(value, DIGITS)
}

/// Writes numbers with spaces between them.
pub fn numbers(values: impl IntoIterator<Item = f64>) -> String {
    values.into_iter().map(number).collect::<Vec<_>>().join(" ")
}

/// Puts a name in double quotes, as USD and YAML both read them. A name holds no control character.
pub fn quoted(text: &str) -> String {
    if !text.bytes().any(|byte| matches!(byte, b'\\' | b'"')) {
        return ["\"", text, "\""].concat();
    }
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

/// A position, angle or direction without the rounding noise that would show in a diff.
pub fn snapped(vector: Vec3) -> [f64; 3] {
    vector.to_array().map(snap)
}

/// One coordinate or angle without its rounding noise.
pub fn snap(value: f64) -> f64 {
    (value * SNAP_STEPS).round() / SNAP_STEPS
}

/// Of the two quaternions for a rotation, the one whose first entry that is not zero is positive.
pub fn wxyz(rotation: Quat) -> [f64; 4] {
    let entries = [rotation.w, rotation.x, rotation.y, rotation.z].map(snap);
    let sign = entries.iter().find(|&&entry| entry != 0.0).map_or(1.0, |entry| entry.signum());
    entries.map(|entry| entry * sign)
}

/// The entries xx, yy, zz, xy, xz and yz of a body's inertia tensor. Noise is judged against the tensor's own size,
/// however small that is.
pub fn tensor_entries(body: &MassProperties) -> [f64; 6] {
    let Mat3 { x_axis: x, y_axis: y, z_axis: z } = body.inertia;
    let product = |value: f64| if value.abs() < INERTIA_NOISE * (x.x + y.y + z.z) { 0.0 } else { value };
    [x.x, y.y, z.z, product(x.y), product(x.z), product(y.z)]
}
