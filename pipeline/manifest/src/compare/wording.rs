//! A changed figure for people: in handy units, with enough digits to show the change.

use assetbuild_geometry::math::{rotation_from_rpy, symmetric_eigen};
use assetbuild_geometry::{Mat3, Vec3};
use assetbuild_model::{in_millimetres, in_weight_units, significant};
use serde_json::Value;

use super::figures::{largest_magnitude, numbers};

const DEGREES: f64 = 180.0 / std::f64::consts::PI;
/// Figures get the fewest significant digits in this range that tell them apart.
const DIGITS: std::ops::Range<usize> = 4..10;

/// A change, as the cells of a table.
#[derive(Clone, Default)]
pub struct Words {
    pub before: String,
    pub after: String,
    pub change: String,
}

/// What the unit of a figure depends on, besides the name of its field.
#[derive(Clone, Copy, Default)]
pub(super) struct UnitContext {
    /// Whether the joint or tendon concerned slides or turns, if there is one.
    pub slides: Option<bool>,
    /// The actuator's control is a position, so its range has the joint's unit.
    pub control_is_position: bool,
}

/// Returns the factor from SI to the unit that a field is shown in, and that unit's name. `size` is the figure's.
fn unit(property: &str, slides: Option<bool>, size: f64) -> (f64, &'static str) {
    let last =
        if property.starts_with("positions.") { "rest" } else { property.rsplit('.').next().unwrap_or_default() };
    let by_motion = |turning, sliding| if slides == Some(true) { (1.0, sliding) } else { (1.0, turning) };
    match (last, slides) {
        _ if property.starts_with("factors.") => (1.0, ""),
        ("mass", _) if size < 1.0 => (1e3, "g"),
        ("mass", _) => (1.0, "kg"),
        (
            "center_of_mass" | "xyz" | "overshoot" | "tolerance" | "radius" | "collider_bounds" | "reach" | "trimmed"
            | "intrusion" | "mean_overshoot" | "probe",
            _,
        ) => (1e3, "mm"),
        ("range" | "rest" | "reference" | "backlash" | "offset", Some(true)) => (1e3, "mm"),
        ("range" | "rest" | "reference" | "backlash" | "offset", Some(false)) | ("rpy" | "fov", _) => (DEGREES, "deg"),
        ("volume" | "collider_volume" | "overlap", _) => (1e6, "cm^3"),
        ("rate", _) => (1.0, "Hz"),
        ("inertia", _) => (1.0, "kg*m^2"),
        ("excess" | "missing", _) => (100.0, "%"),
        ("delay" | "latency" | "time_step" | "time_constant", _) => (1e3, "ms"),
        ("effort" | "friction", Some(_)) => by_motion("N*m", "N"),
        ("velocity", Some(_)) => by_motion("rad/s", "m/s"),
        ("kp" | "stiffness", Some(_)) => by_motion("N*m/rad", "N/m"),
        ("kv" | "damping", Some(_)) => by_motion("N*m*s/rad", "N*s/m"),
        ("armature", Some(_)) => by_motion("kg*m^2", "kg"),
        _ => (1.0, ""),
    }
}

fn text(value: &Value) -> String {
    match value {
        Value::Null => "none".into(),
        Value::String(text) => text.clone(),
        Value::Array(items) if items.is_empty() => "none".into(),
        Value::Array(items) => items.iter().map(text).collect::<Vec<_>>().join(", "),
        Value::Object(entries) => {
            let given = entries.iter().filter(|(_, value)| !value.is_null() && !value.is_array());
            given.map(|(key, value)| format!("{key} {}", text(value))).collect::<Vec<_>>().join(", ")
        }
        _ => value.as_f64().map_or_else(|| value.to_string(), |number| significant(number, 4)),
    }
}

