//! The things of a scene as one robot, each fixed where it starts.

use assetbuild_model::{Assets, Diagnostic, Link, Robot};
use assetbuild_recipe::Recipe;
use assetbuild_view::Scene;

use super::robot;
use crate::assemble::Assembled;
use crate::scene::Staged;

pub(super) fn scene(
    spec: &assetbuild_recipe::scene::Scene,
    Staged { world, reports, .. }: Staged,
    measure: impl Fn(&Recipe, &mut Scene) -> Result<(), Vec<Diagnostic>>,
) -> Result<Scene, Vec<Diagnostic>> {
    let root = Link { is_generated: true, ..Link::empty("world".into()) };
    let mut all = Scene {
        robot: Robot { name: world.name, links: vec![root], ..Robot::default() },
        has_masses: true,
        ..Scene::default()
    };
    for (index, (thing, report)) in world.things.iter().zip(reports).enumerate() {
        let recipe = spec.objects.get(index).map(|object| &object.recipe);
        let mut own = robot::scene(recipe, Assembled { robot: thing.renamed(), report }, Assets::clone(&thing.assets));
        recipe.map(|recipe| measure(recipe, &mut own)).transpose()?;
        all.attach(own, &thing.name, thing.pose);
    }
    Ok(all)
}
