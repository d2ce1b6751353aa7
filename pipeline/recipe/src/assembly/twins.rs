//! Siblings of one name, which are numbered in the order of the file. That order can change with each export, so
//! `twins` gives each number to the sibling at a place.

use std::collections::{BTreeMap, BTreeSet};

use assetbuild_geometry::{Bounds, Vec3};
use assetbuild_model::{Code, Diagnostic};

use super::Assembly;
use super::pattern::{Occurrence, OccurrenceTree};
use crate::spelling::figures::Figures;
use crate::spelling::text::{Entries, Item};
use crate::survey::{Leaf, address};
use crate::units::LENGTH;
use crate::value::Value;

/// A place names a twin for sure if that is under this share as far from it as any other twin.
const CLEAR_LEAD: f64 = 0.5;

/// The sets of occurrences that are told apart only by their order, as `wheel` and `wheel (2)` are.
fn sets(tree: &OccurrenceTree, leaves: &[Leaf]) -> Vec<Vec<usize>> {
    let mut sets = Vec::new();
    let mut numbered = BTreeSet::new();
    for node in &tree.nodes {
        for (name, &first) in &node.children {
            // CAD programs that number copies themselves start at one, and keep their numbers.
            if numbered.contains(&first) || node.children.contains_key(&format!("{name} (1)")) {
                continue;
            }
            let named = |name: String| node.children.get(&name).copied();
            let mut set = vec![first];
            set.extend((2..).map_while(|number| named(format!("{name} ({number})"))));
            if let Some(stem) = name.strip_suffix(" 1")
                && set.len() == 1
            {
                let shells = (2..).map_while(|number| named(format!("{stem} {number}")));
                set.extend(shells.filter(|&other| are_of_one_mesh([first, other].map(|it| &tree.nodes[it]), leaves)));
            }
            if set.len() > 1 {
                numbered.extend(set.iter().copied());
                sets.push(set);
            }
        }
    }
    sets
}

/// Whether two occurrences may be shells of one mesh, which are called `body 1`, `body 2` and so on.
fn are_of_one_mesh(nodes: [&Occurrence; 2], leaves: &[Leaf]) -> bool {
    let [first, second] = nodes.map(|node| &leaves[node.leaves[0]]);
    let is_placed_alike = first.file == second.file && first.placement == second.placement;
    is_placed_alike && !first.solid().is_step && nodes.iter().all(|node| node.children.is_empty())
}

fn center(node: &Occurrence, leaves: &[Leaf]) -> Vec3 {
    node.leaves.iter().fold(Bounds::default(), |all, &leaf| all.union(leaves[leaf].bounds())).center()
}

/// The value under `twins` that keeps an occurrence's name where it is now.
fn place_of(node: &Occurrence, leaves: &[Leaf]) -> Item {
    Figures::MEASURED.point(center(node, leaves))
}

/// The entries that `twins` lacks: those of each set that is not `placed`, where the links that select its leaves, or
/// the leaves that have a joint or a frame on them, tell its twins apart.
pub fn unplaced(
    tree: &OccurrenceTree,
    leaves: &[Leaf],
    selectors: &[Option<usize>],
    with_features: &BTreeSet<usize>,
    placed: &BTreeSet<Vec<String>>,
) -> Entries {
    let mut entries = Entries::default();
    for set in sets(tree, leaves) {
        let nodes = || set.iter().map(|&node| &tree.nodes[node]);
        let links_of = |node: &Occurrence| Vec::from_iter(node.leaves.iter().map(|&leaf| selectors[leaf]));
        let is_split = nodes().map(links_of).collect::<BTreeSet<_>>().len() > 1;
        let has_feature = nodes().any(|node| node.leaves.iter().any(|leaf| with_features.contains(leaf)));
        if (is_split || has_feature) && nodes().all(|node| !placed.contains(&node.path)) {
            for node in nodes() {
                entries.0.push((tree.lasting_address(&node.path), place_of(node, leaves)));
            }
        }
    }
    entries
}

/// One entry of `twins`.
struct Pin<'a> {
    value: Value<'a>,
    node: usize,
    place: Vec3,
}

