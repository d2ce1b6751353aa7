//! The edits that take a recipe to a solved mechanism.

use std::collections::{BTreeMap, BTreeSet};

use assetbuild_model::{Diagnostic, Place, counted};
use assetbuild_recipe::assembly::outline::{LeafUse, Outline};
use assetbuild_recipe::assembly::twins;
use assetbuild_recipe::spelling::figures::Figures;
use assetbuild_recipe::spelling::text::{Item, text};

use super::settled::Matches;
use crate::yaml::edit::Step::{Index, Key};
use crate::yaml::edit::{Editor, Refusal};
use crate::yaml::guesses::Speller;

pub struct Merger<'a> {
    pub outline: &'a Outline,
    /// The survey's index of each leaf that the solver saw.
    pub originals: &'a [usize],
    pub matches: &'a Matches,
    pub speller: Speller<'a>,
    pub editor: Editor,
    pub changes: Vec<String>,
}

/// The error for an edit of `subject` that the editor refuses.
fn refused(subject: &str, place: Option<&Place>, refusal: Refusal) -> Diagnostic {
    let remedy = "update the file that has it, or make this change by hand";
    let error = Diagnostic::error(format!("`{subject}` needs a change, but {}", refusal.0), remedy);
    match place {
        Some(place) => error.at(place),
        None => error,
    }
}

