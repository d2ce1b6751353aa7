//! Numbers as text: in significant digits, so that a small moment never rounds to zero.

/// The shortest text for `value` rounded to `digits` significant digits.
pub fn significant(value: f64, digits: usize) -> String {
    // Most numbers in a model are 0 or 1, which need no rounding.
    if value == value.trunc() && value.abs() < 10.0 {
        return (value as i8).to_string();
    }
    // Nor do most others, and rounding takes twice as long as this.
    let whole = shortest(value);
    if whole.trim_start_matches(['-', '0', '.']).len() <= digits {
        return whole;
    }
    shortest(format!("{:.*e}", digits - 1, value).parse().unwrap_or(value))
}

/// The shortest text that reads back as `value`.
fn shortest(value: f64) -> String {
    if (1e-4..1e15).contains(&value.abs()) { format!("{value}") } else { format!("{value:e}") }
}

pub fn in_millimetres(metres: f64) -> String {
    format!("{} mm", significant(metres * 1e3, 3))
}

pub fn in_weight_units(kilograms: f64) -> String {
    if kilograms < 1.0 {
        format!("{} g", significant(kilograms * 1e3, 4))
    } else {
        format!("{} kg", significant(kilograms, 4))
    }
}

pub fn in_volume_units(cubic_metres: f64) -> String {
    let (scale, unit) = match cubic_metres {
        ..0.9999e-6 => (1e9, "mm^3"),
        ..0.1 => (1e6, "cm^3"),
        _ => (1.0, "m^3"),
    };
    format!("{} {unit}", significant(cubic_metres * scale, 4))
}

/// A count with its noun, as in `1 hull` and `2 hulls`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Up to `most` items, each on a line of its own, and then the count of the rest.
pub fn listed(items: &[String], most: usize) -> String {
    let mut text: String = items.iter().take(most).map(|item| format!("\n  {item}")).collect();
    if items.len() > most {
        text += &format!("\n  and {} more", items.len() - most);
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn small_numbers_keep_their_digits_and_zero_has_no_sign() {
        let shown = [1.234_567e-12, -0.0, 0.1 + 0.2, 1500.0, -0.000_25].map(|value| significant(value, 4));
        assert_eq!(shown, ["1.235e-12", "0", "0.3", "1500", "-0.00025"]);
    }

    #[test]
    fn a_number_is_rounded_only_if_it_has_too_many_digits() {
        let shown =
            [-7.0, 0.012_34, 0.012_346, 12.34, 12.346, 12_346.0, 9.999_96e-5].map(|value| significant(value, 4));
        assert_eq!(shown, ["-7", "0.01234", "0.01235", "12.34", "12.35", "12350", "0.0001"]);
    }
}
