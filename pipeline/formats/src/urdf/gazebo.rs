//! The `gazebo` elements, which sdformat carries into SDF.

use std::collections::BTreeSet;

use assetbuild_geometry::math::rpy_from_rotation;
use assetbuild_model::{Robot, Sensor, SensorKind};

use super::link::surface;
use crate::read::document::Element;
use crate::text::{numbers, snapped};
use crate::xml::{Xml, attributes};

/// In metres, for a range finder with no `reach`: SDF requires one.
const FARTHEST: f64 = 100.0;

pub fn write(xml: &mut Xml, robot: &Robot, given: &Element) {
    let references = given.all("gazebo").filter_map(|each| Some((each.get("reference")?, each)));
    let said: BTreeSet<(&str, &str)> =
        references.flat_map(|(name, each)| each.children.iter().map(move |child| (name, &child.tag[..]))).collect();
    for link in robot.links.iter().filter(|link| !said.contains(&(&link.name, "mu1"))) {
        if let Some(friction) = surface(link).friction {
            xml.element("gazebo", attributes!["reference" => link.name], |xml| {
                ["mu1", "mu2"].into_iter().for_each(|tag| xml.number(tag, friction))
            });
        }
    }
    let is_unsaid =
        |name: &str| ["springStiffness", "preserveFixedJoint"].iter().all(|tag| !said.contains(&(name, tag)));
    for joint in robot.joints.iter().filter(|joint| is_unsaid(&joint.name)) {
        let reference = attributes!["reference" => joint.name];
        if let Some(spring) = joint.spring {
            xml.element("gazebo", reference, |xml| {
                xml.number("springStiffness", spring.stiffness);
                xml.number("springReference", spring.rest);
            });
        } else if !joint.moves()
            && [joint.parent, joint.child].iter().all(|&link| robot.links[link].inertial.mass > 0.0)
        {
            // Or else the two links become one, and one of them loses its name. A link with no mass would be dropped.
            xml.element("gazebo", reference, |xml| xml.text("preserveFixedJoint", Vec::new(), "true"));
        }
    }
    robot.sensors.iter().for_each(|each| sensor(xml, each, robot));
}

fn noise(xml: &mut Xml, deviation: f64, is_typed_by_attribute: bool) {
    if deviation > 0.0 {
        xml.element(
            "noise",
            if is_typed_by_attribute { attributes!["type" => "gaussian"] } else { Vec::new() },
            |xml| {
                if !is_typed_by_attribute {
                    xml.text("type", Vec::new(), "gaussian");
                }
                xml.number("stddev", deviation);
            },
        );
    }
}

fn sensor(xml: &mut Xml, sensor: &Sensor, robot: &Robot) {
    let kind = match sensor.kind {
        SensorKind::Imu => "imu",
        SensorKind::Camera { .. } => "camera",
        SensorKind::RangeFinder { .. } => "gpu_lidar",
        _ => return,
    };
    let frame = &robot.frames[sensor.target];
    xml.open("gazebo", attributes!["reference" => robot.links[frame.link].name]);
    xml.open("sensor", attributes!["name" => sensor.name, "type" => kind]);
    xml.text(
        "pose",
        Vec::new(),
        &numbers([frame.pose.translation, rpy_from_rotation(frame.pose.rotation)].into_iter().flat_map(snapped)),
    );
    xml.text("always_on", Vec::new(), "true");
    sensor.rate.into_iter().for_each(|rate| xml.number("update_rate", rate));
    let figures = |xml: &mut Xml, tag, figures: &[(&'static str, f64)]| {
        xml.section(tag, |xml| figures.iter().for_each(|&(tag, value)| xml.number(tag, value)))
    };
    match sensor.kind {
        SensorKind::Camera { fov, resolution, clip: [near, far] } => xml.section("camera", |xml| {
            let [width, height] = resolution.map(|side| side as f64);
            xml.number("horizontal_fov", 2.0 * libm::atan(libm::tan(fov / 2.0) * width / height));
            figures(xml, "image", &[("width", width), ("height", height)]);
            figures(xml, "clip", &[("near", near), ("far", far)]);
            noise(xml, sensor.noise[0], false);
        }),
        SensorKind::RangeFinder { reach } => xml.section("lidar", |xml| {
            xml.section("scan", |xml| {
                figures(xml, "horizontal", &[("samples", 1.0), ("min_angle", 0.0), ("max_angle", 0.0)])
            });
            figures(xml, "range", &[("min", 1e-3), ("max", reach.unwrap_or(FARTHEST))]);
            noise(xml, sensor.noise[0], false);
        }),
        _ => xml.section("imu", |xml| {
            for (tag, deviation) in ["linear_acceleration", "angular_velocity"].into_iter().zip(sensor.noise) {
                xml.section(tag, |xml| {
                    ["x", "y", "z"].into_iter().for_each(|axis| xml.section(axis, |xml| noise(xml, deviation, true)))
                });
            }
        }),
    }
    (0..2).for_each(|_| xml.close());
}
