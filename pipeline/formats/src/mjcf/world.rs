//! A scene as one MJCF file.

use std::collections::BTreeSet;

use assetbuild_geometry::{Bounds, Pose, Vec3};
use assetbuild_model::{Camera, Light, LightKind, MeshAsset, MeshRole, Passthrough, Robot, Thing, World, significant};

use super::body::{placement, write_tree};
use super::references::{self, Carried};
use super::{Member, after_bodies, asset_list, keyframe, opening, scene, sites, state};
use crate::text::{number, numbers, snapped};
use crate::xml::{Attributes, attributes};

/// `folder` leads from the file to the one that holds `meshes`.
pub fn write(world: &World, folder: &str) -> String {
    let mut settings = Robot { name: world.name.clone(), simulation: world.settled_simulation(), ..Robot::default() };
    settings.passthrough.mjcf_attributes.push(("gravity".into(), numbers(snapped(world.gravity))));
    let carried: Vec<Carried> = world.things.iter().map(|thing| Carried::of(thing).unwrap_or_default()).collect();
    let robots: Vec<Robot> =
        world.things.iter().zip(&carried).map(|(thing, own)| in_place(thing, own, &world.name)).collect();
    let mut members = Vec::new();
    for (thing, robot) in world.things.iter().zip(&robots) {
        let mut member = Member::new(robot, &thing.assets);
        member.joints.base = thing.qualified(&super::joint::Generated::new(&thing.robot).base);
        members.push(member);
    }
    let assets_at = if folder.is_empty() { Vec::new() } else { attributes!["assetdir" => folder] };
    let mut xml = opening(&settings, assets_at, robots.iter().any(|robot| !robot.colliding_neighbours().is_empty()));
    // MuJoCo's cameras and shadows go by this size. With the terrain's, a camera would be blind to what is near it.
    let places = world.things.iter().flat_map(Thing::link_poses).map(|pose| pose.translation);
    let reach = Bounds::of(places.chain([Vec3::ZERO]));
    let extent = (1.5 * reach.diagonal()).ceil().max(1.0);
    xml.leaf("statistic", attributes!["center" => numbers(((reach.center() * 100.0).round() / 100.0 + 0.0).to_array()), "extent" => extent]);
    xml.section("visual", |xml| {
        let [near, far] = Camera::CLIPPING.map(|distance| significant(distance / extent, 3));
        xml.leaf("map", attributes!["znear" => near, "zfar" => far]);
        xml.leaf(
            "headlight",
            attributes!["ambient" => "0.3 0.3 0.3", "diffuse" => "0.15 0.15 0.15", "specular" => "0 0 0"],
        );
        // A picture can be no larger than this buffer.
        let most = |side: usize| world.cameras.iter().map(|camera| camera.resolution[side]).max();
        if let Some((width, height)) = most(0).zip(most(1)) {
            xml.leaf("global", attributes!["offwidth" => width.max(640), "offheight" => height.max(480)]);
        }
    });
    xml.section("asset", |xml| {
        scene::sky(xml);
        let mut seen = BTreeSet::new();
        for (tag, entry) in members.iter().flat_map(|member| asset_list(member.robot, member.assets)) {
            if seen.insert((tag, entry[0].1.clone())) {
                xml.leaf(tag, entry);
            }
        }
    });
    xml.section("worldbody", |xml| {
        world.lights.iter().for_each(|each| xml.leaf("light", light(each)));
        world
            .cameras
            .iter()
            .for_each(|it| xml.leaf("camera", sites::camera(&it.name, &it.pose, it.fov, it.resolution)));
        members.iter().for_each(|member| write_tree(xml, member, settings.time_step()));
    });
    after_bodies(&mut xml, &members, settings.time_step());
    let states: Vec<_> = members.iter().map(|it| state(it.robot, it.assets, &it.robot.rest)).collect();
    let mut whole: [Vec<f64>; 3] =
        [0, 1, 2].map(|kind| states.iter().flat_map(|own| own[kind].iter().copied()).collect());
    carried.iter().for_each(|own| xml.verbatim(&references::text(&own.sections)));
    if let more @ 1.. = carried.iter().map(|own| own.count("actuator")).sum() {
        // How many of these have a state is not known.
        whole[1].clear();
        whole[2].extend(vec![0.0; more]);
    }
    xml.section("keyframe", |xml| xml.leaf("key", keyframe("start", whole)));
    xml.finish()
}

/// MuJoCo measures an equality from the pose that a file loads in, so that cannot change under one that we did not write.
pub fn needs_keyframe(thing: &Thing, carried: &Carried) -> bool {
    carried.count("equality") > 0 && thing.robot.rest != thing.robot.references()
}

/// MuJoCo then starts it where it stands, with no keyframe.
fn in_place(thing: &Thing, carried: &Carried, scene: &str) -> Robot {
    let mut robot = Robot { name: scene.to_owned(), start: Some(thing.pose), ..thing.renamed() };
    if !needs_keyframe(thing, carried) {
        robot.joints.iter_mut().zip(&thing.robot.rest).for_each(|(joint, &position)| joint.reference = position);
    }
    for (index, link) in robot.links.iter_mut().enumerate() {
        link.passthrough.mjcf = carried.by_link.get(index).map_or(String::new(), |own| references::text(own));
        // Ours let the lower friction rule, which holds only if every geom has one.
        link.colliders.iter_mut().for_each(|it| it.mjcf_attributes.retain(|(name, _)| name != "priority"));
    }
    Robot { passthrough: Passthrough::default(), ..robot }
}

fn light(light: &Light) -> Attributes {
    let shade = numbers(light.color.fractions()[..3].iter().map(|part| (part * light.intensity * 1e4).round() / 1e4));
    let aim = attributes!["dir" => numbers(snapped(light.pose.rotation * Vec3::X)), "diffuse" => shade, "specular" => "0 0 0"];
    let kind = match light.kind {
        LightKind::Sun => attributes!["directional" => true],
        // MuJoCo's own renderer lights no more than half of space from one place.
        LightKind::Point => attributes!["cutoff" => 90, "exponent" => 0, "castshadow" => false],
        LightKind::Spot(angle) => attributes!["cutoff" => number(angle.to_degrees()), "exponent" => 2],
    };
    [attributes!["name" => light.name], placement(&Pose::from_translation(light.pose.translation)), aim, kind].concat()
}

pub(super) fn height_field(asset: &MeshAsset, columns: usize) -> Attributes {
    let (vertices, reach) = (&asset.shaded.mesh.vertices, asset.shaded.mesh.bounds().max);
    // Rows run from +y down, as in an image.
    let heights = vertices.chunks(columns).rev().flatten().map(|vertex| significant(vertex.z, 7));
    attributes![
        "name" => asset.name,
        "nrow" => vertices.len() / columns,
        "ncol" => columns,
        "size" => numbers([reach.x, reach.y, reach.z.max(1e-9), MeshRole::BEDROCK]),
        "elevation" => heights.collect::<Vec<_>>().join(" "),
    ]
}
