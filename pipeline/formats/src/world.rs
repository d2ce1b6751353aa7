//! The files of a scene, and what they leave out.

use std::collections::{BTreeMap, BTreeSet};

use assetbuild_model::{Assets, Format, Simulation, Thing, World};

use crate::losses::{self, Loss, loss};
use crate::mjcf::references::Carried;
use crate::{Written, mesh_files, mjcf, usd};

pub const NO_URDF: &str = "URDF cannot hold a scene, as it describes one tree of links and no world";

/// Besides the headlight.
const MOST_LIGHTS: usize = 7;

/// The tag that keeps all of a thing's MJCF passthrough out of a scene, if one does.
pub fn unplaceable(thing: &Thing) -> Option<String> {
    Carried::of(thing).err()
}

/// Those under `meshes/` of one thing. Each path stands for one content, so scenes can share them.
pub fn meshes(assets: &Assets, formats: &BTreeSet<Format>) -> BTreeMap<String, Vec<u8>> {
    let mut files = mesh_files::write(assets, formats);
    files.extend(formats.contains(&Format::Usd).then(|| usd::world::geometry_layer(assets)).flatten());
    files
}

/// All but the meshes. `folder` leads from the scene's folder to the one that holds those, and is empty or ends in `/`.
pub fn write(world: &World, formats: &BTreeSet<Format>, folder: &str) -> Written {
    let mut files = if formats.contains(&Format::Usd) { usd::world::write(world, folder) } else { BTreeMap::new() };
    if formats.contains(&Format::Mjcf) {
        files.insert(format!("{}.xml", world.name), mjcf::world::write(world, folder).into_bytes());
    }
    let mut losses: BTreeMap<Format, Vec<Loss>> =
        formats.iter().map(|&format| (format, of_scene(world, format))).collect();
    for thing in &world.things {
        let mut own = losses::of(&thing.renamed(), &thing.assets, Vec::new());
        for (format, all) in &mut losses {
            // A scene has settings and a starting pose of its own.
            for loss in own
                .remove(format)
                .into_iter()
                .flatten()
                .filter(|it| !["simulation", "poses"].contains(&&it.feature[..]))
            {
                match all.iter_mut().find(|known| (&known.feature, &known.effect) == (&loss.feature, &loss.effect)) {
                    Some(known) => known.subjects.extend(loss.subjects),
                    None => all.push(loss),
                }
            }
        }
    }
    losses.insert(Format::Urdf, vec![loss("scene", vec![world.name.clone()], NO_URDF)]);
    Written { files, losses }
}

fn of_scene(world: &World, format: Format) -> Vec<Loss> {
    let things =
        |has: &dyn Fn(&Thing) -> bool| world.things.iter().filter(|it| has(it)).map(|it| it.name.clone()).collect();
    let lights = world.lights.iter().map(|light| light.name.clone()).collect();
    let has_settings = |Thing { robot, .. }: &Thing| {
        Simulation { time_step: None, ..robot.simulation.clone() } != Simulation::default()
            || !robot.passthrough.mjcf_attributes.is_empty()
    };
    let mut all = vec![
        loss("simulation", things(&has_settings), "the scene's settings take the place of its own"),
        loss("named_poses", things(&|it| !it.robot.poses.is_empty()), "only the one that it starts in is kept"),
        loss("light_intensity", lights, "relative, as each renderer has its own exposure"),
    ];
    if format == Format::Mjcf {
        let is_late = |it: &Thing| Carried::of(it).is_ok_and(|own| mjcf::world::needs_keyframe(it, &own));
        let unlit = world.lights.iter().skip(MOST_LIGHTS).map(|light| light.name.clone()).collect();
        let is_labelled = |it: &Thing| it.labels.category.is_some() || !it.labels.affordances.is_empty();
        all.push(loss("passthrough", things(&|it| unplaceable(it).is_some()), "its elements are left out"));
        all.push(loss("starting_pose", things(&is_late), "in the keyframe alone"));
        all.push(loss("light", unlit, "beyond what MuJoCo's own renderer draws"));
        all.push(loss("semantics", things(&is_labelled), "in semantics.json alone"));
    } else {
        all.push(loss("solver", vec![world.name.clone()], "only the time step is kept, for PhysX"));
    }
    all.into_iter().filter(|loss| !loss.subjects.is_empty()).collect()
}
