//! Small changes to a user's YAML that leave every other byte as it is: comments, order, indents and line ends.

mod lines;
mod lookup;
mod marks;
#[cfg(test)]
mod properties;
mod spans;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use assetbuild_recipe::spelling::text::{Entries, Item, list, literal, plain};

use lookup::Found;
pub use lookup::Reach;
pub use marks::Mark;
use spans::{Content, Node};

/// One step down from the top of a document.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step<'a> {
    Key(&'a str),
    /// An item of a list. A value that is no list is its own first item.
    Index(usize),
}

impl<'a> Step<'a> {
    pub fn key(self) -> Option<&'a str> {
        if let Self::Key(key) = self { Some(key) } else { None }
    }
}

/// Why an edit cannot be made, as the end of a sentence about its path.
#[derive(Debug, PartialEq)]
pub struct Refusal(pub String);

/// What becomes of a line that is changed or removed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum OldLines {
    /// It stays as a comment, for an edit that has no undo.
    Kept,
    /// Only its comment stays.
    Dropped,
}

pub struct Editor {
    original: String,
    text: String,
    root: Node,
    old_lines: OldLines,
    /// For each line that was only added to, what it was at first.
    first_forms: BTreeMap<String, String>,
}

impl Editor {
    pub fn new(text: &str, old_lines: OldLines) -> Result<Self, Refusal> {
        if text.matches('\r').count() > text.matches("\r\n").count() {
            return Err(Refusal("has lines that end in a carriage return alone".to_owned()));
        }
        let root = spans::parse(text).map_err(|cause| Refusal(format!("is not valid YAML: {cause}")))?;
        Ok(Self { original: text.to_owned(), text: text.to_owned(), root, old_lines, first_forms: BTreeMap::new() })
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Gives a key a value, and adds the key and any mappings above it if they are missing.
    pub fn set(&mut self, path: &[Step], item: &Item) -> Result<(), Refusal> {
        self.refuse_shared(path)?;
        if let Some(found) = self.find(path) {
            self.refuse_loss_of_anchor(found.node)?;
            let is_in_block = found.holder.is_map() && !found.holder.is_flow();
            if found.node.range.is_empty() && is_in_block && !lines_within(item).is_empty() {
                return self.add_lines(found.node.range.end, self.column(found.start) + 2, &lines_within(item));
            }
            let mut range = found.node.range.clone();
            let is_block = matches!(found.node.content, Content::Collection { is_flow: false, .. });
            let starts_below_key = is_block && found.holder.is_map();
            if starts_below_key && let Some(colon) = self.text[found.key_end..range.start].find(':') {
                range.start = found.key_end + colon + 1;
            }
            let space = if starts_below_key || range.is_empty() { " " } else { "" };
            return self.replace(range, &format!("{space}{}", one_line(item)?));
        }
        let Some((Step::Key(key), above)) = path.split_last() else { return Err(self.why_absent(path)) };
        let Some(mapping) = self.node(above).filter(|node| node.is_map()) else {
            if self.node(above).is_some_and(|node| !node.range.is_empty()) {
                return Err(Refusal("is not written out as a mapping".to_owned()));
            } else if self.node(above).is_none() && self.reach(above).is_whole {
                return Err(self.why_absent(above));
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

    /// Adds items to a list. A single value becomes a list, and a missing key is added.
    pub fn append(&mut self, path: &[Step], items: &[Item]) -> Result<(), Refusal> {
        if items.is_empty() {
            return Ok(());
        }
        self.refuse_shared(path)?;
        if self.node(path).is_none() && self.reach(path).is_whole {
            return Err(self.why_absent(path));
        }
        let Some(node) = self.node(path).filter(|node| !node.range.is_empty()).cloned() else {
            let new = list(items.to_vec());
            return self.set(path, &if matches!(items[0], Item::Plain(_)) { new } else { Item::Tall(Box::new(new)) });
        };
        if let Some(text) = node.text() {
            self.set(path, &list([&[literal(text)], items].concat()))
        } else if !node.is_list() {
            Err(Refusal("is not written out as a list".to_owned()))
        } else if node.is_flow() {
            let written: Vec<String> = items.iter().map(one_line).collect::<Result<_, _>>()?;
            self.add_in_flow(node, &written.join(", "))
        } else {
            let dash = self.dash_before(node.children()[0].range.start);
            let lines: String = items.iter().map(|item| item.as_lines(None)).collect();
            self.add_lines(node.range.end, self.column(dash), &lines)
        }
    }

    /// Takes an entry or an item out.
    pub fn remove(&mut self, path: &[Step]) -> Result<(), Refusal> {
        self.refuse_shared(&path[..path.len().saturating_sub(1)])?;
        let Some(Found { holder, mut start, node, .. }) = self.find(path) else { return Err(self.why_absent(path)) };
        self.refuse_loss_of_anchor(node)?;
        let mut end = node.range.end;
        let next = holder.children().iter().find(|other| other.range.start >= end && !other.range.is_empty());
        if holder.is_flow() {
            if let Some(next) = next {
                end = next.range.start;
            } else if let Some(previous) = holder.children().iter().rfind(|other| other.range.end <= start) {
                start = previous.range.end;
            } else {
                // The only item may have a comma after it.
                end = holder.range.end - 1;
            }
            return self.replace(start..end, "");
        }
        if holder.is_list() {
            start = self.dash_before(start);
        }
        if self.text[self.line_start(start)..start].trim().is_empty() {
            return self.remove_lines(start, end);
        }
        // The first entry of a list's item shares its line with the dash, so the second takes its place.
        match next {
            Some(next) if holder.is_map() => self.replace(start..next.range.start, ""),
            _ => Err(Refusal("shares its line with what holds it".to_owned())),
        }
    }

    /// Gives the last key of a path another name.
    pub fn rename(&mut self, path: &[Step], name: &str) -> Result<(), Refusal> {
        self.refuse_shared(&path[..path.len().saturating_sub(1)])?;
        let Some(found) = self.find(path) else { return Err(self.why_absent(path)) };
        self.replace(found.start..found.key_end, &one_line(&literal(name))?)
    }

    /// The value at a path as an item that can be written elsewhere, with its aliases written out.
    pub fn copy(&self, path: &[Step]) -> Option<Item> {
        self.copy_of(self.resolved(path)?)
    }

    fn copy_of(&self, node: &Node) -> Option<Item> {
        let node = self.followed(node)?;
        if let Some(text) = node.text() {
            // Text that needs no quotes in a block may need them within brackets.
            let is_figure = assetbuild_recipe::units::figure(text).is_some();
            return Some(if is_figure || ["true", "false", "-x", "-y", "-z"].contains(&text) {
                plain(text)
            } else {
                literal(text)
            });
        } else if node.is_list() {
            return node.children().iter().map(|item| self.copy_of(item)).collect::<Option<_>>().map(Item::List);
        }
        let entry = |key: &str| Some((key.to_owned(), self.copy_of(self.value_in(node, key)?)?));
        self.keys_of(node).into_iter().map(entry).collect::<Option<_>>().map(Item::Map)
    }
}

/// The lines of a mapping's entries, or of a list's items.
fn lines_within(item: &Item) -> String {
    match item {
        Item::Map(entries) => entries.iter().map(|(key, item)| item.as_lines(Some(key))).collect(),
        Item::List(items) => items.iter().map(|item| item.as_lines(None)).collect(),
        Item::Tall(item) => lines_within(item),
        _ => String::new(),
    }
}

fn one_line(item: &Item) -> Result<String, Refusal> {
    item.without_notes().on_one_line().ok_or_else(|| Refusal("has no room for several lines".to_owned()))
}
