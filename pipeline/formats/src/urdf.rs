//! URDF 1.0, as urdfdom, Pinocchio, Drake and PyBullet all read it.

use std::collections::BTreeSet;

use assetbuild_geometry::math::rpy_from_rotation;
use assetbuild_geometry::{MassProperties, Pose, Shape, Vec3};
use assetbuild_model::{Assets, Base, Contact, Geometry, Joint, JointKind, Link, Names, Robot};

use crate::mesh_files::{chosen_format, image_of, mesh_path};
use crate::text::{number, numbers, snapped, tensor_entries};
use crate::xml::{Xml, attributes};

/// URDF requires a speed limit, and planners take zero for a joint that cannot move.
pub const NO_SPEED_LIMIT: f64 = 1e6;

pub fn write(robot: &Robot, assets: &Assets) -> String {
    let mut xml = Xml::document();
    xml.open("robot", attributes!["name" => robot.name, "xmlns:drake" => "http://drake.mit.edu"]);
    let visuals = robot.links.iter().flat_map(|link| &link.visuals);
    let plain = visuals.filter(|visual| image_of(visual.geometry, assets).is_none());
    for color in plain.map(|visual| visual.color).collect::<BTreeSet<_>>() {
        xml.open("material", attributes!["name" => format!("color_{}", color.hex())]);
        xml.leaf("color", attributes!["rgba" => numbers(color.fractions())]);
        xml.close();
    }

    let mut names = Names::default();
    let taken = robot.joints.iter().map(|joint| &joint.name).chain(robot.links.iter().map(|link| &link.name));
    taken.chain(robot.frames.iter().map(|frame| &frame.name)).for_each(|name| _ = names.unique(name));
    if robot.base == Base::Fixed {
        xml.leaf("link", attributes!["name" => "world"]);
        let root = &robot.links[robot.tree().root()].name;
        open_joint(&mut xml, &names.unique("world_joint"), "fixed", ["world", root], &Pose::IDENTITY);
        xml.close();
    }
    robot.links.iter().for_each(|each| link(&mut xml, each, assets));
    robot.joints.iter().for_each(|each| joint(&mut xml, each, robot));
    for frame in &robot.frames {
        xml.leaf("link", attributes!["name" => frame.name]);
        let ends = [&robot.links[frame.link].name[..], &frame.name];
        open_joint(&mut xml, &names.unique(&format!("{}_joint", frame.name)), "fixed", ends, &frame.pose);
        xml.close();
    }
    for link in &robot.links {
        if let Some(friction) = link_contact(link).friction {
            xml.open("gazebo", attributes!["reference" => link.name]);
            ["mu1", "mu2"].into_iter().for_each(|tag| xml.number(tag, friction));
            xml.close();
        }
    }
    xml.finish()
}

fn origin(xml: &mut Xml, pose: &Pose) {
    let [xyz, rpy] = [pose.translation, rpy_from_rotation(pose.rotation)].map(|vector| numbers(snapped(vector)));
    xml.leaf("origin", attributes!["xyz" => xyz, "rpy" => rpy]);
}

pub fn inertial(xml: &mut Xml, body: &MassProperties) {
    let [xx, yy, zz, xy, xz, yz] = tensor_entries(body).map(number);
    xml.open("inertial", Vec::new());
    origin(xml, &Pose::from_translation(body.center));
    xml.leaf("mass", attributes!["value" => number(body.mass)]);
    xml.leaf("inertia", attributes!["ixx" => xx, "ixy" => xy, "ixz" => xz, "iyy" => yy, "iyz" => yz, "izz" => zz]);
    xml.close();
}

/// Gazebo and PyBullet take one surface a link: the lowest figures, where the recipe gives any.
fn link_contact(link: &Link) -> Contact {
    Contact::lowest(link.colliders.iter().map(|collider| collider.contact))
}

