//! Decides which link each leaf of the assembly belongs to.

use std::collections::BTreeMap;

use assetbuild_model::{Code, Diagnostic, Setting, counted};

use super::pattern::{Matches, OccurrenceTree};
use super::rules::{Role, Rules};
use super::touching::{Feeler, USUAL_TOLERANCE};
use super::{Assembly, Selection};
use crate::Link;
use crate::value::Value;

/// How closely a pattern names a leaf. A deeper match is closer, and at one depth a path is closer than a glob.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Closeness {
    depth: usize,
    is_literal: bool,
}

/// A link's claim to a leaf. The closest sorts last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Claim {
    closeness: Closeness,
    link: usize,
}

/// The link that selects a leaf.
#[derive(Clone, Copy)]
pub enum Selected {
    By(usize),
    /// Two links name it equally closely.
    Contested([usize; 2]),
    ByNone,
}

/// The leaves of each selecting link, by the link's index. A leaf goes to the link that names it most closely.
///
/// `owner` is the recipe's `assembly`, where leaves that no link selects are reported.
pub fn members(
    assembly: &mut Assembly,
    owner: Value,
    selections: &BTreeMap<usize, Selection>,
    links: &[Link],
    rules: &Rules,
) -> BTreeMap<usize, Vec<usize>> {
    let mark = owner.reader.mark();
    assembly.patterns = matched(selections, |pattern| assembly.find(pattern));
    let selected = closest_links(&assembly.tree, &assembly.patterns);
    let all_patterns_match = !assembly.sources.is_empty() && !owner.reader.has_failed_since(mark);

    let mut owners = vec![None; selected.len()];
    let mut loose = Vec::new();
    let mut unselected = Vec::new();
    let mut contested: BTreeMap<[usize; 2], Vec<usize>> = BTreeMap::new();
    for (leaf, selected) in selected.into_iter().enumerate() {
        let terms = &rules.terms[leaf];
        match selected {
            _ if terms.role == Role::Ignored => {}
            Selected::By(link) => owners[leaf] = Some(link),
            Selected::Contested(pair) => contested.entry(pair).or_default().push(leaf),
            Selected::ByNone if terms.is_attached => loose.push(leaf),
            Selected::ByNone => unselected.push(leaf),
        }
    }
    assembly.selectors = owners.clone();
    if !loose.is_empty() {
        Feeler::new(&assembly.survey.leaves, USUAL_TOLERANCE).attach(&loose, &mut owners);
    }
    let mut members: BTreeMap<usize, Vec<usize>> = selections.keys().map(|&link| (link, Vec::new())).collect();
    for (leaf, owner) in owners.iter().enumerate() {
        if let Some(link) = owner {
            members.entry(*link).or_default().push(leaf);
        }
    }
    assembly.owners = owners;

    for (pair, leaves) in &contested {
        let [first, second] = pair.map(|link| &links[link].name);
        let message = format!("both `{first}` and `{second}` select these:{}", assembly.listing(leaves));
        let error =
            Diagnostic::error(message, "remove them from one; a deeper path, or a path against a glob, would win");
        selections[&pair[1]].patterns.key().report(error.coded(Code::SolidShared).of_link(second));
    }
    if all_patterns_match && !unselected.is_empty() {
        let message =
            format!("no link selects {}:{}", counted(unselected.len(), "solid"), assembly.listing(&unselected));
        let remedy = "add each to a link's `select`, or give it `attach: touching` or `role: ignored` \
            under the assembly's `parts`, or have the recipe updated";
        owner.key().report(Diagnostic::error(message, remedy).coded(Code::SolidUnassigned).by_setting(Setting::Update));
    }
    if all_patterns_match && contested.is_empty() {
        for (link, _) in members.iter().filter(|(_, leaves)| leaves.is_empty()) {
            let message = format!("`{}` gets no solid: all that it selects is ignored or another's", links[*link].name);
            let error = Diagnostic::error(message, "change its `select`");
            selections[link].patterns.key().report(error.coded(Code::PatternUnmatched));
        }
    }
    members
}

/// By link, the matches of each of its patterns, as `find` gives them.
pub fn matched(
    selections: &BTreeMap<usize, Selection>,
    find: impl Fn(Value) -> Option<Matches>,
) -> BTreeMap<usize, Vec<Matches>> {
    let of_link = |selection: &Selection| {
        selection.patterns.one_or_more().into_iter().map(|pattern| find(pattern).unwrap_or_default()).collect()
    };
    selections.iter().map(|(&link, selection)| (link, of_link(selection))).collect()
}

/// For each leaf, the link that names it most closely.
pub fn closest_links(tree: &OccurrenceTree, patterns: &BTreeMap<usize, Vec<Matches>>) -> Vec<Selected> {
    let mut claims = vec![Vec::new(); tree.nodes[0].leaves.len()];
    for (&link, own) in patterns {
        for matches in own {
            for occurrence in matches.nodes.iter().map(|&node| &tree.nodes[node]) {
                let closeness = Closeness { depth: occurrence.path.len(), is_literal: matches.is_literal };
                for &leaf in &occurrence.leaves {
                    claims[leaf].push(Claim { closeness, link });
                }
            }
        }
    }
    let closest = |mut claims: Vec<Claim>| {
        claims.sort_unstable();
        claims.dedup();
        match claims[..] {
            [] => Selected::ByNone,
            [.., rival, best] if rival.closeness == best.closeness => Selected::Contested([rival.link, best.link]),
            [.., best] => Selected::By(best.link),
        }
    };
    claims.into_iter().map(closest).collect()
}
