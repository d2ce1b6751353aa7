//! Changes the links' `select` as little as gives some solids to another link.

use std::collections::{BTreeMap, BTreeSet};

use assetbuild_model::Diagnostic;
use assetbuild_recipe::assembly::layout::Layout;
use assetbuild_recipe::assembly::pattern::Matches;
use assetbuild_recipe::assembly::twins;
use assetbuild_recipe::spelling::text::{Item, list, text};

use super::Planner;
use super::document::has_parameter;
use crate::yaml::edit::Step::{Index, Key};
use crate::yaml::patterns;

/// For more solids than this, a rule looks for globs.
const MOST_PATHS_IN_A_RULE: usize = 4;

impl Planner<'_> {
    /// Edits the patterns so that the links select the leaves as in `wanted`. `names` are the links' names, of which the
    /// last may be that of a new link. The `select` of a link in `dropped` is left, as the caller removes it.
    pub(super) fn reselect(
        &mut self,
        layout: &Layout,
        wanted: Vec<Option<usize>>,
        names: &[String],
        dropped: &BTreeSet<usize>,
    ) -> Result<(), Diagnostic> {
        let mut kept = BTreeMap::<usize, Vec<Matches>>::new();
        let mut stale = BTreeMap::<usize, Vec<usize>>::new();
        for (&link, own) in layout.patterns.iter().filter(|(link, _)| !dropped.contains(link)) {
            for (index, matches) in own.iter().enumerate() {
                let leaves = layout.tree.leaves_of(matches);
                let has_served = leaves.iter().any(|&leaf| layout.selectors[leaf] == Some(link));
                if has_served && leaves.iter().all(|&leaf| wanted[leaf] != Some(link)) {
                    stale.entry(link).or_default().push(index);
                } else {
                    kept.entry(link).or_default().push(matches.clone());
                }
            }
        }
        for (link, nodes) in missing_paths(layout, &wanted, kept) {
            let addresses = nodes.iter().map(|&node| text(&layout.tree.lasting_address(&layout.tree.nodes[node].path)));
            let items: Vec<Item> = addresses.collect();
            let select = [Key("links"), Key(&names[link]), Key("select")];
            match &items[..] {
                [only] if !self.document.has(&select) => self.document.set(&select, only)?,
                _ => self.document.append(&select, &items)?,
            }
        }
        for (link, indices) in stale {
            let select = [Key("links"), Key(&names[link]), Key("select")];
            if self.document.scalar(&select).is_some() {
                self.document.refuse_expression(&select, has_parameter)?;
            }
            for index in indices.into_iter().rev() {
                self.document.remove(&[select[0], select[1], select[2], Index(index)])?;
            }
        }

        let names = names.to_vec();
        self.selectors = Some(wanted.clone());
        self.prove(move |edited| {
            let Some(layout) = &edited.layout else { return false };
            let is_met = |(wanted, found): (&Option<usize>, &Option<usize>)| {
                wanted.is_none_or(|link| found.is_some_and(|found| edited.links[found].name == names[link]))
            };
            wanted.iter().zip(&layout.selectors).all(is_met)
        });
        Ok(())
    }

    /// Adds the places of the twins that the edit has told apart, so that the next export cannot swap them.
    pub(super) fn place_twins(&mut self) -> Result<(), Diagnostic> {
        let Some(layout) = self.recipe.layout.as_deref() else { return Ok(()) };
        if self.selectors.is_none() && self.seats.is_empty() {
            return Ok(());
        }
        let selectors = self.selectors.as_ref().unwrap_or(&layout.selectors);
        let named = layout.leaves_with_features.union(&self.seats).copied().collect();
        for (path, place) in
            twins::unplaced(&layout.tree, &layout.survey.leaves, selectors, &named, &layout.placed_twins).0
        {
            self.document.set(&[Key("assembly"), Key("twins"), Key(&path)], &place)?;
        }
        Ok(())
    }

    /// The `select` of a rule for just these leaves.
    pub(super) fn rule_selecting(&mut self, layout: &Layout, leaves: &BTreeSet<usize>) -> Item {
        let mut open = leaves.clone();
        let mut paths = Vec::new();
        for node in &layout.tree.nodes[1..] {
            if node.leaves.iter().all(|leaf| open.contains(leaf)) {
                paths.push(layout.tree.lasting_address(&node.path));
                open.retain(|leaf| node.leaves.binary_search(leaf).is_err());
            }
        }
        if paths.len() > MOST_PATHS_IN_A_RULE {
            paths = patterns::exactly(&layout.tree, &Vec::from_iter(leaves.iter().copied()));
        } else {
            self.seats.extend(leaves);
        }
        if let [only] = &paths[..] { text(only) } else { list(paths.iter().map(|path| text(path))) }
    }
}

/// By link, the occurrences that it must name besides its `patterns`. Each is the topmost that takes no other's solid.
fn missing_paths(
    layout: &Layout,
    wanted: &[Option<usize>],
    mut patterns: BTreeMap<usize, Vec<Matches>>,
) -> BTreeMap<usize, Vec<usize>> {
    let nodes = &layout.tree.nodes;
    let mut added = BTreeMap::<usize, Vec<usize>>::new();
    let deepest = nodes.iter().map(|node| node.path.len()).max().unwrap_or_default();
    for depth in 1..=deepest {
        let found = layout.selectors_with(&patterns);
        for (index, node) in nodes.iter().enumerate().filter(|(_, node)| node.path.len() == depth) {
            let is_wrong = |&&leaf: &&usize| wanted[leaf].is_some() && wanted[leaf] != found[leaf];
            let Some(link) = node.leaves.iter().find(is_wrong).and_then(|&leaf| wanted[leaf]) else { continue };
            let suits = |&leaf: &usize| wanted[leaf].or(layout.owners[leaf]).is_none_or(|own| own == link);
            if node.leaves.iter().all(suits) {
                patterns.entry(link).or_default().push(Matches { nodes: vec![index], is_literal: true });
                added.entry(link).or_default().push(index);
            }
        }
    }
    for nodes in added.values_mut() {
        nodes.sort_unstable();
    }
    added
}
