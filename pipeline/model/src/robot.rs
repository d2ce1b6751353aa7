use assetbuild_geometry::{Color, MassProperties, Pose, Quat, Shape, Vec3};
use serde::{Deserialize, Serialize};

use crate::{Pair, Tree};

/// A tree of links. Every list keeps its recipe's order, and refers to the others by index.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Robot {
    pub name: String,
    pub base: Base,
    pub links: Vec<Link>,
    pub joints: Vec<Joint>,
    pub frames: Vec<Frame>,
    pub poses: Vec<NamedPose>,
    /// Those that touch, or need not be tested, or that the recipe names.
    pub pairs: Vec<Pair>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Base {
    Fixed,
    Floating,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Link {
    pub name: String,
    /// In the link's frame. Its mass is zero only where the link needs none.
    pub inertial: MassProperties,
    pub visuals: Vec<Visual>,
    pub colliders: Vec<Collider>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Geometry {
    Shape(Shape),
    /// An index into [`crate::Assets::meshes`].
    Mesh(usize),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Visual {
    pub part: String,
    pub pose: Pose,
    pub geometry: Geometry,
    pub color: Color,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Collider {
    pub part: String,
    pub pose: Pose,
    pub geometry: Geometry,
    pub contact: Contact,
}

/// How a surface behaves when touched, as far as the recipe says.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Contact {
    pub friction: Option<f64>,
    pub restitution: Option<f64>,
}

impl Contact {
    /// MuJoCo's default, which every format is given so that they agree.
    pub const USUAL_FRICTION: f64 = 1.0;

    /// What this says, and else what `other` does.
    pub fn or(self, other: Self) -> Self {
        Self { friction: self.friction.or(other.friction), restitution: self.restitution.or(other.restitution) }
    }

    /// One surface for several: the lowest of each figure, where any of them states it.
    pub fn lowest(contacts: impl Iterator<Item = Self> + Clone) -> Self {
        let lowest = |stated: fn(Self) -> Option<f64>, value: fn(&Self) -> f64| {
            contacts.clone().find_map(stated).and(contacts.clone().map(|contact| value(&contact)).reduce(f64::min))
        };
        Self {
            friction: lowest(|c| c.friction, Self::friction),
            restitution: lowest(|c| c.restitution, Self::restitution),
        }
    }

    pub fn friction(&self) -> f64 {
        self.friction.unwrap_or(Self::USUAL_FRICTION)
    }

    pub fn restitution(&self) -> f64 {
        self.restitution.unwrap_or(0.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum JointKind {
    Fixed,
    Revolute,
    Continuous,
    Prismatic,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Joint {
    pub name: String,
    pub kind: JointKind,
    pub parent: usize,
    pub child: usize,
    /// The child's frame in the parent's, at position zero.
    pub origin: Pose,
    /// A unit vector in the child's frame.
    pub axis: Vec3,
    /// Revolute and prismatic joints have one, and no others.
    pub range: Option<[f64; 2]>,
    pub damping: f64,
    pub friction: f64,
    pub armature: f64,
    pub effort: Option<f64>,
    pub velocity: Option<f64>,
    pub servo: Option<Servo>,
}

/// A position actuator: effort = kp·(target − position) − kv·velocity.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Servo {
    pub kp: f64,
    pub kv: f64,
}

impl Joint {
    pub fn moves(&self) -> bool {
        self.kind != JointKind::Fixed
    }

    /// The child's frame in the parent's.
    pub fn pose_at(&self, position: f64) -> Pose {
        match self.kind {
            JointKind::Fixed => self.origin,
            JointKind::Prismatic => self.origin * Pose::from_translation(self.axis * position),
            _ => self.origin * Pose::from_rotation(Quat::from_axis_angle(self.axis, position)),
        }
    }

    /// The position nearest zero that the range allows.
    pub fn rest(&self) -> f64 {
        self.range.map_or(0.0, |[lower, upper]| 0f64.max(lower).min(upper))
    }
}

/// A named place on a link, with no mass.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Frame {
    pub name: String,
    pub link: usize,
    pub pose: Pose,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct NamedPose {
    pub name: String,
    /// One a joint, fixed ones too.
    pub positions: Vec<f64>,
}

impl Robot {
    pub fn tree(&self) -> Tree<'_> {
        Tree::new(self.links.len(), &self.joints)
    }

    /// The pairs of links that never collide.
    pub fn exclusions(&self) -> impl Iterator<Item = [usize; 2]> {
        self.pairs.iter().filter(|pair| pair.exclusion.is_some()).map(|pair| pair.links)
    }

    /// The pairs that are to collide although a joint lies between them, which engines would not have them do.
    pub fn colliding_neighbours(&self) -> Vec<[usize; 2]> {
        let (tree, kept) = (self.tree(), self.pairs.iter().filter(|pair| pair.exclusion.is_none()));
        kept.map(|pair| pair.links).filter(|&[a, b]| tree.are_adjacent(a, b)).collect()
    }

    pub fn mass(&self) -> f64 {
        self.links.iter().map(|link| link.inertial.mass).sum()
    }

    /// The height of the lowest collider, or of the lowest visual if nothing collides, in the root's frame.
    pub fn lowest_point(&self, assets: &crate::Assets, positions: &[f64]) -> f64 {
        let poses = self.tree().link_poses(positions);
        let bottom = |pose: Pose, geometry: Geometry| {
            let down = pose.rotation.inverse() * Vec3::NEG_Z;
            let reach = match geometry {
                Geometry::Shape(shape) => shape.reach(down),
                Geometry::Mesh(mesh) => assets.meshes[mesh]
                    .shaded
                    .mesh
                    .vertices
                    .iter()
                    .map(|vertex| vertex.dot(down))
                    .fold(f64::MIN, f64::max),
            };
            pose.translation.z - reach
        };
        let links = || self.links.iter().zip(&poses);
        let colliders =
            links().flat_map(|(link, pose)| link.colliders.iter().map(move |c| bottom(*pose * c.pose, c.geometry)));
        let visuals =
            links().flat_map(|(link, pose)| link.visuals.iter().map(move |v| bottom(*pose * v.pose, v.geometry)));
        colliders.reduce(f64::min).or_else(|| visuals.reduce(f64::min)).unwrap_or(0.0)
    }
}
