//! The nested bodies, with their joints, geoms and sites.

use assetbuild_geometry::{MassProperties, Pose, Shape};
use assetbuild_model::{Assets, Base, Geometry, Link, MeshRole, Names, Robot};

use super::{Member, class, contact, joint, look, material_name, start};
use crate::text::{number, numbers, snapped, tensor_entries, wxyz};
use crate::xml::{Attributes, Xml, attributes, overridden};

/// A body holds all the joints that lead to it through generated links.
pub(super) fn write_tree(xml: &mut Xml, Member { robot, assets, sites, joints }: &Member, step: f64) {
    let (tree, mut open) = (robot.tree(), Vec::new());
    let mut geom_names = Names::default();
    for &index in tree.order.iter().filter(|&&link| !robot.links[link].is_generated) {
        let stack = tree.stack(index);
        while open.pop_if(|above| stack.first().is_none_or(|&first| robot.joints[first].parent != *above)).is_some() {
            xml.close();
        }
        open.push(index);
        let (link, floats) = (&robot.links[index], stack.is_empty() && robot.base == Base::Floating);
        let through = |joints: &[usize]| {
            joints
                .iter()
                .fold(Pose::IDENTITY, |pose, &next| pose * robot.joints[next].pose_at(robot.joints[next].reference))
        };
        let pose = if floats {
            start(robot, assets, &robot.references())
        } else {
            robot.start.filter(|_| open.len() == 1).unwrap_or_default() * through(&stack)
        };
        xml.open("body", [attributes!["name" => link.name], placement(&pose)].concat());
        if link.inertial.mass > 0.0 {
            inertial(xml, &link.inertial);
        }
        if floats {
            xml.leaf("freejoint", attributes!["name" => joints.base]);
        }
        for (order, &each) in stack.iter().enumerate() {
            joint::write(xml, &robot.joints[each], &through(&stack[order + 1..]).inverse(), &joints.play[each], step);
        }
        geoms(xml, link, robot, assets, &mut geom_names);
        sites.by_link[index].iter().for_each(|(tag, attributes)| xml.leaf(tag, attributes.clone()));
        xml.verbatim(&link.passthrough.mjcf);
    }
    open.iter().for_each(|_| xml.close());
}

pub fn placement(pose: &Pose) -> Attributes {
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
        inertial.push(("fullinertia".into(), numbers(tensor_entries(body))));
    } else {
        let moments = [least, middle, most.min((least + middle) * (1.0 - 2e-9))];
        inertial.extend(attributes!["quat" => numbers(wxyz(principal.axes)), "diaginertia" => numbers(moments)]);
    }
    xml.leaf("inertial", inertial);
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
        let ours = [head, geometry(collider.geometry, assets), placement(&collider.pose), surface].concat();
        xml.leaf("geom", overridden(overridden(ours, &collider.mjcf_attributes), &link.passthrough.mjcf_attributes));
    }
}

fn geometry(geometry: Geometry, assets: &Assets) -> Attributes {
    let (kind, size) = match geometry {
        Geometry::Mesh(mesh) if matches!(assets.meshes[mesh].role, MeshRole::HeightField { .. }) => {
            return attributes!["type" => "hfield", "hfield" => assets.meshes[mesh].name];
        }
        Geometry::Mesh(mesh) => return attributes!["mesh" => assets.meshes[mesh].name],
        Geometry::Shape(Shape::Box { size }) => ("box", numbers((size / 2.0).to_array())),
        Geometry::Shape(Shape::Cylinder { radius, length }) => ("cylinder", numbers([radius, length / 2.0])),
        Geometry::Shape(Shape::Capsule { radius, length }) => ("capsule", numbers([radius, length / 2.0])),
        Geometry::Shape(Shape::Sphere { radius }) => ("sphere", number(radius)),
    };
    attributes!["type" => kind, "size" => size]
}
