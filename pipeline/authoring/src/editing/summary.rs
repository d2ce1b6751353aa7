//! What the page must know of a recipe in order to offer edits, as `viewer/src/editing/actions.ts` reads it.

use std::collections::{BTreeMap, BTreeSet};

use assetbuild_model::Product;
use assetbuild_recipe::{Recipe, materials};
use serde::Serialize;

use super::action::Setting;
use super::document::Document;
use super::guesses::{Guess, guesses};
use super::subjects::{of_joint, with_key};
use crate::yaml::edit::Step::Key;

#[derive(Serialize)]
pub struct Summary {
    has_assembly: bool,
    guesses: Vec<Guess>,
    /// By rule of the assembly, the numbers of the parts that it selects.
    rules: Vec<Vec<usize>>,
    /// By loop, the names of its two links.
    loops: BTreeMap<String, [String; 2]>,
    /// The joints that the recipe and its includes define.
    joints: BTreeMap<String, StatedJoint>,
    /// The words under `base`, `up` and `forward`, and the default material.
    settings: BTreeMap<&'static str, Option<String>>,
    /// The recipe's own come first.
    materials: Vec<Choice>,
    actuators: Vec<Choice>,
}

/// Keys of a joint as they are written.
#[derive(Serialize)]
struct StatedJoint {
    /// It is empty for an actuator whose keys are written in place.
    actuator: Option<String>,
    leader: Option<String>,
    multiplier: Option<String>,
}

#[derive(Serialize)]
struct Choice {
    name: String,
    /// Its main figures, or nothing for one of the recipe's own.
    detail: Option<String>,
}

pub fn summary(recipe: &Recipe, document: &Document) -> Summary {
    let own = |section: &str| document.keys(&[Key(section)]).into_iter().map(|name| Choice { name, detail: None });
    let mut materials: Vec<Choice> = own("materials").collect();
    for (name, density) in materials::catalogue() {
        if materials.iter().all(|known| known.name != name) {
            materials.push(Choice { name: name.to_owned(), detail: Some(format!("{density} kg/m³")) });
        }
    }
    let mut settings: BTreeMap<_, _> = Setting::ALL.iter().map(|it| (it.name(), document.scalar(&it.path()))).collect();
    settings.insert("material", document.scalar(&[Key("defaults"), Key("material")]));
    let ends = |links: [usize; 2]| links.map(|link| recipe.links[link].name.clone());
    let mut joints = document.keys(&[Key("joints")]);
    joints.retain(|name| document.has(&of_joint(name, "type")));
    Summary {
        has_assembly: recipe.layout.is_some(),
        guesses: guesses(document),
        rules: parts_by_rule(recipe),
        loops: recipe.robot.loops.iter().map(|each| (each.name.clone(), ends(each.links))).collect(),
        joints: joints.into_iter().map(|name| (name.clone(), stated_joint(&name, document))).collect(),
        settings,
        materials,
        actuators: own("actuators").chain(Product::ALL.iter().copied().map(product)).collect(),
    }
}

fn stated_joint(name: &str, document: &Document) -> StatedJoint {
    let actuator = of_joint(name, "actuator");
    let mimic = of_joint(name, "mimic");
    StatedJoint {
        actuator: if document.has(&actuator) { Some(document.scalar(&actuator).unwrap_or_default()) } else { None },
        leader: document.scalar(&mimic).or_else(|| document.scalar(&with_key(&mimic, "joint"))),
        multiplier: document.scalar(&with_key(&mimic, "multiplier")),
    }
}

fn product(product: Product) -> Choice {
    let sheet = product.datasheet();
    let torque = assetbuild_model::significant(sheet.rating_at(sheet.voltage).stall_torque, 2);
    let mass = assetbuild_model::in_weight_units(sheet.mass);
    Choice { name: product.name().to_owned(), detail: Some(format!("{torque} N·m, {mass}")) }
}

fn parts_by_rule(recipe: &Recipe) -> Vec<Vec<usize>> {
    let Some(layout) = &recipe.layout else { return Vec::new() };
    let addresses =
        recipe.links.iter().flat_map(|link| (0..link.parts.len()).map(|index| link.occurrences.get(&index)));
    let addresses: Vec<Option<&String>> = addresses.collect();
    let parts_of = |leaves: &BTreeSet<usize>| {
        let selected: BTreeSet<String> = leaves.iter().map(|&leaf| layout.survey.leaves[leaf].address()).collect();
        (0..addresses.len()).filter(|&part| addresses[part].is_some_and(|it| selected.contains(it))).collect()
    };
    layout.rules.iter().map(parts_of).collect()
}
