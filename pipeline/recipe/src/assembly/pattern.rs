//! Finds the occurrences that a path or a glob names.

use std::collections::{BTreeMap, BTreeSet};

use wildcard::Wildcard;

use crate::survey::{Leaf, address};
use crate::value::closest;

/// The occurrences of an assembly. The first node is the whole, and each comes before those within it.
#[derive(Default)]
pub struct OccurrenceTree {
    pub nodes: Vec<Occurrence>,
}

#[derive(Default)]
pub struct Occurrence {
    pub path: Vec<String>,
    pub children: BTreeMap<String, usize>,
    /// The indices of all the leaves that lie within this occurrence.
    pub leaves: Vec<usize>,
}

#[derive(Clone, Default)]
pub struct Matches {
    /// The indices of the occurrences that match. None lies within another.
    pub nodes: Vec<usize>,
    /// The pattern is a path, with no wildcard in it.
    pub is_literal: bool,
}

enum Segment {
    Name(String),
    Glob(Vec<char>),
    AnyDepth,
}

/// The characters that a backslash before them makes literal.
const SPECIAL: [char; 4] = ['\\', '/', '*', '?'];

/// One character of a pattern, once its escapes are read.
#[derive(Clone, Copy, PartialEq)]
enum Token {
    Literal(char),
    Slash,
    Star,
    QuestionMark,
}

/// A name as a pattern that matches it alone.
pub fn escaped(name: &str) -> String {
    let mut pattern = String::new();
    for character in name.chars() {
        if SPECIAL.contains(&character) {
            pattern.push('\\');
        }
        pattern.push(character);
    }
    pattern
}

/// A name without the versions that Fusion adds to it, as in `upper arm v12:1`. Each save raises them.
pub fn without_versions(name: &str) -> String {
    let mut kept = String::new();
    let mut rest = name;
    while let Some((before, after)) = rest.split_once(" v") {
        kept += before;
        rest = after.trim_start_matches(|character: char| character.is_ascii_digit());
        let is_version = rest.len() < after.len() && rest.chars().next().is_none_or(|next| " :(*".contains(next));
        if !is_version || kept.is_empty() {
            kept += " v";
            rest = after;
        }
    }
    kept + rest
}

fn segments(pattern: &str) -> Vec<Segment> {
    let mut characters = pattern.chars().peekable();
    let mut tokens = Vec::new();
    while let Some(character) = characters.next() {
        tokens.push(match character {
            '\\' => Token::Literal(characters.next_if(|next| SPECIAL.contains(next)).unwrap_or('\\')),
            '/' => Token::Slash,
            '*' => Token::Star,
            '?' => Token::QuestionMark,
            _ => Token::Literal(character),
        });
    }
    tokens.split(|&token| token == Token::Slash).filter(|tokens| !tokens.is_empty()).map(segment).collect()
}

/// The segment that the tokens between two slashes make.
fn segment(tokens: &[Token]) -> Segment {
    if tokens == [Token::Star, Token::Star] {
        return Segment::AnyDepth;
    }
    let mut name = String::new();
    let mut glob = Vec::new();
    for &token in tokens {
        match token {
            Token::Literal(character) => {
                name.push(character);
                // A glob has the same escapes, but a slash means nothing to it.
                if SPECIAL.contains(&character) && character != '/' {
                    glob.push('\\');
                }
                glob.push(character);
            }
            Token::Star => glob.push('*'),
            Token::QuestionMark => glob.push('?'),
            Token::Slash => {}
        }
    }
    let is_literal = tokens.iter().all(|token| matches!(token, Token::Literal(_)));
    if is_literal { Segment::Name(name) } else { Segment::Glob(glob) }
}

impl OccurrenceTree {
    pub fn new(leaves: &[Leaf]) -> Self {
        let mut nodes = vec![Occurrence { leaves: (0..leaves.len()).collect(), ..Occurrence::default() }];
        for (index, leaf) in leaves.iter().enumerate() {
            let mut at = 0;
            for (depth, name) in leaf.path.iter().enumerate() {
                let next = nodes.len();
                at = *nodes[at].children.entry(name.clone()).or_insert(next);
                if at == next {
                    nodes.push(Occurrence { path: leaf.path[..=depth].to_vec(), ..Occurrence::default() });
                }
                nodes[at].leaves.push(index);
            }
        }
        Self { nodes }
    }

    /// The occurrences that a pattern matches. It may start with `root`, the name of the whole. The error is a remedy.
    pub fn find(&self, pattern: &str, root: Option<&str>) -> Result<Matches, String> {
        let mut all = segments(pattern);
        while all.pop_if(|last| matches!(last, Segment::AnyDepth)).is_some() {}
        let is_literal = all.iter().all(|segment| matches!(segment, Segment::Name(_)));
        let found = self.follow(&all).or_else(|remedy| match all.split_first() {
            Some((Segment::Name(first), rest)) if Some(&first[..]) == root => self.follow(rest),
            _ => Err(remedy),
        })?;
        Ok(Matches { nodes: self.topmost(found), is_literal })
    }

    pub fn leaves_of(&self, matches: &Matches) -> Vec<usize> {
        matches.nodes.iter().flat_map(|&node| self.nodes[node].leaves.iter().copied()).collect()
    }

