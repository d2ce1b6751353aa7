//! Small changes to a user's YAML that leave every other byte as it is: comments, order, indents and line ends.
//!
//! No line is lost. One that is changed or removed stays as a comment.

mod spans;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::ops::Range;

use assetbuild_recipe::guesses::MARK;
use assetbuild_recipe::spelling::text::{Entries, Item, list, literal};

use spans::{Content, Node};

/// It starts the comment that keeps an old line.
const KEPT: &str = "# was: ";

/// One step down from the top of a document.
#[derive(Clone, Copy, Debug)]
pub enum Step<'a> {
    Key(&'a str),
    /// An item of a list. A value that is no list is its own first item.
    Index(usize),
}

/// Why an edit cannot be made, as the end of a sentence about its path.
#[derive(Debug, PartialEq)]
pub struct Refusal(pub String);

pub struct Editor {
    original: String,
    text: String,
    root: Node,
    /// For each line that was only added to, what it was at first.
    first_forms: BTreeMap<String, String>,
}

/// A node with what holds it.
struct Found<'a> {
    holder: &'a Node,
    /// Where its entry starts: at its key, or at itself in a list.
    start: usize,
    node: &'a Node,
}

impl Editor {
    pub fn new(text: &str) -> Result<Self, Refusal> {
        if text.matches('\r').count() > text.matches("\r\n").count() {
            return Err(Refusal("has lines that end in a carriage return alone".to_owned()));
        }
        let root = spans::parse(text).map_err(|cause| Refusal(format!("is not valid YAML: {cause}")))?;
        Ok(Self { original: text.to_owned(), text: text.to_owned(), root, first_forms: BTreeMap::new() })
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn has(&self, path: &[Step]) -> bool {
        self.find(path).is_ok()
    }

    /// Gives a key a value, and adds the key and any mappings above it if they are missing.
    pub fn set(&mut self, path: &[Step], item: &Item) -> Result<(), Refusal> {
        if let Ok(found) = self.find(path) {
            let is_in_block = found.holder.is_map() && !found.holder.is_flow();
            if found.node.range.is_empty() && is_in_block && matches!(item, Item::Map(_) | Item::List(_)) {
                return self.add_lines(found.node.range.end, self.column(found.start) + 2, &lines_within(item));
            }
            let is_block = matches!(found.node.content, Content::Collection { is_flow: false, .. });
            let mut range = found.node.range.clone();
            if is_block && let Some(colon) = self.text[found.start..range.start].find(':') {
                range.start = found.start + colon + 1;
            }
            let space = if is_block || range.is_empty() { " " } else { "" };
            return self.replace(range, &format!("{space}{}", one_line(item)?));
        }
        let Some((Step::Key(key), above)) = path.split_last() else { return Err(absent()) };
        let Some(mapping) = self.node(above).filter(|node| node.is_map()) else {
            if self.node(above).is_some_and(|node| !node.range.is_empty()) {
                return Err(Refusal("is not written out as a mapping".to_owned()));
            }
            return self.set(above, &Entries::default().with(key, item.clone()).map());
        };
        if mapping.is_flow() {
            let entry = one_line(&Entries::default().with(key, item.clone()).map())?;
            return self.add_in_flow(mapping.clone(), &entry[1..entry.len() - 1]);
        }
        let mut lines = item.as_lines(Some(key));
        if above.is_empty() && matches!(item, Item::Map(_)) {
            // A new section has a line for each entry, and a blank one before it.
            lines = format!("\n{key}:\n");
            for line in lines_within(item).lines() {
                lines += &format!("  {line}\n");
            }
        }
        self.add_lines(mapping.range.end, self.column(mapping.children()[0].range.start), &lines)
    }

    /// Adds an item to a list. A single value becomes a list, and a missing key is added.
    pub fn append(&mut self, path: &[Step], item: &Item) -> Result<(), Refusal> {
        let Some(node) = self.node(path).filter(|node| !node.range.is_empty()).cloned() else {
            return self.set(path, &list([item.clone()]));
        };
        if let Some(text) = node.text() {
            self.set(path, &list([literal(text), item.clone()]))
        } else if !node.is_list() {
            Err(Refusal("is not written out as a list".to_owned()))
        } else if node.is_flow() {
            self.add_in_flow(node, &one_line(item)?)
        } else {
            let dash = self.dash_before(node.children()[0].range.start);
            self.add_lines(node.range.end, self.column(dash), &item.as_lines(None))
        }
    }

    /// Takes an entry or an item out of use.
    pub fn retire(&mut self, path: &[Step]) -> Result<(), Refusal> {
        let Found { holder, mut start, node } = self.find(path)?;
        let mut end = node.range.end;
        if holder.is_flow() {
            if let Some(next) =
                holder.children().iter().find(|other| other.range.start >= end && !other.range.is_empty())
            {
                end = next.range.start;
            } else if let Some(previous) = holder.children().iter().rfind(|other| other.range.end <= start) {
                start = previous.range.end;
            }
            return self.replace(start..end, "");
        }
        if holder.is_list() {
            start = self.dash_before(start);
        }
        let lines = self.line_start(start)..self.line_end(end);
        if !self.text[lines.start..start].trim().is_empty() {
            return Err(Refusal("shares its line with what holds it".to_owned()));
        }
        let indent = " ".repeat(self.column(start));
        let as_comment = |line: &str| match line.strip_prefix(&indent) {
            _ if line.trim().is_empty() => line.to_owned(),
            // The mark of a guess that is gone would go on warning.
            _ if is_mark(line) => String::new(),
            Some(rest) => format!("{indent}{KEPT}{rest}"),
            None => line.to_owned(),
        };
        let comments: String = self.text[lines.clone()].split_inclusive('\n').map(as_comment).collect();
        let above = self.line_start(lines.start.saturating_sub(1));
        let first = if is_mark(&self.text[above..lines.start]) { above } else { lines.start };
        self.splice(first..lines.end, &comments)
    }

    fn node(&self, path: &[Step]) -> Option<&Node> {
        if path.is_empty() { Some(&self.root) } else { self.find(path).ok().map(|found| found.node) }
    }

    fn find(&self, path: &[Step]) -> Result<Found<'_>, Refusal> {
        let mut found = Found { holder: &self.root, start: 0, node: &self.root };
        for step in path {
            let holder = found.node;
            let children = holder.children();
            found = match *step {
                Step::Key(key) if holder.is_map() => {
                    let entry =
                        children.chunks_exact(2).find(|entry| entry[0].text() == Some(key)).ok_or_else(absent)?;
                    Found { holder, start: entry[0].range.start, node: &entry[1] }
                }
                Step::Index(index) if holder.is_list() => {
                    let node = children.get(index).ok_or_else(absent)?;
                    Found { holder, start: node.range.start, node }
                }
                Step::Index(0) if holder.text().is_some() => found,
                _ => return Err(absent()),
            };
        }
        Ok(found)
    }

