//! The files of a scene other than its meshes: its models, its semantics and its manifest.

use std::collections::BTreeMap;

use assetbuild_cache::Digest;
use assetbuild_geometry::Vec3;
use assetbuild_model::{LightKind, Robot, Thing};
use assetbuild_recipe::scene::{GENERATOR_VERSION, Relief, Scene, Section, Surface};
use serde_json::{Value, json};

use super::{Staged, motion};
use crate::assemble::Report;
use crate::emit::{machine, round};
use crate::manifest::{self, MANIFEST, sealed};
use crate::runner::Product;

/// From a scene of a set to the folder that holds the set's `meshes`.
const TO_SHARED: &str = "../../";

/// Adds them to `product`, the manifest last. A scene of a set has its meshes among the `shared`.
pub(super) fn write(
    scene: &Scene,
    staged: &Staged,
    report: &Report,
    product: Product,
    shared: Option<BTreeMap<String, Digest>>,
) -> Product {
    let world = &staged.world;
    let mut written =
        assetbuild_formats::world::write(world, &scene.formats, if shared.is_some() { TO_SHARED } else { "" });
    written.files.insert("semantics.json".into(), format!("{:#}\n", scene.semantics).into_bytes());
    let product = written.files.into_iter().fold(product, |all, (path, bytes)| all.with_file(path, bytes));

    let robots: Vec<Robot> = world.things.iter().map(Thing::renamed).collect();
    let joined = |list: fn(&Robot) -> Value| {
        robots
            .iter()
            .flat_map(|robot| if let Value::Array(all) = list(robot) { all } else { Vec::new() })
            .collect::<Value>()
    };
    let objects = scene.objects.iter().zip(&world.things).zip(&staged.made).map(|((object, thing), made)| {
        let [xyz, rpy] = machine::origin(&thing.pose);
        let positions = thing.robot.joints.iter().zip(&thing.robot.rest).filter(|(joint, _)| joint.moves());
        json!({
            "name": thing.name,
            "motion": motion(thing),
            "mass": thing.robot.mass(),
            "xyz": xyz,
            "rpy": rpy,
            "positions": positions.map(|(joint, &position)| (&joint.name, position)).collect::<Value>(),
            "factors": object.factors,
            "inputs": made.provenance.inputs,
        })
    });
    let lights = world.lights.iter().map(|light| {
        let (kind, angle) = match light.kind {
            LightKind::Sun => ("sun", None),
            LightKind::Point => ("point", None),
            LightKind::Spot(angle) => ("spot", Some(angle)),
        };
        let ([xyz, _], direction) = (machine::origin(&light.pose), (light.pose.rotation * Vec3::X * 1e9).round() / 1e9 + 0.0);
        let (direction, color) = (direction.to_array(), format!("#{}", light.color.hex()));
        json!({"name": light.name, "type": kind, "xyz": xyz, "direction": direction, "angle": angle, "color": color, "intensity": light.intensity})
    });
    let cameras = world.cameras.iter().map(|camera| {
        let [xyz, rpy] = machine::origin(&camera.pose);
        json!({"name": camera.name, "xyz": xyz, "rpy": rpy, "fov": camera.fov, "resolution": camera.resolution})
    });
    let shared = shared.into_iter().flatten().map(|(path, digest)| (format!("{TO_SHARED}{path}"), digest));
    let sources = scene.objects.iter().zip(&staged.made).map(|(object, made)| (&object.name, &made.provenance.sources));
    let mut manifest = json!({
        "generator": "assetbuild",
        "manifest_version": manifest::VERSION,
        "kind": "scene",
        "name": scene.name,
        "inputs": staged.inputs,
        "formats": scene.formats,
        "generator_version": GENERATOR_VERSION,
        "seed": scene.sampling.seed,
        "split": scene.sampling.split,
        "draws": scene.draws,
        "gravity": world.gravity.to_array(),
        "simulation": machine::simulation(&Robot { simulation: world.settled_simulation(), ..Robot::default() }),
        "mass": report.mass,
        "objects": objects.collect::<Value>(),
        "terrain": scene.terrain.iter().map(section).collect::<Value>(),
        "lights": lights.collect::<Value>(),
        "cameras": cameras.collect::<Value>(),
        "links": report.links,
        "parts": report.parts,
        "joints": joined(machine::joints),
        "frames": joined(machine::frames),
        "actuators": joined(machine::actuators),
        "tendons": joined(machine::tendons),
        "loops": joined(machine::loops),
        "sensors": joined(machine::sensors),
        "findings": staged.notes,
        "exclusions": joined(|robot| machine::pairs(robot, true)),
        "kept_pairs": joined(|robot| machine::pairs(robot, false)),
        "losses": written.losses,
        "sources": sources.filter(|(_, files)| !files.is_empty()).collect::<BTreeMap<_, _>>(),
        "shared_files": shared.collect::<BTreeMap<_, _>>(),
        "files": product.outputs.iter().map(|(path, digest, _)| (path, digest)).collect::<BTreeMap<_, _>>(),
    });
    round(&mut manifest);
    product.with_file(MANIFEST.to_owned(), sealed(manifest).into_bytes())
}

fn section(section: &Section) -> Value {
    let relief = match &section.relief {
        Relief::Slope(0.0) => json!({"type": "plane"}),
        Relief::Slope(grade) => json!({"type": "slope", "angle": libm::atan(*grade)}),
        Relief::Steps { rise, run } => json!({"type": "steps", "rise": rise, "run": run}),
        Relief::Gaps { platform, gap } => json!({"type": "gaps", "platform": platform, "gap": gap}),
        Relief::Bumps { height, wavelength, .. } => {
            json!({"type": "bumps", "height": height, "wavelength": wavelength})
        }
        Relief::HeightMap { image, height } => json!({"type": "height_map", "image": image.digest, "height": height}),
    };
    let with_surface = |mut entry: Value, Surface { contact, .. }: &Surface| {
        entry["friction"] = contact.friction().into();
        entry["restitution"] = contact.restitution().into();
        entry["compliance"] = contact.compliance.into();
        entry
    };
    let patches = section.patches.iter().map(|(name, area, surface)| {
        with_surface(json!({"name": name, "x": [area.min.x, area.max.x], "y": [area.min.y, area.max.y]}), surface)
    });
    let (xyz, size, patches) = (section.origin.to_array(), section.size.to_array(), patches.collect::<Value>());
    with_surface(
        json!({"name": section.name, "xyz": xyz, "size": size, "relief": relief, "patches": patches}),
        &section.surface,
    )
}
