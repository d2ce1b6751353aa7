//! Covers all of a link's parts with one set of hulls.

use assetbuild_geometry::collision::{Method, Region};
use assetbuild_geometry::{Affine, Bounds, Mesh, Placed};
use assetbuild_model::Diagnostic;
use assetbuild_parts::collision::fit;
use assetbuild_recipe::{Collision, Fitting, Link, Origin, Recipe};
use rayon::prelude::*;

use super::results::Results;
use super::sharing::shares_budget;
use super::tasks::collision_key;
use crate::log::Log;
use crate::runner::Runner;
use crate::step::{Done, Product, Stage, Step, SubjectKind};

/// Adds the colliders of each link that has a budget to `results`, which must hold the surfaces of its parts.
pub(crate) fn cover_links(
    recipe: &Recipe,
    results: &mut Results,
    runner: &Runner,
    log: &mut Log,
) -> Result<(), Diagnostic> {
    let unshared = recipe.links.iter().enumerate().filter(|(_, link)| !shares_budget(recipe, link));
    let budgets: Vec<(usize, &Fitting)> =
        unshared.filter_map(|(index, link)| Some((index, link.budget.as_ref()?))).collect();
    runner.plan(budgets.len());
    let outcomes: Vec<_> = budgets
        .par_iter()
        .map(|&(index, budget)| cover(&recipe.links[index], budget, recipe, results, runner))
        .collect();
    for ((index, _), outcome) in budgets.into_iter().zip(outcomes) {
        let link = &recipe.links[index];
        let (step, done) = outcome.map_err(|error| error.about(format!("the link `{}`", link.name)).at(&link.place))?;
        log.steps.push(step);
        results.budgets.insert(index, done);
    }
    Ok(())
}

/// The primitives that stand for a part, or `None` if its file does.
pub(super) fn primitives(collision: &Collision) -> Option<Vec<Placed>> {
    match (&collision.fitting.settings.method, &collision.origin) {
        (Method::Shapes(shapes), _) => Some(shapes.clone()),
        (_, Some(Origin::File(_))) => None,
        (_, Some(Origin::Shape(shape))) if shape.longest_side() >= collision.fitting.min_size => {
            Some(vec![(*shape).into()])
        }
        _ => Some(Vec::new()),
    }
}

fn cover(
    link: &Link,
    budget: &Fitting,
    recipe: &Recipe,
    results: &Results,
    runner: &Runner,
) -> Result<(Step, Done), Diagnostic> {
    // Everything is brought into the link's frame.
    let mut settings = budget.settings.clone();
    let mut surfaces: Vec<(&Done, Affine)> = Vec::new();
    let mut shapes: Vec<Placed> = Vec::new();
    for placed in &link.parts {
        let Some(collision) = &recipe.parts[placed.part].collision else { continue };
        let moved = |shape: &Placed| Placed { pose: placed.carry(&shape.pose), ..*shape };
        let own = &collision.fitting.settings;
        settings.regions.extend(own.regions.iter().map(|region| Region { place: moved(&region.place), ..*region }));
        settings.keep_clear.extend(own.keep_clear.iter().map(moved));
        match primitives(collision) {
            Some(own) => shapes.extend(own.iter().map(moved)),
            None => surfaces.push((&results.finished[&(placed.part, Stage::Surface)].done, placed.affine())),
        }
    }
    shapes.retain(|placed| placed.shape.longest_side() >= budget.min_size);

    let digests: Vec<_> = surfaces.iter().map(|(done, pose)| (done.digest(), pose.to_cols_array())).collect();
    let key =
        Stage::Collision.key().with("surfaces", digests).with("shapes", &shapes).with("min_size", budget.min_size);
    runner.find_or_run(Stage::Collision.of(SubjectKind::Link, &link.name), collision_key(key, &settings), || {
        let mut whole = Mesh::default();
        for (done, pose) in &surfaces {
            whole.append(&without_small_bodies(done.result()?, budget.min_size), pose);
        }
        for shape in &shapes {
            whole.append(&shape.mesh(), &Affine::IDENTITY);
        }
        Ok(Product::of(&fit(whole, &settings), Vec::new()))
    })
}

/// Drops each connected piece of a mesh whose longest side is below `min_size`.
pub(super) fn without_small_bodies(mut mesh: Mesh, min_size: f64) -> Mesh {
    let mut is_large = vec![false; mesh.triangles.len()];
    for triangles in mesh.connected_pieces() {
        let size = Bounds::of(triangles.iter().flat_map(|&triangle| mesh.corners(triangle as usize))).size();
        for triangle in triangles {
            is_large[triangle as usize] = size.max_element() >= min_size;
        }
    }
    mesh.retain(|triangle, _| is_large[triangle]);
    mesh.drop_unused_vertices();
    mesh
}
