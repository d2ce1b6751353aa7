//! Puts a description together, in the ways that the readers share.

use std::f64::consts::TAU;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use assetbuild_geometry::visual::Shaded;
use assetbuild_geometry::{MassProperties, Mat3, Mesh, Pose, Shape, Vec3};
use assetbuild_model::{Compound, Contact, Format, Frame, Joint, JointKind, Link, Names, Place};

use super::log::Log;
use super::{Description, Form, LinkDetails, MeshFile, Piece};

/// Segments round an ellipsoid's equator. Its facets then lie within 0.5% of its radius.
const SEGMENTS: u32 = 48;

/// A joint that is not yet placed, at its reference. Its axis and its anchor are in the frame of the body that it moves.
pub struct Motion {
    pub joint: Joint,
    pub anchor: Vec3,
    pub place: Place,
}

impl Motion {
    /// Yaw, pitch and roll, as a recipe has them. `limit` is the largest turn.
    pub fn as_ball(&self, limit: Option<f64>) -> [Self; 3] {
        let kind = limit.map_or(JointKind::Continuous, |_| JointKind::Revolute);
        [(0, "yaw", Vec3::Z), (1, "pitch", Vec3::Y), (2, "roll", Vec3::X)].map(|(step, word, axis)| {
            let (whole, range) = (&self.joint.name, limit.map(|limit| [-limit, limit]));
            let compound = Some(Compound { name: whole.clone(), is_ball: true, step });
            let joint = Joint {
                name: format!("{whole}_{word}"),
                kind,
                axis,
                range,
                compound,
                reference: 0.0,
                ..self.joint.clone()
            };
            Self { joint, anchor: self.anchor, place: self.place.clone() }
        })
    }
}

pub struct Builder {
    pub description: Description,
    /// Of links and frames, and of joints. They start with all that the file uses, so that none that we make clashes.
    pub link_names: Names,
    pub joint_names: Names,
}

impl Builder {
    pub fn new(format: Format, name: &str, path: &Path, place: &Place) -> Self {
        let mut description = Description { format: Some(format), place: place.clone(), ..Description::default() };
        let stem = path.file_name().unwrap_or_default().to_string_lossy();
        description.robot.name =
            if name.trim().is_empty() { stem.split('.').next().unwrap_or_default() } else { name }.into();
        description.files.push(path.to_owned());
        Self { description, link_names: Names::default(), joint_names: Names::default() }
    }

    pub fn link(&mut self, name: String, place: &Place) -> usize {
        self.description.robot.links.push(Link::empty(name));
        self.description.links.push(LinkDetails { place: place.clone(), ..LinkDetails::default() });
        self.description.links.len() - 1
    }

    /// An empty root that stands for the world.
    pub fn anchor(&mut self, place: &Place) -> usize {
        let name = self.link_names.unique("base_anchor");
        self.link(name, place)
    }

    pub fn joint(&mut self, joint: Joint, place: &Place) -> usize {
        self.description.robot.joints.push(joint);
        self.description.joint_places.push(place.clone());
        self.description.joint_places.len() - 1
    }

    pub fn frame(&mut self, frame: Frame, place: &Place) -> usize {
        self.description.robot.frames.push(frame);
        self.description.frame_places.push(place.clone());
        self.description.frame_places.len() - 1
    }

    /// Joins `child`, which stands at `pose` in `parent`, by any number of joints anywhere in it. It keeps its frame,
    /// so generated links lie between the joints, and after one that is off its origin. Returns the motions' indices.
    pub fn connect(&mut self, [mut parent, child]: [usize; 2], mut pose: Pose, motions: Vec<Motion>) -> Vec<usize> {
        let (count, mut here, mut indices) = (motions.len(), Vec3::ZERO, Vec::new());
        for (order, Motion { mut joint, anchor, place }) in motions.into_iter().enumerate() {
            // A slide is the same anywhere.
            let anchor = if joint.slides() { Vec3::ZERO } else { anchor };
            joint.origin = pose * Pose::from_translation(anchor - here);
            (joint.origin, pose, here) = (joint.pose_at(-joint.reference), Pose::IDENTITY, anchor);
            let is_last = order + 1 == count && anchor == Vec3::ZERO;
            let next = if is_last { child } else { self.generated(&joint.name, &place) };
            indices.push(self.joint(Joint { parent, child: next, ..joint }, &place));
            parent = next;
        }
        if parent != child {
            let name = self.joint_names.unique(&format!("{}_joint", self.description.robot.links[child].name));
            let (origin, place) = (pose * Pose::from_translation(-here), self.description.links[child].place.clone());
            self.joint(Joint { name, parent, child, origin, axis: Vec3::Z, ..Joint::default() }, &place);
        }
        indices
    }

