//! The few patterns that select given leaves of an assembly.

use std::collections::BTreeMap;

use assetbuild_recipe::assembly::pattern::{Occurrence, OccurrenceTree, escaped, without_versions};
use assetbuild_recipe::survey::stem;

pub struct Selections {
    /// By link.
    pub patterns: Vec<Vec<String>>,
    /// By leaf, the link that selects it. A fastener has none where a rule can attach it.
    pub selectors: Vec<Option<usize>>,
}

/// The start of a name that its twins share, and that the next export keeps.
fn lasting_stem(name: &str) -> &str {
    let stem = stem(name);
    let bare = without_versions(stem);
    if stem.starts_with(&bare) { &stem[..bare.len()] } else { stem }
}

/// The link that should select a whole occurrence, if any should.
fn link_for(node: &Occurrence, owners: &[usize], is_attached: &[bool]) -> Option<usize> {
    let mut counts: BTreeMap<usize, usize> = BTreeMap::new();
    for &leaf in node.leaves.iter().filter(|&&leaf| !is_attached[leaf]) {
        *counts.entry(owners[leaf]).or_default() += 1;
    }
    let (link, count) = counts.into_iter().rev().max_by_key(|&(_, count)| count)?;
    let exceptions = node.leaves.iter().filter(|&&leaf| owners[leaf] != link).count();
    if count >= exceptions { Some(link) } else { None }
}

/// The patterns of each link, given its leaves. An occurrence goes to the link that has most of it, and deeper paths
/// take out the rest. The `is_attached` leaves are named only where such a path would give them to the wrong link.
pub fn by_link(tree: &OccurrenceTree, links: &[Vec<usize>], is_attached: &[bool]) -> Selections {
    let mut owners = vec![0; is_attached.len()];
    let mut is_attached = is_attached.to_vec();
    for (link, leaves) in links.iter().enumerate() {
        let has_only_fasteners = leaves.iter().all(|&leaf| is_attached[leaf]);
        for &leaf in leaves {
            owners[leaf] = link;
            is_attached[leaf] &= !has_only_fasteners;
        }
    }
    if links.len() == 1 {
        return Selections { patterns: vec![vec!["**".to_owned()]], selectors: vec![Some(0); owners.len()] };
    }

    let mut selections = Selections { patterns: vec![Vec::new(); links.len()], selectors: vec![None; owners.len()] };
    let mut chosen: Vec<Option<usize>> = vec![None; tree.nodes.len()];
    for (index, node) in tree.nodes.iter().enumerate() {
        let inherited = chosen[index];
        for &child in node.children.values() {
            let own = &tree.nodes[child];
            chosen[child] = match own.leaves[..] {
                [leaf] if inherited.is_some() => Some(owners[leaf]),
                _ => link_for(own, &owners, &is_attached).or(inherited),
            };
        }
        if node.children.is_empty() {
            selections.selectors[node.leaves[0]] = inherited;
        }
        let mut globbed_stem: Option<&str> = None;
        for (name, &child) in &node.children {
            let Some(link) = chosen[child] else { continue };
            if inherited == Some(link) || globbed_stem.is_some_and(|stem| name.starts_with(stem)) {
                continue;
            }
            let own_stem = lasting_stem(name);
            let twins = node.children.range(own_stem.to_owned()..).take_while(|(other, _)| other.starts_with(own_stem));
            let is_glob = twins.clone().all(|(_, &twin)| chosen[twin] == Some(link)) && twins.count() > 1;
            globbed_stem = is_glob.then_some(own_stem);
            let pattern = if is_glob {
                format!("{}/{}*", tree.lasting_address(&node.path), escaped(own_stem))
            } else {
                tree.lasting_address(&tree.nodes[child].path)
            };
            selections.patterns[link].push(pattern.trim_start_matches('/').into());
        }
    }
    for own in &mut selections.patterns {
        // The length puts 2 before 10.
        own.sort_by_cached_key(|pattern| (stem(pattern).to_owned(), pattern.len(), pattern.clone()));
    }
    selections
}

/// Returns patterns for just the chosen leaves. One serves for a name where all that start with it are chosen.
pub fn exactly(tree: &OccurrenceTree, chosen: &[usize]) -> Vec<String> {
    let mut is_chosen = vec![false; tree.nodes[0].leaves.len()];
    for &leaf in chosen {
        is_chosen[leaf] = true;
    }
    let is_wholly_chosen = |node: &Occurrence| node.leaves.iter().all(|&leaf| is_chosen[leaf]);
    let named_nodes = tree.nodes.iter().filter_map(|node| Some((node.path.last()?.as_str(), node)));
    // For each name, whether every node of that name is wholly chosen.
    let mut is_name_chosen: BTreeMap<&str, bool> = BTreeMap::new();
    for (name, node) in named_nodes.clone() {
        *is_name_chosen.entry(name).or_insert(true) &= is_wholly_chosen(node);
    }
    let mut by_stem: BTreeMap<&str, Vec<String>> = BTreeMap::new();
    let mut is_covered = vec![false; is_chosen.len()];
    for (name, node) in named_nodes.filter(|(_, node)| is_wholly_chosen(node)) {
        if is_covered[node.leaves[0]] {
            continue;
        }
        for &leaf in &node.leaves {
            is_covered[leaf] = true;
        }
        let own_stem = lasting_stem(name);
        let patterns = by_stem.entry(own_stem).or_default();
        if patterns.first().is_some_and(|first| first.starts_with("**/")) {
            continue;
        }
        let mut alike = is_name_chosen.range(own_stem..).take_while(|(other, _)| other.starts_with(own_stem));
        let is_glob = patterns.is_empty() && alike.all(|(_, &is_chosen)| is_chosen);
        patterns.push(if is_glob { format!("**/{}*", escaped(own_stem)) } else { tree.lasting_address(&node.path) });
    }
    by_stem.into_values().flatten().collect()
}
