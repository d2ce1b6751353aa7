use assetbuild_geometry::{MassProperties, Pose, Shape, Vec3};
use assetbuild_model::{Assets, Contact, Geometry, Link, Names};

use super::origin;
use crate::TOKEN_MASS;
use crate::mesh_files::{chosen_format, image_of, mesh_path};
use crate::read::document::Element;
use crate::text::{number, numbers, tensor_entries};
use crate::xml::{Xml, attributes};

pub fn inertial(xml: &mut Xml, body: &MassProperties) {
    let [xx, yy, zz, xy, xz, yz] = tensor_entries(body).map(number);
    xml.open("inertial", Vec::new());
    origin(xml, &Pose::from_translation(body.center));
    xml.leaf("mass", attributes!["value" => number(body.mass)]);
    xml.leaf("inertia", attributes!["ixx" => xx, "ixy" => xy, "ixz" => xz, "iyy" => yy, "iyz" => yz, "izz" => zz]);
    xml.close();
}

/// Gazebo and PyBullet take one surface a link: the lowest figures, where the recipe gives any.
pub fn surface(link: &Link) -> Contact {
    Contact::lowest(link.colliders.iter().map(|collider| collider.contact))
}

pub fn write(xml: &mut Xml, link: &Link, assets: &Assets, root: &str) {
    xml.open("link", attributes!["name" => link.name]);
    // Even when it is all zeros, as PyBullet gives a link without one a kilogram.
    // A generated link has a token mass, as sdformat drops a link that moves and has none.
    inertial(xml, if link.is_generated { &TOKEN_MASS } else { &link.inertial });
    let is_given = Element::fragment(&link.passthrough.urdf).child("contact").is_some();
    let surface = surface(link);
    let contact = if is_given { Contact::default() } else { surface };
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
            geometry(xml, piece, (assets, root), false);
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
            geometry(xml, piece, (assets, root), true);
            xml.section("drake:proximity_properties", |xml| {
                if let Some(friction) = surface.friction.map(|_| number(collider.contact.friction())) {
                    xml.leaf("drake:mu_static", attributes!["value" => friction]);
                    xml.leaf("drake:mu_dynamic", attributes!["value" => friction]);
                }
            });
            xml.close();
        }
    }
    xml.verbatim(&link.passthrough.urdf);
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

fn geometry(xml: &mut Xml, geometry: Geometry, (assets, root): (&Assets, &str), collides: bool) {
    xml.open("geometry", Vec::new());
    match geometry {
        Geometry::Shape(Shape::Box { size }) => xml.leaf("box", attributes!["size" => numbers(size.to_array())]),
        Geometry::Shape(Shape::Sphere { radius }) => xml.leaf("sphere", attributes!["radius" => number(radius)]),
        Geometry::Shape(Shape::Cylinder { radius, length } | Shape::Capsule { radius, length }) => {
            xml.leaf("cylinder", attributes!["radius" => number(radius), "length" => number(length)]);
        }
        Geometry::Mesh(mesh) => {
            let mesh = &assets.meshes[mesh];
            xml.open("mesh", attributes!["filename" => format!("{root}{}", mesh_path(mesh, chosen_format(mesh)))]);
            if collides && mesh.hull.is_none() {
                xml.leaf("drake:declare_convex", Vec::new());
            }
            xml.close();
        }
    }
    xml.close();
}
