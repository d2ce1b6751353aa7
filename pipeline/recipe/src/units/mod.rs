//! Numbers with units, such as `66 g` or `1.24 g/cm^3`. The module `expression` has their grammar.

mod quantities;
mod symbols;

use assetbuild_geometry::Vec3;

use crate::expression;
pub use quantities::*;
#[cfg(test)]
pub(crate) use symbols::SYMBOLS;
pub(crate) use symbols::Unit;

/// Larger numbers are mistakes, and their powers would overflow.
const LARGEST: f64 = 1e15;

/// The remedy for a word that [`length_unit`] refuses.
pub const LENGTH_UNITS: &str = "use one of: m, cm, mm, um, in, ft";

/// The directions that have names.
pub const AXES: [(&str, Vec3); 6] =
    [("x", Vec3::X), ("y", Vec3::Y), ("z", Vec3::Z), ("-x", Vec3::NEG_X), ("-y", Vec3::NEG_Y), ("-z", Vec3::NEG_Z)];

/// A number in SI, and its dimension.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Amount {
    pub value: f64,
    /// `None` for a number that was written with no unit at all, which may stand for any quantity.
    pub dimension: Option<Dimension>,
}

impl Amount {
    /// The amount's value, if it is such a quantity. `text` is how it was written, for the error.
    pub(crate) fn of(self, quantity: &Quantity, text: &str) -> Result<f64, String> {
        let Some(found) = self.dimension else { return bounded(self.value) };
        // Datasheets leave out the radian in "per radian".
        let [metre, kilogram, second, radian, ampere] = quantity.dimension;
        let without_per_radian = [metre, kilogram, second, radian.max(0), ampere];
        if found != quantity.dimension && found != without_per_radian {
            let found = name_of(found).map_or("has another dimension".to_owned(), |name| format!("is {name}"));
            return Err(format!("{} is needed, and `{}` {found}", quantity.name, text.trim()));
        }
        // An angle is not rounded, so that `180 deg` is exactly π.
        let [_, _, _, found_radian, _] = found;
        bounded(if found_radian == 0 { rounded(self.value) } else { self.value })
    }
}

/// Rounds to 15 digits, so that `66 g` and `0.066` are the same number and share a cache entry.
fn rounded(value: f64) -> f64 {
    format!("{value:.14e}").parse().unwrap_or(value)
}

/// The value, unless it is NaN or too large to be meant. The error is its cause.
pub(crate) fn bounded(value: f64) -> Result<f64, String> {
    if value.is_nan() {
        Err("NaN is not a number".into())
    } else if value.abs() > LARGEST {
        Err(format!("{value:e} is not a finite number within ±{LARGEST:e}"))
    } else {
        Ok(value)
    }
}

/// A number in SI, from text with or without a unit. The error is its cause.
pub fn parse(text: &str, quantity: &Quantity) -> Result<f64, String> {
    expression::amount(text, &mut |name| Err(format!("there is no parameter `{name}` here")))?.of(quantity, text)
}

/// A number in SI, from a number with or without a unit of any dimension. It is `None` for arithmetic.
pub fn figure(text: &str) -> Option<f64> {
    expression::figure(text).map(|amount| amount.value)
}

/// Whether text gives a figure by arithmetic, as `pi/2` does. A name such as `m2` reads as a unit, and is none.
pub fn is_arithmetic(text: &str) -> bool {
    let has_arithmetic = text.contains(['+', '-', '*', '/', '(', '^']) || text.contains("pi");
    has_arithmetic && figure(text).is_none() && expression::amount(text, &mut |_| Err(String::new())).is_ok()
}

/// The metres in a unit of length such as `mm`.
pub fn length_unit(name: &str) -> Result<f64, String> {
    match Unit::named(&name.trim().to_lowercase()) {
        Some(unit) if unit.dimension == LENGTH.dimension => Ok(unit.size),
        _ => Err(format!("`{name}` is not a unit of length")),
    }
}

#[cfg(test)]
mod tests {
    use std::f64::consts::PI;

    use super::*;

    #[test]
    fn units_convert_to_si() {
        for (text, quantity, expected) in [
            ("66 g", &MASS, 0.066),
            ("2mm", &LENGTH, 0.002),
            ("-1.5e1 in", &LENGTH, -0.381),
            ("180°", &ANGLE, PI),
            ("1.24 g/cm^3", &DENSITY, 1240.0),
            ("1.24 g/cm³", &DENSITY, 1240.0),
            ("2700 kg m-3", &DENSITY, 2700.0),
            ("30 kgf*cm", &TORQUE, 2.941995),
            ("30 rpm", &ANGULAR_SPEED, PI),
            ("2 N*m/(rad/s)", &ANGULAR_DAMPING, 2.0),
            ("2 N·m·s", &ANGULAR_DAMPING, 2.0),
            ("1 Nm/deg", &ANGULAR_STIFFNESS, 180.0 / PI),
            ("20%", &NUMBER, 0.2),
            ("10 mm / 4 + 0.5 cm", &LENGTH, 0.0075),
            ("-2^2 + 2^-1 * (1 - 3)", &NUMBER, -5.0),
            ("sqrt((3 mm)^2 + 16 mm^2)", &LENGTH, 0.005),
            ("2 m * cos(60 deg) + max(1 m, 0)", &LENGTH, 2.0),
            ("1 rev / 2 m", &ANGLE_PER_LENGTH, PI),
            ("pi/2", &ANGLE, PI / 2.0),
            ("3 V / 2 A", &RESISTANCE, 1.5),
        ] {
            assert_eq!(parse(text, quantity), Ok(expected), "{text}");
        }
    }

    #[test]
    fn a_wrong_dimension_or_number_is_refused() {
        for (text, quantity) in [
            ("2 mm", &MASS),
            ("20 deg", &NUMBER),
            ("30 kg*cm", &TORQUE),
            ("5 1/s", &ANGULAR_SPEED),
            ("1,5 g", &MASS),
            ("nan g", &MASS),
            ("1e999 g", &MASS),
            ("2 g/", &MASS),
            ("2 g 3", &MASS),
            ("2 mm + 1", &LENGTH),
            ("1/2 in", &LENGTH),
            ("1 m / (2 - 2)", &LENGTH),
            ("sqrt(1 m)", &LENGTH),
            ("sin(1 m)", &NUMBER),
            ("asin(2)", &ANGLE),
            ("((1 m^99)^99)^99", &LENGTH),
        ] {
            assert!(parse(text, quantity).is_err(), "{text}");
        }
    }
}
