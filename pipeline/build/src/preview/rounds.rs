//! The bores and shafts of a recipe's links, each with the text that puts a joint on it.

use std::slice;

use assetbuild_geometry::{Round, Vec3};
use assetbuild_recipe::units::AXES;
use assetbuild_recipe::{Origin, Part, Recipe};
use assetbuild_view::Scene;
use rayon::prelude::*;

use crate::geometry::Surveyor;

pub(super) fn add(scene: &mut Scene, recipe: &Recipe, surveyor: &Surveyor) {
    let mut first_part = 0;
    for link in &recipe.links {
        for named in &link.rounds {
            scene.add_round(first_part + named.placement, Some(named.index), &named.round, named.text.clone());
        }
        first_part += link.parts.len();
    }
    // A recipe with an assembly gives places in that one's coordinates, and a model has no recipe to paste into.
    if recipe.converted_from.is_some() || recipe.links.iter().any(|link| !link.occurrences.is_empty()) {
        return;
    }
    let of_parts: Vec<Vec<Round>> = recipe.parts.par_iter().map(|part| of_part(part, surveyor)).collect();
    for (part, placed) in recipe.links.iter().flat_map(|link| &link.parts).enumerate() {
        for round in of_parts[placed.part].iter().map(|round| round.placed(&placed.affine())) {
            scene.add_round(part, None, &round, in_figures(&round));
        }
    }
}

/// The rounds of a part, in its frame. Its file has loaded before, so whatever there is to say of that has been said.
fn of_part(part: &Part, surveyor: &Surveyor) -> Vec<Round> {
    let Some(Origin::File(source)) = &part.origin else { return Vec::new() };
    let leaves = surveyor.survey(slice::from_ref(source), false).map(|survey| survey.leaves).unwrap_or_default();
    leaves.iter().flat_map(|leaf| leaf.solid().rounds.iter().map(|round| round.placed(&leaf.placement))).collect()
}

/// The keys that put a joint on a round: its middle to a micrometre, and its axis with the largest entry positive.
fn in_figures(round: &Round) -> String {
    let rounded = |vector: Vec3, steps: f64| (vector * steps).round() / steps + 0.0;
    let axis = rounded(round.axis * round.axis[round.axis.abs().max_position()].signum(), 1e6);
    let named = AXES.iter().find(|(_, known)| *known == axis).map(|(name, _)| name.to_string());
    let length = |millimetres: f64| if millimetres == 0.0 { "0".into() } else { format!("{millimetres} mm") };
    let xyz = rounded(round.center * 1e3, 1e3).to_array().map(length).join(", ");
    format!("xyz: [{xyz}], axis: {}", named.unwrap_or(format!("[{}, {}, {}]", axis.x, axis.y, axis.z)))
}