fn shown(property: &str, value: &Value, slides: Option<bool>, digits: usize) -> String {
    let Some(mut figures) = numbers(value).filter(|all| !all.is_empty()) else { return text(value) };
    if figures.len() == 9 && property == "inertia" {
        figures = symmetric_eigen(&Mat3::from_cols_slice(&figures)).0.to_array().to_vec();
    }
    let size = largest_magnitude(&figures);
    let (factor, unit) = unit(property, slides, size);
    let is_rounding = |figure: f64| figure.abs() < 1e-9 * if unit == "mm" { 1.0 } else { size };
    let figures =
        figures.into_iter().map(|each| significant(if is_rounding(each) { 0.0 } else { each * factor }, digits));
    let is_range = property.ends_with("range");
    format!("{} {unit}", figures.collect::<Vec<_>>().join(if is_range { " to " } else { ", " })).trim_end().to_owned()
}

pub(super) fn signed(value: f64) -> String {
    format!("{}{}", if value > 0.0 { "+" } else { "" }, significant(value, 3))
}

fn size_of_change(property: &str, before: &[f64], after: &[f64]) -> Option<String> {
    let percent = |a: f64, b: f64| (a != 0.0).then(|| format!("{}%", signed(100.0 * (b - a) / a.abs())));
    let turned = |sine: f64, cosine: f64, times: f64| {
        format!("turned {} deg", significant(times * libm::atan2(sine, cosine) * DEGREES, 3))
    };
    let vectors = || (before.len() == 3 && after.len() == 3).then(|| [before, after].map(Vec3::from_slice));
    match (property.rsplit('.').next()?, before, after) {
        ("mass", &[a], &[b]) => {
            let change = format!("{}{}", if b > a { "+" } else { "-" }, in_weight_units((b - a).abs()));
            Some(percent(a, b).map_or(change.clone(), |share| format!("{change}, {share}")))
        }
        ("inertia", ..) => {
            let norm = |entries: &mut dyn Iterator<Item = f64>| entries.map(|each| each * each).sum::<f64>().sqrt();
            let share = norm(&mut before.iter().zip(after).map(|(a, b)| a - b)) / norm(&mut before.iter().copied());
            share.is_finite().then(|| format!("tensor by {}%", significant(100.0 * share, 3)))
        }
        ("center_of_mass" | "xyz", ..) => vectors().map(|[a, b]| format!("moved {}", in_millimetres(a.distance(b)))),
        ("axis", ..) => vectors().map(|[a, b]| turned(a.cross(b).length(), a.dot(b), 1.0)),
        ("rpy", ..) => {
            let [a, b] = vectors()?.map(rotation_from_rpy);
            Some(a.inverse() * b).map(|turn| turned(turn.xyz().length(), turn.w.abs(), 2.0))
        }
        (_, &[a], &[b]) => percent(a, b),
        _ => None,
    }
}

/// Puts a change in words. `property` is `None` where a whole entry is added or removed.
pub(super) fn describe(property: Option<&str>, values: [&Value; 2], contexts: [UnitContext; 2]) -> Words {
    let Some(property) = property else {
        let [before, after] = values.map(|entry| entry["mass"].as_f64().map(in_weight_units).unwrap_or_default());
        return Words { before, after, change: if values[0].is_null() { "added" } else { "removed" }.into() };
    };
    // A digest tells a reader nothing.
    let instead_of_digest = match property {
        "collider_digest" => Some("shapes, places or surfaces differ"),
        "passthrough" | "passthrough.urdf" | "passthrough.mjcf" | "passthrough.usd" => Some("the text differs"),
        _ => None,
    };
    if let Some(change) = instead_of_digest {
        return Words { change: change.into(), ..Words::default() };
    }
    let with_digits = |digits: usize| {
        [0, 1].map(|side| {
            let is_position = contexts[side].control_is_position && property == "control_range";
            shown(if is_position { "range" } else { property }, values[side], contexts[side].slides, digits)
        })
    };
    let told_apart = DIGITS.map(with_digits).find(|[before, after]| before != after);
    let [before, after] = told_apart.unwrap_or_else(|| with_digits(DIGITS.start));
    let mut change = String::new();
    if property == "inertia" && before == after {
        change += "axes turned; ";
    }
    if let (Some(old), Some(new)) = (numbers(values[0]), numbers(values[1])) {
        change += &size_of_change(property, &old, &new).unwrap_or_default();
    }
    Words { before, after, change }
}
