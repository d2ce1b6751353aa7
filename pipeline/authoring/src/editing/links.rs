//! Moves parts between the links of an assembly. That adds a link, or removes one that is left with nothing.

use std::collections::BTreeSet;

use assetbuild_geometry::Vec3;
use assetbuild_geometry::math::least_by;
use assetbuild_model::{Diagnostic, Names, counted};
use assetbuild_recipe::assembly::LINK_KEYS;
use assetbuild_recipe::assembly::layout::Layout;
use assetbuild_recipe::assembly::touching::{Feeler, USUAL_TOLERANCE};
use assetbuild_recipe::spelling::text::{Entries, Item, plain, text};

use super::Planner;
use super::subjects::{checked_name, of_joint};
use crate::yaml::edit::Step::Key;

fn needs_assembly() -> Diagnostic {
    let remedy = "move it by hand, with the `xyz` and `rpy` that it needs in the other link's frame";
    Diagnostic::error("only the parts of the recipe's own `assembly` can change their link", remedy)
}

impl Planner<'_> {
    pub(super) fn move_parts(&mut self, parts: &[usize], link: &str) -> Result<String, Diagnostic> {
        let leaves = Self::leaves(&self.parts(parts)?).ok_or_else(needs_assembly)?;
        let moved = counted(leaves.len(), "part");
        if self.link_named(link).is_some() {
            let gone = self.give(&leaves, self.link(link)?)?;
            let clauses: String = gone.iter().map(|name| format!(", and removed the empty link `{name}`")).collect();
            return Ok(format!("Moved {moved} to `{link}`{clauses}"));
        }
        self.split_off(&leaves, checked_name(link)?)?;
        Ok(format!("Moved {moved} to the new link `{link}`, on a fixed joint"))
    }

    pub(super) fn merge_into_parent(&mut self, name: &str) -> Result<String, Diagnostic> {
        let link = self.link(name)?;
        let layout = self.layout_of(link).ok_or_else(needs_assembly)?;
        let Some(joint) = self.recipe.robot.tree().carrier(link) else {
            return Err(Diagnostic::error(
                format!("`{name}` is the root, and has no parent"),
                "move its parts instead",
            ));
        };
        let leaves = (0..layout.selectors.len()).filter(|&leaf| layout.selectors[leaf] == Some(link)).collect();
        if self.give(&leaves, joint.parent)?.is_empty() {
            return Err(needs_assembly());
        }
        Ok(format!("Merged `{name}` into `{}`", self.recipe.links[joint.parent].name))
    }

    pub(super) fn link_names(&self) -> Vec<String> {
        self.recipe.links.iter().map(|link| link.name.clone()).collect()
    }

    /// Gives leaves to a link that exists. Returns the names of the links that this empties, and so removes.
    fn give(&mut self, leaves: &BTreeSet<usize>, target: usize) -> Result<Vec<String>, Diagnostic> {
        let layout = self.layout_of(target).ok_or_else(needs_assembly)?;
        let names = self.link_names();
        let wanted = with_leaves_on(layout, leaves, target);
        let mut emptied = BTreeSet::new();
        for &link in layout.patterns.keys() {
            let has_own_parts = self.document.has(&[Key("links"), Key(&names[link]), Key("parts")]);
            if !wanted.contains(&Some(link)) && !has_own_parts {
                emptied.insert(link);
            }
        }
        self.reselect(layout, wanted, &names, &emptied)?;
        self.let_frames_follow(layout, leaves, &names[target])?;
        for &link in &emptied {
            self.absorb(&names[link], &names[target])?;
        }
        Ok(emptied.into_iter().map(|link| names[link].clone()).collect())
    }

    /// Makes a new link of some leaves, fixed to the link that has most of them.
    fn split_off(&mut self, leaves: &BTreeSet<usize>, name: &str) -> Result<(), Diagnostic> {
        let layout = self.recipe.layout.as_deref().ok_or_else(needs_assembly)?;
        let mut names = self.link_names();
        let share = |link: &usize| leaves.iter().filter(|&&leaf| layout.owners[leaf] == Some(*link)).count();
        let source = layout.patterns.keys().copied().rev().max_by_key(share).ok_or_else(needs_assembly)?;
        let wanted = with_leaves_on(layout, leaves, names.len());
        if let Some(&emptied) = layout.patterns.keys().find(|&&link| !wanted.contains(&Some(link))) {
            let message = format!("that would leave `{}` with no part", names[emptied]);
            return Err(Diagnostic::error(message, "rename that link, and move the other parts to it"));
        }
        names.push(name.to_owned());
        self.reselect(layout, wanted, &names, &BTreeSet::new())?;
        // The parts keep what their link said of them. A mass is that of the whole link, so it stays there.
        for key in LINK_KEYS.into_iter().filter(|&key| key != "mass") {
            if let Some(value) = self.document.copy(&[Key("links"), Key(&names[source]), Key(key)]) {
                self.document.set(&[Key("links"), Key(name), Key(key)], &value)?;
            }
        }
        self.let_frames_follow(layout, leaves, name)?;
        let hangs_above = self.let_joints_follow(layout, leaves, source, name)?;

        let [parent, child] = if hangs_above { [name, &names[source]] } else { [&names[source], name] };
        let mut taken = Names::default();
        for known in ["joints", "loops", "tendons"].into_iter().flat_map(|key| self.document.keys(&[Key(key)])) {
            taken.unique(&known);
        }
        let joint = Entries::default().with("type", plain("fixed")).with("parent", text(parent));
        let joint_name = taken.unique(&format!("{child}_joint"));
        self.document
            .set(&[Key("joints"), Key(&joint_name)], &Item::Tall(Box::new(joint.with("child", text(child)).map())))
    }

    fn let_frames_follow(&mut self, layout: &Layout, leaves: &BTreeSet<usize>, link: &str) -> Result<(), Diagnostic> {
        for frame in layout.stated_frames.iter().filter(|frame| frame.leaf.is_some_and(|leaf| leaves.contains(&leaf))) {
            self.document.set(&[Key("frames"), Key(&frame.name), Key("link")], &text(link))?;
        }
        Ok(())
    }

    /// Gives a new link those joints and loops of `source` that lie nearest to the leaves that it takes. Returns
    /// whether the joint that carries `source` is among them.
    fn let_joints_follow(
        &mut self,
        layout: &Layout,
        leaves: &BTreeSet<usize>,
        source: usize,
        name: &str,
    ) -> Result<bool, Diagnostic> {
        let feeler = Feeler::new(&layout.survey.leaves, USUAL_TOLERANCE);
        let own: Vec<usize> = (0..layout.selectors.len()).filter(|&it| layout.selectors[it] == Some(source)).collect();
        let follows = |point: Vec3| {
            least_by(&own, |&&leaf| feeler.distance(leaf, point)).is_some_and(|leaf| leaves.contains(leaf))
        };
        let robot = &self.recipe.robot;
        let mut hangs_above = false;
        for joint in robot.joints.iter().filter(|joint| joint.moves() && joint.compound.is_none()) {
            let Some(frame) = layout.link_frames.get(joint.child) else { continue };
            if [joint.parent, joint.child].contains(&source) && follows(frame.translation) {
                hangs_above |= joint.child == source;
                let key = if joint.child == source { "child" } else { "parent" };
                self.document.set(&of_joint(&joint.name, key), &text(name))?;
            }
        }
        for closing in &robot.loops {
            for (end, key) in ["parent", "child"].into_iter().enumerate() {
                if closing.links[end] == source && follows(layout.link_frames[source] * closing.frames[end].translation)
                {
                    self.document.set(&[Key("loops"), Key(&closing.name), Key(key)], &text(name))?;
                }
            }
        }
        Ok(hangs_above)
    }

    /// Removes a link and one of its joints, and gives `heir` whatever hung on it.
    fn absorb(&mut self, link: &str, heir: &str) -> Result<(), Diagnostic> {
        self.document.refuse_use_in_variants(link)?;
        let mut joints = Vec::new();
        for name in self.document.keys(&[Key("joints")]) {
            let [parent, child] = ["parent", "child"].map(|key| self.document.scalar(&of_joint(&name, key)));
            joints.push(JointEnds { name, parent: parent.unwrap_or_default(), child: child.unwrap_or_default() });
        }
        let carrier_of = |child: &str| joints.iter().find(|joint| joint.child == child);
        let above_heir = std::iter::successors(carrier_of(heir), |joint| carrier_of(&joint.parent)).take(joints.len());
        let toward_heir = above_heir.clone().find(|joint| joint.parent == link);
        let lost = match (toward_heir, carrier_of(link)) {
            (Some(joint), _) if joint.child == heir => joint,
            (Some(joint), Some(carrier)) => {
                // The heir hangs further down, so its branch goes to the link above.
                self.document.set(&of_joint(&joint.name, "parent"), &text(&carrier.parent))?;
                carrier
            }
            (None, Some(carrier)) => carrier,
            _ => {
                let message = format!("that would leave the root link `{link}` with no part");
                return Err(Diagnostic::error(message, "move its parts to a link that hangs on it"));
            }
        };
        self.remove_joint(&lost.name)?;
        self.document.remove(&[Key("links"), Key(link)])?;
        self.redirect_link(link, heir)?;
        for name in self.document.keys(&[Key("loops")]) {
            let [parent, child] =
                ["parent", "child"].map(|key| self.document.scalar(&[Key("loops"), Key(&name), Key(key)]));
            if parent == child {
                self.document.remove(&[Key("loops"), Key(&name)])?;
            }
        }
        Ok(())
    }
}

/// A joint as the document has it now.
struct JointEnds {
    name: String,
    parent: String,
    child: String,
}

/// By leaf, the link that selects it once some leaves are on another link.
fn with_leaves_on(layout: &Layout, leaves: &BTreeSet<usize>, link: usize) -> Vec<Option<usize>> {
    let mut selectors = layout.selectors.clone();
    for &leaf in leaves {
        selectors[leaf] = Some(link);
    }
    selectors
}
