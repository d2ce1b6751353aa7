//! Numbers with units, such as `66 g` or `1.24 g/cm^3`.

use std::f64::consts::PI;

use assetbuild_geometry::Vec3;

use crate::expression;

/// The powers of metre, kilogram, second, radian and ampere. An angle counts, so that degrees never pass for a ratio.
pub(crate) type Dimension = [i32; 5];

/// A number in SI. One that is `None` in dimension was written with no unit at all.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Amount {
    pub value: f64,
    pub dimension: Option<Dimension>,
}

/// Larger numbers are mistakes, and their powers would overflow.
const LARGEST: f64 = 1e15;

pub struct Quantity {
    /// With its article.
    pub name: &'static str,
    pub example: &'static str,
    pub(crate) dimension: Dimension,
}

const fn quantity(name: &'static str, example: &'static str, dimension: Dimension) -> Quantity {
    Quantity { name, example, dimension }
}

pub const NUMBER: Quantity = quantity("a plain number", "0.5", [0, 0, 0, 0, 0]);
pub const LENGTH: Quantity = quantity("a length", "2 mm", [1, 0, 0, 0, 0]);
pub const MASS: Quantity = quantity("a mass", "66 g", [0, 1, 0, 0, 0]);
pub const ANGLE: Quantity = quantity("an angle", "20 deg", [0, 0, 0, 1, 0]);
pub const DENSITY: Quantity = quantity("a density", "1.24 g/cm^3", [-3, 1, 0, 0, 0]);
pub const INERTIA: Quantity = quantity("a moment of inertia", "120 g*cm^2", [2, 1, 0, 0, 0]);
pub const FORCE: Quantity = quantity("a force", "50 N", [1, 1, -2, 0, 0]);
pub const TORQUE: Quantity = quantity("a torque", "3 N*m", [2, 1, -2, 0, 0]);
pub const SPEED: Quantity = quantity("a speed", "0.5 m/s", [1, 0, -1, 0, 0]);
pub const ANGULAR_SPEED: Quantity = quantity("an angular speed", "10 rad/s", [0, 0, -1, 1, 0]);
pub const STIFFNESS: Quantity = quantity("a stiffness", "1000 N/m", [0, 1, -2, 0, 0]);
pub const ANGULAR_STIFFNESS: Quantity = quantity("an angular stiffness", "50 N*m/rad", [2, 1, -2, -1, 0]);
pub const DAMPING: Quantity = quantity("a damping", "10 N*s/m", [0, 1, -1, 0, 0]);
pub const ANGULAR_DAMPING: Quantity = quantity("an angular damping", "0.5 N*m*s/rad", [2, 1, -1, -1, 0]);
pub const TIME: Quantity = quantity("a time", "2 ms", [0, 0, 1, 0, 0]);
pub const FREQUENCY: Quantity = quantity("a frequency", "50 Hz", [0, 0, -1, 0, 0]);
pub const ACCELERATION: Quantity = quantity("an acceleration", "0.02 m/s^2", [1, 0, -2, 0, 0]);
pub const VOLTAGE: Quantity = quantity("a voltage", "12 V", [2, 1, -3, 0, -1]);
pub const RESISTANCE: Quantity = quantity("a resistance", "2.5 ohm", [2, 1, -3, 0, -2]);
pub const TORQUE_CONSTANT: Quantity = quantity("a torque constant", "25 mNm/A", [2, 1, -2, 0, -1]);
pub const SPEED_CONSTANT: Quantity = quantity("a speed constant", "380 rpm/V", [-2, -1, 2, 1, 1]);
pub const LENGTH_PER_ANGLE: Quantity = quantity("a length per angle", "8 mm/rev", [1, 0, 0, -1, 0]);
pub const ANGLE_PER_LENGTH: Quantity = quantity("an angle per length", "1 rev / 8 mm", [-1, 0, 0, 1, 0]);

const ALL: [&Quantity; 21] = [
    &TIME,
    &FREQUENCY,
    &ACCELERATION,
    &VOLTAGE,
    &RESISTANCE,
    &TORQUE_CONSTANT,
    &SPEED_CONSTANT,
    &NUMBER,
    &LENGTH,
    &MASS,
    &ANGLE,
    &DENSITY,
    &INERTIA,
    &FORCE,
    &TORQUE,
    &SPEED,
    &ANGULAR_SPEED,
    &STIFFNESS,
    &ANGULAR_STIFFNESS,
    &DAMPING,
    &ANGULAR_DAMPING,
];

