use assetbuild_geometry::collision::Convex;
use assetbuild_geometry::{Bounds, Color, MassProperties, Pose, Shape, Vec3};
use serde::{Deserialize, Serialize};

use crate::statics::GRAVITY;
use crate::{
    Assets, Driven, Driver, Format, Joint, Loop, MjcfAttributes, MjcfSection, Pair, Passthrough, Reason, Sensor,
    Simulation, Tendon, Tree,
};

/// A tree of links. Every list keeps its recipe's order, and refers to the others by index.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Robot {
    pub name: String,
    pub base: Base,
    pub links: Vec<Link>,
    pub joints: Vec<Joint>,
    pub frames: Vec<Frame>,
    pub tendons: Vec<Tendon>,
    pub loops: Vec<Loop>,
    pub sensors: Vec<Sensor>,
    pub groups: Vec<Group>,
    pub poses: Vec<NamedPose>,
    /// The positions nearest zero that meet every limit, mimic and loop.
    pub rest: Vec<f64>,
    pub simulation: Simulation,
    pub passthrough: Passthrough,
    /// The pairs of links that touch, or need not be tested, or that the recipe names.
    pub pairs: Vec<Pair>,
    /// Whether all links collide that MuJoCo would collide, unless the recipe excludes them.
    pub has_only_stated_exclusions: bool,
    /// The actuators' names, in the order of the controls. If it is empty, each has its joint's or tendon's.
    pub controls: Vec<(String, Driven)>,
    /// Where a floating root starts, in place of upright on the floor.
    pub start: Option<Pose>,
    /// What the file that it was read from holds beyond all this.
    pub omissions: Vec<Omission>,
    pub stand_ins: Vec<StandIn>,
}

