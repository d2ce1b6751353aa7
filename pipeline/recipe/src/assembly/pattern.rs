//! Finds the occurrences that a path or a glob names.

use std::collections::{BTreeMap, BTreeSet};

use wildcard::Wildcard;

use crate::survey::{Leaf, address};
use crate::value::closest;

/// The occurrences of an assembly. The first node is the whole, and each comes before those within it.
pub struct Tree {
    pub nodes: Vec<Node>,
}

#[derive(Default)]
pub struct Node {
    pub path: Vec<String>,
    pub children: BTreeMap<String, usize>,
    /// All that lie within it.
    pub leaves: Vec<usize>,
}

pub struct Matches {
    /// None lies within another.
    pub nodes: Vec<usize>,
    pub is_literal: bool,
}

enum Segment {
    Name(String),
    Glob(Vec<char>),
    AnyDepth,
}

/// A name as a pattern that matches it alone.
pub fn escaped(name: &str) -> String {
    name.chars().flat_map(|c| matches!(c, '\\' | '/' | '*' | '?').then_some('\\').into_iter().chain([c])).collect()
}

fn segments(pattern: &str) -> Vec<Segment> {
    // Each character, and whether it stands for itself.
    let (mut rest, mut marked) = (pattern.chars().peekable(), Vec::new());
    while let Some(c) = rest.next() {
        let quoted = rest.next_if(|next| c == '\\' && matches!(next, '\\' | '/' | '*' | '?'));
        marked.push(quoted.map_or((c, !matches!(c, '/' | '*' | '?')), |quoted| (quoted, true)));
    }
    let segment = |all: &[(char, bool)]| match all {
        [('*', false), ('*', false)] => Segment::AnyDepth,
        _ if all.iter().all(|&(_, is_plain)| is_plain) => Segment::Name(all.iter().map(|&(c, _)| c).collect()),
        _ => {
            let quote = |&(c, is_plain): &(char, bool)| (is_plain && "\\*?".contains(c)).then_some('\\');
            Segment::Glob(all.iter().flat_map(|each| quote(each).into_iter().chain([each.0])).collect())
        }
    };
    marked.split(|&each| each == ('/', false)).filter(|all| !all.is_empty()).map(segment).collect()
}

impl Tree {
    pub fn new(leaves: &[Leaf]) -> Self {
        let mut nodes = vec![Node { leaves: (0..leaves.len()).collect(), ..Node::default() }];
        for (index, leaf) in leaves.iter().enumerate() {
            let mut at = 0;
            for (depth, name) in leaf.path.iter().enumerate() {
                let next = nodes.len();
                at = *nodes[at].children.entry(name.clone()).or_insert(next);
                nodes.extend((at == next).then(|| Node { path: leaf.path[..=depth].to_vec(), ..Node::default() }));
                nodes[at].leaves.push(index);
            }
        }
        Self { nodes }
    }

    /// A pattern may start with the name of the whole. The error is a remedy.
    pub fn find(&self, pattern: &str, root: Option<&str>) -> Result<Matches, String> {
        let mut all = segments(pattern);
        while all.pop_if(|last| matches!(last, Segment::AnyDepth)).is_some() {}
        let is_literal = all.iter().all(|segment| matches!(segment, Segment::Name(_)));
        let found = self.follow(&all).or_else(|remedy| match all.split_first() {
            Some((Segment::Name(first), rest)) if Some(&first[..]) == root => self.follow(rest),
            _ => Err(remedy),
        })?;
        let mut is_taken = BTreeSet::<usize>::new();
        let is_topmost = |&node: &usize| {
            let leaves = &self.nodes[node].leaves;
            let is_new = leaves.first().is_some_and(|first| !is_taken.contains(first));
            is_taken.extend(leaves.iter().filter(|_| is_new));
            is_new
        };
        Ok(Matches { nodes: found.into_iter().filter(is_topmost).collect(), is_literal })
    }

    fn follow(&self, segments: &[Segment]) -> Result<BTreeSet<usize>, String> {
        let mut reached = BTreeSet::from([0]);
        for segment in segments {
            let children = || reached.iter().flat_map(|&node| &self.nodes[node].children);
            let next: BTreeSet<usize> = match segment {
                Segment::Name(name) => {
                    reached.iter().filter_map(|&node| self.nodes[node].children.get(name).copied()).collect()
                }
                Segment::Glob(glob) => {
                    let glob = Wildcard::new(glob).map_err(|error| error.to_string())?;
                    let fits = |name: &str| glob.is_match(&name.chars().collect::<Vec<_>>());
                    children().filter(|(name, _)| fits(name)).map(|(_, &child)| child).collect()
                }
                Segment::AnyDepth => {
                    let (mut all, mut pending) = (BTreeSet::new(), Vec::from_iter(reached.iter().copied()));
                    while let Some(node) = pending.pop() {
                        pending
                            .extend(all.insert(node).then(|| self.nodes[node].children.values()).into_iter().flatten());
                    }
                    all
                }
            };
            if next.is_empty() {
                return Err(self.advice(segment, &reached));
            }
            reached = next;
        }
        Ok(reached)
    }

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
