//! Tells a change of a figure from rounding.

use assetbuild_geometry::Vec3;
use assetbuild_geometry::math::rotation_from_rpy;
use serde_json::Value;

/// Fields that hold a place or a direction, whose noise is measured in metres or radians and not as a share.
const PLACES: [&str; 7] = ["center_of_mass", "xyz", "axis", "rest", "reference", "bounds", "offset"];
/// Fields that hold a collider's error. They are measured no more finely than `FINEST_ERROR`, in metres.
const ERRORS: [&str; 3] = ["overshoot", "trimmed", "intrusion"];
const FINEST_ERROR: f64 = 1e-6;

/// The numbers of a value in order, or `None` if it holds anything else.
pub(super) fn numbers(value: &Value) -> Option<Vec<f64>> {
    let Value::Array(items) = value else { return Some(vec![value.as_f64()?]) };
    let mut all = Vec::new();
    for item in items {
        all.extend(numbers(item)?);
    }
    Some(all)
}

pub(super) fn largest_magnitude(figures: &[f64]) -> f64 {
    figures.iter().fold(0.0, |largest, figure| figure.abs().max(largest))
}

pub(super) fn is_noise(property: &str, before: &Value, after: &Value, noise: f64) -> bool {
    let (Some(before), Some(after)) = (numbers(before), numbers(after)) else { return false };
    if before.len() != after.len() {
        return false;
    }
    if property.ends_with("rpy") && before.len() == 3 {
        let [old, new] = [before, after].map(|rpy| rotation_from_rpy(Vec3::from_slice(&rpy)));
        return 2.0 * (old.inverse() * new).xyz().length() <= noise;
    }
    if ERRORS.iter().any(|name| property.ends_with(name)) {
        return before.iter().zip(&after).all(|(old, new)| (old - new).abs() <= FINEST_ERROR);
    }
    let is_place = property.starts_with("positions.") || PLACES.iter().any(|name| property.ends_with(name));
    let scale = if is_place { 1.0 } else { largest_magnitude(&before) };
    before.iter().zip(&after).all(|(old, new)| (old - new).abs() <= noise * scale)
}
