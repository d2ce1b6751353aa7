//! What each link's colliders are measured against.

use assetbuild_digest::Reads;
use assetbuild_geometry::{Mesh, Placed};
use assetbuild_model::Diagnostic;
use assetbuild_recipe::{CollisionSettings, Fitting, Link, Mass, Origin, Recipe};
use assetbuild_view::{Layer, Scene};

use crate::geometry::{Results, Stages, run_parts, shares_budget};
use crate::log::Log;
use crate::runner::Runner;
use crate::step::Stage;

/// In each link's frame: what its parts' colliders were fitted to, and the visuals of the parts that have no such
/// thing. A model's colliders were fitted elsewhere, so it has only visuals.
pub(super) fn by_link(recipe: &Recipe, scene: &Scene, runner: &Runner, reads: &Reads) -> Result<Vec<Mesh>, Diagnostic> {
    let is_fitted = recipe.converted_from.is_none();
    let mut results = Results::default();
    if is_fitted {
        // The files have loaded before, so whatever there is to say of them has been said.
        results = run_parts(&for_surfaces(recipe), Stages::All, runner, reads, &mut Log::default());
    }
    let mut solids = vec![Mesh::default(); recipe.links.len()];
    // This has an entry for each of the scene's parts.
    let mut has_solid = Vec::new();
    for (link, solid) in recipe.links.iter().zip(&mut solids) {
        for placed in &link.parts {
            let origin = recipe.parts[placed.part].collision.as_ref().and_then(|collision| collision.origin.as_ref());
            let mesh: Option<Mesh> = match (results.get(placed.part, Stage::Surface), origin) {
                (Some(surface), _) => Some(surface.done.result()?),
                (_, Some(Origin::Shape(shape))) if is_fitted => Some(Placed::from(*shape).mesh()),
                _ => None,
            };
            has_solid.push(mesh.is_some());
            if let Some(mesh) = mesh {
                solid.append(&mesh, &placed.affine());
            }
        }
    }
    for item in &scene.items {
        if item.layer == Layer::Visuals && item.part.is_some_and(|part| !has_solid[part]) {
            solids[item.link].append(&scene.surfaces[item.surface].shaded.mesh, &item.placement);
        }
    }
    Ok(solids)
}

/// For each link, the diameter of the probe that its colliders were fitted for, if all of them had one.
pub(super) fn probes(recipe: &Recipe) -> Vec<Option<f64>> {
    let probe_of = |link: &Link| match (&recipe.budget, &link.budget) {
        (Some(budget), _) if shares_budget(recipe, link) => budget.probe,
        (_, Some(own)) => own.settings.probe,
        _ => {
            let collisions = link.parts.iter().filter_map(|placed| recipe.parts[placed.part].collision.as_ref());
            collisions.map(|collision| collision.fitting.settings.probe).reduce(|a, b| Some(a?.min(b?))).flatten()
        }
    };
    recipe.links.iter().map(probe_of).collect()
}

/// A recipe whose only steps are `surface` ones, which are run for the parts of a link with one budget of hulls.
fn for_surfaces(recipe: &Recipe) -> Recipe {
    let mut recipe = Recipe { budget: None, ..recipe.clone() };
    recipe.outputs.formats.clear();
    for link in &mut recipe.links {
        link.budget = Some(Fitting { settings: CollisionSettings::default(), min_size: 0.0, is_strict: false });
    }
    for part in &mut recipe.parts {
        part.origin = None;
        part.visual = None;
        part.mass = Mass::Measured(0.0);
    }
    recipe
}
