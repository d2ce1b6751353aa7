//! Finds the node at a path. Reading follows aliases and merge keys. Writing does not, as it would change other values.

use super::spans::{Content, Node};
use super::{Editor, Refusal, Step};

const MERGE_KEY: &str = "<<";

/// A node that is written out at its path, with what holds it.
pub(super) struct Found<'a> {
    pub holder: &'a Node,
    /// Where its entry starts: at its key, or at itself in a list.
    pub start: usize,
    pub key_end: usize,
    pub node: &'a Node,
}

/// How far a path leads in a text.
#[derive(Clone, Copy)]
pub struct Reach {
    /// The number of its steps that exist.
    pub depth: usize,
    pub is_whole: bool,
    /// It ends in a list or a single value, which hides whatever an included file has there.
    pub is_closed: bool,
    /// Where the last of those steps is written, in bytes.
    pub offset: usize,
}

impl Editor {
    /// Whether a value is written out at a path, and not through an alias.
    pub fn has(&self, path: &[Step]) -> bool {
        self.find(path).is_some()
    }

    pub fn reach(&self, path: &[Step]) -> Reach {
        let mut node = &self.root;
        let mut reach = Reach { depth: 0, is_whole: false, is_closed: false, offset: 0 };
        for &step in path {
            reach.is_closed |= !node.is_map() && !node.range.is_empty();
            let Some(next) = self.step_from(node, step) else { return reach };
            node = next;
            reach.depth += 1;
            reach.offset = self.find(&path[..reach.depth]).map_or(reach.offset, |found| found.start);
        }
        Reach { is_whole: true, ..reach }
    }

    /// The text of the single value at a path.
    pub fn scalar(&self, path: &[Step]) -> Option<&str> {
        self.resolved(path).filter(|node| !node.range.is_empty())?.text()
    }

    /// The keys of the mapping at a path.
    pub fn keys(&self, path: &[Step]) -> Vec<&str> {
        self.resolved(path).map(|node| self.keys_of(node)).unwrap_or_default()
    }

    /// The number of items in the list at a path. A single value counts as one.
    pub fn length(&self, path: &[Step]) -> usize {
        match self.resolved(path) {
            Some(node) if node.is_list() => node.children().len(),
            _ => usize::from(self.scalar(path).is_some()),
        }
    }

    /// The first key or single value that passes a test, at a path or anywhere below it.
    pub fn search(&self, path: &[Step], test: impl Fn(&str) -> bool) -> Option<&str> {
        self.resolved(path)?.search(&|node| node.text().is_some_and(&test))?.text()
    }

    pub(super) fn node(&self, path: &[Step]) -> Option<&Node> {
        if path.is_empty() { Some(&self.root) } else { self.find(path).map(|found| found.node) }
    }

    pub(super) fn find(&self, path: &[Step]) -> Option<Found<'_>> {
        let mut found = Found { holder: &self.root, start: 0, key_end: 0, node: &self.root };
        for step in path {
            let holder = found.node;
            found = match *step {
                Step::Key(key) => {
                    let [key, node] = holder.entries().iter().find(|[own, _]| own.text() == Some(key))?;
                    Found { holder, start: key.range.start, key_end: key.range.end, node }
                }
                Step::Index(index) if holder.is_list() => {
                    let node = holder.children().get(index)?;
                    Found { holder, start: node.range.start, key_end: node.range.start, node }
                }
                Step::Index(0) if holder.text().is_some() => found,
                Step::Index(_) => return None,
            };
        }
        Some(found)
    }

    pub(super) fn resolved(&self, path: &[Step]) -> Option<&Node> {
        path.iter().try_fold(&self.root, |node, &step| self.step_from(node, step))
    }

    fn step_from<'a>(&'a self, node: &'a Node, step: Step) -> Option<&'a Node> {
        match step {
            Step::Key(key) => self.value_in(node, key),
            Step::Index(index) if node.is_list() => self.followed(node.children().get(index)?),
            Step::Index(0) if node.text().is_some() && !node.range.is_empty() => Some(node),
            Step::Index(_) => None,
        }
    }

    /// The node that an alias stands for, or else the node itself. An alias within its own anchor stands for nothing.
    pub(super) fn followed<'a>(&'a self, node: &'a Node) -> Option<&'a Node> {
        let Content::Alias(anchor) = node.content else { return Some(node) };
        self.root.search(&|other| other.anchor == anchor).filter(|other| other.range.end <= node.range.start)
    }

    /// A mapping and then those that its merge key brings in, each before the ones that it overrides.
    fn merged<'a>(&'a self, mapping: &'a Node) -> Vec<&'a Node> {
        let mut all = vec![mapping];
        for [_, value] in mapping.entries().iter().filter(|[key, _]| key.text() == Some(MERGE_KEY)) {
            let sources = if value.is_list() { value.children() } else { std::slice::from_ref(value) };
            for source in sources.iter().filter_map(|source| self.followed(source)) {
                all.extend(self.merged(source));
            }
        }
        all
    }

    pub(super) fn value_in<'a>(&'a self, mapping: &'a Node, key: &str) -> Option<&'a Node> {
        let mut entries = self.merged(mapping).into_iter().flat_map(Node::entries);
        let [_, value] = entries.find(|[own, _]| own.text() == Some(key))?;
        self.followed(value)
    }

    pub(super) fn keys_of<'a>(&'a self, mapping: &'a Node) -> Vec<&'a str> {
        let mut seen = std::collections::BTreeSet::from([MERGE_KEY]);
        let entries = self.merged(mapping).into_iter().flat_map(Node::entries);
        entries.filter_map(|[key, _]| key.text()).filter(|key| seen.insert(key)).collect()
    }

    fn is_used_anchor(&self, node: &Node) -> bool {
        let stands_for_it = |other: &Node| matches!(other.content, Content::Alias(anchor) if anchor == node.anchor);
        node.anchor != 0 && self.root.search(&stands_for_it).is_some()
    }

    /// Refuses a path that leads to or through an alias, or an anchor that some alias stands for.
    pub(super) fn refuse_shared(&self, path: &[Step]) -> Result<(), Refusal> {
        for node in (0..=path.len()).map_while(|depth| self.node(&path[..depth])) {
            if matches!(node.content, Content::Alias(_)) {
                return Err(through_alias());
            } else if self.is_used_anchor(node) {
                return Err(Refusal("lies within an anchor, so its aliases would change too".to_owned()));
            }
        }
        Ok(())
    }

    pub(super) fn refuse_loss_of_anchor(&self, node: &Node) -> Result<(), Refusal> {
        match node.search(&|inner| self.is_used_anchor(inner)) {
            Some(_) => Err(Refusal("holds an anchor that an alias needs".to_owned())),
            None => Ok(()),
        }
    }

    /// Why there is nothing to edit at a path.
    pub(super) fn why_absent(&self, path: &[Step]) -> Refusal {
        if self.reach(path).is_whole { through_alias() } else { Refusal("is not written out in this file".to_owned()) }
    }
}

fn through_alias() -> Refusal {
    Refusal("comes from an anchor, through an alias".to_owned())
}
