//! Covers all of a link's parts with one set of hulls. This is the only geometry step that comes after placement.

use assetbuild_geometry::collision::{Method, Region};
use assetbuild_geometry::math::Groups;
use assetbuild_geometry::{Bounds, Mesh, Placed};
use assetbuild_model::Diagnostic;
use assetbuild_recipe::{Collision, Fitting, Link, Origin, Recipe};
use rayon::prelude::*;

use crate::collision::fit;
use crate::parts::Results;
use crate::runner::{Done, Product, Runner, Stage, Step, SubjectKind};
use crate::tasks::collision_key;

pub(crate) fn run(recipe: &Recipe, results: &mut Results, runner: &Runner) -> Result<(), Diagnostic> {
    let links = recipe.links.iter().enumerate().filter_map(|(index, link)| Some((index, link, link.budget.as_ref()?)));
    let links: Vec<_> = links.collect();
    runner.progress.planned(links.len());
    let outcomes: Vec<_> =
        links.par_iter().map(|&(_, link, budget)| cover(link, budget, recipe, results, runner)).collect();
    for ((index, link, _), outcome) in links.into_iter().zip(outcomes) {
        let (step, done) = outcome.map_err(|error| error.about(format!("the link `{}`", link.name)).at(&link.place))?;
        results.steps.push(step);
        results.budgets.insert(index, done);
    }
    Ok(())
}

/// The primitives that stand for a part, unless its file does.
fn primitives(collision: &Collision) -> Option<Vec<Placed>> {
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
    let (mut settings, mut files, mut shapes) = (budget.settings.clone(), Vec::new(), Vec::new());
    for placed in &link.parts {
        let moved = |shape: &Placed| Placed { pose: placed.carry(&shape.pose), ..*shape };
        let Some(collision) = &recipe.parts[placed.part].collision else { continue };
        let own = &collision.fitting.settings;
        settings.regions.extend(own.regions.iter().map(|region| Region { place: moved(&region.place), ..*region }));
        settings.keep_clear.extend(own.keep_clear.iter().map(moved));
        match primitives(collision) {
            Some(own) => shapes.extend(own.iter().map(moved)),
            None => files.push((&results.finished[&(placed.part, Stage::Surface)].done, placed.affine())),
        }
    }
    shapes.retain(|placed| placed.shape.longest_side() >= budget.min_size);
    let digests: Vec<_> = files.iter().map(|(done, pose)| (done.digest(), pose.to_cols_array())).collect();
    let key =
        Stage::Collision.key().with("surfaces", digests).with("shapes", &shapes).with("min_size", budget.min_size);
    runner.whole_step((Stage::Collision, &link.name, SubjectKind::Link), collision_key(key, &settings), || {
        let mut surface = Mesh::default();
        for (done, pose) in &files {
            surface.append(&without_small_bodies(done.result()?, budget.min_size), pose);
        }
        shapes.iter().for_each(|shape| surface.append(&shape.mesh(), &Default::default()));
        Ok(Product::of(&fit(surface, &settings), Vec::new()))
    })
}

fn without_small_bodies(mut mesh: Mesh, min_size: f64) -> Mesh {
    let mut bodies = Groups::new(mesh.vertices.len());
    mesh.triangles.iter().for_each(|&[a, b, c]| [b, c].into_iter().for_each(|other| bodies.join(a, other)));
    let mut is_large = vec![false; mesh.vertices.len()];
    for members in bodies.into_lists() {
        let size = Bounds::of(members.iter().map(|&vertex| mesh.vertices[vertex as usize])).size().max_element();
        members.iter().for_each(|&vertex| is_large[vertex as usize] = size >= min_size);
    }
    mesh.retain(|_, [corner, ..]| is_large[corner as usize]);
    mesh.drop_unused_vertices();
    mesh
}
