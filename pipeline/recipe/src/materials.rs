//! Built-in materials, and those of a recipe.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use assetbuild_geometry::Color;
use assetbuild_model::Contact;

use crate::units::{DENSITY, LENGTH, NUMBER};
use crate::value::{Fields, Value, suggestion};

/// The coefficients of friction that are taken. Real materials stay far below the upper end.
const FRICTIONS: RangeInclusive<f64> = 0.0..=100.0;
/// The depths of a soft contact that are taken, in metres.
const COMPLIANCES: RangeInclusive<f64> = 1e-4..=0.1;

/// Each built-in material's names, the handbook density in kg/m³ of the usual grade, and a colour for files that have none.
const BUILT_IN: &[(&[&str], f64, &str)] = &[
    (&["aluminium", "aluminum", "aluminium_6061", "aluminum_6061"], 2700.0, "#c8cbd0"),
    (&["aluminium_7075", "aluminum_7075"], 2810.0, "#c8cbd0"),
    (&["steel"], 7850.0, "#85898f"),
    (&["stainless_steel"], 8000.0, "#a9adb2"),
    (&["cast_iron"], 7200.0, "#55575a"),
    (&["titanium"], 4430.0, "#9a9794"),
    (&["magnesium"], 1770.0, "#b5b5b0"),
    (&["brass"], 8500.0, "#c9a545"),
    (&["bronze"], 8800.0, "#a9783c"),
    (&["copper"], 8960.0, "#c0703f"),
    (&["lead"], 11340.0, "#5f646b"),
    (&["neodymium"], 7500.0, "#a9adb2"),
    (&["pla"], 1240.0, "#e6e6e1"),
    (&["abs"], 1040.0, "#e6e6e1"),
    (&["asa"], 1070.0, "#e6e6e1"),
    (&["petg"], 1270.0, "#e6e6e1"),
    (&["tpu"], 1210.0, "#3a3a3a"),
    (&["nylon"], 1140.0, "#eeeadf"),
    (&["pa12"], 1010.0, "#eeeadf"),
    (&["polycarbonate"], 1200.0, "#dfe6ea"),
    (&["acetal", "pom"], 1410.0, "#f2f2f2"),
    (&["acrylic"], 1190.0, "#dfe6ea"),
    (&["peek"], 1310.0, "#b9a888"),
    (&["ptfe"], 2200.0, "#f2f2f2"),
    (&["hdpe"], 950.0, "#f2f2f2"),
    (&["polypropylene"], 905.0, "#f2f2f2"),
    (&["pvc"], 1400.0, "#8d9094"),
    (&["resin"], 1180.0, "#9b9ea3"),
    (&["silicone"], 1100.0, "#d9d9d9"),
    (&["rubber"], 1100.0, "#262626"),
    (&["carbon_fibre", "carbon_fiber"], 1550.0, "#26282b"),
    (&["glass_fibre", "glass_fiber"], 1900.0, "#c5cbb0"),
    (&["fr4"], 1850.0, "#1f6b3a"),
    (&["plywood"], 680.0, "#d3b585"),
    (&["glass"], 2500.0, "#dfe6ea"),
];

#[derive(Clone, Debug, Default)]
pub(crate) struct Material {
    pub density: Option<f64>,
    pub color: Option<Color>,
    pub fallback_color: Option<Color>,
    pub contact: Contact,
    /// The material may have an error, which may be why it lacks a density.
    pub is_doubtful: bool,
}

pub(crate) type Materials = BTreeMap<String, Material>;

fn built_in() -> Materials {
    let material = |density: f64, hex: &str| Material {
        density: Some(density),
        fallback_color: Color::from_hex(hex),
        ..Material::default()
    };
    let named = BUILT_IN
        .iter()
        .flat_map(|&(names, density, hex)| names.iter().map(move |&name| (name.into(), material(density, hex))));
    named.collect()
}

/// The usual name and the density of each built-in material.
pub fn catalogue() -> impl Iterator<Item = (&'static str, f64)> {
    BUILT_IN.iter().map(|&(names, density, _)| (names[0], density))
}

/// The density of a built-in material, or else a remedy.
pub fn density_of(name: &str) -> Result<f64, String> {
    let density = built_in().get(&name.to_lowercase()).and_then(|material| material.density);
    density.ok_or_else(|| suggestion(name, &BUILT_IN.iter().map(|(names, ..)| names[0]).collect::<Vec<_>>()))
}

/// The built-in materials with the recipe's over them. One that has a built-in's name starts from it.
pub(crate) fn read(entries: Vec<(String, Value)>) -> Materials {
    let mut materials = built_in();
    for (name, value) in entries {
        let fields =
            value.fields("a material", &["density", "color", "friction", "restitution", "compliance", "extends"]);
        let fields = fields.unwrap_or(Fields::empty(value));
        let base = match fields.get("extends") {
            Some(base) => find(base, &materials),
            None => materials.get(&name),
        };
        let base = base.cloned().unwrap_or_default();
        let material = Material {
            density: fields.get("density").and_then(|density| density.positive(&DENSITY)).or(base.density),
            color: fields.get("color").and_then(Value::color).or(base.color),
            contact: contact(&fields, base.contact),
            is_doubtful: base.is_doubtful
                || fields.mentions("density")
                || (fields.mentions("extends") && base.density.is_none() && base.color.is_none()),
            ..base
        };
        materials.insert(name, material);
    }
    materials
}

/// The material that a value names. `PLA` finds `pla`, unless the recipe has both.
pub(crate) fn find<'m>(name: Value, materials: &'m Materials) -> Option<&'m Material> {
    let text = name.text()?;
    materials.get(&text).or(materials.get(&text.to_lowercase())).or_else(|| name.refer(materials, "material"))
}

/// The `friction`, `restitution` and `compliance` in `fields`, over those of `base`.
pub(crate) fn contact(fields: &Fields, base: Contact) -> Contact {
    let friction = |value: Value| value.within(value.non_negative(&NUMBER)?, FRICTIONS, "at most 100", "0.8");
    let depth = |value: Value| value.within(value.positive(&LENGTH)?, COMPLIANCES, "from 0.1 to 100 mm", "2 mm");
    Contact {
        compliance: fields.get("compliance").and_then(depth).or(base.compliance),
        friction: fields.get("friction").and_then(friction).or(base.friction),
        restitution: fields.get("restitution").and_then(Value::fraction).or(base.restitution),
    }
}
