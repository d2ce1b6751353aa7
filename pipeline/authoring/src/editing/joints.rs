//! Places a joint, and sets its kind, its parent and what drives it.

use assetbuild_geometry::Vec3;
use assetbuild_model::{Diagnostic, Joint, JointKind};
use assetbuild_recipe::spelling::figures::Figures;
use assetbuild_recipe::spelling::text::{Entries, Item, list, plain, text};

use super::Planner;
use super::action::{Following, Seat};
use super::document::has_parameter;
use super::subjects::{checked_direction, checked_point, nearest_axis, of_joint, snapped, typed, with_key};
use crate::yaml::edit::Step::{self, Key};

/// The keys whose values hold only while a joint turns, or only while it slides.
const KEYS_OF_A_MOTION: [&str; 11] = [
    "range",
    "offset",
    "reference",
    "damping",
    "friction",
    "armature",
    "spring",
    "effort",
    "velocity",
    "actuator",
    "mimic",
];
/// The ranges that a joint has until the user sets one.
pub(super) const FIRST_TURN: [&str; 2] = ["-180 deg", "180 deg"];
pub(super) const FIRST_SLIDE: [&str; 2] = ["-50 mm", "50 mm"];
/// A new axis keeps the sense of the old one if the cosine between them is over this.
const LEAST_LIKENESS: f64 = 0.5;

