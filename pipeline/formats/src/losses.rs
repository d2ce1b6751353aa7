//! What each format could not express of a robot.

use assetbuild_geometry::{Image, Shape};
use assetbuild_model::{Assets, Base, Contact, Geometry, Joint, Link, MeshFormat, Robot};
use serde::Serialize;

use crate::mesh_files::{chosen_format, mujoco_format};
use crate::urdf::NO_SPEED_LIMIT;

#[derive(Debug, Serialize)]
pub struct Loss {
    pub feature: &'static str,
    /// The names of the links, joints, poses or meshes that have it.
    pub subjects: Vec<String>,
    pub effect: String,
}

#[derive(Debug, Serialize)]
pub struct Losses {
    pub urdf: Vec<Loss>,
    pub mjcf: Vec<Loss>,
    pub usd: Vec<Loss>,
}

fn is_capsule(geometry: Geometry) -> bool {
    matches!(geometry, Geometry::Shape(Shape::Capsule { .. }))
}

pub fn of(robot: &Robot, assets: &Assets, renamed_in_usd: Vec<String>) -> Losses {
    let joints = |has: fn(&Joint) -> bool| -> Vec<String> {
        robot.joints.iter().filter(|joint| joint.moves() && has(joint)).map(|joint| joint.name.clone()).collect()
    };
    let links = |has: &dyn Fn(&Link) -> bool| -> Vec<String> {
        robot.links.iter().filter(|link| has(link)).map(|link| link.name.clone()).collect()
    };
    let surfaces =
        |has: fn(&Contact) -> bool| links(&|link| link.colliders.iter().any(|collider| has(&collider.contact)));
    let meshes = |has: &dyn Fn(&assetbuild_model::MeshAsset) -> bool| -> Vec<String> {
        assets.meshes.iter().filter(|mesh| has(mesh)).map(|mesh| mesh.name.clone()).collect()
    };
    let poses = || robot.poses.iter().map(|pose| pose.name.clone()).collect::<Vec<_>>();
    let floating = (robot.base == Base::Floating).then(|| robot.links[robot.tree().root()].name.clone());
    let pair_name = |pair: [usize; 2]| pair.map(|link| &robot.links[link].name[..]).join(" / ");
    let excluded = robot.exclusions().map(pair_name);
    let capsules = links(&|link| {
        link.visuals.iter().map(|v| v.geometry).chain(link.colliders.iter().map(|c| c.geometry)).any(is_capsule)
    });
    let jpegs = assets.images.iter().filter(|(_, image)| matches!(image, Image::Jpeg(_))).map(|(name, _)| name.clone());
    let list = |losses: Vec<(&'static str, Vec<String>, &str)>| {
        let losses = losses.into_iter().filter(|(_, subjects, _)| !subjects.is_empty());
        losses.map(|(feature, subjects, effect)| Loss { feature, subjects, effect: effect.to_owned() }).collect()
    };
    Losses {
        urdf: list(vec![
            ("floating_base", floating.into_iter().collect(), "the root is left free; tell the loader that it floats"),
            ("actuator_gains", joints(|joint| joint.servo.is_some()), "kp and kv are left out"),
            ("armature", joints(|joint| joint.armature != 0.0), "left out"),
            ("no_effort_limit", joints(|joint| joint.effort.is_none()), "written as an effort of 0"),
            ("no_velocity_limit", joints(|joint| joint.velocity.is_none()), &format!("written as {NO_SPEED_LIMIT}")),
            ("poses", poses(), "left out"),
            ("collision_exclusions", excluded.collect(), "left out"),
            ("capsule", capsules, "written as a cylinder and two spheres, which fill the same space"),
            (
                "friction",
                surfaces(|contact| contact.friction.is_some()),
                "in tags for Drake by collider, and for Gazebo and PyBullet as the link's lowest; each engine combines two surfaces by its own rule",
            ),
            (
                "restitution",
                surfaces(|contact| contact.restitution.is_some()),
                "in a tag for PyBullet alone, as the link's lowest",
            ),
            (
                "texture",
                meshes(&|mesh| mesh.shaded.image.is_some() && chosen_format(mesh) == MeshFormat::Stl),
                "STL holds none",
            ),
        ]),
        mjcf: list(vec![
            ("velocity_limit", joints(|joint| joint.velocity.is_some()), "left out"),
            (
                "restitution",
                surfaces(|contact| contact.restitution() > 0.0),
                "approximated by a soft contact, which acts only against surfaces of equal or higher friction",
            ),
            ("mesh_format", meshes(&|mesh| chosen_format(mesh) != mujoco_format(mesh)), "read from an OBJ copy"),
            ("jpeg_texture", jpegs.collect(), "left out, as MuJoCo reads only PNG"),
        ]),
        usd: list(vec![
            ("poses", poses(), "left out"),
            ("armature", joints(|joint| joint.armature != 0.0), "in attributes for PhysX and Newton alone"),
            ("velocity_limit", joints(|joint| joint.velocity.is_some()), "in attributes for PhysX and Newton alone"),
            ("joint_damping", joints(|joint| joint.damping != 0.0), "in an attribute for Newton alone"),
            ("joint_friction", joints(|joint| joint.friction != 0.0), "in an attribute for Newton alone"),
            (
                "friction_combining",
                surfaces(|contact| contact.friction.is_some()),
                "that the lower friction rules is told to PhysX alone",
            ),
            (
                "massless_link",
                links(&|link| link.inertial.mass == 0.0),
                "given 0.1 mg, as a mass of zero means that it is unknown",
            ),
            (
                "colliding_neighbours",
                robot.colliding_neighbours().into_iter().map(pair_name).collect(),
                "enabled on their joint, which PhysX ignores within an articulation",
            ),
            ("name", renamed_in_usd, "the prim has an ASCII name, and this one as its displayName"),
        ]),
    }
}
