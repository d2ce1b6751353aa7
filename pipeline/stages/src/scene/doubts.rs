//! Warnings about objects as they are in their scene.

use assetbuild_model::checks::unstable_joint;
use assetbuild_model::{Diagnostic, Format, Robot, World};
use assetbuild_recipe::scene::Scene;

use super::cast::servos;

pub(super) fn of(scene: &Scene, world: &World) -> Vec<Diagnostic> {
    let (simulation, mut all) = (world.settled_simulation(), Vec::new());
    for (object, thing) in scene.objects.iter().zip(&world.things) {
        let (mut robot, mut found) = (Robot { simulation: simulation.clone(), ..thing.robot.clone() }, Vec::new());
        // Its own recipe answers for its own settings.
        if unstable_joint(&thing.robot).is_none() || object.factors.gains > 1.0 || object.factors.mass < 1.0 {
            found.extend(unstable_joint(&robot).map(|(_, warning)| warning));
        }
        if object.factors.gains != 1.0 && servos(&mut robot).next().is_none() {
            let remedy = "remove the factor, or `import` the model and give it actuators";
            found.push(Diagnostic::doubt(
                "factor-unused",
                "it has no position or velocity servo for `gains` to scale",
                remedy,
            ));
        }
        if let Some(tag) =
            assetbuild_formats::world::unplaceable(thing).filter(|_| scene.formats.contains(&Format::Mjcf))
        {
            let message = format!("its MJCF passthrough is left out, as a scene cannot take that <{tag}>");
            found.push(Diagnostic::doubt(
                "left-out",
                message,
                "remove that element with `override`; the rest is then kept",
            ));
        }
        all.extend(found.into_iter().map(|each| each.about(format!("`{}`", object.name)).at(&object.place)));
    }
    all
}