impl Planner<'_> {
    pub(super) fn place_joint(&mut self, child: &str, kind: JointKind, seat: &Seat) -> Result<String, Diagnostic> {
        let link = self.link(child)?;
        let Some(carrier) = self.recipe.robot.tree().carrier(link) else {
            let remedy = "move the parts that turn or slide to a new link first";
            return Err(Diagnostic::error(format!("`{child}` is the root link, which no joint carries"), remedy));
        };
        let (_, joint) = self.joint(&carrier.name)?;
        let name = &joint.name;
        let part = self.parts(&[seat.part])?[0];
        let picked = checked_direction(seat.axis)?;
        let axis = match self.layout_of(joint.parent).zip(part.leaf) {
            Some((layout, leaf)) => {
                let at = self.at(layout, part, leaf, seat)?;
                self.document.refuse_expression(&of_joint(name, "xyz"), has_parameter)?;
                self.document.set(&of_joint(name, "at"), &at.map())?;
                self.document.remove(&of_joint(name, "xyz"))?;
                let own = snapped(part.to_own().transform_vector3(picked));
                let axis = snapped(layout.survey.leaves[leaf].placement.transform_vector3(own).normalize());
                let old = layout.link_frames.get(link).map_or(Vec3::ZERO, |frame| frame.rotation * joint.axis);
                let usual = layout.direction(Vec3::AXES[(layout.root.rotation.inverse() * axis).abs().max_position()]);
                let sense = if joint.moves() && old.dot(axis).abs() > LEAST_LIKENESS { old } else { usual };
                let axis = axis * axis.dot(sense).signum();
                // Beside a bore or a shaft, the axis only chooses the sense.
                if seat.round.is_some() { nearest_axis(axis) } else { axis }
            }
            None if part.link == joint.parent && self.layout_of(joint.parent).is_none() => {
                self.document.set(&of_joint(name, "xyz"), &Figures::MEASURED.point(checked_point(seat.point)?))?;
                let axis = snapped(joint.origin.rotation.inverse() * picked);
                let sense =
                    if joint.axis.dot(axis).abs() > LEAST_LIKENESS { joint.axis } else { nearest_axis(axis).abs() };
                axis * axis.dot(sense).signum()
            }
            None => {
                let parent = &self.recipe.links[joint.parent].name;
                let message = format!("`{name}` cannot be placed on `{}`", self.part_name(part));
                return Err(Diagnostic::error(message, format!("pick its place on a solid of its parent, `{parent}`")));
            }
        };
        self.document.set(&of_joint(name, "axis"), &Figures::TIDY.direction(axis))?;
        self.change_kind(joint, kind)?;
        Ok(format!("Made `{name}` a {} joint on `{}`", word(kind), self.part_name(part)))
    }

    pub(super) fn set_joint_kind(&mut self, name: &str, kind: JointKind) -> Result<String, Diagnostic> {
        let (_, joint) = self.moving_joint(name)?;
        self.change_kind(joint, kind)?;
        Ok(format!("Made `{name}` a {} joint", word(kind)))
    }

    /// Sets a joint's type, and gives it just the keys that this type can have.
    pub(super) fn change_kind(&mut self, joint: &Joint, kind: JointKind) -> Result<(), Diagnostic> {
        let name = &joint.name;
        self.document.set(&of_joint(name, "type"), &plain(word(kind)))?;
        if joint.moves() && (kind == JointKind::Fixed || joint.slides() != (kind == JointKind::Prismatic)) {
            self.forget_motion(name)?;
            for key in KEYS_OF_A_MOTION {
                self.document.remove(&of_joint(name, key))?;
            }
        }
        let range = of_joint(name, "range");
        match kind {
            JointKind::Fixed => self.document.remove(&of_joint(name, "axis")),
            JointKind::Continuous => self.document.remove(&range),
            _ if self.document.has(&range) => Ok(()),
            JointKind::Revolute => self.document.set(&range, &list(FIRST_TURN.map(plain))),
            JointKind::Prismatic => self.document.set(&range, &list(FIRST_SLIDE.map(plain))),
        }
    }

    pub(super) fn set_parent(&mut self, name: &str, parent: &str) -> Result<String, Diagnostic> {
        let (_, joint) = self.joint(name)?;
        if [self.link(parent)?, joint.parent].iter().any(|&link| self.layout_of(link).is_none()) {
            let message = format!("`{name}` is placed in its parent's frame, so it would jump");
            return Err(Diagnostic::error(message, "change its `parent` and its `xyz` by hand"));
        }
        self.document.set(&of_joint(name, "parent"), &text(parent))?;
        Ok(format!("Hung `{name}` on `{parent}`"))
    }

    pub(super) fn set_actuator(&mut self, name: &str, actuator: Option<&str>) -> Result<String, Diagnostic> {
        self.moving_joint(name)?;
        let Some(actuator) = actuator else {
            self.document.remove(&of_joint(name, "actuator"))?;
            return Ok(format!("Took the actuator off `{name}`"));
        };
        self.document.set(&of_joint(name, "actuator"), &text(actuator))?;
        Ok(format!("Gave `{name}` the actuator `{actuator}`"))
    }

    pub(super) fn set_mimic(&mut self, name: &str, mimic: Option<&Following>) -> Result<String, Diagnostic> {
        self.moving_joint(name)?;
        let path = of_joint(name, "mimic");
        let Some(Following { leader, multiplier }) = mimic else {
            self.document.remove(&path)?;
            return Ok(format!("Let `{name}` move freely"));
        };
        if self.document.has(&path) {
            self.set_in_mimic(name, "joint", &text(leader))?;
            self.set_in_mimic(name, "multiplier", &typed(multiplier))?;
            self.document.remove_marks(|_, mark| mark.path == path)?;
        } else {
            let entries = Entries::default().with("joint", text(leader)).with("multiplier", typed(multiplier));
            self.document.set(&path, &entries.map())?;
        }
        self.visit_poses(name, |own, path| own.document.remove(path))?;
        Ok(format!("Made `{name}` follow `{leader}`"))
    }

    /// Sets a key of a joint's `mimic`, which becomes a mapping if it is only a name.
    pub(super) fn set_in_mimic(&mut self, joint: &str, key: &str, value: &Item) -> Result<(), Diagnostic> {
        let path = of_joint(joint, "mimic");
        if let Some(leader) = self.document.scalar(&path) {
            self.document.set(&path, &Entries::default().with("joint", text(&leader)).map())?;
        }
        self.document.set(&with_key(&path, key), value)
    }

    /// Calls `work` with the path of each position that a pose gives to a joint.
    pub(super) fn visit_poses(
        &mut self,
        joint: &str,
        mut work: impl FnMut(&mut Self, &[Step]) -> Result<(), Diagnostic>,
    ) -> Result<(), Diagnostic> {
        for pose in self.document.keys(&[Key("poses")]) {
            let path = [Key("poses"), Key(&pose), Key(joint)];
            if self.document.has(&path) {
                work(self, &path)?;
            }
        }
        Ok(())
    }
}

fn word(kind: JointKind) -> &'static str {
    match kind {
        JointKind::Fixed => "fixed",
        JointKind::Revolute => "revolute",
        JointKind::Continuous => "continuous",
        JointKind::Prismatic => "prismatic",
    }
}