    fn line_start(&self, offset: usize) -> usize {
        self.text.as_bytes()[..offset].iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1)
    }

    /// The offset just after the line's end.
    fn line_end(&self, offset: usize) -> usize {
        self.text[offset..].find('\n').map_or(self.text.len(), |end| offset + end + 1)
    }

    fn column(&self, offset: usize) -> usize {
        self.text[self.line_start(offset)..offset].chars().count()
    }

    /// The dash of the item of a block list that starts at an offset. A comment may lie between the two.
    fn dash_before(&self, offset: usize) -> usize {
        let mut end = offset;
        loop {
            let start = self.line_start(end);
            let line = &self.text[start..end];
            if line.trim_start().starts_with('-') || start == 0 {
                return start + line.len() - line.trim_start().len();
            }
            end = start - 1;
        }
    }

    fn newline(&self) -> &'static str {
        if self.original.contains("\r\n") { "\r\n" } else { "\n" }
    }

    /// Adds lines below the one that an offset is in.
    fn add_lines(&mut self, offset: usize, indent: usize, lines: &str) -> Result<(), Refusal> {
        let end = self.line_end(offset);
        let mut added = if self.text[..end].ends_with('\n') { String::new() } else { self.newline().to_owned() };
        for line in lines.lines() {
            added += &format!("{}{line}{}", " ".repeat(if line.is_empty() { 0 } else { indent }), self.newline());
        }
        self.splice(end..end, &added)
    }

    /// Adds to a collection in brackets. That takes nothing away, so the line needs no comment.
    fn add_in_flow(&mut self, collection: Node, entry: &str) -> Result<(), Refusal> {
        let (offset, added) = match collection.children().last() {
            Some(last) => (last.range.end, format!(", {entry}")),
            None => (collection.range.start + 1, entry.to_owned()),
        };
        let first_form = self.first_form(self.line_at(offset)).to_owned();
        self.splice(offset..offset, &added)?;
        self.first_forms.insert(self.line_at(offset).to_owned(), first_form);
        Ok(())
    }

    fn line_at(&self, offset: usize) -> &str {
        self.text[self.line_start(offset)..].lines().next().unwrap_or_default()
    }

    fn first_form<'a>(&'a self, line: &'a str) -> &'a str {
        self.first_forms.get(line).map_or(line, String::as_str)
    }

    /// Replaces some text, and keeps the user's own lines that it touches in comments above.
    fn replace(&mut self, range: Range<usize>, new: &str) -> Result<(), Refusal> {
        let start = self.line_start(range.start);
        let lines = &self.text[start..self.line_end(range.end)];
        let indent = &lines[..lines.len() - lines.trim_start().len()];
        // A line that was changed before has its first form above it already.
        let is_kept = !self.original.contains(lines.trim_end())
            && self.text[self.line_start(start.saturating_sub(1))..start].contains(KEPT);
        let mut comments = String::new();
        if !is_kept {
            for line in lines.lines().map(|line| self.first_form(line)) {
                comments += &format!("{indent}{KEPT}{}{}", line.strip_prefix(indent).unwrap_or(line), self.newline());
            }
        }
        let replacement = format!("{comments}{}{new}", &self.text[start..range.start]);
        self.splice(start..range.end, &replacement)
    }

    fn splice(&mut self, range: Range<usize>, new: &str) -> Result<(), Refusal> {
        let mut text = self.text.clone();
        text.replace_range(range, new);
        self.root = spans::parse(&text)
            .map_err(|cause| Refusal(format!("is laid out in a way that cannot be edited: {cause}")))?;
        self.text = text;
        Ok(())
    }
}

fn absent() -> Refusal {
    Refusal("is not written out in this file".to_owned())
}

fn is_mark(line: &str) -> bool {
    line.trim_start().strip_prefix("# ").is_some_and(|comment| comment.starts_with(MARK))
}

/// The lines of a mapping's entries, or of a list's items.
fn lines_within(item: &Item) -> String {
    match item {
        Item::Map(entries) => entries.iter().map(|(key, item)| item.as_lines(Some(key))).collect(),
        Item::List(items) => items.iter().map(|item| item.as_lines(None)).collect(),
        _ => String::new(),
    }
}

fn one_line(item: &Item) -> Result<String, Refusal> {
    item.without_notes().on_one_line().ok_or_else(|| Refusal("has no room for several lines".to_owned()))
}