    fn generated(&mut self, joint: &str, place: &Place) -> usize {
        let name = self.link_names.unique(&format!("{joint}_link"));
        let link = self.link(name, place);
        self.description.robot.links[link].is_generated = true;
        link
    }

    pub fn finish(self, log: Log) -> Description {
        let mut description = self.description;
        super::tidy::tidy(&mut description, &log);
        description.robot.omissions = log.omissions.take();
        Description { diagnostics: log.diagnostics.take(), ..description }
    }
}

impl Piece {
    pub(super) fn new(form: Form, pose: Pose, place: &Place) -> Self {
        let (name, color, texture, contact, mjcf_attributes) = (None, None, None, Contact::default(), Vec::new());
        let (place, is_visual, is_collider) = (place.clone(), false, false);
        Self { name, place, pose, form, is_visual, is_collider, color, texture, contact, mjcf_attributes }
    }
}

impl MeshFile {
    /// `name` must tell it from every other mesh of the model.
    pub(super) fn embed(name: &str, mesh: Mesh) -> Self {
        Self::of_obj(name, assetbuild_meshes::write::obj(&[Shaded { mesh, ..Shaded::default() }], None))
    }

    pub(super) fn of_obj(name: &str, bytes: Vec<u8>) -> Self {
        Self {
            path: PathBuf::from(format!("{name}.obj")),
            embedded: Some(Arc::new(bytes)),
            scale: Vec3::ONE,
            is_convex: true,
        }
    }

    /// No format but MJCF has an ellipsoid, so it becomes a stretched ball.
    pub(super) fn ellipsoid(radii: Vec3) -> Self {
        let point = |ring: u32, step: u32| {
            let [(across, up), (y, x)] =
                [ring, step].map(|count| libm::sincos(TAU * f64::from(count) / f64::from(SEGMENTS)));
            (Vec3::new(across * x, across * y, up) * 1e9).round() / 1e9
        };
        let mut ball = Mesh::default();
        for (ring, step) in (0..SEGMENTS / 2).flat_map(|ring| (0..SEGMENTS).map(move |step| (ring, step))) {
            let first = ball.vertices.len() as u32;
            ball.vertices.extend([(0, 0), (1, 0), (1, 1), (0, 1)].map(|(down, on)| point(ring + down, step + on)));
            ball.triangles.extend([[first, first + 1, first + 2], [first, first + 2, first + 3]]);
        }
        ball.weld();
        ball.retain(|_, [a, b, c]| a != b && b != c && c != a);
        Self { scale: radii, ..Self::embed("(ellipsoid)", ball) }
    }
}

pub fn ellipsoid_mass(radii: Vec3) -> MassProperties {
    Shape::Sphere { radius: 1.0 }.mass_properties().placed(&assetbuild_geometry::Affine::from_scale(radii))
}

/// From xx, yy, zz, xy, xz and yz along the axes of `frame`, whose origin is the centre.
pub fn stated_mass(mass: f64, frame: &Pose, [xx, yy, zz, xy, xz, yz]: [f64; 6]) -> MassProperties {
    let (axes, given) = (Mat3::from_quat(frame.rotation), Mat3::from_cols_array(&[xx, xy, xz, xy, yy, yz, xz, yz, zz]));
    MassProperties { mass, center: frame.translation, inertia: axes * given * axes.transpose() }
}
