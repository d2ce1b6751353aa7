//! Variants and splits: named overlays, of which those that were asked for are merged over the recipe.

use std::collections::BTreeMap;

use assetbuild_model::{Diagnostic, suits_windows};

use super::sampler::Sampler;
use super::{Request, overlay};
use crate::value::{RecipeReader, Value, suggestion};
use crate::yaml::Node;
use crate::{robot, scene};

/// Removes the recipe's `variants`, and applies those that are asked for.
///
/// A variant that gives no `name` adds its own to the model's, so that each has a folder.
pub fn apply_variants(root: &mut Node, request: &Request, reader: &RecipeReader) {
    let section = root.take("variants");
    let keys = if scene::is_scene(root) { scene::OWN_KEYS } else { robot::OWN_KEYS };
    let variants = overlays(section.as_ref(), "a variant", keys, reader);
    for (name, named_at) in &request.variants {
        let Some(variant) = variants.get(name) else {
            let section_place = section.as_ref().map_or(&root.place, |(key, _)| &key.place);
            reader.report(unknown("variant", name, &variants).at(named_at.as_ref().unwrap_or(section_place)));
            continue;
        };
        overlay::extend_name(root, name);
        if variant.is_map() {
            overlay::apply(root, variant.node.clone());
        }
    }
}

/// Removes the scene's `splits`, tells the sampler their names, and applies the one that is asked for.
pub fn apply_split(root: &mut Node, sampler: &Sampler, reader: &RecipeReader) {
    let section = root.take("splits");
    let splits = overlays(section.as_ref(), "a split", scene::OWN_KEYS, reader);
    for (name, split) in &splits {
        if !can_name_a_split(name) {
            split.key().error(format!("a split cannot be called `{name}`"), "use other letters, digits, `_` and `-`");
        }
    }
    sampler.splits.replace(splits.keys().cloned().collect());
    let Some(name) = &sampler.sampling.split else { return };
    let Some(split) = splits.get(name) else {
        let section_place = section.as_ref().map_or(&root.place, |(key, _)| &key.place);
        reader.report(unknown("split", name, &splits).at(section_place));
        return;
    };
    if split.is_map() {
        overlay::apply(root, split.node.clone());
    }
}

/// A split names a folder, which stands beside some that have fixed names.
fn can_name_a_split(name: &str) -> bool {
    let is_reserved = [scene::NO_SPLIT, scene::SHARED_MESHES].contains(&name.to_lowercase().as_str());
    let is_device = cfg!(windows) && !suits_windows(name);
    !is_reserved && !is_device && name.chars().all(|character| character.is_alphanumeric() || "_-".contains(character))
}

/// The overlays of a section, by name. Each may hold `parameters` and `keys`, and any other key is reported.
fn overlays<'a>(
    section: Option<&'a (Node, Node)>,
    what: &str,
    keys: &[&'static str],
    reader: &'a RecipeReader,
) -> BTreeMap<String, Value<'a>> {
    let entries = section.map(|section| reader.entry(section).entries()).unwrap_or_default();
    for (_, overlay) in &entries {
        overlay.fields(what, &[&["parameters"][..], keys].concat());
    }
    entries.into_iter().collect()
}

fn unknown(kind: &str, name: &str, overlays: &BTreeMap<String, Value>) -> Diagnostic {
    let known: Vec<&str> = overlays.keys().map(String::as_str).collect();
    Diagnostic::error(format!("there is no {kind} `{name}`"), suggestion(name, &known))
}
