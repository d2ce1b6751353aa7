//! A robot while it is being read: what one file and its instances hold, with the names and places of it all.

use std::collections::{BTreeMap, BTreeSet};

use assetbuild_model::{Code, Diagnostic, Frame, Joint, Names, PairRules, Passthrough, Place, Robot};

use crate::assembly::Assembly;
use crate::value::{RecipeReader, Value};
use crate::{Link, Part, Waiver};

pub struct Draft<'r> {
    pub reader: &'r RecipeReader,
    pub robot: Robot,
    pub assembly: Option<Assembly>,
    /// The parts, with `None` for one that has an error.
    pub parts: Vec<Option<Part>>,
    pub part_names: Names,
    /// The indices of parts by the place that defines them, so that instances of one file share their parts.
    pub parts_by_place: BTreeMap<Place, Vec<usize>>,
    pub links: Vec<Link>,
    /// For each link, whether it has an error, which may be why it lacks a part.
    pub doubtful: Vec<bool>,
    /// The generated links that the recipe names itself.
    pub virtual_links: BTreeSet<usize>,
    pub joint_places: Vec<Place>,
    pub loop_places: Vec<Place>,
    pub link_indices: BTreeMap<String, usize>,
    pub frame_indices: BTreeMap<String, usize>,
    /// The index is `None` for a joint with an error. A ball or planar joint's own name leads to its first step.
    pub joint_indices: BTreeMap<String, Option<usize>>,
    pub poses: Vec<PoseDraft>,
    pub pair_rules: PairRules,
    pub waivers: Vec<Waiver>,
    /// Where the recipe of an instance has a budget of colliders, which only a whole robot can have.
    pub idle_budget: Option<Place>,
    claimed_names: BTreeMap<(Namespace, String), Place>,
}

pub struct PoseDraft {
    pub name: String,
    pub place: Place,
    /// The positions that the recipe gives, by the index of their joint.
    pub settings: BTreeMap<usize, StatedPosition>,
}

pub struct StatedPosition {
    /// In radians or metres.
    pub position: f64,
    pub place: Place,
}

impl<'r> Draft<'r> {
    pub fn new(reader: &'r RecipeReader) -> Self {
        Self {
            reader,
            robot: Robot::default(),
            assembly: None,
            parts: Vec::new(),
            part_names: Names::default(),
            parts_by_place: BTreeMap::new(),
            links: Vec::new(),
            doubtful: Vec::new(),
            virtual_links: BTreeSet::new(),
            joint_places: Vec::new(),
            loop_places: Vec::new(),
            link_indices: BTreeMap::new(),
            frame_indices: BTreeMap::new(),
            joint_indices: BTreeMap::new(),
            poses: Vec::new(),
            pair_rules: PairRules::default(),
            waivers: Vec::new(),
            idle_budget: None,
            claimed_names: BTreeMap::new(),
        }
    }

    pub fn fail(&self, code: Code, place: &Place, message: impl Into<String>, remedy: impl Into<String>) {
        self.reader.report(Diagnostic::error(message, remedy).coded(code).at(place));
    }

    /// Takes a name for what is defined at `place`, and reports it if something else has it already.
    pub fn claim(&mut self, namespace: Namespace, name: &str, place: &Place) {
        let key = (namespace, name.to_owned());
        if let Some(first) = self.claimed_names.get(&key) {
            let reached: String = first.chain().map(|place| format!(", reached from {place}")).collect();
            let message = format!("two {} are called `{name}`: the other is at {first}{reached}", namespace.things());
            self.fail(Code::NameClash, place, message, "rename one; in a recipe, give each instance its own `prefix`");
        } else {
            self.claimed_names.insert(key, place.clone());
        }
    }

    /// The place that claimed a name.
    pub fn place_of(&self, namespace: Namespace, name: &str) -> Place {
        self.claimed_names.get(&(namespace, name.to_owned())).cloned().unwrap_or_default()
    }

    pub fn add_link(&mut self, link: Link, is_generated: bool, passthrough: Passthrough) -> usize {
        self.claim(Namespace::Links, &link.name, &link.place);
        self.link_indices.insert(link.name.clone(), self.links.len());
        self.robot.links.push(assetbuild_model::Link {
            is_generated,
            passthrough,
            ..assetbuild_model::Link::empty(link.name.clone())
        });
        self.links.push(link);
        self.doubtful.push(false);
        self.links.len() - 1
    }