pub const AXES: [(&str, Vec3); 6] =
    [("x", Vec3::X), ("y", Vec3::Y), ("z", Vec3::Z), ("-x", Vec3::NEG_X), ("-y", Vec3::NEG_Y), ("-z", Vec3::NEG_Z)];

impl Quantity {
    pub fn remedy(&self) -> String {
        format!("write {}, like `{}`; a bare number is in SI", self.name, self.example)
    }
}

pub(crate) fn symbol(name: &str) -> Option<(f64, Dimension)> {
    let (size, of) = match name {
        "m" | "meter" | "meters" | "metre" | "metres" => (1.0, LENGTH),
        "cm" => (1e-2, LENGTH),
        "dm" => (1e-1, LENGTH),
        "mm" | "millimeter" | "millimeters" | "millimetre" | "millimetres" => (1e-3, LENGTH),
        "um" | "µm" | "μm" => (1e-6, LENGTH),
        "in" | "inch" | "inches" => (0.0254, LENGTH),
        "ft" => (0.3048, LENGTH),
        "kg" => (1.0, MASS),
        "g" => (1e-3, MASS),
        "mg" => (1e-6, MASS),
        "lb" => (0.453_592_37, MASS),
        "oz" => (0.453_592_37 / 16.0, MASS),
        "rad" => (1.0, ANGLE),
        "mrad" => (1e-3, ANGLE),
        "deg" | "°" | "degree" | "degrees" => (PI / 180.0, ANGLE),
        "rev" => (2.0 * PI, ANGLE),
        "rpm" | "RPM" => (PI / 30.0, ANGULAR_SPEED),
        "N" => (1.0, FORCE),
        "kN" => (1e3, FORCE),
        "mN" => (1e-3, FORCE),
        "kgf" => (9.806_65, FORCE),
        "lbf" => (9.806_65 * 0.453_592_37, FORCE),
        "ozf" => (9.806_65 * 0.453_592_37 / 16.0, FORCE),
        "Nm" => (1.0, TORQUE),
        "Ncm" => (1e-2, TORQUE),
        "Nmm" | "mNm" => (1e-3, TORQUE),
        "V" => (1.0, VOLTAGE),
        "mV" => (1e-3, VOLTAGE),
        "ohm" | "Ohm" | "\u{3A9}" | "\u{2126}" => (1.0, RESISTANCE),
        "mohm" | "m\u{3A9}" | "m\u{2126}" => (1e-3, RESISTANCE),
        "Hz" => (1.0, FREQUENCY),
        "kHz" => (1e3, FREQUENCY),
        "us" | "µs" | "μs" => (1e-6, TIME),
        "A" => return Some((1.0, [0, 0, 0, 0, 1])),
        "mA" => return Some((1e-3, [0, 0, 0, 0, 1])),
        "%" => (1e-2, NUMBER),
        "Nms" => return Some((1.0, [2, 1, -1, 0, 0])),
        "Ns" => return Some((1.0, [1, 1, -1, 0, 0])),
        "s" => return Some((1.0, [0, 0, 1, 0, 0])),
        "ms" => return Some((1e-3, [0, 0, 1, 0, 0])),
        "min" => return Some((60.0, [0, 0, 1, 0, 0])),
        "L" | "l" => return Some((1e-3, [3, 0, 0, 0, 0])),
        "mL" | "ml" | "cc" => return Some((1e-6, [3, 0, 0, 0, 0])),
        _ => return None,
    };
    Some((size, of.dimension))
}