impl Assembly {
    /// Reads `twins`, and renames the occurrences as it says.
    pub(super) fn place_twins(&mut self, section: Value) {
        let mut pending = section.entries();
        // A path holds the names of the twins above it, so those are placed first.
        while !pending.is_empty() {
            let depth_of = |value: &Value| self.tree.depth_of(&value.key().text().unwrap_or_default());
            let depth = pending.iter().map(|(_, value)| depth_of(value)).min();
            let now: Vec<_> = pending.extract_if(.., |(_, value)| Some(depth_of(value)) == depth).collect();
            let mut pins: Vec<Pin> = now.into_iter().filter_map(|(_, value)| self.pin(value)).collect();
            for set in sets(&self.tree, &self.survey.leaves) {
                let own: Vec<Pin> = pins.extract_if(.., |pin| set.contains(&pin.node)).collect();
                if !own.is_empty() {
                    self.rename(&set, &own);
                }
            }
            self.tree = OccurrenceTree::new(&self.survey.leaves);
        }
    }

    fn pin<'a>(&self, value: Value<'a>) -> Option<Pin<'a>> {
        let matches = self.find(value.key())?;
        if !matches.is_literal {
            return value.key().fail("a twin is named by its path, and not by a glob", "write one entry for each");
        }
        Some(Pin { value, node: *matches.nodes.first()?, place: value.vector(&LENGTH)? })
    }

    /// Gives each pinned name to the nearest twin, and the other names to the other twins in their order.
    fn rename(&mut self, set: &[usize], pins: &[Pin]) {
        let centers: Vec<Vec3> = set.iter().map(|&node| center(&self.tree.nodes[node], &self.survey.leaves)).collect();
        let mut names: BTreeMap<usize, usize> = BTreeMap::new();
        for pin in pins {
            let mut by_distance: Vec<(f64, usize)> =
                centers.iter().map(|center| center.distance(pin.place)).zip(0..).collect();
            by_distance.sort_by(|a, b| a.0.total_cmp(&b.0));
            let free = by_distance.iter().find(|(_, twin)| !names.contains_key(twin));
            let Some(&(distance, twin)) = free else { continue };
            let is_clear = by_distance.iter().all(|&(other, rival)| rival == twin || distance <= CLEAR_LEAD * other);
            if !is_clear {
                let name = address(&self.tree.nodes[pin.node].path);
                let message =
                    format!("no twin stands clearly nearest to the place of `{name}`, so they may have swapped");
                let now = place_of(&self.tree.nodes[set[twin]], &self.survey.leaves).on_one_line().unwrap_or_default();
                let remedy = format!("look at the links in `view`; if the one at {now} is meant, write that place");
                pin.value.report(Diagnostic::doubt(Code::TwinsUnplaced, message, remedy));
            }
            names.insert(twin, pin.node);
        }
        let mut spare = set.iter().filter(|node| pins.iter().all(|pin| pin.node != **node));
        for (twin, &node) in set.iter().enumerate() {
            let Some(&named) = names.get(&twin).or_else(|| spare.next()) else { continue };
            let path = &self.tree.nodes[named].path;
            for &leaf in &self.tree.nodes[node].leaves {
                self.survey.leaves[leaf].path[..path.len()].clone_from_slice(path);
            }
            self.placed_twins.insert(path.clone());
        }
    }

    /// Warns of the twins that `twins` does not place, where links or features tell them apart.
    pub(super) fn doubt_twins(&self, owner: Value) {
        let features = self.leaves_with_features.borrow();
        let entries = unplaced(&self.tree, &self.survey.leaves, &self.selectors, &features, &self.placed_twins);
        let Some((example, _)) = entries.0.last() else { return };
        let message =
            format!("names such as `{example}` follow the order of the file, so the next export may swap them");
        let line = entries.map().on_one_line().unwrap_or_default();
        let remedy = format!("give them their own names in CAD, or add this under `assembly`:\ntwins: {line}");
        owner.key().report(Diagnostic::doubt(Code::TwinsUnplaced, message, remedy));
    }
}
