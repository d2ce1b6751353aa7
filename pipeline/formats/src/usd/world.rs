//! A scene as a stage that references a layer for each distinct thing.

use std::collections::BTreeMap;

use assetbuild_geometry::{Pose, Vec3};
use assetbuild_model::{Assets, Camera, Light, LightKind, Names, Robot, SensorKind, Thing, World, significant};

use super::layer::{Layer, Prim, float, list, point, tuple};
use super::{Siting, body, geometry};
use crate::CAMERA_TURN;
use crate::text::quoted;

/// In metres.
const BULB_RADIUS: f64 = 0.05;
/// Of a white light that is 1 in a recipe. A renderer's exposure is its own.
const SUN_INTENSITY: f64 = 1000.0;

/// The path of the layer that holds these meshes.
pub fn geometry_path(assets: &Assets) -> String {
    let names = assets.meshes.iter().flat_map(|mesh| mesh.name.bytes());
    format!(
        "meshes/geometry_{:016x}.usda",
        names.fold(0, |hash, byte| assetbuild_geometry::math::mixed(hash ^ u64::from(byte)))
    )
}

pub fn geometry_layer(assets: &Assets) -> Option<(String, Vec<u8>)> {
    (!assets.meshes.is_empty()).then(|| (geometry_path(assets), geometry::mesh_layer(assets).into_bytes()))
}

/// The stage and the layers of its things, by path. `folder` leads from the stage to the one that holds `meshes`.
pub fn write(world: &World, folder: &str) -> BTreeMap<String, Vec<u8>> {
    let (top, mut file_names) = (Names::default().identifier(&world.name), Names::default());
    let mut layers: BTreeMap<String, String> = BTreeMap::new();
    let mut layer = Layer::stage(&top);
    let metadata = &["kind = \"assembly\"".to_owned()];
    layer.prim(Prim { kind: "Xform", name: &top, shown: Some(&world.name), schemas: &[], metadata }, |layer| {
        let mut names = Names::default();
        let prims: Vec<String> = world.things.iter().map(|thing| names.identifier(&thing.name)).collect();
        physics(layer, &names.identifier("physics"), world);
        for (thing, name) in world.things.iter().zip(&prims) {
            let siting =
                Siting { folder: format!("../{folder}"), geometry: geometry_path(&thing.assets), is_in_scene: true };
            let (text, _) = super::stage(&Robot { start: None, ..thing.robot.clone() }, &thing.assets, &siting);
            let path = layers.entry(text).or_insert_with(|| format!("objects/{}.usda", file_names.identifier(name)));
            place(layer, thing, name, path);
        }
        layer.scope(&names.identifier("lights"), |layer| {
            let mut names = Names::default();
            world.lights.iter().for_each(|each| light(layer, &names.identifier(&each.name), each));
        });
        layer.scope(&names.identifier("cameras"), |layer| {
            let mut names = Names::default();
            for camera in &world.cameras {
                let lens =
                    SensorKind::Camera { fov: camera.fov, resolution: camera.resolution, clip: Camera::CLIPPING };
                body::camera(layer, &names.identifier(&camera.name), lens, &camera.pose);
            }
        });
    });
    let stage = (layer.finish(), format!("{}.usda", world.name));
    layers.into_iter().chain([stage]).map(|(text, path)| (path, text.into_bytes())).collect()
}

fn physics(layer: &mut Layer, name: &str, world: &World) {
    layer.prim(Prim { kind: "PhysicsScene", name, schemas: &["PhysxSceneAPI"], ..Prim::default() }, |layer| {
        layer.line(format!("vector3f physics:gravityDirection = {}", point(world.gravity.normalize_or(Vec3::NEG_Z))));
        layer.line(format!("float physics:gravityMagnitude = {}", float(world.gravity.length())));
        if let Some(step) = world.settled_simulation().time_step {
            layer.line(format!("uint physxScene:timeStepsPerSecond = {}", (1.0 / step).round()));
        }
    });
}

fn place(layer: &mut Layer, thing: &Thing, name: &str, path: &str) {
    // A body cannot lie within an instance, so of what moves only the meshes are instances.
    let instanced = thing.is_static().then(|| "instanceable = true".to_owned());
    let metadata: Vec<String> = instanced.into_iter().chain([format!("prepend references = @./{path}@")]).collect();
    let labels = [("category", thing.labels.category.as_slice()), ("affordance", &thing.labels.affordances[..])];
    let labels = || labels.iter().filter(|(_, words)| !words.is_empty());
    let schemas: Vec<String> = labels().map(|(kind, _)| format!("SemanticsLabelsAPI:{kind}")).collect();
    let schemas: Vec<&str> = schemas.iter().map(String::as_str).collect();
    // The referenced prim's own name for people would show through.
    let metadata =
        [metadata, Vec::from_iter((name == thing.name).then(|| format!("displayName = {}", quoted(name))))].concat();
    layer.prim(
        Prim { kind: "Xform", name, shown: Some(&thing.name), schemas: &schemas, metadata: &metadata },
        |layer| {
            for (kind, words) in labels() {
                layer
                    .line(format!("token[] semantics:labels:{kind} = {}", list(words.iter().map(|word| quoted(word)))));
            }
            layer.transform(&thing.pose, None);
        },
    );
}

fn light(layer: &mut Layer, name: &str, light: &Light) {
    let (kind, schemas): (_, &[&str]) = match light.kind {
        LightKind::Sun => ("DistantLight", &[]),
        LightKind::Point => ("SphereLight", &[]),
        LightKind::Spot(_) => ("SphereLight", &["ShapingAPI"]),
    };
    layer.prim(Prim { kind, name, shown: Some(&light.name), schemas, metadata: &[] }, |layer| {
        let [red, green, blue, _] = light.color.linear().map(|channel| significant(channel, 4));
        // A bulb covers this share of the sky, seen from a metre away.
        let share = if light.kind == LightKind::Sun { 1.0 } else { BULB_RADIUS * BULB_RADIUS };
        layer.line(format!("color3f inputs:color = {}", tuple([red, green, blue])));
        layer.line(format!("float inputs:intensity = {}", float(SUN_INTENSITY * light.intensity / share)));
        if light.kind != LightKind::Sun {
            layer.line(format!("float inputs:radius = {BULB_RADIUS}"));
        }
        if let LightKind::Spot(angle) = light.kind {
            layer.line(format!("float inputs:shaping:cone:angle = {}", float(angle.to_degrees())));
        }
        layer.transform(&(light.pose * Pose::from_rotation(CAMERA_TURN)), None);
    });
}
