//! The nested bodies, with their joints, geoms and sites.

use assetbuild_geometry::{MassProperties, Pose, Shape, Vec3};
use assetbuild_model::{Assets, Base, Geometry, Joint, JointKind, Link, Names, Robot};

use super::{class, contact, look, material_name, standing_height};
use crate::text::{number, numbers, snapped, tensor_entries, wxyz};
use crate::xml::{Attributes, Xml, attributes};

pub fn write_tree(xml: &mut Xml, robot: &Robot, assets: &Assets) {
    let (tree, top) = (robot.tree(), xml.depth());
    let (mut geom_names, mut joint_names) = (Names::default(), Names::default());
    robot.joints.iter().for_each(|joint| _ = joint_names.unique(&joint.name));
    for &index in &tree.order {
        while xml.depth() > top + tree.depths[index] {
            xml.close();
        }
        let (link, carrier) = (&robot.links[index], tree.carrier(index));
        let floats = carrier.is_none() && robot.base == Base::Floating;
        let height = if floats { standing_height(robot, assets, &vec![0.0; robot.joints.len()]) } else { 0.0 };
        let pose = carrier.map_or(Pose::from_translation(Vec3::Z * height), |joint| joint.origin);
        xml.open("body", [attributes!["name" => link.name], placement(&pose)].concat());
        if link.inertial.mass > 0.0 {
            inertial(xml, &link.inertial);
        }
        if floats {
            xml.leaf("freejoint", attributes!["name" => joint_names.unique("floating_base")]);
        }
        carrier.filter(|joint| joint.moves()).into_iter().for_each(|each| joint(xml, each));
        geoms(xml, link, robot, assets, &mut geom_names);
        for frame in robot.frames.iter().filter(|frame| frame.link == index) {
            xml.leaf(
                "site",
                [attributes!["name" => frame.name, "class" => class(robot, "frame")], placement(&frame.pose)].concat(),
            );
        }
    }
    while xml.depth() > top {
        xml.close();
    }
}

fn placement(pose: &Pose) -> Attributes {
    let mut placement =
        attributes!["pos" => numbers(snapped(pose.translation)), "quat" => numbers(wxyz(pose.rotation))];
    placement.retain(|(_, value)| value != "0 0 0" && value != "1 0 0 0");
    placement
}

pub fn inertial(xml: &mut Xml, body: &MassProperties) {
    let mut inertial = attributes!["pos" => numbers(snapped(body.center)), "mass" => number(body.mass)];
    let principal = body.principal();
    let [least, middle, most] = principal.moments.to_array();
    // MuJoCo diagonalises with an absolute cut-off, which spoils a tiny tensor, and refuses a flat body whose
    // rounded moments break the triangle inequality. Both get their principal axes from us.
    if least > 1e-7 && least + middle > most * (1.0 + 1e-6) {
        inertial.push(("fullinertia", numbers(tensor_entries(body))));
    } else {
        let moments = [least, middle, most.min((least + middle) * (1.0 - 2e-9))];
        inertial.extend(attributes!["quat" => numbers(wxyz(principal.axes)), "diaginertia" => numbers(moments)]);
    }
    xml.leaf("inertial", inertial);
}

fn joint(xml: &mut Xml, joint: &Joint) {
    let kind = if joint.kind == JointKind::Prismatic { "slide" } else { "hinge" };
    let mut entry = attributes!["name" => joint.name, "type" => kind, "axis" => numbers(snapped(joint.axis))];
    entry.extend(joint.range.map(|range| ("range", numbers(range))));
    let passive = [("damping", joint.damping), ("frictionloss", joint.friction), ("armature", joint.armature)];
    entry.extend(passive.into_iter().filter(|&(_, value)| value != 0.0).map(|(name, value)| (name, number(value))));
    entry.extend(joint.effort.map(|effort| ("actuatorfrcrange", numbers([-effort, effort]))));
    xml.leaf("joint", entry);
}

fn geoms(xml: &mut Xml, link: &Link, robot: &Robot, assets: &Assets, names: &mut Names) {
    for visual in &link.visuals {
        let class = attributes!["class" => class(robot, "visual")];
        let material = attributes!["material" => material_name(look(visual, assets), assets)];
        xml.leaf("geom", [class, geometry(visual.geometry, assets), material, placement(&visual.pose)].concat());
    }
    for collider in &link.colliders {
        let name = names.unique(&format!("{}/{}", link.name, collider.part));
        let head = attributes!["name" => name, "class" => class(robot, "collision")];
        let surface = contact::settings(&collider.contact);
        xml.leaf("geom", [head, geometry(collider.geometry, assets), placement(&collider.pose), surface].concat());
    }
}

fn geometry(geometry: Geometry, assets: &Assets) -> Attributes {
    let (kind, size) = match geometry {
        Geometry::Mesh(mesh) => return attributes!["mesh" => assets.meshes[mesh].name],
        Geometry::Shape(Shape::Box { size }) => ("box", numbers((size / 2.0).to_array())),
        Geometry::Shape(Shape::Cylinder { radius, length }) => ("cylinder", numbers([radius, length / 2.0])),
        Geometry::Shape(Shape::Capsule { radius, length }) => ("capsule", numbers([radius, length / 2.0])),
        Geometry::Shape(Shape::Sphere { radius }) => ("sphere", number(radius)),
    };
    attributes!["type" => kind, "size" => size]
}