    /// Adds an empty link that the recipe does not name, and returns its index.
    pub fn generate_link(&mut self, name: String, place: &Place) -> usize {
        self.add_link(Link::empty(name, place.clone()), true, Passthrough::default())
    }

    pub fn add_frame(&mut self, frame: Frame, place: &Place) {
        self.claim(Namespace::Links, &frame.name, place);
        if let Some(joint_name) = &frame.joint {
            self.claim(Namespace::Joints, joint_name, place);
        }
        self.frame_indices.insert(frame.name.clone(), self.robot.frames.len());
        self.robot.frames.push(frame);
    }

    pub fn add_joint(&mut self, joint: Joint, place: Place) {
        let index = self.robot.joints.len();
        if let Some(compound) = &joint.compound
            && compound.step == 0
        {
            self.claim(Namespace::Joints, &compound.name, &place);
            self.joint_indices.insert(compound.name.clone(), Some(index));
        }
        self.claim(Namespace::Joints, &joint.name, &place);
        self.joint_indices.insert(joint.name.clone(), Some(index));
        self.robot.joints.push(joint);
        self.joint_places.push(place);
    }

    /// The index of the named link, which must be able to carry something.
    pub fn link(&self, name: Value) -> Option<usize> {
        let link = self.joint_end(name)?;
        if self.virtual_links.contains(&link) {
            return name.fail("this link is virtual, and carries nothing", "name another");
        }
        Some(link)
    }

    /// The index of the named link, for a joint's parent or child. It may be virtual.
    pub fn joint_end(&self, name: Value) -> Option<usize> {
        if name.is("world") {
            let remedy = "write `base: fixed`, which attaches the root link to the world";
            return name.fail_as(Code::Topology, "there is no link `world` to name", remedy);
        }
        let link = *self.reader.coding(Code::Topology, || name.refer(&self.link_indices, "link"))?;
        if self.robot.links[link].is_generated && !self.virtual_links.contains(&link) {
            return name.fail("this link is generated, and carries nothing", "name one of your own");
        }
        Some(link)
    }

    /// The index of the named joint, which must have one position of its own.
    pub fn moving_joint(&self, name: Value) -> Option<usize> {
        let index = (*name.refer(&self.joint_indices, "joint")?)?;
        let joint = &self.robot.joints[index];
        if joint.is_of_ball() {
            name.fail("a ball joint has no single position", "use three revolute joints instead")
        } else if joint.name != name.text()? {
            name.fail(
                "a planar joint has no single position",
                format!("name one of its three, such as `{}`", joint.name),
            )
        } else if !joint.moves() {
            name.fail(format!("the joint `{}` is fixed", joint.name), "name one that moves")
        } else {
            Some(index)
        }
    }

    /// The pose of that name, which is added if it is new.
    pub fn pose_named(&mut self, name: String, place: Place) -> &mut PoseDraft {
        let known = self.poses.iter().position(|pose| pose.name == name);
        let index = known.unwrap_or(self.poses.len());
        if known.is_none() {
            self.poses.push(PoseDraft { name, place, settings: BTreeMap::new() });
        }
        &mut self.poses[index]
    }
}

/// The things that share one set of names. A frame is a link in URDF, and an actuator has the name of its joint or
/// tendon.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Namespace {
    Links,
    Joints,
    Sensors,
    Groups,
}

impl Namespace {
    /// The things that it holds, for a message.
    fn things(self) -> &'static str {
        match self {
            Self::Links => "links or frames",
            Self::Joints => "joints, tendons or loops",
            Self::Sensors => "sensors",
            Self::Groups => "groups",
        }
    }
}

impl Link {
    pub fn empty(name: String, place: Place) -> Self {
        Self {
            name,
            place,
            parts: Vec::new(),
            occurrences: BTreeMap::new(),
            rounds: Vec::new(),
            budget: None,
            chooses_colliders: false,
            overlap: None,
            expect_mass: None,
        }
    }
}
