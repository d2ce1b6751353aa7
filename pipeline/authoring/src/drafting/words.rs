//! What the names of parts say. Only the trade's common words count, and shape decides wherever it can.

use assetbuild_recipe::assembly::pattern::without_versions;
use assetbuild_recipe::survey::Leaf;

pub const FASTENER: &[&str] = &[
    "screw", "bolt", "nut", "locknut", "washer", "rivet", "schraube", "mutter", "vis", "ecrou", "tornillo", "shcs",
    "bhcs", "fhcs",
];
/// Beside a fastener's word, these make it a screw that drives.
pub const DRIVING: &[&str] = &["lead", "ball", "acme", "trapezoidal"];
pub const BEARING: &[&str] = &["bearing", "bushing", "bush", "lager", "kugellager", "roulement", "rodamiento"];
pub const MOTOR: &[&str] = &["motor", "servo", "gearmotor", "stepper", "actuator", "dynamixel", "nema", "moteur"];
/// A part with one of these words only belongs to a motor, a bearing or a wheel that it is named after.
pub const ACCESSORY: &[&str] = &[
    "mount",
    "holder",
    "bracket",
    "plate",
    "cover",
    "clamp",
    "adapter",
    "connector",
    "support",
    "spacer",
    "horn",
    "pulley",
    "arm",
    "frame",
    "base",
    "link",
    "driver",
    "board",
    "guard",
    "to",
    "for",
];
pub const WHEEL: &[&str] = &["wheel", "tire", "tyre", "rad", "roue", "rueda"];
pub const PULLEY: &[&str] = &["pulley", "sprocket", "sheave"];
pub const BELT: &[&str] = &["belt", "chain", "riemen", "zahnriemen", "courroie"];
pub const GUIDE: &[&str] = &["rail", "slide", "slider", "carriage", "linear", "guide"];
pub const BASE: &[&str] = &["base", "chassis", "stand", "frame", "torso", "trunk", "ground", "mount"];
pub const LEG: &[&str] = &["leg", "foot", "feet", "hip", "knee", "thigh", "shin", "coxa", "femur", "tibia"];
pub const HAND: &[&str] = &["finger", "thumb", "palm", "hand", "jaw", "gripper", "claw", "arm"];

/// The words and numbers of a name, in lower case. `upperLeg_2` has three.
pub fn split(name: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    let mut previous = ' ';
    for letter in without_versions(name).chars() {
        if letter.is_alphanumeric() {
            let starts_word = !previous.is_alphanumeric()
                || previous.is_numeric() != letter.is_numeric()
                || (previous.is_lowercase() && letter.is_uppercase());
            match words.last_mut() {
                Some(word) if !starts_word => word.extend(letter.to_lowercase()),
                _ => words.push(letter.to_lowercase().collect()),
            }
        }
        previous = letter;
    }
    words
}

/// Whether a name has one of the words, or its plural.
pub fn is_called(name: &str, words: &[&str]) -> bool {
    split(name).iter().any(|word| words.contains(&&word[..]) || words.contains(&word.trim_end_matches('s')))
}

/// Whether a name says that its part is such a thing, and not that it belongs to one.
pub fn is_itself(name: &str, words: &[&str]) -> bool {
    is_called(name, words) && !is_called(name, ACCESSORY)
}

/// Whether a leaf, or any occurrence that holds it, has one of the words.
pub fn lies_in(leaf: &Leaf, words: &[&str]) -> bool {
    leaf.path.iter().any(|name| is_called(name, words))
}

/// The leaf's own name, or that of its part if the solid is only called `Body1` or the like.
pub fn own_name(leaf: &Leaf) -> &str {
    const GENERIC: [&str; 5] = ["body", "solid", "unnamed", "surfaces", "compound"];
    let is_telling = |name: &&String| {
        let words = split(name);
        // A part may well be called just `body`, but no CAD program calls a solid that.
        **name == "body"
            || words.iter().any(|word| !GENERIC.contains(&&word[..]) && !word.starts_with(char::is_numeric))
    };
    leaf.path.iter().rfind(is_telling).map_or("", String::as_str)
}

/// Whether a name has a metric screw's size, as `M3x12` does.
pub fn has_screw_size(name: &str) -> bool {
    split(name).windows(3).any(|words| words[0] == "m" && words[1].parse::<u32>().is_ok() && words[2] == "x")
}

/// Whether a name has a rolling bearing's designation, as `608ZZ`, `6202-2RS` and `LM8UU` do.
pub fn has_bearing_number(name: &str) -> bool {
    let words = split(name);
    let is_seal = |word: &String| ["zz", "rs", "uu", "luu"].contains(&&word[..]);
    words.windows(2).any(|pair| pair[0].parse::<u32>().is_ok() && is_seal(&pair[1]))
}

/// The lead that a name states, in metres: `T8x4` and `Tr8x4` have 4 mm, and the ball screw `SFU1605` has 5 mm.
pub fn stated_lead(name: &str) -> Option<f64> {
    let words = split(name);
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    for start in 0..words.len() {
        let millimetres: Option<f64> = match words[start..] {
            // A longer second figure is the screw's length.
            ["t" | "tr", _, "x", lead, ..] | ["lead", lead, ..] if lead.len() <= 2 => lead.parse().ok(),
            ["sfu" | "sfk", size, ..] if size.len() == 4 => size.get(2..).and_then(|lead| lead.parse().ok()),
            _ => None,
        };
        if let Some(millimetres) = millimetres.filter(|&lead| lead > 0.0) {
            return Some(millimetres * 1e-3);
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_thing_is_told_from_what_belongs_to_it() {
        for (name, is_motor) in [
            ("motor9225 v5:1", true),
            ("Tilt Servos", true),
            ("motor_mount3", false),
            ("servoHorn", false),
            ("motorway", false),
        ] {
            assert_eq!(is_itself(name, MOTOR), is_motor, "{name}");
        }
    }

    #[test]
    fn sizes_are_read_from_names() {
        for (name, lead) in [("Tr8x4 v2", Some(0.004)), ("T8x300", None), ("SFU1605-400", Some(0.005)), ("rod", None)] {
            assert_eq!(stated_lead(name), lead, "{name}");
        }
        assert!(has_screw_size("M3x12:4") && !has_screw_size("arm3x12"));
        assert!(has_bearing_number("6202-2RS") && has_bearing_number("LM8UU") && !has_bearing_number("608 plate"));
    }
}
