//! A scene as the page reads it, in `viewer/src/model.ts`.
//!
//! Within gzip: the length of a JSON document in four bytes, the document, and the arrays that it refers to by offset
//! and length in bytes. Numbers are little-endian, and each array starts on a multiple of four.

use std::io::Write;

use assetbuild_geometry::math::Mat4;
use assetbuild_geometry::{Pose, Vec3};
use assetbuild_model::{Joint, Link, Loop};
use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::{Value, json};

use crate::view::Floor;
use crate::{Item, Scene, Surface, View, palette};

#[derive(Default)]
struct Arrays(Vec<u8>);

impl Arrays {
    fn add<const N: usize>(&mut self, entries: impl Iterator<Item = [u8; N]>) -> [usize; 2] {
        let start = self.0.len();
        self.0.extend(entries.flatten());
        let length = self.0.len() - start;
        self.0.resize(self.0.len().next_multiple_of(4), 0);
        [start, length]
    }

    fn surface(&mut self, Surface { shaded, standoffs }: &Surface) -> Value {
        let single = |value: f64| (value as f32).to_le_bytes();
        let fraction = |value: f64| ((value * f64::from(i16::MAX)).round() as i16).to_le_bytes();
        json!({
            "vertices": self.add(shaded.mesh.vertices.iter().flat_map(Vec3::to_array).map(single)),
            "triangles": self.add(shaded.mesh.triangles.iter().flatten().map(|vertex| vertex.to_le_bytes())),
            "normals": self.add(shaded.normals.iter().flat_map(Vec3::to_array).map(fraction)),
            "uvs": self.add(shaded.uvs.iter().flatten().map(|value| value.to_le_bytes())),
            "standoffs": self.add(standoffs.iter().copied().map(single)),
            "image": shaded.image,
        })
    }
}

fn pose(pose: &Pose) -> Value {
    json!({"position": pose.translation.to_array(), "rotation": pose.rotation.to_array()})
}

fn link(link: &Link) -> Value {
    let body = &link.inertial;
    json!({
        "name": link.name,
        "is_generated": link.is_generated,
        "mass": body.mass,
        "center": body.center.to_array(),
        "moments": body.principal().moments.to_array(),
    })
}

fn joint(joint: &Joint) -> Value {
    json!({
        "name": joint.name,
        "kind": joint.kind,
        "parent": joint.parent,
        "child": joint.child,
        "origin": pose(&joint.origin),
        "axis": joint.axis.to_array(),
        "range": joint.range,
        "mimic": joint.mimic,
        "is_driven": joint.actuator.is_some(),
    })
}

fn item(item: &Item, scene: &Scene) -> Value {
    json!({
        "layer": item.layer,
        "link": item.link,
        "surface": item.surface,
        "matrix": Mat4::from(item.placement).to_cols_array(),
        "color": item.color,
        "link_color": scene.link_color(item),
        "part": item.part,
    })
}

/// `positions` are those to start in. `has_failed` says that the findings are of a later build than the scene.
pub fn model(scene: &Scene, view: &View, positions: &[f64], has_failed: bool) -> Vec<u8> {
    let mut arrays = Arrays::default();
    let robot = &scene.robot;
    let tree = robot.tree();
    let floor = Floor::under(scene.bounds(&tree.link_poses(positions)));
    let closing = |each: &Loop| {
        let paths = tree.paths_between(each.links);
        let frames = each.frames.each_ref().map(pose);
        json!({"kind": each.kind, "paths": paths, "frames": frames, "axis": each.axis.to_array()})
    };
    let document = json!({
        "name": robot.name,
        "has_masses": scene.has_masses,
        "has_failed": has_failed,
        "links": Value::from_iter(robot.links.iter().map(link)),
        "joints": Value::from_iter(robot.joints.iter().map(joint)),
        "order": Value::from_iter(tree.order.iter().filter_map(|&link| tree.carriers[link])),
        "loops": Value::from_iter(robot.loops.iter().map(closing)),
        "rest": robot.rest,
        "poses": Value::from_iter(robot.poses.iter().map(|it| json!({"name": it.name, "positions": it.positions}))),
        "surfaces": Value::from_iter(scene.surfaces.iter().map(|surface| arrays.surface(surface))),
        "images": scene.images.iter().map(|it| arrays.add(it.bytes().iter().map(|&byte| [byte]))).collect::<Vec<_>>(),
        "items": Value::from_iter(scene.items.iter().map(|each| item(each, scene))),
        "parts": scene.parts,
        "link_key": scene.link_key(),
        "cylinders": scene.cylinders,
        "findings": scene.findings,
        "scale": scene.scale_top().map(|top| json!({"top": top, "colors": palette::SCALE})),
        "floor": {"center": floor.center.to_array(), "radius": floor.radius, "spacing": floor.spacing},
        "start": {"layers": view.layers, "positions": positions, "azimuth": view.azimuth, "elevation": view.elevation},
    });
    let mut text = document.to_string().into_bytes();
    text.resize(text.len().next_multiple_of(4), b' ');
    let mut packer = GzEncoder::new(Vec::new(), Compression::new(3));
    let sections = [&(text.len() as u32).to_le_bytes()[..], &text, &arrays.0];
    let packed = sections.into_iter().try_for_each(|bytes| packer.write_all(bytes)).and_then(|()| packer.finish());
    packed.expect("memory takes any bytes")
}