    /// The number of names in a pattern.
    pub(super) fn depth_of(&self, pattern: &str) -> usize {
        segments(pattern).len()
    }

    /// The pattern for a path, without those versions that tell no siblings apart.
    pub fn lasting_address(&self, path: &[String]) -> String {
        let mut names = Vec::new();
        let mut node = &self.nodes[0];
        for name in path {
            let bare = without_versions(name);
            let is_alone =
                bare == *name || node.children.keys().filter(|other| without_versions(other) == bare).count() == 1;
            names.push(if is_alone { bare } else { name.clone() });
            node = &self.nodes[node.children[name]];
        }
        address(&names)
    }

    /// The child of a node that has a name, or else the only one that has it but for its version.
    fn child(&self, node: usize, name: &str) -> Option<usize> {
        let children = &self.nodes[node].children;
        if let Some(&child) = children.get(name) {
            return Some(child);
        }
        let bare = without_versions(name);
        let mut alike = children.iter().filter(|(other, _)| without_versions(other) == bare);
        match (alike.next(), alike.next()) {
            (Some((_, &child)), None) => Some(child),
            _ => None,
        }
    }

    /// Those of the occurrences that lie within no other of them, and hold a leaf.
    fn topmost(&self, nodes: BTreeSet<usize>) -> Vec<usize> {
        let mut covered_leaves = BTreeSet::<usize>::new();
        let mut topmost = Vec::new();
        for node in nodes {
            let leaves = &self.nodes[node].leaves;
            if leaves.first().is_some_and(|first| !covered_leaves.contains(first)) {
                covered_leaves.extend(leaves);
                topmost.push(node);
            }
        }
        topmost
    }

    /// The occurrences, and all that lie within them.
    fn with_descendants(&self, nodes: &BTreeSet<usize>) -> BTreeSet<usize> {
        let mut all = BTreeSet::new();
        let mut pending: Vec<usize> = nodes.iter().copied().collect();
        while let Some(node) = pending.pop() {
            if all.insert(node) {
                pending.extend(self.nodes[node].children.values());
            }
        }
        all
    }

    /// The occurrences that the segments lead to from the whole. The error is a remedy.
    fn follow(&self, segments: &[Segment]) -> Result<BTreeSet<usize>, String> {
        let mut reached = BTreeSet::from([0]);
        for segment in segments {
            let children = || reached.iter().flat_map(|&node| &self.nodes[node].children);
            let next: BTreeSet<usize> = match segment {
                Segment::Name(name) => {
                    let exact: BTreeSet<usize> =
                        reached.iter().filter_map(|&node| self.nodes[node].children.get(name).copied()).collect();
                    if exact.is_empty() {
                        reached.iter().filter_map(|&node| self.child(node, name)).collect()
                    } else {
                        exact
                    }
                }
                Segment::Glob(glob) => {
                    let exact = matching(glob, children(), str::to_owned)?;
                    if exact.is_empty() { matching(glob, children(), without_versions)? } else { exact }
                }
                Segment::AnyDepth => self.with_descendants(&reached),
            };
            if next.is_empty() {
                return Err(self.advice(segment, &reached));
            }
            reached = next;
        }
        Ok(reached)
    }

    /// The remedy for a segment that matches nothing within the occurrences that were `reached`.
    fn advice(&self, segment: &Segment, reached: &BTreeSet<usize>) -> String {
        let wanted = match segment {
            Segment::Name(name) => name.clone(),
            Segment::Glob(glob) => glob.iter().filter(|c| !"*?".contains(**c)).collect(),
            Segment::AnyDepth => String::new(),
        };
        let children = || reached.iter().flat_map(|&node| &self.nodes[node].children);
        let deeper = self.nodes.iter().position(|node| node.path.last() == Some(&wanted));
        let like = closest(&wanted, children().map(|(name, _)| &name[..]));
        let like = children().find(|(name, _)| Some(&name[..]) == like).map(|(_, &node)| node);
        let usual = "`assetbuild inspect` lists the paths; `**/` before a name finds it at any depth";
        deeper.or(like).map_or(usual.into(), |node| format!("did you mean `{}`?", address(&self.nodes[node].path)))
    }
}

/// The children whose names fit a glob, once `spell` has been applied to both.
fn matching<'a>(
    glob: &[char],
    children: impl Iterator<Item = (&'a String, &'a usize)>,
    spell: fn(&str) -> String,
) -> Result<BTreeSet<usize>, String> {
    let glob: Vec<char> = spell(&String::from_iter(glob)).chars().collect();
    let glob = Wildcard::new(&glob).map_err(|error| error.to_string())?;
    let fits = |name: &str| glob.is_match(&spell(name).chars().collect::<Vec<_>>());
    Ok(children.filter(|(name, _)| fits(name)).map(|(_, &child)| child).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_whole_version_is_taken_from_a_name() {
        for (name, bare) in [
            ("upper v12:1", "upper:1"),
            ("motor v5 (2):1", "motor (2):1"),
            ("drive v1 v1", "drive"),
            ("leg v3(Mirror)", "leg(Mirror)"),
            ("main valve", "main valve"),
            ("pulley v2b", "pulley v2b"),
            (" v2", " v2"),
        ] {
            assert_eq!(without_versions(name), bare);
        }
    }
}
