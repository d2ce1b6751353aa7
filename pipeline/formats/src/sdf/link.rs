//! Links, with their visuals, colliders and sensors.

use assetbuild_geometry::{MassProperties, Pose, Shape};
use assetbuild_model::{Collider, Geometry, MeshFormat, Visual};

use super::model::{Model, Scope};
use super::{pose, sensors};
use crate::collision_masks::ALL_BITS;
use crate::conventions::TOKEN_MASS;
use crate::mesh_files::{image_of, mesh_path};
use crate::text::{numbers, tensor_entries};
use crate::xml::{Xml, attributes};

/// `place` is the link's pose in its model.
pub fn write(xml: &mut Xml, model: &Model, index: usize, place: &Pose) {
    let robot = model.robot;
    let link = &robot.links[index];
    xml.open("link", attributes!["name" => model.links[index]]);
    pose(xml, place);
    // sdformat refuses a mass of zero, and gives a kilogram to a link that states none.
    inertial(xml, if link.inertial.mass > 0.0 { &link.inertial } else { &TOKEN_MASS });
    let mut scope = Scope::default();
    for each in &link.visuals {
        visual(xml, model, &scope.name(&format!("{}_visual", each.part)), each);
    }
    let mask = model.masks.as_ref().map_or(ALL_BITS, |masks| masks[index]);
    for each in &link.colliders {
        collider(xml, model, &scope.name(&format!("{}_collision", each.part)), each, mask);
    }
    for sensor in robot.sensors.iter().filter(|sensor| sensors::sensor_type(sensor.kind).is_some()) {
        if robot.frames[sensor.target].link == index {
            sensors::write(xml, sensor, &scope.name(&sensor.name), robot);
        }
    }
    xml.close();
}

fn inertial(xml: &mut Xml, body: &MassProperties) {
    xml.section("inertial", |xml| {
        pose(xml, &Pose::from_translation(body.center));
        xml.number("mass", body.mass);
        xml.section("inertia", |xml| {
            for (tag, entry) in ["ixx", "iyy", "izz", "ixy", "ixz", "iyz"].into_iter().zip(tensor_entries(body)) {
                xml.number(tag, entry);
            }
        });
    });
}

fn visual(xml: &mut Xml, model: &Model, name: &str, visual: &Visual) {
    xml.element("visual", attributes!["name" => name], |xml| {
        pose(xml, &visual.pose);
        geometry(xml, model, visual.geometry);
        // A textured mesh has its material in its own files.
        if image_of(visual.geometry, model.assets).is_none() {
            let color = visual.color.fractions();
            xml.section("material", |xml| {
                xml.text("ambient", Vec::new(), &numbers(color));
                xml.text("diffuse", Vec::new(), &numbers(color));
            });
            let [.., opacity] = color;
            if opacity < 1.0 {
                xml.number("transparency", 1.0 - opacity);
            }
        }
    });
}

fn collider(xml: &mut Xml, model: &Model, name: &str, collider: &Collider, mask: u16) {
    xml.open("collision", attributes!["name" => name]);
    pose(xml, &collider.pose);
    geometry(xml, model, collider.geometry);
    xml.section("surface", |xml| {
        if let Some(friction) = collider.contact.friction {
            xml.section("friction", |xml| {
                // DART reads the first of these.
                for (engine, tags) in [("ode", ["mu", "mu2"]), ("bullet", ["friction", "friction2"])] {
                    xml.section(engine, |xml| {
                        for tag in tags {
                            xml.number(tag, friction);
                        }
                    });
                }
            });
        }
        if let Some(restitution) = collider.contact.restitution {
            xml.section("bounce", |xml| xml.number("restitution_coefficient", restitution));
        }
        if mask != ALL_BITS {
            xml.section("contact", |xml| xml.number("collide_bitmask", mask.into()));
        }
    });
    xml.close();
}

fn geometry(xml: &mut Xml, model: &Model, geometry: Geometry) {
    let round = |xml: &mut Xml, tag, radius, length| {
        xml.section(tag, |xml| {
            xml.number("radius", radius);
            xml.number("length", length);
        });
    };
    xml.section("geometry", |xml| match geometry {
        Geometry::Shape(Shape::Box { size }) => {
            xml.section("box", |xml| xml.text("size", Vec::new(), &numbers(size.to_array())));
        }
        Geometry::Shape(Shape::Sphere { radius }) => xml.section("sphere", |xml| xml.number("radius", radius)),
        Geometry::Shape(Shape::Cylinder { radius, length }) => round(xml, "cylinder", radius, length),
        Geometry::Shape(Shape::Capsule { radius, length }) => round(xml, "capsule", radius, length),
        Geometry::Mesh(mesh) => {
            let path = mesh_path(&model.assets.meshes[mesh], MeshFormat::Obj);
            xml.section("mesh", |xml| xml.text("uri", Vec::new(), &format!("{}{path}", model.mesh_root)));
        }
    });
}
