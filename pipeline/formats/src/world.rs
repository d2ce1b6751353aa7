//! The files of a scene, and what they leave out.

use std::collections::{BTreeMap, BTreeSet};

use assetbuild_model::{Assets, Format, Thing, World};

use crate::losses::{self, Loss, loss};
use crate::{Written, mesh_files, mjcf, usd};

pub const NO_URDF: &str = "URDF cannot hold a scene, as it describes one tree of links and no world";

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
    let mut all = vec![
        loss("named_poses", things(&|it| !it.robot.poses.is_empty()), "only the one that it starts in is kept"),
        loss("light_intensity", lights, "relative, as each renderer has its own exposure"),
    ];
    if format == Format::Mjcf {
        let has_own = |it: &Thing| {
            let top = &it.robot.passthrough;
            !(top.mjcf.is_empty()
                && top.mjcf_attributes.is_empty()
                && it.robot.links.iter().all(|link| link.passthrough.mjcf.is_empty()))
        };
        let is_labelled = |it: &Thing| it.labels.category.is_some() || !it.labels.affordances.is_empty();
        all.push(loss("passthrough", things(&has_own), "its elements and options are left out"));
        all.push(loss("semantics", things(&is_labelled), "in semantics.json alone"));
    } else {
        all.push(loss("solver", vec![world.name.clone()], "only the time step is kept, for PhysX"));
    }
    all.into_iter().filter(|loss| !loss.subjects.is_empty()).collect()
}
