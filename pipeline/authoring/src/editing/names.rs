//! Renames and removes named things, along with what refers to them.

use assetbuild_model::Diagnostic;
use assetbuild_recipe::spelling::text::text;

use super::Planner;
use super::action::Section;
use super::subjects::{checked_name, of_joint};
use crate::yaml::edit::Step::{self, Index, Key};

/// The values that name a link, a joint or a frame. A `*` is any key of a mapping, or any item of a list.
const LINK_VALUES: [&str; 10] = [
    "joints.*.parent",
    "joints.*.child",
    "loops.*.parent",
    "loops.*.child",
    "frames.*.link",
    "instances.*.parent",
    "self_collision.exclude.*.*",
    "self_collision.keep.*.*",
    "waive.*.link.*",
    "waive.link.*",
];
const JOINT_VALUES: [&str; 7] = [
    "joints.*.mimic",
    "joints.*.mimic.joint",
    "sensors.*.joint",
    "groups.*.*",
    "controls.*",
    "waive.*.joint.*",
    "waive.joint.*",
];
const FRAME_VALUES: [&str; 3] = ["instances.*.parent", "sensors.*.frame", "tendons.*.path.*"];
/// The mappings whose keys are joints.
const KEYED_BY_JOINT: [&str; 2] = ["poses.*", "tendons.*.joints"];

impl Planner<'_> {
    pub(super) fn rename(&mut self, section: Section, name: &str, new_name: &str) -> Result<String, Diagnostic> {
        let path = [Key(section.name()), Key(name)];
        self.require_entry(&path)?;
        self.document.refuse_use_in_variants(name)?;
        if self.document.has(&[path[0], Key(checked_name(new_name)?)]) {
            return Err(Diagnostic::error(format!("`{new_name}` is taken"), "choose another name"));
        }
        self.document.rename(&path, new_name)?;
        match section {
            Section::Links => self.redirect_link(name, new_name)?,
            Section::Frames => self.redirect(&FRAME_VALUES, name, new_name)?,
            Section::Joints => {
                self.redirect(&JOINT_VALUES, name, new_name)?;
                for pattern in KEYED_BY_JOINT {
                    self.visit(pattern, &mut |own, path| {
                        own.document.rename(&[path, &[Key(name)]].concat(), new_name)
                    })?;
                }
            }
            Section::Poses => {}
        }
        Ok(format!("Renamed `{name}` to `{new_name}`"))
    }

    pub(super) fn remove(&mut self, section: Section, name: &str) -> Result<String, Diagnostic> {
        let path = [Key(section.name()), Key(name)];
        match section {
            Section::Links => return self.merge_into_parent(name),
            Section::Joints => return self.merge_into_parent(&self.recipe.links[self.joint(name)?.1.child].name),
            Section::Frames | Section::Poses => self.require_entry(&path)?,
        }
        self.document.refuse_use_in_variants(name)?;
        self.document.remove(&path)?;
        self.remove_if_empty(&path[..1])?;
        Ok(format!("Removed `{name}`"))
    }

    fn require_entry(&self, path: &[Step]) -> Result<(), Diagnostic> {
        if self.document.has(path) {
            return Ok(());
        }
        Err(self.document.refusal(path, "is not written out in this recipe or its includes"))
    }

    /// Removes a key whose mapping or list has lost its last entry.
    pub(super) fn remove_if_empty(&mut self, path: &[Step]) -> Result<(), Diagnostic> {
        if self.document.keys(path).is_empty() && self.document.length(path) == 0 {
            self.document.remove(path)?;
        }
        Ok(())
    }

    pub(super) fn redirect_link(&mut self, name: &str, new_name: &str) -> Result<(), Diagnostic> {
        self.redirect(&LINK_VALUES, name, new_name)
    }

    pub(super) fn remove_joint(&mut self, name: &str) -> Result<(), Diagnostic> {
        self.forget_motion(name)?;
        self.document.remove(&[Key("joints"), Key(name)])
    }

    /// Takes a joint out of the poses, and frees the joints that follow it.
    pub(super) fn forget_motion(&mut self, name: &str) -> Result<(), Diagnostic> {
        self.document.refuse_use_in_variants(name)?;
        self.visit("poses.*", &mut |own, path| own.document.remove(&[path, &[Key(name)]].concat()))?;
        for follower in self.followers(name) {
            self.document.remove(&of_joint(&follower, "mimic"))?;
        }
        Ok(())
    }

    /// The joint that another follows, as the document has it.
    pub(super) fn leader(&self, joint: &str) -> Option<String> {
        let mimic = of_joint(joint, "mimic");
        self.document.scalar(&mimic).or_else(|| self.document.scalar(&[&mimic[..], &[Key("joint")]].concat()))
    }

    pub(super) fn followers(&self, leader: &str) -> Vec<String> {
        let mut joints = self.document.keys(&[Key("joints")]);
        joints.retain(|joint| self.leader(joint).as_deref() == Some(leader));
        joints
    }

    fn redirect(&mut self, patterns: &[&str], name: &str, new_name: &str) -> Result<(), Diagnostic> {
        for pattern in patterns {
            self.visit(pattern, &mut |own, path| {
                let refers = own.document.scalar(path).as_deref() == Some(name);
                if refers { own.document.set(path, &text(new_name)) } else { Ok(()) }
            })?;
        }
        Ok(())
    }

    /// Calls `work` with each path that fits a pattern.
    fn visit(&mut self, pattern: &str, work: &mut Visitor) -> Result<(), Diagnostic> {
        self.visit_below(&[], &Vec::from_iter(pattern.split('.')), work)
    }

    fn visit_below(&mut self, path: &[Step], pattern: &[&str], work: &mut Visitor) -> Result<(), Diagnostic> {
        let Some((&first, rest)) = pattern.split_first() else { return work(self, path) };
        let keys = if first == "*" { self.document.keys(path) } else { vec![first.to_owned()] };
        let items = if first == "*" { self.document.length(path) } else { 0 };
        for step in keys.iter().map(|key| Key(key)).chain((0..items).map(Index)) {
            self.visit_below(&[path, &[step]].concat(), rest, work)?;
        }
        Ok(())
    }
}

type Visitor<'v> = dyn FnMut(&mut Planner, &[Step]) -> Result<(), Diagnostic> + 'v;