/// The colliders that one format has in place of the robot's own, as it needs simpler ones.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StandIn {
    pub format: Format,
    /// For each link, all of its colliders.
    pub colliders: Vec<Vec<Collider>>,
    pub pairs: Vec<Pair>,
    /// The links that were covered anew, each with how far its colliders stand off it.
    pub overshoots: Vec<(usize, f64)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Omission {
    pub feature: String,
    pub subject: String,
    pub effect: String,
    /// The format that has it as passthrough.
    pub kept_in: Option<Format>,
    /// Whether the robot moves differently without it, beyond the ways in which engines differ anyway.
    pub affects_motion: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Base {
    #[default]
    Fixed,
    Floating,
    /// The root is a generated link that is fixed, and a planar joint leads from it.
    Planar,
}

/// Joints that a planner moves together.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Group {
    pub name: String,
    pub joints: Vec<usize>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Link {
    pub name: String,
    /// The mass properties in the link's frame. The mass is zero only where the link needs none.
    pub inertial: MassProperties,
    pub visuals: Vec<Visual>,
    pub colliders: Vec<Collider>,
    /// Whether the link is empty, and only joins two joints of what MJCF has as one body, or carries a planar base.
    pub is_generated: bool,
    pub passthrough: Passthrough,
}

impl Link {
    pub fn empty(name: String) -> Self {
        Self {
            name,
            inertial: MassProperties::ZERO,
            visuals: Vec::new(),
            colliders: Vec::new(),
            is_generated: false,
            passthrough: Passthrough::default(),
        }
    }

    /// The height of the lowest point of its colliders when the link is at `pose`, if it has any.
    pub(crate) fn lowest_collider(&self, pose: &Pose, assets: &Assets) -> Option<f64> {
        self.colliders.iter().map(|collider| collider.geometry.bottom(*pose * collider.pose, assets)).reduce(f64::min)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Geometry {
    Shape(Shape),
    /// An index into [`Assets::meshes`].
    Mesh(usize),
}

impl Geometry {
    /// The box round it when it is at `pose`.
    pub fn bounds(self, pose: &Pose, assets: &Assets) -> Bounds {
        self.convex(assets).bounds(pose)
    }

    pub(crate) fn convex(self, assets: &Assets) -> Convex<'_> {
        match self {
            Self::Shape(shape) => Convex::Shape(shape),
            Self::Mesh(mesh) => Convex::Points(assets.meshes[mesh].outermost()),
        }
    }

    /// The height of its lowest point when it is at `pose`.
    fn bottom(self, pose: Pose, assets: &Assets) -> f64 {
        let down = pose.rotation.inverse() * Vec3::NEG_Z;
        let reach = match self {
            Self::Shape(shape) => shape.reach(down),
            Self::Mesh(mesh) => {
                assets.meshes[mesh].outermost().iter().map(|vertex| vertex.dot(down)).fold(f64::MIN, f64::max)
            }
        };
        pose.translation.z - reach
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Visual {
    pub part: String,
    pub pose: Pose,
    pub geometry: Geometry,
    pub color: Color,
    pub mjcf_attributes: MjcfAttributes,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Collider {
    pub part: String,
    pub pose: Pose,
    pub geometry: Geometry,
    pub contact: Contact,
    pub mjcf_attributes: MjcfAttributes,
}

/// How a surface behaves when touched, as far as the recipe says.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Contact {
    pub friction: Option<f64>,
    pub restitution: Option<f64>,
    /// How far a body that rests on one point sinks in, on Earth.
    pub compliance: Option<f64>,
}

impl Contact {
    /// MuJoCo's default, which every format is given so that they agree.
    pub const USUAL_FRICTION: f64 = 1.0;

    /// What this says, and else what `other` does.
    pub fn or(self, other: Self) -> Self {
        Self {
            friction: self.friction.or(other.friction),
            restitution: self.restitution.or(other.restitution),
            compliance: self.compliance.or(other.compliance),
        }
    }

    /// One surface for several: the lowest of each figure, where any of them states it.
    pub fn lowest(contacts: impl Iterator<Item = Self> + Clone) -> Self {
        let lowest = |stated: fn(Self) -> Option<f64>, value: fn(&Self) -> f64| {
            if contacts.clone().all(|contact| stated(contact).is_none()) {
                return None;
            }
            contacts.clone().map(|contact| value(&contact)).reduce(f64::min)
        };
        Self {
            friction: lowest(|c| c.friction, Self::friction),
            restitution: lowest(|c| c.restitution, Self::restitution),
            // A surface that states no compliance is hard, which makes the whole hard.
            compliance: contacts.map(|contact| contact.compliance).reduce(|a, b| Some(a?.min(b?))).flatten(),
        }
    }

    pub fn friction(&self) -> f64 {
        self.friction.unwrap_or(Self::USUAL_FRICTION)
    }

    /// The stiffness of a soft surface for each kilogram that rests on it, in 1/s².
    pub fn stiffness(&self) -> Option<f64> {
        self.compliance.map(|depth| GRAVITY / depth)
    }

    /// Whether it is neither soft nor bounces.
    pub fn is_hard(&self) -> bool {
        self.restitution() == 0.0 && self.compliance.is_none()
    }

    pub fn restitution(&self) -> f64 {
        self.restitution.unwrap_or(0.0)
    }
}

/// A named place on a link, with no mass.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Frame {
    pub name: String,
    pub link: usize,
    pub pose: Pose,
    /// The name of its fixed joint in URDF, unless that is its own with `_joint`.
    pub joint: Option<String>,
    pub mjcf_attributes: MjcfAttributes,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct NamedPose {
    pub name: String,
    /// A position for each joint, fixed ones too.
    pub positions: Vec<f64>,
}

impl Robot {
    pub fn tree(&self) -> Tree<'_> {
        Tree::new(self.links.len(), &self.joints).passing(|link| self.links[link].is_generated)
    }

    pub fn stand_in(&self, format: Format) -> Option<&StandIn> {
        self.stand_ins.iter().find(|stand_in| stand_in.format == format)
    }

    /// The robot with other colliders. They may touch where its own do not, so all of its pairs are found anew.
    pub fn with_colliders(&self, colliders: &[Vec<Collider>], pairs: &[Pair]) -> Self {
        let mut robot = Self { pairs: pairs.to_vec(), has_only_stated_exclusions: false, ..self.clone() };
        robot.stand_ins.clear();
        for (link, colliders) in robot.links.iter_mut().zip(colliders) {
            link.colliders.clone_from(colliders);
        }
        robot
    }

    /// The robot with the colliders that a format has of it.
    pub fn as_for(&self, format: Format) -> Self {
        match self.stand_in(format) {
            Some(stand_in) => self.with_colliders(&stand_in.colliders, &stand_in.pairs),
            None => self.clone(),
        }
    }

    /// Whether MJCF takes a section from the passthrough alone.
    pub fn replaces(&self, section: MjcfSection) -> bool {
        self.passthrough.mjcf_replaces.contains(&section)
    }

    /// The pairs of links that never collide.
    pub fn exclusions(&self) -> impl Iterator<Item = [usize; 2]> {
        self.pairs.iter().filter(|pair| pair.exclusion.is_some()).map(|pair| pair.links)
    }

    /// The excluded pairs that could otherwise collide. A format that leaves out the rest behaves no differently.
    pub fn needed_exclusions(&self) -> impl Iterator<Item = [usize; 2]> {
        let is_needed = |pair: &&Pair| pair.exclusion.is_some_and(|reason| reason != Reason::Never);
        self.pairs.iter().filter(is_needed).map(|pair| pair.links)
    }

    /// The pairs that are to collide although a joint lies between them, which engines would not have them do.
    pub fn colliding_neighbours(&self) -> Vec<[usize; 2]> {
        let tree = self.tree();
        let kept = self.pairs.iter().filter(|pair| pair.exclusion.is_none());
        kept.map(|pair| pair.links).filter(|&[a, b]| tree.are_adjacent(a, b)).collect()
    }

    /// The actuators in the order of the controls. Unless that is given, it is the joints' and then the tendons'.
    pub fn actuators(&self) -> impl Iterator<Item = Driver<'_>> {
        let mut drivers = Vec::new();
        if self.controls.is_empty() {
            let joints = (0..self.joints.len()).map(Driven::Joint);
            let tendons = (0..self.tendons.len()).map(Driven::Tendon);
            drivers.extend(joints.chain(tendons).filter_map(|on| self.driver(on)));
        }
        for (name, on) in &self.controls {
            if let Some(driver) = self.driver(*on) {
                drivers.push(Driver { name, ..driver });
            }
        }
        drivers.into_iter()
    }

    /// The actuator of a joint or a tendon, if it has one, under the name of that joint or tendon.
    fn driver(&self, on: Driven) -> Option<Driver<'_>> {
        match on {
            Driven::Joint(index) => {
                let Joint { name, actuator, effort, .. } = self.joints.get(index)?;
                Some(Driver { name, target: name, actuator: actuator.as_ref()?, effort: *effort, on })
            }
            Driven::Tendon(index) => {
                let Tendon { name, actuator, effort, .. } = self.tendons.get(index)?;
                Some(Driver { name, target: name, actuator: actuator.as_ref()?, effort: *effort, on })
            }
        }
    }

    /// By link, the frames on it.
    pub fn frames_by_link(&self) -> Vec<Vec<usize>> {
        let mut frames = vec![Vec::new(); self.links.len()];
        for (index, frame) in self.frames.iter().enumerate() {
            frames[frame.link].push(index);
        }
        frames
    }

    /// The positions that MuJoCo starts from. They are zero unless stated.
    pub fn references(&self) -> Vec<f64> {
        self.joints.iter().map(|joint| joint.reference).collect()
    }

    pub fn mass(&self) -> f64 {
        self.links.iter().map(|link| link.inertial.mass).sum()
    }

    /// The height of the lowest collider, or of the lowest visual if nothing collides, in the root's frame.
    /// Only the links that `counts` holds of are looked at.
    pub fn lowest_point(&self, assets: &Assets, positions: &[f64], counts: impl Fn(usize) -> bool) -> f64 {
        let poses = self.tree().link_poses(positions);
        let links =
            || self.links.iter().zip(&poses).enumerate().filter(|&(link, _)| counts(link)).map(|(_, each)| each);
        let colliders = links().filter_map(|(link, pose)| link.lowest_collider(pose, assets));
        let visuals =
            links().flat_map(|(link, pose)| link.visuals.iter().map(|v| v.geometry.bottom(*pose * v.pose, assets)));
        colliders.reduce(f64::min).or_else(|| visuals.reduce(f64::min)).unwrap_or(0.0)
    }
}
