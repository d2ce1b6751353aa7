//! The things of a scene as one robot, each fixed where it starts.

use assetbuild_model::{Assets, Base, Diagnostic, Joint, Link, Robot, Thing};
use assetbuild_recipe::Recipe;
use assetbuild_view::Scene;

use crate::assemble::Assembled;
use crate::compile::DrawableRobot;
use crate::scene::CompiledScene;

pub(super) fn scene(
    spec: &assetbuild_recipe::scene::Scene,
    CompiledScene { world, reports, .. }: CompiledScene,
    measure: impl Fn(&Recipe, &mut Scene) -> Result<(), Diagnostic>,
) -> Result<Scene, Diagnostic> {
    let root = Link { is_generated: true, ..Link::empty("world".into()) };
    let mut all = Scene {
        robot: Robot { name: world.name, links: vec![root], ..Robot::default() },
        has_masses: true,
        ..Scene::default()
    };
    let anything_moves = world.things.iter().any(can_move);
    for (index, thing) in world.things.iter().enumerate() {
        // The terrain comes last, and has neither a recipe nor a report.
        let report = reports.get(index).cloned().unwrap_or_default();
        let recipe = spec.objects.get(index).map(|object| &object.recipe);
        let assembled = Assembled { robot: thing.renamed(), report };
        let drawable = DrawableRobot { assembled, assets: Assets::clone(&thing.assets), solid_volumes: Vec::new() };
        let mut own = crate::drawing::scene(recipe, drawable);
        if let Some(recipe) = recipe {
            measure(recipe, &mut own)?;
        }
        let first_link = all.robot.links.len();
        all.attach(own, &thing.name, thing.pose);
        // The camera is for what moves, and not for the ground and the furniture.
        let is_ground_of_others = recipe.is_none() && index > 0;
        if is_ground_of_others || (anything_moves && !can_move(thing)) {
            all.backdrop.extend(first_link..all.robot.links.len());
        }
    }
    Ok(all)
}

fn can_move(thing: &Thing) -> bool {
    thing.robot.base != Base::Fixed || thing.robot.joints.iter().any(Joint::moves)
}