fn link(xml: &mut Xml, link: &Link, assets: &Assets) {
    xml.open("link", attributes!["name" => link.name]);
    // Even when it is all zeros, as PyBullet gives a link without one a kilogram.
    inertial(xml, &link.inertial);
    let contact = link_contact(link);
    xml.section("contact", |xml| {
        for (tag, value) in [("lateral_friction", contact.friction), ("restitution", contact.restitution)] {
            value.into_iter().for_each(|value| xml.leaf(tag, attributes!["value" => number(value)]));
        }
    });
    let mut names = Names::default();
    for visual in &link.visuals {
        for (pose, piece) in without_capsules(visual.pose, visual.geometry) {
            xml.open("visual", attributes!["name" => names.unique(&format!("{}_visual", visual.part))]);
            origin(xml, &pose);
            geometry(xml, piece, assets, false);
            if image_of(piece, assets).is_none() {
                xml.leaf("material", attributes!["name" => format!("color_{}", visual.color.hex())]);
            }
            xml.close();
        }
    }
    for collider in &link.colliders {
        for (pose, piece) in without_capsules(collider.pose, collider.geometry) {
            xml.open("collision", attributes!["name" => names.unique(&format!("{}_collision", collider.part))]);
            origin(xml, &pose);
            geometry(xml, piece, assets, true);
            xml.section("drake:proximity_properties", |xml| {
                for friction in collider.contact.friction.into_iter().map(number) {
                    xml.leaf("drake:mu_static", attributes!["value" => friction]);
                    xml.leaf("drake:mu_dynamic", attributes!["value" => friction]);
                }
            });
            xml.close();
        }
    }
    xml.close();
}

/// A capsule is exactly a cylinder and two spheres.
fn without_capsules(pose: Pose, geometry: Geometry) -> Vec<(Pose, Geometry)> {
    let Geometry::Shape(Shape::Capsule { radius, length }) = geometry else { return vec![(pose, geometry)] };
    let cap = |side: f64| {
        (pose * Pose::from_translation(Vec3::Z * side * length / 2.0), Geometry::Shape(Shape::Sphere { radius }))
    };
    vec![(pose, Geometry::Shape(Shape::Cylinder { radius, length })), cap(-1.0), cap(1.0)]
}

fn geometry(xml: &mut Xml, geometry: Geometry, assets: &Assets, convex: bool) {
    xml.open("geometry", Vec::new());
    match geometry {
        Geometry::Shape(Shape::Box { size }) => xml.leaf("box", attributes!["size" => numbers(size.to_array())]),
        Geometry::Shape(Shape::Sphere { radius }) => xml.leaf("sphere", attributes!["radius" => number(radius)]),
        Geometry::Shape(Shape::Cylinder { radius, length } | Shape::Capsule { radius, length }) => {
            xml.leaf("cylinder", attributes!["radius" => number(radius), "length" => number(length)]);
        }
        Geometry::Mesh(mesh) => {
            let mesh = &assets.meshes[mesh];
            xml.open("mesh", attributes!["filename" => mesh_path(mesh, chosen_format(mesh))]);
            if convex {
                xml.leaf("drake:declare_convex", Vec::new());
            }
            xml.close();
        }
    }
    xml.close();
}

fn open_joint(xml: &mut Xml, name: &str, kind: &str, [parent, child]: [&str; 2], pose: &Pose) {
    xml.open("joint", attributes!["name" => name, "type" => kind]);
    xml.leaf("parent", attributes!["link" => parent]);
    xml.leaf("child", attributes!["link" => child]);
    origin(xml, pose);
}

fn joint(xml: &mut Xml, joint: &Joint, robot: &Robot) {
    let kind = match joint.kind {
        JointKind::Fixed => "fixed",
        JointKind::Revolute => "revolute",
        JointKind::Continuous => "continuous",
        JointKind::Prismatic => "prismatic",
    };
    open_joint(
        xml,
        &joint.name,
        kind,
        [joint.parent, joint.child].map(|link| &robot.links[link].name[..]),
        &joint.origin,
    );
    if joint.moves() {
        xml.leaf("axis", attributes!["xyz" => numbers(snapped(joint.axis))]);
        let mut limit = joint
            .range
            .map_or(Vec::new(), |[lower, upper]| attributes!["lower" => number(lower), "upper" => number(upper)]);
        let [effort, velocity] = [joint.effort.unwrap_or(0.0), joint.velocity.unwrap_or(NO_SPEED_LIMIT)].map(number);
        limit.extend(attributes!["effort" => effort, "velocity" => velocity]);
        xml.leaf("limit", limit);
        if joint.damping != 0.0 || joint.friction != 0.0 {
            xml.leaf("dynamics", attributes!["damping" => number(joint.damping), "friction" => number(joint.friction)]);
        }
    }
    xml.close();
}
