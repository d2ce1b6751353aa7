//! A scene as the page reads it, in `viewer/src/model.ts`.
//!
//! Within gzip: the length of a JSON document in four bytes, the document, and then the blobs that it lists under
//! `blobs`, in that order. A blob holds the arrays of one surface, or an image. The document refers to an array by its
//! offset and length within its blob, in bytes. Numbers are little-endian, and each array starts on a multiple of four.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Write;

use assetbuild_digest::Digest;
use assetbuild_geometry::math::Mat4;
use assetbuild_geometry::{Pose, Vec3};
use assetbuild_model::{Frame, Joint, Link, Loop};
use flate2::Compression;
use flate2::write::GzEncoder;
use rayon::prelude::*;
use serde_json::{Value, json};

use crate::view::Floor;
use crate::{Item, Scene, Surface, View, palette};

/// A file is kept and passed on, and a served model only crosses this computer or a tunnel.
const COMPRESSION_OF_FILE: u32 = 3;
const COMPRESSION_WHEN_SERVED: u32 = 1;

/// How a scene relates to the files as they are now.
#[derive(Clone, Copy, Default, PartialEq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Standing {
    #[default]
    Built,
    /// Its colliders, and the findings that need them, are still to come.
    Sketched,
    /// The files no longer build. The findings are theirs, and the rest is older.
    Failed,
}

pub struct Model {
    /// It lacks the brace that closes it, as `blobs` is added when it is packed.
    document: Vec<u8>,
    blobs: BTreeMap<Digest, Vec<u8>>,
}

#[derive(Default)]
struct Arrays(Vec<u8>);

impl Arrays {
    fn add<const N: usize>(&mut self, entries: impl Iterator<Item = [u8; N]>) -> [usize; 2] {
        let start = self.0.len();
        for entry in entries {
            self.0.extend_from_slice(&entry);
        }
        let length = self.0.len() - start;
        self.0.resize(self.0.len().next_multiple_of(4), 0);
        [start, length]
    }
}

/// A surface's entry in the document, and its blob.
fn surface(Surface { shaded, standoffs }: &Surface) -> (Value, (Digest, Vec<u8>)) {
    let single = |value: f64| (value as f32).to_le_bytes();
    let fraction = |value: f64| ((value * f64::from(i16::MAX)).round() as i16).to_le_bytes();
    let mut arrays = Arrays::default();
    let mut entry = json!({
        "vertices": arrays.add(shaded.mesh.vertices.iter().flat_map(Vec3::to_array).map(single)),
        "triangles": arrays.add(shaded.mesh.triangles.iter().flatten().map(|vertex| vertex.to_le_bytes())),
        "normals": arrays.add(shaded.normals.iter().flat_map(Vec3::to_array).map(fraction)),
        "uvs": arrays.add(shaded.uvs.iter().flatten().map(|value| value.to_le_bytes())),
        "standoffs": arrays.add(standoffs.iter().copied().map(single)),
        "image": shaded.image,
    });
    let digest = Digest::of(&arrays.0);
    entry["blob"] = digest.to_string().into();
    (entry, (digest, arrays.0))
}

fn pose(pose: &Pose) -> Value {
    json!({"position": pose.translation.to_array(), "rotation": pose.rotation.to_array()})
}

fn link((index, link): (usize, &Link), scene: &Scene) -> Value {
    let body = &link.inertial;
    let colliders = scene.colliders.get(&index);
    json!({
        "name": link.name,
        "color": palette::distinct_color(index),
        "is_generated": link.is_generated,
        "mass": body.mass,
        "center": body.center.to_array(),
        "moments": body.principal().moments.to_array(),
        "colliders": colliders.map(|own| &own.words),
        "standoff": scene.standoffs.get(&index).map(|sampled| sampled.max(colliders.map_or(0.0, |own| own.overshoot))),
        "is_backdrop": scene.backdrop.contains(&index),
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
        "free_travel": joint.free_travel,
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
        "covers": item.covers,
    })
}

fn frame(frame: &Frame) -> Value {
    json!({"name": frame.name, "link": frame.link, "pose": pose(&frame.pose)})
}

impl Model {
    /// `positions` are those to start in. `editing` is what the page needs in order to offer edits, or else null.
    pub fn new(scene: &Scene, view: &View, positions: &[f64], standing: Standing, editing: Value) -> Self {
        let (surfaces, blobs): (Vec<Value>, Vec<_>) = scene.surfaces.par_iter().map(surface).unzip();
        let mut blobs = BTreeMap::from_iter(blobs);
        let mut images = Vec::new();
        for image in &scene.images {
            let digest = Digest::of(image.bytes());
            images.push(digest.to_string());
            blobs.insert(digest, image.bytes().to_vec());
        }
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
            "standing": standing,
            "links": Value::from_iter(robot.links.iter().enumerate().map(|each| link(each, scene))),
            "joints": Value::from_iter(robot.joints.iter().map(joint)),
            "order": Value::from_iter(tree.order.iter().filter_map(|&link| tree.carriers[link])),
            "loops": Value::from_iter(robot.loops.iter().map(closing)),
            "frames": Value::from_iter(robot.frames.iter().map(frame)),
            "rest": robot.rest,
            "poses": Value::from_iter(robot.poses.iter().map(|it| json!({"name": it.name, "positions": it.positions}))),
            "surfaces": surfaces,
            "images": images,
            "items": Value::from_iter(scene.items.iter().map(|each| item(each, scene))),
            "parts": scene.parts,
            "cylinders": scene.cylinders,
            "findings": scene.findings,
            "scale": scene.scale_top().map(|top| json!({"top": top, "colors": palette::SCALE})),
            "floor": {"center": floor.center.to_array(), "radius": floor.radius, "spacing": floor.spacing},
            "start": {"layers": view.layers, "positions": positions, "azimuth": view.azimuth, "elevation": view.elevation},
            "editing": editing,
        });
        let mut document = document.to_string().into_bytes();
        document.pop();
        Self { document, blobs }
    }

    /// The document names each blob by its digest, so this stands for all of the model.
    pub fn digest(&self) -> Digest {
        Digest::of(&self.document)
    }

    pub fn blobs(&self) -> BTreeSet<Digest> {
        self.blobs.keys().copied().collect()
    }

    pub fn packed(&self) -> Vec<u8> {
        self.pack(&BTreeSet::new(), COMPRESSION_OF_FILE)
    }

    /// The model for a page that has some of its blobs already.
    pub fn packed_without(&self, known: &BTreeSet<Digest>) -> Vec<u8> {
        self.pack(known, COMPRESSION_WHEN_SERVED)
    }

    fn pack(&self, known: &BTreeSet<Digest>, compression: u32) -> Vec<u8> {
        let blobs: Vec<_> = self.blobs.iter().filter(|(digest, _)| !known.contains(digest)).collect();
        let listing = Value::from_iter(blobs.iter().map(|(digest, bytes)| json!([digest.to_string(), bytes.len()])));
        let ending = format!(r#","blobs":{listing}}}"#);
        let length = ((self.document.len() + ending.len()) as u32).to_le_bytes();
        let head = [&length[..], &self.document, ending.as_bytes()];
        let mut sections = head.into_iter().chain(blobs.iter().map(|(_, bytes)| &bytes[..]));
        let mut packer = GzEncoder::new(Vec::new(), Compression::new(compression));
        sections
            .try_for_each(|bytes| packer.write_all(bytes))
            .and_then(|()| packer.finish())
            .expect("memory takes any bytes")
    }
}