impl Merger<'_> {
    pub fn merge(&mut self) -> Result<(), Diagnostic> {
        let outline = self.outline;
        let selectors = self.selectors();
        for own in 0..self.matches.links.len() {
            let place = self.matches.links[own].map(|link| &outline.links[link].place);
            self.merge_link(own, &selectors)
                .map_err(|refusal| refused(&self.speller.names.links[own], place, refusal))?;
        }
        for (index, link) in outline.links.iter().enumerate() {
            if !link.patterns.is_empty() && !self.matches.links.contains(&Some(index)) {
                self.retire_link(index).map_err(|refusal| refused(&link.name, Some(&link.place), refusal))?;
            }
        }
        let ends = self.ends();
        for (index, joint) in outline.joints.iter().enumerate() {
            self.merge_joint(index, ends[index].as_ref()).map_err(|it| refused(&joint.name, Some(&joint.place), it))?;
        }
        self.add_joints().map_err(|refusal| refused("joints", None, refusal))?;
        self.add_twins(&selectors).map_err(|refusal| refused("twins", None, refusal))
    }

    /// By leaf of the survey, the mechanism's link that must select it.
    fn selectors(&self) -> Vec<Option<usize>> {
        let mut selectors = vec![None; self.outline.uses.len()];
        let stated: BTreeSet<usize> = self.outline.corrections.iter().flat_map(|it| it.statement.leaves()).collect();
        for (link, leaves) in self.speller.plan.mechanism.links.iter().enumerate() {
            let needs_no_pattern =
                |&leaf: &usize| self.outline.uses[leaf] == LeafUse::Attached && !stated.contains(&leaf);
            let own = || leaves.iter().map(|&leaf| self.originals[leaf]);
            // A rule attaches solids only to links that select something.
            let selects_nothing_else = own().all(|leaf| needs_no_pattern(&leaf));
            for leaf in own().filter(|leaf| selects_nothing_else || !needs_no_pattern(leaf)) {
                selectors[leaf] = Some(link);
            }
        }
        selectors
    }

    /// Patterns for some leaves. One stands for a whole occurrence only if no link names anything in that.
    fn patterns_for(&self, leaves: &BTreeSet<usize>) -> Vec<String> {
        let mut open = leaves.clone();
        let mut patterns = Vec::new();
        for node in &self.speller.tree.nodes[1..] {
            let is_new = |leaf: &usize| open.contains(leaf) && self.outline.uses[*leaf] == LeafUse::Unassigned;
            if (node.children.is_empty() && open.contains(&node.leaves[0])) || node.leaves.iter().all(is_new) {
                patterns.push(self.speller.tree.lasting_address(&node.path));
                open.retain(|leaf| node.leaves.binary_search(leaf).is_err());
            }
        }
        patterns
    }

    fn merge_link(&mut self, own: usize, selectors: &[Option<usize>]) -> Result<(), Refusal> {
        let name = &self.speller.names.links[own];
        let old = self.matches.links[own];
        let is_gained =
            |&leaf: &usize| selectors[leaf] == Some(own) && old.map(LeafUse::Selected) != Some(self.outline.uses[leaf]);
        let gained: BTreeSet<usize> = (0..selectors.len()).filter(is_gained).collect();
        let patterns = self.patterns_for(&gained);
        let Some(old) = old else {
            self.changes.push(format!("add the link `{name}`, with {}", counted(gained.len(), "solid")));
            return self.editor.set(&[Key("links"), Key(name)], &self.speller.link(own, &patterns));
        };

        let select = [Key("links"), Key(name), Key("select")];
        let is_in_use = |leaves: &[usize]| leaves.iter().any(|&leaf| selectors[leaf] == Some(own));
        let had_its_way = |leaves: &[usize]| {
            leaves.is_empty() || leaves.iter().any(|&leaf| self.outline.uses[leaf] == LeafUse::Selected(old))
        };
        let stale = self.outline.links[old].patterns.iter().enumerate();
        let stale: Vec<usize> =
            stale.filter(|(_, it)| !is_in_use(&it.leaves) && had_its_way(&it.leaves)).map(|(index, _)| index).collect();
        if !patterns.is_empty() && !self.editor.has(&select) {
            return Err(Refusal("its `select` is not written out in this file".to_owned()));
        }
        self.editor.append(&select, &Vec::from_iter(patterns.iter().map(|pattern| text(pattern))))?;
        for &index in stale.iter().rev() {
            self.editor.remove(&[select[0], select[1], select[2], Index(index)])?;
        }
        if !gained.is_empty() {
            self.changes.push(format!("give {} to `{name}`", counted(gained.len(), "solid")));
        }
        if !stale.is_empty() {
            self.changes.push(format!("take {} out of `{name}`", counted(stale.len(), "pattern")));
        }
        Ok(())
    }

    /// The name that one of the recipe's links has afterwards, if anything takes its place.
    fn name_after(&self, link: usize) -> Option<&str> {
        match self.matches.heirs[link] {
            Some(own) => Some(&self.speller.names.links[own]),
            None if self.outline.links[link].patterns.is_empty() => Some(&self.outline.links[link].name),
            None => None,
        }
    }

    fn retire_link(&mut self, link: usize) -> Result<(), Refusal> {
        let name = &self.outline.links[link].name;
        self.editor.remove(&[Key("links"), Key(name)])?;
        let Some(heir) = self.name_after(link).map(str::to_owned) else {
            self.changes.push(format!("take out the link `{name}`, whose parts are gone"));
            return Ok(());
        };
        self.changes.push(format!("merge the link `{name}` into `{heir}`"));
        for (frame, _) in self.outline.frames.iter().filter(|(_, own)| *own == link) {
            self.editor.set(&[Key("frames"), Key(frame), Key("link")], &text(&heir))?;
        }
        Ok(())
    }

    /// The names of the parent and the child of each of the recipe's joints afterwards, or `None` if it goes.
    fn ends(&self) -> Vec<Option<[String; 2]>> {
        let names = &self.speller.names.links;
        let mechanism = &self.speller.plan.mechanism;
        let found: Vec<_> = mechanism.joints.iter().chain(&mechanism.loops).zip(&self.matches.joints).collect();
        let mut ends = Vec::new();
        for (index, joint) in self.outline.joints.iter().enumerate() {
            let [parent, child] = match found.iter().find(|(_, old)| **old == Some(index)) {
                Some((own, _)) => own.links.map(|link| Some(names[link].as_str())),
                None => joint.links.map(|link| self.name_after(link)),
            };
            let own = parent.zip(child).filter(|(parent, child)| self.matches.stays[index] && parent != child);
            ends.push(own.map(|(parent, child)| [parent.to_owned(), child.to_owned()]));
        }

        // Each joint of the tree must point away from the root, which a correction may have moved.
        let mut depths = BTreeMap::from([(names[0].clone(), 0)]);
        let is_in_tree = |index: &usize| !self.outline.joints[*index].closes_loop;
        let added = mechanism.joints.iter().map(|joint| joint.links.map(|link| names[link].clone()));
        let edges: Vec<[String; 2]> =
            (0..ends.len()).filter(is_in_tree).filter_map(|index| ends[index].clone()).chain(added).collect();
        let has_new_root = self.outline.corrections.iter().any(|it| it.statement.is_base());
        if !has_new_root {
            return ends;
        }
        for depth in 0..edges.len() {
            for [a, b] in &edges {
                for (near, far) in [(a, b), (b, a)] {
                    if depths.get(near) == Some(&depth) {
                        depths.entry(far.clone()).or_insert(depth + 1);
                    }
                }
            }
        }
        for index in (0..ends.len()).filter(is_in_tree) {
            if let Some([parent, child]) = &mut ends[index]
                && depths.get(parent).zip(depths.get(child)).is_some_and(|(above, below)| above > below)
            {
                std::mem::swap(parent, child);
            }
        }
        ends
    }

    fn merge_joint(&mut self, index: usize, ends: Option<&[String; 2]>) -> Result<(), Refusal> {
        let joint = &self.outline.joints[index];
        let name = &joint.name;
        let section = if joint.closes_loop { "loops" } else { "joints" };
        let Some(ends) = ends else {
            self.changes.push(format!("take `{name}` out of the {section}"));
            return self.editor.remove(&[Key(section), Key(name)]);
        };
        let mut edits: Vec<(&str, Item)> = Vec::new();
        let before = joint.links.map(|link| self.name_after(link));
        let is_turned = before[0] == Some(&ends[1]) || before[1] == Some(&ends[0]);
        // A loop has no direction.
        let ends = if is_turned && joint.closes_loop { [&ends[1], &ends[0]] } else { [&ends[0], &ends[1]] };
        for (key, (&link, after)) in ["parent", "child"].into_iter().zip(joint.links.iter().zip(ends)) {
            if self.outline.links[link].name != *after {
                edits.push((key, text(after)));
            }
        }
        // With its links swapped and its axis reversed, each position stands for the same pose as before.
        if let Some(axis) = joint.axis
            && is_turned
            && !joint.closes_loop
        {
            edits.push(("axis", Figures::TIDY.direction(-axis)));
        }
        let mechanism = &self.speller.plan.mechanism;
        let mut found = mechanism.joints.iter().chain(&mechanism.loops).zip(&self.matches.joints);
        if joint.has_lost_place
            && let Some((own, _)) = found.find(|(own, old)| **old == Some(index) && own.seat.leaf().is_some())
        {
            edits.push(self.speller.place(own));
        }
        for (key, item) in &edits {
            self.editor.set(&[Key(section), Key(name), Key(key)], item)?;
        }
        if !edits.is_empty() {
            let keys: Vec<String> = edits.iter().map(|(key, _)| format!("`{key}`")).collect();
            self.changes.push(format!("change {} of `{name}`", keys.join(", ")));
        }
        Ok(())
    }

    fn add_joints(&mut self) -> Result<(), Refusal> {
        let Speller { plan, names, .. } = self.speller;
        let (of_joints, of_loops) = self.matches.joints.split_at(plan.mechanism.joints.len());
        for (index, name) in names.joints.iter().enumerate() {
            if of_joints[index].is_none() && plan.mechanism.joints[index].given.is_none() {
                self.editor.set(&[Key("joints"), Key(name)], &self.speller.joint(index))?;
                self.changes.push(format!("add the joint `{name}`"));
            }
        }
        for (index, name) in names.loops.iter().enumerate().filter(|&(index, _)| of_loops[index].is_none()) {
            self.editor.set(&[Key("loops"), Key(name)], &self.speller.closing(index))?;
            self.changes.push(format!("add the loop `{name}`"));
        }
        Ok(())
    }

    fn add_twins(&mut self, selectors: &[Option<usize>]) -> Result<(), Refusal> {
        let mechanism = &self.speller.plan.mechanism;
        let seats = mechanism.joints.iter().chain(&mechanism.loops).filter_map(|joint| joint.seat.leaf());
        let with_features =
            seats.map(|leaf| self.originals[leaf]).chain(self.outline.leaves_with_features.iter().copied()).collect();
        let leaves = &self.outline.survey.leaves;
        let entries =
            twins::unplaced(self.speller.tree, leaves, selectors, &with_features, &self.outline.placed_twins).0;
        for (path, place) in &entries {
            self.editor.set(&[Key("assembly"), Key("twins"), Key(path)], place)?;
        }
        if !entries.is_empty() {
            self.changes.push(format!("place {}", counted(entries.len(), "twin")));
        }
        Ok(())
    }
}