/// The size in SI and the dimension of a product of symbols. `/` divides by the next symbol or bracket only.
fn unit(text: &str) -> Result<(f64, Dimension), String> {
    let text = text.replace("**", "^").replace('²', "^2").replace('³', "^3");
    let (mut size, mut dimension, mut rest) = (1.0, [0; 5], text.trim());
    let (mut brackets, mut sign) = (vec![1], 1);
    while let Some(first) = rest.chars().next() {
        let outer = brackets.last().copied().unwrap_or(1);
        match first {
            '*' | '·' | '⋅' | '.' | '-' | ' ' => {}
            '/' if sign == 1 && rest.len() > 1 => sign = -1,
            '(' => brackets.push(outer * std::mem::replace(&mut sign, 1)),
            ')' if brackets.len() > 1 => _ = brackets.pop(),
            _ => {
                let (name, after) =
                    rest.split_at(rest.find(|c: char| !c.is_alphabetic() && !"%°".contains(c)).unwrap_or(rest.len()));
                let (factor, of) = symbol(name)
                    .ok_or(format!("`{}` is not a known unit", if name.is_empty() { rest } else { name }))?;
                let after = after.strip_prefix('^').unwrap_or(after);
                let (power, after) = match after.as_bytes() {
                    [b'-', digit @ b'1'..=b'9', ..] => (-i32::from(digit - b'0'), &after[2..]),
                    [digit @ b'1'..=b'9', ..] => (i32::from(digit - b'0'), &after[1..]),
                    _ => (1, after),
                };
                let power = power * outer * std::mem::replace(&mut sign, 1);
                (0..power.abs()).for_each(|_| size = if power > 0 { size * factor } else { size / factor });
                (dimension, rest) = (std::array::from_fn(|k| dimension[k] + of[k] * power), after);
                continue;
            }
        }
        rest = &rest[first.len_utf8()..];
    }
    Ok((size, dimension))
}

pub(crate) fn bounded(value: f64) -> Result<f64, String> {
    match value {
        _ if value.is_nan() => Err("NaN is not a number".into()),
        _ if value.abs() > LARGEST => Err(format!("{value:e} is not a finite number within ±{LARGEST:e}")),
        _ => Ok(value),
    }
}

/// A number, and perhaps a unit after it.
fn literal(text: &str) -> Result<Amount, String> {
    let numeric = text.find(|c: char| !c.is_ascii_digit() && !"+-.eE".contains(c)).unwrap_or(text.len());
    let (number, rest) = text.split_at(text[..numeric].trim_end_matches(['e', 'E']).len());
    let number: f64 = number.parse().map_err(|_| format!("`{text}` is not a number"))?;
    if rest.starts_with(',') {
        return Err(format!("`{text}` has a comma, where a decimal point belongs"));
    } else if rest.is_empty() {
        return Ok(Amount { value: number, dimension: None });
    }
    unit(rest).map(|(size, dimension)| Amount { value: number * size, dimension: Some(dimension) })
}

/// A literal or an expression. The error is its cause.
pub(crate) fn amount(text: &str, parameter: &mut expression::Lookup) -> Result<Amount, String> {
    let text = text.trim().replace('−', "-").replace(['\u{A0}', '\u{202F}'], " ");
    let is_expression = text.contains(['$', '+', '*', '/', '(']) || text.contains(" - ");
    literal(&text)
        .or_else(|cause| expression::evaluate(&text, parameter).map_err(|own| if is_expression { own } else { cause }))
}

/// `a length`, or nothing for a dimension with no name.
pub(crate) fn name_of(dimension: Dimension) -> Option<&'static str> {
    ALL.iter().find(|known| known.dimension == dimension).map(|known| known.name)
}

impl Amount {
    /// Its value, if it is such a quantity. `text` is how it was written.
    pub(crate) fn of(self, quantity: &Quantity, text: &str) -> Result<f64, String> {
        let Some(found) = self.dimension else { return bounded(self.value) };
        // Datasheets leave out the radian in "per radian".
        let [metre, kilogram, second, radian, ampere] = quantity.dimension;
        if found != quantity.dimension && found != [metre, kilogram, second, radian.max(0), ampere] {
            let found = name_of(found).map_or("has another dimension".to_owned(), |name| format!("is {name}"));
            return Err(format!("{} is needed, and `{}` {found}", quantity.name, text.trim()));
        }
        // Rounded, so that `66 g` and `0.066` are the same number and share a cache entry.
        bounded(if found[3] == 0 { format!("{:.14e}", self.value).parse().unwrap_or(self.value) } else { self.value })
    }
}

/// A number in SI, from text with or without a unit. The error is its cause.
pub fn parse(text: &str, quantity: &Quantity) -> Result<f64, String> {
    amount(text, &mut |name| Err(format!("there is no parameter `{name}` here")))?.of(quantity, text)
}

/// Metres in a unit of length such as `mm`.
pub fn length_unit(name: &str) -> Result<f64, String> {
    let found = symbol(&name.trim().to_lowercase()).filter(|(_, dimension)| *dimension == LENGTH.dimension);
    found.map(|(size, _)| size).ok_or(format!("`{name}` is not a unit of length"))
}

pub const LENGTH_UNITS: &str = "use one of: m, cm, mm, um, in, ft";

#[cfg(test)]
mod tests {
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
